"""A stored study, opened for reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import compute, parquet

from nmfcore.settings import Settings
from nmfcore.studies.design import Design, variant
from nmfcore.studies.rows import SCHEMA
from nmfcore.studies.store import Entry, Store
from nmfcore.studies.totals import COLUMNS, Totals, add_up
from nmfcore.support.cache import Cache, lazy
from nmfcore.support.validation import InputError

BATCH_ROWS = 50_000
CACHE_BYTES = 30_000_000


@dataclass(frozen=True, eq=False)
class Study:
    """The documents that were finished when it was opened. Each part is read on first use."""

    store: Store = field(repr=False)
    finished: tuple[int, ...] = field(repr=False)  # places in `documents`
    failures: dict[str, str]  # by id, why a document has no rows
    cache: Cache = field(default_factory=lambda: Cache(CACHE_BYTES), repr=False)

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def design(self) -> Design:
        return self.store.design

    @lazy
    def documents(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.store.entries}

    @property
    def pending(self) -> int:
        """How many documents have yet to be tried."""
        return len(self.documents) - len(self.finished) - len(self.failures)

    def describe(self) -> str:
        """One line, such as "531 of 533 documents, 2 failed"."""
        done, total = len(self.finished), len(self.documents)
        parts = [f"{done:,} of {total:,}" if done < total else f"{total:,}"]
        parts[0] += " document" if total == 1 else " documents"
        parts += [f"{len(self.failures):,} failed"] if self.failures else []
        parts += [f"{self.pending:,} not yet run"] if self.pending else []
        return ", ".join(parts)

    def signature(self, cut: bool) -> str:
        return f"documents:{len(self.finished)}|{self.design.signature(cut)}"

    def settings_of(self, method: str, size: int, run: int) -> Settings:
        """The settings with which an analysis gives a row of the `fixed` experiment."""
        return self.design.settings.changed(models=size, run=run, **variant(method)[1])

    def rows(self) -> pd.DataFrame:
        """Every row, as `pandas.read_parquet(path / "rows")` gives them."""
        return pa.concat_tables(self.batches()).to_pandas()

    def rows_of(self, size: int, run: int) -> pd.DataFrame:
        """The rows of one run: the baselines, and the fixed topic count at one size."""
        column = compute.field
        wanted = column("experiment").isin(["baseline", "fixed"]) & (column("run") == run)
        wanted &= column("size").isin([0, size])

        def read() -> pd.DataFrame:
            return pa.concat_tables(part.filter(wanted) for part in self.batches()).to_pandas()

        return self.cache.remember(("rows", size, run), read)

    @lazy
    def totals(self) -> Totals:
        return add_up((part.to_pandas() for part in self.batches(COLUMNS)), self.design)

    def batches(self, columns: Sequence[str] = tuple(SCHEMA.names)) -> Iterator[pa.Table]:
        """The rows, some whole documents at a time."""
        if not self.finished:
            raise InputError(f"the study has no results: {self.describe()}")
        parts: list[pa.Table] = []
        for number in self.finished:
            parts.append(self._read(number, columns))
            if len(parts) * len(parts[0]) >= BATCH_ROWS or number == self.finished[-1]:
                yield pa.concat_tables(parts).combine_chunks()
                parts = []

    def _read(self, number: int, columns: Sequence[str]) -> pa.Table:
        path = self.store.rows_file(number)
        try:
            with parquet.ParquetFile(path) as file:
                return file.read(list(columns), use_threads=False).select(columns)
        except (pa.ArrowException, OSError, KeyError) as error:
            advice = "delete it, and run the study again"
            raise InputError(f"{path.parent.name}/{path.name} is damaged: {advice}") from error


def open_study(path: str | PathLike[str]) -> Study:
    """Open a study's folder, finished or not. Nothing in it is changed."""
    store = Store.open(Path(path))
    return Study(store, tuple(store.finished()), store.failures())
