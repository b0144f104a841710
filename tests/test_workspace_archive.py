"""A workspace's zip file: it carries everything, and a bad one changes nothing."""

import hashlib
import io
import json
import random
import shutil
import zipfile
from dataclasses import replace

import pytest

import nmfcore
from nmfcore import Corpus, InputError
from nmfcore.workspace import Storage, Workspace, content, new_token
from nmfcore.workspace.archive import Loaded, load_archive, save_archive
from nmfcore.workspace.index import Remark
from tests.browsing import ROOT
from tests.test_workspace import FERRY, MILL, SHARED, STUDY, TOKEN, change, files_of


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    workspace = Workspace(Storage(tmp_path_factory.mktemp("original")), TOKEN, SHARED)
    id = workspace.add_collection("Mine", Corpus([FERRY, MILL]))
    change(workspace, id, "mill", lambda document: document.with_output("first", "It burned."))
    change(workspace, "Corpus", "ferry", lambda document: document.with_references("Fog."))
    path = workspace.study_path(STUDY)
    options = {"methods": ["first", "lead"], "threads": 1, "sentences": 1}
    study = nmfcore.run_study(workspace.corpus(id), tmp_path_factory.mktemp("study"), **options)
    workspace.add_study(STUDY, "Study", id, study.design.as_dict())
    shutil.copytree(study.path, path)
    workspace.set_remark(STUDY, "mill", Remark(["short"], "Look again."))
    return workspace


@pytest.fixture(scope="module")
def members(original):
    with zipfile.ZipFile(io.BytesIO(save_archive(original.folder))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def other(tmp_path):
    return Workspace(Storage(tmp_path / "deep" / "kept"), new_token(), SHARED)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def assert_same_work(found, original):
    assert found.index() == original.index()
    for source in [*original.index().collections, "Corpus"]:
        assert found.corpus(source) == original.corpus(source)
    studies = [nmfcore.open_study(each.study_path(STUDY)) for each in (found, original)]
    assert studies[0].rows().equals(studies[1].rows())


def test_everything_arrives_under_the_same_ids_and_only_once(original, other):
    archive = save_archive(original.folder)
    assert TOKEN.encode() not in archive
    assert load_archive(other.folder, archive) == Loaded(1, 2, 1, 1)
    assert load_archive(other.folder, archive) == Loaded(0, 0, 0, 0)
    assert_same_work(other, original)


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_workspace_of_format_1_opens_whole(other, as_folder):
    stored = ROOT / "tests" / "data" / "workspace-format-1.zip"
    if as_folder:
        other = Workspace(other.folder.storage, TOKEN, SHARED)
        name = "visitor-" + hashlib.sha256(TOKEN.encode()).hexdigest()[:32]
        shutil.unpack_archive(stored, other.folder.storage.root / name)
    else:
        load_archive(other.folder, stored.read_bytes())
    mine = other.corpus("858814cba8dc")
    assert dict(mine) == {"ferry": FERRY, "mill": MILL.with_output("first", "It burned.")}
    assert mine.notes[0] == "A note."
    assert other.corpus("Corpus")["ferry"] == replace(FERRY, references=["Fog."], outputs=[])
    assert other.remarks(STUDY) == {"mill": Remark(("short",), "Look again.")}
    assert other.studied_corpus(other.index().studies[STUDY]) == mine
    scores = nmfcore.open_study(other.study_path(STUDY)).pair("first", "lead").scores
    assert list(scores.loc["mill"]) == pytest.approx([100 / 3, 200 / 3])  # of "A mill burned."


def test_it_loads_after_being_unpacked_and_zipped_again(original, other, members):
    again = {f"workspace 2/{name}": data for name, data in members.items()}
    again |= {"workspace 2/.DS_Store": b"x", "__MACOSX/workspace 2/._workspace.json": b"x"}
    load_archive(other.folder, zipped(again))
    assert_same_work(other, original)


def test_loading_adds_to_what_is_there(other, members):
    change(other, "Corpus", "ferry", lambda document: document.with_references("Mine."))
    other.set_remark(STUDY, "mill", Remark(["long"], "My note."))
    other.add_collection("Mine", Corpus([MILL]))
    load_archive(other.folder, zipped(members))
    assert other.corpus("Corpus")["ferry"].references[1:] == ("Mine.", "Fog.")
    remark = other.remarks(STUDY)["mill"]
    assert (remark.tags, remark.note) == (("long", "short"), "My note.\n\nLook again.")
    assert [kept.name for kept in other.index().collections.values()] == ["Mine", "Mine (2)"]


def test_no_file_is_written_under_a_name_that_the_archive_holds(other, members, tmp_path):
    strays = ["../stray", "stray.py", f"studies/{STUDY}/stray.py", f"studies/{STUDY}/../../stray"]
    load_archive(other.folder, zipped(members | dict.fromkeys(strays, b"x")))
    assert other.index().studies and not list(tmp_path.rglob("stray*"))


def with_index(members, old, new):
    return members | {"workspace.json": members["workspace.json"].replace(old, new)}


def with_documents(documents):
    packed = content.pack({"documents": documents, "notes": []})
    kept = {"name": "x", "documents": packed.hash, "count": 1}
    index = json.dumps({"format": 1, "collections": {STUDY: kept}})
    return {"workspace.json": index, content.content_name(packed.hash): packed.packed}


BAD = {
    "not a workspace's zip": lambda members: b"Plain text.",
    "has no workspace.json": lambda members: zipped({"article.txt": "Rain fell."}),
    "has format 2": lambda members: zipped(with_index(members, b'"format":1', b'"format":2')),
    "index is damaged": lambda members: zipped(
        with_index(members, STUDY.encode(), b"../elsewhere")
    ),
    "lacks content/": lambda members: zipped({"workspace.json": members["workspace.json"]}),
    "json.gz is damaged": lambda members: zipped(
        {name: data[:-1] if name.endswith(".gz") else data for name, data in members.items()}
    ),
    "“Study” in that archive is damaged": lambda members: zipped(
        members | {f"studies/{STUDY}/rows/0000000.parquet": b"junk"}
    ),
    "sentences": lambda members: zipped(with_documents([{"id": "a", "sentences": [1]}])),
    "larger design": lambda members: zipped(with_index(members, b'"runs":1', b'"runs":99999')),
    "has no documents": lambda members: zipped(with_documents([])),
    "unusual way": lambda members: zipped(members, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_archive_is_refused_by_name_and_changes_nothing(other, members, tmp_path, message):
    other.add_collection("Mine", Corpus([MILL]))
    before = files_of(tmp_path)
    with pytest.raises(InputError, match=message) as refusal:
        load_archive(other.folder, BAD[message](members))
    assert files_of(tmp_path) == before and str(tmp_path) not in str(refusal.value)


def test_an_archive_past_the_limits_is_refused(tmp_path, members, monkeypatch):
    small = Workspace(Storage(tmp_path, visitor_bytes=1_000_000), TOKEN)
    with pytest.raises(InputError, match=r"unpacks to 2\.\d MB"):
        load_archive(small.folder, zipped(members | {"padding": bytes(2_000_000)}))
    monkeypatch.setattr(content, "MAX_CONTENT_BYTES", 50)
    with pytest.raises(InputError, match="is damaged"):
        load_archive(small.folder, zipped(members))
    assert not small.folder.path.exists()


def test_a_flipped_bit_is_refused_or_does_no_harm(original, tmp_path):
    archive = save_archive(original.folder)
    chance = random.Random(0)
    refused = 0
    for _ in range(150):
        damaged = bytearray(archive)
        damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
        workspace = Workspace(Storage(tmp_path), new_token(), SHARED)
        try:
            load_archive(workspace.folder, bytes(damaged))
        except InputError:
            refused += 1
            assert not workspace.folder.path.exists()
        else:
            assert_same_work(workspace, original)
    assert refused > 100
