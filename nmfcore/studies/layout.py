"""What a study's tables share in their layout."""

from collections.abc import Mapping, Sequence

import pandas as pd

from nmfcore.studies.results import Results

Parts = tuple[pd.DataFrame, str]  # a frame and its caption
INTERVAL = {"gain": "Gain", "low": "95% from", "high": "95% to"}


def arranged(
    results: Results, found: pd.DataFrame, methods: Sequence[str], **columns: str
) -> pd.DataFrame:
    """`labelled`, with the ends of each interval, and with counts if documents are missing."""
    design = results.design
    found = found[found["method"].isin(methods)]
    if "margin" in found:
        gain = found["gain"]
        found = found.assign(low=gain - found["margin"], high=gain + found["margin"])
    if "shared" in found and (found["shared"] < results.count).any():
        columns = {"shared": "Documents"} | columns
    metrics = {name: metric.label for name, metric in design.metrics.items()}
    return labelled(found, {name: design.label(name) for name in methods}, metrics, columns)


def labelled(
    found: pd.DataFrame,
    methods: Mapping[str, str],
    metrics: Mapping[str, str],
    columns: Mapping[str, str],
) -> pd.DataFrame:
    """Rows in the order of the methods and metrics. Each mapping gives the labels to show."""
    places = {"method": list(methods).index, "metric": list(metrics).index}
    rows = found.sort_values(
        [name for name in ("method", "metric", "size") if name in found],
        key=lambda column: column.map(places[column.name]) if column.name in places else column,
    )
    names = {"Method": rows["method"].map(methods), "Metric": rows["metric"].map(metrics)}
    renamed = {title: rows[name] for name, title in columns.items()}
    return pd.DataFrame(names | renamed).reset_index(drop=True)
