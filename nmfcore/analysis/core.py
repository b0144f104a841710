"""An ensemble with its methods and metrics: rankings, summaries and their scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from nmfcore.analysis.caching import cached, remembered
from nmfcore.analysis.ensemble import Ensemble
from nmfcore.analysis.summary import Summary
from nmfcore.document import Document
from nmfcore.methods import Method, MethodLike, Ranking, method_of, systems
from nmfcore.methods.selection import Indices
from nmfcore.metrics import Metric, MetricFunction
from nmfcore.plugins import Plugin, Plugins
from nmfcore.rouge import Scorer
from nmfcore.settings import Settings, Stage
from nmfcore.settings.keywords import takes_settings
from nmfcore.support.cache import lazy
from nmfcore.support.functions import label_of
from nmfcore.support.progress import Progress, check_progress
from nmfcore.support.validation import InputError, check_choice, check_count, check_sentence_index
from nmfcore.support.wording import counted


class Analysis(Ensemble):
    """One document under one choice of settings. `nmfcore.analyze` makes it.

    Every part is computed on first use, and shared with the variants made by `changed`.
    Shared arrays are read-only.

    Attributes
    ----------
    document : Document
    settings : Settings
    matrix : TermMatrix
        `.A` is the sparse matrix of terms by sentences, and `.terms` names its rows.
    topics : int
        The number of topics, r.
    fits : tuple of Factorization
        The base models. `baseline` is NMF-TR's model, and `stacked` is Stacking's.
    scores, ranks : ndarray of shape (models, sentences)
        Each base model's scores, and its ranks from 1.
    base_summaries : tuple of tuple of int
        Each base model's summary, as sentence indices.
    methods : mapping of str to Method
        The built-in methods, those of the plug-ins, and the document's outside systems.
    """

    def __repr__(self) -> str:
        sentences = counted(len(self.document.sentences), "sentence")
        return f"<Analysis of {self.document.id}, {sentences}; {self.settings.signature}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The finished models travel too. The cache and the callback belong to this process.
        fields = {"threads": self.threads, "plugins": self.plugins, "limit": self.limit}
        return _restored, (self.document, self.settings, fields, list(self._finished_fits()))

    @takes_settings(Settings)
    def changed(self, **settings: Any) -> "Analysis":
        """The same document with other settings. Only what those affect is computed again.

        Parameters
        ----------
        **settings

        Returns
        -------
        Analysis
        """
        return self.replaced(settings=self.plugins.settings(self.settings, **settings))

    @lazy
    def methods(self) -> Mapping[str, Method]:
        names = [output.system for output in self.document.outputs]
        return self.plugins.methods_with(names)

    @property
    def combiners(self) -> tuple[Method, ...]:
        """The built-in combiners, then those of the plug-ins."""
        return tuple(method for method in self.methods.values() if method.kind == "combiner")

    @property
    def own_metrics(self) -> tuple[Metric, ...]:
        """What tables show beside ROUGE: the plug-ins' metrics and the leading one."""
        metrics = dict.fromkeys([self.settings.metric, *self.plugins.own_metrics])
        return tuple(metric for metric in metrics if not metric.is_rouge)

    def method(self, given: MethodLike) -> Method:
        """The method that a name, in any letter case, or a function stands for."""
        if isinstance(given, Method) or callable(given):
            return method_of(given)
        return self.methods[check_choice("the method", given, self.methods)]

    @property
    @cached(Stage.ROUGE)
    def scorer(self) -> Scorer:
        """ROUGE against the references; an InputError if there are none."""
        return Scorer(self.document, self.settings.cut_at)

    def quality(
        self, summaries: Iterable[Sequence[int]], metric: Metric | None = None
    ) -> np.ndarray:
        """Each choice of sentences' value in a metric: by default, in the leading one."""
        metric = metric or self.settings.metric
        if metric.is_rouge:
            return self.scorer.values(summaries, metric.name, self.settings.measure)
        texts = (" ".join(self._sentences(sorted(indices))) for indices in summaries)
        return np.array([self._judged(metric, text) for text in texts])

    def evaluate(self, summary: Summary, metric: str | Metric | MetricFunction) -> float:
        """A summary's value in any metric.

        Parameters
        ----------
        summary : Summary
            A summary of this document.
        metric : str or callable
            A metric's name, or a function of the summary's text and the references.

        Returns
        -------
        float
        """
        chosen = self.plugins.metric(metric)
        if chosen.is_rouge:
            rouge = self.scorer.score_text(summary.sentences)
            return rouge.values(self.settings.measure)[chosen.name]
        return self._judged(chosen, summary.text)

    @remembered
    def _judged(self, metric: Metric, text: str) -> float:
        return metric.judge(text, self.scorer.document.references)

    @property
    @remembered
    def base_quality(self) -> np.ndarray:
        """Each base summary's value in the leading metric."""
        return self.quality(self.base_summaries)

    @property
    def best_model(self) -> int:
        """The index of the first base model whose summary scores best against the references."""
        if not self.document.references:
            raise InputError("the best base summary is chosen with references, and there are none")
        return int(self.base_quality.argmax())

    def ranking(self, method: MethodLike = "average") -> Ranking:
        """A method's value for each sentence, and its order of the sentences.

        Parameters
        ----------
        method : str or callable, default "average"
            A method's name, or a function of the analysis that gives each sentence a value.

        Returns
        -------
        Ranking
            `.values`, and `.order` from the best sentence to the worst.
        """
        return self._ranking(self.method(method))

    @remembered
    def _ranking(self, method: Method) -> Ranking:
        return method.rank(self)

    @remembered
    def sources(self, system: str) -> systems.Sources:
        """Where an outside system's summary stands in the document."""
        return systems.find_sources(self.document, system)

    def indices(self, method: MethodLike = "average") -> Indices:
        """A method's summary as sentence indices, without scoring it."""
        chosen = self.method(method)
        if chosen.kind == "system":
            return self.sources(chosen.name).indices
        return self.selector.select(self.ranking(chosen).order, self.settings.budget)

    def summary(
        self, method: MethodLike = "average", words: int | None = None, sentences: int | None = None
    ) -> Summary:
        """A method's summary, scored if the document has references.

        Parameters
        ----------
        method : str or callable, default "average"
            The name of a method or an outside system, or a function of the analysis that gives
            each sentence a value, higher for a better sentence.
        words, sentences : int, optional
            A budget in place of the settings' one.

        Returns
        -------
        Summary
        """
        if words is not None or sentences is not None:
            return self.changed(words=words, sentences=sentences).summary(method)
        chosen = self.method(method)
        if chosen.kind != "system":
            return self.summary_of(self.indices(chosen), chosen.name, chosen.label)
        found = self.sources(chosen.name)
        return self._scored(chosen.name, chosen.label, found.indices, found.text, found.is_extract)

    def summary_of(
        self, indices: Iterable[int], method: str = "chosen", label: str | None = None
    ) -> Summary:
        """Any choice of sentences as a scored summary.

        Parameters
        ----------
        indices : iterable of int
            Sentences, from 0, in any order.
        method, label : str, optional
            What to call it, in code and for people.

        Returns
        -------
        Summary
        """
        chosen = _checked_indices(indices, len(self.document.sentences))
        label = label or label_of(method.replace("-", " "))
        return self._scored(method, label, chosen, self._sentences(chosen))

    def _sentences(self, indices: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.document.sentences[index] for index in indices)

    def _scored(
        self, name: str, label: str, indices: Indices, text: tuple[str, ...], extract: bool = True
    ) -> Summary:
        rouge = quality = None
        if self.document.references:
            metric = self.settings.metric
            rouge = self.scorer.score_text(text)
            if metric.is_rouge:
                quality = rouge.values(self.settings.measure)[metric.name]
            else:
                quality = self._judged(metric, " ".join(text))
        return Summary(name, indices, text, rouge, self.settings, label, quality, extract)


def _checked_indices(indices: Any, total: int) -> Indices:
    given: list[Any] = list(indices) if isinstance(indices, Iterable) else [None]
    if not all(isinstance(index, Integral) and not isinstance(index, bool) for index in given):
        raise InputError(f"give sentence indices, such as [0, 2], not {repr(indices)[:40]}")
    for index in given:
        check_sentence_index(index, total)
    return tuple(sorted(set(map(int, given))))


def _restored(document: Document, settings: Settings, fields: dict, fits: list) -> Analysis:
    analysis = Analysis(document, settings, **fields)
    analysis._finished_fits().extend(fits)
    return analysis


@dataclass(frozen=True)
class _Keywords(Settings):
    """What type checkers take as the keywords of `analyze`."""

    plugins: Plugin | Iterable[Plugin] = ()
    threads: int | None = None
    progress: Progress | None = None


@takes_settings(_Keywords)
def analyze(
    document: Document,
    models: int = 100,
    seed: int = 0,
    *,
    plugins: Plugin | Iterable[Plugin] = (),
    threads: int | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Analysis:
    """Begin the analysis of a document. The base models are fitted when they are first needed.

    Parameters
    ----------
    document : Document
        From `nmfcore.load` or `Document.from_text`.
    models : int, default 100
        The number of base models in the ensemble.
    seed : int, default 0
        The seed of every random choice.
    plugins : paths or functions, optional
        Methods and metrics that then have a name, and appear in tables and figures beside ours.
    threads : int, optional
        The number of threads that fit models. By default, one for each core.
    progress : callable, optional
        Called with (done, total) while models are fitted. It can raise to stop the fit.
    **settings

    Returns
    -------
    Analysis
    """
    if not isinstance(document, Document):
        raise InputError("analyze takes a Document: use Document.from_text or nmfcore.load")
    check_progress(progress)
    if threads is not None:
        check_count("threads", threads, 1)
    loaded = Plugins.of(plugins)
    chosen = loaded.settings(Settings(), models=models, seed=seed, **settings)
    analysis = Analysis(document, chosen, progress=progress, threads=threads, plugins=loaded)
    _ = analysis.matrix  # refuses a document that has no terms
    return analysis
