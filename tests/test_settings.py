"""Each setting is checked, reaches the command line, and is never answered from a stale cache."""

import inspect
import json
import pickle

import numpy as np
import pytest

import nmfcore
from nmfcore import Analysis, InputError
from nmfcore.cli import main
from nmfcore.settings import SETTINGS, Settings
from tests.browsing import ROOT

OTHER_VALUES = {
    "models": 4,
    "seed": 1,
    "run": 1,
    "topics": 2,
    "diversity": "drawn",
    "words": 30,
    "sentences": 2,
    "rescale": True,
    "weighting": "tfidf",
    "stem": True,
    "stop_words": False,
    "loss": "kl",
    "sparsity": 0.01,
    "solver": "mu",
    "start": "nndsvd",
    "score": "grs",
    "cut": False,
    "best_metric": "rouge2",
    "measure": "f",
    "ranking_k": "topics",
    "ranking_ties": "later",
    "coverage_without": ("position",),
}
START = Settings(models=6, topics=5)


def results(analysis):
    summaries = [analysis.summary(name) for name in analysis.methods]
    return (
        analysis.matrix.A.toarray().tolist(),
        [fit.W.tolist() for fit in (*analysis.fits, analysis.baseline, analysis.stacked)],
        analysis.scores.tolist(),
        analysis.ranks.tolist(),
        analysis.base_summaries,
        analysis.random_summaries,
        analysis.base_quality.tolist(),
        [analysis.ranking(name).order.tolist() for name in analysis.methods],
        [(summary.indices, summary.rouge, summary.quality) for summary in summaries],
    )


@pytest.fixture(scope="module")
def warm(samples):
    analysis = Analysis(samples["harbor-storm"], START)
    results(analysis)
    return analysis


@pytest.mark.parametrize("name", SETTINGS)
def test_a_changed_setting_gives_on_a_warm_cache_what_a_cold_one_gives(warm, name):
    changed = warm.changed(**{name: OTHER_VALUES[name]})
    cold = results(Analysis(warm.document, changed.settings))
    assert cold != results(warm), "the other value must matter, or this test shows nothing"
    assert results(changed) == cold
    assert results(Analysis(warm.document, changed.settings, warm.cache)) == cold


def test_other_references_give_other_scores_on_a_warm_cache(warm):
    document = warm.document.without_reference(0)
    assert results(warm.replaced(document=document)) == results(Analysis(document, START))


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("value", ["no", ["said"], -1, float("nan"), object()])
def test_every_setting_refuses_a_wrong_value_by_name(warm, name, value):
    with pytest.raises(InputError, match=name):
        nmfcore.analyze(warm.document, **{name: value})


def test_every_setting_has_an_option_that_sets_it(capsys):
    for name, value in OTHER_VALUES.items():
        option = SETTINGS[name].option or "--" + name.replace("_", "-")
        typed = [] if isinstance(value, bool) else [str(np.ravel(value)[0])]
        file = str(ROOT / "sample_docs" / "docs" / "teaching")
        assert main(["summarize", file, "--method", "lead", "--json", option, *typed]) == 0
        printed = json.loads(capsys.readouterr().out)["settings"]
        assert Settings(**printed) == Settings(**{name: value}), name


@pytest.mark.parametrize("function", [nmfcore.analyze, Analysis.changed])
def test_editors_and_help_see_every_setting(function):
    assert SETTINGS.keys() <= inspect.signature(function).parameters.keys()
    assert all(f"\n{name} : " in function.__doc__ for name in SETTINGS)


@pytest.mark.parametrize("indices", ["text", 3, [0.5], [True], None, [-1], [999]])
def test_only_indices_make_a_summary(warm, indices):
    with pytest.raises(InputError, match="indices"):
        warm.summary_of(indices)


def test_shared_results_cannot_be_edited(warm):
    arrays = [warm.scores, warm.ranks, warm.base_quality, warm.matrix.A.data, warm.topic_counts]
    arrays += [warm.ranking(name).values for name in warm.methods]
    for array in arrays:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    before = warm.fits[0].W
    warm.fits[0].W[:] = 0
    assert np.array_equal(warm.fits[0].W, before)


def test_an_analysis_pickles_with_its_models(warm):
    copy = pickle.loads(pickle.dumps(warm.replaced(progress=lambda done, total: None)))
    assert copy.fitted_models == 6
    assert results(copy) == results(warm)


def test_results_print_briefly_and_show_text_as_text_in_a_notebook(warm):
    shown = [warm, warm.settings, warm.matrix, warm.summary(), warm.ranking(), warm.fits[0]]
    assert max(len(repr(each)) for each in shown) < 150
    marked_up = nmfcore.Document.from_text("Ships <b>sail</b> & sink.", ["Ships sail."])
    html = nmfcore.analyze(marked_up).summary("lead")._repr_html_()
    assert "Ships &lt;b&gt;sail&lt;/b&gt; &amp; sink." in html and "ROUGE-1 100.00" in html
