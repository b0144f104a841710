"""Reading DUC2002, agreement with NIST's sentence breaks, and growth on mangled DUC files.

python -m benchmarks.reading PATH/TO/duc2002
"""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from nmfcore import Corpus, InputError, load
from nmfcore.reading import load_files

OPENINGS = ("<DOC><DOCNO>X</DOCNO><TEXT>It ", '<SUM DOCREF="X" ', '<SUM DOCREF="X">It ')
DEBRIS = ("<", "<a ", "<P>", "<DOC>", "<SUM ", "<s>", "</TEXT><TEXT>", "<!--", "&", "a", "a=", '="',
          ". ", "?!", " ", "\n", " \n", "; ", ".;", "a-\n", "[Text]", '. "', "[1]")  # fmt: skip


def agreement(ours: Corpus, nists: Corpus) -> float:
    """F1 over whole sentences, compared by their letters and digits."""

    def sentences(corpus: Corpus) -> set[tuple[str, str]]:
        return {(id, re.sub(r"\W", "", s)) for id in corpus for s in corpus[id].sentences}

    found, wanted = sentences(ours), sentences(nists)
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def cost(opening: str, debris: str, size: int) -> float:
    """The least CPU time of three readings of a file filled with one kind of debris."""
    closing = "x.</TEXT></DOC>" if opening.startswith("<DOC") else ">x.</SUM>"
    files = [("a", (opening + debris * (size // len(debris)) + closing).encode())]
    files.append(("b", b"<DOC><DOCNO>X</DOCNO><TEXT>It held.</TEXT></DOC>"))
    times = []
    for _ in range(3):
        start = time.process_time()
        with suppress(InputError):
            load_files(files)
        times.append(time.process_time() - start)
    return min(times)


def main(root: Path) -> None:
    start = time.process_time()
    corpus = load(root)
    print(f"{corpus.describe()} in {time.process_time() - start:.1f} s of CPU")
    print(f"F1 against NIST: {agreement(corpus, load(root / 'docs.with.sentence.breaks')):.1%}")
    growth, opening, debris = max(
        (cost(opening, debris, 40_000) / cost(opening, debris, 10_000), opening, debris)
        for opening in OPENINGS
        for debris in DEBRIS
    )
    print(f"4 times the size costs at worst {growth:.1f} times as much ({debris!r} in {opening!r})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
