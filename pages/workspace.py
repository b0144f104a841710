"""What is kept for me here, and how do I take it with me?"""

from pages.kit import library, show
from pages.views.workspace import contents, transfer

show.question("What is kept for me here, and how do I take it with me?")
workspace = library.workspace()
# One that cannot be read can still be deleted.
with show.refusals():
    contents.overview(workspace)
    contents.collections(workspace)
    contents.studies(workspace)
    transfer.download(workspace)
    transfer.load(workspace)
transfer.delete(workspace)
