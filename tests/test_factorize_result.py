"""A stored model's helpers against plain arithmetic on its dense factors."""

import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nmfcore.factorize import Factorization, fit_many, stack
from nmfcore.factorize.topic_rows import TopicRows
from nmfcore.support.validation import InputError


def model(W, H):
    return Factorization(TopicRows.from_dense(W.T), TopicRows.from_dense(H), 0, 1, 0.0)


@pytest.fixture(params=[0.0, 0.1, 0.9], ids=["zeros", "sparse", "dense"])
def factors(request):
    """W and H. The third topic has lost its row of H."""
    random = np.random.default_rng(0)
    W, H = (random.random(s) * (random.random(s) < request.param) for s in [(80, 9), (9, 50)])
    H[2] = 0
    return W, H


def test_helpers_equal_dense_arithmetic(factors):
    W, H = factors
    fit, weights = model(W, H), np.arange(9)
    assert_array_equal(fit.W, W)
    assert_array_equal(fit.H, H)
    assert_allclose(fit.weigh_terms(weights), W @ weights, strict=True)
    assert_allclose(fit.weigh_sentences(weights), weights @ H, strict=True)
    assert_allclose(fit.topic_mass, W.sum(axis=0), strict=True)
    for order in (1, 2):
        assert_allclose(fit.topic_norms(order), np.linalg.norm(H, order, axis=1))
    assert_array_equal(fit.transposed().W, H.T)
    assert_array_equal(fit.transposed().H, W.T)


def test_scaling_moves_weight_from_h_to_w(factors):
    W, H = factors
    by = np.linspace(0.5, 4, 9)
    scaled = model(W, H).scaled(by)
    assert_allclose(scaled.W, W * by)
    assert_allclose(scaled.H, H / by[:, None])


@pytest.mark.parametrize("order", [1, 2])
def test_rescaling_keeps_the_product_and_drops_lost_topics(factors, order):
    W, H = factors
    rescaled = model(W, H).rescaled(order)
    assert rescaled.topics == H.any(axis=1).sum() < 9
    assert_allclose(np.linalg.norm(rescaled.H, order, axis=1), 1)
    assert_allclose(rescaled.W @ rescaled.H, W @ H)


def test_bad_scales_and_orders_are_refused():
    fit = model(np.ones((3, 2)), np.ones((2, 3)))
    for by in ([1], [1, 0], [1, -1], [1, np.nan]):
        with pytest.raises(InputError, match="2 positive factors"):
            fit.scaled(by)
    with pytest.raises(InputError, match="1 or 2"):
        fit.rescaled(3)


def test_storage_is_the_smaller_of_sparse_and_dense(factors):
    smaller = sum(min(X.nbytes, 12 * np.count_nonzero(X)) for X in factors)
    assert model(*factors).nbytes == smaller + 2 * 9 * 8


def test_a_model_is_frozen_and_survives_pickling():
    fit = fit_many(np.eye(6) + np.eye(6, k=1), 3, [9])[0]
    copy = pickle.loads(pickle.dumps(fit))
    fit.W[:] = fit.H[:] = -1
    assert_array_equal(copy.W @ copy.H, fit.W @ fit.H)
    assert (copy.seed, copy.iterations, copy.error) == (9, fit.iterations, fit.error)
    with pytest.raises(FrozenInstanceError):
        fit.seed = 1


def test_stack_holds_every_w_transposed(factors):
    W, H = factors
    stacked = stack([model(W, H), model(W[:, :4] + 1, H[:4])])
    expected = np.vstack([W.T, W.T[:4] + 1])
    assert_array_equal(stacked.toarray(), expected)
    assert stacked.nnz == np.count_nonzero(expected)
    for fits in ([], [model(W, H), model(W[1:], H)]):
        with pytest.raises(InputError, match="Stacking needs"):
            stack(fits)
