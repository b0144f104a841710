"""The notebooks run in a real kernel, and the homework's checks can fail."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browsing import ROOT

EXAMPLES = ROOT / "examples"


def read(name):
    return nbformat.read(EXAMPLES / f"{name}.ipynb", as_version=4)


def run(notebook):
    """The errors of each code cell that has any, by its id."""
    folder = {"metadata": {"path": EXAMPLES}}
    NotebookClient(notebook, allow_errors=True, startup_timeout=600, resources=folder).execute()
    return {
        cell.id: f"{output.ename}: {output.evalue}"
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if output.output_type == "error"
    }


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


@pytest.mark.parametrize("name", ["tour", "homework_solutions"])
def test_a_finished_notebook_runs(name):
    assert run(read(name)) == {}


def test_every_check_of_the_blank_homework_fails_with_a_hint():
    blank = read("homework")
    checks = [cell.id for cell in tagged(blank, "check")]
    assert len(checks) == 5
    assert run(blank) == dict.fromkeys(checks, "AssertionError: Your function returns nothing yet.")


def test_the_checks_catch_usual_mistakes():
    notebook = read("homework_solutions")
    mistakes = {
        "sorted(set().union(*columns))": "sorted(set().union(*columns))[::-1]",
        " / W.sum()": "",
        "sentences - analysis.ranks": "sentences + 1 - analysis.ranks",
        "W * lengths": "W",
        "np.abs(means)": "means",
    }
    for cell in tagged(notebook, "answer"):
        for right, wrong in mistakes.items():
            cell.source = cell.source.replace(right, wrong)
    errors = run(notebook)
    assert list(errors) == [cell.id for cell in tagged(notebook, "check")]
    assert all(error.startswith("AssertionError") for error in errors.values())


def test_the_homework_and_its_solutions_have_the_same_checks():
    blank, solved = (tagged(read(name), "check") for name in ("homework", "homework_solutions"))
    assert [cell.source for cell in blank] == [cell.source for cell in solved]
