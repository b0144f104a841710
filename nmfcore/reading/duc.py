"""NIST's DUC files: SGML documents, their sentence-tagged copies, and perdocs abstracts.

None of it is XML, so it is read by scanning tags. No pattern here backtracks.
"""

import html
import re
from collections.abc import Iterable, Iterator

from nmfcore.reading.files import check_prose_size, stem_of_name
from nmfcore.reading.found import Abstract, Draft
from nmfcore.reading.notes import Notes
from nmfcore.support.validation import InputError
from nmfcore.text.layout import has_words, one_line
from nmfcore.text.sentences import unwrapped_lines

_PROLOGUE = r"\s*+(?:<(?!DOC[\s>]|SUM\s)[^<>]*+>\s*+)*+"
_DOCUMENTS = re.compile(rf"\A{_PROLOGUE}<DOC[\s>]|^<DOC>\s*+<DOCNO>", re.I | re.M)
_SUMMARIES = re.compile(rf"\A{_PROLOGUE}<SUM\s|^<SUM\s++DOCSET", re.I | re.M)
_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*+)[^<>]*+>|<!--[^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,8};")
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")

_TITLES = ("HEAD", "HL", "HEADLINE", "TI")
_LEADS = ("LEADPARA", "LP")
_FIELDS = ("DOCNO", "TEXT", *_LEADS, *_TITLES)
_BREAK = "\n\n"
_PARAGRAPH = re.compile(r"\n(?:[ \t]*+\n|[ \t]{2}|\t)")
# The Mercury News ends paragraphs with a semicolon, before a gap or after a stop at a line's end.
_SEMICOLON = re.compile(r"""; {2,}+|(?<=[.?!"]);(?: ?\n(?![a-z])|\s*+$)""")
_PREAMBLE_END = re.compile(r"\[(?:Text|Excerpts?)\]")
_LONGEST_PREAMBLE = 1_500
# From 2003 on, a summary is a file: cluster, P (one document) or M, size, selector, author, id.
_SUMMARY_FILE = re.compile(
    r"(?i)(?:^|/)D\d{3,5}[A-Z]?(?:-[AB])?\.(?P<kind>[PM])\.\d{2,3}\.[A-Z]\.(?P<author>[A-Z]|\d+)"
    r"(?:\.(?P<id>[^/]+?))??(?:\.(?:txt|html?|sgml))?\Z"
)
_EVALUATION_LINE = re.compile(r'<a href="#\d+" id="?\d+"?>([^<]*+)</a>')

_MULTI_DOCUMENT = "Multi-document summaries are neither documents nor references."


def holds_documents(head: str) -> bool:
    return bool(_DOCUMENTS.search(head))


def holds_summaries(head: str) -> bool:
    return bool(_SUMMARIES.search(head))


def read_documents(name: str, text: str, notes: Notes) -> Iterator[Draft]:
    """Every <DOC> in a file."""
    parts = re.split(r"<(?i:DOC)(?:\s[^<>]*+)?>", text)[1:]
    if not parts:
        raise InputError("The DUC file is cut off in its first tag.")
    for number, part in enumerate(parts, 1):
        place = f"document {number}" if len(parts) > 1 else ""
        try:
            yield _draft(name, place, part)
        except InputError as error:
            notes.skip(f"{name}, {place}" if place else name, error)


def _draft(name: str, place: str, sgml: str) -> Draft:
    check_prose_size(len(sgml))
    fields = _fields(re.sub(r"\r\n?", "\n", sgml))
    id = one_line("".join(fields["DOCNO"][:1])) or stem_of_name(name)
    title = next((_title(text) for tag in _TITLES for text in fields[tag] if has_words(text)), "")
    leads = [text for tag in _LEADS for text in fields[tag]]
    body = _BREAK.join([*leads, *map(_without_preamble, fields["TEXT"])])
    if not re.search(r"(?i)<s[ >]", sgml):
        body = _paragraphs(body, semicolons=id.startswith("SJMN") or ".;   " in body)
        return Draft(name, id, body, title, place=place)
    # NIST's tagger set the last full stop of each paragraph apart.
    sentences = (re.sub(r"(?<=[^.]) \.$", ".", one_line(s)) for s in body.split(_BREAK))
    return Draft(name, id, list(filter(has_words, sentences)), title, place=place, tagged=True)


def _fields(sgml: str) -> dict[str, list[str]]:
    """The text of each field of interest, with a blank line at each <P> or <s>, less tables."""
    fields: dict[str, list[list[str]]] = {field: [] for field in _FIELDS}
    field = None
    in_table = False
    in_sentence = False
    position = 0
    for match in _TAG.finditer(sgml):
        opens = not match[1]
        tag = (match[2] or "").upper()
        if field and not in_table:
            text = sgml[position : match.start()]
            fields[field][-1].append(one_line(text) + " " if in_sentence else text)
            fields[field][-1].append(_BREAK if tag in ("P", "S", "TABLE") else "")
        position = match.end()
        if tag in _FIELDS and opens and field != "TEXT":
            field = tag
            in_table = False
            fields[tag].append([])
        elif not opens and tag in (field, "DOC"):
            field = None
        elif tag == "TABLE":
            in_table = opens
        elif tag == "S":
            in_sentence = opens
    if field:
        raise InputError(f"The DUC document is cut off: <{field}> is never closed.")
    return {tag: [_unescape("".join(parts)) for parts in found] for tag, found in fields.items()}


def _unescape(text: str) -> str:
    """Resolve only whole entities: HTML's rules would turn "R&notes" into "R¬es"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _title(text: str) -> str:
    """A headline less the Financial Times's date and the Wall Street Journal's byline."""
    title = one_line(text.replace("\n@", "\n")).partition(" ---")[0]
    return re.sub(r"^FT \d\d [A-Z]{3} \d\d / ", "", title)


def _without_preamble(text: str) -> str:
    end = _PREAMBLE_END.search(text, 0, _LONGEST_PREAMBLE)
    return text[end.end() :] if end else text


def _paragraphs(body: str, semicolons: bool) -> str:
    """Marked paragraphs, each on one line. Where none is marked, the lines' lengths must tell."""
    if semicolons:
        body = _SEMICOLON.sub(_BREAK, body)
    lines = [line for line in body.split("\n") if line.strip()]
    if len(lines) > 1 and all(line[0] in " \t" for line in lines) and not semicolons:
        return _keep_hyphens(body)  # An indent on every line marks nothing.
    paragraphs = _PARAGRAPH.split(body.strip())
    if len(paragraphs) == 1:
        return _keep_hyphens(body)
    return _BREAK.join(_unwrap(paragraphs))


def _unwrap(paragraphs: Iterable[str]) -> Iterator[str]:
    return (one_line(_keep_hyphens(paragraph)) for paragraph in paragraphs)


def _keep_hyphens(text: str) -> str:
    """DUC's lines were wrapped, never hyphenated: a hyphen at the end of one is the author's."""
    return re.sub(r"(?<=\w-)[ \t]*+\r?\n[ \t]*+(?!(?:and|or) )(?=\w)", "", text)


def read_summaries(name: str, text: str, notes: Notes) -> Iterator[Abstract]:
    """The single-document abstracts in a file of <SUM>s."""
    for part in re.split(r"(?i)<SUM(?=\s)", text)[1:]:
        tag, _, rest = part.partition(">")
        attributes = {key.upper(): "".join(values) for key, *values in _ATTRIBUTE.findall(tag)}
        ids = attributes.get("DOCREF", "").split()
        body, *closed = re.split(r"(?i)</SUM\b", rest, maxsplit=1)
        if attributes.get("TYPE", "").upper().strip().startswith("MULTI") or len(ids) > 1:
            notes.skip(name, _MULTI_DOCUMENT)
        elif not (closed and ids and has_words(body)):
            notes.skip(name, "An abstract is cut off, empty or without a DOCREF.")
        else:
            body = _unescape(_TAG.sub(" ", body))
            lines = unwrapped_lines(body) or _unwrap([body])
            yield Abstract(name, one_line(ids[0]), "\n".join(lines))


def is_summary_file(name: str) -> bool:
    return bool(_SUMMARY_FILE.search(name))


def read_summary_file(name: str, text: str) -> Abstract:
    """A model or peer summary, as plain text or in the HTML form that ROUGE's script reads."""
    parts = _SUMMARY_FILE.search(name)
    if not (parts and parts["kind"].upper() == "P" and parts["id"]):
        raise InputError(_MULTI_DOCUMENT)
    sentences = list(map(_unescape, _EVALUATION_LINE.findall(text)))
    return Abstract(name, parts["id"], sentences or text, peer=parts["author"].isdigit())
