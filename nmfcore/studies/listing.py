"""A pair's documents as a list to search, sort and walk through."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from nmfcore.support.validation import check_choice

if TYPE_CHECKING:
    from nmfcore.studies.pair import Pair

# Each order's column, and whether it ascends.
ORDERS = {
    "Largest loss": ("Gain", True),
    "Largest gain": ("Gain", False),
    "Lowest score": ("Score", True),
    "Least stable": ("Distinct summaries", False),
    "Longest": ("Sentences", False),
    "Shortest": ("Sentences", True),
    "Id": ("Document", True),
}
_SEARCHED = ("Document", "Title", "Verdict", "Causes", "Tags", "Note")


def orders_for(pair: "Pair") -> list[str]:
    columns = {"Document", "Gain", "Score", *pair.facts}
    return [name for name, (column, _) in ORDERS.items() if column in columns]


def documents(pair: "Pair", where: str | None, search: str, order: str) -> pd.DataFrame:
    column, ascending = ORDERS[check_choice("the order", order, orders_for(pair))]
    frame = _every_document(pair)
    renamed = {name: f"{name} (attribute)" for name in pair.attributes if name in frame}
    attributes = pair.attributes.rename(columns=renamed)
    frame = pd.concat([frame, attributes], axis=1)
    if where:
        frame = frame[pair.group(where).members]
    if wanted := search.strip().casefold():
        cells = frame[[*_SEARCHED, *attributes]].to_numpy()
        texts = ("\n".join(str(cell) for cell in row if cell is not None) for row in cells)
        frame = frame[np.array([wanted in text.casefold() for text in texts], bool)]
    return frame.sort_values(column, ascending=ascending, kind="stable", ignore_index=True)


def _every_document(pair: "Pair") -> pd.DataFrame:
    ids = pair.gains.index.tolist()
    entries = pair.first.study.documents
    diagnoses = list(map(pair.diagnoses.get, ids))
    columns = {
        "Document": ids,
        "Title": [entries[id].title for id in ids],
        "Score": pair.scores["first"],
        "Other score": pair.scores["second"],
        "Gain": pair.gains,
        "Sentences": pair.facts["Sentences"],
        "Verdict": [each.verdict_name if each else "" for each in diagnoses],
        "Causes": [each.cause_names if each else "" for each in diagnoses],
        "Tags": [", ".join(pair.tags.get(id, ())) for id in ids],
        "Note": [pair.notes.get(id, "") for id in ids],
    }
    frame = pd.DataFrame(columns, pair.gains.index)
    if any(diagnoses) and pair.first.run is None and pair.first.study.design.runs > 1:
        frame.insert(6, "Gain in repeat 0", pair.in_one_run().gains)  # which the causes explain
    return pd.concat([frame, pair.facts.drop(columns="Sentences")], axis=1)
