from itertools import chain, combinations

import numpy as np
import pytest

import nmfcore
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.oracle_search import rivals
from nmfcore.methods import METHODS
from tests.replay import check_oracle

WORDS = ["owl", "fox", "elk", "bee", "ant", "cod", "eel", "yak-hen", "the", "--"]
BUDGETS = [{"words": 9}, {"words": 9, "cut": False}, {"sentences": 3}, {"words": 500}]


def random_document(seed):
    generator = np.random.default_rng(seed)

    def line(most):
        return " ".join([WORDS[seed % 7], *generator.choice(WORDS, generator.integers(most))][::-1])

    sentences = [line(7) for _ in range(5)]
    references = (f"{line(9)}\n{line(5)}", line(12))
    return nmfcore.Document("random", "", (*sentences, sentences[1]), references)


def every_choice(analysis):
    indices = range(len(analysis.document.sentences))
    return list(chain(*(combinations(indices, size + 1) for size in indices)))


def covered_choices(analysis):
    """With truncation all, and else those in which only one sentence overshoots the budget."""

    def is_within(choice):
        lengths = sorted(len(analysis.document.sentences[index].split()) for index in choice)
        if analysis.settings.words:
            return analysis.settings.cut or sum(lengths[:-1]) < analysis.settings.words
        return len(choice) <= analysis.settings.sentences

    return list(filter(is_within, every_choice(analysis)))


@pytest.mark.parametrize("measure", ["recall", "precision", "f"])
@pytest.mark.parametrize("metric", ["rouge1", "rouge2", "rougeL"])
@pytest.mark.parametrize("budget", BUDGETS)
def test_the_exact_oracle_is_the_best_of_every_choice_that_it_speaks_of(measure, metric, budget):
    for seed in range(20):
        settings = {"best_metric": metric, "measure": measure, **budget}
        analysis = nmfcore.analyze(random_document(seed), **settings)
        choices = covered_choices(analysis)
        best = analysis.quality(choices).max()
        found = oracle(analysis)
        assert found.exact and found.summary.indices in choices and found.summary.quality == best
        # The greedy search alone solves most small cases, so test the bound from just below.
        assert best == 0 or analysis.quality(rivals(analysis, best - 1e-6)[0]).max() == best
    check_oracle(analysis, found, every_choice(analysis))


def test_a_summary_under_the_budget_can_be_the_oracle():
    # Filling the budget puts sentence 1 in front, and pushes the hits past the truncation.
    document = nmfcore.Document("short", "", ("yak yak yak", "owl fox elk"), ("owl fox elk",))
    found = oracle(nmfcore.analyze(document, words=4))
    assert found.summary.indices == (1,)
    assert found.claim.text == (
        "With truncation at 4 words, no choice of the document's sentences scores above "
        "100.00 ROUGE-1 recall: the oracle is exact."
    )


def test_a_users_metric_gets_no_ceiling(analysis):
    found = oracle(analysis.changed(best_metric=lambda summary, _: summary.count("the")))
    assert not found.exact and "Other sentences may score higher" in found.claim.text
    assert found.summary.quality >= analysis.summary("lead").text.count("the")


def trap():
    """The sentence with the most hits overlaps both of the pair that has them all."""
    sentences = ("owl fox elk bee", "owl fox ant", "elk bee cod", "yak")
    document = nmfcore.Document("trap", "", sentences, ("owl fox elk bee ant cod",))
    return nmfcore.analyze(document, 1, sentences=2)


def test_the_oracle_escapes_the_greedy_choice():
    found = oracle(trap())
    assert (found.summary.indices, found.label) == ((1, 2), "Oracle (exact)")


def test_no_method_beats_the_oracle_and_a_search_given_up_says_so(analysis, monkeypatch):
    exact = oracle(analysis)
    assert exact.exact
    assert all(
        analysis.summary(name).rouge.rouge1.recall <= exact.summary.quality for name in METHODS
    )
    monkeypatch.setattr("nmfcore.diagnose.errors.oracle_search.MOST_STEPS", 0)
    greedy = oracle(nmfcore.analyze(analysis.document, 20), "best-base")
    assert greedy.label == "Oracle (greedy)"
    assert analysis.base_quality.max() <= greedy.summary.quality <= exact.summary.quality


def test_a_very_long_summary_is_refused(samples):
    with pytest.raises(nmfcore.InputError, match="up to 40 sentences, and these have 41"):
        oracle(nmfcore.analyze(samples["orchard-water"], 1, topics=2, sentences=41))
