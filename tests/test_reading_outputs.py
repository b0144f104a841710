"""Other systems' outputs, from each kind of file."""

import json
import random

import pandas as pd
import pytest

from nmfcore import InputError, load
from nmfcore.cli import main
from nmfcore.document import Output
from nmfcore.reading import add_system
from tests.reading_files import as_bytes, read, zipped

ROWS = [
    {"id": "mill", "text": "The mill burned. Crews came. Few minded.", "summary": "A fire."},
    {"id": "pass", "text": "Snow shut the pass. Ploughs came.", "summary": "A storm."},
]
TEXTS = {
    "mill": Output("bart", ("It burned.", "All came.")),
    "pass": Output("bart", ("It snowed.",)),
}
INDICES = {"mill": Output("bart", indices=(0, 2)), "pass": Output("bart", indices=(1,))}


def outputs_of(corpus):
    return {id: output for id, document in corpus.items() for output in document.outputs}


def with_files(files, rows=ROWS):
    return add_system(load(rows), "bart", [(name, as_bytes(data)) for name, data in files.items()])


def json_lines(*rows):
    return "\n".join(map(json.dumps, rows))


@pytest.mark.parametrize(
    "files",
    [
        {"out.txt": "It burned. All came.\r\nIt snowed.\r\n\r\n"},
        {"test.hypo": "<t> It burned. </t> <t> All came. </t>\n<t> It snowed. </t>"},
        {"out.txt": "pass\tIt snowed.\nmill\tIt burned. All came."},
        {"pass.txt": "It snowed.", "MILL.txt": "It burned.\nAll came."},
        {"a.zip": zipped({"pass_decoded.txt": "It snowed.", "mill": "It burned.\nAll came."})},
        {"a.csv": "id,summary\npass,It snowed.\nmill,It burned. All came."},
        {"a.csv": "ID;summary;prediction\npass;A storm.;It snowed.\nmill;A;It burned. All came."},
        {"a.tsv": "pass\tIt snowed.\nmill\tIt burned. All came."},
        {"a.json": json.dumps({"pass": "It snowed.", "mill": ["It burned.", "All came."]})},
        {"a.json": json.dumps(["It burned. All came.", "It snowed."])},
        {"a.jsonl": json_lines({"bart": "It burned. All came."}, {"bart": "It snowed."})},
    ],
)
def test_texts_in_every_form(files):
    assert outputs_of(with_files(files)) == TEXTS


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": "0 2\n1"},
        {"a.txt": "[0, 2]\n[1]"},
        {"a.csv": 'id,indices\npass,1\nmill,"0,2"'},
        {"a.csv": "id,indices\npass,[1]\nmill,[0 2]"},
        {"a.jsonl": json_lines({"id": "pass", "indices": [1]}, {"id": "mill", "indices": [0, 2]})},
    ],
)
def test_indices_in_every_form(files):
    assert outputs_of(with_files(files)) == INDICES


def test_outputs_in_memory():
    texts = {"pass": "It snowed.", "mill": "It burned. All came."}
    frame = pd.DataFrame({"id": list(texts), "prediction": list(texts.values())})
    for given in (texts, frame, [texts["mill"], texts["pass"]]):
        assert outputs_of(load(ROWS, systems={"bart": given})) == TEXTS
    assert outputs_of(load(ROWS, systems={"bart": [[0, 2], [1]]})) == INDICES


@pytest.mark.parametrize(
    ("files", "note"),
    [
        ({"a.txt": "\nIt snowed."}, "No output for 1 document: mill."),
        ({"pass.txt": "It snowed."}, "No output for 1 document: mill."),
        ({"pass.txt": "It snowed.", "mill_2.txt": "No."}, "No document for 1 output: mill_2.txt."),
        ({"a.csv": "id,output\nmil,No.\npass,It snowed."}, "No document for 1 output: mil."),
        ({"a.csv": "id,output\nmill,No.\nmill,Yes.\npass,Snow."}, "several different outputs"),
        ({"a.txt": "0 3\n1"}, "line 1 (mill): Sentence index 3 is out of range"),
        ({"a.txt": "-1\n0"}, "Sentence index -1 is out of range"),
        ({"a.txt": "1 0 1\n0"}, "A sentence index is repeated"),
        ({"a.jsonl": '{"output": \n{"output": "Snow."}'}, "line 1: The line is not valid JSON"),
    ],
)
def test_what_does_not_fit_is_named_and_the_rest_loads(files, note):
    corpus = with_files(files)
    assert list(outputs_of(corpus)) == ["pass"]
    assert any(line.startswith("System bart: ") and note in line for line in corpus.notes)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "One."}, r"a\.txt has 1 line, but there are 2 documents"),
        ({"a.txt": "One.\n\nTwo."}, r"a\.txt has 3 lines, but there are 2 documents"),
        ({"a.csv": "output\nOne.\nTwo.\nThree."}, "has 3 rows"),
        ({"a.csv": "id,output\n0,One.\n1,Two."}, "No document has the id of any output"),
        ({"a.csv": "id,long,short\nmill,One.,Two."}, "unclear which of the columns"),
        ({"a.txt": "1 3\n1"}, "They seem to count from 1"),
        ({"a.txt": ""}, "The file is empty"),
    ],
)
def test_what_would_need_a_guess_is_refused(files, message):
    with pytest.raises(InputError, match=f"^System bart: .*{message}"):
        with_files(files)


def test_no_line_is_ever_shifted():
    rng = random.Random(0)
    for _ in range(30):
        broken = [rng.random() < 0.3 for _ in range(8)] + [False]
        rows = [
            rng.choice(['{"text": ""}', '{"text"']) if bad else json.dumps({"text": f"Day {n}."})
            for n, bad in enumerate(broken)
        ]
        system = [("out.txt", "\n".join(f"Day {n}." for n in range(9)).encode())]
        at_once = read("a.jsonl", "\n".join(rows), systems={"bart": system})
        later = add_system(read("a.jsonl", "\n".join(rows)), "bart", system)
        assert len(at_once) == broken.count(False) and dict(later) == dict(at_once)
        assert all(d.outputs[0].sentences == d.sentences for d in at_once.values())


def test_indices_point_into_a_list_of_sentences_as_it_was_given():
    given = ["It is late. It is here.", "", ".", "Few minded."]
    corpus = load([{"id": "a", "sentences": given}], systems={"mine": {"a": [0, 3]}})
    assert corpus["a"].sentences == (given[0], "…", ".", given[3])
    assert corpus["a"].outputs[0].indices == (0, 3)


def test_one_document_takes_a_whole_file():
    corpus = with_files({"out.txt": "It burned.\nAll came."}, ROWS[:1])
    assert outputs_of(corpus) == {"mill": TEXTS["mill"]}


def test_a_system_is_replaced_with_its_notes():
    first = with_files({"a.txt": "\nOld."})
    second = add_system(first, "bart", [("a.txt", b"It burned. All came.\nIt snowed.")])
    assert (outputs_of(second), second.notes, second.systems) == (TEXTS, (), ("bart",))


def test_the_column_that_was_read_is_named():
    corpus = with_files({"a.jsonl": json_lines(*ROWS)})
    assert corpus.notes == ("System bart: Read from the column summary of a.jsonl.",)


def test_our_own_summaries_come_back_through_the_command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text(json_lines(*ROWS))
    assert main(["summarize", "a.jsonl", "--method", "lead", "--sentences", "1", "--json"]) == 0
    (tmp_path / "out=1.jsonl").write_text(capsys.readouterr().out)
    assert main(["read", "a.jsonl", "--system", "mine=out=1.jsonl", "--json"]) == 0
    printed = [json.loads(line)["outputs"] for line in capsys.readouterr().out.splitlines()]
    assert printed == [[{"system": "mine", "sentences": [], "indices": [0]}]] * 2

    split_otherwise = [{"id": "mill", "sentences": ["The mill burned. Crews came.", "Few minded."]}]
    corpus = load(split_otherwise, systems={"mine": "out=1.jsonl"})
    assert corpus["mill"].outputs == (Output("mine", ("The mill burned.",)),)


@pytest.mark.parametrize("systems", ["a.txt", {"": "a.txt"}, {"a": 3}, {"a": ["x"], "A": ["x"]}])
def test_wrong_arguments_are_explained(systems):
    with pytest.raises(InputError):
        load(ROWS[:1], systems=systems)
