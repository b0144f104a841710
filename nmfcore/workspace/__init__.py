"""What each visitor of the app keeps on disk: documents, references, systems, studies and notes."""

from nmfcore.workspace.storage import Storage, is_token, new_token
from nmfcore.workspace.workspace import Workspace

__all__ = ["Storage", "Workspace", "is_token", "new_token"]
