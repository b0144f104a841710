"""Web pages, papers and Word files: the article, and none of what surrounds it."""

import socket

import pytest

from tests.reading_files import docx, only, pdf, read, word_paragraph

SENTENCES = (
    "The mill burned on Monday after a long and very dry summer.",
    "Crews came from two towns and worked through the night.",
    "Its owner plans to build again in the spring.",
)
STORY = "<h1>Mill burns</h1>" + "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
REMARKS = "<p>I have said for years that the council should resign over the parking.</p>" * 6


@pytest.mark.parametrize(
    "body",
    [
        f"<div class=post>{STORY}</div><div id=comments><article>{REMARKS}</article></div>",
        f"<div id=cookie-banner><p>We use cookies here.</p></div><div class=story>{STORY}</div>"
        "<div class=sidebar><p><a href=/c>Is your roof safe?</a></p></div>",
        f"<nav><a href=/>Home</a></nav>{STORY}<footer><p>All rights reserved.</p></footer>",
        f"<article>{STORY}<figure><img src=a.png><figcaption>The old mill.</figcaption></figure>"
        "<p hidden>Unseen words.</p></article><div><a href=/b>More news.</a></div>",
    ],
)
def test_only_the_article_of_a_web_page_is_read(body):
    document = only("a.html", f"<html><head><title>Daily</title></head><body>{body}</body></html>")
    assert (document.title, document.sentences) == ("Mill burns", SENTENCES)


def test_a_sites_name_is_not_the_title():
    head = '<head><meta property="og:title" content="Old mill burns"></head>'
    body = f"<h1><a href=/>The Daily</a></h1><article><p>{' '.join(SENTENCES)}</p></article>"
    assert only("a.html", f"<html>{head}<body>{body}</body></html>").title == "Old mill burns"


@pytest.mark.parametrize(
    ("page", "sentences"),
    [
        ("<p>Thaw.</p>", ["Thaw."]),
        ("<h1>Thaw</h1>", ["Thaw"]),
        ("<body>Rain fell.<br>It was <b>wet</b>.</body>", ["Rain fell.", "It was wet."]),
        (
            "<div class=x>Rain fell.</div><p>Rain fell.</p><ul><li>Boots<li><p>Coats</ul>"
            "<p>We stay open until late on Friday</p>"
            "<table><tr><td>Barn<td>1902</table><p>See <a href=x>the map of the town</a>.</p>",
            ["Rain fell.", "Rain fell.", "Boots", "Coats", "We stay open until late on Friday",
             "Barn 1902", "See the map of the town."],
        ),
    ],
)  # fmt: skip
def test_a_short_or_plain_page_loses_nothing(page, sentences):
    assert list(only("a.html", page).sentences) == sentences


def test_no_reader_opens_a_connection(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda *address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    url = "http://localhost/a"
    page = (
        f'<!DOCTYPE html SYSTEM "{url}"><html><head><link rel=canonical href="{url}"></head><body>'
        f'<div class=menu><iframe src="{url}"></iframe><img src="{url}"></div>{STORY}</body></html>'
    )
    assert only("a.html", page).sentences == SENTENCES
    assert only("a.md", f"![]({url}) Rain fell.").sentences == ("Rain fell.",)
    assert only("a.html", url).sentences == (url,)
    assert attempts == []


PAPER = pdf(
    [
        (40, 8, "Proceedings of the Second Mill Meeting, pages 1-2,"),
        (31, 8, "Millport, May 2020. The Mill Society."),
        (740, 16, "Why Old Mills"),
        (721, 16, "Burn So Well"),
        (695, 12, "Ida Roy and Al Bay"),
        (682, 10, "Dept. of Mills, Millport Univ."),
        (650, 12, "Abstract"),
        (632, 10, SENTENCES[0]),
        (600, 10, "Mill"), (600, 10, "Year", 150), (600, 10, "Loss", 250),
        (588, 10, "Barn"), (588, 10, "1902", 150), (588, 10, "9.5", 250),
        (566, 10, "Table 1: Fires in the valley."),
        (540, 10, "Crews came from two towns and worked"),
        (90, 8, "1 We thank the crews for their time."),
    ],
    [
        (740, 10, "through the night."),
        (710, 12, "References"),
        (690, 10, "I. Roy. 2011. On mills. In Proceedings of the First Mill Meeting, North"),
        (678, 10, "Chapter of the Mill Society."),
        (666, 10, "A. Bay. 2014. On barns. Barn Letters, 3:1-9."),
        (636, 12, "Appendix A"),
        (616, 10, SENTENCES[2]),
    ],
)  # fmt: skip


def test_a_paper_gives_its_title_and_its_argument_alone():
    corpus = read("a.pdf", PAPER)
    assert (corpus["a"].title, corpus["a"].sentences) == ("Why Old Mills Burn So Well", SENTENCES)
    assert "Left out the bibliography of: a.pdf." in corpus.notes
    assert any("“Proceedings of the Second" in note for note in corpus.notes)


@pytest.mark.parametrize(
    "ending",
    [
        "\n\nREFERENCES\n\nRoy, I. (2011). On mills.\nBay, A. (2014). On barns. Barn Letters.",
        "\n\n[1] I. Roy, Mill Rev. 3, 19 (2011).\n[2] A. Bay, Barn Lett. 4, 7 (2014).",
    ],
)
def test_a_bibliography_is_left_out_of_plain_text_too(ending):
    assert only("a.txt", " ".join(SENTENCES) + ending).sentences == SENTENCES


def test_a_section_that_is_only_called_references_stays():
    text = f"{SENTENCES[0]}\n\nReferences\n\n{SENTENCES[1]}"
    assert only("a.txt", text).sentences == SENTENCES[:2]


@pytest.mark.parametrize("offset", [0, 3])
def test_columns_drawn_row_by_row_are_read_in_turn(offset):
    columns = [
        ["The mill burned on Monday", "after a long and very", "dry summer."],
        ["Crews came from two", "towns and worked through", "the night."],
        ["Its owner plans to build", "again in the spring.", ""],
    ]
    lines = [
        (700 - 12 * row - offset * place, 10, column[row], 50 + 170 * place)
        for row in range(3)
        for place, column in enumerate(columns)
    ]
    assert only("a.pdf", pdf(lines)).sentences == SENTENCES


def test_word_equations_and_links_are_text_and_note_marks_are_not():
    body = (
        '<w:p><w:r><w:t xml:space="preserve">It holds when </w:t></w:r>'
        "<m:oMath><m:r><m:t>h=2</m:t></m:r></m:oMath>"
        '<w:hyperlink r:id="one"><w:r><w:t xml:space="preserve"> at noon</w:t></w:r></w:hyperlink>'
        '<w:r><w:t>.</w:t></w:r><w:r><w:footnoteReference w:id="1"/></w:r></w:p>'
        "<w:p><w:moveFrom><w:r><w:t>Moved away.</w:t></w:r></w:moveFrom></w:p>"
    )
    typed = "Type &lt;b&gt; -- or not."
    assert only("a.docx", docx(body + word_paragraph(typed))).sentences == (
        "It holds when h=2 at noon.",
        "Type <b> -- or not.",
    )
