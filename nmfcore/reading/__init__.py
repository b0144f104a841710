"""Files to a Corpus."""

import json
from pathlib import Path

from nmfcore.document import Corpus, Document


def load(*paths: str | Path, language: str | None = None) -> Corpus:
    """Read JSON Lines and plain text files."""
    documents = []
    for path in map(Path, paths):
        text = path.read_text("utf-8")
        if path.suffix != ".jsonl":
            documents.append(Document.from_text(text, id=path.stem, language=language))
            continue
        for row in map(json.loads, filter(None, text.split("\n"))):
            documents.append(
                Document.from_text(
                    row["text"],
                    row.get("references", ()),
                    id=row["id"],
                    title=row.get("title", ""),
                    language=language,
                )
            )
    return Corpus(documents)
