"""The paper's tables and ours, laid out for reading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies import paper
from nmfcore.studies.design import BASE_MAX, BASE_MEAN, RANDOM_MAX, label_of, variant
from nmfcore.studies.results import MIN_DOCUMENTS, Results

GAIN = "Points of recall over NMF-TR, averaged over the runs."


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # for its files
    title: str
    frame: pd.DataFrame
    caption: str
    signature: str


TITLES = {
    "1-recall": "Table 1. Recall",
    "2-gain": "Tables 2 and 3. Gain over NMF-TR by size",
    "2-intervals": "Gain with intervals",
    "3-paper": "The paper's Table 3, on DUC2001",
    "4-drawn": "Table 4. Topic counts drawn from [r, 2r]",
    "5-sweep": "Table 5. Every topic count in [r, 2r] once",
    "6-wins": "Table 6. Against the best base summary",
    "6-oracles": "The best base summary and luck",
    "7-tests": "Table 7. Tests against NMF-TR",
    "figure-1-starts": "Figure 1. Which start wins",
}
PAPERS_OWN = "3-paper"
Parts = tuple[pd.DataFrame, str]  # a frame and its caption


def available(results: Results) -> list[str]:
    """The names of the tables that the study's design allows."""
    absent = () if results.study.design.constants else ("4-drawn", "5-sweep", "figure-1-starts")
    return [name for name in TITLES if name not in absent]


def table(results: Results, name: str) -> Table:
    source = paper.SOURCE if name == PAPERS_OWN else results.signature
    return Table(name, TITLES[name], *_MAKERS[name](results), source)


def _arranged(found: pd.DataFrame, methods: Sequence[str], **columns: str) -> pd.DataFrame:
    """Rows in the order of `methods`, under their labels, and with the given `columns` renamed."""
    place = {method: number for number, method in enumerate(methods)}
    rows = found[found["method"].isin(methods)].assign(place=found["method"].map(place))
    rows = rows.sort_values([name for name in ("place", "metric", "size") if name in rows])
    labelled = {"Method": rows["method"].map(label_of), "Metric": rows["metric"].map(ROUGE_METRICS)}
    renamed = {title: rows[name] for name, title in columns.items()}
    return pd.DataFrame(labelled | renamed).reset_index(drop=True)


def _with_interval(found: pd.DataFrame) -> pd.DataFrame:
    return found.assign(low=found["gain"] - found["margin"], high=found["gain"] + found["margin"])


_INTERVAL = {"gain": "Gain", "low": "95% from", "high": "95% to"}


def recall(results: Results) -> Parts:
    design = results.study.design
    found = pd.concat([results.systems("baseline"), results.systems("fixed", design.largest)])
    methods = [*design.baselines, *design.combiners, BASE_MEAN, BASE_MAX, RANDOM_MAX]
    wide = found.pivot(index="method", columns="metric", values="recall").loc[methods]
    frame = wide.rename(index=label_of, columns=ROUGE_METRICS).rename_axis(
        index="Method", columns=None
    )
    caption = (
        f"The paper's table is the NMF-TR row. Ensembles have {design.largest} models. Best base "
        "and Best random are picked with the references, for each metric, from as many summaries."
    )
    return frame.reset_index(), caption


def _gain_grid(gains: pd.Series, methods: Sequence[str], counted: Sequence[str]) -> pd.DataFrame:
    """Gains by (method, metric, size) as in the paper, with the counts of those above zero."""
    grid = gains.unstack()
    names = grid.index.get_level_values(0)
    totals = (grid[names.isin(counted)] > 0).sum()
    sizes = {f"size {size}": f"Size {size}" for size in grid.columns}
    grid = grid.add_prefix("size ").assign(total=(grid > 0).sum(axis=1))
    grid = grid.rename_axis(["method", "metric"]).reset_index()
    frame = _arranged(grid, methods, **sizes, total="Gains").astype(object)
    frame.loc[len(frame)] = ["Gains", "", *totals.tolist(), int(totals.sum())]
    return frame


def gain_by_size(results: Results) -> Parts:
    found, combiners = results.systems("fixed"), results.study.design.combiners
    reported = (found["size"] != 2) | found["method"].isin(paper.AT_SIZE_TWO)
    gains = (
        found["gain"]
        .where(reported)
        .set_axis(pd.MultiIndex.from_frame(found[["method", "metric", "size"]]))
    )
    caption = (
        f"{GAIN} Gains counts the cells above zero; its row counts the paper's six combiners. As "
        "in the paper, size 2 has only Average and Stacking. The paper's Table 2 is this on "
        "DUC2002, and its Table 3 this on DUC2001."
    )
    return _gain_grid(gains, combiners, paper.COMBINERS), caption


def paper_gains() -> Parts:
    frame = _gain_grid(pd.Series(paper.TABLE_3), paper.COMBINERS, paper.COMBINERS)
    caption = "The paper's own figures, not computed here. Its published code ranks with k = r."
    return frame, caption


def intervals(results: Results) -> Parts:
    found, combiners = _with_interval(results.systems("fixed")), results.study.design.combiners
    frame = _arranged(found, combiners, size="Size", recall="Recall", **_INTERVAL)
    return frame, f"{GAIN} Intervals are Student's, over documents."


def varied_topics(results: Results, diversity: str) -> Parts:
    design, found = results.study.design, _with_interval(results.systems(diversity))
    columns, caption = _INTERVAL, f"{GAIN} Stacking is ours: the paper leaves it out here."
    if diversity == "drawn":
        theirs = {
            (method, metric): gain
            for method, gains in paper.TABLE_4.items()
            for metric, gain in zip(ROUGE_METRICS, gains, strict=True)
        }
        named = [variant(method)[0] for method in found["method"]]  # beside both our Rankings
        found["paper"] = list(map(theirs.get, zip(named, found["metric"], strict=True)))
        columns = columns | {"paper": "The paper's gain"}
        caption += f" Ours has {design.largest} models; the paper's is for 100, on DUC2002."
    frame = _arranged(found, design.combiners, **columns).replace("Stacking", "Stacking (ours)")
    return frame, caption


def compared_sizes(results: Results) -> list[int]:
    """The paper's sizes for Table 6, and in any case the largest."""
    design = results.study.design
    return sorted({*paper.TABLE_6_SIZES, design.largest} & {*design.sizes})


def wins(results: Results) -> Parts:
    design, found = results.study.design, results.outcomes()
    found = found[found["size"].isin(compared_sizes(results))]
    by_run = found.assign(paper=found["wins"] + found["ties"]).groupby(["method", "metric", "size"])
    counts = by_run[["wins", "ties", "losses", "paper"]].agg("mean" if design.runs > 1 else "sum")
    counts = counts.assign(fewest=by_run["paper"].min(), most=by_run["paper"].max()).reset_index()
    columns = {"size": "Size", "wins": "Wins", "ties": "Ties", "losses": "Losses"}
    columns |= {"paper": "Wins or ties", "fewest": "Fewest in a run", "most": "Most in a run"}
    caption = (
        "Documents, averaged over the runs; the best base summary is picked for each metric. The "
        "paper counts a tie as a win. The one cell of its table that its text quotes is "
        f"{paper.TABLE_6_WINS} wins to {paper.TABLE_6_LOSSES} losses at size "
        f"{paper.TABLE_6_SIZE}, on DUC2002."
    )
    frame = _arranged(counts, design.combiners, **columns)
    return frame, caption


def oracles(results: Results) -> Parts:
    design, found = results.study.design, results.systems("fixed")
    settings = design.settings
    found = found[found["metric"] == settings.best_metric]
    recalls = found.pivot(index="size", columns="method", values="recall")
    frame = recalls[[BASE_MEAN, design.combiners[0], BASE_MAX, RANDOM_MAX]].rename(columns=label_of)
    caption = f"{ROUGE_METRICS[settings.best_metric]} recall. References pick the best."
    if results.cut == settings.cut:  # the rows hold percentiles under the study's own scoring
        places = results.percentiles().unstack()[list(design.combiners)]
        frame = frame.join(places.rename(columns=label_of).add_prefix("Percentile of "))
        caption += " A percentile is among the ensemble's base summaries, ties counting half."
    frame = frame.rename_axis(index="Size", columns=None).reset_index()
    return frame, caption


def tests(results: Results) -> Parts:
    design = results.study.design
    ps = {"bootstrap": "Bootstrap p", "permutation": "Permutation p", "holm": "Holm p"}
    methods, found = [*design.combiners, *design.baselines], _with_interval(results.tests())
    caption = (
        f"Combiners at size {design.largest}, each document averaged over the runs. The paper's "
        f"table is the bootstrap ({results.samples:,} samples): a small p says better than NMF-TR, "
        "and it cannot show a loss. Verdicts rest on the two-sided permutation test (up to "
        f"{results.permutations:,} samples), Holm-corrected among the combiners and among the "
        f"baselines, and need {MIN_DOCUMENTS} documents."
    )
    frame = _arranged(found, methods, **_INTERVAL, **ps, verdict="Verdict")
    return frame, caption


def starts(results: Results) -> Parts:
    found = results.starts()
    names = [
        f"constant {start:g}" if experiment == "constant" else f"random, run {start:g}"
        for experiment, start in zip(found["experiment"], found["start"], strict=True)
    ]
    counts = {"alone": "Best alone", "tied": "Tied for best", "failed": "Failed"}
    frame = found.assign(Start=names)[["Start", *counts]].rename(columns=counts)
    caption = (
        "Documents on which one model from this start has the best ROUGE-L. The constants are our "
        "choice, for the paper's are lost. The random starts are a control, and compete among "
        "themselves. A fit fails if it overflows."
    )
    return frame, caption


_MAKERS: dict[str, Callable[[Results], Parts]] = {
    "1-recall": recall,
    "2-gain": gain_by_size,
    "2-intervals": intervals,
    PAPERS_OWN: lambda _: paper_gains(),
    "4-drawn": lambda results: varied_topics(results, "drawn"),
    "5-sweep": lambda results: varied_topics(results, "sweep"),
    "6-wins": wins,
    "6-oracles": oracles,
    "7-tests": tests,
    "figure-1-starts": starts,
}
