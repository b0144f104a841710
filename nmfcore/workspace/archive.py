"""A workspace as one zip file, to keep or to load on another server.

Loading takes only the files that the index and the format of a study name, so an archive never
chooses where a file goes. They are JSON, text and Parquet, so nothing in an archive is ever run.
"""

import io
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from nmfcore.limits import MAX_UNPACKED_BYTES, MAX_UNPACKED_FILES, MEGABYTE
from nmfcore.studies.store import STORED, stored_files
from nmfcore.support.validation import InputError
from nmfcore.workspace.content import Content, content_name, parse_corpus, unpack
from nmfcore.workspace.disk import in_blocks
from nmfcore.workspace.edits import combine_edits, pack_edits, parse_edits
from nmfcore.workspace.folder import Change, Folder
from nmfcore.workspace.index import (
    BLANK,
    INDEX,
    MAX_INDEX_BYTES,
    Index,
    decode_index,
    encode_index,
    revised_remark,
    unused_name,
)
from nmfcore.workspace.study_files import check_study

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class Loaded:
    """What an archive added to a workspace."""

    collections: int
    edited_collections: int
    studies: int
    remarks: int


def save_archive(folder: Folder) -> bytes:
    """Everything that is kept, without the visitor's secret. A running study is as far as it is."""
    file = io.BytesIO()
    with folder.storage.locked(), zipfile.ZipFile(file, "w") as archive:
        index = folder.index()
        for hash in sorted(index.document_files() | index.edit_files()):
            archive.writestr(content_name(hash), folder.content(hash).packed)
        for id in index.studies:
            for path in stored_files(folder.study_path(id)):
                with suppress(FileNotFoundError):  # a run has just mended that failure
                    archive.writestr(path.relative_to(folder.path).as_posix(), path.read_bytes())
        # Last, so that a list of members that breaks off early lacks it.
        archive.writestr(INDEX, encode_index(index), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def load_archive(folder: Folder, content: bytes) -> Loaded:
    """Add an archive's work to a workspace, all of it or none. Nothing there is replaced."""
    with folder.storage.scratch() as scratch:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                _check_size(archive, folder.storage.visitor_bytes)
                if archive.testzip():  # a damaged name would drop a study's file in silence
                    raise zipfile.BadZipFile
                incoming = _read_index(archive)
                contents = _read_contents(archive, incoming)
                studies = _read_studies(archive, incoming, scratch)
        except InputError:
            raise
        except (*_ZIP_ERRORS, ValueError) as error:
            raise InputError("that file is not a workspace's zip file, or is damaged") from error
        with folder.changing() as change:
            change.contents += contents.values()
            return Loaded(
                _merge_collections(change.index, incoming),
                _merge_edits(change, incoming, contents, folder),
                _merge_studies(change, incoming, studies),
                _merge_remarks(change.index, incoming),
            )


def _check_size(archive: zipfile.ZipFile, limit: int) -> None:
    """Reading stops at the size that a member declares, so these sums bound the work."""
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MAX_UNPACKED_FILES:
        raise InputError(f"it has {len(members):,} files, and the limit is {MAX_UNPACKED_FILES:,}")
    size = sum(in_blocks(member.file_size) for member in members)
    if size > limit:
        raise InputError(
            f"it unpacks to {size / MEGABYTE:,.1f} MB, and a workspace may take "
            f"{limit / MEGABYTE:,g} MB"
        )
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound
    if any(member.compress_type not in usual for member in members):
        raise InputError("it is compressed in an unusual way: zip it again with Deflate")


def _top_folder(archive: zipfile.ZipFile) -> str:
    """Empty, unless the archive was unpacked into a folder and that was zipped again."""
    tops = [name.removesuffix(INDEX) for name in archive.namelist() if Path(name).name == INDEX]
    if not tops:
        raise InputError(
            f"that zip file has no {INDEX}, so it is not a workspace. "
            "Documents are loaded on the Document page."
        )
    return min(tops, key=len)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise InputError(f"the archive lacks {name}") from None
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _read_index(archive: zipfile.ZipFile) -> Index:
    content = _member(archive, _top_folder(archive) + INDEX)
    if len(content) > MAX_INDEX_BYTES:
        raise InputError(f"its index is over the limit of {MAX_INDEX_BYTES / MEGABYTE:.0f} MB")
    index = decode_index(content)
    encode_index(index)  # refuses too many items
    return index


def _read_contents(archive: zipfile.ZipFile, index: Index) -> dict[str, Content]:
    top = _top_folder(archive)
    contents = {}
    unpacked = 0
    for hashes, parse in (
        (index.document_files(), parse_corpus),
        (index.edit_files(), parse_edits),
    ):
        for hash in hashes:
            contents[hash] = Content(hash, _member(archive, top + content_name(hash)))
            text = unpack(contents[hash])
            unpacked += len(text)
            if unpacked > MAX_UNPACKED_BYTES:
                raise InputError(f"it holds over {MAX_UNPACKED_BYTES / MEGABYTE:,.0f} MB of text")
            parse(text)
    return contents


def _read_studies(archive: zipfile.ZipFile, index: Index, scratch: Path) -> dict[str, Path]:
    prefix = _top_folder(archive) + "studies/"
    studies = {}
    for member in archive.namelist():
        id, _, name = member.removeprefix(prefix).partition("/")
        if member.startswith(prefix) and id in index.studies and STORED.fullmatch(name):
            studies[id] = scratch / id
            path = studies[id] / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_member(archive, member))
    for id, study in index.studies.items():
        check_study(study.name, study.design, studies.get(id))
    return studies


def _merge_collections(index: Index, incoming: Index) -> int:
    added = 0
    for id, kept in incoming.collections.items():
        if id not in index.collections:
            names = {other.name for other in index.collections.values()}
            index.collections[id] = replace(kept, name=unused_name(kept.name, names))
            added += 1
        elif index.collections[id].documents != kept.documents:
            raise InputError(f"“{kept.name}” has the id of another collection in your workspace")
    return added


def _merge_edits(
    change: Change, incoming: Index, contents: dict[str, Content], folder: Folder
) -> int:
    changed = 0
    for source, hash in incoming.edits.items():
        held = change.index.edits.get(source)
        if held:
            theirs = parse_edits(unpack(contents[hash]))
            combined = pack_edits(combine_edits(parse_edits(folder.text(held)), theirs))
            change.contents.append(combined)
            hash = combined.hash
        change.index.edits[source] = hash
        changed += hash != held
    return changed


def _merge_studies(change: Change, incoming: Index, folders: dict[str, Path]) -> int:
    studies = change.index.studies
    new = {id: study for id, study in incoming.studies.items() if id not in studies}
    for id, study in new.items():
        names = {other.name for other in studies.values()}
        studies[id] = replace(study, name=unused_name(study.name, names))
    change.studies |= {id: path for id, path in folders.items() if id in new}
    return len(new)


def _merge_remarks(index: Index, incoming: Index) -> int:
    changed = 0
    for study, remarks in incoming.remarks.items():
        for document, theirs in remarks.items():
            ours = index.remarks.setdefault(study, {}).get(document, BLANK)
            index.remarks[study][document] = revised_remark(ours, BLANK, theirs)
            changed += index.remarks[study][document] != ours
    return changed
