import tracemalloc

import numpy as np
import pytest
from scipy import stats

from nmfcore import InputError
from nmfcore.studies.significance import SAMPLES, bootstrap_ps, holm, paired_test


def bootstrap_p(first, second, samples=SAMPLES, seed=0):
    return bootstrap_ps((first - second)[:, None], samples, seed).item()


def test_identical_systems_are_not_different():
    scores = np.random.default_rng(0).random(50)
    found = paired_test(scores, scores, samples=999)
    assert (found.gain, found.low, found.high, found.p) == (0, 0, 0, 1)
    assert bootstrap_p(scores, scores, samples=999) == 1


def test_a_constant_gain_gets_the_smallest_p_and_a_constant_loss_only_by_permutation():
    better, worse = np.full(40, 0.5), np.full(40, 0.4)
    assert bootstrap_p(better, worse, samples=999) == 1 / 1000
    assert bootstrap_p(worse, better, samples=999) == 1
    assert paired_test(better, worse, samples=999).p == 1 / 1000
    assert paired_test(worse, better, samples=999).p == 1 / 1000


@pytest.mark.parametrize("unit", [1, 0.1, 1 / 3])
def test_the_bootstrap_follows_the_binomial_whatever_the_rounding(unit):
    # Three gains in thirty: a resample gains twice as much if it draws six of them or more.
    first = 0.7 + unit * (np.arange(30) < 3)
    found = bootstrap_p(first, np.full(30, 0.7), samples=200_000)
    assert found == pytest.approx(stats.binom.sf(5, 30, 0.1), abs=0.002)


def test_equal_gains_and_losses_make_it_the_sign_test():
    first = 0.3 + 0.1 * np.where(np.arange(41) < 27, 1, -1)
    found = paired_test(first, np.full(41, 0.3), samples=200_000)
    assert found.p == pytest.approx(stats.binomtest(27, 41).pvalue, abs=0.002)


@pytest.mark.parametrize("seed", range(4))
def test_few_documents_get_scipys_exact_p_and_interval(seed):
    first, second = np.random.default_rng(seed).random((2, 9))
    found = paired_test(first, second)
    exact = stats.permutation_test((first - second,), np.mean, permutation_type="samples")
    assert found.p == pytest.approx(exact.pvalue)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_rel(first, second).confidence_interval()
    )


def test_the_seed_decides_the_resamples():
    first, second = np.random.default_rng(0).random((2, 60))
    ps = [bootstrap_p(first, second, samples=5000, seed=seed) for seed in (1, 1, 2)]
    assert ps[0] == ps[1] != ps[2]


def test_a_million_samples_need_little_memory():
    first, second = np.random.default_rng(0).random((2, 100))
    paired_test(first, second, samples=1)
    tracemalloc.start()
    bootstrap_p(first, second), paired_test(first, second)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # all the draws at once would take 800 MB


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]).tolist() == [1, 1]


@pytest.mark.parametrize("pair", [([], []), ([1, 2], [1]), ([np.nan], [1]), ([[1]], [[1]])])
def test_scores_that_do_not_pair_are_refused(pair):
    with pytest.raises(InputError):
        paired_test(*pair)
