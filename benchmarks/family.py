"""The wider NMF family: does an ensemble beat one model, or word counting, and is it stable?

    python -m benchmarks.family CORPUS [--only NAME...]

Each variant has 20 models. Scores are ROUGE-1 recall, truncated at 100 words, and intervals are
Student's, at 95%. The KL variants are slow, and run on every second document.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

import nmfcore
from nmfcore import Analysis, InputError
from nmfcore.settings import SCORES, WEIGHTINGS

MODELS = 20
FITS: dict[str, dict[str, Any]] = {
    f"{weighting}, {topics or 'formula'}": {"weighting": weighting, "topics": topics}
    for weighting, topics in product(WEIGHTINGS, (None, 3))
}
FITS |= {"KL": {"loss": "kl"}, "sparsity 0.001": {"sparsity": 0.001}}
HEADER = (
    "Variant",
    "Documents",
    "One model",
    "Average",
    "Average minus one model",
    "Average minus word counting",
    "Distinct summaries",
    "The same, rescaled",
)


def measure(analysis: Analysis) -> list[float]:
    one_model = analysis.base_quality.mean()
    average, counting = analysis.quality(map(analysis.indices, ("average", "frequency")))
    distinct = [len(set(analysis.changed(rescale=on).base_summaries)) for on in (False, True)]
    return [100 * one_model, 100 * average, 100 * counting, *distinct]


def with_interval(differences: np.ndarray) -> str:
    margin = stats.t.ppf(0.975, len(differences) - 1) * stats.sem(differences)
    return f"{differences.mean():+z.2f} ± {margin:.2f}"


def rows_of(name: str, documents: list[nmfcore.Document]) -> Iterator[list[str]]:
    measured: dict[str, list[list[float]]] = {score: [] for score in SCORES}
    for document in documents[::2] if name == "KL" else documents:
        analysis = nmfcore.analyze(document, MODELS, **FITS[name])
        try:
            _ = analysis.sound_fits
        except InputError:  # the penalty emptied a model; the row counts the documents left
            continue
        for score, values in measured.items():
            values.append(measure(analysis.changed(score=score)))
    for score, values in measured.items():
        one_model, average, counting, distinct, rescaled = np.transpose(values)
        yield [
            f"{name}, {score}",
            str(len(values)),
            f"{one_model.mean():.1f}",
            f"{average.mean():.1f}",
            with_interval(average - one_model),
            with_interval(average - counting),
            f"{distinct.mean():.1f}",
            f"{rescaled.mean():.1f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus")
    parser.add_argument("--only", nargs="+", choices=FITS, default=list(FITS))
    arguments = parser.parse_args()
    documents = [each for each in nmfcore.load(arguments.corpus).values() if each.references]
    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    for name in arguments.only:
        for row in rows_of(name, documents):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
