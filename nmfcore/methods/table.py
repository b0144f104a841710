"""The one table of methods, which the app, the command line and the study all read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from nmfcore.methods import baselines, classic, combiners, coverage
from nmfcore.methods.evidence import Evidence
from nmfcore.methods.selection import Ranking
from nmfcore.support.validation import check_choice


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    kind: Literal["combiner", "baseline", "oracle"]
    rank: Callable[[Evidence], Ranking]
    colour: str
    value: str  # what it orders sentences by


# fmt: off
METHODS = {method.name: method for method in (
    Method("average", "Average", "combiner", combiners.average, "#0072B2", "mean score"),
    Method("median", "Median", "combiner", combiners.median, "#56B4E9", "median score"),
    Method("quartile", "Quartile", "combiner", combiners.quartile, "#44AA99", "75th percentile"),
    Method("voting", "Voting", "combiner", combiners.voting, "#CC79A7", "most frequent rank"),
    Method("ranking", "Ranking", "combiner", combiners.ranking, "#999933", "times in the top k"),
    Method("stacking", "Stacking", "combiner", combiners.stacking, "#8866DD", "stacked score"),
    Method("best-base", "Best base", "oracle", baselines.best_base, "#E69F00", "NMF-TR score"),
    Method("nmf-tr", "NMF-TR", "baseline", baselines.nmf_tr, "#D55E00", "NMF-TR score"),
    Method("nmf-tp", "NMF-TP", "baseline", baselines.nmf_tp, "#CC6677", "NMF-TP score"),
    Method("lead", "Lead", "baseline", baselines.lead, "#778899", "1 / position"),
    Method("random", "Random", "baseline", baselines.random, "#AAAAAA", "random number"),
    Method("frequency", "Frequency", "baseline", baselines.frequency, "#A6761D", "word count"),
    Method("textrank", "TextRank", "baseline", classic.textrank, "#AA4499", "PageRank"),
    Method("lexrank", "LexRank", "baseline", classic.lexrank, "#6677CC", "PageRank"),
    Method("lsa", "LSA", "baseline", classic.lsa, "#BBAA55", "latent length"),
    Method("coverage", "Coverage", "baseline", coverage.rank, "#009E73", "weight for length"),
)}
# fmt: on

COMBINERS = tuple(name for name, method in METHODS.items() if method.kind == "combiner")
BASELINES = tuple(name for name, method in METHODS.items() if method.kind == "baseline")


def method_named(name: str) -> Method:
    return METHODS[check_choice("the method", name, METHODS)]
