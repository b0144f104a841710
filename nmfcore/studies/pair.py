"""Two methods compared document by document: the gain, its slices and its causes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
import pandas as pd

from nmfcore.diagnose.claims import SCORE_DECIMALS, Claim
from nmfcore.document import Document
from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.studies import causes, listing, pair_findings, significance, slices
from nmfcore.studies.results import metric_in, moments, scoring
from nmfcore.studies.roster import variant
from nmfcore.studies.sides import Side, require_same_scoring
from nmfcore.studies.slices import Slice
from nmfcore.support.cache import lazy
from nmfcore.support.notebooks import without_mathematics
from nmfcore.support.progress import Progress, check_progress
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

if TYPE_CHECKING:
    from nmfcore.studies.study import Study


class PairOptions(TypedDict, total=False):
    metric: Any
    measure: str | None
    cut: bool | None
    size: int | None
    run: int | None
    tags: Mapping[str, Iterable[str]] | None
    notes: Mapping[str, str] | None


@dataclass(frozen=True, eq=False, repr=False)
class Pair:
    """One method against another, over the documents that both have. `Study.pair` gives one.

    Attributes
    ----------
    first, second : Side
        Each has a `method` and a `label`.
    count : int
        The number of shared documents.
    gains : Series
        By document, the first's score minus the second's. ROUGE is in percent.
    gain, low, high : float
        The mean gain, and the ends of its 95% interval.
    p : float
        Of a two-sided permutation test.
    """

    first: Side
    second: Side
    settings: Settings  # the first study's, with the pair's metric, measure and truncation
    tags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        study: "Study",
        method: str,
        other: "Study",
        other_method: str,
        *,
        metric: Any = None,
        measure: str | None = None,
        cut: bool | None = None,
        size: int | None = None,
        run: int | None = None,
        tags: Mapping[str, Iterable[str]] | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> "Pair":
        chosen = metric_in(study.design, metric)
        settings = scoring(study, measure, cut).changed(best_metric=chosen)
        first = Side.of(study, method, size, run)
        second = Side.of(other, other_method, size, run)
        if other is not study:
            require_same_scoring(settings, other)
            first = first.named("in this study")
            second = second.named("in the other study")
        given = (tags or {}).items()
        by_id = {id: (own,) if isinstance(own, str) else tuple(map(str, own)) for id, own in given}
        return cls(first, second, settings, by_id, dict(notes or {}))

    def __repr__(self) -> str:
        names = f"{self.first.label} against {self.second.label}"
        return f"<Pair {names}: {self.gain:+z.2f} on {counted(self.count, 'document')}>"

    def _repr_html_(self) -> str:
        claims = "".join(f"<p>{escape(claim.text)}</p>" for claim in self.claims())
        signature = f"<small>{escape(self.signature)}</small>"
        return without_mathematics(claims + signature)

    @property
    def metric(self) -> Metric:
        return self.settings.metric

    @property
    def metric_title(self) -> str:
        return self.settings.metric_title

    @property
    def is_within_one_study(self) -> bool:
        return self.first.study is self.second.study

    @property
    def signature(self) -> str:
        parts = [f"documents:{self.count}", self.first.study.design.signature(self.settings)]
        parts += [f"method:{self.first.method}", f"against:{self.second.method}"]
        if self.first.size:
            parts.append(f"models:{self.first.size}")
        if self.first.run is not None:
            parts.append(f"run:{self.first.run}")
        return "|".join([*parts, *self.differences])

    @lazy
    def differences(self) -> list[str]:
        """Between two studies, each setting or version that differs, as "seed (1 against 0)"."""
        return [] if self.is_within_one_study else self.first.differences(self.second)

    @lazy
    def scores(self) -> pd.DataFrame:
        """By shared document, the `first` and the `second` method's score."""
        sides = {"first": self.first, "second": self.second}
        found = {name: side.scores(self.metric, self.settings) for name, side in sides.items()}
        shared = pd.concat(found, axis=1, join="inner")
        if not self.is_within_one_study:
            ours = self.first.study.documents
            theirs = self.second.study.documents
            shared = shared.loc[[id for id in shared.index if ours[id].digest == theirs[id].digest]]
        return self.metric.scale * shared

    @lazy
    def gains(self) -> pd.Series:
        return (self.scores["first"] - self.scores["second"]).round(SCORE_DECIMALS - 2)

    @property
    def count(self) -> int:
        return len(self.gains)

    @property
    def gain(self) -> float:
        return round(moments(self.gains.to_numpy())[0], SCORE_DECIMALS - 2)

    @property
    def margin(self) -> float:
        return float(significance.margin(moments(self.gains.to_numpy())[1], self.count))

    @property
    def low(self) -> float:
        return self.gain - self.margin

    @property
    def high(self) -> float:
        return self.gain + self.margin

    @property
    def p(self) -> float:
        if not self.count:
            return np.nan
        gains = self.gains.to_numpy()[:, None]
        samples = significance.permutations_for(self.count)
        return self.first.study.cache.remember(
            ("p", hash(gains.tobytes())),
            lambda: float(significance.permutation_ps(gains, samples, self.settings.seed)[0]),
        )

    def claims(self) -> list[Claim]:
        """Say what the comparison shows.

        Returns
        -------
        list of Claim
            The gain, the slices that differ, and the commonest causes once they are counted.
        """
        return pair_findings.claims(self)

    @lazy
    def facts(self) -> pd.DataFrame:
        """By shared document, the numbers that it is sliced by."""
        measure = self.settings.measure
        ours = self.first.facts(measure).reindex(self.gains.index)
        theirs = self.second.facts(measure).reindex(self.gains.index)
        entries = self.first.study.documents
        sentences = [entries[id].sentences for id in ours.index.tolist()]
        lengths = pd.DataFrame({"Sentences": sentences}, ours.index)
        return pd.concat(
            [lengths, ours, theirs.drop(columns=ours.columns, errors="ignore")], axis=1
        )

    @lazy
    def attributes(self) -> pd.DataFrame:
        """By shared document, the user's attributes."""
        entries = self.first.study.documents
        given = [entries[id].attributes for id in self.gains.index.tolist()]
        names = dict.fromkeys(name for own in given for name in own)
        columns = {name: [own.get(name) for own in given] for name in names}
        return pd.DataFrame(columns, self.gains.index, dtype=object)

    @lazy
    def _slices(self) -> dict[str, Slice]:
        tags = [self.tags.get(id, ()) for id in self.gains.index.tolist()]
        return slices.slices_of(self.facts, self.attributes, tags)

    def slices(self) -> pd.DataFrame:
        """Give the gain on each kind of document.

        Returns
        -------
        DataFrame
            A row for each range of length, compression, reference position, extractiveness and
            instability, and for each attribute's value and each tag. The index holds the keys that
            `documents` takes. Intervals and tests are corrected for the number of slices.
        """
        return slices.tested(self.gains.to_numpy(), self._slices)

    @property
    def absent_slices(self) -> list[str]:
        """Sentences on what this study cannot be sliced by."""
        absent = []
        if self.first.study.format == self.second.study.format == 1:
            absent.append(
                "Format 1 did not store compression, reference position, extractiveness or "
                "attributes, so there are no slices by them."
            )
        if not (self.first.size or self.second.size):
            absent.append("No ensemble was fitted, so there are no slices by instability.")
        return absent

    def in_one_run(self) -> "Pair":
        """The pair in the repeat that the explorer opens and the causes are for."""
        run = self.first.run or 0
        return replace(
            self, first=replace(self.first, run=run), second=replace(self.second, run=run)
        )

    def explorer(self) -> tuple[Settings, str, str]:
        """The settings, and the two methods' names, with which an analysis repeats a document."""
        first, first_changes = variant(self.first.method)
        second, second_changes = variant(self.second.method)
        own = self.first.study.design.settings_at(self.first.size, self.first.run or 0)
        chosen = {name: getattr(self.settings, name) for name in ("best_metric", "measure", "cut")}
        return own.changed(**chosen | first_changes | second_changes), first, second

    @property
    def can_diagnose(self) -> bool:
        """Whether one analysis gives both sides."""
        differ = variant(self.first.method)[0] != variant(self.second.method)[0]
        return self.is_within_one_study and differ

    @property
    def diagnoses(self) -> Mapping[str, causes.Diagnosis]:
        return causes.known(self) if self.can_diagnose else {}

    @property
    def undiagnosed(self) -> int:
        """How many shared documents `diagnose` has yet to do."""
        return self.count - int(self.gains.index.isin(list(self.diagnoses)).sum())

    def diagnose(
        self,
        corpus: Mapping[str, Document],
        progress: Progress | None = None,
        *,
        threads: int | None = None,
        store: bool = True,
    ) -> pd.DataFrame:
        """Find each document's verdict and causes, in the pair's repeat or else in repeat 0.

        Parameters
        ----------
        corpus : Corpus
            The documents that were studied. A study does not store their text.
        progress : callable, optional
            Called with (done, total). It can raise to stop; another call does the rest.
        threads : int, optional
            The number of threads that fit models.
        store : bool, default True
            Whether to keep the result in the study's folder. One of format 1 is never written to.

        Returns
        -------
        DataFrame
            What `causes` gives.
        """
        if not self.can_diagnose:
            raise InputError("causes need two methods of one study, under the same settings")
        if not isinstance(corpus, Mapping):
            raise InputError("diagnose takes a corpus, such as nmfcore.load returns")
        names = (self.first.method, self.second.method)
        self.first.study.design.require_functions(names, [self.metric])
        causes.diagnose(self, corpus, check_progress(progress), threads, store)
        return self.causes()

    def causes(self) -> pd.DataFrame:
        """Count the verdicts and causes that `diagnose` has found.

        Returns
        -------
        DataFrame
            A row for each verdict and cause, with its documents, their share of those diagnosed,
            and their mean gain. The index holds the keys that `documents` takes.
        """
        groups = causes.groups_of(self.gains.index, self.diagnoses)
        gains = self.in_one_run().gains.reindex(self.gains.index) if groups else self.gains
        return causes.counts(groups, gains.to_numpy(), self.count - self.undiagnosed)

    def group(self, key: str) -> Slice:
        found = self._slices.get(key) or causes.groups_of(self.gains.index, self.diagnoses).get(key)
        if found is None:
            raise InputError(f"this pair has no slice or cause {key!r}")
        return found

    def name_of(self, key: str) -> str:
        """A slice, verdict or cause in words."""
        found = self.group(key)
        return f"{found.title}: {found.label}"

    @property
    def orders(self) -> list[str]:
        """The orders that `documents` takes."""
        return listing.orders_for(self)

    def documents(
        self, where: str | None = None, search: str = "", order: str = "Largest loss"
    ) -> pd.DataFrame:
        """List documents with their scores, causes, tags and notes.

        Parameters
        ----------
        where : str, optional
            A key from the index of `slices()` or `causes()`. By default, every shared document.
        search : str, optional
            Text to find, in any letter case, in an id, title, cause, tag, note or attribute.
        order : str, default "Largest loss"
            One of `orders`.

        Returns
        -------
        DataFrame
        """
        return listing.documents(self, where, search, order)
