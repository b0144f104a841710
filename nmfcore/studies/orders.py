"""Which documents to open first."""

import pandas as pd

from nmfcore.studies.design import label_of

# Each order of documents: the column of `Results.documents` behind it, and how the table sorts.
ORDERS = {
    "Largest loss against Lead": ("lead", "Gain over Lead", True),
    "Largest loss against the best base": ("best", "Gain over best base", True),
    "Largest loss against NMF-TR": ("nmf-tr", "Gain over NMF-TR", True),
    "Least stable": ("distinct", "Distinct summaries", False),
    "Longest": ("sentences", "Sentences", False),
}


def document_table(documents: pd.DataFrame, method: str, order: str) -> pd.DataFrame:
    """The frame of `Results.documents`, in one of the `ORDERS`."""
    recall = documents["recall"]
    frame = pd.DataFrame(
        {
            "Document": documents.index,
            label_of(method): recall,
            "Gain over Lead": recall - documents["lead"],
            "Gain over best base": recall - documents["best"],
            "Gain over NMF-TR": recall - documents["nmf-tr"],
            "Distinct summaries": documents["distinct"],
            "Sentences": documents["sentences"],
            "Title": documents["title"],
        }
    )
    _, column, ascending = ORDERS[order]
    frame.insert(2, column, frame.pop(column))  # where a narrow table still shows it
    return frame.sort_values(column, ascending=ascending, kind="stable", ignore_index=True)
