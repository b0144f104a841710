"""From sentence scores to an order, and from an order to a summary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.settings import Budget
from nmfcore.text import words_of

Indices = tuple[int, ...]  # a summary's sentences, from 0, in document order


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """A method's verdict: a value for each sentence, and the sentences from best to worst."""

    values: np.ndarray
    order: np.ndarray

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.order)} sentences, led by {self.order[:5].tolist()}>"

    @classmethod
    def by(cls, values: np.ndarray, tie_break: np.ndarray | None = None) -> "Ranking":
        """Highest value first; ties go to the higher `tie_break`, then to the earlier sentence."""
        keys = (-values,) if tie_break is None else (-tie_break, -values)
        return cls(values, np.lexsort(keys))

    @property
    def ranks(self) -> np.ndarray:
        return ranks_of(self.order)

    @property
    def tied_with(self) -> np.ndarray:
        """For each sentence, how many others have its value."""
        _, group, sizes = np.unique(self.values, return_inverse=True, return_counts=True)
        return sizes[group] - 1


def orders_of(scores: np.ndarray) -> np.ndarray:
    """Each row's sentences from highest score to lowest, ties by position."""
    return np.argsort(-scores, axis=-1, kind="stable")


def ranks_of(orders: np.ndarray) -> np.ndarray:
    """Each sentence's place in each order, from 1."""
    ranks = np.empty(orders.shape, np.int32)
    np.put_along_axis(ranks, orders, np.arange(1, orders.shape[-1] + 1), axis=-1)
    return ranks


@dataclass(frozen=True)
class Selector:
    """Takes sentences in order while the count is under the budget, skipping repeats."""

    lengths: tuple[int, ...]  # in words
    originals: tuple[int, ...]  # the first sentence with the same lower-cased words

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Selector":
        words = [tuple(words_of(sentence.lower())) for sentence in sentences]
        first: dict[tuple[str, ...], int] = {}
        originals = tuple(first.setdefault(key, index) for index, key in enumerate(words))
        return cls(tuple(map(len, words)), originals)

    def select(self, order: Iterable[int], budget: Budget) -> tuple[int, ...]:
        """The summary's sentence indices, in document order."""
        taken: dict[int, int] = {}
        spent = 0
        in_words = budget.unit == "words"
        for index in order:
            if self.originals[index] not in taken:
                taken[self.originals[index]] = int(index)
                spent += self.lengths[index] if in_words else 1
                if spent >= budget.size:
                    break
        return tuple(sorted(taken.values()))

    def always_takes_all(self, budget: Budget) -> bool:
        """Whether the budget holds the whole document, even with the longest sentences first."""
        return len(self.select(np.argsort(self.lengths)[::-1], budget)) == len(set(self.originals))

    def words(self, indices: Iterable[int]) -> int:
        return sum(self.lengths[index] for index in indices)

    def counts(self, summaries: Iterable[Sequence[int]]) -> np.ndarray:
        """For each sentence, how many of the summaries hold it."""
        chosen = np.array([index for summary in summaries for index in summary], np.int64)
        return np.bincount(chosen, minlength=len(self.lengths))
