"""How well and how fast files are read. Each part takes a copy of a public collection.

python -m benchmarks.reading duc2002                 NIST's folder
python -m benchmarks.reading --pages web-pages       NAME.html.gz, and web-pages.json: {NAME: text}
python -m benchmarks.reading --papers papers         NAME.pdf, and papers.json: {NAME: title}
python -m benchmarks.reading --lines cnndm           test.source, test.target and systems' *.txt
"""

import argparse
import gzip
import json
import re
import resource
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

from nmfcore import Corpus, InputError, load
from nmfcore.reading import load_files

TEST_SET_SIZE = 11_490  # CNN/DailyMail's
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


def report_duc(root: Path) -> None:
    load(root)  # Imports are not counted.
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


def word_f1(found: str, wanted: str) -> float:
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, wanted))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def report_pages(folder: Path) -> None:
    """Mean word F1 against the labelled article, ours beside trafilatura's own."""
    corpus = load(folder)
    import trafilatura

    ours = []
    theirs = []
    for name, article in json.loads(folder.with_suffix(".json").read_text("utf-8")).items():
        page = gzip.decompress((folder / f"{name}.html.gz").read_bytes())
        ours.append(word_f1(" ".join(corpus[name].sentences) if name in corpus else "", article))
        theirs.append(word_f1(trafilatura.extract(page, include_comments=False) or "", article))
    print(f"Word F1 on {len(ours)} pages: {mean(ours):.3f}; trafilatura's: {mean(theirs):.3f}")


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def unwanted_lines(path: Path) -> set[str]:
    """From PDFium's raw text: dated lines below "References", and footers that name a venue."""
    from pypdfium2 import PdfDocument

    pages = [page.get_textpage().get_text_range() for page in PdfDocument(path)]
    *before, entries = re.split(r"(?im)^\W*\d*\W*references\s*$", "\n".join(pages))
    lines = [line for line in entries.splitlines() if re.search(r"\b(19|20)\d\d\b", line)]
    lines = [line for line in lines if letters(line) not in letters("".join(before))]
    venue = re.compile(r"Proceedings of|Conference|Symposium|Copyright|©|Permission to|To appear")
    lines += filter(venue.search, pages[0].splitlines())
    return {letters(line) for line in lines if len(letters(line)) >= 15}


def report_papers(folder: Path) -> None:
    corpus = load(folder)
    titles = json.loads(folder.with_suffix(".json").read_text("utf-8"))
    right = 0
    for name, title in titles.items():
        text = letters("".join(corpus[name].sentences))
        unwanted = unwanted_lines(folder / f"{name}.pdf")
        kept = sum(line in text for line in unwanted)
        has_title = letters(corpus[name].title) == letters(title)
        right += has_title and not kept
        verdict = "right" if has_title else "wrong"
        print(f"{name}: title {verdict}; {kept} of {len(unwanted)} bibliography or footer lines")
    print(f"{right} of {len(titles)} papers have their title and none of those lines")


def report_lines(folder: Path) -> None:
    """The articles, references and two systems, repeated to the size of a test set."""
    systems = sorted(folder.glob("*.txt"))[:2]
    load(folder / "test.source")  # Imports are not counted.
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for path in (folder / "test.source", folder / "test.target", *systems):
            lines = islice(cycle(path.read_bytes().splitlines()), TEST_SET_SIZE)
            (copy / path.name).write_bytes(b"\n".join(lines))
        start = time.process_time()
        corpus = load(
            copy / "test.source",
            references=copy / "test.target",
            systems={path.stem: copy / path.name for path in systems},
        )
        seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_000
    print(f"{corpus.describe()} in {seconds:.1f} s of CPU; the process peaked at {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("duc", nargs="?", type=Path)
    for option in ("--lines", "--pages", "--papers"):
        parser.add_argument(option, type=Path, metavar="FOLDER")
    folders = vars(parser.parse_args())
    # The lines come first, so that the peak of memory is theirs.
    parts = {
        "lines": report_lines,
        "duc": report_duc,
        "pages": report_pages,
        "papers": report_papers,
    }
    for name, report in parts.items():
        if folders[name]:
            report(folders[name])


if __name__ == "__main__":
    main()
