"""Scoring one document's summaries in every column of a study's rows."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from nmfcore.document import Document
from nmfcore.methods.selection import Indices
from nmfcore.metrics import MEASURES, Metric
from nmfcore.rouge import Scorer, Tally
from nmfcore.studies.columns import ROUGE_COLUMNS, own_columns, score_column
from nmfcore.studies.design import Design
from nmfcore.support.functions import FunctionError
from nmfcore.text import words_of

T = TypeVar("T")
Text = Sequence[str]  # a summary, a sentence each


class Marker:
    """Scores each distinct summary once, and notes the users' functions that fail."""

    def __init__(self, document: Document, design: Design) -> None:
        settings = design.settings
        self.columns = [*ROUGE_COLUMNS, *own_columns(design)]
        leading = score_column(settings.metric, settings.measure, settings.cut)
        self.leading = self.columns.index(leading)
        self.faults: dict[str, str] = {}  # by "method NAME" or "metric NAME"
        self._document = document
        self._metrics = design.own_metrics
        self._limit = settings.words
        self._scorers: dict[int | None, Scorer] = {None: Scorer(document)}
        self._longest_reference = max(len(words_of(text)) for text in document.references)
        self._scores: dict[Indices, np.ndarray] = {}

    def attempt(self, who: str, compute: Callable[[], T]) -> T | None:
        """None if a user's function fails, now or earlier on this document."""
        if who not in self.faults:
            try:
                return compute()
            except FunctionError as error:
                self.faults[who] = str(error)
        return None

    def failed_columns(self) -> list[str]:
        failed = (metric for metric in self._metrics if f"metric {metric.name}" in self.faults)
        return [score_column(metric, "", True) for metric in failed]

    def scores(self, summaries: Sequence[Indices]) -> np.ndarray:
        """Summaries × `columns`, for choices of the document's sentences."""
        if new := [summary for summary in dict.fromkeys(summaries) if summary not in self._scores]:
            rouge = [_values(self._scorer(limit).tally(new)) for limit in (self._limit, None)]
            texts = [[self._document.sentences[index] for index in summary] for summary in new]
            self._scores.update(zip(new, self._joined(rouge, texts), strict=True))
        return np.array([self._scores[summary] for summary in summaries])

    def text_scores(self, texts: Sequence[Text], longest: int) -> np.ndarray:
        """The same for texts as given, of which the `longest` has so many words."""
        whole = _values(self._scorer(None).tally_texts(texts))
        if self._limit is None or max(longest, self._longest_reference) <= self._limit:
            return self._joined([whole, whole], texts)
        return self._joined([_values(self._scorer(self._limit).tally_texts(texts)), whole], texts)

    def _scorer(self, limit: int | None) -> Scorer:
        if limit not in self._scorers:
            self._scorers[limit] = Scorer(self._document, limit)
        return self._scorers[limit]

    def _joined(self, rouge: Sequence[np.ndarray], texts: Sequence[Text]) -> np.ndarray:
        own = [[[self._judged(metric, text)] for text in texts] for metric in self._metrics]
        return np.concatenate([*rouge, *own], axis=1)

    def _judged(self, metric: Metric, text: Text) -> float:
        references = self._document.references
        who = f"metric {metric.name}"
        value = self.attempt(who, lambda: metric.judge(" ".join(text), references))
        return np.nan if value is None else value


def _values(tally: Tally) -> np.ndarray:
    return np.concatenate([tally.values(measure) for measure in MEASURES], axis=1)
