"""From weights to a summary, with a record of every step."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from nmfcore.methods.coverage.features import Features
from nmfcore.methods.coverage.ingredients import switched_off
from nmfcore.methods.coverage.model import USES, Parameters, Weights, shipped
from nmfcore.methods.coverage.search import Objective, Step, greedy, knapsack
from nmfcore.methods.evidence import Evidence
from nmfcore.methods.method import baseline
from nmfcore.methods.selection import Ranking, orders_of

# Gain is divided by length to this power. Where words cost nothing, length matters less.
LENGTH_POWERS = {"words": 0.8, "sentences": 0.5}
LARGEST_SEARCH = 1000  # words; past this, little is left to gain over the greedy choice
_POOL_SIZES = (10, 100)  # sentences


@dataclass(frozen=True, eq=False)
class Plan:
    features: Features
    weights: Weights
    objective: Objective
    merits: np.ndarray  # by sentence: its weight for its length, with nothing yet covered
    steps: tuple[Step, ...]
    chosen: tuple[int, ...]  # in an order in which only the last reaches the budget

    @property
    def ranking(self) -> Ranking:
        order = orders_of(self.merits)
        return Ranking(self.merits, np.append(self.chosen, order[~np.isin(order, self.chosen)]))


@baseline(
    colour="#009E73",
    value="weight for length",
    working="steps",
    trained_on="DUC2001 training articles and US bills",
)
def coverage(analysis: Evidence) -> Ranking:
    return plan_of(analysis).ranking


def plan_of(analysis: Evidence) -> Plan:
    """The plan under the analysis's settings, with the parameters that ship."""
    topics = None if "nmf" in switched_off(analysis.settings) else shipped().topics
    return make_plan(analysis, Features.of(analysis, topics), shipped())


def make_plan(analysis: Evidence, features: Features, parameters: Parameters) -> Plan:
    off = switched_off(analysis.settings)
    budget = analysis.settings.budget
    weights = Weights.of(features, parameters, off)
    objective = Objective.of(features.terms, _worth(weights, parameters, off))
    power = 0.0 if "length" in off else LENGTH_POWERS[budget.unit]
    scale = np.maximum(objective.lengths, 1) ** -power
    merits = objective.alone() * scale
    distinct = np.unique(analysis.selector.originals)
    steps = greedy(objective, scale, distinct, budget)
    chosen = tuple(step.sentence for step in steps)
    if budget.words and budget.size <= LARGEST_SEARCH and "search" not in off:
        by_merit = distinct[orders_of(merits[distinct])]
        chosen = _searched(objective, chosen, by_merit, budget.size, parameters.pool)
    return Plan(features, weights, objective, merits, steps, chosen)


def _worth(weights: Weights, parameters: Parameters, off: Collection[str]) -> np.ndarray:
    """Words, then pairs × uses. A pair earns only once."""
    words = len(weights.uses)
    worth = np.zeros((words + len(weights.pairs.chance), USES + 1))
    worth[:words, :USES] = weights.uses
    if "pairs" not in off:
        worth[words:, 0] = parameters.pair_weight * weights.pairs.chance
    return worth[:, :1] if "redundancy" in off else worth


def _searched(
    objective: Objective, start: tuple[int, ...], by_merit: np.ndarray, limit: int, pool: float
) -> tuple[int, ...]:
    """The search's summary, unless the greedy one is worth as much."""
    enough = np.searchsorted(objective.lengths[by_merit].cumsum(), pool * limit) + 1
    candidates = np.union1d(start, by_merit[: np.clip(enough, *_POOL_SIZES)]).tolist()
    found = knapsack(objective, candidates, limit)
    return max(start, found, key=lambda summary: objective.value(summary, limit))
