"""How the field's datasets are laid out: by their columns, their sections or their file names."""

import re
from collections import defaultdict
from dataclasses import dataclass

from nmfcore.reading.files import stem_of_name
from nmfcore.reading.found import Draft, Text


@dataclass(frozen=True)
class Columns:
    """A table is this dataset if it has all of the columns that are named here."""

    dataset: str
    text: str
    reference: str
    id: str = ""
    others: str = ""  # More columns that it is known by.
    alternatives: bool = False  # A list holds several references, not the sentences of one.
    turns: bool = False  # Each line of the text stands alone.

    @property
    def names(self) -> list[str]:
        return f"{self.text} {self.reference} {self.id} {self.others}".split()


@dataclass(frozen=True)
class Sections:
    """One file holds a document and its reference, under headings that stand on their own lines."""

    dataset: str
    heading: str  # A pattern, whose group is the section's name.
    roles: dict[str, str]  # By section; "" is what comes before the first heading.


# Datasets whose columns have the usual names (see columns.py) need no row.
TABLES = (
    Columns("PubMed or arXiv", "article_text", "abstract_text", id="article_id"),
    Columns("SciTLDR", "source", "target", id="paper_id", alternatives=True),
    Columns("GEM", "source", "target", id="gem_id", others="references"),
    Columns("GEM", "document", "target", id="gem_id", others="references"),
    Columns("BigPatent", "description", "abstract"),
    Columns("GovReport", "report", "summary"),
    Columns("BookSum", "chapter", "summary_text", others="summary content"),
    Columns("WikiHow", "text", "headline", others="title"),
    Columns("Webis TLDR", "content", "summary", others="body normalizedBody"),
    Columns("AESLC", "email_body", "subject_line"),
    Columns("News Summary", "ctext", "text", others="headlines"),
    Columns("SAMSum or DialogSum", "dialogue", "summary", turns=True),
    Columns("DialogSum", "dialogue", "summary1", id="fname", turns=True),
    Columns("BertSum", "src_txt", "tgt_txt"),
    Columns("a source and a target", "src", "tgt"),
    Columns("a source and a target", "source", "target"),
    Columns("a source and a target", "source", "summary"),
    Columns("a source and a target", "input", "output"),
)
SECTIONED = (
    Sections("CNN/DailyMail", r"@(highlight)", {"": "body", "highlight": "reference"}),
    Sections(
        "XSum",
        r"\[(?:SN|XSUM)\]([A-Z-]+)\[(?:SN|XSUM)\]",
        {
            "TITLE": "title",
            "FIRST-SENTENCE": "reference",
            "INTRODUCTION": "reference",
            "RESTBODY": "body",
        },
    ),
    Sections("WikiHow", r"@(summary|article)", {"summary": "reference", "article": "body"}),
)
# Files with a text on each line, as fairseq, Hugging Face's examples and OpenNMT name them.
_LINE_FILE = re.compile(r"(?i)([^/]*?)\.(?:(source|src)|target|tgt)\d*(?:\.(?!html?\b)[\w-]+)*\Z")


def sectioned_draft(name: str, text: str) -> Draft | None:
    """The document and reference in a file such as a .story, or None if it is no such file."""
    text = re.sub(r"\r\n?", "\n", text)
    for layout in SECTIONED:
        first, *rest = re.split(rf"(?m)^{layout.heading}[ \t]*$", text)
        if not rest:
            continue
        parts: dict[str | None, list[str]] = defaultdict(list)
        for section, content in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
            parts[layout.roles.get(section)] += filter(str.strip, content.splitlines())
        if "body" in parts and "reference" in parts:
            # Highlights have no full stops, so only their lines tell where they end.
            lines = parts["reference"]
            reference: Text = lines[0] if len(lines) == 1 else lines
            body = "\n\n".join(parts["body"])
            return Draft(name, stem_of_name(name), body, " ".join(parts["title"]), [reference])
    return None


def line_role(name: str) -> str | None:
    """Whether a file's name says that its lines are "documents" or "references"."""
    match = _LINE_FILE.search(name)
    if match is None:
        return None
    return "documents" if match[2] else "references"


def split_name(name: str) -> str:
    """The part of a dataset that a file of lines holds: "test" for test.source or test.txt.tgt."""
    match = _LINE_FILE.search(name)
    return match[1].removesuffix(".txt") if match else stem_of_name(name)
