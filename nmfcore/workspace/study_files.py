"""The studies in a workspace's archive, which come from outside and so are checked."""

from pathlib import Path
from typing import Any

from nmfcore.studies.design import Design
from nmfcore.studies.store import Store
from nmfcore.support.validation import InputError

MAX_ROWS = 20_000_000  # of one study; the paper's design on a thousand documents has a tenth
MAX_ROW_BYTES = 2_000_000_000  # unpacked


def check_study(name: str, design: dict[str, Any], folder: Path | None) -> None:
    """Refuse a study that cannot be opened, or that is larger than any that the app runs."""
    from pyarrow import ArrowException

    try:
        designs = [Design.from_dict(design)]
        if folder:
            store = Store.open(folder)
            designs.append(store.design)
            store.contents()  # verifies the checksums
            rows, size = _rows_and_bytes(folder)
    except (ValueError, KeyError, TypeError, AttributeError, ArrowException, OSError) as error:
        raise InputError(f"the study “{name}” in that archive is damaged") from error
    if any(map(_exceeds_the_papers, designs)):
        raise InputError(f"the study “{name}” has a larger design than the app runs")
    if folder and (rows > MAX_ROWS or size > MAX_ROW_BYTES):
        raise InputError(f"the study “{name}” is too large to load: it has {rows:,} rows")


def _exceeds_the_papers(design: Design) -> bool:
    papers = Design.of()
    return (
        design.runs > papers.runs
        or design.largest > papers.largest
        or len(design.constants) > len(papers.constants)
        or len(design.diversities) > len(papers.diversities)
    )


def _rows_and_bytes(folder: Path) -> tuple[int, int]:
    from pyarrow import parquet

    rows = 0
    size = 0
    for path in folder.glob("rows/*"):
        metadata = parquet.read_metadata(path)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        rows += metadata.num_rows
        size += sum(group.total_byte_size for group in groups)
    return rows, size
