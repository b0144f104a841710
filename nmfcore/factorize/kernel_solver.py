"""Our own coordinate descent: what the SIMD kernel is given, and what it gives back."""

import math

from nmfcore.factorize import kernel
from nmfcore.factorize.problem import Problem
from nmfcore.factorize.result import Factorization
from nmfcore.factorize.starts import starting_factors
from nmfcore.factorize.topic_rows import TopicRows
from nmfcore.support.threads import Stop


class KernelSolver:
    """Fits models of one problem with the kernel, on the thread that asks."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.matrix = kernel.Matrix(problem.matrix, problem.mean)

    def fit(self, counts: list[int], seeds: list[int], stop: Stop) -> list[Factorization]:
        problem = self.problem
        options = kernel.Options(*problem.penalties, problem.max_iter, problem.tol, stop.flag)
        if problem.start == "random":
            fits = self.matrix.fit_random(counts, seeds, options)
        else:
            fits = []
            for topics, seed in zip(counts, seeds, strict=True):
                W, H = starting_factors(problem, topics, seed, self.matrix.products, stop)
                fits.append(self.matrix.fit_from(W, H, options))
        return [self._factorization(seed, fit) for seed, fit in zip(seeds, fits, strict=True)]

    def _factorization(self, seed: int, fit: kernel.Fit) -> Factorization:
        terms, sentences = self.problem.matrix.shape
        W = TopicRows.from_sparse(terms, *fit.W)
        H = TopicRows.from_sparse(sentences, *fit.H)
        error = math.sqrt(max(self.problem.squared_norm - fit.explained, 0))
        return Factorization(W, H, seed, fit.iterations, error)
