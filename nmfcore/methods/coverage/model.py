"""Four small logistic models: the chance that an abstract uses a sentence's wording, a word,
that word once more, and a word pair. Each later one reads the results of those before."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from nmfcore.methods.coverage.features import Columns, Features

PARAMETERS_FILE = Path(__file__).with_name("parameters.json")
USES = 6  # a word earns nothing after so many uses


@dataclass(frozen=True)
class Parameters:
    coefficients: dict[str, dict[str, float]]  # by model, by feature
    topics: int  # of each NMF model
    pair_weight: float  # a pair's worth against a word's, at the same chance
    pool: float  # the search's candidates hold so many budgets of words


@cache
def shipped() -> Parameters:
    return Parameters(**json.loads(PARAMETERS_FILE.read_text("utf-8")))


def ingredient_of(feature: str) -> str:
    return feature.partition(":")[0]


def design(columns: Columns) -> np.ndarray:
    """Items × features."""
    return np.array(np.broadcast_arrays(*columns.values()), float).T


@dataclass(frozen=True, eq=False)
class Estimate:
    """One model's result. A row of `parts` sums to the item's log odds."""

    features: tuple[str, ...]
    parts: np.ndarray  # items × features
    chance: np.ndarray

    @classmethod
    def of(
        cls, columns: Columns, coefficients: dict[str, float], off: Collection[str]
    ) -> "Estimate":
        """A feature that is switched off is held at its mean, so it favours no item."""
        parts = design(columns) * [coefficients[name] for name in columns]
        idle = [ingredient_of(name) in off for name in columns]
        parts[:, idle] = parts[:, idle].sum(axis=0) / max(len(parts), 1)
        log_odds = np.clip(parts.sum(axis=1), -30, 30)
        return cls(tuple(columns), parts, 1 / (1 + np.exp(-log_odds)))


@dataclass(frozen=True, eq=False)
class Weights:
    sentences: Estimate  # the prior
    words: Estimate
    uses: np.ndarray  # words × USES: the chance of at least 1, 2... uses
    pairs: Estimate

    @classmethod
    def of(cls, features: Features, parameters: Parameters, off: Collection[str]) -> "Weights":
        known: dict[str, Estimate] = {}
        for name, columns in MODELS.items():
            known[name] = Estimate.of(columns(features, known), parameters.coefficients[name], off)
        again = known["repeats"].chance.reshape(USES - 1, -1)
        uses = np.minimum.accumulate(np.vstack([known["words"].chance, again])).T
        return cls(known["sentences"], known["words"], uses, known["pairs"])


def _sentences(features: Features, known: dict[str, Estimate]) -> Columns:
    return features.sentences


def _words(features: Features, known: dict[str, Estimate]) -> Columns:
    terms = features.terms
    prior = np.log(terms.by_word(known["sentences"].chance[terms.sentence]))
    return features.words | {
        "prior: log mean prior": prior,
        "prior: log mean prior, stop word": prior * ~terms.content,
    }


def _repeats(features: Features, known: dict[str, Estimate]) -> Columns:
    """Every word's second use, then every word's third, and so on."""
    terms = features.terms
    log_odds = np.tile(known["words"].parts.sum(axis=1), USES - 1)
    log_use = np.log(np.arange(2, USES + 1)).repeat(len(terms.stems))
    return {
        "base: constant": 1.0,
        "base: log use": log_use,
        "base: stop word": np.tile(~terms.content, USES - 1),
        "base: article or preposition": np.tile(terms.of_class("link"), USES - 1),
        "words: log odds": log_odds,
        "words: log odds, by log use": log_odds * log_use,
        "counts: log count": np.tile(np.log(terms.counts), USES - 1),
    }


def _pairs(features: Features, known: dict[str, Estimate]) -> Columns:
    terms = features.terms
    words = known["words"].chance
    first, second, _ = terms.pairs
    return features.pairs | {
        "prior: log mean prior": np.log(terms.by_pair(known["sentences"].chance[terms.sentence])),
        "words: log chance of the weaker word": np.log(np.minimum(words[first], words[second])),
    }


MODELS: dict[str, Callable[[Features, dict[str, Estimate]], Columns]] = {
    "sentences": _sentences,
    "words": _words,
    "repeats": _repeats,
    "pairs": _pairs,
}
