"""A document with its references and other systems' outputs, and a corpus of documents."""

from nmfcore.document.corpus import Corpus
from nmfcore.document.document import Document
from nmfcore.document.output import Output

__all__ = ["Corpus", "Document", "Output"]
