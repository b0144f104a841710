"""A study's tables by name, and those that every study has."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from nmfcore.metrics import MEASURES
from nmfcore.studies import ensemble_tables as ensembles
from nmfcore.studies import paper, significance, slices
from nmfcore.studies.findings import supervision
from nmfcore.studies.layout import INTERVAL, Parts, arranged
from nmfcore.studies.pair import Pair
from nmfcore.studies.results import Results
from nmfcore.studies.table import Table
from nmfcore.support.validation import check_choice

TITLES = {
    "1-recall": "Table 1. Scores",
    "2-gain": "Tables 2 and 3. Gain by size",
    "2-intervals": "Gain with intervals",
    "3-paper": "The paper's Table 3, on DUC2001",
    "4-drawn": "Table 4. Topic counts drawn from [r, 2r]",
    "5-sweep": "Table 5. Every topic count in [r, 2r] once",
    "6-wins": "Table 6. Against the best base summary",
    "6-oracles": "The best base summary and the random control",
    "7-tests": "Table 7. Tests",
    "figure-1-starts": "Figure 1. Which start wins",
}
PAPERS_OWN = "3-paper"
LARGEST_LOSSES = 20


def available(results: Results) -> list[str]:
    """The names of the tables that the study's design allows."""
    design = results.design
    allowed = dict.fromkeys(TITLES, bool(design.combiners)) | {
        "1-recall": True,
        "4-drawn": bool(design.combiners) and "drawn" in design.diversities,
        "5-sweep": bool(design.combiners) and "sweep" in design.diversities,
        "6-oracles": design.has_ensemble,
        "7-tests": bool({*design.combiners, *design.baselines} - {results.against}),
        "figure-1-starts": bool(design.constants),
    }
    return [name for name in TITLES if allowed[name]]


def table(results: Results, name: str) -> Table:
    name = check_choice("the table", name, available(results))
    if name == PAPERS_OWN:
        return Table(name, TITLES[name], *ensembles.paper_gains(), paper.SOURCE)
    frame, caption = _MAKERS[name](results)
    design = results.design
    shown = [results.against, *design.combiners]
    notes = supervision(design, None if name in ("1-recall", "7-tests") else dict.fromkeys(shown))
    caption = " ".join([caption, *map(str, notes)])
    decimals = 2 if all(metric.percent for metric in design.metrics.values()) else 4
    return Table(name, TITLES[name], frame, caption, results.signature, decimals)


def _scores(results: Results) -> Parts:
    design = results.design
    found = results.systems()
    names = [*design.baselines, *design.combiners, *ensembles.yardsticks(results)]
    scores = found.pivot(index="method", columns="metric", values="score").loc[names]
    frame = scores[list(design.metrics)].set_axis(ensembles.metric_labels(design), axis=1)
    frame.insert(0, "Method", list(map(design.label, names)))
    caption = f"Mean scores. ROUGE is {MEASURES[results.settings.measure]}, in percent."
    if (found[found["method"].isin(design.methods)]["documents"] < results.count).any():
        frame["Documents"] = found.groupby("method")["documents"].max()
        caption += (
            " Each mean is over the documents that have a score, so compare methods by the tests, "
            "which use shared documents only."
        )
    if design.has_ensemble:
        caption += f" Ensembles have {design.largest} models. {ensembles.control_caption(results)}"
    return frame.reset_index(drop=True), caption


def _tests(results: Results) -> Parts:
    design = results.design
    found = results.tests()
    ps = {"permutation": "Permutation p", "holm": "Holm p"}
    caption = (
        f"Gain over {design.label(results.against)} on the documents that both sides have, each "
        "averaged over the repeats. Verdicts rest on a two-sided permutation test, Holm-corrected "
        "over all metrics, among the combiners and among the other methods, and need "
        f"{significance.MIN_DOCUMENTS} documents."
    )
    samples = f"{significance.permutations_for(results.count):,} permutations"
    if found["bootstrap"].notna().any():
        ps = {"bootstrap": "Bootstrap p"} | ps
        samples += f" and {significance.samples_for(results.count):,} bootstrap samples"
        caption += (
            f" Combiners have {design.largest} models. The paper's test is the one-sided "
            "bootstrap: a small p says that a method is better, and it cannot show a loss."
        )
    caption += f" A test on all the documents takes up to {samples}."
    names = [*design.combiners, *design.baselines]
    return arranged(results, found, names, **INTERVAL, **ps, verdict="Verdict"), caption


_MAKERS: dict[str, Callable[[Results], Parts]] = {
    "1-recall": _scores,
    "2-gain": ensembles.gain_by_size,
    "2-intervals": ensembles.intervals,
    "4-drawn": partial(ensembles.varied_topics, diversity="drawn"),
    "5-sweep": partial(ensembles.varied_topics, diversity="sweep"),
    "6-wins": ensembles.wins,
    "6-oracles": ensembles.oracles,
    "7-tests": _tests,
    "figure-1-starts": ensembles.starts,
}


def pair_tables(pair: Pair) -> list[Table]:
    """A pair's slices, its causes if they have been counted, and its largest losses."""
    first = pair.first.label
    gain = f"The gain is {first}'s {pair.metric_title} minus {pair.second.label}'s."
    losses = pair.documents().query("Gain < 0").head(LARGEST_LOSSES)
    shown = ["Document", "Title", "Score", "Other score", "Gain"]
    if pair.diagnoses:
        shown = ["Document", "Gain", "Verdict", "Causes"]
    repeat = f"Verdicts and causes are for repeat {pair.first.run or 0}."
    parts: dict[str, tuple[str, pd.DataFrame, str]] = {
        "8-slices": (
            "Gain by slice",
            pair.slices(),
            " ".join([gain, slices.CAPTION, *pair.absent_slices]),
        ),
        "8-causes": (
            "Verdicts and causes",
            pair.causes(),
            f"Whether {first} lost or won, and why the loser lost. A document can have several "
            f"causes. Share is of the documents diagnosed. {gain} {repeat}",
        ),
        "8-losses": (
            "The largest losses",
            losses[shown],
            f"{gain} {repeat}" if pair.diagnoses else gain,
        ),
    }
    decimals = 2 if pair.metric.percent else 4
    return [
        Table(name, title, frame.reset_index(drop=True), caption, pair.signature, decimals)
        for name, (title, frame, caption) in parts.items()
        if not frame.empty
    ]
