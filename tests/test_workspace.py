"""What a visitor keeps: it is there afterwards, for nobody else, and within the limits."""

import errno
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from nmfcore import Corpus, Document, InputError
from nmfcore.document import Output
from nmfcore.workspace import Storage, Workspace, folder, new_token, storage
from nmfcore.workspace import workspace as workspace_module
from nmfcore.workspace.index import Remark

TOKEN = "a" * 64
STUDY = "0123456789ab"
FERRY = Document(
    "ferry",
    "The ferry",
    ("The ferry left at six.", "Fog closed the harbor.", "Nobody was hurt."),
    ("The ferry left in fog.",),
    attributes={"desk": "local", "year": 2020.0},
    outputs=(Output("first", indices=(0,)),),
)
MILL = Document("mill", "", ("The mill burned down.", "It will be rebuilt."), ("A mill burned.",))
SHARED = {"Corpus": Corpus([FERRY, MILL])}


@pytest.fixture
def disk(tmp_path):
    return Storage(tmp_path / "kept")


@pytest.fixture
def mine(disk):
    return Workspace(disk, TOKEN, SHARED)


def restarted(workspace, shared=SHARED):
    workspace_module._OPEN.clear()
    return Workspace(Storage(workspace.folder.storage.root), TOKEN, shared)


def change(workspace, source, id, revise):
    def revise_corpus(corpus):
        return Corpus({**corpus, id: revise(corpus[id])}.values(), corpus.notes)

    return workspace.edit(source, revise_corpus)


def noise(seed, size):
    """A corpus that takes about `size` bytes when packed."""
    letters = random.Random(seed).randbytes(size).hex()
    sentences = [letters[start : start + 1000] for start in range(0, len(letters), 1000)]
    return Corpus([Document("noise", "", sentences)])


def files_of(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_collection_comes_back_whole_after_a_restart(mine):
    corpus = Corpus([FERRY, MILL], ["One file was skipped."])
    id = mine.add_collection("=Ünusual\n <b>name", corpus)
    again = restarted(mine)
    assert again.corpus(id) == corpus and again.corpus(id).notes == corpus.notes
    assert again.index().collections[id].name == "=Ünusual <b>name"


def test_the_same_documents_are_kept_once_and_names_stay_apart(mine):
    first = mine.add_collection("Corpus", Corpus([FERRY]))
    assert mine.add_collection("Again", Corpus([FERRY])) == first
    mine.add_collection("Corpus", Corpus([MILL]))
    assert [kept.name for kept in mine.index().collections.values()] == ["Corpus (2)", "Corpus (3)"]


def test_an_id_means_nothing_to_another_visitor(mine, disk):
    id = mine.add_collection("Mine", Corpus([FERRY]))
    change(mine, "Corpus", "mill", lambda document: document.with_references("It burned."))
    other = Workspace(disk, new_token(), SHARED)
    with pytest.raises(InputError, match="not in your workspace"):
        other.corpus(id)
    assert other.corpus("Corpus") == SHARED["Corpus"]
    assert other.add_collection("Mine", Corpus([FERRY])) != id
    stored = files_of(disk.root)
    assert not any(TOKEN in str(path) or TOKEN.encode() in stored[path] for path in stored)


def test_a_visitor_who_keeps_nothing_takes_no_disk(disk):
    visitor = Workspace(disk, TOKEN, SHARED, keep_days=30)
    visitor.note_visit()
    visitor.corpus("Corpus")
    assert not disk.root.exists()
    visitor.remove_collection(visitor.add_collection("Mine", Corpus([FERRY])))
    visitor.set_remark("study", "ferry", Remark(["x"]))
    visitor.set_remark("study", "ferry", Remark(), seen=Remark(["x"]))
    assert not visitor.folder.path.exists()


@pytest.mark.parametrize("seed", range(5))
def test_any_series_of_edits_is_the_same_after_a_restart(mine, seed):
    chance = random.Random(seed)
    steps = [
        lambda document: document.with_references(f"Reference {chance.randrange(4)}."),
        lambda document: document.without_reference(0) if document.references else document,
        lambda document: document.with_output(chance.choice(["first", "b"]), f"Text {seed}."),
        lambda document: document.without_output(chance.choice(["first", "b"])),
    ]
    for _ in range(12):
        _, expected = change(mine, "Corpus", chance.choice(["ferry", "mill"]), chance.choice(steps))
    for id, document in restarted(mine).corpus("Corpus").items():
        assert document.references == expected[id].references
        assert set(document.outputs) == set(expected[id].outputs)
    assert len(list(mine.folder.path.glob("content/*"))) <= 1


def test_edits_copy_none_of_the_servers_text_and_wait_for_their_own(mine):
    change(mine, "Corpus", "ferry", lambda d: d.with_references("Fog came.").without_reference(0))
    stored = mine.folder.text(mine.index().edits["Corpus"]).decode()
    assert "Fog came." in stored and "harbor" not in stored and "left in fog" not in stored

    impostor = replace(MILL, id="ferry")
    later = restarted(mine, {"Corpus": Corpus([impostor])})
    assert later.corpus("Corpus")["ferry"] == impostor
    change(later, "Corpus", "ferry", lambda document: document.with_references("Fire."))
    assert restarted(mine).corpus("Corpus")["ferry"].references == ("Fog came.",)


def test_tabs_that_write_at_once_lose_nothing(disk):
    def work(number):
        tab = Workspace(disk, TOKEN, SHARED)
        change(tab, "Corpus", "mill", lambda document: document.with_references(f"No {number}."))
        tab.set_remark("study", f"doc{number}", Remark(note=f"Note {number}"))
        return tab.add_collection("Same", Corpus([FERRY]))

    with ThreadPoolExecutor(6) as pool:
        ids = set(pool.map(work, range(12)))
    kept = Workspace(disk, TOKEN, SHARED)
    assert len(ids) == 1 and len(kept.remarks("study")) == 12
    assert len(kept.corpus("Corpus")["mill"].references) == 13


def test_tags_and_a_note_are_set_apart_and_checked(mine):
    mine.set_remark("study", "ferry", Remark([" Bad  lead", "bad lead", "", "quote"]))
    mine.set_remark("study", "ferry", Remark(note="Too short.\n"))
    remark = restarted(mine).remarks("study")["ferry"]
    assert (remark.tags, remark.note) == (("Bad lead", "quote"), "Too short.")
    with pytest.raises(InputError, match="at most 10,000 characters"):
        mine.set_remark("study", "ferry", Remark(note="x" * 10_001))
    assert mine.remarks("study")["ferry"] == remark


def test_two_tabs_on_one_document_keep_each_others_tags_and_notes(mine):
    seen = Remark(("old", "stale"), "Start.")
    mine.set_remark("study", "ferry", seen)
    mine.set_remark("study", "ferry", Remark(("old", "left"), "From the left."), seen)
    mine.set_remark("study", "ferry", Remark(("old", "stale", "right"), "From the right."), seen)
    both = Remark(("old", "left", "right"), "From the left.\n\nFrom the right.")
    assert mine.remarks("study")["ferry"] == both
    mine.set_remark("study", "ferry", Remark(both.tags, "From"), both)
    assert mine.remarks("study")["ferry"].note == "From"


def test_a_study_keeps_the_documents_that_it_began_on(mine):
    id = mine.add_collection("Mine", Corpus([FERRY]))
    _, studied = change(mine, id, "ferry", lambda document: document.with_references("Fog."))
    mine.add_study(STUDY, "Study", id, {})
    mine.add_study(STUDY, "Study", id, {})
    change(mine, id, "ferry", lambda document: document.without_reference(0))
    mine.remove_collection(id)
    again = restarted(mine)
    assert [again.studied_corpus(study) for study in again.index().studies.values()] == [studied]
    again.remove_study(STUDY)
    again.remove_study(STUDY)
    assert not again.folder.path.exists()


def test_one_visitors_limit_refuses_and_still_lets_them_remove(tmp_path):
    mine = Workspace(Storage(tmp_path, visitor_bytes=200_000), TOKEN)
    id = mine.add_collection("One", noise(1, 100_000))
    before = files_of(tmp_path)
    with pytest.raises(
        InputError, match=r"needs 1\d\d kB more, but .* takes 1\d\d kB of its 200 kB"
    ):
        mine.add_collection("Two", noise(2, 100_000))
    assert files_of(tmp_path) == before
    mine.set_remark("study", "doc", Remark(note="kept"))
    Workspace(Storage(tmp_path, visitor_bytes=1), TOKEN).remove_collection(id)
    assert not mine.index().collections and mine.remarks("study")


def test_the_limit_for_all_visitors_refuses_a_newcomer(tmp_path):
    disk = Storage(tmp_path, total_bytes=200_000)
    Workspace(disk, TOKEN).add_collection("One", noise(1, 100_000))
    newcomer = Workspace(disk, new_token())
    with pytest.raises(InputError, match="no room in this server's 200 kB"):
        newcomer.add_collection("Two", noise(2, 100_000))
    assert not newcomer.folder.path.exists()


@pytest.mark.parametrize("failing", ["json.gz", "workspace.json"])
def test_a_full_disk_changes_nothing_and_names_no_path(mine, disk, monkeypatch, failing):
    mine.add_collection("One", Corpus([FERRY]))
    before = files_of(disk.root)
    write = folder.write_whole

    def write_or_fail(path, content):
        if path.name.endswith(failing):
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, content)

    monkeypatch.setattr(folder, "write_whole", write_or_fail)
    with pytest.raises(InputError, match=r"could not store your work: No space left on device$"):
        mine.add_collection("Two", Corpus([MILL]))
    assert files_of(disk.root) == before


def test_work_is_deleted_only_after_the_day_that_was_stated(disk, monkeypatch):
    start = storage.today()
    guest, regular, owner = (Workspace(disk, new_token(), {}, days) for days in (30, 30, None))
    for visitor in (guest, regular, owner):
        visitor.add_collection("Mine", Corpus([FERRY]))
    bystander = disk.root / "thesis"
    bystander.mkdir()
    (bystander / "expires").write_text("2001-01-01")
    assert guest.folder.expiry() == start + timedelta(days=30) and owner.folder.expiry() is None

    def survivors_on(day):
        for module in (storage, folder):
            monkeypatch.setattr(module, "today", lambda: start + timedelta(days=day))
        disk.delete_expired()
        return [visitor.folder.path.exists() for visitor in (guest, regular, owner)]

    assert survivors_on(30) == [True, True, True]
    regular.note_visit()
    assert survivors_on(32) == [False, True, True]
    assert survivors_on(900) == [False, False, True] and bystander.exists()


@pytest.mark.parametrize(
    ("index", "message"),
    [(json.dumps({"format": 2, "collections": []}), "has format 2"), ('{"form', "is damaged")],
)
def test_an_unreadable_workspace_is_never_written_over(mine, disk, index, message):
    mine.add_collection("One", Corpus([FERRY]))
    (mine.folder.path / "workspace.json").write_text(index)
    before = files_of(disk.root)
    with pytest.raises(InputError, match=message):
        mine.add_collection("Two", Corpus([MILL]))
    assert files_of(disk.root) == before
    mine.delete()
    assert not mine.folder.path.exists()


def test_a_damaged_collection_is_named_and_the_others_open(mine):
    damaged, whole = (mine.add_collection("Mine", Corpus([each])) for each in (FERRY, MILL))
    path = mine.folder.path / "content" / f"{mine.index().collections[damaged].documents}.json.gz"
    path.write_bytes(path.read_bytes()[:-9])
    again = restarted(mine)
    with pytest.raises(InputError, match="is damaged"):
        again.corpus(damaged)
    assert list(again.corpus(whole)) == ["mill"]
    assert again.add_collection("Mine", Corpus([FERRY])) == damaged
    assert list(restarted(mine).corpus(damaged)) == ["ferry"]
