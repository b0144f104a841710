"""Ranks, Combiners and Compare with plug-ins, systems and slow methods, without a browser."""

import json
from html import escape

import pytest

import nmfcore
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from nmfcore.support.cache import Cache
from tests.test_pages import each_view, open_page, text_of

MARKUP = '<img src="x"> & $1$'


@nmfcore.combiner(label=MARKUP, value=MARKUP)
def marked(analysis):
    return -analysis.ranks.sum(axis=0)


@nmfcore.combiner
def broken(analysis):
    raise ValueError("no luck")


@nmfcore.metric
def unsound(summary, references):
    raise ValueError("no score")


@nmfcore.metric(label=MARKUP)
def letters(summary, references):
    return -len(summary)


@pytest.fixture
def document(samples, monkeypatch):
    monkeypatch.setattr(served, "plugins", Plugins.of([marked, broken, unsound, letters]))
    story = samples["library-budget"]
    extract = story.with_output(f"cut {MARKUP}", " ".join(story.sentences[2:4]))
    return extract.with_output("writer", "Nothing like the source.")


def pictures(app):
    mounted = [each.proto for each in app.main.get("bidi_component")]
    rows = [each for each in mounted if each.component_name == "nmfcore_rows"]
    return " ".join(json.loads(each.json)["html"] for each in rows)


@pytest.mark.parametrize("title", ["Ranks", "Combiners", "Compare"])
def test_users_names_stay_text_under_their_metric_and_the_family(document, title):
    settings = {"best_metric": "letters", "score": "grs", "weighting": "tfidf", "measure": "f"}
    app = open_page(title, document, combiner="marked", also=f"writer,cut {MARKUP}", **settings)
    for view in each_view(app, title):
        page = text_of(view) + pictures(view)
        assert "<img" not in page and escape(MARKUP) in page
        assert page.count("no luck") <= 1 and page.count("no score") <= 1


@pytest.mark.parametrize("title", ["Combiners", "Compare"])
def test_a_chosen_combiner_that_fails_gets_one_message(document, title):
    app = open_page(title, document, combiner="broken")
    assert 'class="row' in pictures(app)
    for view in each_view(app, title):
        assert text_of(view).count("no luck") == 1


@pytest.mark.parametrize("title", ["Ranks", "Combiners", "Compare"])
def test_a_leading_metric_that_fails_gets_one_message(document, title):
    app = open_page(title, document, best_metric="unsound", model=2)
    assert 'class="row' in pictures(app)
    for view in each_view(app, title):
        assert text_of(view).count("no score") == 1


def test_systems_and_coverage_stand_beside_our_methods(document):
    app = open_page("Compare", document, also="writer,coverage")
    assert "writer: " in pictures(app) and "Coverage (supervised): " in pictures(app)
    assert "Coverage is supervised" in text_of(app)
    table = text_of(open_page("Compare", document, compare_view="Every method"))
    assert "writer (not an extract)" in table and "Coverage is supervised" in table


def test_a_slow_combiner_waits_until_it_is_asked_for(samples, monkeypatch):
    monkeypatch.setattr("pages.kit.session.CACHE", Cache())
    monkeypatch.setattr("nmfcore.diagnose.ensemble.contest.QUICK_SECONDS", 0)
    document = samples["library-budget"]
    with monkeypatch.context() as patched:
        patched.setattr("nmfcore.analysis.ensemble.stack", None)
        assert 'name="voting"' in pictures(open_page("Combiners", document))
        assert "Voting" in text_of(open_page("Compare", document, compare_view="Every method"))
    assert 'name="stacking"' in pictures(open_page("Combiners", document, with_slow=True))
    assert "How Stacking chooses" in text_of(open_page("Combiners", document, combiner="Stacking"))


def test_compare_draws_the_selected_sentence_though_no_model_chose_it(analysis):
    takers = analysis.selector.counts([*analysis.base_summaries, analysis.indices("nmf-tr")])
    sentence = takers.tolist().index(0)
    row = f'data-sentence="{sentence}"'
    assert row not in pictures(open_page("Compare", analysis.document))
    assert row in pictures(open_page("Compare", analysis.document, sentence=sentence + 1))
