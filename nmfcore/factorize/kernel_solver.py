"""Our own coordinate descent: what the SIMD kernel is given, and what it gives back."""

import math

from nmfcore.factorize import kernel
from nmfcore.factorize.problem import Problem
from nmfcore.factorize.result import Factorization, TopicRows
from nmfcore.factorize.starts import starting_factors
from nmfcore.support.threads import Stop


class KernelSolver:
    """Fits models of one problem with the kernel, on the thread that asks."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.matrix = kernel.Matrix(problem.matrix)

    def fit(self, counts: list[int], seeds: list[int], stop: Stop) -> list[Factorization]:
        problem = self.problem
        options = kernel.Options(problem.mean, problem.max_iter, problem.tol, stop.flag)
        if problem.start == "random":
            fits = self.matrix.fit_random(counts, seeds, options)
        else:
            fits = []
            for topics, seed in zip(counts, seeds, strict=True):
                W, H = starting_factors(problem, topics, seed, self.matrix.products, stop)
                fits.append(self.matrix.fit_from(W, H, options))
        return [self._factorization(seed, *fit) for seed, fit in zip(seeds, fits, strict=True)]

    def _factorization(
        self, seed: int, W: tuple, H: tuple, iterations: int, explained: float
    ) -> Factorization:
        terms, sentences = self.problem.matrix.shape
        error = math.sqrt(max(self.problem.squared_norm - explained, 0))
        W_rows = TopicRows.from_sparse(terms, *W)
        H_rows = TopicRows.from_sparse(sentences, *H)
        return Factorization(W_rows, H_rows, seed, iterations, error)
