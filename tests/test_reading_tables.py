import csv
import io
import json
import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from nmfcore import Document, InputError, limits, load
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


def parquet(records):
    buffer = io.BytesIO()
    pd.DataFrame(records).to_parquet(buffer)
    return buffer.getvalue()


class Dataset:
    """Like Hugging Face's: it yields dicts, and is neither a list nor a DataFrame."""

    def __iter__(self):
        return iter(RECORDS)


def test_tables_in_memory_and_parquet():
    frame = pd.DataFrame(RECORDS)
    for table in (RECORDS, frame, frame.set_index("id"), pa.table(frame), Dataset(), iter(RECORDS)):
        assert list(load(table).values()) == EXPECTED
    assert list(read("a.parquet", parquet(RECORDS)).values()) == EXPECTED


@pytest.mark.parametrize("table", [{"train": RECORDS}, 7, b"text", pd.DataFrame({"text": []})])
def test_what_is_no_table_is_explained(table):
    with pytest.raises(InputError, match="table"):
        load(table)


def test_other_columns_are_attributes_in_every_form():
    records = [
        {"text": "Rain fell.", "year": 1990, "share": 0.5, "desk": "home", "code": "007"},
        {"text": "Snow fell.", "year": None, "share": 2, "desk": "7", "code": "12"},
    ]
    expected = [{k: v for k, v in r.items() if k != "text" and v is not None} for r in records]
    for corpus in (
        load(records),
        load(pd.DataFrame(records).convert_dtypes()),
        read("a.parquet", parquet(records)),
        read("a.csv", pd.DataFrame(records).to_csv()),
    ):
        assert [document.attributes for document in corpus.values()] == expected
    nested = {"text": "Rain fell.", "desk": "home", "sections": [["Rain fell."]]}
    assert load([nested])["table-1"].attributes == {"desk": "home"}


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["1250.5", "n/a", "0"], [1250.5, None, 0], ""),
        (["-1e3", "#DIV/0!", "NaN"], [-1000, None, None], ""),
        (["1,250", "0,25", "4"], ["1,250", "0,25", "4"], "write “1,250” as in 1250.5"),
        (["about 2", "3", "4"], ["about 2", "3", "4"], "write “about 2” as in 1250.5"),
        (["NA", "EU", "none"], ["NA", "EU", "none"], ""),
    ],
)
def test_numbers_as_people_write_them(cells, values, note):
    corpus = load([{"text": "Rain fell.", "summary": "Wet.", "size": cell} for cell in cells])
    assert [document.attributes.get("size") for document in corpus.values()] == values
    assert [note in line for line in corpus.notes] == ([True] if note else [])


def test_a_list_of_sentences_keeps_its_breaks_in_every_form():
    sentences = ('"It is late. It is here," she said.', "Few minded", "It's over.")
    frame = pd.DataFrame({"text": [np.array(sentences, dtype=object)]})
    for corpus in (
        load(frame),
        read("a.csv", frame.to_csv()),
        read("a.parquet", parquet(frame)),
        read("a.json", frame.to_json(orient="records")),
    ):
        assert [document.sentences for document in corpus.values()] == [sentences]


def test_a_list_of_paragraphs_is_split_with_a_note():
    paragraphs = ["Rain fell. Roads shut. We left.", "Snow fell. Roads shut. We stayed."]
    corpus = load([{"text": paragraphs}])
    assert len(corpus["table-1"].sentences) == 6 and "hold paragraphs" in corpus.notes[0]
    assert len(load([{"sentences": paragraphs}])["table-1"].sentences) == 2


def test_a_summary_is_never_pooled_with_references():
    rows = [
        {"text": "Rain fell.", "references": ["Wet.", " wet."], "summary": "Rain fell."},
        {"text": "Snow fell.", "summary": "Snow fell."},
    ]
    corpus = load(rows)
    assert [document.references for document in corpus.values()] == [("Wet.",), ()]
    assert "from references, not from summary" in corpus.notes[0]


@pytest.mark.parametrize(
    "names", ["summary abstract", "summary_a summary_b", "highlights reference"]
)
def test_rival_columns_of_references_are_asked_for(names):
    first, second = names.split()
    rows = [{"text": "Rain fell.", first: "Wet.", second: "Damp."}]
    with pytest.raises(AmbiguousColumns, match=f"Each of {first}, {second} could hold"):
        load(rows)
    assert load(rows, reference_columns=second)["table-1"].references == ("Damp.",)


def test_a_columns_lists_are_all_read_one_way():
    rows = [{"text": "Rain fell.", "summary": ["Wet.", "Cold."]}] * 4
    corpus = load([*rows, {"text": "Snow fell.", "summary": ["Deep. White.", "Cold."]}])
    assert corpus["table-5"].references == ("Deep. White.\nCold.",)
    assert "as the sentences of one reference" in corpus.notes[0]


def test_references_from_a_table_of_their_own():
    references = [("gold.csv", b"id,summary\n2,Wet.\n1,It shut.\n9,Lost.")]
    corpus = read("a.csv", delimited(row[:2] for row in [HEADER, *ROWS]), references=references)
    assert list(corpus.values()) == EXPECTED
    assert corpus.notes == ("No document for 1 reference: 9.",)


@pytest.mark.parametrize(
    ("limit", "name", "content", "message"),
    [
        ("MAX_ROWS", "a.source", "Go.\n" * 30, "at least 21 rows or lines; the limit is 20"),
        ("MAX_ROWS", "a.parquet", parquet([{"text": "Go."}] * 30), "at least 30 rows"),
        ("MAX_CELLS", "a.csv", "text,a,b\n" + "Go.,1,2\n" * 8, "the limit is 20 cells"),
        ("MAX_LINE_CHARACTERS", "a.source", "Go on. " * 9, "One of its lines takes over"),
        ("MAX_UNPACKED_BYTES", "a.parquet", parquet([{"text": "Go on. " * 9}]), "It unpacks to"),
    ],
    ids=range(5),
)
def test_table_limits(monkeypatch, limit, name, content, message):
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(InputError, match=message):
        read(name, content)
