"""Choosing the sentences that cover the most weight."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from nmfcore.methods.coverage.terms import Terms, repeat_numbers
from nmfcore.settings import Budget

_STATES = 128  # partial summaries that the search keeps at once


@dataclass(frozen=True, eq=False)
class Objective:
    """What a summary is worth: for each word and pair, the worth of its first, second... use."""

    worth: np.ndarray  # terms × uses; the last column holds for all further uses
    lengths: np.ndarray  # by sentence
    bounds: np.ndarray  # sentence i's occurrences are bounds[i] : bounds[i + 1]
    term: np.ndarray  # by occurrence
    place: np.ndarray  # by occurrence: the words before it in its sentence
    repeat: np.ndarray  # by occurrence: the term's earlier uses in its sentence

    @classmethod
    def of(cls, terms: Terms, worth: np.ndarray) -> "Objective":
        """`worth` has a row for each word, then one for each pair."""
        token = np.concatenate([np.arange(len(terms.word)), terms.pair_ends])
        order = np.argsort(token, kind="stable")
        term = np.concatenate([terms.word, len(terms.stems) + terms.pairs[2]])[order]
        sentence = terms.sentence[token[order]]
        place = terms.place[token[order]]
        bounds = np.searchsorted(sentence, np.arange(len(terms.lengths) + 1))
        repeat = repeat_numbers(sentence * len(worth) + term)
        return cls(worth, terms.lengths, bounds, term, place, repeat)

    def span(self, sentence: int) -> slice:
        return slice(self.bounds[sentence], self.bounds[sentence + 1])

    def worth_at(self, span: slice, earlier: np.ndarray | int) -> np.ndarray:
        """Each occurrence's worth, given its term's uses in other sentences."""
        use = np.minimum(earlier + self.repeat[span], self.worth.shape[1] - 1)
        return self.worth[self.term[span], use]

    def alone(self) -> np.ndarray:
        """By sentence: what it is worth to an empty summary."""
        owner = np.arange(len(self.lengths)).repeat(np.diff(self.bounds))
        return np.bincount(owner, self.worth_at(slice(None), 0), len(self.lengths)).astype(float)

    def gain(self, sentence: int, uses: np.ndarray) -> float:
        span = self.span(sentence)
        return float(self.worth_at(span, uses[self.term[span]]).sum())

    def take(self, sentence: int, uses: np.ndarray) -> None:
        np.add.at(uses, self.term[self.span(sentence)], 1)

    def unused(self) -> np.ndarray:
        return np.zeros(len(self.worth), np.int64)

    def read(self, summary: Iterable[int], limit: int | None) -> np.ndarray:
        """By term: its uses in a summary, read in document order as far as `limit` words."""
        uses = self.unused()
        room = limit or np.inf
        for sentence in sorted(summary):
            span = self.span(sentence)
            np.add.at(uses, self.term[span][self.place[span] < room], 1)
            room -= self.lengths[sentence]
        return uses

    def value(self, summary: Iterable[int], limit: int | None) -> float:
        """The weight that a summary covers within `limit` words."""
        uses = self.read(summary, limit)
        term = np.arange(len(uses)).repeat(uses)
        use = np.minimum(repeat_numbers(term), self.worth.shape[1] - 1)
        return float(self.worth[term, use].sum())


@dataclass(frozen=True)
class Step:
    """A sentence as the greedy pass took it."""

    sentence: int
    gain: float  # the weight that it newly covered
    merit: float  # that, scaled by its length
    runner_up: int | None


def greedy(
    objective: Objective, scale: np.ndarray, pool: Iterable[int], budget: Budget
) -> tuple[Step, ...]:
    """Take the sentence of highest gain × scale until the budget is met."""
    merits = objective.alone() * scale
    uses = objective.unused()
    spent = 0
    heap = sorted((-merits[sentence], int(sentence), 0) for sentence in pool)
    steps: list[Step] = []

    def best() -> int | None:
        # Gains only fall, so an entry that is on top and up to date is the best.
        while heap and heap[0][2] < len(steps):
            stale = heap[0][1]
            merit = objective.gain(stale, uses) * scale[stale]
            heapq.heapreplace(heap, (-merit, stale, len(steps)))
        return heap[0][1] if heap else None

    while spent < budget.size and (sentence := best()) is not None:
        merit = -float(heapq.heappop(heap)[0])
        steps.append(Step(sentence, objective.gain(sentence, uses), merit, best()))
        objective.take(sentence, uses)
        spent += objective.lengths[sentence] if budget.words else 1
    return tuple(steps)


def knapsack(objective: Objective, pool: Sequence[int], limit: int) -> tuple[int, ...]:
    """The best summary found whose last sentence reaches `limit`, and counts only that far.

    It goes through the pool in document order, keeping the best partial summary of each length.
    The result is empty if the whole pool is too short.
    """
    spans = [objective.span(sentence) for sentence in pool]
    seen = np.unique(np.concatenate([objective.term[span] for span in spans]))
    uses = np.zeros((1, len(seen)), np.int32)
    taken = np.zeros((1, len(pool)), bool)
    spent = np.zeros(1, np.int64)
    value = np.zeros(1)
    best = taken[0]
    best_value = -np.inf
    for at, (sentence, span) in enumerate(zip(pool, spans, strict=True)):
        local = np.searchsorted(seen, objective.term[span])
        room = limit - spent
        length = objective.lengths[sentence]
        read = objective.place[span] < room[:, None]
        grown = value + (objective.worth_at(span, uses[:, local]) * read).sum(axis=1)
        finished = np.where(length >= room, grown, -np.inf)
        if finished.max() > best_value + 1e-9:
            best = taken[finished.argmax()].copy()
            best_value = finished.max()
            best[at] = True
        old = len(spent)
        going = np.flatnonzero(length < room)
        spent = np.append(spent, spent[going] + length)
        value = np.append(value, grown[going])
        kept = _best_of_each(-(-spent * _STATES // limit), value)
        parent = np.append(np.arange(old), going)[kept]
        new = kept >= old
        uses = uses[parent]
        taken = taken[parent]
        spent = spent[kept]
        value = value[kept]
        uses[new] += np.bincount(local, minlength=len(seen)).astype(np.int32)
        taken[new, at] = True
    return tuple(compress(pool, best))


def _best_of_each(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    order = np.lexsort((-values, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]
