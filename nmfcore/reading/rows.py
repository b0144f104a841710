"""A table's rows as documents."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from nmfcore.reading.cells import attribute_values, columns_of, is_filled, plain, text_of
from nmfcore.reading.columns import Roles, find_roles, key
from nmfcore.reading.files import stem_of_name
from nmfcore.reading.found import Draft, Table, Text
from nmfcore.reading.notes import Notes, listing
from nmfcore.text.detection import language_of
from nmfcore.text.layout import has_words, one_line
from nmfcore.text.splitting import split_summary

_ROW_NUMBERS = re.compile(r"Unnamed: 0|column 1|__index_level_0__")  # As pandas saves its index.
_SEVERAL = re.compile(r"(?:references?|refs|summaries|abstracts)\d*\Z")
_ONE = re.compile(r"abstract|highlight")
_ITEMS_TO_JUDGE = 200


def drafts_of(table: Table, chosen: Roles, notes: Notes) -> Iterator[Draft]:
    """A document for each row. One without an id is named after the file and its position."""
    columns = columns_of(table.rows)
    if not columns:
        yield from (
            Draft(table.name, "", "", place=at, problem=_problem(c)) for at, c in table.rows
        )
        return
    filled = [name for name, cells in columns.items() if any(map(is_filled, cells))]
    roles = find_roles(list(columns), filled, chosen)
    used = (roles.text, roles.id, roles.title, *(roles.references or ()))
    others = [name for name in filled if name not in used and not _ROW_NUMBERS.fullmatch(name)]
    notes.add(*(f"{table.name}: {note}" for note in _on_roles(roles, chosen, others)))

    blank = [None] * len(table.rows)
    ids = columns.get(roles.id or "", blank)
    titles = columns.get(roles.title or "", blank)
    bodies = _bodies(table.name, roles, columns[roles.text or ""], notes)
    references = [
        reference_cells(table.name, name, columns[name], notes, roles)
        for name in roles.references or ()
    ]
    attributes = {
        one_line(name): attribute_values(name, columns[name], notes) for name in sorted(others)
    }
    stem = stem_of_name(table.name)
    for row, (place, cells) in enumerate(table.rows):
        yield Draft(
            table.name,
            one_line(plain(ids[row])) or f"{stem}-{row + 1}",
            bodies[row],
            plain(titles[row]),
            [text for column in references for text in column[row]],
            {
                name: value
                for name, cells in attributes.items()
                if (value := cells[row]) is not None
            },
            place,
            _problem(cells),
        )


def _problem(cells: dict[str, Any] | str) -> str:
    return cells if isinstance(cells, str) else ""


def _on_roles(roles: Roles, chosen: Roles, others: list[str]) -> Iterator[str]:
    references = listing(roles.references or ())
    if roles.layout and references and chosen.references is None:
        yield (
            f"Read as {roles.layout.dataset}, with documents in {roles.text} and references in "
            f"{references}. Choose otherwise with --text-column and --reference-column."
        )
    elif roles.passed_over:
        yield (
            f"Read the references from {references}, not from {listing(roles.passed_over)}. "
            "Choose otherwise with --reference-column, or score a system's column with --system."
        )
    elif others and not references and chosen.references is None:
        yield (
            f"No column was read as references. If one of {one_line(listing(others, 10))} "
            "holds them, choose it with --reference-column."
        )


def _bodies(table: str, roles: Roles, cells: list[Any], notes: Notes) -> list[Text]:
    """The documents' texts. Lists keep their breaks, unless they are plainly of paragraphs."""
    bodies = list(map(text_of, cells))
    if roles.layout and roles.layout.turns:
        return [_turns(body) if isinstance(body, str) else body for body in bodies]
    if key(roles.text or "") == "sentences" or _sentences_per_item(bodies) <= 2:
        return bodies
    notes.add(
        f"{table}: The lists in {roles.text} hold paragraphs, which were split into sentences. "
        "To keep each item whole, name the column sentences."
    )
    return ["\n\n".join(body) if isinstance(body, list) else body for body in bodies]


def _turns(dialogue: str) -> list[str]:
    return [line for line in dialogue.splitlines() if line.strip()]


def reference_cells(
    table: str, column: str, cells: list[Any], notes: Notes, roles: Roles
) -> list[list[Text]]:
    """Each row's references. A whole column's lists are either sentences or alternatives."""
    texts = list(map(text_of, cells))
    has_lists = any(isinstance(text, list) and len(text) > 1 for text in texts)
    if (
        not has_lists
        or _SEVERAL.search(key(column))
        or (roles.layout and roles.layout.alternatives)
    ):
        several = True
    elif _ONE.search(key(column)):
        several = False
    else:
        several = _sentences_per_item(texts) > 1.4
        reading = "several references" if several else "the sentences of one reference"
        other = "highlights" if several else "references"
        notes.add(
            f"{table}: Each list in {column} was read as {reading}. "
            f"To read it the other way, name the column {other}."
        )
    return [[*text] if several and isinstance(text, list) else [text] for text in texts]


def _sentences_per_item(texts: list[Text]) -> float:
    """How many sentences the splitter finds in an average item of the first lists."""
    items = (item for text in texts if isinstance(text, list) for item in text if has_words(item))
    sample = [item[:2_000] for item in islice(items, _ITEMS_TO_JUDGE)]
    if not sample:
        return 1
    language = language_of(" ".join(sample))
    return sum(len(split_summary(item, language, "text")) for item in sample) / len(sample)
