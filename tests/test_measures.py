"""Each stability measure on a case worked by hand, at its extremes, and against a library."""

import numpy as np
import pytest
from scipy.stats import friedmanchisquare
from sklearn.metrics import normalized_mutual_info_score

from nmfcore.diagnose.stability import measures


def model(*topics, top=3):
    """The top terms of a W whose topics hold these terms."""
    W = np.zeros((12, len(topics)))
    for topic, terms in enumerate(topics):
        W[list(terms), topic] = 1
    return measures.top_terms(W, top)


def test_top_terms_are_the_heaviest_whatever_the_scale():
    W = np.array([[1, 0, 0], [3, 0, 0], [2, 0, 5], [0, 0, 0]]) * [1e-12, 1, 1e9]
    assert measures.top_terms(W, 2).toarray().tolist() == [[0, 1, 1, 0], [0, 0, 1, 0]]


def test_rounding_does_not_decide_between_equal_terms():
    W = np.array([[1.0], [1 + 1e-14], [1 + 2e-14]])
    assert measures.top_terms(W, 2).toarray().tolist() == [[1, 1, 0]]


FIRST = model((0, 1, 2), (3, 4, 5))


@pytest.mark.parametrize(
    ("second", "difference", "stability"),
    [
        (model((3, 4, 5), (0, 1, 2)), 0, 1),
        (model((6, 7, 8), (9, 10, 11)), 12 / 6, 0),
        # Terms 2 and 6 differ, and the matched topics overlap by 2/4 and 3/3.
        (model((3, 4, 5), (0, 1, 6)), 2 / 6, (2 / 4 + 1) / 2),
        # The same terms, grouped otherwise.
        (model((0, 1, 3), (2, 4, 5)), 0, 2 / 4),
        # A third topic has no partner, and r is 2.5.
        (model((0, 1, 2), (3, 4, 5), (6, 7, 8)), 3 / 7.5, 2 / 3),
    ],
)
def test_descriptor_difference_and_term_stability(second, difference, stability):
    for pair in ((FIRST, second), (second, FIRST)):
        assert measures.descriptor_difference(*pair, top=3) == pytest.approx(difference)
        assert measures.term_stability(*pair) == pytest.approx(stability)


def test_topics_are_matched_for_the_best_total_not_greedily():
    # Greedy takes the 3/4 pair and is left with 0; the best matching has 2/4 and 2/5.
    first, second = model((0, 1, 2, 3), (0, 1, 4, 5), top=4), model((0, 1, 2), (2, 3), top=4)
    assert measures.term_stability(first, second) == pytest.approx((2 / 4 + 2 / 5) / 2)


def test_the_mean_over_pairs():
    assert measures.over_pairs(lambda a, b: b - a, [1, 2, 7]) == (1 + 6 + 5) / 3
    assert measures.over_pairs(max, [1]) is None


def test_strongest_topics_ignore_scale_and_leave_empty_sentences_apart():
    H = np.array([[30, 40, 0, 0], [0.4, 0.3, 0, 0], [0, 0, 0, 0]])
    labels = measures.strongest_topics(H)
    assert labels[:2].tolist() == [1, 0] and len(set(labels)) == 4


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([0, 0, 1, 1], [5, 5, 2, 2], 1),
        ([0, 0, 1, 1], [0, 1, 0, 1], 0),
        ([0, 0, 0, 0], [3, 3, 3, 3], 1),
        ([0, 0, 0, 0], [0, 1, 2, 3], 0),
        ([0, 0, 1, 1], [0, 1, 2, 3], 1 / 1.5),  # one bit shared, of one and of two
    ],
)
def test_mutual_information_by_hand(first, second, expected):
    assert measures.mutual_information(*map(np.array, (first, second))) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_mutual_information_equals_scikit_learns(seed):
    pair = np.random.default_rng(seed).integers(6, size=(2, 25))
    assert measures.mutual_information(*pair) == pytest.approx(normalized_mutual_info_score(*pair))


def test_consensus_and_dispersion_by_hand():
    C = measures.consensus(np.array([[0, 0, 1], [1, 1, 0], [0, 0, 0], [0, 1, 1]]))
    assert C.tolist() == [[1, 0.75, 0.25], [0.75, 1, 0.5], [0.25, 0.5, 1]]
    assert measures.dispersion(C) == pytest.approx((3 * 1 + 4 * 0.25 + 2 * 0) / 9)


def test_dispersion_at_its_extremes():
    assert measures.dispersion(measures.consensus(np.array([[0, 1, 0], [1, 0, 1]]))) == 1
    assert measures.dispersion(np.full((3, 3), 0.5)) == 0


def test_cophenetic_correlation_by_hand():
    # Distances 1/4, 3/4, 1/2 become 1/4, 5/8, 5/8 in the tree.
    C = np.array([[1, 0.75, 0.25], [0.75, 1, 0.5], [0.25, 0.5, 1]])
    assert measures.cluster(C)[1] == pytest.approx(3**0.5 / 2)


def test_clean_groups_stand_together_and_fit_a_tree_exactly():
    labels = np.array([0, 1, 0, 1, 0])
    order, cophenetic = measures.cluster(measures.consensus([labels]))
    assert np.count_nonzero(np.diff(labels[order])) == 1 and cophenetic == pytest.approx(1)


@pytest.mark.parametrize("C", [np.eye(1), np.eye(2), np.eye(4), np.ones((4, 4))])
def test_without_any_structure_there_is_no_cophenetic_correlation(C):
    order, cophenetic = measures.cluster(C)
    assert sorted(order) == list(range(len(C))) and cophenetic is None


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        ([[1, 2, 3], [1, 2, 3]], 1),
        ([[1, 2, 3], [3, 2, 1]], 0),
        ([[1, 2, 3], [1, 3, 2]], 12 * 6 / (4 * 24)),  # rank sums 2, 5, 5
        ([[1, 2, 3]], None),
        ([[1], [1]], None),
    ],
)
def test_kendalls_w_by_hand(ranks, expected):
    assert measures.kendalls_w(np.array(ranks)) == pytest.approx(expected)


def test_kendalls_w_agrees_with_friedmans_statistic():
    ranks = np.random.default_rng(0).random((7, 5)).argsort(axis=1) + 1
    assert measures.kendalls_w(ranks) == pytest.approx(friedmanchisquare(*ranks.T)[0] / (7 * 4))


def test_correlation():
    assert measures.correlation([1, 2, 3], [1, 3, 2]) == pytest.approx(0.5)
    assert measures.correlation([1, 2, 3], [6, 4, 2]) == pytest.approx(-1)
    assert measures.correlation([1, 2, 3], [5, 5, 5 + 1e-13]) is None
    assert measures.correlation([1], [2]) is None


def test_an_even_sample_reaches_both_ends():
    assert measures.evenly(3, 10) == [0, 1, 2]
    assert measures.evenly(101, 5) == [0, 25, 50, 75, 100]
