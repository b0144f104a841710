"""The solver against scikit-learn."""

import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import NMF

from nmfcore.factorize import check_ensemble, estimate_seconds, fit_many, stack, topic_count
from nmfcore.factorize.kernel.layout import lay_out
from nmfcore.support.validation import InputError

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def article(seed, terms=150, sentences=24):
    """A Boolean matrix like a news article's: most terms occur once, so most rows repeat."""
    random = np.random.default_rng(seed)
    A = np.zeros((terms, sentences))
    for row in A:
        row[random.choice(sentences, min(random.zipf(2.5), sentences), replace=False)] = 1
    return A


def measurements(seed, shape):
    random = np.random.default_rng(seed)
    return random.random(shape) * (random.random(shape) < 0.5)


def assert_as_sklearn(A, fit, init="random", **options):
    model = NMF(fit.topics, init=init, random_state=fit.seed, **options)
    np.testing.assert_allclose(fit.W, model.fit_transform(A), atol=1e-6, rtol=0)
    np.testing.assert_allclose(fit.H, model.components_, atol=1e-6, rtol=0)
    assert fit.iterations == model.n_iter_
    assert fit.error == pytest.approx(model.reconstruction_err_, abs=1e-5)
    assert not fit.failed


def assert_identical(fits, others):
    assert len(fits) == len(others)
    for fit, other in zip(fits, others, strict=True):
        assert np.array_equal(fit.W, other.W) and np.array_equal(fit.H, other.H)
        assert (fit.seed, fit.iterations, fit.error) == (other.seed, other.iterations, other.error)


@pytest.mark.parametrize("document", range(4))
def test_random_starts_match_sklearn(document):
    A = article(document)
    for fit in fit_many(A, topic_count(A), [0, 1, 2**31, 2**32 - 1]):
        assert_as_sklearn(A, fit)


def test_topic_counts_on_both_sides_of_every_padding():
    A, counts = article(5, 203, 45), [1, 2, 7, 8, 9, 16, 17, 31, 32, 33, 41]
    fits = fit_many(A, counts, range(len(counts)))
    assert [fit.topics for fit in fits] == counts
    for fit in fits:
        assert_as_sklearn(A, fit)


@pytest.mark.parametrize("seed", range(25))
def test_any_shape_with_repeated_and_empty_lines_matches_sklearn(seed):
    random = np.random.default_rng(seed)
    m, n = random.integers(8, 40, 2)
    A = measurements(seed, (m, n))
    A[0] = A[:, 0] = 0
    A = A[random.integers(m, size=2 * m)][:, random.integers(n, size=2 * n)]
    assert_as_sklearn(A, fit_many(A, int(random.integers(1, 6)), [seed])[0])


def test_rows_with_one_checksum_are_not_taken_for_equal():
    # Beside 1e18 the small values vanish from any sum, but the rows still differ.
    A = np.array([[1e18, 1, 0], [1e18, 2, 0], [1e18, 0, 3]])
    assert len(set(lay_out(sparse.csr_array(A)).terms.patterns)) == 3


@pytest.mark.parametrize(
    ("shape", "topics"), [((60, 40), 5), ((40, 60), 5), ((90, 70), 3), ((30, 9), 7), ((25, 25), 9)]
)
def test_nndsvd_matches_sklearn(shape, topics):
    A = measurements(1, shape)
    for fit in fit_many(A, topics, [0, 7], start="nndsvd"):
        assert_as_sklearn(A, fit, "nndsvd")


def test_stacking_matches_sklearn():
    A = article(2)
    stacked = stack(fit_many(A, 12, range(20)))
    assert_as_sklearn(stacked.toarray(), fit_many(stacked, 12, [3], start="nndsvd")[0], "nndsvd")


@pytest.mark.parametrize(("start", "init"), [("random", "random"), ("nndsvd", "nndsvda")])
@pytest.mark.parametrize("loss", ["frobenius", "kl"])
@pytest.mark.parametrize("sparsity", [0, 0.003, 50])
@pytest.mark.parametrize("long_iteration", [0, np.inf])
def test_multiplicative_updates_match_sklearn(
    start, init, loss, sparsity, long_iteration, monkeypatch
):
    monkeypatch.setattr("nmfcore.factorize.sklearn_solver.LONG_ITERATION", long_iteration)
    A = measurements(3, (30, 12))
    solver = "cd" if loss == "kl" else "mu"  # KL does not ask
    fit = fit_many(A, 4, [5], start=start, solver=solver, loss=loss, sparsity=sparsity)[0]
    beta_loss = {"kl": "kullback-leibler"}.get(loss, loss)
    assert_as_sklearn(A, fit, init, solver="mu", beta_loss=beta_loss, alpha_W=sparsity, l1_ratio=1)


@pytest.mark.parametrize("beta_loss", ["frobenius", "kullback-leibler"])
def test_multiplicative_updates_of_a_very_sparse_matrix_match_sklearn(beta_loss):
    A = article(0, 300, 400)
    loss = "frobenius" if beta_loss == "frobenius" else "kl"
    fit = fit_many(A, 3, [1], solver="mu", loss=loss, max_iter=30)[0]
    assert_as_sklearn(A, fit, solver="mu", beta_loss=beta_loss, max_iter=30)


@pytest.mark.parametrize("start", ["random", "nndsvd"])
@pytest.mark.parametrize("has_kernel", [True, False])
@pytest.mark.parametrize("sparsity", [0, 1e-4, 0.003, 0.01, 0.05, 50])
def test_sparse_fits_match_sklearn(start, has_kernel, sparsity, monkeypatch):
    if not has_kernel:
        monkeypatch.setattr("nmfcore.factorize.fitting.usable_kernel", lambda: False)
    A = article(6)
    for fit in fit_many(A, 13, range(3), start=start, sparsity=sparsity):
        assert_as_sklearn(A, fit, start, alpha_W=sparsity, l1_ratio=1)


@pytest.mark.parametrize("solver", ["cd", "mu"])
@pytest.mark.parametrize("options", [{"max_iter": 1}, {"max_iter": 13, "tol": 0}, {"tol": 0.05}])
def test_stopping_rules_match_sklearn(solver, options):
    A = article(1)
    fit = fit_many(A, 6, [4], solver=solver, **options)[0]
    assert_as_sklearn(A, fit, solver=solver, **options)


def test_a_constant_fills_both_factors():
    A = measurements(0, (20, 9))
    fit = fit_many(A, 3, [0], start=0.25, max_iter=1)[0]
    model = NMF(3, init="custom", max_iter=1)
    W = model.fit_transform(A, W=np.full((20, 3), 0.25), H=np.full((3, 9), 0.25))
    np.testing.assert_allclose(fit.W @ fit.H, W @ model.components_, atol=1e-9)


def test_an_overflow_is_a_failed_fit():
    fit = fit_many(article(0), 4, [0], start=1e200)[0]
    assert fit.failed
    assert not (np.isfinite(fit.W).all() and np.isfinite(fit.H).all())


@pytest.mark.parametrize("seed", range(5))
def test_the_error_never_rises_and_factors_stay_non_negative(seed):
    A = article(seed)
    fits = [fit_many(A, 10, [seed], max_iter=steps, tol=0)[0] for steps in range(1, 25)]
    assert (np.diff([fit.error for fit in fits]) < 1e-9).all()
    assert all(fit.W.min() >= 0 and fit.H.min() >= 0 for fit in fits)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("solver", ["cd", "mu"])
@pytest.mark.parametrize("start", ["random", "nndsvd", 0.5])
@pytest.mark.parametrize(
    ("A", "topics"),
    [
        ([[1]], 1),
        ([[1, 1, 1]], 1),
        ([[1], [1]], 1),
        (np.ones((5, 4)), 4),
        (np.zeros((3, 3)), 2),
    ],
)
def test_matrices_of_rank_one_or_less_are_fitted_exactly(A, topics, start, solver):
    fit = fit_many(A, topics, [0], start=start, solver=solver)[0]
    np.testing.assert_allclose(fit.W @ fit.H, A, atol=0.02)


@pytest.mark.parametrize("start", ["random", "nndsvd"])
def test_a_model_depends_on_neither_threads_nor_other_seeds(start):
    A = article(3)
    fits = fit_many(A, 11, range(40), start=start, threads=1)
    assert_identical(fits, fit_many(A, 11, range(40), start=start, threads=3))
    assert_identical(fits[::-7], fit_many(A, 11, iter(range(40)[::-7]), start=start))


def test_every_form_of_a_matrix_gives_the_same_models():
    A = article(4)
    frozen = sparse.csr_array(A)
    frozen.data.flags.writeable = False
    rows, columns = np.nonzero(A)
    halves = sparse.coo_array(
        (np.full(2 * len(rows), 0.5), (np.tile(rows, 2), np.tile(columns, 2)))
    )
    forms = A.astype(bool), A.astype(np.float32), A.tolist(), sparse.csc_matrix(A), frozen, halves
    for form in forms:
        assert_identical(fit_many(form, np.int64(5), np.arange(2)), fit_many(A, 5, [0, 1]))


def test_the_callers_matrix_is_left_alone():
    A = sparse.csr_array(([2.0, 0.0, 1.0, 3.0], [2, 1, 0, 1], [0, 3, 4]))
    assert_identical(fit_many(A, 1, [0]), fit_many([[1, 0, 2], [0, 3, 0]], 1, [0]))
    assert (A.data.tolist(), A.indices.tolist()) == ([2, 0, 1, 3], [2, 1, 0, 1])


def test_read_only_arguments_need_no_second_compilation():
    from nmfcore.factorize.kernel import entry

    A = sparse.csr_array(article(4))
    A.indices = A.indices.astype(np.int64)
    A.indptr = A.indptr.astype(np.int64)
    dense = np.asfortranarray(A.toarray())
    seeds = np.arange(1, 3)
    for array in (A.data, A.indices, A.indptr, dense, seeds):
        array.flags.writeable = False
    for matrix in (A, dense, dense.T):
        for options in ({}, {"start": "nndsvd"}, {"start": 1}, {"sparsity": 1}, {"loss": "kl"}):
            assert len(fit_many(matrix, seeds, seeds, tol=1, **options)) == 2
    for function in (entry.fit_batch, entry.product, entry.scratch):
        assert len(function.signatures) == 1


def test_models_pickle():
    fits = fit_many(article(0), [1, 12], [0, 1])
    assert_identical(pickle.loads(pickle.dumps(fits)), fits)


def test_multiplicative_updates_from_nndsvd_come_close_to_coordinate_descent():
    A = article(7, 40, 10)
    by_cd, by_mu = (fit_many(A, 7, [0], start="nndsvd", solver=s)[0] for s in ("cd", "mu"))
    stuck = NMF(7, init="nndsvd", solver="mu", random_state=0)
    with pytest.warns(UserWarning, match="cannot update zeros"):
        stuck.fit(A)
    assert by_mu.error < 1.01 * by_cd.error < stuck.reconstruction_err_


def test_no_seeds_give_no_models():
    assert fit_many(np.eye(2), 1, []) == ()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"A": [[1, -1]]}, "not -1"),
        ({"A": [[1, np.nan]]}, "not nan"),
        ({"A": [[1, np.inf]]}, "not inf"),
        ({"A": [1, 2]}, "shape"),
        ({"A": np.zeros((0, 3))}, "shape"),
        ({"A": [[1], [1, 2]]}, "equal length"),
        ({"A": [["a"]]}, "real numbers"),
        ({"A": None}, "real numbers"),
        ({"topics": 0}, "topic count"),
        ({"topics": 1.5}, "topic count"),
        ({"topics": True}, "topic count"),
        ({"topics": [1, 2]}, "2 topic counts for 1"),
        ({"topics": 10**6}, "too many"),
        ({"topics": 4, "start": "nndsvd"}, "at most 3"),
        ({"seeds": 5}, "sequence"),
        ({"seeds": [-1]}, "seed"),
        ({"seeds": [2**32]}, "seed"),
        ({"start": "svd"}, "start"),
        ({"start": 0}, "start"),
        ({"start": np.inf}, "start"),
        ({"solver": "als"}, "solver"),
        ({"loss": "is"}, "loss"),
        ({"sparsity": -1}, "sparsity"),
        ({"sparsity": np.nan}, "sparsity"),
        ({"sparsity": "0.1"}, "sparsity"),
        ({"max_iter": 0}, "max_iter"),
        ({"tol": -1}, "tol"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_arguments_are_refused_by_name(change, cause):
    with pytest.raises(InputError, match=cause):
        fit_many(**{"A": np.eye(3), "topics": 2, "seeds": [0], **change})


def test_topic_count_by_hand():
    A = np.zeros((6, 4))
    A.flat[:10] = 1
    assert topic_count(A) == 3  # 24 / 10, rounded up
    assert topic_count(np.ones((6, 4))) == 1
    assert topic_count(np.eye(6, 4)) == 4  # 24 / 4, capped
    with pytest.raises(InputError, match="only zeros"):
        topic_count(np.zeros((2, 2)))


def test_ensemble_limits_name_the_limit_and_the_size():
    check_ensemble((4000, 1000), 200, 1000)
    with pytest.raises(InputError, match=r"1,000 models, not 1,001"):
        check_ensemble((5, 5), 2, 1001)
    with pytest.raises(InputError, match=r"1,005,000,000.*1,000,000,000"):
        check_ensemble((4000, 1000), 201, 1000)
    with pytest.raises(InputError, match=r"1,000,005,000"):
        check_ensemble((4000, 1000), [200] * 999 + [201], 1000)


def test_the_estimate_grows_with_the_job():
    small, large = article(0), article(0, 900, 150)
    least = estimate_seconds(small, 10, 500)
    assert least > 0
    assert estimate_seconds(small, 10, 1000) == pytest.approx(2 * least)
    assert least < estimate_seconds(small, 20, 500) < estimate_seconds(large, 20, 500)
    assert least < estimate_seconds(small, 10, 500, solver="mu")
    assert least < estimate_seconds(small, 10, 500, loss="kl", sparsity=0.01)
