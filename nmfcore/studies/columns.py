"""The columns of a study's rows."""

import pyarrow as pa

from nmfcore.metrics import MEASURES, ROUGE_METRICS, Metric
from nmfcore.studies.design import Design
from nmfcore.studies.facts import FACTS


def rouge_column(metric: str, measure: str, cut: bool) -> str:
    """Such as "rouge1", which is truncated recall, or "rougeL_f_whole"."""
    name = metric if measure == "recall" else f"{metric}_{measure}"
    return name if cut else f"{name}_whole"


ROUGE_COLUMNS = [
    rouge_column(metric, measure, cut)
    for cut in (True, False)
    for measure in MEASURES
    for metric in ROUGE_METRICS
]
_TYPES = {
    **dict.fromkeys(("document", "experiment", "method"), pa.string()),
    **dict.fromkeys(("size", "run"), pa.int32()),
    **dict.fromkeys(ROUGE_COLUMNS, pa.float64()),
    "summary": pa.string(),
    **dict.fromkeys(("words", "distinct", "empty_models", "beats", "ties", "loses_to"), pa.int32()),
    **dict.fromkeys(("percentile", "start", *FACTS), pa.float64()),
}


def score_column(metric: Metric, measure: str, cut: bool) -> str:
    """A user's metric has one column, under its own name unless that is taken."""
    if metric.is_rouge:
        return rouge_column(metric.name, measure, cut)
    return f"metric_{metric.name}" if metric.name in _TYPES else metric.name


def own_columns(design: Design) -> list[str]:
    return [score_column(metric, "", True) for metric in design.own_metrics]


def schema_of(design: Design) -> pa.Schema:
    return pa.schema(_TYPES | dict.fromkeys(own_columns(design), pa.float64()))
