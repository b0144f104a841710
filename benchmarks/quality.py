"""Every method's ROUGE recall on a corpus, and `coverage` tested against each.

    python -m benchmarks.quality CORPUS [--words N] [--last N] [--summaries FOLDER] [--perl]

Intervals are Student's, at 95%. Tests are two-sided paired permutation tests, Holm-corrected over
the whole table. `--perl` scores the same summaries again with the original ROUGE-1.5.5, which needs
`pip install rouge-metric` and Perl's XML::Parser.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import nmfcore
from nmfcore.analysis import Analysis, Summary
from nmfcore.document import Document
from nmfcore.methods import METHODS
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.settings.declared import DEFAULT_WORDS
from nmfcore.studies.significance import holm, paired_test

SAMPLES = 100_000


def gain_cells(comparisons: Sequence[tuple[np.ndarray, np.ndarray]]) -> list[list[str]]:
    """For each two systems (documents × metrics): ROUGE-1's and ROUGE-2's gain, interval and p."""
    tests = [
        paired_test(ours[:, metric], theirs[:, metric], samples=SAMPLES)
        for ours, theirs in comparisons
        for metric in (0, 1)
    ]
    cells = [
        [f"{test.gain:+z.2f} ({test.low:+z.2f}, {test.high:+z.2f})", f"{p:.2g}"]
        for test, p in zip(tests, holm([test.p for test in tests]), strict=True)
    ]
    return [first + second for first, second in zip(cells[::2], cells[1::2], strict=True)]


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (
        [*header, "Gain, ROUGE-1", "p", "Gain, ROUGE-2", "p"],
        ["---"] * len(rows[0]),
        *rows,
    ):
        print(f"| {' | '.join(row)} |")


def report(summaries: dict[str, list[Summary]]) -> None:
    recalls = {
        name: 100 * np.array([list(s.rouge.values().values()) for s in each if s.rouge])
        for name, each in summaries.items()
    }
    others = [name for name in recalls if name != "coverage"]
    cells = gain_cells([(recalls["coverage"], recalls[name]) for name in others])
    gains = dict(zip(others, cells, strict=True))
    rows = []
    for name in sorted(recalls, key=lambda name: -recalls[name][:, 0].mean()):
        method = METHODS[name]
        advantage = "oracle" if method.needs_references else method.trained_on and "supervised"
        label = f"{method.label} ({advantage})" if advantage else method.label
        means = [f"{mean:.2f}" for mean in recalls[name].mean(axis=0)]
        words = np.mean([summary.words for summary in summaries[name]])
        rows.append([label, *means, f"{words:.0f}", *gains.get(name, [""] * 4)])
    print_table(["Method", *ROUGE_METRICS.values(), "Words"], rows)


def save(folder: Path, documents: Sequence[Document], summaries: dict[str, list[Summary]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, each in summaries.items():
        rows = ({"id": d.id, "summary": s.sentences} for d, s in zip(documents, each, strict=True))
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in rows), "utf-8")


def report_perl(
    documents: Sequence[Document], summaries: dict[str, list[Summary]], words: int
) -> None:
    from rouge_metric import PerlRouge

    judge = PerlRouge(rouge_n_max=2, stemming=True, word_limit=words, multi_ref_mode="average")
    references = [list(document.references) for document in documents]
    differences = []
    for each in summaries.values():
        found = judge.evaluate(["\n".join(summary.sentences) for summary in each], references)
        theirs = [found[f"rouge-{metric}"]["r"] for metric in "12l"]
        ours = np.mean([list(s.rouge.values().values()) for s in each if s.rouge], axis=0)
        differences.append(100 * np.abs(ours - theirs).max())
    print(f"ROUGE-1.5.5's means differ from those above by at most {max(differences):.2f}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, default=DEFAULT_WORDS)
    parser.add_argument("--last", type=int, default=0, help="only the last so many documents")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--summaries", type=Path, help="write each method's here, as JSON Lines")
    parser.add_argument("--perl", action="store_true", help="check the scores with ROUGE-1.5.5")
    arguments = parser.parse_args()
    documents = [d for d in nmfcore.load(arguments.corpus).values() if d.references]
    documents = documents[-arguments.last :]
    if len(documents) < 2:
        parser.error("the tests need at least two documents with references")
    summaries: dict[str, list[Summary]] = {name: [] for name in ["coverage", *arguments.methods]}
    stable = 0
    for document in documents:
        analysis = Analysis(document).changed(words=arguments.words)
        for name, each in summaries.items():
            each.append(analysis.summary(name))
        stable += analysis.changed(seed=1).indices("coverage") == analysis.indices("coverage")
    report(summaries)
    print(f"\nSeeds 0 and 1 give the same coverage summary on {stable} of {len(documents)}.")
    if arguments.perl:
        report_perl(documents, summaries, arguments.words)
    if arguments.summaries:
        save(arguments.summaries, documents, summaries)


if __name__ == "__main__":
    main()
