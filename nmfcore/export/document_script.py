"""The few lines of Python that give a summary again."""

import json
import re
from dataclasses import asdict

from nmfcore.document import Document
from nmfcore.settings import Settings


def file_stem(document: Document) -> str:
    """The id as part of a file name, on any system."""
    return re.sub(r"[^\w-]+", "-", document.id).strip("-")[:80] or "document"


def document_file_name(document: Document) -> str:
    return f"{file_stem(document)}-document.json"


def document_file(document: Document) -> bytes:
    """The document exactly as it was read: its sentences, references and language."""
    return json.dumps(asdict(document), ensure_ascii=False, indent=1).encode()


def reproduction(document: Document, settings: Settings, method: str = "average") -> str:
    """A script that reads `document_file` from its folder and prints the method's summary.

    It starts from that file, since a visitor may not have the source, or may have pasted the text,
    chosen its language or added references.
    """
    keywords = {"models": settings.models, "seed": settings.seed} | settings.non_default()
    arguments = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
    return f"""\
import json
import nmfcore

with open({document_file_name(document)!r}, encoding="utf-8") as file:
    saved = json.load(file)
sentences, references = tuple(saved["sentences"]), tuple(saved["references"])
document = nmfcore.Document(saved["id"], saved["title"], sentences, references, saved["language"])
analysis = nmfcore.analyze(document, {arguments})
summary = analysis.summary({method!r})
print(summary.text, summary.rouge, sep="\\n")
"""
