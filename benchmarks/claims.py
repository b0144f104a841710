"""Replay every claim about errors through rouge-score, and count the verdicts and causes.

Run `python -m benchmarks.claims CORPUS`, on English documents with references. It exits with 1 if
any claim does not replay. Outside systems are compared with Lead and with each other.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

import nmfcore
from nmfcore.analysis import Analysis
from nmfcore.cli.inputs import add_input_options, load_corpus
from nmfcore.cli.options import add_setting_options, given_settings
from nmfcore.diagnose.errors.causes import CAUSES
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.verdict import VERDICTS, diagnosis
from tests.replay import Replay, check_oracle

PAIRS = (("average", "best-base"), ("average", "lead"), ("random", "coverage"))


def challengers(analysis: Analysis, best: tuple[int, ...]) -> Iterator[set[int]]:
    """The base summaries, and the oracle with any one sentence put in or any two taken out."""
    yield from map(set, set(analysis.base_summaries))
    yield from (set(best) ^ {index} for index in range(len(analysis.document.sentences)))
    yield from (set(best) - set(two) for two in combinations(best, 2))


def replay(analysis: Analysis, counts: dict[str, Counter[str]]) -> Iterator[str]:
    """Add a document to the counts, and yield its mismatches."""
    systems = [output.system for output in analysis.document.outputs]
    for sides in (*PAIRS, *((name, "lead") for name in systems), *pairwise(systems)):
        found = diagnosis(analysis, *sides)
        name = " against ".join(sides)
        count = counts.setdefault(name, Counter())
        count.update([f"Verdict: {VERDICTS[found.verdict]}"])
        count.update(
            f"Cause: {CAUSES[each.kind]}" for each in found.findings if each.kind in CAUSES
        )
        count["Claims replayed"] += 1 + len(found.findings)
        try:
            Replay(analysis, *sides).check(found)
        except AssertionError as error:
            yield f"{name}: {error!r}"
    best = oracle(analysis, *PAIRS[0])
    counts.setdefault("the oracle", Counter())[best.label] += 1
    try:
        check_oracle(analysis, best, filter(None, challengers(analysis, best.summary.indices)))
    except AssertionError as error:
        yield f"the oracle: {error!r}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.claims", description=__doc__)
    add_input_options(parser)
    add_setting_options(parser)
    parser.add_argument("--every", type=int, default=1, help="take only every nth document")
    arguments = parser.parse_args()
    settings = given_settings(arguments)
    documents = [each for each in load_corpus(arguments).values() if each.references]
    counts: dict[str, Counter[str]] = {}
    mismatches = 0
    for document in documents[:: arguments.every]:
        for problem in replay(nmfcore.analyze(document, **settings), counts):
            mismatches += 1
            print(f"MISMATCH in {document.id}, {problem}")
    for name, count in counts.items():
        print(f"\n{name}")
        for label, number in sorted(count.items()):
            print(f"{number:7,}  {label}")
    print(f"\n{mismatches} mismatches, in {time.process_time():.0f} s of CPU time")
    sys.exit(1 if mismatches else 0)


if __name__ == "__main__":
    main()
