"""The paper's six ways from many models' scores to one order."""

from functools import partial

import numpy as np

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.method import Parts, Ties, combiner
from nmfcore.methods.scores import term_relevance
from nmfcore.settings import RANKING_KS, TIE_ORDERS


def _by_mean_score(analysis: Evidence) -> Ties:
    return Ties("higher mean score first, then earlier sentence", analysis.scores.mean(axis=0))


def _every_model(analysis: Evidence, _sentence: int, of_tie_break: bool = False) -> Parts:
    weights: dict[int | str, float] = dict.fromkeys(range(analysis.size), 1 / analysis.size)
    return Parts(weights, analysis.settings.score, of_tie_break=of_tie_break)


def _models_at(quantile: float, analysis: Evidence, sentence: int) -> Parts:
    """The one or two models between whose scores the quantile lies."""
    order = np.argsort(analysis.scores[:, sentence], kind="stable").tolist()
    below, upper_weight = divmod(quantile * (analysis.size - 1), 1)
    weights = (1 - upper_weight, upper_weight) if upper_weight else (1,)
    return Parts(dict(zip(order[int(below) :], weights, strict=False)), analysis.settings.score)


_mean_as_tie_break = partial(_every_model, of_tie_break=True)


@combiner(colour="#0072B2", value="mean score", working="scores", parts=_every_model)
def average(analysis: Evidence) -> np.ndarray:
    return analysis.scores.mean(axis=0)


@combiner(
    colour="#56B4E9",
    value="median score",
    working="scores",
    ties=_by_mean_score,
    parts=partial(_models_at, 0.5),
)
def median(analysis: Evidence) -> np.ndarray:
    return np.median(analysis.scores, axis=0)


@combiner(
    colour="#44AA99",
    value="75th percentile",
    working="scores",
    ties=_by_mean_score,
    parts=partial(_models_at, 0.75),
)
def quartile(analysis: Evidence) -> np.ndarray:
    return np.percentile(analysis.scores, 75, axis=0)


def modal_ranks(ranks: np.ndarray) -> np.ndarray:
    """Each sentence's most frequent rank; of equally frequent ranks, the best."""
    ordered = np.sort(ranks, axis=0)
    rows = np.arange(len(ordered))[:, None]
    run_starts = np.where(np.diff(ordered, axis=0, prepend=0) != 0, rows, 0)
    run_lengths = rows - np.maximum.accumulate(run_starts, axis=0)
    return ordered[run_lengths.argmax(axis=0), np.arange(ordered.shape[1])]


@combiner(
    colour="#CC79A7",
    value="most frequent rank",
    lower_is_better=True,
    working="ranks",
    ties=_by_mean_score,
    parts=_mean_as_tie_break,
)
def voting(analysis: Evidence) -> np.ndarray:
    return modal_ranks(analysis.ranks)


def _ranking_ties(analysis: Evidence) -> Ties:
    order = analysis.settings.tie_order
    match order:
        case "shuffle":
            return Ties(TIE_ORDERS[order], analysis.random_scores(1, purpose=1)[0])
        case "later":
            return Ties(TIE_ORDERS[order], np.arange(len(analysis.document.sentences)))
        case "earlier":
            return Ties(TIE_ORDERS[order])
    return _by_mean_score(analysis)


def _ranking_parts(analysis: Evidence, sentence: int) -> Parts:
    by_score = analysis.settings.tie_order == "score"
    return _mean_as_tie_break(analysis, sentence) if by_score else Parts()


def _ranking_note(analysis: Evidence) -> str:
    return f"Here k is {RANKING_KS[analysis.settings.ranking_k]}."


@combiner(
    colour="#999933",
    value="times in the top k",
    working="counts",
    ties=_ranking_ties,
    parts=_ranking_parts,
    note=_ranking_note,
)
def ranking(analysis: Evidence) -> np.ndarray:
    if analysis.settings.ranking_k == "topics":
        return (analysis.ranks <= analysis.topics).sum(axis=0)
    return analysis.selector.counts(analysis.base_summaries)


def _stacked_model(_analysis: Evidence, _sentence: int) -> Parts:
    return Parts({"stacking": 1})


def _stacking_note(analysis: Evidence) -> str:
    rows = sum(fit.topics for fit in analysis.fits)
    note = f"Stacking factorizes all {rows:,} base topics again into {min(analysis.topics, rows)}."
    note += " It always scores by NMF-TR, because its model has no H over the sentences."
    if analysis.settings.diversity != "fixed":
        note += " Stacking with varying topic counts is our addition to the paper."
    return note


@combiner(
    colour="#8866DD",
    value="stacked score",
    working="scores",
    ties=_by_mean_score,
    parts=_stacked_model,
    note=_stacking_note,
    stacks=True,
)
def stacking(analysis: Evidence) -> np.ndarray:
    return term_relevance(analysis.matrix.boolean, [analysis.stacked])[0]
