import textwrap

import pytest

from nmfcore import InputError
from tests.reading_files import docx, only, pdf, read, word_paragraph

TITLE, BYLINE, HEADING = "Old Mill Burns", "By Renée Voss", "The cost"
FIRST = "The mill burned on Monday, and emergency crews came from the fire-prone Upper Valley."
SECOND = "Its owner called the loss “total” – about £9,000."
ITEMS = ("Clear the site", "Build again")
LAST = "Work starts in May."
PARAGRAPHS = [TITLE, BYLINE, FIRST, HEADING, SECOND, *(f"- {item}" for item in ITEMS), LAST]
WRAPPED = "\n\n".join(textwrap.fill(paragraph, 40) for paragraph in PARAGRAPHS)
HTML = f"""<html><head><title>{TITLE} | The Daily</title><style>p {{}}</style></head><body>
<nav><p>Skip to the news.</p></nav><ul><li><a href="/">Home</a></li></ul><p>We use cookies.</p>
<article><h1>{TITLE}</h1><div>{BYLINE}</div><p>{FIRST.replace("mill", "<b>mi</b>ll")}<sup>
<a href="#n">1</a></sup></p><!-- A comment. --><h2>{HEADING}</h2><p>{SECOND}</p>
<script>go();</script>
<ul><li>{ITEMS[0]}</li><li>{ITEMS[1]}</li></ul><p hidden>Unseen.</p><p>{LAST}</p></article>
<footer>All rights reserved.</footer></body></html>"""
STYLES = ["Title", "Normal", "Normal", "Heading2", "Normal", "ListBullet", "ListBullet", "Normal"]
FORMS = {
    "plain.txt": "\n".join(PARAGRAPHS),
    "wrapped.txt": WRAPPED,
    "windows.txt": WRAPPED.replace("\n", "\r\n").encode("cp1252"),
    "utf16.txt": WRAPPED.encode("utf-16"),
    "bom.txt": WRAPPED.encode("utf-8-sig"),
    "paged.txt": WRAPPED.replace("emergency\n", "emergency\n\n- 1 -\n\f"),
    "a.md": "# "
    + "\n\n".join(PARAGRAPHS).replace(HEADING, f"## {HEADING}").replace("mill", "[*mill*](x)"),
    "a.html": HTML,
    "html.txt": HTML.encode("cp1252"),
    "a.docx": docx("".join(map(word_paragraph, (p.lstrip("- ") for p in PARAGRAPHS), STYLES))),
    "a line a paragraph.docx": docx("".join(map(word_paragraph, WRAPPED.split("\n")))),
    "a.pdf": pdf(
        [
            (770, 9, "The Daily, page 1"),
            (730, 24, "Old Mill"),
            (702, 24, "Burns"),
            (670, 12, BYLINE),
            (640, 12, "The mill burned on Monday, and emer-"),
            (626, 12, "gency crews came from the fire-"),
            (40, 9, "1"),
        ],
        [
            (770, 9, "The Daily, page 2"),
            (730, 12, "prone Upper Valley."),
            (700, 16, HEADING),
            (680, 12, SECOND),
            (666, 12, f"• {ITEMS[0]}"),
            (652, 12, f"• {ITEMS[1]}"),
            (624, 12, LAST),
            (40, 9, "2"),
        ],
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_one_article_gives_the_same_sentences_in_every_form(name):
    document = only(name, FORMS[name])
    assert (document.title, document.sentences) == (TITLE, (FIRST, SECOND, *ITEMS, LAST))


def test_what_is_left_out_is_reported():
    assert read("a.txt", WRAPPED).notes == (
        f"Left out as headings, bylines or labels: “{BYLINE}”, “{HEADING}”.",
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["Thaw"],
        ["1990"],
        ["Rain fell all day", "Roads were closed", "We stayed in"],
        ["The dam held through the night.", "Then it fell"],
        ["=A1+A2 was <i>wrong</i> & *cost* US$ 3, :blue[he] said in ``[a](b)''.", "So 1 < 2 > 0."],
    ],
)
def test_plain_text_is_kept_as_typed(lines):
    assert only("a.txt", "\n\n".join(lines)).sentences == tuple(lines)


def test_word_tables_are_read_and_deleted_text_is_not():
    def row(*cells):
        return f"<w:tr>{''.join(f'<w:tc>{word_paragraph(cell)}</w:tc>' for cell in cells)}</w:tr>"

    deleted = "<w:p><w:del><w:r><w:t>Struck out.</w:t></w:r></w:del></w:p>"
    table = f"<w:tbl>{row('Barn', '1902')}{row(FIRST, LAST)}</w:tbl>"
    assert only("a.docx", docx(deleted + table)).sentences == ("Barn 1902", FIRST, LAST)


def test_html_is_decoded_as_it_declares():
    page = '<meta charset="windows-1251"><p>Поезд пришёл утром.</p>'.encode("cp1251")
    assert only("a.html", page).sentences == ("Поезд пришёл утром.",)


def test_markdown_front_matter_gives_the_title():
    document = only("a.md", f"---\ntitle: '{TITLE}'\n---\n{LAST}\n\n```\nx = 1.\n```")
    assert (document.title, document.sentences) == (TITLE, (LAST,))


def test_a_plainly_wrong_language_is_noted():
    german = "Der Zug kam am Morgen an, und die Leute warteten auf dem Bahnsteig."
    assert read("zug.txt", german).notes == ("Read as German: zug.",)
    corpus = read("zug.txt", german, language="ENGLISH")
    assert corpus["zug"].language == "en"
    assert corpus.notes == ("Read as English, as chosen, but plainly in German: zug.",)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n", "The file is empty"),
        ("a.html", "<html><body><script>go()</script></body></html>", "The document is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(50), "It is an image"),
        ("a.bin", bytes(range(256)), "It is not text"),
        ("scan.pdf", pdf([]), "The PDF holds no text"),
        ("cut.pdf", FORMS["a.pdf"][:40], "The PDF is damaged or cut off"),
        ("cut.docx", FORMS["a.docx"][:200], "The file is damaged or cut off"),
        ("a.docx", "Just text.", "It is damaged, or not really a .docx file"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(50), "It is an old or password-protected Office"),
        ("a.rtf", r"{\rtf1 Text.}", "It is an RTF file"),
        ("big.txt", b"Rain. " * 4_000_000, "The text takes 24 MB; the limit"),
    ],
    ids=range(11),
)
def test_wrong_files_are_explained(name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: {cause}"):
        read(name, content)


def minified(blocks, tag):
    return "<html><body>" + "".join(f"<{tag}>{block}</{tag}>" for block in blocks)


LONG_FORMS = {
    "paragraphs.html": lambda blocks: minified(blocks, "p"),
    "items.html": lambda blocks: minified(blocks, "li"),
    "items.docx": lambda blocks: docx("".join(word_paragraph(b, "ListBullet") for b in blocks)),
}


@pytest.mark.parametrize("name", LONG_FORMS)
def test_many_short_blocks_are_not_taken_for_one_long_sentence(name):
    stop = "." if name == "paragraphs.html" else ""
    blocks = [f"Crew {n} cleared the road to the old mill before noon{stop}" for n in range(2_500)]
    assert only(name, LONG_FORMS[name](blocks)).sentences == tuple(blocks)


@pytest.mark.parametrize("name", LONG_FORMS)
def test_too_many_blocks_are_refused_before_they_are_parsed(name):
    with pytest.raises(InputError, match="the limit is 100,000"):
        read(name, LONG_FORMS[name](["Go on."] * 100_001))
