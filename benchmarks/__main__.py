"""Every speed benchmark, as ratios measured in one run. Use an otherwise idle machine."""

import argparse
from importlib import import_module

import nmfcore

PARTS = ("solver", "analysis", "study", "scaling", "starts", "clicks", "classroom")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", nargs="?", default="sample_docs", help="one with references")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    corpus = nmfcore.load(arguments.corpus)
    for name in arguments.only:
        part = import_module(f"benchmarks.{name}")
        print(f"\n{(part.__doc__ or name).splitlines()[0]}")
        part.report(arguments.corpus, corpus)


if __name__ == "__main__":
    main()
