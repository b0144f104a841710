"""A stored study, opened for reading."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
import pyarrow as pa
from pyarrow import compute

from nmfcore.document import Document
from nmfcore.methods import MethodLike
from nmfcore.metrics import MEASURES
from nmfcore.plugins import Plugin
from nmfcore.studies import findings, tables
from nmfcore.studies.batches import batches
from nmfcore.studies.design import Design
from nmfcore.studies.pair import Pair, PairOptions
from nmfcore.studies.results import Results
from nmfcore.studies.store import Entry, Faults, Store
from nmfcore.studies.totals import Totals, add_up, columns_for
from nmfcore.support.cache import Cache, lazy
from nmfcore.support.notebooks import without_mathematics
from nmfcore.support.progress import Progress
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

CACHE_BYTES = 30_000_000
KEPT_TOTALS = 3  # they grow with the corpus, so the cache may have no room for them


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """Scores of methods and systems over a corpus. `run_study` and `open_study` give one.

    It holds the documents that were finished when it was opened.

    Attributes
    ----------
    path : Path
        Its folder.
    design : Design
        Its methods, metrics, sizes, repeats and settings.
    documents : dict of str to Entry
        What it records of each document, by id.
    failures : dict of str to str
        Why a document has no rows, by id.
    faults : list of str
        One message for each user's method or metric that failed.
    environment : dict of str to str
        The versions and the kind of CPU behind its numbers. Format 1 recorded none.
    """

    store: Store
    contents: Mapping[str, Mapping[int, Faults]]  # each file's documents, by their place
    failures: dict[str, str]
    cache: Cache = field(default_factory=lambda: Cache(CACHE_BYTES))
    diagnoses: dict[str, dict[str, Any]] = field(default_factory=dict)  # for each pair
    _totals: dict[tuple[str, int | None], Totals] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store) -> "Study":
        contents = store.contents()
        finished = {place for documents in contents.values() for place in documents}
        return cls(store, contents, store.failures(finished))

    def __repr__(self) -> str:
        return f"<Study of {counted(len(self.design.methods), 'method')} on {self.describe()}>"

    def _repr_html_(self) -> str:
        body = f"<p><b>A study of {escape(self.describe())}</b></p>"
        if self.finished:
            results = self.results()
            body += "".join(f"<p>{escape(claim.text)}</p>" for claim in findings.overview(results))
            body += tables.table(results, "1-recall").formatted().to_html(index=False)
            body += f"<small>{escape(results.signature)}</small>"
        return without_mathematics(body)

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def design(self) -> Design:
        return self.store.design

    @property
    def format(self) -> int:
        return self.store.format

    @property
    def environment(self) -> dict[str, str]:
        return dict(self.store.environment)

    @property
    def measures(self) -> tuple[str, ...]:
        """The measures of ROUGE that its rows hold."""
        return ("recall",) if self.format == 1 else tuple(MEASURES)

    @lazy
    def documents(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.store.entries}

    @lazy
    def finished(self) -> tuple[int, ...]:
        """The places in `documents` of those that were scored."""
        return tuple(sorted(place for documents in self.contents.values() for place in documents))

    @property
    def pending(self) -> int:
        """How many documents have yet to be tried."""
        return len(self.documents) - len(self.finished) - len(self.failures)

    @lazy
    def faults(self) -> list[str]:
        by_function: dict[str, list[tuple[int, str]]] = {}
        for documents in self.contents.values():
            for place, faults in documents.items():
                for who, message in faults.items():
                    by_function.setdefault(who, []).append((place, message))
        return [
            f"The {who} failed on {counted(len(found), 'document')} and has no scores there. "
            f"On {self.store.entries[min(found)[0]].id}: {min(found)[1]}"
            for who, found in by_function.items()
        ]

    def describe(self) -> str:
        """Count its documents.

        Returns
        -------
        str
            One line, such as "531 of 533 documents, 2 failed".
        """
        parts = [counted(len(self.documents), "document")]
        if len(self.finished) < len(self.documents):
            parts[0] = f"{len(self.finished):,} of {parts[0]}"
        if self.failures:
            parts.append(f"{len(self.failures):,} failed")
        if self.pending:
            parts.append(f"{self.pending:,} not yet run")
        return ", ".join(parts)

    def holds(self, document: Document) -> bool:
        """Whether a document is the one that was studied under its id.

        Parameters
        ----------
        document : Document

        Returns
        -------
        bool
            True if its text, title, references and the studied systems' outputs are the same.
        """
        return self.documents.get(document.id) == Entry.of(document, self.design.systems)

    def results(
        self, against: MethodLike | None = None, measure: str | None = None, cut: bool | None = None
    ) -> Results:
        """Every method's scores, and its gain over one of them.

        Parameters
        ----------
        against : str or callable, optional
            Any of the study's methods.
        measure : {"recall", "precision", "f"}, optional
        cut : bool, optional
            Whether ROUGE is truncated at the word budget. All three default to the study's own.

        Returns
        -------
        Results
        """
        return Results.of(self, against, measure, cut)

    def pair(
        self,
        method: MethodLike | None = None,
        against: MethodLike | None = None,
        **options: Unpack[PairOptions],
    ) -> Pair:
        """One method against another, document by document.

        Parameters
        ----------
        method, against : str or callable, optional
            Any two of the study's methods and systems. By default, those of its report.
        metric, measure, cut : optional
            How to score. By default, as the study's settings say.
        size : int, optional
            The ensemble's size. By default, the largest.
        run : int, optional
            One repeat. By default, each document is averaged over all of them.
        tags : mapping of str to list of str, optional
            Your tags by document id. Each tag becomes a slice.
        notes : mapping of str to str, optional
            Your notes by document id, for the list.

        Returns
        -------
        Pair
        """
        second = self.design.against if against is None else self.design.name_of(against)
        first = self.results(second).leading if method is None else self.design.name_of(method)
        return Pair.of(self, first, self, second, **options)

    def compare(
        self,
        other: "Study",
        method: MethodLike | None = None,
        other_method: MethodLike | None = None,
        **options: Unpack[PairOptions],
    ) -> Pair:
        """A method in this study against one in another study of the same documents.

        Parameters
        ----------
        other : Study
        method : str or callable, optional
            By default, the first method that both studies have.
        other_method : str or callable, optional
            By default, the same method.
        **options
            As for `pair`. Both sides are scored as this study's settings say.

        Returns
        -------
        Pair
            Over the documents whose text and references are the same in both.
        """
        if not isinstance(other, Study):
            raise InputError("compare takes another study: use nmfcore.open_study")
        shared = (name for name in self.design.methods if name in other.design.methods)
        first = self.design.name_of(method or next(shared, self.design.leading))
        return Pair.of(self, first, other, other.design.name_of(other_method or first), **options)

    def rows(self) -> pd.DataFrame:
        """Read every row.

        Returns
        -------
        DataFrame
            What `pandas.read_parquet(path / "rows")` gives, with the checksums verified.
        """
        return pa.concat_tables(self._batches()).to_pandas()

    def totals(
        self, measure: str, run: int | None = None, progress: Progress | None = None
    ) -> Totals:
        """The rows of one run or of all, averaged for each document. They are read once."""
        key = (measure, run if self.design.runs > 1 else None)
        found = self._totals.pop(key, None)
        if found is None:
            rows: Iterable[pa.Table] = self._batches(columns_for(self.design, measure), progress)
            if key[1] is not None:
                rows = (batch.filter(compute.field("run") == run) for batch in rows)
            ids = [self.store.entries[place].id for place in self.finished]
            found = add_up(rows, ids, self.design, measure)
        self._totals[key] = found
        for stale in list(self._totals)[:-KEPT_TOTALS]:
            self._totals.pop(stale, None)
        return found

    def _batches(
        self, columns: Sequence[str] | None = None, progress: Progress | None = None
    ) -> Iterator[pa.Table]:
        if not self.finished:
            raise InputError(f"the study has no results: {self.describe()}")
        return batches(self.store, self.contents, columns, progress)


def open_study(path: str | PathLike[str], plugins: Plugin | Iterable[Plugin] = ()) -> Study:
    """Open a study's folder, finished or not, of this or an earlier format.

    Parameters
    ----------
    path : path
        The folder. Opening changes nothing in it.
    plugins : paths or functions, optional
        The study's own methods and metrics. Only `Pair.diagnose` needs them.

    Returns
    -------
    Study
    """
    return Study.of(Store.open(Path(path), plugins))
