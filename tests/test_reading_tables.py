import csv
import io
import json
import pickle

import pytest

from nmfcore import Document, InputError
from nmfcore.reading import AmbiguousColumns
from tests.reading_files import only, read, read_all, xlsx

HEADER = ["id", "text", "summary"]
ROWS = [[1, '"Go," he said; the café shut.\n\nFew minded.', "It shut."], [2, "Rain fell.", "Wet."]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
EXPECTED = [
    Document("1", "", ('"Go," he said; the café shut.', "Few minded."), ("It shut.",)),
    Document("2", "", ("Rain fell.",), ("Wet.",)),
]
UNTIDY = [
    ["Articles"],
    [],
    [None, " ID ", "Article", "HIGHLIGHTS"],
    [],
    *([None, *r] for r in ROWS),
]


def delimited(rows, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


FORMS = {
    "a.csv": delimited([HEADER, *ROWS]),
    "semicolons.csv": ("sep=;\n" + delimited([HEADER, *ROWS], ";")).encode("cp1252"),
    "unicode.txt": delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "untidy.CSV": delimited(UNTIDY).encode("utf-8-sig"),
    "repeated header.csv": delimited([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "unquoted.tsv": "\n".join("\t".join(map(str, r)).replace("\n", " ") for r in [HEADER, *ROWS]),
    "a.xlsx": xlsx(Data=[HEADER, *ROWS]),
    "untidy.xlsx": xlsx(About=[["Exported"], ["in May"]], Data=UNTIDY),
    "a.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "indented.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "a.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"version": 1, "documents": RECORDS}),
    "by id.json": json.dumps({r[0]: {"text": r[1], "summary": r[2]} for r in ROWS}),
    "by column.json": json.dumps({n: dict(enumerate(r[n] for r in RECORDS)) for n in HEADER}),
}


@pytest.mark.parametrize("name", FORMS)
def test_one_table_gives_the_same_documents_in_every_form(name):
    assert list(read(name, FORMS[name]).values()) == EXPECTED


@pytest.mark.parametrize(
    ("cells", "references"),
    [
        ({"references": ["One.", "Two."]}, ("One.", "Two.")),
        ({"references": "['One.', 'Two.']"}, ("One.", "Two.")),
        ({"highlights": ["One.", "Two."]}, ("One.\nTwo.",)),
        ({"Summary 1": "One.", "summary_2": "Two."}, ("One.", "Two.")),
        ({"summary": float("nan"), "abstract": None}, ()),
    ],
)
def test_reference_cells(cells, references):
    assert only("a.json", json.dumps({"text": "Rain fell.", **cells})).references == references


@pytest.mark.parametrize("header", [["key", "long", "short"], ["key", "text", "article"]])
def test_unclear_columns_are_asked_for(header):
    table = delimited([header, *ROWS])
    with pytest.raises(
        AmbiguousColumns, match=r"a\.csv: .*--text-column.*--reference-column"
    ) as info:
        read("a.csv", table)
    assert pickle.loads(pickle.dumps(info.value)).columns == tuple(header)
    chosen = {
        "text_column": header[1].upper(),
        "reference_columns": [header[2]],
        "id_column": "key",
    }
    assert list(read("a.csv", table, **chosen).values()) == EXPECTED


def test_a_table_with_no_header_loses_no_row():
    corpus = read("a.csv", delimited(ROWS), text_column="column 2", reference_columns="column 3")
    assert [(d.id, d.references) for d in corpus.values()] == [
        ("a-1", ("It shut.",)),
        ("a-2", ("Wet.",)),
    ]


def test_a_chosen_column_must_exist():
    with pytest.raises(AmbiguousColumns, match="no column 'gist'"):
        read("a.csv", FORMS["a.csv"], reference_columns=["gist"])


def test_bad_rows_are_reported_and_the_rest_load():
    lines = '{"text": "Rain fell."}\n{"text": \n{"text": ""}\n{"text": "Snow fell."}'
    corpus = read_all({"a.jsonl": lines, "b.csv": "id,text\n7,Hail, too.\n8,Fog."})
    assert list(corpus) == ["a-1", "a-4", "8"]
    assert [note.partition(":")[0] for note in corpus.notes] == [
        "Skipped a.jsonl, line 2",
        "Skipped a.jsonl, line 3",
        "Skipped b.csv, line 2",
    ]


def test_an_unclosed_quote_does_not_swallow_rows():
    with pytest.raises(InputError, match="quotation mark from line 2"):
        read("a.csv", 'id,text\n1,"Rain fell.\n2,Snow fell.\n')


def test_rows_that_share_an_id():
    rows = [
        HEADER,
        [1, "Rain fell.", "Wet."],
        [1, "Rain fell.", "Damp."],
        [1, "Snow fell.", "Cold."],
    ]
    corpus = read("a.csv", delimited(rows))
    assert {id: d.references for id, d in corpus.items()} == {
        "1": ("Wet.", "Damp."),
        "1 (2)": ("Cold.",),
    }
    assert corpus["1 (2)"].id == "1 (2)" and "shared an id" in corpus.notes[0]


def test_a_long_cell_is_read_whole():
    text = "Rain fell on the town all through the day. " * 4_000
    assert len(only("a.csv", delimited([["text"], [text]])).sentences) == 4_000
