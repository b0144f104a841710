"""HTML, Markdown and Word files to a title and running text, with a blank line between blocks."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import Any

from lxml import etree, html

from nmfcore.reading.files import decode
from nmfcore.reading.prose import ITEM, check_prose_size
from nmfcore.text.layout import ends_with_stop, has_words, one_line
from nmfcore.text.size import check_length, check_opening

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figure",
        "form",
        "header",
        "hr",
        "li",
        "main",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tr",
        "ul",
    ]
) | set(_HEADINGS)
_FURNITURE = (
    *("script", "style", "template", "noscript", "svg", "iframe", "dialog"),
    *("nav", "footer", "aside", "figcaption", "button", "select", "textarea"),
)
# Hidden text, menus, footnote marks and code listings.
_NOT_PROSE = (
    "descendant::*/@*[name()='hidden' or .='navigation' or contains(translate(., ' ', ''), "
    "'display:none')]/..|descendant::sup[.//a]|descendant::a[sup][not(text())]"
    "|descendant::pre[code]"
)
_FRONT_MATTER = re.compile(r"\A---\r?\n(\w+:.*?)\n(?:---|\.\.\.)\r?\n", re.DOTALL)
_INLINE_IMAGE = re.compile(r"data:image/[\w/+=;,]++")
_OPENING_PIECES = 100_000
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}


def read_html(data: bytes) -> tuple[str, str]:
    from bs4.dammit import EncodingDetector

    return _read_page(decode(data, EncodingDetector.find_declared_encoding(data, is_html=True)))


def read_markdown(data: bytes) -> tuple[str, str]:
    from markdown_it import MarkdownIt

    source, named = decode(data), None
    if front := _FRONT_MATTER.match(source):
        source, named = source[front.end() :], re.search(r"(?m)^title:(.*)", front[1])
    source = _INLINE_IMAGE.sub("data:", source)
    check_length(source)
    # Indented paragraphs are far more common in prose than indented code.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    title, text = _read_page(parser.render(source))
    return named[1].strip(" \r\"'") if named else title, text


def _read_page(source: str) -> tuple[str, str]:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = etree.fromstring(source.encode(errors="replace") or b" ", parser)
    if page is None or page.find("body") is None:
        return "", ""
    etree.strip_elements(page, *_FURNITURE, with_tail=False)
    content = _main_content(page)
    for element in content.xpath(_NOT_PROSE):
        if element.tag != "body":  # Scripts often reveal a page that starts out hidden.
            element.drop_tree()
    heading = next((h for root in (content, page) for h in root.iter("h1")), None)
    title = page.findtext("head/title", "") if heading is None else heading.text_content()
    return title, _joined(_html_pieces(content, heading))


def _joined(pieces: Iterator[str]) -> str:
    """The whole text, taken in doubling steps so that one past a limit is refused early."""
    text, count = "", _OPENING_PIECES
    while step := list(islice(pieces, count)):
        text, count = text + "".join(step), 2 * count
        check_opening(text)
    return text


def _main_content(page: Any) -> Any:
    """The article or main element that holds most of the page's paragraphs, or else the body."""

    def weight(element: Any) -> int:
        return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))

    parts = [*page.iter("article"), *page.iter("main")]
    half = weight(page) / 2 if parts else 0
    return next((part for part in parts if weight(part) > half), page)


def _is_signpost(element: Any) -> bool:
    """A heading, or a list item that is only a link. A question reads as a sentence everywhere."""
    if element.tag not in (*_HEADINGS, "li"):
        return False
    text = one_line(element.text_content())
    links = one_line(" ".join(link.text_content() for link in element.iter("a")))
    return not ends_with_stop(text) and (element.tag != "li" or links == text)


def _html_pieces(root: Any, title: Any) -> Iterator[str]:
    walk = etree.iterwalk(root, events=("start", "end"))
    preformatted, marker = 0, ""
    for event, element in walk:
        starts = event == "start"
        if starts and (element.tag == "head" or element is title or _is_signpost(element)):
            walk.skip_subtree()
            yield _separator(element.tag, starts)
            continue
        if element.tag == "pre":
            preformatted += 1 if starts else -1
        if element.tag in ("li", "tr"):
            marker = ITEM if starts else ""
        yield _separator(element.tag, starts)
        text = (element.text if starts else element.tail if element is not root else "") or ""
        text = text if preformatted else re.sub(r"\s+", " ", text)
        if marker and text.strip():
            text, marker = marker + text, ""
        yield text


def _separator(tag: str, starts: bool) -> str:
    if tag == "br":
        return "\n" if starts else ""
    return "\n\n" if tag in _BLOCKS else " " if tag in ("td", "th") else ""


def read_docx(data: bytes) -> tuple[str, str]:
    """The body alone: headers, footers, comments and footnotes are other parts of the file."""
    with zipfile.ZipFile(BytesIO(data)) as package:
        part = next(p for p in package.infolist() if re.match(r"word/document\d?\.xml", p.filename))
        check_prose_size(part.file_size)
        body = etree.fromstring(package.read(part), etree.XMLParser(resolve_entities=False))
    etree.strip_elements(body, f"{_W}del", f"{_W}moveFrom", "{*}Fallback", with_tail=False)
    blocks = _word_blocks(body)
    for text, style in blocks:
        if style in ("title", "heading1"):
            return text, _joined(_word_pieces(blocks))
        if text and not _is_word_heading(text, style):
            return "", _joined(_word_pieces(chain([(text, style)], blocks)))
    return "", ""


def _word_blocks(body: Any) -> Iterator[tuple[str, str]]:
    """The text and style of each paragraph and row. Empty ones part double-spaced text."""
    for block in list(body.iter(f"{_W}p", f"{_W}tr")):
        text = _word_text(block)
        yield (text, _word_style(block)) if has_words(text) else ("", "")


def _word_pieces(blocks: Iterator[tuple[str, str]]) -> Iterator[str]:
    for text, style in blocks:
        if not _is_word_heading(text, style):
            yield from (ITEM if style == "item" else "", text, "\n\n")


def _is_word_heading(text: str, style: str) -> bool:
    return style.startswith(("heading", "title", "subtitle")) and not ends_with_stop(text)


def _word_text(block: Any) -> str:
    """A paragraph's text, or a row's if its cells hold values and not sentences. Empties it."""
    paragraphs = [
        "".join(
            (node.text or "") if node.tag == f"{_W}t" else _WORD_CHARACTERS.get(node.tag, "")
            for run in paragraph.iter(f"{_W}r")
            for node in run
        )
        for paragraph in block.iter(f"{_W}p")
    ]
    if block.tag == f"{_W}tr" and any(map(ends_with_stop, paragraphs)):
        return ""
    etree.strip_elements(block, f"{_W}r")
    return " ".join(paragraphs).strip()


def _word_style(block: Any) -> str:
    named = block.find(f"{_W}pPr/{_W}pStyle")
    style = "" if named is None else named.get(f"{_W}val", "").lower()
    listed = block.find(f"{_W}pPr/{_W}numPr") is not None or style.startswith("list")
    return "item" if block.tag == f"{_W}tr" or (listed and "heading" not in style) else style
