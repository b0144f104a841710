import json
import pickle

import numpy as np
import pytest

from nmfcore import Corpus, Document, InputError
from nmfcore.document import Output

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


def test_a_repeated_reference_adds_nothing_and_one_can_be_removed():
    document = Document.from_text(TEXT, ["It held. Few came.", "It fell."])
    assert document.with_references(" it HELD.\nfew  came.") == document
    assert document.without_reference(0).references == ("It fell.",)
    for number in (2, -1, "0"):
        with pytest.raises(InputError, match="has 2 references, counted from 0"):
            document.without_reference(number)


def test_outputs_are_added_replaced_and_removed():
    document = Document.from_text(TEXT).with_output("a", "Old.").with_output("b", "One. Two.")
    assert document.with_output("a", "New.").outputs == (
        Output("a", ("New.",)),
        Output("b", ("One.", "Two.")),
    )
    assert document.without_output("a").outputs == document.outputs[1:]
    with pytest.raises(InputError, match="The summary is empty"):
        document.with_output("c", "<t> </t>")


def test_a_document_survives_json():
    outputs = [Output("a", ["<t> As given"]), Output("b", indices=np.array([1, 0]))]
    attributes = {"year": np.int64(1990), "share": 0.1, "code": "007", "gap": float("nan")}
    document = Document(
        "x", "T", ["One.  Two.", "Three"], ["A.\nB."], "German", attributes, outputs
    )
    copy = Document.from_dict(json.loads(json.dumps(document.as_dict(), allow_nan=False)))
    assert copy == document and hash(copy) == hash(document)
    assert (copy.language, copy.attributes) == ("de", {"year": 1990, "share": 0.1, "code": "007"})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": 7}, "id must be text"),
        ({"sentences": "One. Two."}, "sentences must be a list, not str"),
        ({"sentences": ["One.", None]}, "must be str, not NoneType"),
        ({"sentences": ["One.", " "]}, "Sentence 2 of the document is blank"),
        ({"references": "It held."}, "references must be a list, not str"),
        ({"references": ["Go.\n" * 5_001]}, "reference has 5,001 sentences"),
        ({"language": "elvish"}, "Unknown language"),
        ({"attributes": {"tags": ["a"]}}, "attribute 'tags'"),
        ({"outputs": [{"system": "a", "indices": [1]}]}, "index 1 is out of range"),
        ({"outputs": [{"system": "a", "indices": [0.5]}]}, "must be int, not float"),
        (
            {"outputs": [{"system": "a", "sentences": ["Go."] * 5_001}]},
            "output has 5,001 sentences",
        ),
        ({"outputs": [{"system": "a"}] * 2}, "only one output of each system"),
        ({"colour": "red"}, "not a stored document"),
    ],
)
def test_wrong_fields_are_explained(fields, message):
    with pytest.raises(InputError, match=message):
        Document.from_dict({"id": "x", "sentences": ["One."], **fields})
