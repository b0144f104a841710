"""Branch and bound over the choices of sentences.

Partial summaries grow a sentence at a time, in document order, all at once in arrays. A summary
beats a score exactly when its profit, its hits minus a price for each token, passes a threshold.
The price is zero for recall. A partial summary is dropped when its profit, plus the most that the
later sentences could add, cannot pass. Hits here never undercount ROUGE's: ROUGE-L has at most
ROUGE-1's, and ROUGE-2 is granted a bigram where two sentences meet.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.reference_content import tokens_by_word

# Past any of these the search gives up, which keeps it to about a second.
MOST_CELLS = 8_000_000  # in one array
MOST_STEPS = 1_500_000  # partial summaries extended
MOST_RIVALS = 20_000

# Precision divides hits by the summary's size, recall by the references', and F by their mean.
_WEIGHT_OF_SUMMARY_SIZE = {"recall": 0.0, "f": 0.5, "precision": 1.0}
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class _Sentence:
    cost: int  # its words, or 1 under a sentence budget
    grams: np.ndarray  # the references' n-grams that it holds
    prefixes: np.ndarray  # (cost + 1) × grams: their counts in each of its prefixes
    # For each prefix: the most that a bigram ending in its first token brings, minus its price.
    extras: np.ndarray


class _Problem:
    def __init__(self, analysis: Analysis, score: float) -> None:
        settings = analysis.settings
        self.bigrams = settings.metric.name == "rouge2"
        self.truncated = settings.cut_at is not None
        references = [Counter(self._grams(text)) for text in analysis.scorer.reference_tokens]
        self.ids = {gram: at for at, gram in enumerate(sum(references, Counter()))}
        wanted = np.array([[counts[gram] for gram in self.ids] for counts in references], int)
        self.most = int(wanted.max(initial=1))
        # n-grams × counts: the hits for holding an n-gram so many times.
        self.worth = np.minimum(wanted[:, :, None], np.arange(self.most + 1)).sum(axis=0)

        weight = _WEIGHT_OF_SUMMARY_SIZE[settings.measure]
        self.price = score * weight * len(references)
        self.threshold = score * (1 - weight) * wanted.sum() + _ROUNDING
        if self.bigrams:  # a text has one bigram fewer than it has tokens
            self.threshold -= self.price

        self._junctions: Counter[str] = Counter()
        for gram, at in self.ids.items() if self.bigrams else ():
            self._junctions[gram[-1]] = max(self._junctions[gram[-1]], self.worth[at, 1])
        lines = tokens_by_word(analysis)
        if settings.budget.words is None:  # each sentence is one piece
            lines = tuple([tuple(chain(*words))] for words in lines)
        self.sentences = [self._sentence(words) for words in lines]
        self.budget = min(settings.budget.size, sum(sentence.cost for sentence in self.sentences))

    def _grams(self, tokens: Sequence[str]) -> list[tuple[str, ...]]:
        return list(pairwise(tokens) if self.bigrams else zip(tokens))

    def _sentence(self, words: Sequence[Sequence[str]]) -> _Sentence:
        tokens = list(chain(*words))
        ends = [number for number, word in enumerate(words, 1) for _ in word][self.bigrams :]
        found = zip(ends, self._grams(tokens), strict=True)
        places = np.array([(end, self.ids[gram]) for end, gram in found if gram in self.ids], int)
        rows, ids = places.reshape(-1, 2).T
        grams, columns = np.unique(ids, return_inverse=True)
        counts = np.zeros((len(words) + 1, len(grams)), np.int16)
        np.add.at(counts, (rows, columns), 1)
        prefixes = np.minimum(counts.cumsum(axis=0), self.most).astype(np.int16)
        junction = self._junctions[tokens[0]] if tokens else 0
        extras = junction - self.price * np.cumsum([0, *map(len, words)])
        return _Sentence(len(words), grams, prefixes, extras)

    def ceilings(self, width: int) -> np.ndarray:
        """Sentences × room: the most profit from a sentence on, were no two to overlap."""
        table = np.zeros((len(self.sentences) + 1, width))
        room = np.arange(1, width)
        for at, sentence in reversed(list(enumerate(self.sentences))):
            gains = self.worth[sentence.grams, sentence.prefixes].sum(axis=1) + sentence.extras
            later = table[at + 1, np.maximum(room - sentence.cost, 0)]
            taken = gains[np.minimum(room, sentence.cost)] + later
            table[at, 1:] = np.maximum(table[at + 1, 1:], taken)
        return table


def _grown(problem: _Problem, partials: np.ndarray, at: int) -> np.ndarray:
    """The partial summaries that have room for a sentence, with it added."""
    sentence = problem.sentences[at]
    if problem.truncated:  # a sentence that begins past the budget is not read
        grown = partials.compress(partials["spent"] < problem.budget)
        read = np.minimum(problem.budget - grown["spent"], sentence.cost)
    else:  # any sentence may be the one that overshoots, so the longest is free
        longest = np.maximum(partials["longest"], sentence.cost)
        grown = partials.compress(partials["spent"] + sentence.cost - longest < problem.budget)
        read = sentence.cost
    before = grown["counts"][:, sentence.grams]
    after = np.minimum(before + sentence.prefixes[read], problem.most)
    gains = problem.worth[sentence.grams, after] - problem.worth[sentence.grams, before]
    grown["profit"] += gains.sum(axis=1) + sentence.extras[read]
    grown["counts"][:, sentence.grams] = after
    grown["spent"] += sentence.cost
    grown["longest"] = np.maximum(grown["longest"], sentence.cost)
    grown["members"][:, at // 8] |= 128 >> at % 8
    return grown


def _room(problem: _Problem, partials: np.ndarray, longest_later: int) -> np.ndarray:
    left = problem.budget - partials["spent"]
    if not problem.truncated:
        left += np.maximum(partials["longest"], longest_later) - 1
    return np.maximum(left, 0)


def _store(problem: _Problem) -> np.ndarray:
    """Room for the partial summaries of any step, the empty one first. New arrays cost more."""
    counts = ("counts", np.int16, (len(problem.ids),))
    members = ("members", np.uint8, (len(problem.sentences) // 8 + 1,))  # a bit a sentence
    record = np.dtype([("profit", float), ("spent", int), ("longest", int), counts, members])
    return np.zeros(4 * MOST_CELLS // record.itemsize + 2, record)


def _put(store: np.ndarray, at: int, partials: np.ndarray) -> np.ndarray:
    """Copy as bytes, for NumPy would go field by field, and return the store up to there."""
    store[at : at + len(partials)].view(np.uint8)[:] = partials.view(np.uint8)
    return store[: at + len(partials)]


def rivals(analysis: Analysis, score: float) -> tuple[list[tuple[int, ...]], bool]:
    """Summaries that may beat `score`, and whether the search ended, so that none is missing."""
    problem = _Problem(analysis, score)
    costs = [sentence.cost for sentence in problem.sentences]
    width = problem.budget + max(costs) + 1
    if width * len(costs) > MOST_CELLS:
        return [], False
    ceilings = problem.ceilings(width)
    store = _store(problem)
    partials = store[:1]
    steps = 0
    found: list[np.ndarray] = []
    for at in range(len(costs)):
        grown = _grown(problem, partials, at)
        found.extend(grown["members"][grown["profit"] > problem.threshold])
        partials = _put(store, len(partials), grown)
        room = _room(problem, partials, max(costs[at + 1 :], default=0))
        hopeful = (room > 0) & (partials["profit"] + ceilings[at + 1, room] > problem.threshold)
        partials = _put(store, 0, partials.compress(hopeful))
        steps += len(partials)
        if partials.nbytes > 2 * MOST_CELLS or steps > MOST_STEPS or len(found) > MOST_RIVALS:
            return _unpacked(found[-MOST_RIVALS:]), False
    return _unpacked(found), True


def _unpacked(summaries: list[np.ndarray]) -> list[tuple[int, ...]]:
    return [tuple(np.flatnonzero(np.unpackbits(members)).tolist()) for members in summaries]
