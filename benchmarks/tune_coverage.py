"""Fit `coverage`, cross-validate it, and measure what each ingredient adds.

    python -m benchmarks.tune_coverage duc2001-train.jsonl billsum.jsonl [--write]

Only the first 50 bills are used. Folds are runs of consecutive documents, for DUC lists a topic's
documents together, and the documents next to a fold are left out of its training too.
"""

import argparse
import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice, pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

import nmfcore
from benchmarks.quality import gain_cells, print_table
from nmfcore.analysis import Analysis
from nmfcore.document import Document
from nmfcore.methods.coverage.features import FITTED_BUDGETS, Features
from nmfcore.methods.coverage.model import (
    MODELS,
    PARAMETERS_FILE,
    USES,
    Estimate,
    Parameters,
    design,
)
from nmfcore.methods.coverage.plan import make_plan
from nmfcore.settings import INGREDIENTS

TUNING_BILLS = 50
FOLDS = 5
GAP = 15  # news documents on each side of a fold; a DUC2001 topic has about ten
WORDS = max(FITTED_BUDGETS)
PAIR_WEIGHTS, POOLS = (1.0, 2.0, 3.0), (3.5, 6.0)
# The ridge on standardized features. A sentence's pairs are far from independent trials.
PENALTIES = {"sentences": 300.0, "words": 10.0, "repeats": 1.0, "pairs": 10.0}


@dataclass(frozen=True, eq=False)
class Example:
    group: str
    held_out_in: int
    barred_from: frozenset[int]  # the folds whose models may not learn from it
    analysis: Analysis
    features: Features
    targets: dict[str, tuple[np.ndarray, np.ndarray]]  # by model: share of successes, trials


def targets_of(analysis: Analysis, features: Features) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    terms, references = features.terms, analysis.scorer.reference_tokens
    stems, (first, second, ids) = terms.stems, terms.pairs
    counts = np.array([[found[stem] for stem in stems] for found in map(Counter, references)])
    pairs = [(stems[a], stems[b]) for a, b in zip(first, second, strict=True)]
    held = [set(pairwise(reference)) for reference in references]
    used = np.mean([[pair in found for pair in pairs] for found in held], axis=0)
    # A pair that occurs in several sentences shares its one trial among them.
    owner, share = terms.sentence[terms.pair_ends], 1 / np.bincount(ids)[ids]
    trials = np.bincount(owner, share, len(terms.lengths))
    successes = np.bincount(owner, share * used[ids], len(terms.lengths))
    uses = np.arange(2, USES + 1)[:, None]
    return {
        "sentences": (successes / np.maximum(trials, 1e-9), trials),
        "words": ((counts > 0).mean(axis=0), np.ones(len(stems))),
        "repeats": ((counts[:, None] >= uses).mean(axis=0).ravel(), (terms.counts >= uses).ravel()),
        "pairs": (used, np.ones(len(pairs))),
    }


def examples_of(
    name: str, documents: Sequence[Document], gap: int, topics: int, **budget: Any
) -> Iterator[Example]:
    folds = np.arange(len(documents)) * FOLDS // len(documents)
    for at, document in enumerate(documents):
        analysis = Analysis(document, threads=1).changed(**budget)
        features = Features.of(analysis, topics)
        near = frozenset(folds[max(at - gap, 0) : at + gap + 1].tolist())
        group = f"{name}, {analysis.settings.budget}"
        yield Example(group, folds[at], near, analysis, features, targets_of(analysis, features))


def logistic(X: np.ndarray, shares: np.ndarray, trials: np.ndarray, penalty: float) -> np.ndarray:
    """Coefficients for X, whose first column is the constant."""
    weights = np.concatenate([shares * trials, (1 - shares) * trials])
    rows = np.flatnonzero(weights > 0)
    spread = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)[1:]
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-6)
    model.fit(X[rows % len(X), 1:] / spread, rows < len(X), sample_weight=weights[rows])
    return np.append(model.intercept_, model.coef_[0] / spread)


def fit_models(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    coefficients: dict[str, dict[str, float]] = {}
    known: list[dict[str, Estimate]] = [{} for _ in examples]
    for name, columns_of in MODELS.items():
        tables = [columns_of(e.features, so_far) for e, so_far in zip(examples, known, strict=True)]
        shares, trials = np.hstack([example.targets[name] for example in examples])
        fitted = logistic(np.vstack(list(map(design, tables))), shares, trials, PENALTIES[name])
        coefficients[name] = dict(zip(tables[0], fitted.round(3).tolist(), strict=True))
        for so_far, columns in zip(known, tables, strict=True):
            so_far[name] = Estimate.of(columns, coefficients[name], ())
    return coefficients


def recall(example: Example, summary: Sequence[int]) -> np.ndarray:
    """ROUGE-1 and ROUGE-2, as percentages."""
    return 100 * example.analysis.scorer.tally([summary], lcs=False).recall[0, :2]


def score(example: Example, parameters: Parameters, off: Collection[str] = ()) -> np.ndarray:
    analysis = example.analysis.changed(coverage_without=tuple(off))
    return recall(example, make_plan(analysis, example.features, parameters).chosen)


def tune(examples: Iterable[Example], topics: int) -> Parameters:
    """Fit the models, then take the grid's best ROUGE-1 + 2 × ROUGE-2 on the same documents."""
    usable = [example for example in examples if example.analysis.settings.budget.words]
    fitted = Parameters(fit_models(usable), topics, PAIR_WEIGHTS[0], POOLS[0])
    judged = [example for example in usable if example.analysis.settings.budget.words == WORDS]
    grid = (replace(fitted, pair_weight=w, pool=p) for w, p in product(PAIR_WEIGHTS, POOLS))
    return max(grid, key=lambda point: sum(score(example, point) @ (1, 2) for example in judged))


def print_gains(rows: dict[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """Each row's first system against its second. Holm's correction is over the table."""
    table = [
        [name, *(f"{mean:.2f}" for mean in ours.mean(axis=0)), *cells]
        for (name, (ours, _)), cells in zip(rows.items(), gain_cells([*rows.values()]), strict=True)
    ]
    print_table(["", "ROUGE-1", "ROUGE-2"], table)


def cross_validate(examples: Sequence[Example], topics: int, ablate: Collection[str]) -> None:
    by_fold = [
        tune((example for example in examples if fold not in example.barred_from), topics)
        for fold in range(FOLDS)
    ]
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.group, []).append(example)

    def held_out(group: str, *off: str) -> np.ndarray:
        return np.array([score(e, by_fold[e.held_out_in], off) for e in groups[group]])

    def lead(group: str) -> np.ndarray:
        return np.array([recall(e, e.analysis.indices("lead")) for e in groups[group]])

    whole = {group: held_out(group) for group in groups}
    print("\nCross-validated, against Lead\n")
    print_gains({group: (whole[group], lead(group)) for group in groups})
    for group in (f"News, {WORDS} words", f"Bills, {WORDS} words"):
        print(f"\n{group}: one ingredient off, against all on\n")
        print_gains({name: (held_out(group, name), whole[group]) for name in ablate})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("news", type=Path)
    parser.add_argument("bills", type=Path)
    parser.add_argument("--topics", type=int, default=3, help="of each NMF model")
    parser.add_argument("--ablate", nargs="+", choices=INGREDIENTS, default=list(INGREDIENTS))
    parser.add_argument("--write", action="store_true", help="replace the parameters that ship")
    arguments = parser.parse_args()
    news, topics = list(nmfcore.load(arguments.news).values()), arguments.topics
    bills = list(islice(nmfcore.load(arguments.bills).values(), TUNING_BILLS))
    examples = [
        *(
            e
            for words in FITTED_BUDGETS
            for e in examples_of("News", news, GAP, topics, words=words)
        ),
        *examples_of("News", news, GAP, topics, sentences=3),
        *examples_of("Bills", bills, 0, topics, words=WORDS),
    ]
    if arguments.write:
        text = json.dumps(asdict(tune(examples, topics)), indent=2)
        PARAMETERS_FILE.write_text(text + "\n", "utf-8")
    cross_validate(examples, topics, arguments.ablate)


if __name__ == "__main__":
    main()
