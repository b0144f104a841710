"""Branch and bound over the summaries that the budget allows.

Partial summaries grow a sentence at a time, in document order, all at once in arrays. One is
dropped when its hits, plus the most that the later sentences could add, cannot beat the score to
beat. Hits here never undercount ROUGE's: ROUGE-L has at most ROUGE-1's, and ROUGE-2 is granted a
bigram where two sentences meet.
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


@dataclass(frozen=True, eq=False)
class _Sentence:
    cost: int  # its words, or 1 under a sentence budget
    grams: np.ndarray  # the references' n-grams that it holds
    prefixes: np.ndarray  # (cost + 1) × grams: their counts in each of its prefixes
    junction: int  # the most hits that a bigram ending in its first token could bring


class _Problem:
    def __init__(self, analysis: Analysis) -> None:
        settings = analysis.settings
        self.bigrams, self.cut = settings.best_metric == "rouge2", settings.cut_at is not None
        references = [Counter(self._grams(text)) for text in analysis.scorer.reference_tokens]
        self.ids = {gram: at for at, gram in enumerate(sum(references, Counter()))}
        wanted = np.array([[counts[gram] for gram in self.ids] for counts in references], int)
        self.size, self.most = int(wanted.sum()), int(wanted.max(initial=1))
        # n-grams × counts: the hits for holding an n-gram so many times.
        self.worth = np.minimum(wanted[:, :, None], np.arange(self.most + 1)).sum(axis=0)
        self._junctions: Counter[str] = Counter()
        for gram, at in self.ids.items() if self.bigrams else ():
            self._junctions[gram[-1]] = max(self._junctions[gram[-1]], self.worth[at, 1])
        in_words = settings.budget.words is not None
        pieces = (s if in_words else [tuple(chain(*s))] for s in tokens_by_word(analysis))
        self.sentences = [self._sentence(words) for words in pieces]
        self.budget = min(settings.budget.size, sum(sentence.cost for sentence in self.sentences))

    def _grams(self, tokens: Sequence[str]) -> list[tuple[str, ...]]:
        return list(pairwise(tokens) if self.bigrams else zip(tokens))

    def _sentence(self, words: Sequence[Sequence[str]]) -> _Sentence:
        tokens = [token for word in words for token in word]
        ends = [number for number, word in enumerate(words, 1) for _ in word][self.bigrams :]
        found = zip(ends, self._grams(tokens), strict=True)
        places = np.array([(end, self.ids[g]) for end, g in found if g in self.ids], int)
        rows, ids = places.reshape(-1, 2).T
        grams, columns = np.unique(ids, return_inverse=True)
        counts = np.zeros((len(words) + 1, len(grams)), np.int16)
        np.add.at(counts, (rows, columns), 1)
        prefixes = np.minimum(counts.cumsum(axis=0), self.most).astype(np.int16)
        return _Sentence(len(words), grams, prefixes, self._junctions[tokens[0]] if tokens else 0)

    def ceilings(self, width: int) -> np.ndarray:
        """Sentences × room: the most hits from a sentence on, were no two sentences to overlap."""
        table, room = np.zeros((len(self.sentences) + 1, width), np.int32), np.arange(1, width)
        for at, sentence in reversed(list(enumerate(self.sentences))):
            gains = self.worth[sentence.grams, sentence.prefixes].sum(axis=1) + sentence.junction
            later = table[at + 1, np.maximum(room - sentence.cost, 0)]
            taken = gains[np.minimum(room, sentence.cost)] + later
            table[at, 1:] = np.maximum(table[at + 1, 1:], taken)
        return table


def _grown(problem: _Problem, partials: np.ndarray, at: int) -> np.ndarray:
    """The partial summaries that have room for a sentence, with it added."""
    sentence = problem.sentences[at]
    # Any sentence may be the one that overshoots, so the longest is free.
    longest = np.maximum(partials["longest"], sentence.cost)
    grown = partials.compress(partials["spent"] + sentence.cost - longest < problem.budget)
    room = np.minimum(problem.budget - grown["spent"], sentence.cost) if problem.cut else -1
    before = grown["counts"][:, sentence.grams]
    after = np.minimum(before + sentence.prefixes[room], problem.most)
    gains = problem.worth[sentence.grams, after] - problem.worth[sentence.grams, before]
    grown["hits"] += gains.sum(axis=1) + sentence.junction
    grown["counts"][:, sentence.grams] = after
    grown["spent"] += sentence.cost
    grown["longest"] = np.maximum(grown["longest"], sentence.cost)
    grown["members"][:, at // 8] |= 128 >> at % 8
    return grown


def _room(problem: _Problem, partials: np.ndarray, longest_later: int) -> np.ndarray:
    left = problem.budget - partials["spent"]
    if not problem.cut:
        left += np.maximum(partials["longest"], longest_later) - 1
    return np.maximum(left, 0)


def _store(problem: _Problem) -> np.ndarray:
    """Room for the partial summaries of any step, the empty one first. New arrays cost more."""
    counts = ("counts", np.int16, (len(problem.ids),))
    members = ("members", np.uint8, (len(problem.sentences) // 8 + 1,))  # a bit a sentence
    record = np.dtype([("hits", int), ("spent", int), ("longest", int), counts, members])
    return np.zeros(4 * MOST_CELLS // record.itemsize + 2, record)


def _put(store: np.ndarray, at: int, partials: np.ndarray) -> np.ndarray:
    """Copy as bytes, for NumPy would go field by field, and return the store up to there."""
    store[at : at + len(partials)].view(np.uint8)[:] = partials.view(np.uint8)
    return store[: at + len(partials)]


def rivals(analysis: Analysis, recall: float) -> list[tuple[int, ...]] | None:
    """Summaries among which is the best one, if any beats `recall`. None if there are too many."""
    problem = _Problem(analysis)
    costs = [sentence.cost for sentence in problem.sentences]
    width, to_beat = problem.budget + max(costs), round(recall * problem.size)
    if width * len(costs) > MOST_CELLS:
        return None
    ceilings, store = problem.ceilings(width + 1), _store(problem)
    partials, steps = store[:1], 0
    found: list[np.ndarray] = []
    for at in range(len(costs)):
        grown = _grown(problem, partials, at)
        found.extend(
            grown["members"][(grown["spent"] >= problem.budget) & (grown["hits"] > to_beat)]
        )
        partials = _put(store, len(partials), grown)
        room = _room(problem, partials, max(costs[at + 1 :], default=0))
        hopeful = (room > 0) & (partials["hits"] + ceilings[at + 1, room] > to_beat)
        partials = _put(store, 0, partials.compress(hopeful))
        steps += len(partials)
        if partials.nbytes > 2 * MOST_CELLS or steps > MOST_STEPS or len(found) > MOST_RIVALS:
            return None
    return [tuple(np.flatnonzero(np.unpackbits(members)).tolist()) for members in found]
