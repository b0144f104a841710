from itertools import permutations

import numpy as np
import pytest

import nmfcore
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.oracle_search import rivals
from nmfcore.methods import METHODS

WORDS = ["owl", "fox", "elk", "bee", "ant", "cod", "eel", "yak-hen", "the", "--"]
BUDGETS = [{"words": 9}, {"words": 9, "cut": False}, {"sentences": 3}, {"words": 500}]


def random_document(seed):
    generator = np.random.default_rng(seed)

    def line(most):
        return " ".join([WORDS[seed % 7], *generator.choice(WORDS, generator.integers(most))][::-1])

    sentences = [line(7) for _ in range(5)]
    references = (f"{line(9)}\n{line(5)}", line(12))
    return nmfcore.Document("random", "", (*sentences, sentences[1]), references)


def every_summary(analysis):
    orders = permutations(range(len(analysis.document.sentences)))
    return list({analysis.selector.select(order, analysis.settings.budget) for order in orders})


@pytest.mark.parametrize("metric", ["rouge1", "rouge2", "rougeL"])
@pytest.mark.parametrize("budget", BUDGETS)
def test_the_exact_oracle_is_the_best_that_any_order_gives(metric, budget):
    for seed in range(12):
        analysis = nmfcore.analyze(random_document(seed), 1, best_metric=metric, **budget)
        possible, found = every_summary(analysis), oracle(analysis)
        assert found.exact and found.summary.indices in possible
        assert found.recall == analysis.scorer.values(possible, metric).max()


@pytest.mark.parametrize("metric", ["rouge1", "rouge2", "rougeL"])
@pytest.mark.parametrize("budget", BUDGETS[:3])
def test_the_bound_never_rules_out_the_best_summary(metric, budget):
    # The greedy search alone solves most small cases, so start from one hit below the best.
    for seed in range(25):
        analysis = nmfcore.analyze(random_document(seed), 1, best_metric=metric, **budget)
        best = analysis.scorer.values(every_summary(analysis), metric).max()
        size = sum(len(text) - (metric == "rouge2") for text in analysis.scorer.reference_tokens)
        assert analysis.scorer.values(rivals(analysis, best - 1 / size), metric).max() >= best


def trap():
    """The sentence with the most hits overlaps both of the pair that has them all."""
    sentences = ("owl fox elk bee", "owl fox ant", "elk bee cod", "yak")
    document = nmfcore.Document("trap", "", sentences, ("owl fox elk bee ant cod",))
    return nmfcore.analyze(document, 1, sentences=2)


def test_the_oracle_escapes_the_greedy_choice():
    found = oracle(trap())
    assert (found.summary.indices, found.recall, found.label) == ((1, 2), 1, "Oracle (exact)")


def test_no_method_beats_the_oracle_and_a_search_given_up_says_so(analysis, monkeypatch):
    exact = oracle(analysis)
    assert exact.exact
    assert all(analysis.summary(name).rouge.rouge1.recall <= exact.recall for name in METHODS)
    monkeypatch.setattr("nmfcore.diagnose.errors.oracle_search.MOST_STEPS", 0)
    greedy = oracle(nmfcore.analyze(analysis.document, 20))
    assert greedy.label == "Oracle (greedy)"
    assert analysis.base_quality.max() <= greedy.recall <= exact.recall


def test_a_very_long_summary_is_refused(samples):
    with pytest.raises(nmfcore.InputError, match="up to 40 sentences, and these have 41"):
        oracle(nmfcore.analyze(samples["orchard-water"], 1, topics=2, sentences=41))
