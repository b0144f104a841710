"""The paper's tables on ensembles, and ours beside them."""

from collections.abc import Mapping

import pandas as pd

from nmfcore.methods import METHODS
from nmfcore.metrics import MEASURES, ROUGE_METRICS
from nmfcore.studies import paper, roster
from nmfcore.studies.design import Design
from nmfcore.studies.layout import INTERVAL, Parts, arranged, labelled
from nmfcore.studies.results import Results


def metric_labels(design: Design) -> list[str]:
    """As columns, so no two are equal."""
    labels = ["Method", "Documents"]
    for name, metric in design.metrics.items():
        labels.append(f"{metric.label} ({name})" if metric.label in labels else metric.label)
    return labels[2:]


def yardsticks(results: Results) -> list[str]:
    """The unfair control shows only in format 1, where the fair one stands beside it, empty."""
    if not results.design.has_ensemble:
        return []
    unfair = [roster.RANDOM_MAX] if results.study.format == 1 else []
    return [roster.BASE_MEAN, roster.BASE_MAX, roster.FAIR_RANDOM_MAX, *unfair]


def control_caption(results: Results) -> str:
    caption = (
        "Best base and Best random are picked with the references, for each metric. Best random is "
        "the fair control, from as many distinct random summaries as the models wrote."
    )
    if results.study.format == 1:
        caption += (
            " Format 1 did not store it. Its own control drew a random summary for each model, "
            "which is unfair, because more of those differ."
        )
    return caption


def _gain_caption(results: Results) -> str:
    rival = results.design.label(results.against)
    measure = MEASURES[results.settings.measure]
    return f"Gain over {rival}, averaged over the repeats. ROUGE is {measure}, in percent."


def _gain_grid(
    gains: pd.Series, methods: Mapping[str, str], metrics: Mapping[str, str]
) -> pd.DataFrame:
    """Gains by (method, metric, size) as in the paper, with the counts of those above zero."""
    grid = gains.unstack()
    papers = grid.index.isin(paper.COMBINERS, level=0) & grid.index.isin(ROUGE_METRICS, level=1)
    totals = (grid[papers] > 0).sum()
    columns = {f"size {size}": f"Size {size}" for size in grid.columns} | {"total": "Gains"}
    grid = grid.add_prefix("size ").assign(total=(grid > 0).sum(axis=1))
    grid = grid.rename_axis(["method", "metric"]).reset_index()
    frame = labelled(grid, methods, metrics, columns).astype(object)
    if papers.any():
        frame.loc[len(frame)] = ["Gains", "", *totals.tolist(), int(totals.sum())]
    return frame


def gain_by_size(results: Results) -> Parts:
    design = results.design
    found = results.systems("fixed")
    found = found[found["method"].isin(design.combiners)]
    unreported = found["method"].map(lambda name: roster.variant(name)[0] in paper.NOT_AT_SIZE_TWO)
    gains = found["gain"].mask(unreported & (found["size"] == 2))
    gains = gains.set_axis(pd.MultiIndex.from_frame(found[["method", "metric", "size"]]))
    caption = (
        f"{_gain_caption(results)} Gains counts the cells above zero; its row counts only ROUGE "
        "and the paper's combiners. As in the paper, Median, Quartile, Voting and Ranking have no "
        "size 2. The paper's Tables 2 and 3 are such gains over NMF-TR, on DUC2002 and DUC2001."
    )
    methods = {name: design.label(name) for name in design.combiners}
    metrics = {name: metric.label for name, metric in design.metrics.items()}
    return _gain_grid(gains, methods, metrics), caption


def paper_gains() -> Parts:
    methods = {name: METHODS[name].label for name in paper.COMBINERS}
    caption = "The paper's own figures, not computed here. Its published code ranks with k = r."
    return _gain_grid(pd.Series(paper.TABLE_3), methods, ROUGE_METRICS), caption


def intervals(results: Results) -> Parts:
    score = (
        MEASURES[results.settings.measure].title() if not results.design.own_metrics else "Score"
    )
    found = results.systems("fixed")
    frame = arranged(results, found, results.design.combiners, size="Size", score=score, **INTERVAL)
    return frame, f"{_gain_caption(results)} Intervals are Student's, over documents."


def varied_topics(results: Results, diversity: str) -> Parts:
    design = results.design
    found = results.systems(diversity)
    columns = INTERVAL
    caption = f"{_gain_caption(results)} The paper leaves Stacking out here."
    is_papers_gain = results.against == roster.NMF_TR and results.settings.measure == "recall"
    if diversity == "drawn" and is_papers_gain:
        theirs = {
            (method, metric): gain
            for method, gains in paper.TABLE_4.items()
            for metric, gain in zip(ROUGE_METRICS, gains, strict=True)
        }
        named = [roster.variant(name)[0] for name in found["method"]]  # beside both our Rankings
        found = found.assign(paper=list(map(theirs.get, zip(named, found["metric"], strict=True))))
        columns = columns | {"paper": "The paper's gain"}
        caption += f" Ours has {design.largest} models; the paper's is for 100, on DUC2002."
    return arranged(results, found, design.combiners, **columns), caption


def compared_sizes(results: Results) -> list[int]:
    """The paper's sizes for Table 6, and in any case the largest."""
    design = results.design
    return sorted({*paper.TABLE_6_SIZES, design.largest} & {*design.sizes})


def wins(results: Results) -> Parts:
    design = results.design
    found = results.outcomes()
    found = found[found["size"].isin(compared_sizes(results))]
    by_run = found.assign(paper=found["wins"] + found["ties"]).groupby(["method", "metric", "size"])
    counts = by_run[["wins", "ties", "losses", "paper"]].agg("mean" if design.runs > 1 else "sum")
    counts = counts.assign(fewest=by_run["paper"].min(), most=by_run["paper"].max()).reset_index()
    columns = {"size": "Size", "wins": "Wins", "ties": "Ties", "losses": "Losses"}
    columns |= {"paper": "Wins or ties", "fewest": "Fewest in a run", "most": "Most in a run"}
    caption = (
        "Documents, averaged over the repeats; the best base summary is picked for each metric. "
        "The paper counts a tie as a win. The one cell of its table that its text quotes is "
        f"{paper.TABLE_6_WINS} wins to {paper.TABLE_6_LOSSES} losses at size "
        f"{paper.TABLE_6_SIZE}, on DUC2002."
    )
    return arranged(results, counts, design.combiners, **columns), caption


def oracles(results: Results) -> Parts:
    design = results.design
    found = results.systems("fixed")
    found = found[found["metric"] == design.settings.metric.name]
    mean, *picked = yardsticks(results)
    scores = found.pivot(index="size", columns="method", values="score")
    frame = scores[[mean, *design.combiners[:1], *picked]].rename(columns=design.label)
    caption = f"{results.title()}. {control_caption(results)}"
    if results.settings == design.settings:  # the rows hold percentiles under this scoring only
        for name in design.combiners:
            percentiles = [results.percentile(name, size) for size in frame.index]
            frame[f"Percentile of {design.label(name)}"] = percentiles
        caption += " A percentile is among the ensemble's base summaries, ties counting half."
    return frame.rename_axis(index="Size", columns=None).reset_index(), caption


def starts(results: Results) -> Parts:
    found = results.starts()
    names = [
        f"constant {start:g}" if experiment == "constant" else f"random, run {start:g}"
        for experiment, start in zip(found["experiment"], found["start"], strict=True)
    ]
    counts = {"alone": "Best alone", "tied": "Tied for best", "failed": "Failed"}
    frame = found.assign(Start=names)[["Start", *counts]].rename(columns=counts)
    caption = (
        f"Documents on which one model from this start has the best {results.title('rougeL')}. The "
        "constants are our choice, because the paper's are lost. The random starts are a control, "
        "and compete among themselves. A fit fails if it overflows."
    )
    return frame.reset_index(drop=True), caption
