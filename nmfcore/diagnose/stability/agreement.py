"""The stability measures of topic modelling, for one ensemble."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import overlap
from nmfcore.diagnose.stability import measures
from nmfcore.diagnose.topics.reconstruction import is_usable
from nmfcore.diagnose.topics.rows import live_loads
from nmfcore.factorize import Factorization

# Pairs grow with the square of the models, and a pair's cost with the square of the topics.
MOST_PAIRED = 25
FEWEST_MODELS = 5
PAIRED_TOPICS = 6_000
MOST_SUMMARIES = 200
READ_CELLS = 30_000_000

READINGS = {
    "ADSD": f"Top-{measures.TOP_TERMS} terms that only one of two models uses, over r·t. "
    "0 is the same vocabulary.",
    "ATS": "Jaccard overlap of matched topics' top terms. 1 is the same topics.",
    "PNMI": "Agreement on which sentences share a strongest topic. 1 is the same grouping.",
    "Dispersion": "1 if any two sentences are together always or never, 0 if half the time. "
    "Many small topics push it up.",
    "Cophenetic correlation": "How well a tree fits the consensus matrix. 1 is clean groups.",
    "Kendall's W": "Agreement of the sentence ranks. 1 is one order, 0 is no common order.",
    "Summary overlap": "Sentences in both of two summaries, over those in either. 1 is the same.",
    "Distinct summaries": "How many different summaries the models wrote. 1 is stable.",
    "Selection frequency": "The share of models that choose a sentence, averaged over those "
    "ever chosen. 1 is stable.",
}


@dataclass(frozen=True)
class Measure:
    value: float | None  # None where it is undefined, as with one model
    models: int  # how many base models it was taken over


@dataclass(frozen=True, eq=False, repr=False)
class Consensus:
    """How often the base models put two sentences in one topic.

    Attributes
    ----------
    matrix : ndarray of shape (sentences, sentences)
        The share of models in which both have the same strongest topic, in document order.
    order : ndarray
        The sentences as the leaves of the matrix's average-linkage tree.
    dispersion : float
    cophenetic : float or None
        None where the distances do not vary.
    models : int
        How many models were read.
    """

    matrix: np.ndarray
    order: np.ndarray
    dispersion: float
    cophenetic: float | None
    models: int

    def __repr__(self) -> str:
        return f"<Consensus of {len(self.order):,} sentences, dispersion {self.dispersion:.3f}>"


def read_models(analysis: Analysis, most: int | None = None) -> list[int]:
    """The models whose factors are read: all or, where those are large, an even sample."""
    cells = int(analysis.topic_counts.max()) * sum(analysis.matrix.A.shape)
    affordable = max(FEWEST_MODELS, READ_CELLS // cells)
    return measures.evenly(analysis.size, min(affordable, most or affordable))


def paired_fits(fits: Sequence[Factorization]) -> list[Factorization]:
    """The even sample of models that are compared pair by pair. Empty topics are left out."""
    affordable = max(FEWEST_MODELS, PAIRED_TOPICS // max(fit.topics for fit in fits))
    usable = list(filter(is_usable, fits))
    chosen = measures.evenly(len(usable), min(affordable, MOST_PAIRED))
    return [usable[at].rescaled() for at in chosen]


def _unscaled_fits(analysis: Analysis) -> tuple[Factorization, ...]:
    return analysis.changed(rescale=False).sound_fits


@remembered
def consensus_matrix(analysis: Analysis) -> Consensus:
    """How often two sentences have the same strongest topic, which is taken after rescaling.

    Parameters
    ----------
    analysis : Analysis
        Of a long document, an even sample of the models is read.

    Returns
    -------
    Consensus
    """
    fits = _unscaled_fits(analysis)
    models = read_models(analysis)
    labels = [measures.strongest_topics(live_loads(fits[model])) for model in models]
    matrix = measures.consensus(labels)
    order, cophenetic = measures.cluster(matrix)
    return Consensus(matrix, order, measures.dispersion(matrix), cophenetic, len(models))


@remembered
def topic_measures(analysis: Analysis) -> dict[str, Measure]:
    """The measures of the topics, none of which depends on scale."""
    fits = paired_fits(_unscaled_fits(analysis))
    together = consensus_matrix(analysis)
    terms = [measures.top_terms(fit.W) for fit in fits]
    labels = [measures.strongest_topics(live_loads(fit)) for fit in fits]
    return {
        "ADSD": Measure(measures.over_pairs(measures.descriptor_difference, terms), len(fits)),
        "ATS": Measure(measures.over_pairs(measures.term_stability, terms), len(fits)),
        "PNMI": Measure(measures.over_pairs(measures.mutual_information, labels), len(fits)),
        "Dispersion": Measure(together.dispersion, together.models),
        "Cophenetic correlation": Measure(together.cophenetic, together.models),
    }


@remembered
def summary_measures(analysis: Analysis) -> dict[str, Measure]:
    """The measures of the ranks and the summaries, which follow the `rescale` setting."""
    summaries = analysis.base_summaries
    size = analysis.size
    chosen = analysis.selector.counts(summaries) / size
    paired = [summaries[model] for model in measures.evenly(size, MOST_SUMMARIES)]
    return {
        "Kendall's W": Measure(measures.kendalls_w(analysis.ranks), size),
        "Summary overlap": Measure(measures.over_pairs(overlap, paired), len(paired)),
        "Distinct summaries": Measure(len(set(summaries)), size),
        "Selection frequency": Measure(float(chosen[chosen > 0].mean()), size),
    }


def stability_table(analysis: Analysis) -> pd.DataFrame:
    """Every stability measure, for the models as fitted and rescaled.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each measure, with the number of models read and a line on how to read it.
        A value that is undefined, as with one model, is NaN.
    """
    fitted = analysis.changed(rescale=False)
    before = topic_measures(fitted) | summary_measures(fitted)
    after = topic_measures(fitted) | summary_measures(analysis.changed(rescale=True))
    rows = [
        (name, before[name].value, after[name].value, before[name].models, reading)
        for name, reading in READINGS.items()
    ]
    columns = ["Measure", "As fitted", "Rescaled", "Models", "How to read it"]
    return pd.DataFrame(rows, columns=columns).astype({"As fitted": float, "Rescaled": float})
