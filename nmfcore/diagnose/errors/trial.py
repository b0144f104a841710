"""What if: any choice of sentences, scored beside two summaries."""

from collections.abc import Iterable, Sequence

import numpy as np

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import SCORE_DECIMALS, Claim, gain, points, score_of
from nmfcore.diagnose.errors.contest import Side, contest, fits_budget, truncation
from nmfcore.support.wording import counted, listed


def what_if(
    analysis: Analysis, indices: Iterable[int], first: Side = "average", second: Side = "best-base"
) -> Claim:
    """Score any choice of sentences against two summaries.

    Parameters
    ----------
    analysis : Analysis
        Its document must have references.
    indices : iterable of int
        Sentences, from 0.
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.

    Returns
    -------
    Claim
        The first of its `summaries` is the chosen one.
    """
    settings = analysis.settings
    _ = analysis.scorer  # refuses a document without references
    others: dict[str, Summary] = {}
    for side in contest(analysis, first, second).sides:
        others[side.label] = side.summary
        if side.extract and gain(side.summary, side.extract):
            others[side.extract.label] = side.extract
    chosen = analysis.summary_of(indices, label="Ticked" if "Yours" in others else "Yours")
    comparisons = listed(_compared(chosen, other) for other in others.values())
    figures = {
        f"Yours minus {label}": points(gain(other, chosen), settings, signed=True)
        for label, other in others.items()
    }
    text = (
        f"Your sentences score {score_of(chosen)} {settings.metric_title}: {comparisons}. "
        f"They have {counted(chosen.words, 'word')}{_past_budget(analysis, chosen)}."
    )
    figures["Budget"] = str(settings.budget)
    return Claim("what if", text, (chosen, *others.values()), figures)


def _compared(chosen: Summary, other: Summary) -> str:
    gained = gain(other, chosen)
    if gained == 0:
        return f"the same as {other.label}"
    amount = points(abs(gained), chosen.settings)
    return f"{amount} {'more' if gained > 0 else 'less'} than {other.label}"


def _past_budget(analysis: Analysis, chosen: Summary) -> str:
    if limit := truncation(analysis):
        return f", of which ROUGE reads the first {limit}" if chosen.words > limit else ""
    if fits_budget(analysis, chosen.indices):
        return ""
    return f", and no method could take them all with a budget of {analysis.settings.budget}"


def toggle_gains(analysis: Analysis, chosen: Iterable[int], sentences: Sequence[int]) -> np.ndarray:
    """The change in score if each of `sentences`, alone, were put in or taken out.

    It is NaN where a user's metric would have to judge an empty summary, which few expect.
    """
    held = set(chosen)
    summaries = [list(held), *(list(held ^ {index}) for index in sentences)]
    scored = [bool(each) or analysis.settings.metric.is_rouge for each in summaries]
    scores = np.full(len(summaries), np.nan)
    scores[scored] = analysis.quality(
        each for each, ok in zip(summaries, scored, strict=True) if ok
    )
    return (scores[1:] - scores[0]).round(SCORE_DECIMALS)
