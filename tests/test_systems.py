"""An outside system's summary is scored as given, and found in the document."""

import random
import re
from dataclasses import replace

import pytest
from rouge_score.rouge_scorer import RougeScorer

import nmfcore
from nmfcore import Document, InputError, Output

SENTENCES = (
    "(Wire) The ferry didn't sail on Monday, and 2,000 people waited at the café.",
    "No.",
    "Nobody was told why.",
    "Engineers (all four of them) found silt in the engine, and they cleaned it overnight.",
)
REFERENCE = "Silt stopped the ferry on Monday.\nEngineers cleaned the engine."


def analysis_with(*text, indices=None, name="theirs"):
    output = Output(name, text, indices)
    return nmfcore.analyze(Document("d", "", SENTENCES, (REFERENCE,), outputs=(output,)))


@pytest.mark.parametrize(
    ("text", "indices", "is_extract"),
    [
        (["the ferry did n't sail on monday , and 2,000 people waited at the cafe ."], (0,), True),
        (["nobody was told why .", "no ."], (1, 2), True),
        (["nobody was told why . no ."], (1, 2), True),
        (
            [
                "engineers -lrb- all four of them -rrb- found silt in the engine ,",
                "and they cleaned it overnight .",
            ],
            (3,),
            True,
        ),
        (["Nobody was told why.", "found silt in the engine"], (2,), False),
        (["Nobody was told why.", "Mud broke the boat."], (2,), False),
        ([], (), False),
    ],
)
def test_an_extract_is_found_up_to_case_and_tokenization(text, indices, is_extract):
    summary = analysis_with(*text).summary("THEIRS")
    assert (summary.indices, summary.is_extract) == (indices, is_extract)
    assert summary.sentences == tuple(text)


def test_a_copied_phrase_is_traced_to_its_sentence():
    sources = analysis_with("found silt in the engine", "Mud broke it.").sources("theirs")
    assert sources.origins == ((3,), ())


@pytest.mark.parametrize("seed", range(10))
def test_any_retokenized_extract_of_a_sample_is_found(samples, seed):
    generator = random.Random(seed)
    document = generator.choice(list(samples.values()))
    chosen = generator.sample(range(len(document.sentences)), 3)
    text = tuple(re.sub(r"(\W)", r" \1 ", document.sentences[index]).lower() for index in chosen)
    summary = nmfcore.analyze(replace(document, outputs=(Output("s", text),))).summary("s")
    assert summary.is_extract and summary.indices == tuple(sorted(chosen))


def test_text_scores_as_in_rouge_score_whatever_the_budget():
    text = ("Engineers cleaned silt out.", "The ferry stopped on Monday.")
    summary = analysis_with(*text).summary("theirs", sentences=1)
    names = ["rouge1", "rouge2", "rougeLsum"]
    expected = RougeScorer(names, use_stemmer=True).score(REFERENCE, "\n".join(text))
    for measure, theirs in (("recall", "recall"), ("precision", "precision"), ("f", "fmeasure")):
        values = [getattr(expected[name], theirs) for name in names]
        assert list(summary.rouge.values(measure).values()) == pytest.approx(values)


def test_indices_stand_for_their_sentences_and_fit_nothing():
    analysis = analysis_with(indices=(3, 0))
    assert analysis.summary("theirs").rouge == analysis.summary_of([0, 3]).rouge
    assert analysis.fitted_models == 0


def test_a_system_may_not_take_a_methods_name():
    with pytest.raises(InputError, match="already is a method or system named 'Lead'"):
        analysis_with("No.", name="Lead").summary("lead")
