"""Other ways to score summaries. The checks of a gap and What if both use these.

Each function gives, for every way by name, one score for each text.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.metrics import MEASURES, ROUGE_METRICS
from nmfcore.rouge import Tally

Texts = Sequence[Sequence[str]]  # summaries, a sentence each
Scores = dict[str, np.ndarray]


def has_several_references(analysis: Analysis) -> bool:
    """References that differ only in letter case or punctuation are no second opinion."""
    return len(set(analysis.scorer.reference_tokens)) > 1


def on_each_reference(analysis: Analysis, texts: Texts) -> Scores:
    numbers = range(len(analysis.document.references))
    return _against(analysis, texts, {f"Reference {n + 1}": [n] for n in numbers})


def without_each_reference(analysis: Analysis, texts: Texts) -> Scores:
    numbers = range(len(analysis.document.references))
    groups = {f"Without reference {n + 1}": [m for m in numbers if m != n] for n in numbers}
    return _against(analysis, texts, groups)


def with_truncation_switched(analysis: Analysis, texts: Texts) -> Scores:
    settings = analysis.settings
    if not (settings.budget.words and settings.metric.is_rouge):
        return {}
    tally = _tally(analysis.changed(cut=not settings.cut), texts)
    return {"Whole summaries" if settings.cut else "Truncated summaries": _leading(analysis, tally)}


def in_other_metrics(analysis: Analysis, texts: Texts) -> Scores:
    settings = analysis.settings
    if not settings.metric.is_rouge:
        return {}
    columns = analysis.scorer.tally_texts(texts).values(settings.measure).T
    scores = dict(zip(ROUGE_METRICS.values(), columns, strict=True))
    del scores[settings.metric.label]
    return scores


def in_other_measures(analysis: Analysis, texts: Texts) -> Scores:
    settings = analysis.settings
    if not settings.metric.is_rouge:
        return {}
    tally = _tally(analysis, texts)
    others = (measure for measure in MEASURES if measure != settings.measure)
    return {settings.metric.title(each): _leading(analysis, tally, each) for each in others}


def _tally(analysis: Analysis, texts: Texts) -> Tally:
    return analysis.scorer.tally_texts(texts, lcs=analysis.settings.metric.name == "rougeL")


def _leading(analysis: Analysis, tally: Tally, measure: str | None = None) -> np.ndarray:
    column = list(ROUGE_METRICS).index(analysis.settings.metric.name)
    return tally.values(measure or analysis.settings.measure)[:, column]


def _against(analysis: Analysis, texts: Texts, groups: Mapping[str, list[int]]) -> Scores:
    """The leading metric against each group of references."""
    if not has_several_references(analysis):
        return {}
    metric = analysis.settings.metric
    scores = {}
    if metric.is_rouge:
        tally = _tally(analysis, texts)
        for name, group in groups.items():
            part = Tally(tally.hits[:, group], tally.reference_sizes[group], tally.summary_sizes)
            scores[name] = _leading(analysis, part)
        return scores
    for name, group in groups.items():
        references = [analysis.document.references[number] for number in group]
        scores[name] = np.array([metric.judge(" ".join(text), references) for text in texts])
    return scores
