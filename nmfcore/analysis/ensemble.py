"""The half of an analysis that needs no references: the matrix, the models and their scores."""

import zlib
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np

from nmfcore.analysis.caching import Staged, cached
from nmfcore.factorize import (
    Factorization,
    check_ensemble,
    estimate_seconds,
    fit_many,
    stack,
    topic_count,
)
from nmfcore.matrix import TermMatrix, term_matrix
from nmfcore.methods.scores import sentence_scores
from nmfcore.methods.selection import Indices, Selector, orders_of, ranks_of
from nmfcore.settings import Stage
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

Model = int | str  # a base model's index, "baseline" or "stacking"

_SEEDS, _TOPIC_COUNTS = range(2)  # the random streams of the base models
# A short document has few possible summaries, and a random draw may seldom find the last ones.
_DRAWS_FOR_EACH_RANDOM_SUMMARY = 200


def empty_models_note(models: str) -> str:
    """`models` says how many are empty, such as "3 of 20 base models"."""
    return (
        f"The sparsity leaves no topic in {models}. "
        "An empty model's ranking does not depend on the text. Use a smaller sparsity."
    )


class Ensemble(Staged):
    """Each part is computed on first use."""

    @property
    @cached(Stage.MATRIX)
    def matrix(self) -> TermMatrix:
        """The terms, and the matrix A of terms by sentences."""
        return term_matrix(
            self.document.sentences,
            self.document.language,
            stem=self.settings.stem,
            stop_words=self.settings.stop_words,
            weighting=self.settings.weighting,
        )

    @property
    @cached(Stage.TEXT)
    def selector(self) -> Selector:
        return Selector.of(self.document.sentences)

    @property
    @cached(Stage.MODEL)
    def topics(self) -> int:
        """r: the formula's or the chosen count, at most min(m, n)."""
        return min(self.settings.topics or topic_count(self.matrix.boolean), *self.matrix.A.shape)

    @property
    def size(self) -> int:
        """The number of base models. Under the `sweep` diversity the document sets it."""
        if self.settings.diversity == "sweep":
            whole = min(2 * self.topics, *self.matrix.A.shape) - self.topics + 1
            return min(whole, self.limit or whole)
        return min(self.settings.models, self.limit or self.settings.models)

    def first(self, count: int) -> Self:
        """The same analysis over only its first base models, such as those that are finished."""
        whole = self.replaced(limit=None)
        return whole.replaced(limit=count) if count < whole.size else whole

    def _stream(self, purpose: int) -> np.ndarray:
        """One number for each model, which depends only on the seed, the run and the model."""
        entropy = np.random.SeedSequence(self.settings.seed, spawn_key=(self.settings.run, purpose))
        return entropy.generate_state(self.size).astype(np.int64)

    @property
    @cached(Stage.SCORES, shared=False)
    def topic_counts(self) -> np.ndarray:
        """Each base model's number of topics; an InputError if the ensemble is past the limits."""
        check_ensemble(self.matrix.A.shape, self.topics, self.size)
        extra = np.zeros(self.size, np.int64)
        if self.settings.diversity == "drawn":
            extra = self._stream(_TOPIC_COUNTS) % (self.topics + 1)
        elif self.settings.diversity == "sweep":
            extra = np.arange(self.size)
        return np.minimum(self.topics + extra, min(self.matrix.A.shape))

    @property
    def _objective(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in ("solver", "loss", "sparsity")}

    def estimate_seconds(self, models: int) -> float:
        """Roughly how long so many fits of this document take."""
        topics = int(self.topic_counts.mean())
        return estimate_seconds(self.matrix.A, topics, models, **self._objective)

    def fit(self, A: Any, topics: Any, seeds: Any, **options: Any) -> tuple[Factorization, ...]:
        """`fit_many` with this analysis's solver, loss, sparsity, threads and progress."""
        options = self._objective | {"threads": self.threads, "progress": self.progress} | options
        return fit_many(A, topics, seeds, **options)

    @cached(Stage.FITS)
    def _finished_fits(self) -> list[Factorization]:
        """Grows as models finish. Ensembles of every size, on any thread, take their prefix."""
        return []

    @property
    def fitted_models(self) -> int:
        """How many of the base models are finished. Asking fits none."""
        return min(len(self._finished_fits()), self.size)

    @property
    def raw_fits(self) -> tuple[Factorization, ...]:
        """The base models as the solver left them. A larger ensemble extends a smaller one."""
        if self.fitted_models < self.size:
            self._fit_missing_models()
        return tuple(self._finished_fits()[: self.size])

    def _fit_missing_models(self) -> None:
        finished = self._finished_fits()
        done = len(finished)

        def keep(batch: list[Factorization]) -> None:
            nonlocal done
            finished[done : done + len(batch)] = batch  # another thread may have fitted them too
            done += len(batch)

        counts = self.topic_counts[done:].tolist()
        seeds = self._stream(_SEEDS)[done:].tolist()
        try:
            self.fit(self.matrix.A, counts, seeds, start=self.settings.start, keep=keep)
        finally:  # a stopped fit resumes after the models that it finished
            self._store_again(Stage.FITS)

    def _as_scored(self, fit: Factorization) -> Factorization:
        return fit.rescaled() if self.settings.rescale and not fit.failed else fit

    @property
    @cached(Stage.SCORES, shared=False)
    def fits(self) -> tuple[Factorization, ...]:
        """The base models as they are scored: rescaled if the settings say so."""
        return tuple(map(self._as_scored, self.raw_fits))

    @property
    @cached(Stage.SCORES, shared=False)
    def sound_fits(self) -> tuple[Factorization, ...]:
        """`fits`, or an InputError if one overflowed or all are empty."""
        if any(fit.failed for fit in self.fits):
            raise InputError(f"the fit from the start {self.settings.start} overflowed")
        if self.empty_models == self.size:
            raise self._too_sparse("any base model")
        return self.fits

    @property
    def empty_models(self) -> int:
        """How many of the finished base models the sparsity has left with no topic."""
        finished = self._finished_fits()
        return sum(map(self._is_empty, finished[: self.size])) if finished else 0

    @property
    def sparsity_note(self) -> str:
        """What to tell the reader about empty models; nothing if there is none."""
        if not (empty := self.empty_models):
            return ""
        return empty_models_note(f"{empty:,} of {counted(self.size, 'base model')}")

    def _is_empty(self, fit: Factorization) -> bool:
        """Such a model scores all sentences alike, or by what is left of its random start."""
        return self.settings.sparsity > 0 and not fit.topic_mass @ fit.topic_norms()

    def _too_sparse(self, models: str) -> InputError:
        sparsity = self.settings.sparsity
        return InputError(f"sparsity {sparsity:g} leaves no topic in {models}; use a smaller one")

    def _fit_nndsvd(self, A: Any, **options: Any) -> Factorization:
        seed = self.settings.seed % 2**32
        topics = min(self.topics, *A.shape)  # rescaling can leave a stack with fewer rows than r
        return self.fit(A, topics, [seed], start="nndsvd", **options)[0]

    @cached(Stage.MODEL)
    def _raw_baseline(self) -> Factorization:
        return self._fit_nndsvd(self.matrix.A)

    @property
    def baseline(self) -> Factorization:
        """The one NNDSVD-started model behind NMF-TR and NMF-TP."""
        if self._is_empty(self._raw_baseline()):
            raise self._too_sparse("the baseline's model")
        return self._as_scored(self._raw_baseline())

    @property
    @cached(Stage.SCORES)
    def stacked(self) -> Factorization:
        """Stacking's model, turned so that W is terms × topics like any other.

        The loss and the sparsity describe the base models; this second fit is the paper's.
        """
        fit = self._fit_nndsvd(stack(self.sound_fits), loss="frobenius", sparsity=0.0)
        return self._as_scored(fit.transposed())

    def model(self, which: Model) -> Factorization:
        """A base model by its index from 0, or the "baseline" or "stacking" model."""
        if which == "baseline":
            return self.baseline
        if which == "stacking":
            return self.stacked
        if not isinstance(which, Integral) or not 0 <= int(which) < self.size:
            last = self.size - 1
            raise InputError(f'a model is "baseline", "stacking" or 0 to {last}, not {which!r}')
        return self.sound_fits[int(which)]

    def scores_of(self, fits: Iterable[Factorization]) -> np.ndarray:
        """Models × sentences: how any models of this document score, under the `score` setting."""
        return sentence_scores(self.matrix.boolean, list(fits), self.settings.score)

    @property
    @cached(Stage.SCORES)
    def scores(self) -> np.ndarray:
        """Models × sentences: every base model's scores."""
        return self.scores_of(self.sound_fits)

    @property
    @cached(Stage.SCORES)
    def ranks(self) -> np.ndarray:
        """Models × sentences: every base model's ranks, from 1."""
        return ranks_of(orders_of(self.scores))

    def select(self, scores: np.ndarray) -> tuple[Indices, ...]:
        """The summary that each row of sentence scores gives under the budget."""
        budget = self.settings.budget
        return tuple(self.selector.select(order, budget) for order in orders_of(scores))

    @property
    @cached(Stage.SUMMARIES)
    def base_summaries(self) -> tuple[Indices, ...]:
        """Each base model's summary, as sentence indices."""
        return self.select(self.scores)

    def _generator(self, purpose: int) -> np.random.Generator:
        text = zlib.crc32(self.text_digest.encode())
        return np.random.default_rng([text, purpose, self.settings.run, self.settings.seed])

    def random_scores(self, count: int, purpose: int = 0) -> np.ndarray:
        """Seeded noise, count × sentences. It varies with the text, so no position is favoured."""
        return self._generator(purpose).random((count, len(self.document.sentences)))

    @property
    @cached(Stage.SUMMARIES)
    def random_summaries(self) -> tuple[Indices, ...]:
        """The fair control for `best-base`: as many distinct summaries as the models wrote.

        They stand in the order drawn, so a smaller ensemble's are a prefix of a larger one's.
        """
        wanted = len(set(self.base_summaries))
        generator = self._generator(0)
        found: dict[Indices, None] = {}
        for _ in range(_DRAWS_FOR_EACH_RANDOM_SUMMARY):
            draws = generator.random((wanted, len(self.document.sentences)))
            found |= dict.fromkeys(self.select(draws))
            if len(found) >= wanted:
                break
        return tuple(found)[:wanted]
