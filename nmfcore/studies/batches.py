"""Reading a study's rows, some whole documents at a time."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import pyarrow as pa
from pyarrow import parquet

from nmfcore.studies.store import Store, damaged
from nmfcore.support.progress import Progress

BATCH_ROWS = 50_000


def batches(
    store: Store,
    files: Mapping[str, Collection[int]],
    columns: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Iterator[pa.Table]:
    """`files` gives each file's documents, which `progress` counts."""
    total = sum(map(len, files.values()))
    parts: list[pa.Table] = []
    rows = 0
    done = 0
    for name, documents in files.items():
        parts.append(_read(store, name, columns))
        rows += len(parts[-1])
        done += len(documents)
        if progress:
            progress(done, total)
        if rows >= BATCH_ROWS or done == total:
            yield pa.concat_tables(parts).combine_chunks().replace_schema_metadata()
            parts = []
            rows = 0


def _read(store: Store, name: str, columns: Sequence[str] | None) -> pa.Table:
    try:
        file = parquet.ParquetFile(pa.BufferReader(store.read(name)), pre_buffer=False)
        return file.read(columns, use_threads=False)
    except (pa.ArrowException, OSError, KeyError, UnicodeError) as error:
        raise damaged(name) from error
