"""The scale experiment: WH does not fix the scale of a topic, yet a score may depend on it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.topics.description import topic_of
from nmfcore.diagnose.topics.reconstruction import error_of, product_of
from nmfcore.factorize import Factorization
from nmfcore.methods.scores import shares
from nmfcore.methods.selection import Indices

FACTORS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
TRIED_TOPICS = 40
SIDES = {False: "As fitted", True: "Rescaled"}


@dataclass(frozen=True)
class Outcome:
    """What an ensemble's models wrote.

    Attributes
    ----------
    distinct : int
        The number of different base summaries.
    rank_range : float
        A sentence's worst rank minus its best, averaged over the sentences.
    base_quality, average_quality : float or None
        The base summaries' mean and Average's value in the leading metric; None without references.
    """

    distinct: int
    rank_range: float
    base_quality: float | None
    average_quality: float | None


@dataclass(frozen=True, repr=False)
class ScaleEffect:
    """The `Outcome` of the same models as `fitted`, and `rescaled`."""

    fitted: Outcome
    rescaled: Outcome

    def __repr__(self) -> str:
        return f"<ScaleEffect: {self.fitted.distinct} summaries become {self.rescaled.distinct}>"


@dataclass(frozen=True, eq=False)
class Reading:
    """One model's scores and summary, a topic's share of W, and the error of WH measured afresh."""

    scores: np.ndarray
    summary: Indices
    share: float
    error: float


@dataclass(frozen=True, repr=False)
class ScaledTopic:
    """A model with one topic scaled by hand.

    Attributes
    ----------
    before, after : Reading
        Each has `.scores`, `.summary`, the topic's `.share` of W, and the model's `.error`.
    drift : float
        The largest change in a cell of WH.
    """

    before: Reading
    after: Reading
    drift: float

    def __repr__(self) -> str:
        return f"<ScaledTopic: the summary {self.before.summary} becomes {self.after.summary}>"


def factor_label(factor: float) -> str:
    return f"× {factor:g}" if factor >= 1 else f"÷ {1 / factor:g}"


def both_sides(analysis: Analysis) -> list[Analysis]:
    """The same models as fitted, and rescaled."""
    return [analysis.changed(rescale=rescale) for rescale in SIDES]


def rank_range(analysis: Analysis) -> float:
    return float(np.ptp(analysis.ranks, axis=0).mean())


def _outcome(analysis: Analysis) -> Outcome:
    base = float(analysis.base_quality.mean()) if analysis.document.references else None
    distinct = len(set(analysis.base_summaries))
    return Outcome(distinct, rank_range(analysis), base, analysis.summary("average").quality)


@remembered
def scale_effect(analysis: Analysis) -> ScaleEffect:
    """The same fitted models, scored as the solver left them and with unit rows of H.

    Parameters
    ----------
    analysis : Analysis
        Its `rescale` setting is ignored.

    Returns
    -------
    ScaleEffect
    """
    return ScaleEffect(*map(_outcome, both_sides(analysis)))


def _scaled(fit: Factorization, topic: int, factor: float) -> Factorization:
    return fit.scaled(np.where(np.arange(fit.topics) == topic, factor, 1))


def _read(analysis: Analysis, fit: Factorization, topic: int, product: csr_array) -> Reading:
    scores = analysis.scores_of([fit])
    share = float(shares(fit.topic_mass)[topic])
    return Reading(scores[0], analysis.select(scores)[0], share, error_of(analysis, product))


@remembered
def scale_topic(analysis: Analysis, topic: int, factor: float, model: int = 0) -> ScaledTopic:
    """Multiply one column of a model's W by a factor, and divide that row of H by it.

    Parameters
    ----------
    analysis : Analysis
        The model is taken as fitted, since rescaling would undo the factor.
    topic : int
        The topic's index in the model.
    factor : float
        A positive number.
    model : int, default 0
        The base model's index.

    Returns
    -------
    ScaledTopic
    """
    fitted = analysis.changed(rescale=False)
    fit = fitted.model(model)
    scaled = _scaled(fit, topic_of(fitted, model, topic).index, factor)
    product = product_of(fit)
    scaled_product = product_of(scaled)
    return ScaledTopic(
        _read(analysis, fit, topic, product),
        _read(analysis, scaled, topic, scaled_product),
        float(abs(product - scaled_product).max()),
    )


@remembered
def telling_topic(analysis: Analysis, model: int = 0) -> tuple[int, float]:
    """A heavy topic and the least of `FACTORS` above 1 that change the summary, if any does."""
    fitted = analysis.changed(rescale=False)
    fit = fitted.model(model)
    topics = np.sort(np.argsort(-fit.topic_mass, kind="stable")[:TRIED_TOPICS]).tolist()
    for factor in FACTORS[FACTORS.index(1) + 1 :]:
        scores = analysis.scores_of(_scaled(fit, topic, factor) for topic in topics)
        for topic, summary in zip(topics, analysis.select(scores), strict=True):
            if summary != fitted.base_summaries[model]:
                return topic, factor
    return int(fit.topic_mass.argmax()), FACTORS[-1]
