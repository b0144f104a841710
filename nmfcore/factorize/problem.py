"""What the models of one call share."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Problem:
    """A checked matrix and the checked options of `fit_many`."""

    matrix: sparse.csr_array
    start: str | float
    solver: str
    loss: str
    sparsity: float
    max_iter: int
    tol: float

    @cached_property
    def mean(self) -> float:
        return float(self.matrix.data.sum()) / math.prod(self.matrix.shape)

    @cached_property
    def squared_norm(self) -> float:
        return float(np.square(self.matrix.data).sum())

    @property
    def multiplicative(self) -> bool:
        """Whether it takes multiplicative updates, and not coordinate descent."""
        return self.solver == "mu" or self.loss == "kl"

    @property
    def penalties(self) -> tuple[float, float]:
        """The weights of the sums of W and of H in the objective, as scikit-learn scales them."""
        terms, sentences = self.matrix.shape
        return sentences * self.sparsity, terms * self.sparsity
