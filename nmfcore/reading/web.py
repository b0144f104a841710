"""HTML and Markdown to a title and running text. Finding a page's article is trafilatura's job."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from nmfcore import limits
from nmfcore.reading.prose import Block, join_blocks
from nmfcore.support.validation import InputError
from nmfcore.text import words_of
from nmfcore.text.layout import clean, ends_with_stop, has_words, one_line
from nmfcore.text.size import check_length

# Importing trafilatura warns about its downloader, which is never used here.
warnings.filterwarnings("ignore", message="SOCKS support in urllib3")

# HTML's tags and trafilatura's, by the kind of block that each starts.
_KINDS = {
    "h1": "title",
    **dict.fromkeys(["h2", "h3", "h4", "h5", "h6", "head"], "heading"),
    **dict.fromkeys(["li", "tr", "dt", "item", "row"], "item"),
    **dict.fromkeys(["p", "div", "pre", "blockquote", "quote", "dd", "hr", "caption"], "paragraph"),
    **dict.fromkeys(["ul", "ol", "list", "table", "section", "article", "center"], "paragraph"),
}
_SEPARATORS = {"br": "\n", "lb": "\n", "td": " ", "th": " ", "cell": " "}
# Scripts, hidden text, footnote marks and code listings.
_NOT_PROSE = (
    "//body//*[self::script or self::style or self::template or self::sup[.//a]"
    " or self::a[sup][not(text())] or self::pre[code] or @hidden"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)
_FURNITURE = ("nav", "aside", "footer", "figcaption", "button", "select", "noscript", "script")
# What a site has beside its article: links that stand alone, and boxes named for their job.
_SIGNS_OF_A_SITE = (
    "//a[@href][not(../text()[normalize-space()] or ancestor::nav or ancestor::footer)]"
    "|//*[self::article or self::main]/../*[self::p or self::div or self::section]|//article[2]"
)
_BOX_NAME = re.compile(
    r"(?i)cookie|consent|banner|menu|nav|side|foot|comment|share|social|related|promo|teaser"
    r"|advert|\bads?\b|newsletter|subscri|widget|caption|header|modal|popup|disqus|repl(?:y|ies)"
)
_LONGEST_LABEL = 5  # Words.
_FRONT_MATTER = re.compile(r"\A---\r?\n(\w+:.*?)\n(?:---|\.\.\.)\r?\n", re.DOTALL)
_INLINE_IMAGE = re.compile(r"data:image/[\w/+=;,]++")


def read_html(source: str) -> tuple[str, str]:
    page = _parsed(source)
    title = one_line(page.findtext("head/title", ""))
    if _is_plain(page):
        heading, text = _read_all(page)
        return heading or title, text
    if (count := int(page.xpath("count(//p)"))) > limits.MAX_PAGE_PARAGRAPHS:
        limit = limits.MAX_PAGE_PARAGRAPHS
        raise InputError(f"The page has {count:,} paragraphs; the limit is {limit:,}.")
    from trafilatura import bare_extraction
    from trafilatura.metadata import extract_title
    from trafilatura.settings import Extractor

    options = Extractor(comments=False)
    options.min_extracted_size = 1  # Else a short article gives way to the whole page.
    title = _headline(page, extract_title(page) or title)
    article: Any = bare_extraction(page, options=options)
    return join_blocks(_blocks(article.body), title) if article else ("", "")


def read_markdown(source: str) -> tuple[str, str]:
    from markdown_it import MarkdownIt

    named = None
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        named = re.search(r"(?m)^title:(.*)", front[1])
    source = clean(_INLINE_IMAGE.sub("data:", source))
    check_length(source)
    # Indented paragraphs are far more common in prose than indented code.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    title, text = _read_all(_parsed(parser.render(source)))
    return named[1].strip(" \r\"'") if named else title, text


def _parsed(source: str) -> Any:
    count = source.count("<") - source.count("</")
    if count > limits.MAX_ELEMENTS:
        raise InputError(f"The page has {count:,} tags; the limit is {limits.MAX_ELEMENTS:,}.")
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = etree.fromstring(source.encode(errors="replace") or b" ", parser)
    if page is None or page.find("body") is None:
        raise InputError("The document is empty: it holds no words.")
    for element in page.xpath(_NOT_PROSE):
        if element.get("type") != "application/ld+json":  # It may hold the article.
            element.drop_tree()
    return page


def _headline(page: Any, found: str) -> str:
    """The title that was found, unless it is the site's name or a box's, unlike the shared one."""
    shared = page.xpath("string(//meta[@property='og:title']/@content)")
    words = set(shared.lower().split())
    is_unlike = 4 * len(words & set(found.lower().split())) < len(words)
    return one_line(shared if is_unlike else found)


def _is_plain(page: Any) -> bool:
    """Whether a page is only its text. trafilatura would drop the lists of a short one."""
    names = page.xpath("//body//*/@class|//body//*/@id")
    return not (any(map(_BOX_NAME.search, names)) or page.xpath(_SIGNS_OF_A_SITE))


def _read_all(page: Any) -> tuple[str, str]:
    etree.strip_elements(page, *_FURNITURE, with_tail=False)
    return join_blocks(map(_kept_if_long, _blocks(page.find("body"))))


def _kept_if_long(block: Block) -> Block:
    """Here headings have tags, so a paragraph with no stop is a label only if it is very short."""
    is_open = block.kind == "paragraph" and not ends_with_stop(block.text)
    is_label = len(words_of(block.text)) <= _LONGEST_LABEL
    return Block("item", block.text) if is_open and not is_label else block


def _blocks(root: Any) -> Iterator[Block]:
    """The text between block tags. Within an item or a heading, a paragraph is still that."""
    kinds = ["paragraph"]
    pieces: list[str] = []
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag in _KINDS:
            if has_words(text := "".join(pieces).strip()):
                yield Block(kinds[-1], text)
            pieces = []
            if starts:
                kind = _KINDS[element.tag]
                kinds.append(kinds[-1] if kind == "paragraph" else kind)
            else:
                kinds.pop()
        if element.tag == "pre":
            preformatted += 1 if starts else -1
        text = (element.text if starts else element.tail) or ""
        pieces.append(_SEPARATORS.get(element.tag, "") if starts else "")
        pieces.append(text if preformatted else re.sub(r"\s+", " ", text))
    if has_words(text := "".join(pieces).strip()):
        yield Block("paragraph", text)
