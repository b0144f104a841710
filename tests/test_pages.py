"""Every view of every page, without a browser, on ordinary and degenerate documents."""

from html import escape, unescape
from unittest.mock import patch

import pytest
from streamlit.testing.v1 import AppTest

from app import PAGES
from nmfcore import Corpus, Document
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from nmfcore.settings import SETTINGS, Settings
from nmfcore.support.cache import Cache
from pages.kit import choosing, old_links
from tests.browsing import ROOT

EXPLORER = PAGES[: PAGES.index("Errors") + 1]
MARKUP = "``Fares rose from $5 to $7,'' the *mayor* said of <b>trams</b> & :red[buses]."
STORY = f"{MARKUP}\n\nTrams stopped at noon. The mayor rode a bus. Buses and trams run on Friday."
REFERENCES = ["Trams stopped.", "Fares rose."]
SELECTED = {"sentence": 1, "model": 1, "topic": 1}
CASES = {
    "one word": (Document.from_text("Thunder", ["Thunder rolled."]), SELECTED),
    "no terms": (Document.from_text("So it was. They were there.", ["It was."]), SELECTED),
    "no full stops": (Document.from_text("rain fell all day on the hills " * 30), {}),
    "fewer terms than topics": (Document.from_text("Rain. It was rain. Snow."), {"topics": 9}),
    "shorter than the budget": (Document.from_text(STORY, ["Trams stopped."]), {}),
    "one model": (Document.from_text(STORY, ["Trams stopped.", "…"]), {"models": 1, "words": 9}),
    "no references": (Document.from_text(STORY), {"words": 9, "diversity": "sweep", **SELECTED}),
    "unusual settings": (
        Document.from_text(STORY, REFERENCES),
        {"sentences": 2, "diversity": "drawn", "rescale": True, "topics": 2, "stem": True}
        | {"combiner": "stacking", "solver": "mu", "model": "stacking", "topic": 2},
    ),
    "the wider family": (
        Document.from_text(STORY, REFERENCES),
        {"words": 9, "weighting": "tfidf", "loss": "kl", "sparsity": 0.01, "score": "grs"}
        | {"measure": "f", "best_metric": "rouge-score", "model": "baseline", "topic": 1},
    ),
}


class App(AppTest):
    """The app, as served with one document or with none."""

    corpus = None

    def _run(self, *arguments, **options):
        with patch.object(served, "corpus", self.corpus or served.corpus):
            return super()._run(*arguments, **options)


def open_page(title, document=None, **address):
    app = App(ROOT / "tests" / "app_entry.py", default_timeout=120)
    app.corpus = Corpus([document]) if document else None
    # The first run only finds the pages, so let it open one that fits nothing.
    app.query_params["document_view"] = "Add your own"
    app.run()
    app.query_params = {key: str(value) for key, value in {"models": 6, **address}.items()}
    return go_to(app, title)


def go_to(app, title):
    app.switch_page(f"../pages/{title.lower()}.py").run()
    assert not app.exception
    return app


def widget_name(app, key):
    return f"address_{key}_{app.session_state['turns'][f'address_{key}']}"


def widget(app, key):
    """The widget that writes `key` to the address."""
    return next(each for each in app if getattr(each, "key", None) == widget_name(app, key))


def text_of(app):
    return " ".join(element.proto.body for element in app.main.get("html"))


def problems(app):
    bodies = [element.proto.body for element in app.main.get("html")]
    return [unescape(body) for body in bodies if 'class="problem"' in body]


def each_view(app, title):
    yield app
    for label in [tab.label for tab in app.tabs][1:]:
        app.query_params[f"{title.lower()}_view"] = label
        assert not app.run().exception, label
        yield app


def settings_of(app):
    return app.session_state["choice"].settings


@pytest.mark.parametrize("title", PAGES)
@pytest.mark.parametrize("case", CASES)
def test_degenerate_documents_get_a_result_or_an_explanation(case, title):
    document, address = CASES[case]
    for view in each_view(open_page(title, document, **address), title):
        text = text_of(view)
        assert any(f'class="{look}' in text for look in ("lead", "claim", "problem", "aside"))
        assert not {"nan", "nan%", "inf"} & set(text.replace(">", " ").replace("<", " ").split())
        assert "<b>trams</b>" not in text


def test_every_view_of_a_sample_draws_and_there_are_at_most_twenty_tabs():
    tabs = 0
    for title in EXPLORER:
        app = open_page(title, sentence=13, model=2, topic=3)
        tabs += len(app.tabs)
        for view in each_view(app, title):
            assert not problems(view), title
    assert 0 < tabs <= 20


def test_markup_shows_as_typed():
    assert escape(MARKUP) in text_of(open_page("Document", Document.from_text(STORY)))


def test_no_reference_means_no_scores():
    text = text_of(open_page("Document", Document.from_text(STORY), words=9))
    assert "Add a reference" in text and "ROUGE" not in text


def test_combiner_budget_and_page_refit_nothing(monkeypatch, analysis):
    app = open_page("Document", models=20)
    expected = analysis.summary("voting", words=60).rouge.rouge1.recall
    monkeypatch.setattr("nmfcore.analysis.ensemble.fit_many", None)
    widget(app, "combiner").set_value("voting")
    widget(app, "budget").set_value(60)
    assert f"Voting</strong><span><b>{100 * expected:.2f}" in text_of(app.run())
    assert app.query_params == {"models": "20", "combiner": "voting", "words": "60"}
    assert not problems(go_to(app, "Ranks"))


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ({"budget": 3, "unit": "Sentences"}, {"sentences": 3}),
        ({"budget": 60}, {"words": 60}),
        ({"unit": "sentences"}, {"sentences": 100}),
        ({"Seed": 4, "RESCALE": "True", "stem": "yes"}, {"seed": 4, "rescale": True, "stem": True}),
        ({"start": "constant", "constant": 0.25}, {"start": 0.25}),
        ({"best_metric": "rouge-2", "loss": "KL"}, {"best_metric": "rouge2", "loss": "kl"}),
        ({"coverage_without": ["title", "form"]}, {"coverage_without": ("form", "title")}),
        ({"doc": "Teaching", "topics": "auto"}, {"sentences": 2}),
    ],
)
def test_older_and_differently_cased_addresses_are_understood(address, expected):
    app = open_page("Document", document_view="Add your own")
    app.query_params |= address
    assert not problems(app.run())
    assert settings_of(app) == Settings(models=6, **expected)


@pytest.mark.parametrize("key", [key for key in old_links.TABS if key != "study_view"])
def test_each_tab_of_an_older_link_opens_the_tab_that_replaced_it(key):
    app = open_page(key.removesuffix("_view").title())
    for tab, replaced in old_links.TABS[key].items():
        for older in replaced:
            app.query_params[key] = older
            assert not problems(app.run()) and app.session_state[widget_name(app, key)] == tab


@pytest.mark.parametrize(
    "address",
    [
        {"models": 5000},
        {"models": "many"},
        {"seed": -1},
        {"seed": 10**20},
        {"sparsity": "nan"},
        {"rescale": "perhaps"},
        {"words": 9, "sentences": 2},
        {"combiner": "<b>best</b>"},
        {"doc": "elsewhere"},
        {"document_view": "Nowhere"},
        {"sentence": 0},
        {"sentence": "²"},
        {"model": 7},
        {"topic": 99},
    ],
    ids=str,
)
def test_a_bad_value_is_named_and_the_page_goes_on(address):
    app = open_page("Document", **address)
    *_, (key, value) = address.items()
    (message,) = problems(app)
    assert f"{key}=“{value}”" in message
    assert "models wrote" in text_of(app) and "<b>best" not in text_of(app)


@pytest.mark.parametrize("document", ["harbor-storm", "teaching"])
@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(sentences=2, topics=2),
        Settings(words=7, start=1e-7, cut=False, sparsity=0.1, coverage_without=("nmf", "form")),
    ],
    ids=str,
)
def test_a_link_holds_exactly_its_settings_whatever_the_address_held(document, settings):
    app = open_page("Document", document_view="Add your own", seed=9, sentences=3)
    for key, value in choosing.address_of("Samples", document, settings).items():
        app.query_params.pop(key, None)
        if value is not None:
            app.query_params[key] = ",".join(value) if isinstance(value, tuple) else str(value)
    assert settings_of(app.run()) == settings


def test_a_widget_that_missed_a_run_still_gets_its_value():
    app = open_page("Document", document_view="Add your own", topics=3, combiner="median").run()
    assert widget(app, "models").proto.default == 6
    combiner = widget(app, "combiner").proto
    assert combiner.options[combiner.default] == "Median"
    topics = widget(app, "topics").proto
    assert topics.value == 3 and topics.set_value and not topics.HasField("default")
    assert settings_of(widget(app, "topics").set_value(None).run()).topics is None


def test_a_change_can_be_taken_back_before_the_widget_is_drawn_again():
    app = open_page("Document", document_view="Add your own")
    models = widget(app, "models")
    for value in (7, 6):
        with patch("pages.kit.query.catch_up", side_effect=[None, RuntimeError("interrupted")]):
            assert models.set_value(value).run().exception
        assert app.query_params["models"] == str(value)


def test_choices_in_another_order_keep_their_widget():
    app = open_page("Document", document_view="Add your own")
    app.session_state["more"] = True
    before = widget(app.run(), "coverage_without").set_value(["title", "form"])
    app.session_state["more"] = True
    assert widget(app.run(), "coverage_without").key == before.key


def test_every_setting_has_a_widget_that_writes_the_address():
    app = open_page("Document", document_view="Add your own")
    app.session_state["more"] = True
    widgets = {getattr(each, "key", None) for each in app.run().sidebar}
    names = {"budget" if name in choosing.UNITS else name for name in SETTINGS}
    assert {widget_name(app, name) for name in names} <= widgets
    widget(app, "weighting").set_value("tfidf")
    widget(app, "start").set_value("nndsvd")
    widget(app, "coverage_without").set_value(["title", "form"])
    widget(app, "sparsity").set_value(0.01)
    widget(app, "cut").set_value(False)
    changes = {"weighting": "tfidf", "start": "nndsvd", "sparsity": 0.01, "cut": False}
    assert settings_of(app.run()) == Settings(6, coverage_without=("form", "title"), **changes)


def test_a_plugin_that_fails_gets_a_message_and_the_text_still_shows(monkeypatch):
    def broken(analysis):
        raise ValueError("no luck")

    monkeypatch.setattr(served, "plugins", Plugins.of(broken))
    app = open_page("Document", combiner="Broken")
    (message,) = problems(app)
    assert "no luck" in message and "A winter storm" in text_of(app)


def test_long_work_is_agreed_to_once_however_much_of_it_is_done(monkeypatch):
    monkeypatch.setattr("pages.kit.work.ASK_ABOVE_SECONDS", -1)
    monkeypatch.setattr("pages.kit.session.CACHE", Cache())
    app = open_page("Combiners", combiners_view="As the ensemble grows")
    assert "will take about" in text_of(app)
    (start,) = [button for button in app.button if button.label == "Start"]
    assert "will take about" not in text_of(start.click().run())
    assert "will take about" not in text_of(app.run())


def test_running_out_of_memory_is_a_message(monkeypatch):
    monkeypatch.setattr("pages.kit.session.CACHE", Cache())
    with patch("nmfcore.analysis.ensemble.fit_many", side_effect=MemoryError):
        (message,) = problems(open_page("Ranks"))
    assert "out of memory" in message


def test_the_page_says_when_the_solver_compiles_no_kernel(monkeypatch):
    monkeypatch.setattr("nmfcore.factorize.fallback_reason", lambda: "It runs on scikit-learn.")
    assert "It runs on scikit-learn." in text_of(open_page("Document"))
