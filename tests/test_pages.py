"""Every view of every page, without a browser, on ordinary and degenerate documents."""

from html import escape

import pytest
from streamlit.testing.v1 import AppTest

from app import PAGES
from nmfcore import Corpus, Document
from nmfcore.support.cache import Cache
from tests.browsing import ROOT

MARKUP = "``Fares rose from $5 to $7,'' the *mayor* said of <b>trams</b> & :red[buses]."
STORY = f"{MARKUP}\n\nTrams stopped at noon. The mayor rode a bus. Buses and trams run on Friday."
CASES = {
    "one word": (Document.from_text("Thunder", ["Thunder rolled."]), {}),
    "no terms": (Document.from_text("So it was. They were there.", ["It was."]), {}),
    "no full stops": (Document.from_text("rain fell all day on the hills " * 30), {}),
    "fewer terms than topics": (Document.from_text("Rain. It was rain. Snow."), {"topics": 9}),
    "shorter than the budget": (Document.from_text(STORY, ["Trams stopped."]), {}),
    "one model": (Document.from_text(STORY, ["Trams stopped.", "…"]), {"models": 1, "budget": 9}),
    "no references": (Document.from_text(STORY), {"budget": 9, "diversity": "sweep"}),
    "unusual settings": (
        Document.from_text(STORY, ["Trams stopped.", "Fares rose."]),
        {"budget": 2, "unit": "sentences", "diversity": "drawn", "rescale": True, "topics": 2}
        | {"combiner": "stacking", "stem": True, "solver": "mu"},
    ),
}


def open_page(title, document=None, **state):
    app = AppTest.from_file(ROOT / "tests" / "app_entry.py", default_timeout=120)
    if document:
        state |= {"collections": {"Mine": Corpus([document])}, "source": "Mine"}
    for key, value in {"models": 6, **state}.items():
        app.session_state[key] = value
    return go_to(app.run(), title)


def go_to(app, title):
    app.switch_page(f"../pages/{title.lower()}.py").run()
    assert not app.exception
    return app


def text_of(app):
    return " ".join(element.proto.body for element in app.main.get("html"))


def each_view(app, title):
    yield app
    for label in [tab.label for tab in app.tabs][1:]:
        app.session_state[f"{title.lower()}_view"] = label
        assert not app.run().exception, label
        yield app


@pytest.mark.parametrize("title", PAGES)
@pytest.mark.parametrize("case", CASES)
def test_degenerate_documents_get_a_result_or_an_explanation(case, title):
    document, state = CASES[case]
    for view in each_view(open_page(title, document, **state), title):
        text = text_of(view)
        assert 'class="lead"' in text or 'class="problem"' in text
        assert not {"nan", "nan%", "inf"} & set(text.replace(">", " ").replace("<", " ").split())
        assert "<b>trams</b>" not in text


@pytest.mark.parametrize("title", PAGES)
def test_every_view_of_a_sample_draws_without_a_refusal(title):
    for view in each_view(open_page(title), title):
        assert 'class="problem"' not in text_of(view)


def test_markup_shows_as_typed():
    assert escape(MARKUP) in text_of(open_page("Document", Document.from_text(STORY)))


def test_no_reference_means_no_best():
    text = text_of(open_page("Compare", Document.from_text(STORY), budget=9))
    assert "no reference" in text and "Best base" not in text


def test_combiner_budget_and_page_refit_nothing(monkeypatch, analysis):
    app = open_page("Compare", models=20)
    expected = analysis.summary("voting", words=60).rouge.rouge1.recall
    monkeypatch.setattr("nmfcore.analysis.ensemble.fit_many", None)
    app.selectbox("combiner").set_value("voting")
    app.number_input("budget").set_value(60)
    assert f"Voting scores {100 * expected:.2f}" in text_of(app.run())
    assert "20 models wrote" in text_of(go_to(app, "Ranks"))


def test_a_long_fit_waits_for_agreement(monkeypatch):
    monkeypatch.setattr("nmfcore.analysis.ensemble.estimate_seconds", lambda *_, **__: 300)
    monkeypatch.setattr("pages.kit.session.CACHE", Cache())
    app = open_page("Ranks")
    assert "about 5 minutes" in app.info[0].value and "models wrote" not in text_of(app)
    assert "6 models wrote" in text_of(app.button("start_work").click().run())


def test_too_many_models_are_refused_and_the_sidebar_stays():
    app = open_page("Ranks", models=5000)
    assert "1,000" in text_of(app) and app.number_input("models").value == 5000
