"""Which topics of one model are those of another, whatever their order and scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.analysis.caching import cached
from nmfcore.diagnose.topics.description import Topic, describe_topics, topics_by_index
from nmfcore.diagnose.topics.rows import batches, first_rows, live_term_rows, unit_rows
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import shares
from nmfcore.settings import Stage

# Two topics match when their columns of W have at least this cosine.
TWIN = 0.9
NO_TOPIC = -1

Matching = tuple[np.ndarray, np.ndarray, np.ndarray]  # topics, their partners, the cosines


@dataclass(frozen=True, repr=False)
class TopicPair:
    """A topic of one model, and its partner in another.

    Attributes
    ----------
    first, second : Topic or None
        One is None where the other model has more topics.
    similarity : float
        The cosine of their columns of W.
    twins : bool
        Whether they match: whether the cosine is 0.9 or more.
    """

    first: Topic | None
    second: Topic | None
    similarity: float

    def __repr__(self) -> str:
        return f"<TopicPair of {self.first} and {self.second}, cosine {self.similarity:.3f}>"

    @property
    def twins(self) -> bool:
        return self.similarity >= TWIN


@dataclass(frozen=True, eq=False)
class Alignment:
    """Models × places. The first model's topics give the places their order and meaning.

    A model with more topics than the first puts the rest in the places after those.
    """

    topics: np.ndarray  # each model's own index for the topic in that place, or NO_TOPIC
    cosines: np.ndarray  # with the first model's topic
    shares: np.ndarray  # of the sum of W
    lengths: np.ndarray  # of the rows of H

    @property
    def matched(self) -> np.ndarray:
        return self.cosines >= TWIN

    @property
    def filled(self) -> np.ndarray:
        """Where there is a topic that is not empty."""
        return (self.shares > 0) & (self.lengths > 0)

    @property
    def places(self) -> int:
        return self.topics.shape[1]

    def only(self, places: slice) -> "Alignment":
        return Alignment(*(values[:, places] for values in vars(self).values()))

    def place_of(self, row: int, topic: int) -> int | None:
        return next(iter(np.flatnonzero(self.topics[row] == topic).tolist()), None)


def _matchings(first: Factorization, others: Sequence[Factorization]) -> list[Matching]:
    """The Hungarian matching of each other model with the first."""
    from scipy.optimize import linear_sum_assignment

    cosines = (unit_rows(live_term_rows(others)) @ unit_rows(live_term_rows([first])).T).toarray()
    found = []
    for block in np.split(cosines, first_rows(others)[1:-1]):
        partners, topics = linear_sum_assignment(block, maximize=True)
        found.append((topics, partners, block[partners, topics]))
    return found


@cached(Stage.FITS)
def _base_matchings(analysis: Analysis, models: Sequence[Model], rescale: bool) -> list[Matching]:
    """Kept while the ensemble grows. `rescale` is in the key, since it drops empty topics."""
    first, *others = map(analysis.model, models)
    return _matchings(first, others)


def _all_matchings(analysis: Analysis, models: Sequence[Model]) -> list[Matching]:
    first = analysis.model(models[0])
    if any(isinstance(model, str) for model in models):
        return _matchings(first, [analysis.model(model) for model in models])
    found = []
    for batch in batches(len(models), first):
        found += _base_matchings(analysis, (models[0], *models[batch]), analysis.settings.rescale)
    return found


@remembered
def align(analysis: Analysis, models: Sequence[Model]) -> Alignment:
    """These models' topics, each in the place of its partner in the first of them."""
    fits = [analysis.model(model) for model in models]
    place_of = np.argsort([topic.index for topic in describe_topics(analysis, models[0])])
    shape = (len(fits), max(fit.topics for fit in fits))
    found = Alignment(np.full(shape, NO_TOPIC), *np.zeros((3, *shape)))
    for row, (topics, partners, cosines) in enumerate(_all_matchings(analysis, models)):
        fit = fits[row]
        if models[row] == models[0]:
            partners = topics  # its empty topics would otherwise pair off at random
        found.topics[row, place_of[topics]] = partners
        found.cosines[row, place_of[topics]] = cosines
        if fit.topics > len(partners):
            found.topics[row, len(partners) : fit.topics] = np.delete(range(fit.topics), partners)
        held = found.topics[row] != NO_TOPIC
        found.shares[row, held] = shares(fit.topic_mass)[found.topics[row, held]]
        found.lengths[row, held] = fit.topic_norms()[found.topics[row, held]]
    return found


@remembered
def match_topics(analysis: Analysis, first: Model = 0, second: Model = 1) -> tuple[TopicPair, ...]:
    """Two models' topics in pairs, by the Hungarian method on the cosines of W's columns.

    Parameters
    ----------
    analysis : Analysis
    first, second : int or {"baseline", "stacking"}, default 0 and 1
        The models.

    Returns
    -------
    tuple of TopicPair
        In the order of the first model's topics, and then the second's that are left over.
    """
    aligned = align(analysis, (first, second))
    sides = []
    for model, indices in zip((first, second), aligned.topics, strict=True):
        topics = topics_by_index(analysis, model)
        sides.append([None if index == NO_TOPIC else topics[index] for index in indices])
    return tuple(map(TopicPair, *sides, aligned.cosines[1].tolist()))
