"""The field's datasets, as they are distributed. All text here is invented."""

import json

import pytest
from rouge_score.rouge_scorer import RougeScorer

from nmfcore import Document, InputError, analyze
from nmfcore.reading import add_references
from tests.reading_files import duc, only, read, read_all

A, B, C = SENTENCES = ("The mill burned on Monday.", "Crews came from two towns.", "Few minded.")
TEXT = " ".join(SENTENCES)
OTHER = "Snow shut the pass for a week. Ploughs came late."


def row(**cells):
    return only("rows.jsonl", json.dumps(cells))


@pytest.mark.parametrize(
    "marked",
    [
        f"<t> {A} </t> <t> {B} </t> <t> {C} </t>",
        f"<t> <t> {A} </t> <t> {B} </t> <t> {C} </t> </t>",
        f"<t> {TEXT} </t>",
        f"<S>{A}</S><S>{B}</S>\n<S>{C}</S>",
        f"<s> {A} </s> <s> {B} </s> <s> {C}",
        f"<s> {A} <s> {B} <s> {C}",
        f"</s><s>{TEXT}</s><pad><pad>",
        f"<pad> {TEXT}</s>",
        f"{TEXT} </s>",
        f"{A}<q>{B}<q>{C}",
        f"{A}<n>{B} <n> {C}",
        f"[CLS] {A} [SEP] [CLS] {B} [SEP] [CLS] {C} [SEP]",
        f"{A} [CLS] [SEP] {B} [CLS] [SEP] {C}",
        f"{A} [X_SEP] {B} [X_SEP] {C}",
        f"{A}##SENT##{B}##SENT##{C}",
        f"{A} NEWLINE_CHAR NEWLINE_CHAR {B} ||||| {C} |||||",
        f"{A} story_separator_special_tag {B} story_separator_special_tag {C}",
    ],
)
def test_markers_are_breaks_not_words(marked):
    document = row(text=marked, summary=marked).with_output("theirs", marked)
    assert document.sentences == document.outputs[0].sentences == SENTENCES
    assert document.references == ("\n".join(SENTENCES),)


@pytest.mark.parametrize(
    ("marked", "sentences"),
    [
        ("mill burns<q>crews come late", ("mill burns", "crews come late")),
        ("mill burns <q> crews come late", ("mill burns", "crews come late")),
        ("<t> It is late. It is here. </t> <t> Go. </t>", ("It is late. It is here.", "Go.")),
        ("-lrb- wire -rrb- it burned .", ("( wire ) it burned .",)),
    ],
)
def test_markers_decide_where_stops_do_not(marked, sentences):
    assert Document.from_text(marked).sentences == sentences


@pytest.mark.parametrize(
    "text",
    [
        "The <s> tag strikes text out, and </s> ends it.",
        "<s>Ten pounds</s> is now five.",
        "<s>Ten</s> became <s>five</s>",
        "It was cut to <s>five pounds</s>",
        "She said <q>go home.</q>",
        "Using the <q> element",
        "The closing tag is </s>",
        "A List<T> holds any type, and time <t> is above zero.",
        "BERT puts [SEP] between two texts.",
        "The files say NEWLINE_CHAR for a break.",
        "The token -LRB- stands for a bracket.",
        "The tally read ||||| on the wall.",
        "Write to @highlight for more.",
    ],
)
def test_text_that_resembles_a_marker_stays(text):
    assert only("a.txt", text).sentences == (text,)
    assert row(text=TEXT, summary=text).references == (text,)


@pytest.mark.parametrize(
    ("cells", "id", "references"),
    [
        (
            {
                "article_id": "P7",
                "article_text": SENTENCES,
                "abstract_text": [f"<S> {A} </S>", f"<S> {B} </S>"],
                "sections": [SENTENCES],
            },
            "P7",
            (f"{A}\n{B}",),
        ),
        ({"paper_id": "p", "source": SENTENCES, "target": [A, B]}, "p", (A, B)),
        ({"id": "c", "article": TEXT, "highlights": f"{A}\n{B}"}, "c", (f"{A}\n{B}",)),
        ({"gem_id": "g", "document": TEXT, "target": A, "references": []}, "g", (A,)),
        ({"bill_id": "b", "text": TEXT, "summary": A}, "b", (A,)),
        ({"description": TEXT, "abstract": A}, "rows-1", (A,)),
        ({"report": TEXT, "summary": A}, "rows-1", (A,)),
        ({"chapter": TEXT, "summary_text": A, "summary": "{}", "content": ""}, "rows-1", (A,)),
        ({"title": "How", "headline": A, "text": TEXT}, "rows-1", (A,)),
        ({"documents": TEXT, "tldr": A}, "rows-1", (A,)),
        ({"body": "x", "normalizedBody": "x", "content": TEXT, "summary": A}, "rows-1", (A,)),
        ({"email_body": TEXT, "subject_line": A}, "rows-1", (A,)),
        ({"headlines": "Fire", "text": A, "ctext": TEXT}, "rows-1", (A,)),
        ({"src_txt": SENTENCES, "tgt_txt": f"{A}<q>{B}"}, "rows-1", (f"{A}\n{B}",)),
        ({"src": [s.split() for s in SENTENCES], "tgt": [A.split()]}, "rows-1", (A,)),
        ({"source": "Wire", "text": TEXT, "summary": A}, "rows-1", (A,)),
    ],
)
def test_tables_of_known_datasets(cells, id, references):
    document = row(**cells)
    assert (document.id, document.sentences, document.references) == (id, SENTENCES, references)


def test_a_dialogue_keeps_its_turns():
    turns = ("Ann: the mill is on fire, and the crews are late. come", "bo: ok")
    document = row(fname="d", dialogue="\r\n".join(turns), summary1=A, summary2=B)
    assert (document.id, document.sentences, document.references) == ("d", turns, (A, B))


def test_a_marked_abstract_scores_as_rouge_score_does_without_its_markers():
    document = row(article_id="P", article_text=SENTENCES, abstract_text=[f"<S> {A} </S>"] * 2)
    expected = RougeScorer(["rouge1"], use_stemmer=True).score(f"{A} {A}", TEXT)["rouge1"]
    assert (
        analyze(document).summary("lead").rouge.values("recall")["rouge1"] == expected.recall == 0.5
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "content", "title", "reference"),
    [
        ("a.story", f"{A}\n\n{B} {C}\n\n@highlight\n\nMill burns\n\n@highlight\n\ncrews come", "",
         "Mill burns\ncrews come"),
        ("a.summary", "[SN]URL[SN]\nhttp://example.org\n\n[SN]TITLE[SN]\nFire\n\n"
         f"[SN]FIRST-SENTENCE[SN]\nA mill is gone.\n\n[SN]RESTBODY[SN]\n{A}\n{B}\n{C}", "Fire",
         "A mill is gone."),
        ("a.data", f"[XSUM]INTRODUCTION[XSUM]\nGone.\n[XSUM]RESTBODY[XSUM]\n{TEXT}", "", "Gone."),
        ("a.txt", f"@summary\nIt is gone.\n\n@article\n{TEXT}", "", "It is gone."),
    ],
)  # fmt: skip
def test_a_summary_in_the_articles_file_is_its_reference(name, content, title, reference, line_end):
    assert only(name, content.replace("\n", line_end)) == Document(
        "a", title, SENTENCES, (reference,)
    )


@pytest.mark.parametrize(
    "names", ["test.source test.target", "test.txt.src test.txt.tgt.tagged", "test.src test.tgt"]
)
def test_source_and_target_files(names):
    source, target = names.split()
    corpus = read_all({source: f"{TEXT}\r\n{OTHER}\r\n\r\n", target: "Fire.\nSnow."})
    assert {id: d.references for id, d in corpus.items()} == {
        "test-1": ("Fire.",),
        "test-2": ("Snow.",),
    }
    assert (corpus["test-1"].sentences, corpus.notes) == (SENTENCES, ())


def test_each_split_has_its_own_targets():
    files = {
        "val.source": TEXT,
        "test.source": OTHER,
        "test.target": "Snow.",
        "val.target": "Fire.",
    }
    assert [d.references for d in read_all(files).values()] == [("Fire.",), ("Snow.",)]


def test_a_blank_line_or_a_stray_line_break_shifts_nothing():
    source = f"{A}\r{B}\u2028{C}\n\n{OTHER}\n"
    corpus = read_all({"a.source": source, "a.target": "Fire.\nLost.\nSnow.\n"})
    assert {id: d.references for id, d in corpus.items()} == {"a-1": ("Fire.",), "a-3": ("Snow.",)}
    assert corpus.notes[0].startswith("Skipped a.source, line 2: The document is empty")
    later = add_references(corpus, [("more.target", b"Hot.\nGone.\nCold.")])
    assert later["a-3"].references == ("Snow.", "Cold.")


def test_a_wrong_count_of_references_is_refused():
    with pytest.raises(InputError, match=r"a\.target has 1 line, but a\.source holds 2 documents"):
        read_all({"a.source": f"{TEXT}\n{OTHER}", "a.target": "Snow."})


def test_outputs_beside_a_source_file_are_no_documents():
    corpus = read_all({"a.source": f"{TEXT}\n{OTHER}", "bart.txt": "Fire.\nSnow."})
    assert list(corpus) == ["a-1", "a-2"]
    assert corpus.notes == (
        "Skipped bart.txt: It has as many lines as a.source: give it with --system or --reference.",
    )


def test_an_unknown_dataset_of_lines_gets_a_note_and_an_option():
    documents = f"{TEXT} {TEXT}\n{OTHER} {OTHER}"
    references = [("gists.txt", b"Fire.\nSnow.")]
    corpus = read("long.txt", documents, references=references)
    assert len(corpus) == 1
    assert "long.txt, gists.txt: Each file was read as one text. If its 2 lines" in corpus.notes[0]
    assert "--lines" in corpus.notes[0]
    corpus = read("long.txt", documents, references=references, lines=True)
    assert [d.references for d in corpus.values()] == [("Fire.",), ("Snow.",)]
    assert corpus.notes == ()
    assert "--lines" in read("long.txt", "\n".join([" ".join([TEXT] * 30)] * 3)).notes[0]
    assert read_all({"a.txt": f"{TEXT} {TEXT}\n\n{OTHER}", "b.txt": f"{A}\n\n{B}"}).notes == ()


def test_bbc_news_summary_and_its_doubled_download():
    files = {
        "BBC News Summary/News Articles/tech/001.txt": f"Mill burns\n\n{TEXT}",
        "BBC News Summary/Summaries/tech/001.txt": f'{A}"It cost 5%," he said.{C}',
        "BBC News Summary/News Articles/sport/001.txt": OTHER,
        "BBC News Summary/Summaries/sport/001.txt": "Snow fell.",
    }
    corpus = read_all(files | {f"copy/{name}": text for name, text in files.items()})
    assert {id: d.references for id, d in corpus.items()} == {
        "tech/001": (f'{A}\n"It cost 5%," he said.\n{C}',),
        "sport/001": ("Snow fell.",),
    }


def test_duc_summaries_named_by_their_files():
    evaluation_form = '<html><body><a name="1">[1]</a> <a href="#1" id=1>Mill &amp; barn</a>'
    corpus = read_all(
        {
            "docs/d30001t/APW19990101.0007": duc("APW19990101.0007", TEXT),
            "models/D30001.P.10.T.A.APW19990101.0007": "Mill burns",
            "models/D30001.P.10.T.B.APW19990101.0007.html": evaluation_form,
            "models/D0601.M.250.A.C": "Many mills burned.",
            "peers/D30001.P.10.T.12.APW19990101.0007": "mill monday",
        }
    )
    assert [d.references for d in corpus.values()] == [("Mill burns", "Mill & barn")]
    assert [note.split(": ")[1][:14] for note in corpus.notes] == [
        "Multi-document",
        "It is a system",
    ]
