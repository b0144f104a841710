import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore import Analysis, Document, InputError
from nmfcore.methods import METHODS
from nmfcore.settings import Settings
from nmfcore.support.cache import Cache, size_of


@pytest.fixture
def fitted(monkeypatch):
    """The number of models in each call to the solver."""
    calls = []

    def counting(A, topics, seeds, **options):
        calls.append(len(seeds))
        return nmfcore.fit_many(A, topics, seeds, **options)

    monkeypatch.setattr("nmfcore.analysis.ensemble.fit_many", counting)
    return calls


@pytest.mark.parametrize("diversity", ["fixed", "drawn"])
def test_a_larger_ensemble_extends_a_smaller_one_on_any_threads(analysis, diversity):
    small = nmfcore.analyze(analysis.document, 3, diversity=diversity, threads=1)
    large = nmfcore.analyze(analysis.document, 11, diversity=diversity, threads=2)
    assert np.array_equal(small.scores, large.scores[:3])
    assert np.array_equal(small.changed(models=11).scores, large.scores)
    assert small.random_summaries == large.random_summaries[:3]


def test_seeds_and_runs_give_other_models(analysis):
    variants = [analysis, analysis.changed(seed=1), analysis.changed(run=1)]
    assert len({fit.seed for variant in variants for fit in variant.fits}) == 60


def test_topic_counts_follow_the_diversity(analysis):
    few = analysis.changed(topics=3, models=40)
    assert {fit.topics for fit in few.changed(diversity="drawn").fits} == {3, 4, 5, 6}
    assert [fit.topics for fit in few.changed(diversity="sweep").fits] == [3, 4, 5, 6]
    n = len(analysis.document.sentences)
    assert analysis.changed(topics=n - 1, diversity="sweep").topic_counts.tolist() == [n - 1, n]
    assert analysis.changed(topics=500).topics == n


@pytest.mark.parametrize("room", [float("inf"), 1])
def test_only_new_models_are_fitted_even_with_no_room_in_the_cache(analysis, fitted, room):
    first = Analysis(analysis.document, Settings(models=5), Cache(room))
    first.summary("average")
    first.summary("voting", words=50)
    first.changed(rescale=True, models=3).summary("median", sentences=2)
    first.replaced(document=first.document.with_references("A storm.")).summary("best-base")
    first.changed(models=8).summary("ranking")
    assert fitted == [5, 3]


def test_the_best_base_is_the_first_with_the_highest_recall(analysis):
    by_rouge2 = analysis.changed(best_metric="rouge2")
    recalls = [analysis.summary_of(s).rouge.rouge2.recall for s in analysis.base_summaries]
    assert by_rouge2.best_model == recalls.index(max(recalls))
    assert by_rouge2.summary("best-base").rouge.rouge2.recall == max(recalls)


def test_only_word_budgets_are_cut(analysis):
    cut, whole = analysis.summary("lead", words=30), analysis.changed(cut=False, words=30)
    assert cut.indices == whole.indices("lead")
    assert cut.rouge != whole.summary("lead").rouge
    assert analysis.summary("lead", sentences=len(cut.indices)).rouge == whole.summary("lead").rouge


def test_references_change_no_method_but_the_oracle(analysis):
    bare = nmfcore.analyze(Document("d", "", analysis.document.sentences), 20)
    for name in METHODS.keys() - {"best-base"}:
        assert bare.summary(name).indices == analysis.indices(name)
        assert bare.summary(name).rouge is None
    with pytest.raises(InputError, match="references"):
        bare.summary("best-base")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thunder", ["Thunder"]),
        ("Snow fell.\n.\nSnow fell. SNOW FELL. Roads shut.", ["Roads shut.", "snow fell."]),
        ("Rain. It was rain. Rain it is.", ["It was rain.", "Rain it is.", "Rain."]),
    ],
)
@pytest.mark.parametrize("rescale", [False, True])
def test_every_method_copes_with_tiny_documents(text, expected, rescale):
    tiny = nmfcore.analyze(Document.from_text(text, ["Rain fell."]), 4, rescale=rescale)
    for name in METHODS:
        assert np.isfinite(tiny.ranking(name).values).all()
        assert sorted(map(str.lower, tiny.summary(name).sentences)) == [s.lower() for s in expected]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"models": 0}, "models must be"),
        ({"models": 10**12}, "1,000"),
        ({"seed": -1}, "seed must be"),
        ({"topics": 2.5}, "topics must be"),
        ({"diversity": "wild"}, "fixed, drawn, sweep"),
        ({"start": float("nan")}, "positive"),
        ({"words": 5, "sentences": 2}, "not both"),
        ({"colour": "red"}, "no setting"),
    ],
)
def test_bad_settings_name_their_cause(analysis, settings, cause):
    with pytest.raises(InputError, match=cause):
        nmfcore.analyze(analysis.document, **settings)


def test_settings_survive_plain_values():
    settings = Settings().changed(sentences=3, start=0.5, diversity="DRAWN")
    assert Settings().changed(**settings.as_dict()) == settings
    assert settings.signature == (
        "models:100|seed:0|run:0|diversity:drawn|sentences:3|cut:True|start:0.5"
    )


def test_the_cache_stays_within_its_bytes_and_drops_the_least_recent():
    cache = Cache(100_000)
    for key in range(50):
        cache.remember(key, lambda: {"rows": (np.zeros(1000),)})
        cache.get(0)
    assert 80_000 < cache.nbytes <= 100_000
    assert [key for key in (0, 1, 49) if cache.get(key)] == [0, 49]


def test_a_stopped_fit_keeps_its_finished_models(analysis, monkeypatch):
    def stopped_after_seven(A, topics, seeds, **options):
        nmfcore.fit_many(A, topics[:7], seeds[:7], **options)
        raise KeyboardInterrupt

    stopped = Analysis(analysis.document, analysis.settings)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("nmfcore.analysis.ensemble.fit_many", stopped_after_seven)
        stopped.summary()
    assert stopped.size - stopped.fitted_models == 13
    assert np.array_equal(stopped.scores, analysis.scores)


def test_many_small_results_stay_in_their_own_room_and_spare_a_large_one():
    cache = Cache(max_bytes=6_000_000, small_bytes=2_000_000)
    cache.put("models", np.zeros(10))
    cache.put("models", np.ones(250_000))
    for click in range(100):
        cache.put(click, np.zeros(10_000))
    assert cache.get("models").all() and cache.get(0) is None and cache.get(99) is not None
    assert 3_900_000 < cache.nbytes < 4_010_000


def test_a_figure_counts_for_its_own_data():
    small, large = (size_of(go.Figure(go.Bar(y=np.ones(count)))) for count in (10, 100_000))
    assert small < 300_000 and 800_000 <= large - small + 1_000 < 1_200_000
