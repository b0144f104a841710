"""One document, its base models and their summaries."""

import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from nmfcore.document import Document
from nmfcore.factorize import (
    Factorization,
    check_ensemble,
    estimate_seconds,
    fit_many,
    stack,
    topic_count,
)
from nmfcore.matrix import TermMatrix, term_matrix
from nmfcore.methods import Ranking, Selector, method_named
from nmfcore.methods.scores import term_relevance
from nmfcore.methods.selection import orders_of, ranks_of
from nmfcore.rouge import Rouge, Scorer
from nmfcore.settings import METRICS, Settings
from nmfcore.support.cache import Cache, lazy
from nmfcore.support.progress import Progress
from nmfcore.support.validation import InputError

P = ParamSpec("P")
T = TypeVar("T")

# The settings that each stage depends on. Changing any other reuses the stage's result.
_MATRIX = ("stem", "stop_words")
_BASELINE = (*_MATRIX, "topics", "solver", "seed")
_FITS = (*_BASELINE, "run", "diversity", "start")
_SCORES = (*_FITS, "models", "rescale")


@dataclass(frozen=True)
class Summary:
    method: str
    indices: tuple[int, ...]  # from 0, in document order
    sentences: tuple[str, ...]
    rouge: Rouge | None  # None without references
    settings: Settings

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True, eq=False)
class Analysis:
    """Every part is computed on first use, and shared with the variants made by `changed`."""

    document: Document
    settings: Settings = field(default_factory=Settings)
    cache: Cache = field(default_factory=Cache, repr=False)
    progress: Progress | None = field(default=None, repr=False)
    threads: int | None = field(default=None, repr=False)
    # The base models stay here while the analysis lives, even if the cache has no room for them.
    _held: dict[Hashable, tuple[Factorization, ...]] = field(default_factory=dict, repr=False)

    def changed(self, **changes: Any) -> "Analysis":
        """The same document with other settings. Only what those affect is computed again."""
        return self.succeeded_by(settings=self.settings.changed(**changes))

    def succeeded_by(self, **fields: Any) -> "Analysis":
        """A copy with other fields, which keeps the base models if they still apply."""
        other = replace(self, **fields)
        same_fits = other._key("fits", _FITS) == self._key("fits", _FITS)
        return other if same_fits else replace(other, _held={})

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep a result that may depend on the whole document and on every setting."""
        document = (self.document.digest, self.document.id, self.document.title)
        return self.cache.remember((key, document, self.settings), compute)

    @lazy
    def _text_digest(self) -> str:
        return replace(self.document, references=()).digest

    def _key(self, stage: str, names: Sequence[str]) -> Hashable:
        return (stage, self._text_digest, *(getattr(self.settings, name) for name in names))

    @property
    def ensemble_key(self) -> Hashable:
        """Equal for two analyses exactly when their base models and scores are the same."""
        return self._key("scores", _SCORES)

    def _stage(self, stage: str, names: Sequence[str], compute: Callable[[], T]) -> T:
        return self.cache.remember(self._key(stage, names), compute)

    @lazy
    def matrix(self) -> TermMatrix:
        text = (self.document.sentences, self.document.language)
        options: dict[str, Any] = {
            "stem": self.settings.stem,
            "stop_words": self.settings.stop_words,
        }
        return self._stage("matrix", _MATRIX, lambda: term_matrix(*text, **options))

    @lazy
    def selector(self) -> Selector:
        return self._stage("selector", (), lambda: Selector.of(self.document.sentences))

    @lazy
    def topics(self) -> int:
        """r: the formula's or the chosen count, at most min(m, n)."""
        return min(self.settings.topics or topic_count(self.matrix.A), *self.matrix.A.shape)

    @property
    def size(self) -> int:
        """The number of base models. Under the `sweep` diversity the document sets it."""
        if self.settings.diversity == "sweep":
            return min(2 * self.topics, *self.matrix.A.shape) - self.topics + 1
        return self.settings.models

    def _stream(self, purpose: int) -> np.ndarray:
        """One number for each model, which depends only on the seed, the run and the model."""
        entropy = np.random.SeedSequence(self.settings.seed, spawn_key=(self.settings.run, purpose))
        return entropy.generate_state(self.size).astype(np.int64)

    @lazy
    def topic_counts(self) -> np.ndarray:
        """Each base model's number of topics."""
        check_ensemble(self.matrix.A.shape, self.topics, self.size)
        extra = np.zeros(self.size, np.int64)
        if self.settings.diversity == "drawn":
            extra = self._stream(1) % (self.topics + 1)
        elif self.settings.diversity == "sweep":
            extra = np.arange(self.size)
        return np.minimum(self.topics + extra, min(self.matrix.A.shape))

    @property
    def missing_models(self) -> int:
        """How many base models have yet to be fitted."""
        return max(0, len(self.topic_counts) - len(self._known_fits()))

    def estimate_seconds(self, models: int) -> float:
        """Roughly how long so many fits of this document take."""
        return estimate_seconds(self.matrix.A, int(self.topic_counts.mean()), models)

    def _known_fits(self) -> tuple[Factorization, ...]:
        key = self._key("fits", _FITS)
        return max(self._held.get(key, ()), self.cache.get(key, ()), key=len)

    def fit(self, A: Any, topics: Any, seeds: Any, **options: Any) -> tuple[Factorization, ...]:
        """`fit_many` with this analysis's solver, threads and progress."""
        usual = {"solver": self.settings.solver, "threads": self.threads, "progress": self.progress}
        options = usual | options
        return fit_many(A, topics, seeds, **options)

    def _as_scored(self, fit: Factorization) -> Factorization:
        return fit.rescaled() if self.settings.rescale and not fit.failed else fit

    @lazy
    def raw_fits(self) -> tuple[Factorization, ...]:
        """The base models as the solver left them. A larger ensemble extends a smaller one."""
        key, fits = self._key("fits", _FITS), list(self._known_fits())
        counts = self.topic_counts[len(fits) :].tolist()
        try:
            if counts:
                seeds = self._stream(0)[len(fits) :].tolist()
                self.fit(self.matrix.A, counts, seeds, start=self.settings.start, keep=fits.extend)
        finally:  # a stopped fit resumes after the models that it finished
            self._held[key] = held = tuple(fits)
            if counts:
                self.cache.put(key, held)
        return held[: self.size]

    @lazy
    def fits(self) -> tuple[Factorization, ...]:
        """The base models as they are scored: rescaled if the settings say so."""
        return tuple(map(self._as_scored, self.raw_fits))

    def _fit_nndsvd(self, A: Any) -> Factorization:
        return self.fit(A, self.topics, [self.settings.seed % 2**32], start="nndsvd")[0]

    @lazy
    def baseline(self) -> Factorization:
        """The one NNDSVD-started model behind NMF-TR and NMF-TP."""
        fit = self._stage("baseline", _BASELINE, lambda: self._fit_nndsvd(self.matrix.A))
        return self._as_scored(fit)

    @lazy
    def stacked(self) -> Factorization:
        """Stacking's model, turned so that W is terms × topics like any other."""
        fit = self._stage("stacked", _SCORES, lambda: self._fit_nndsvd(stack(self.sound_fits)))
        return self._as_scored(fit.transposed())

    @property
    def sound_fits(self) -> tuple[Factorization, ...]:
        """`fits`, or an InputError if one failed, as a constant start can make it."""
        if any(fit.failed for fit in self.fits):
            raise InputError(f"the fit from the start {self.settings.start} overflowed")
        return self.fits

    @lazy
    def scores(self) -> np.ndarray:
        """Models × sentences: every base model's NMF-TR scores."""
        A = self.matrix.A
        return self._stage("scores", _SCORES, lambda: term_relevance(A, self.sound_fits))

    @lazy
    def ranks(self) -> np.ndarray:
        """Models × sentences: every base model's ranks, from 1."""
        return self._stage("ranks", _SCORES, lambda: ranks_of(orders_of(self.scores)))

    def select(self, scores: np.ndarray) -> tuple[tuple[int, ...], ...]:
        """The summary that each row of sentence scores gives under the budget."""
        budget = self.settings.budget
        return tuple(self.selector.select(order, budget) for order in orders_of(scores))

    @lazy
    def base_summaries(self) -> tuple[tuple[int, ...], ...]:
        return self._stage("summaries", (*_SCORES, "budget"), lambda: self.select(self.scores))

    def random_scores(self, count: int, purpose: int = 0) -> np.ndarray:
        """Seeded noise, count × sentences. It varies with the text, so no position is favoured."""
        text = zlib.crc32(self._text_digest.encode())
        generator = np.random.default_rng([text, purpose, self.settings.run, self.settings.seed])
        return generator.random((count, len(self.document.sentences)))

    @lazy
    def random_summaries(self) -> tuple[tuple[int, ...], ...]:
        """As many random summaries as there are base models: the control for `best-base`."""
        names = (*_SCORES, "budget")
        return self._stage("random", names, lambda: self.select(self.random_scores(self.size)))

    @lazy
    def scorer(self) -> Scorer:
        """ROUGE against the references; an InputError if there are none."""
        key = ("scorer", self.document.digest, self.settings.cut_at)
        return self.cache.remember(key, lambda: Scorer(self.document, self.settings.cut_at))

    @lazy
    def base_recalls(self) -> np.ndarray:
        """Models × 3: each base summary's ROUGE-1, -2 and -L recall."""
        return self.remember("recalls", lambda: self.scorer.tally(self.base_summaries).recall)

    @property
    def best_model(self) -> int:
        """The index of the first base model whose summary scores best against the references."""
        if not self.document.references:
            raise InputError("the best base summary is chosen with references, and there are none")
        return int(self.base_recalls[:, list(METRICS).index(self.settings.best_metric)].argmax())

    def ranking(self, method: str = "average") -> Ranking:
        chosen = method_named(method)
        return self.remember(("ranking", chosen.name), lambda: chosen.rank(self))

    def indices(self, method: str = "average") -> tuple[int, ...]:
        """A method's summary as sentence indices, without scoring it."""
        return self.selector.select(self.ranking(method).order, self.settings.budget)

    def summary(
        self, method: str = "average", words: int | None = None, sentences: int | None = None
    ) -> Summary:
        if words is not None or sentences is not None:
            return self.changed(words=words, sentences=sentences).summary(method)
        return self.summary_of(self.indices(method), method_named(method).name)

    def summary_of(self, indices: Sequence[int], method: str = "chosen") -> Summary:
        """Any choice of sentences as a scored summary."""
        chosen = tuple(sorted(set(map(int, indices))))
        if chosen and not 0 <= chosen[0] <= chosen[-1] < len(self.document.sentences):
            raise InputError(f"sentence indices run from 0 to {len(self.document.sentences) - 1}")
        rouge = self.scorer.score(chosen) if self.document.references else None
        sentences = tuple(self.document.sentences[index] for index in chosen)
        return Summary(method, chosen, sentences, rouge, self.settings)


def analyze(
    document: Document,
    models: int = 100,
    seed: int = 0,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Analysis:
    """Fit an ensemble of base models to a document. `settings` are the fields of `Settings`."""
    if not isinstance(document, Document):
        raise InputError("analyze takes a Document: use Document.from_text or nmfcore.load")
    chosen = Settings().changed(models=models, seed=seed, **settings)
    analysis = Analysis(document, chosen, progress=progress, threads=threads)
    _ = analysis.raw_fits
    return analysis


def remembered(
    function: Callable[Concatenate[Analysis, P], T],
) -> Callable[Concatenate[Analysis, P], T]:
    """Keep the results of a function of an analysis and hashable arguments. Don't mutate them."""

    @wraps(function)
    def wrapper(analysis: Analysis, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function.__module__, function.__qualname__, args, tuple(sorted(kwargs.items())))
        return analysis.remember(key, lambda: function(analysis, *args, **kwargs))

    return wrapper
