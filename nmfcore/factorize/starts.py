"""The W and H that a fit starts from."""

import math

import numpy as np

from nmfcore.factorize.nndsvd import Products, nndsvd
from nmfcore.factorize.problem import Problem
from nmfcore.support.threads import Stop


def starting_factors(
    problem: Problem, topics: int, seed: int, products: Products, stop: Stop
) -> tuple[np.ndarray, np.ndarray]:
    """W and H, as scikit-learn draws them from the seed."""
    terms, sentences = problem.matrix.shape
    if problem.start == "random":
        random = np.random.RandomState(seed)
        scale = math.sqrt(problem.mean / topics)
        H = scale * np.abs(random.standard_normal((topics, sentences)))
        W = scale * np.abs(random.standard_normal((terms, topics)))
    elif problem.start == "nndsvd":
        W, H = nndsvd(problem.matrix.shape, products, topics, seed, stop)
        if problem.multiplicative:
            # Multiplying never moves a zero. This is scikit-learn's "nndsvda".
            W[W == 0] = problem.mean
            H[H == 0] = problem.mean
    else:
        W = np.full((terms, topics), float(problem.start))
        H = np.full((topics, sentences), float(problem.start))
    return W, H
