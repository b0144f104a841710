"""Which sentences each base model chose, with the models in the order of their scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import SCORE_DECIMALS
from nmfcore.diagnose.ensemble.comparison import standing, summary_by
from nmfcore.diagnose.ensemble.ranks import chosen_by, distinct_summaries
from nmfcore.methods import Method, MethodLike

USUAL_ROWS = 16
METHOD_WIDTH = 0.03  # of all the models' columns together


@dataclass(frozen=True, eq=False)
class Column:
    """A base model's summary, or a method's."""

    indices: tuple[int, ...]
    quality: float | None
    model: int | None = None
    method: Method | None = None

    @property
    def label(self) -> str:
        if self.method is None:
            return f"Model {(self.model or 0) + 1}"
        return self.method.compared_label


@dataclass(frozen=True, eq=False)
class Choices:
    """Sentences × summaries, the best summary first; without references, the most frequent."""

    columns: tuple[Column, ...]
    edges: np.ndarray  # between the columns, from 0 to 1. A method's stays wide enough to see
    sentences: tuple[int, ...]  # those to draw: first the ones that go with high scores
    rare: int  # how many more some base model chose
    held: np.ndarray  # `sentences` × columns

    @property
    def first_model(self) -> int | None:
        return next(column.model for column in self.columns if not column.method)


@remembered
def score_differences(analysis: Analysis) -> np.ndarray:
    """For each sentence, the mean score of the base summaries with it minus that of the rest.

    NaN where all of them hold it, or none does.
    """
    share = chosen_by(analysis).mean(axis=0)
    variance = np.where((share > 0) & (share < 1), share * (1 - share), np.nan)
    return (score_covariances(analysis) / variance).round(SCORE_DECIMALS)


@remembered
def score_covariances(analysis: Analysis) -> np.ndarray:
    """How much each sentence goes with high scores. Unlike a difference, it is small if rare."""
    centred = analysis.base_quality - analysis.base_quality.mean()
    return centred @ chosen_by(analysis) / analysis.size


def _model_columns(analysis: Analysis) -> list[Column]:
    """Equal summaries stand together."""
    found = distinct_summaries(analysis)
    if not analysis.document.references:
        return [Column(each.indices, None, model) for each in found for model in each.models]
    quality = analysis.base_quality
    ranked = sorted(found, key=lambda each: (-quality[each.models[0]], each.models[0]))
    return [Column(each.indices, quality[m], m) for each in ranked for m in each.models]


def _place(analysis: Analysis, method: Method, summary: Summary) -> int:
    """How many models stand before a method: the better ones, and half of those level with it."""
    if summary.quality is None:
        return 0
    found = standing(analysis, method)
    return found.loses_to + found.ties // 2


def _columns(analysis: Analysis, methods: Sequence[Method]) -> list[Column]:
    columns = _model_columns(analysis)
    summaries = {method: summary_by(analysis, method) for method in methods}
    best_first = sorted(summaries, key=lambda method: -(summaries[method].quality or 0))
    for method in reversed(best_first):
        summary = summaries[method]
        column = Column(summary.indices, summary.quality, method=method)
        columns.insert(_place(analysis, method, summary), column)
    return columns


def _rows(
    analysis: Analysis, columns: Sequence[Column], including: Sequence[int]
) -> tuple[list[int], int]:
    """The sentences of the methods and the first model, and the most chosen; and how many more."""
    counts = chosen_by(analysis).sum(axis=0)
    first_model = next(column for column in columns if not column.method)
    named = [first_model, *(column for column in columns if column.method)]
    shown = {index for column in named for index in column.indices}
    weights = counts
    if analysis.document.references:
        weights = score_covariances(analysis).round(SCORE_DECIMALS)
        if weights.any():
            shown.add(int(abs(weights).argmax()))
    others = [at for at in np.argsort(-counts, kind="stable").tolist() if counts[at]]
    others = [at for at in others if at not in shown]
    room = max(USUAL_ROWS - len(shown), USUAL_ROWS // 4)
    shown |= {*others[:room], *including}
    rows = sorted(shown, key=lambda at: (-weights[at], -counts[at], at))
    return rows, len({*others} - shown)


@remembered
def choices(
    analysis: Analysis,
    methods: Sequence[MethodLike] = ("average", "nmf-tr"),
    including: Sequence[int] = (),
) -> Choices:
    """`including` names sentences to draw even if few models or none chose them."""
    # An oracle picks one of the base summaries, which has its column already.
    outsiders = [each for each in map(analysis.method, methods) if each.kind != "oracle"]
    columns = _columns(analysis, outsiders)
    rows, rare = _rows(analysis, columns, including)
    method_width = max(METHOD_WIDTH * analysis.size, 1)
    edges = np.cumsum([0, *(method_width if column.method else 1 for column in columns)])
    holdings = [set(column.indices) for column in columns]
    held = np.array([[index in holding for holding in holdings] for index in rows])
    return Choices(tuple(columns), edges / edges[-1], tuple(rows), rare, held)
