"""The table behind a chart's CSV download."""

import numpy as np

from nmfcore.export.chart import chart_table
from nmfcore.export.spreadsheet import csv_file
from nmfcore.figures import style

SENTENCES = ("Fares <b>rose</b> to $5 & more.", "Trams stopped.", "Buses ran.")


def test_points_come_with_their_labels_as_typed_and_their_numbers_from_one():
    points = style.scatter([0.5, 0.25], [0, 1], name="Mean", **style.selects(sentence=[2, 0]))
    axes = {"xaxis": style.axis("Score"), "yaxis": style.sentence_rows(SENTENCES, [2, 0])}
    table = chart_table(style.figure([points], **axes))
    assert table["x: Score"].tolist() == [0.5, 0.25]
    assert table["y label"].tolist() == ["3 Buses ran.", f"1 {SENTENCES[0]}"]
    assert table["sentence"].tolist() == [3, 1]
    assert set(table["series"]) == {"Mean"}


def test_a_heatmap_has_a_row_for_each_cell_of_each_frame():
    values = np.arange(6).reshape(2, 3)
    selects = style.selects(rows=("sentence", [4, 7]), columns=("topic", range(3)))
    frames = [{"name": f"Model {n}", "data": [{"z": values * n}]} for n in (1, 2)]
    heatmap = style.heatmap(values, "abc", [0, 1], "", **selects)
    table = chart_table(style.figure([heatmap], frames=frames))
    cells = table.set_index(["frame", "sentence", "topic"])["value"]
    assert len(cells) == 12
    assert cells["Model 1", 5, 3] == 2 and cells["Model 2", 8, 1] == 6


def test_the_gaps_between_lines_are_left_out():
    table = chart_table(style.figure([style.segments([1, 2], [3, 4], [5, 6])]))
    assert table[["x", "y"]].to_numpy().tolist() == [[1, 3], [1, 5], [2, 4], [2, 6]]


def test_a_label_does_not_become_a_formula():
    bars = {"type": "bar", "x": [style.plain("=1+1")], "y": [2], "name": "@me"}
    text = csv_file(chart_table(style.figure([bars])), "seed:0").decode("utf-8-sig")
    assert text.splitlines()[1] == '"\'@me","\'=1+1",2,"seed:0"'
