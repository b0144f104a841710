"""Large studies: outside systems against a rouge-score loop, and the report on many documents.

python -m benchmarks.study_scale systems FOLDER   (test.source, test.target, and SYSTEM.txt files)
python -m benchmarks.study_scale report [--python OTHER]   (OTHER has an earlier nmfcore)
"""

import argparse
import io
import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from pyarrow import parquet
from rouge_score.rouge_scorer import RougeScorer

import nmfcore
from nmfcore.methods.systems import find_sources
from nmfcore.studies.checksums import BLANK
from nmfcore.studies.running import USUAL_FILES
from nmfcore.studies.store import CONTENTS, FORMAT, Store, rows_name
from nmfcore.support.files import write_whole
from tests.browsing import ROOT

ARTICLES = 11_490  # CNN/DailyMail's test set
REPORTED = 20_000
TYPES = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeLsum"}
REPORT = "import nmfcore, sys; nmfcore.export.write_study(nmfcore.open_study(sys.argv[1]))"
LOOP = """
import sys
from rouge_score.rouge_scorer import RougeScorer

def lines(name):
    return [line.replace("<t>", "").replace("</t>", "\\n") for line in open(name, encoding="utf-8")]

scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
for name in sys.argv[1:]:
    scores = [scorer.score(*texts) for texts in zip(lines("test.target"), lines(name))]
"""


def cost(command: list[str], folder: Path) -> tuple[float, float]:
    """A process's CPU seconds, and its peak memory in MB."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def marked_lines(file: Path) -> list[str]:
    """Each summary without its markers, a sentence a line, as rougeLsum takes it."""
    lines = file.read_text("utf-8").splitlines()
    # Files without markers part their sentences by three spaces.
    ends = ("</t>" if "</t>" in line else "   " for line in lines)
    return [
        line.replace("<t>", "").replace(end, "\n") for line, end in zip(lines, ends, strict=True)
    ]


def rouge_score_f1(references: list[str], outputs: list[str]) -> dict[str, float]:
    scorer = RougeScorer(list(TYPES.values()), use_stemmer=True)
    scores = [scorer.score(*texts) for texts in zip(references, outputs, strict=True)]
    return {
        ours: 100 * fmean(each[name].fmeasure for each in scores) for ours, name in TYPES.items()
    }


def agreement(folder: Path, files: dict[str, Path], out: Path) -> None:
    corpus = nmfcore.load(
        folder / "test.source", references=[folder / "test.target"], systems=files
    )
    study = nmfcore.run_study(corpus, out, methods=list(files), measure="f", cut=False)
    means = study.results().systems().set_index(["method", "metric"])["score"]
    for name, file in files.items():
        theirs = rouge_score_f1(marked_lines(folder / "test.target"), marked_lines(file))
        pairs = ", ".join(f"{means[name, metric]:.2f} ({f1:.2f})" for metric, f1 in theirs.items())
        origins = [each for d in corpus.values() for each in find_sources(d, name).origins]
        found = f"{sum(map(bool, origins))} of {len(origins)} sentences found"
        print(f"{name}: F1 {pairs}, with rouge-score's in brackets; {found}")


def systems(folder: Path, scratch: Path) -> None:
    files = {file.stem: file for file in sorted(folder.glob("*.txt"))}
    agreement(folder, files, scratch / "small")
    two = list(files)[:2]
    for file in (folder / "test.source", folder / "test.target", *(files[name] for name in two)):
        lines = islice(cycle(file.read_text("utf-8").splitlines()), ARTICLES)
        (scratch / file.name).write_text("\n".join(lines) + "\n", "utf-8")
    command = [sys.executable, "-m", "nmfcore", "study", "test.source", "--reference=test.target"]
    command += [f"--system={name}={name}.txt" for name in two]
    seconds, memory = cost([*command, f"--methods={','.join(two)}", "--out=large"], scratch)
    loop, _ = cost([sys.executable, "-c", LOOP, *(f"{name}.txt" for name in two)], scratch)
    print(f"{' and '.join(two)} on {ARTICLES:,} articles: {seconds:.1f} s CPU, {memory:.0f} MB")
    print(f"a rouge-score loop: {loop:.1f} s CPU; ratio {seconds / loop:.2f}")


def large_study(out: Path) -> None:
    """Format 1, which every release reads: the test fixture's documents, with noise, repeated."""
    small = ROOT / "tests" / "data" / "study-format-1"
    manifest = json.loads((small / "study.json").read_text())
    tables = [parquet.read_table(file) for file in sorted(small.glob("rows/*"))]
    (out / "rows").mkdir(parents=True)
    generator = np.random.default_rng(0)
    entries = []
    sources = cycle(zip(manifest["documents"], tables, strict=True))
    for place, (entry, table) in enumerate(islice(sources, REPORTED)):
        entries.append(entry | {"id": f"document-{place}"})
        table = table.set_column(0, "document", pa.repeat(entries[-1]["id"], len(table)))
        noisy = table["rouge1"].to_numpy() * generator.uniform(0.9, 1, len(table))
        table = table.set_column(table.column_names.index("rouge1"), "rouge1", pa.array(noisy))
        file = out / "rows" / f"{place:07}.parquet"
        parquet.write_table(table, file, compression="zstd", write_statistics=False)
    (out / "study.json").write_text(json.dumps(manifest | {"documents": entries}))


def in_format_2(old: Path, out: Path) -> None:
    """The same rows, in the files that a run of today makes."""
    store = replace(Store.open(old), path=out, format=FORMAT)
    write_whole(out / "study.json", store.manifest())
    step = REPORTED // USUAL_FILES
    for start in range(0, REPORTED, step):
        places = range(start, start + step)
        table = pa.concat_tables(parquet.ParquetFile(old / rows_name(at)).read() for at in places)
        listed = json.dumps({store.entries[place].id: {} for place in places})
        file = io.BytesIO()
        metadata = {CONTENTS: listed, b"checksum": BLANK}
        parquet.write_table(table.replace_schema_metadata(metadata), file, compression="zstd")
        store.write(rows_name(start), file.getvalue())


def report(scratch: Path, other: str | None) -> None:
    large_study(scratch / "format-1")
    in_format_2(scratch / "format-1", scratch / "format-2")
    runs = [(sys.executable, "format-2"), (sys.executable, "format-1"), (other, "format-1")]
    for python, folder in runs:
        if python:
            seconds, memory = cost([python, "-c", REPORT, folder], scratch)
            print(f"{python}, {folder}: {seconds:.1f} s CPU, {memory:.0f} MB", flush=True)


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("part", choices=("systems", "report"))
    parser.add_argument("folder", nargs="?", type=Path, default=Path("cnndm"))
    parser.add_argument("--python", help="another interpreter to write the same report")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if arguments.part == "systems":
            systems(arguments.folder.resolve(), Path(scratch))
        else:
            report(Path(scratch), arguments.python)


if __name__ == "__main__":
    main()
