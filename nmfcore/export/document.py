"""One document's results as tables, and a table as CSV or JSON.

Sentences, topics and models are numbered from 1, and ROUGE is recall as a percentage.
"""

import json
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.errors.contest import contender
from nmfcore.diagnose.topics.description import Model, model_of
from nmfcore.export.spreadsheet import to_csv
from nmfcore.methods import METHODS
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.validation import check_choice
from nmfcore.support.wording import numbers

FORMATS = {"csv": "text/csv", "json": "application/json"}


def sentence_scores(analysis: Analysis) -> pd.DataFrame:
    """A row for each sentence, with its score and rank in every base model."""
    models = range(1, analysis.size + 1)
    scores = pd.DataFrame(analysis.scores.T, columns=[f"Score in model {n}" for n in models])
    ranks = pd.DataFrame(analysis.ranks.T, columns=[f"Rank in model {n}" for n in models])
    return pd.concat([tables.sentence_table(analysis), scores, ranks], axis=1)


def w_table(analysis: Analysis, model: Model = 0) -> pd.DataFrame:
    """Terms × topics."""
    W = model_of(analysis, model).W
    frame = pd.DataFrame(W, columns=[f"Topic {n + 1}" for n in range(W.shape[1])])
    return pd.concat([pd.DataFrame({"Term": analysis.matrix.terms}), frame], axis=1)


def h_table(analysis: Analysis, model: Model = 0) -> pd.DataFrame:
    """Topics × sentences. Stacking's columns are the base models' topics, model by model."""
    H = model_of(analysis, model).H
    if model == "stacking":
        fits = enumerate(analysis.fits, 1)
        columns = [f"Model {n} topic {t + 1}" for n, fit in fits for t in range(fit.topics)]
    else:
        columns = [f"Sentence {n + 1}" for n in range(H.shape[1])]
    topics = pd.DataFrame({"Topic": np.arange(1, len(H) + 1)})
    return pd.concat([topics, pd.DataFrame(H, columns=columns)], axis=1)


def method_summaries(analysis: Analysis) -> list[Summary]:
    """Every method's summary; the best base only where there are references to choose it."""
    names = (name for name in METHODS if name != "best-base" or analysis.document.references)
    return list(map(analysis.summary, names))


def summary_texts(analysis: Analysis, summaries: Sequence[Summary] | None = None) -> pd.DataFrame:
    """Summaries with their text: by default every method's, then every base model's."""
    if summaries is None:
        base = (contender(analysis, model).summary for model in range(analysis.size))
        summaries = [*method_summaries(analysis), *base]
    rows = (
        {"Summary": tables.summary_label(summary), "Sentences": numbers(summary.indices)}
        | {"Words": summary.words}
        | {
            ROUGE_METRICS[m]: 100 * r
            for m, r in (summary.rouge.values() if summary.rouge else {}).items()
        }
        | {"Text": summary.text}
        for summary in summaries
    )
    return pd.DataFrame(rows)


def table_file(analysis: Analysis, frame: pd.DataFrame, format: str = "csv") -> bytes:
    """CSV that Excel reads as UTF-8, or JSON with the document's id, settings, columns and rows."""
    if check_choice("the format", format, FORMATS) == "csv":
        return to_csv(frame).encode("utf-8-sig")
    about = {"id": analysis.document.id, "settings": analysis.settings.as_dict()}
    # Rows as lists: naming every cell would make a long document's W four times the size.
    table = {"columns": list(frame.columns), "rows": list(frame.itertuples(False, None))}
    return json.dumps(about | table, ensure_ascii=False).encode()
