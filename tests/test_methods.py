from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.decomposition import NMF

from nmfcore.methods import METHODS, Selector
from nmfcore.methods.combiners import modal_ranks
from nmfcore.methods.selection import orders_of, ranks_of
from nmfcore.settings import Budget, Settings

# Four models' scores for four sentences. Their ranks: 1234, 2134, 4123 and 3412.
SCORES = np.array([[20, 3, 2, 1], [5, 6, 2, 1], [1, 7, 6, 2], [2, 1, 9, 8]], float)


def evidence(**settings):
    return SimpleNamespace(
        document=SimpleNamespace(sentences="abcd"),
        scores=SCORES,
        ranks=ranks_of(orders_of(SCORES)),
        topics=3,
        settings=Settings(**settings),
        selector=Selector.of("abcd"),
        base_summaries=((0, 1), (0, 1), (1, 2), (2, 3)),
        random_scores=lambda count, purpose: np.array([[0.1, 0.9, 0.5, 0.7]]),
    )


@pytest.mark.parametrize(
    ("name", "settings", "values", "order"),
    [
        ("average", {}, [7, 4.25, 4.75, 3], [0, 2, 1, 3]),
        ("median", {}, [3.5, 4.5, 4, 1.5], [1, 2, 0, 3]),
        ("quartile", {}, [8.75, 6.25, 6.75, 3.5], [0, 2, 1, 3]),
        ("voting", {}, [1, 1, 3, 4], [0, 1, 2, 3]),
        ("ranking", {}, [2, 3, 2, 1], [1, 0, 2, 3]),
        ("ranking", {"ranking_ties": "later"}, [2, 3, 2, 1], [1, 2, 0, 3]),
        ("ranking", {"ranking_k": "topics"}, [3, 3, 4, 2], [2, 1, 0, 3]),
        ("ranking", {"ranking_k": "topics", "ranking_ties": "earlier"}, [3, 3, 4, 2], [2, 0, 1, 3]),
    ],
)
def test_combiners_on_a_case_worked_by_hand(name, settings, values, order):
    ranking = METHODS[name].rank(evidence(**settings))
    assert ranking.values.tolist() == values
    assert ranking.order.tolist() == order


@pytest.mark.parametrize("seed", range(20))
def test_the_modal_rank_is_the_best_of_the_most_frequent(seed):
    ranks = np.random.default_rng(seed).integers(1, 5, (seed + 1, 6))
    counted = [Counter(column) for column in ranks.T.tolist()]
    assert modal_ranks(ranks).tolist() == [min(c, key=lambda r: (-c[r], r)) for c in counted]


def nmf_tr(A, W):
    return A.T @ (W.sum(axis=1) / W.sum())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_nmf_methods_equal_their_definitions_on_scikit_learn(analysis):
    A, r = analysis.matrix.A.toarray(), analysis.topics
    base = [NMF(r, init="random", random_state=fit.seed).fit_transform(A) for fit in analysis.fits]
    assert np.allclose(analysis.scores, [nmf_tr(A, W) for W in base])
    model = NMF(r, init="nndsvd", random_state=0)
    W = model.fit_transform(A)
    assert np.allclose(analysis.ranking("nmf-tr").values, nmf_tr(A, W))
    assert np.allclose(analysis.ranking("nmf-tp").values, W.sum(0) / W.sum() @ model.components_)
    stacked = model.fit(np.vstack([W.T for W in base])).components_
    assert np.allclose(analysis.ranking("stacking").values, nmf_tr(A, stacked.T))
    assert np.array_equal(analysis.ranking("frequency").values, A.T @ A.sum(axis=1))


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        (Budget(3), (1,)),
        (Budget(4), (0, 1)),
        (Budget(99), (0, 1, 3)),
        (Budget(2, "sentences"), (0, 1)),
    ],
)
def test_selection_overshoots_once_and_skips_repeats(budget, expected):
    selector = Selector.of(["Two words.", "Three words here.", "three WORDS here.", "One."])
    assert selector.select([1, 2, 0, 3], budget) == expected


def test_a_budget_holds_the_whole_document_only_if_it_does_in_any_order():
    selector = Selector.of(["Three words here.", "One.", "Two words.", "one."])
    assert [selector.always_takes_all(Budget(words)) for words in (5, 6)] == [False, True]
