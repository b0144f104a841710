import pickle

import pytest

from nmfcore import Corpus, Document, InputError

TEXT = "The dam held. The road did not."


def test_a_document_is_a_value():
    document = Document.from_text(TEXT, "It held.", id="dam", title=" The\ndam ")
    assert document == Document(
        "dam", "The dam", ("The dam held.", "The road did not."), ("It held.",)
    )
    assert {pickle.loads(pickle.dumps(document))} == {document}


def test_digest_follows_what_results_depend_on():
    document = Document.from_text(TEXT)
    assert document.digest == Document.from_text(TEXT, id="other", title="Other").digest
    changed = [
        document.with_references("It held."),
        Document.from_text(TEXT, language="de"),
        Document.from_text("The dam held."),
    ]
    assert len({other.digest for other in [document, *changed]}) == 4


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("The dam held. The road\ndid not.", "The dam held.\nThe road did not."),
        (
            "It went to the U.S.\nCrews came. Late.\nAll left.",
            "It went to the U.S.\nCrews came. Late.\nAll left.",
        ),
        ("Dam holds\nRoad shuts", "Dam holds\nRoad shuts"),
        ("Go on. Do it.\nIt held. It did.", "Go on.\nDo it.\nIt held.\nIt did."),
    ],
)
def test_references_are_stored_a_sentence_a_line(given, stored):
    assert Document.from_text(TEXT, ["First."]).with_references([given, " "]).references == (
        "First.",
        stored,
    )


@pytest.mark.parametrize("text", ["Thaw", "They were here. So were we.", "no stops here at all"])
def test_degenerate_texts_are_documents(text):
    assert " ".join(Document.from_text(text).sentences) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" .\n. ", "empty"),
        ("Rain fell. " * 5_001, "5,001 sentences; the limit is 5,000"),
        ("Rain fell. " * 100_000, "sentences in its first 100,000 characters"),
        ("rain " * 2_001, "2,001 words; the limit is 2,000"),
        ("rain " * 100_000, "at least 20,000 words; the limit is 2,000"),
        ("x" * 5_000_001, "5,000,001 characters"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        Document.from_text(text)


def test_the_limits_themselves_are_allowed():
    assert len(Document.from_text("Rain fell on the town all day. " * 5_000).sentences) == 5_000
    assert len(Document.from_text("rain " * 2_000).sentences) == 1


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (TEXT, "en"),
        ("Jose Garcia, Luis de Leon, Ana Maria Lopez.", "en"),
        ("Der Zug kam am Morgen an, und die Leute warteten auf dem Bahnsteig.", "de"),
        ("Le train est arrivé ce matin et les gens attendaient sur le quai.", "fr"),
        ("Поезд пришёл утром. Люди ждали на вокзале.", "ru"),
        ("火车 早上 到 了 车站 。 人们 在 站台 上 等 了 很久 。", "zh"),
        ("მატარებელი დილით ჩამოვიდა.", "und"),
    ],
)
def test_language_is_detected(text, language):
    assert Document.from_text(text).language == language


def test_corpus():
    first, second = Document.from_text(TEXT, ["A.", "B."], id="a"), Document.from_text(TEXT, id="b")
    corpus = pickle.loads(pickle.dumps(Corpus([first, second], ["A note."])))
    assert dict(corpus) == {"a": first, "b": second}
    assert (corpus.describe(), corpus.notes) == ("2 documents, 2 references", ("A note.",))
    with pytest.raises(InputError, match="Two different documents"):
        Corpus([first, Document.from_text("Other.", id="a")])
