"""What the tables need of a study's rows, summed a batch of documents at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.studies.design import BASE_MAX, Design
from nmfcore.studies.rows import SCORES, score_column

SYSTEM = ["experiment", "size", "method"]
COLUMNS = ["document", *SYSTEM, "run", *SCORES, "percentile", "start"]
EXACT_DIGITS = 12  # a mean gain that rounds to zero here is a tie


@dataclass(frozen=True, eq=False)
class Totals:
    """Sums over documents, so two batches add up. `size` is 0 where it has no one value."""

    # By SYSTEM, each document averaged over its runs: (recall | gain | square, score), percentile.
    systems: pd.DataFrame
    # By size, method and run, against the best base: (wins | ties | losses, score).
    outcomes: pd.DataFrame
    # By experiment and start, on ROUGE-L: (alone | tied | failed, score).
    starts: pd.DataFrame
    # For the paired tests, a row for each document: the gain of (score, method).
    gains: pd.DataFrame


def add_up(batches: Iterable[pd.DataFrame], design: Design) -> Totals:
    sums: list[pd.DataFrame] = []
    gains = []
    for rows in batches:
        systems = _by_document(rows)
        parts = [systems.groupby(SYSTEM).sum(), _outcomes(rows), _starts(rows)]
        sums = [a.add(b, fill_value=0) for a, b in zip(sums, parts, strict=True)] if sums else parts
        gains.append(_tested_gains(systems["gain"], design))
    return Totals(sums[0], sums[1], sums[2], pd.concat(gains))


def _by_document(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[~rows["experiment"].isin(["constant", "control"])]
    rows = rows.assign(size=rows["size"].where(rows["experiment"] != "sweep", 0))
    means = rows.groupby(["document", *SYSTEM])[[*SCORES, "percentile"]].mean()
    baseline = means.xs(("baseline", 0, "nmf-tr"), level=SYSTEM)[SCORES]
    gain = means[SCORES].sub(baseline, level="document").round(EXACT_DIGITS)
    parts = {"recall": means[SCORES], "gain": gain, "square": gain**2}
    return pd.concat(parts | {"standing": means[["percentile"]]}, axis=1)


def _tested_gains(gains: pd.DataFrame, design: Design) -> pd.DataFrame:
    systems = gains.index.droplevel(["document", "method"])
    tested = gains[systems.isin([("baseline", 0), ("fixed", design.largest)])]
    tested = tested.droplevel(["experiment", "size"]).unstack("method")
    return tested.reindex(columns=[*design.combiners, *design.baselines], level="method")


def _outcomes(rows: pd.DataFrame) -> pd.DataFrame:
    ensemble = ["document", "size", "run"]
    scores = rows[rows["experiment"] == "fixed"].set_index([*ensemble, "method"])[SCORES]
    best = scores.xs(BASE_MAX, level="method").reindex(scores.index.droplevel("method")).to_numpy()
    counts = {"wins": scores > best, "ties": scores == best, "losses": scores < best}
    return pd.concat(counts, axis=1).groupby(["size", "method", "run"]).sum()


def _starts(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows["experiment"].isin(["constant", "control"])]
    rows = rows.assign(start=np.where(rows["experiment"] == "constant", rows["start"], rows["run"]))
    contest = ["document", "experiment"]
    columns = [score_column("rougeL", cut) for cut in (True, False)]
    scores = rows.set_index([*contest, "start"])[columns]
    best = scores == scores.groupby(contest).transform("max")
    shared = best.groupby(contest).transform("sum") > 1
    counts = {"alone": best & ~shared, "tied": best & shared, "failed": scores.isna()}
    return pd.concat(counts, axis=1).groupby(["experiment", "start"]).sum()
