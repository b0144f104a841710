"""A stored study: checksums, recorded versions, and format 1 as the first release wrote it."""

import random
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import nmfcore
from nmfcore import Corpus, Document, InputError
from nmfcore.cli import main
from nmfcore.studies import environment, findings, tables, workers
from nmfcore.studies.store import stored_files
from tests.browsing import ROOT

# Made by release 0.1 with `nmfcore study sample_docs --quick --runs 2`, less most of its tables.
FORMAT_1 = ROOT / "tests" / "data" / "study-format-1"
SMALL = {"sizes": 2, "runs": 1, "threads": 1}
NO_FIT = {"methods": ["lead"]}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture
def two(samples):
    return Corpus([samples["teaching"], samples["library-budget"]])


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def test_no_flipped_bit_in_any_stored_file_goes_unseen(two, tmp_path):
    corpus = Corpus([*two.values(), replace(two["teaching"], id="bare", references=())])
    nmfcore.run_study(corpus, tmp_path, **SMALL).pair().diagnose(corpus)
    files = stored_files(tmp_path)
    assert {file.parent.name for file in files} == {tmp_path.name, "rows", "failures", "causes"}
    generator = random.Random(0)
    for file in files:
        whole = file.read_bytes()
        for _ in range(25):
            flipped = bytearray(whole)
            flipped[generator.randrange(len(whole))] ^= 1 << generator.randrange(8)
            file.write_bytes(flipped)
            with pytest.raises(InputError, match=file.name):
                nmfcore.open_study(tmp_path).pair().causes()
        file.write_bytes(whole)
    assert not nmfcore.open_study(tmp_path).pair().causes().empty


def test_rows_from_another_study_or_under_another_name_do_not_pass(two, tmp_path):
    for seed in (0, 1):
        nmfcore.run_study(two, tmp_path / str(seed), seed=seed, **SMALL)
    for source in ("1/rows/0000000.parquet", "0/rows/0000001.parquet"):
        shutil.copy(tmp_path / source, tmp_path / "0/rows/0000000.parquet")
        with pytest.raises(InputError, match=r"0000000\.parquet is damaged"):
            nmfcore.open_study(tmp_path / "0")


def test_the_versions_and_the_cpu_are_recorded(two, tmp_path):
    nmfcore.run_study(two, tmp_path, **SMALL)
    recorded = nmfcore.open_study(tmp_path).environment
    assert (recorded["nmfcore"], recorded["numpy"]) == (nmfcore.__version__, np.__version__)
    assert recorded["cpu"] and recorded["pystemmer"][0].isdigit()


@pytest.mark.parametrize(
    "changed, design, language, is_refused",
    [
        ("nmfcore", NO_FIT, "en", True),
        ("nltk", NO_FIT, "en", True),
        ("pystemmer", NO_FIT, "nl", True),
        ("cpu", SMALL, "en", True),
        ("scikit-learn", SMALL, "en", True),
        ("pystemmer", SMALL, "en", False),
        ("nltk", NO_FIT, "nl", False),
        ("icu4py", SMALL, "en", False),
        ("python", SMALL, "en", False),
        ("cpu", NO_FIT, "en", False),
        ("numpy", NO_FIT, "en", False),
    ],
)
def test_a_resume_is_refused_only_over_what_can_change_the_numbers(
    two, tmp_path, monkeypatch, changed, design, language, is_refused
):
    corpus = Corpus(replace(document, language=language) for document in two.values())
    rows = nmfcore.run_study(corpus, tmp_path, **design).rows()

    def other(uses_numerics):
        return {**environment.this_environment(uses_numerics), changed: "other"}

    monkeypatch.setattr(workers, "this_environment", other)
    assert nmfcore.run_study(corpus, tmp_path, **design).rows().equals(rows)  # nothing to add
    (tmp_path / "rows" / "0000001.parquet").unlink()
    before = contents(tmp_path)
    if is_refused:
        with pytest.raises(InputError, match=f"made with {changed} .*, not other"):
            nmfcore.run_study(corpus, tmp_path, **design)
        assert contents(tmp_path) == before
    else:
        assert nmfcore.run_study(corpus, tmp_path, **design).rows().equals(rows)


def test_the_workers_environment_is_recorded_not_the_callers(two, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "this_environment", lambda _: {"cpu": "theirs"})
    nmfcore.run_study(two, tmp_path, **SMALL)
    assert nmfcore.open_study(tmp_path).environment == {"cpu": "theirs"}


def test_another_rival_measure_or_attribute_needs_no_new_rows(two, tmp_path, monkeypatch):
    nmfcore.run_study(two, tmp_path, methods=["lead", "frequency"], threads=1)
    monkeypatch.setattr(workers, "measure", None)
    noted = Corpus(replace(document, attributes={"desk": "city"}) for document in two.values())
    nmfcore.run_study(
        noted, tmp_path, methods=["lead", "frequency"], against="frequency", measure="f"
    )
    study = nmfcore.open_study(tmp_path)
    assert (study.design.against, study.design.settings.measure) == ("frequency", "f")
    assert list(study.pair().documents()["desk"]) == ["city", "city"]


def test_no_long_attribute_is_stored(tmp_path):
    document = Document("a", "", ["Bees hum."], ["Bees."], attributes={"draft": "secret " * 20})
    nmfcore.run_study(Corpus([document]), tmp_path, **NO_FIT)
    assert b"secret" not in (tmp_path / "study.json").read_bytes()


@pytest.mark.parametrize("file", sorted(FORMAT_1.glob("tables/*")), ids=lambda file: file.stem)
def test_format_1_gives_the_numbers_that_its_release_gave(file):
    theirs = pd.read_csv(file).replace({"Coverage": "Coverage (supervised)"})
    theirs = theirs.replace({"Stacking (ours)": "Stacking", "Best random": "Best random (unfair)"})
    theirs = theirs.rename(columns={"Best random": "Best random (unfair)"})
    made = tables.table(nmfcore.open_study(FORMAT_1).results(), file.stem.removesuffix("-cut"))
    assert set(theirs.pop("Signature")) == {made.signature}
    ours = made.frame[theirs.columns].replace({"": np.nan}).infer_objects()
    ours = ours[ours.iloc[:, 0] != "Best random"].reset_index(drop=True)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, atol=1e-9)


def test_format_1_shows_what_it_never_stored_as_absent(samples, old):
    study = nmfcore.open_study(old)
    pd.testing.assert_frame_equal(study.rows(), pd.read_parquet(old / "rows"))
    scores = tables.table(study.results(), "1-recall").frame.set_index("Method")
    assert scores.loc["Best random"].isna().all() and scores.loc["Best base"].notna().all()
    *claims, absent = findings.overview(study.results())
    assert "fair random control" in absent.text and "random" not in claims[1].text
    pair = study.pair("average", "lead")
    assert set(pair.slices()["Slice by"]) == {"Length", "Instability"}
    assert "compression" in pair.absent_slices[0] and study.environment == {}
    with pytest.raises(InputError, match="only recall"):
        study.results(measure="f")
    before = contents(old)
    assert not {"verdict:changed", "verdict:failed"} & set(pair.diagnose(samples).index)
    assert contents(old) == before


def test_format_1_keeps_its_files_and_a_copy_of_its_tables(old):
    before = contents(old)
    command = ["study", str(ROOT / "sample_docs"), "--out", str(old), "--quick", "--runs", "2"]
    assert main(command) == 0
    assert main(["study", "--out", str(old), "--against", "lead"]) == 0
    assert "against:lead" in (old / "tables" / "7-tests-cut.md").read_text("utf-8")
    for name, content in before.items():
        kept = old / "format-1-copy" / name if name.parts[0] == "tables" else old / name
        assert kept.read_bytes() == content


def test_format_1_gets_no_new_rows(samples, old):
    (old / "rows" / "0000003.parquet").unlink()
    before = contents(old)
    with pytest.raises(InputError, match="format 1 with 1 document not yet run"):
        nmfcore.run_study(samples, old, quick=True, runs=2)
    assert contents(old) == before
    headline = findings.overview(nmfcore.open_study(old).results())[0]
    assert headline.text.startswith("Not yet run: 1 of 11 documents. Over 10 documents")
