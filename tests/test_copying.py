"""Outside systems in the error analysis: extracts as given, and texts that are not extracts."""

import numpy as np
import pytest

import nmfcore
from nmfcore.diagnose.errors.copying import copying
from nmfcore.diagnose.errors.placing import placing
from nmfcore.diagnose.errors.reference_content import content
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.diagnose.errors.verdict import diagnosis, outcome
from tests.claims import check_claim

SENTENCES = (
    "Floods closed the coast road (the A9) on Monday.",
    "Ferries can't carry all the stranded drivers.",
    "County crews cleared mud from the location.",
)
REFERENCE = "Floods closed the road, and ferries carried drivers."


def with_system(text, sentences=SENTENCES, language="en", **settings):
    document = nmfcore.Document("story", "", sentences, (REFERENCE,), language)
    return nmfcore.analyze(document.with_output("sys", text), **{"sentences": 2} | settings)


def spelling(text):
    return "".join(filter(str.isalnum, text.lower()))


def passages(analysis):
    lines = copying(analysis, "sys").lines
    return [(each.text.strip(), each.kind, each.sentence) for line in lines for each in line]


def test_copied_passages_by_hand():
    analysis = with_system(
        "Storms closed the coast road, so county crews cleared a cat from Monday."
    )
    assert passages(analysis) == [
        ("Storms", "new", None),
        ("closed the coast road,", "copied", 0),
        ("so", "new", None),
        ("county crews cleared", "copied", 2),
        ("a", "new", None),  # the document has these letters only inside other words
        ("cat", "new", None),
        ("from", "reused", None),
        ("Monday.", "reused", None),
    ]
    claim = copying(analysis, "sys").claim
    assert claim.text == (
        "sys copies 7 words in runs of three or more, from sentences 1 and 3. It takes 2 from the "
        "document in shorter runs, and writes 4 new words: “Storms”, “so”, “a” and “cat”."
    )
    check_claim(claim, analysis.document)


def test_case_and_tokenization_make_no_word_new():
    analysis = with_system("road -lrb- the a9 -rrb- on monday ferries ca n't carry all .")
    assert [passage[1:] for passage in passages(analysis)] == [("copied", 0), ("copied", 1)]


def test_a_script_without_spaces():
    analysis = with_system(
        "昨天洪水冲毁了沿海公路。", ("洪水冲毁了沿海公路。", "渡轮运送司机。"), "zh"
    )
    assert passages(analysis) == [("昨天", "new", None), ("洪水冲毁了沿海公路。", "copied", 0)]


def test_passages_spell_the_summary_and_stand_in_their_sentences():
    generator = np.random.default_rng(0)
    words = [*" ".join(SENTENCES).split(), "zebra", "--"]
    for _ in range(30):
        starts = generator.integers(len(words), size=4)
        analysis = with_system(" ".join(["Yak", *(" ".join(words[at : at + 4]) for at in starts)]))
        lines = copying(analysis, "sys").lines
        spelt = tuple("".join(passage.text for passage in line) for line in lines)
        assert spelt == analysis.summary("sys").sentences
        for text, _, sentence in passages(analysis):
            assert sentence is None or spelling(text) in spelling(SENTENCES[sentence])


def test_a_text_that_is_no_extract_is_diagnosed_by_its_words():
    analysis = with_system("Hail closed a motorway.")
    assert outcome(analysis, "sys", "lead").causes == ("missed words", "new words")
    assert "“Hail” and “motorway”" in str(diagnosis(analysis, "sys", "lead"))
    assert content(analysis, analysis.summary("sys")).shares["covered"] == 1 / 8
    with pytest.raises(nmfcore.InputError, match="sys's summary is not an extract"):
        gap_shares(analysis, "lead", "sys")


def test_an_extract_gets_the_causes_but_has_no_next_in_line():
    analysis = with_system("county crews cleared mud from the location .")
    causes = outcome(analysis, "sys", "lead").causes
    assert "missed sentence" in causes and "next in line" not in str(
        diagnosis(analysis, "sys", "lead")
    )
    assert "no sentence is next in line" in placing(analysis, 0, "sys").text
    assert gap_shares(analysis, "sys", "lead").sentences == (0, 1, 2)


def test_the_same_sentences_in_another_order_are_not_the_same_summary_under_truncation():
    analysis = with_system(f"{SENTENCES[1]} {SENTENCES[0]}", sentences=SENTENCES)
    analysis = analysis.changed(words=10)
    found = diagnosis(analysis, "sys", "lead")
    assert found.verdict != "same" and found.findings[0].kind == "as given"
    assert diagnosis(analysis.changed(cut=False), "sys", "lead").verdict == "same"
