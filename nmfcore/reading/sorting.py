"""Sort what was found into documents, each with an id of its own, and summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nmfcore.reading import datasets, names
from nmfcore.reading.columns import AmbiguousColumns, Roles
from nmfcore.reading.found import Abstract, Draft, Found, Lines, Prose, Table
from nmfcore.reading.notes import Notes, listing
from nmfcore.reading.prose import article_of
from nmfcore.reading.rows import drafts_of
from nmfcore.support.validation import InputError

_MOST_FILES_OF_A_DATASET = 12  # Among more, two will have as many lines by chance.
_LONG_LINE = 100
_LINE_OF_AN_ARTICLE = 1_500


def sort_found(
    found: Sequence[Found], apart: Sequence[Found], columns: Roles, notes: Notes
) -> tuple[list[Draft], list[Found]]:
    """The documents in reading order, and the references: those among them, then those apart."""
    found = _without_outputs(found, notes)
    notes.add(*_on_unknown_datasets([*found, *apart]))
    summary_files = _summary_files(found)
    summaries = [item for item in found if _is_summary(item, summary_files)]
    sources = [item for item in found if not _is_summary(item, summary_files)]
    files = [item.name for item in sources if isinstance(item, Prose)]
    ids = dict(zip(files, names.ids_for(files), strict=True))
    drafts: list[Draft] = []
    unclear: list[tuple[Table, AmbiguousColumns]] = []
    for item in sources:
        if isinstance(item, Table):
            try:
                drafts += drafts_of(item, columns, notes)
            except AmbiguousColumns as error:
                unclear.append((item, error))
            except InputError as error:
                notes.skip(item.name, error)
        elif isinstance(item, Lines):
            drafts += _line_drafts(item)
        elif isinstance(item, Prose):
            drafts.append(_article_draft(item, ids[item.name], notes))
        elif isinstance(item, Draft):
            drafts.append(item)
    _ask_or_skip(unclear, drafts, notes)
    return _with_own_ids(drafts, notes), [*summaries, *apart]


def _is_summary(item: Found, summary_files: set[str]) -> bool:
    if isinstance(item, Lines) and (role := datasets.line_role(item.name)):
        return role == "references"
    return isinstance(item, Abstract) or item.name in summary_files


def _summary_files(found: Sequence[Found]) -> set[str]:
    """The text files that are in a folder of summaries, or named as some document's summary."""
    files = [item for item in found if isinstance(item, Prose | Lines)]
    if not files:
        return set()
    paths = list(dict.fromkeys(item.name for item in found if not isinstance(item, Abstract)))
    shelved = dict(zip(paths, names.in_summary_folders(paths), strict=True))
    plain = [f.name for f in files if not (shelved[f.name] or names.is_summary_name(f.name))]
    ids = [item.id for item in found if isinstance(item, Draft)]
    index = names.NameIndex({*ids, *names.ids_for(plain)})
    sources = len(ids) + len(plain) + sum(isinstance(item, Table) for item in found)

    def is_summary(name: str) -> bool:
        if shelved[name] or not names.is_summary_name(name):
            return shelved[name]
        only_document = sources == 1 and names.is_bare_summary_name(name)
        return only_document or index.by_file_name(name, several=True) is not None

    return {file.name for file in files if is_summary(file.name)}


def _without_outputs(found: Sequence[Found], notes: Notes) -> list[Found]:
    """Beside test.source, another text with as many lines is no document."""
    files = [item for item in found if isinstance(item, Lines) and len(item.lines) > 1]
    counts = {len(f.lines): f.name for f in files if datasets.line_role(f.name) == "documents"}
    kept = []
    for item in found:
        if counts and isinstance(item, Prose) and (twin := counts.get(len(item.text.splitlines()))):
            notes.skip(
                item.name, f"It has as many lines as {twin}: give it with --system or --reference."
            )
        else:
            kept.append(item)
    return kept


def _line_drafts(file: Lines) -> Iterator[Draft]:
    stem = datasets.split_name(file.name)
    lines = list(file.lines)
    while lines and not lines[-1]:
        lines.pop()
    for number, line in enumerate(lines, 1):
        yield Draft(file.name, f"{stem}-{number}", line, place=f"line {number}")


def _article_draft(prose: Prose, id: str, notes: Notes) -> Draft:
    try:
        title, body = article_of(prose, notes)
    except InputError as error:
        hint = " If each line is a document, use --lines." if _mean_line(prose) > _LONG_LINE else ""
        return Draft(prose.name, id, "", problem=f"{error}{hint}")
    return Draft(prose.name, id, body, title)


def _ask_or_skip(
    unclear: list[tuple[Table, AmbiguousColumns]], drafts: list[Draft], notes: Notes
) -> None:
    """A stray table in a folder, or a stray sheet, is only skipped. Of the others, ask."""
    read = {draft.name for draft in drafts}
    for table, error in sorted(unclear, key=lambda pair: -len(pair[1].columns)):
        if not drafts or (table.listed and table.name not in read):
            raise AmbiguousColumns(f"{table.name}: {error}", error.columns)
        notes.skip(f"{table.name}, sheet {table.sheet}" if table.sheet else table.name, error)


def _with_own_ids(drafts: list[Draft], notes: Notes) -> list[Draft]:
    """Copies of a document keep its id, and a different document with that id gets a number."""
    raw = {draft.id for draft in drafts if not draft.tagged}
    drafts = [draft for draft in drafts if not (draft.tagged and draft.id in raw)]
    counts = Counter(draft.id for draft in drafts)
    namesakes: dict[str, dict[str, int]] = defaultdict(dict)
    for draft in drafts:
        if counts[draft.id] > 1 and not draft.problem:
            numbers = namesakes[draft.id]
            number = numbers.setdefault("".join("".join(draft.body).split()), len(numbers) + 1)
            if number > 1:
                while draft.id in counts:
                    draft.id += f" ({number})"
                notes.add_example("Different documents shared an id; all are kept", draft.id)
    return drafts


def _on_unknown_datasets(found: Sequence[Found]) -> Iterator[str]:
    """Notes on text files that were each read as one text, but may hold one on each line."""
    files = [item for item in found if isinstance(item, Prose) and not item.title]
    by_count = defaultdict(list)
    for file in filter(_mean_line, files if len(files) <= _MOST_FILES_OF_A_DATASET else ()):
        by_count[file.text.strip().count("\n") + 1].append(file)
    for count, alike in by_count.items():
        if max(map(_mean_line, alike)) >= (_LONG_LINE if len(alike) > 1 else _LINE_OF_AN_ARTICLE):
            yield (
                f"{listing(file.name for file in alike)}: Each file was read as one text. If its "
                f"{count:,} lines are separate texts, use --lines, with --reference for references."
            )


def _mean_line(prose: Prose) -> float:
    """The mean length of its lines, or 0 if there is one or blank lines part them."""
    lines = prose.text[:1_000_000].strip().split("\n")
    blank = sum(not line.strip() for line in lines)
    return 0 if len(lines) == 1 or blank > len(lines) / 10 else sum(map(len, lines)) / len(lines)
