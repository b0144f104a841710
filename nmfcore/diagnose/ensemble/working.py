"""How one method gets from its values to its summary."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.methods import Method, MethodLike
from nmfcore.support.functions import blaming

SIGNIFICANT_DIGITS = 4
MOST_DECIMALS = 20


@dataclass(frozen=True, eq=False)
class Working:
    """A method's order of the sentences. Each sequence runs from its first rank to its last."""

    method: Method
    order: np.ndarray
    values: np.ndarray
    texts: tuple[str, ...]  # the values, each with the digits that tell it from its neighbours
    tied_with: np.ndarray
    taken: np.ndarray
    spent: np.ndarray  # the summary's words or sentences so far, in the budget's unit
    boundary: int  # the rank of the last sentence taken
    next_rank: int | None  # the rank of the next that would be, with more budget
    behind: str  # what shares an axis with the values: base "scores", "ranks", "counts" or ""


def usual_decimals(values: np.ndarray) -> int:
    finite = values[np.isfinite(values)]
    if np.array_equal(finite, finite.round()):
        return 0
    whole_digits = math.floor(math.log10(abs(finite).max())) + 1
    return max(SIGNIFICANT_DIGITS - whole_digits, 1)


def _written(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}" if decimals <= MOST_DECIMALS else repr(value)


def deciding_digits(values: Sequence[float], decimals: int) -> tuple[str, ...]:
    """Write values so that each pair of neighbours compares as the values do."""
    distinct = sorted(set(map(float, values)))
    places = dict.fromkeys(distinct, decimals)
    while unclear := [
        (lower, higher)
        for lower, higher in pairwise(distinct)
        if float(_written(lower, places[lower])) >= float(_written(higher, places[higher]))
    ]:
        for lower, higher in unclear:
            is_even = places[lower] == places[higher]
            places[lower] = places[higher] = max(places[lower], places[higher]) + is_even
    texts = (_written(float(value), places[float(value)]) for value in values)
    return tuple(text.replace("inf", "∞").replace("-", "−") for text in texts)


def _behind(analysis: Analysis, method: Method) -> str:
    if method.working not in ("scores", "ranks", "counts"):
        return ""
    if method.working == "scores" and method.parts:
        # One that keeps its own kind of score has other units than the base models.
        with blaming(method.name, method.parts):
            score = method.parts(analysis, 0).score
        return "scores" if score == analysis.settings.score else ""
    return method.working


@remembered
def working(analysis: Analysis, method: MethodLike = "average") -> Working:
    chosen = analysis.method(method)
    ranking = analysis.ranking(chosen)
    order = ranking.order
    values = ranking.values[order]
    taken = np.isin(order, analysis.indices(chosen))
    in_words = analysis.settings.budget.unit == "words"
    costs = np.array(analysis.selector.lengths)[order] if in_words else 1
    boundary = int(np.flatnonzero(taken).max(initial=-1)) + 1
    originals = np.array(analysis.selector.originals)[order]
    waiting = np.flatnonzero(~np.isin(originals, originals[taken]))
    return Working(
        method=chosen,
        order=order,
        values=values,
        texts=deciding_digits(values.tolist(), usual_decimals(values)),
        tied_with=ranking.tied_with[order],
        taken=taken,
        spent=np.cumsum(taken * costs),
        boundary=boundary,
        next_rank=int(waiting[0]) + 1 if len(waiting) else None,
        behind=_behind(analysis, chosen),
    )
