import gzip
from pathlib import Path

import pytest

from nmfcore import InputError, limits, load
from nmfcore.reading import add_references
from tests.reading_files import abstract, duc, read, read_all, tarred, zipped

NIST = {"docs/d1/X1": duc("X1", "It shut."), "summaries/d1a/perdocs": abstract("X1", "Shut.")}


def references_of(corpus):
    return {id: document.references for id, document in corpus.items()}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.zip", zipped({**NIST, "__MACOSX/._X1": "Junk."})),
        ("a.tar.gz", tarred(NIST)),
        ("a.tar", tarred(NIST, "")),
        ("a.tar.xz", tarred(NIST, "xz")),
        ("misnamed", tarred(NIST, "bz2")),
        ("deep.zip", zipped({"b.tgz": tarred({"c.zip": zipped(NIST)})})),
        ("a.jsonl.gz", gzip.compress(b'{"id": "X1", "text": "It shut.", "summary": "Shut."}')),
    ],
    ids=range(7),
)
def test_archives(name, content):
    assert references_of(read(name, content)) == {"X1": ("Shut.",)}


@pytest.mark.parametrize(
    "content", [zipped(NIST)[:-30], tarred(NIST)[:-30], tarred(NIST, "")[:1100]], ids=range(3)
)
def test_a_cut_archive_is_refused_whole(content):
    with pytest.raises(InputError, match=r"^cut: The archive is damaged or cut off"):
        read("cut", content)
    corpus = read_all({"cut": content, "a.txt": "Rain fell."})
    assert list(corpus) == ["a"] and corpus.notes[0].startswith("Skipped cut:")


def test_names_in_uploads_are_never_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"a.txt": "On the disk."})
    corpus = read_all({str(tmp_path / "a.txt"): "Sent.", "b.zip": zipped({"out/c.txt": "Zipped."})})
    assert {document.sentences for document in corpus.values()} == {("Sent.",), ("Zipped.",)}
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


@pytest.mark.parametrize(
    ("limit", "value", "content", "message"),
    [
        ("MAX_UNPACKED_BYTES", 10**6, zipped({"a": bytes(3 * 10**6)}), "3 MB; the limit is 1 MB"),
        ("MAX_UNPACKED_BYTES", 10**6, gzip.compress(bytes(9 * 10**6)), "2 MB; the limit is 1 MB"),
        ("MAX_UNPACKED_FILES", 2, zipped(dict.fromkeys("abcd", "A.")), "4 files; the limit is 2"),
        ("MAX_UNPACKED_FILES", 2, tarred(dict.fromkeys("abcd", "A.")), "3 files; the limit is 2"),
        (
            "MAX_ARCHIVE_DEPTH",
            3,
            zipped({"b": zipped({"c": tarred({"d": zipped(NIST)})})}),
            "4 deep",
        ),
    ],
    ids=range(5),
)
def test_archive_limits_stop_the_load(monkeypatch, limit, value, content, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        read_all({"a.txt": "Rain fell.", "big": content})


def test_the_upload_limit_holds_for_uploads_only(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 100_000)
    lines = '{"text": "Rain fell."}' + "\n" * 1_500_000 + '{"text": "Snow fell."}'
    with pytest.raises(InputError, match=r"a\.jsonl: The upload is 1\.6 MB; the limit is 0\.1 MB"):
        read("a.jsonl", lines)
    write(tmp_path, {"a.jsonl": lines})
    assert len(load(tmp_path / "a.jsonl")) == 2


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("docs/a.txt docs/b.txt Summaries/A.txt Summaries/b.md", {"a": (2,), "b": (3,)}),
        ("a.txt b.txt refs/a_1.txt refs/a_2.txt", {"a": (2, 3), "b": ()}),
        ("a.txt a.summary.txt b.txt b_ref2.txt", {"a": (1,), "b": (3,)}),
        (
            "article2.txt article10.txt summary2.txt summary10.txt",
            {"article2": (2,), "article10": (3,)},
        ),
        ("flood.txt summary.txt", {"flood": (1,)}),
        ("flood.txt gold_rush.txt", {"flood": (), "gold_rush": ()}),
        ("news/art/1.txt news/tech/1.txt summaries/tech/1.txt", {"art/1": (), "tech/1": (2,)}),
        ("abstracts/a.txt abstracts/b.txt", {"a": (), "b": ()}),
    ],
)
def test_summaries_are_matched_by_file_name(tmp_path, names, expected):
    write(tmp_path, {name: f"Text {number}." for number, name in enumerate(names.split())})
    assert references_of(load(tmp_path)) == {
        id: tuple(f"Text {number}." for number in numbers) for id, numbers in expected.items()
    }


def test_references_given_apart(tmp_path):
    write(
        tmp_path, {"x/a.txt": "Rain.", "x/b.txt": "Snow.", "y/b.txt": "Cold.", "y/c.txt": "Lost."}
    )
    corpus = load(tmp_path / "x", references=tmp_path / "y")
    assert references_of(corpus) == {"a": (), "b": ("Cold.",)}
    assert "No document for 1 reference: y/c.txt." in corpus.notes
    assert references_of(load(tmp_path / "x/b.txt", references=[tmp_path / "y"])) == {
        "b": ("Cold.",)
    }
    single = load(tmp_path / "x/a.txt", references=[tmp_path / "y/c.txt"])
    assert references_of(add_references(single, [("mine.md", b"*Wet.*")])) == {
        "a": ("Lost.", "Wet.")
    }


def test_strays_in_a_folder_are_reported_without_the_folders_above(tmp_path):
    write(tmp_path, {"in/a.txt": "Rain.", "in/index.csv": "file,year\na,1990", "in/b.txt": ""})
    corpus = load(tmp_path / "in")
    assert list(corpus) == ["a"]
    assert [note.partition(":")[0] for note in corpus.notes] == [
        "Skipped in/b.txt",
        "Skipped in/index.csv",
    ]


def test_nothing_to_load(tmp_path):
    with pytest.raises(InputError, match="No documents were found"):
        load(tmp_path)
    with pytest.raises(InputError, match=r"missing\.txt: No such file"):
        load(tmp_path / "missing.txt")


def test_the_samples_load_with_their_abstracts():
    corpus = load(Path(__file__).parents[1] / "sample_docs")
    assert len(corpus) >= 10 and all(document.references for document in corpus.values())
