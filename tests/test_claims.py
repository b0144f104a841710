"""Every claim of every diagnosis of the samples, replayed through the plain scorer."""

from collections import Counter
from dataclasses import replace

import pytest

import nmfcore
from nmfcore.diagnose.claims import Claim, points
from nmfcore.diagnose.errors.causes import CAUSES
from nmfcore.diagnose.errors.verdict import VERDICTS, diagnosis
from nmfcore.settings import Settings
from tests.claims import check_claim, unsupported_numbers
from tests.replay import Replay

PAIRS = [
    ("average", "best-base"),
    ("best-base", "voting"),
    ("random", "coverage"),
    ("lead", "frequency"),
    (1, "lexrank"),
    ("reordered", "nmf-tp"),
    ("rewritten", "lead"),
    ("rewritten", "reordered"),
]


def shared_words(summary, references):
    return len(set(summary.split()) & set(" ".join(references).split())) / 7


SETTINGS = [
    {"cut": False, "best_metric": "rouge2", "weighting": "tfidf", "score": "grs"},
    {"measure": "f", "sentences": 3, "rescale": True},
    {"measure": "precision", "words": 40, "best_metric": "rougeL"},
    {"words": 330},
    {"best_metric": shared_words, "score": "tp"},
]


def with_systems(document):
    """An extract out of order and in lower case, and a text with words of its own."""
    sentences = document.sentences
    reordered = "\n".join(sentences[at].lower() for at in (-1, 2, 0, -2, 1))
    rewritten = f"Zebras yodel that {' '.join(sentences[1].split()[:9])}."
    return document.with_output("reordered", reordered).with_output("rewritten", rewritten)


@pytest.fixture(scope="module")
def documents(samples):
    return [with_systems(each) for each in samples.values() if each.references]


def test_every_claim_replays_and_every_kind_occurs(documents):
    kinds = Counter()
    for number, document in enumerate(documents):
        one_reference = replace(document, references=document.references[:1])
        unusual = SETTINGS[number % len(SETTINGS)]
        cases = [(document, {}), (document, unusual), (one_reference, {})]
        for chosen, settings in cases:
            analysis = nmfcore.analyze(chosen, 8, topics=6, **settings)
            for sides in PAIRS:
                found = diagnosis(analysis, *sides)
                Replay(analysis, *sides).check(found)
                kinds.update([found.verdict, *(claim.kind for claim in found.findings)])
    assert kinds.keys() >= {*VERDICTS, *CAUSES, "held out", "control", "checks", "as given"}


@pytest.mark.parametrize(
    ("old", "new"),
    [("would gain", "would lose"), ("in place of sentence", "in place of sentence 1")],
)
def test_the_replay_notices_a_false_sentence(analysis, old, new):
    found = diagnosis(analysis, "random", "lead")
    claim = next(each for each in found.findings if old in each.text)
    forged = replace(found, findings=(replace(claim, text=claim.text.replace(old, new)),))
    with pytest.raises(AssertionError):
        Replay(analysis, "random", "lead").check(forged)


def test_a_number_or_a_score_without_evidence_is_noticed(analysis):
    lead = analysis.summary("lead")
    claim = Claim("test", f"Lead has {lead.words} words, “1990” and 65% of ROUGE-1.", (lead,))
    assert unsupported_numbers(claim) == {"65"}
    check_claim(replace(claim, figures={"Share": "65%"}), analysis.document)
    with pytest.raises(AssertionError):
        check_claim(Claim("test", "Lead.", (replace(lead, quality=0.9),)), analysis.document)


def test_a_small_difference_is_never_written_as_zero():
    written = [points(value, Settings(), signed=True) for value in (0.05, -0.00003, 1e-18)]
    assert written == ["+5.00", "−0.003", "0.00"]
