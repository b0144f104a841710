"""What is kept for me here, and how do I take it with me?"""

import streamlit as st

from pages.kit import library, show
from pages.views.workspace import contents, transfer

show.question("What is kept for me here, and how do I take it with me?")
workspace = library.workspace()
with st.container(width=820):
    with show.refusals():  # one that cannot be read can still be deleted
        contents.overview(workspace)
        contents.collections(workspace)
        contents.studies(workspace)
        transfer.download(workspace)
        transfer.load(workspace)
    transfer.delete(workspace)
