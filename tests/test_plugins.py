"""Users' own methods and metrics, in Python and on the command line."""

import json
import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

import nmfcore
from nmfcore import InputError
from nmfcore.cli import main
from nmfcore.methods import METHODS, method_of
from nmfcore.plugins import Plugins
from nmfcore.support.functions import FunctionError, attempt_each
from tests.browsing import ROOT

EXAMPLE = ROOT / "examples" / "my_methods.py"
SAMPLES = str(ROOT / "sample_docs")


def defined(source, name="mine"):
    """A function as a notebook's cell defines it."""
    cell = {"__name__": "__main__", "nmfcore": nmfcore, "np": np}
    exec(compile(source, "cell.py", "exec"), cell)
    return cell[name]


def test_the_example_is_short_and_works_by_name(analysis):
    assert len(EXAMPLE.read_text("utf-8").splitlines()) < 40
    extended = nmfcore.analyze(analysis.document, 20, plugins=EXAMPLE, best_metric="Brevity")
    by_mean_rank = np.argsort(analysis.ranks.mean(axis=0), kind="stable")
    assert extended.ranking("borda").order.tolist() == by_mean_rank.tolist()
    assert [method.label for method in extended.combiners[-2:]] == ["Borda", "Rank fusion"]
    summary = extended.summary("rrf")
    reference_words = np.mean([len(text.split()) for text in analysis.document.references])
    assert summary.quality == pytest.approx(min(1, reference_words / summary.words))
    assert extended.summary("best-base").quality == extended.base_quality.max()
    assert "borda" not in METHODS and "borda" not in analysis.methods


def test_a_function_works_marked_or_not(analysis):
    def mean(analysis):
        return analysis.scores.mean(axis=0).tolist()

    def rank(analysis):
        return analysis.ranking("average").ranks

    for method in (
        mean,
        nmfcore.combiner(partial(mean)),
        nmfcore.combiner(lower_is_better=True)(rank),
    ):
        assert analysis.indices(method) == analysis.indices("average")
    assert analysis.summary(lambda a: [True] + [False] * 27, sentences=1).indices == (0,)


def test_a_baseline_fits_no_base_model(analysis):
    lazy = nmfcore.analyze(analysis.document, plugins=EXAMPLE)
    for name in ("longest", "lead", "nmf-tr", "coverage"):
        lazy.summary(name)
    assert lazy.fitted_models == 0


def test_lead_summarizes_a_document_whose_ensemble_is_past_the_limit():
    def word(number):
        return "".join("bcdfghjklm"[int(digit)] for digit in f"{number:05}")

    sentences = tuple(f"{word(2 * at)} {word(2 * at + 1)}." for at in range(4500))
    long = nmfcore.analyze(nmfcore.Document("long", "", sentences))
    assert long.summary("lead").indices == tuple(range(50))
    with pytest.raises(InputError, match="too large"):
        long.summary("average")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x = 1\n    return x / 0", r"mine \(cell.py, line 3\) raised ZeroDivisionError"),
        ("return [1, 2]", r"mine \(cell.py, line 1\) returned 2 values for 28 sentences"),
        ("return a.scores", "returned 20 × 28 values"),
        ("return [0, np.nan] * 14", "returned NaN for sentence 2"),
        ("a.scores", "returned NoneType"),
        ("return a.document.sentences", "returned tuple, not a number for each"),
        ("return [[1], 2]", r"mine \(cell.py, line 1\)"),
        ("a.scores[0] = 1", "line 2.*read-only"),
        ("raise SystemExit", "line 2.*SystemExit"),
    ],
)
def test_a_faulty_method_gets_one_message_and_the_rest_goes_on(analysis, body, message):
    faulty = defined(f"def mine(a):\n    {body}")
    with pytest.raises(FunctionError, match=message):
        analysis.summary(faulty)
    summaries, messages = attempt_each(["lead", faulty, "average"], analysis.summary)
    assert list(summaries) == ["lead", "average"] and len(messages) == 1


@pytest.mark.parametrize("value", ["float('nan')", "None", "'high'", "1 / 0"])
def test_a_faulty_metric_is_named(analysis, value):
    faulty = defined(f"def mine(summary, references):\n    return {value}")
    with pytest.raises(FunctionError, match=r"mine \(cell.py, line \d\)"):
        analysis.evaluate(analysis.summary(), faulty)


def test_cancelling_a_fit_is_not_blamed_on_the_method(analysis):
    def cancel(done, total):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        nmfcore.analyze(analysis.document, progress=cancel).summary(lambda a: a.scores[0])


@pytest.mark.parametrize(
    "source",
    [
        "def mine(a):\n    return np.eye(28)[{}]",
        "K = {}\ndef mine(a):\n    return [np.eye(28)[K] for _ in 'x'][0]",
        "W = np.eye(28)[{}]\ndef mine(a):\n    return W",
        "def helper():\n    return np.eye(28)[{}]\ndef mine(a):\n    return helper()",
        "def mine(a, k={}):\n    return np.eye(28)[k]",
        "def make(k):\n    return lambda a: np.eye(28)[k]\nmine = make({})",
        "class C:\n    def __call__(self, a):\n        return np.eye(28)[{}]\nmine = C()",
        "import functools\n@functools.cache\ndef k():\n    return {}\n"
        "def mine(a):\n    return np.eye(28)[k()]",
    ],
)
def test_an_edited_function_never_gets_its_old_results(analysis, source):
    one = analysis.changed(sentences=1)
    first, again, edited = (defined(source.format(index)) for index in (3, 3, 5))
    assert [one.indices(first), one.indices(edited)] == [(3,), (5,)]
    assert method_of(first).fingerprint == method_of(again).fingerprint


def test_a_changed_global_and_an_edited_metric_are_seen(analysis):
    one = analysis.changed(sentences=1)
    mine = defined("K = 3\ndef mine(a):\n    return np.eye(28)[K]")
    assert one.indices(mine) == (3,)
    mine.__globals__["K"] = 4
    assert one.indices(mine) == (4,)
    for value in (1, 2):
        metric = defined(f"def mine(summary, references):\n    return {value}")
        assert one.changed(best_metric=metric).summary().quality == value


def test_a_plugin_has_the_same_fingerprint_in_another_process(tmp_path):
    (tmp_path / "helping.py").write_text("STOP = {'a', 'b', 'c'}\n")
    file = tmp_path / "plugin.py"
    file.write_text(
        "import nmfcore\nfrom helping import STOP\n@nmfcore.baseline\n"
        "def mine(a):\n    return [s in STOP or s in {'x', 'y'} for s in a.document.sentences]\n"
    )
    code = "import sys, nmfcore.plugins as p\n"
    code += "print(p.Plugins.of(sys.argv[1]).own_methods[0].fingerprint)"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output(
        [sys.executable, "-c", code, file], env=environment, text=True
    )
    assert printed.strip() == Plugins.of(file).own_methods[0].fingerprint


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def plain(a): ...", "marks no function"),
        ("import nmfcore\n1 / 0", "line 2: ZeroDivisionError"),
        ("def (", "SyntaxError.*line 1"),
        ("import nmfcore\n@nmfcore.combiner\ndef Average(a): ...", "already is a method named"),
        ("import nmfcore\n@nmfcore.combiner(color='red')\ndef x(a): ...", "no trait 'color'"),
    ],
)
def test_a_faulty_plugin_file_is_refused_with_its_cause(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match=message):
        Plugins.of(tmp_path / "mine.py")


def test_the_shipped_metric_is_rouge_scores_f1(analysis):
    summary = analysis.changed(best_metric="rouge-score").summary("lead")
    scorer = RougeScorer(["rouge1"], use_stemmer=True)
    scores = [scorer.score(text, summary.text) for text in analysis.document.references]
    assert summary.quality == max(score["rouge1"].fmeasure for score in scores)


def test_the_command_takes_a_plugin_and_a_measure(samples, capsys):
    options = ["--plugin", str(EXAMPLE), "--method", "Borda", "--models", "5", "--measure", "f"]
    assert main(["summarize", SAMPLES, "--json", *options]) == 0
    records = {r["id"]: r for r in map(json.loads, capsys.readouterr().out.splitlines())}
    analysis = nmfcore.analyze(samples["rail-strike"], 5, plugins=EXAMPLE)
    summary = analysis.summary("borda")
    assert records["rail-strike"]["indices"] == list(summary.indices)
    assert records["rail-strike"]["rouge"]["rouge2"] == summary.rouge.rouge2.f
    assert records["rail-strike"]["metrics"] == {"brevity": analysis.evaluate(summary, "brevity")}


def test_the_command_says_a_fault_once_and_prints_the_rest(samples, tmp_path, capsys):
    file = tmp_path / "faulty.py"
    file.write_text("import nmfcore\n@nmfcore.metric\ndef broken(s, r):\n    return r[len(s)]\n")
    assert main(["summarize", SAMPLES, "--plugin", str(file), "--method", "lead", "--json"]) == 1
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == len(samples)
    assert printed.err.count("broken (faulty.py, line 4) raised IndexError") == 1
    assert f"broken failed on {len(samples) - 1} more documents" in printed.err
