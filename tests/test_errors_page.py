"""The Errors page without a browser: systems, plug-ins, Coverage and older links."""

from html import escape

import pytest

import nmfcore
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from tests.test_pages import CASES, each_view, open_page, problems, text_of, widget

NAME = "<i>mine</i> *1*"


@pytest.fixture(scope="module")
def document(samples):
    story = samples["harbor-storm"]
    rewritten = f"<b>Gales</b> blew. {story.sentences[2]}"
    return story.with_output(NAME, rewritten).with_output("picker", story.sentences[4].lower())


def test_a_system_is_either_side_in_every_view_and_needs_no_fit(document, monkeypatch):
    monkeypatch.setattr("nmfcore.analysis.ensemble.fit_many", None)
    app = open_page("Errors", document, first=NAME, second="picker", seed=913)
    texts = [text_of(view) for view in each_view(app, "Errors") if not problems(view)]
    assert len(texts) == 4
    headline = diagnosis(nmfcore.analyze(document), NAME, "picker").headline
    assert all(escape(headline) in text for text in texts)
    assert not any("<i>mine" in text or "<b>Gales" in text for text in texts)
    assert 'class="copied" data-sentence="2"' in texts[1] and "is not an extract" in texts[3]


@pytest.mark.parametrize("name", ["chosen", "Yours", "oracle"])
def test_a_system_may_have_the_name_of_one_of_the_pages_own_summaries(samples, name):
    story = samples["harbor-storm"].with_output(name, "Gales blew.")
    app = open_page("Errors", story, first="lead", second=name, errors_view="What if")
    assert not problems(app) and text_of(app).count("<th ") == 4


def test_what_a_system_copied_shows_without_a_reference(document):
    bare = document.without_reference(1).without_reference(0)
    app = open_page("Errors", bare, first=NAME, errors_view="What if")
    assert not problems(app) and 'class="copied" data-sentence="2"' in text_of(app)


@nmfcore.combiner
def broken(analysis):
    return 1 / 0


@nmfcore.metric
def fussy(summary, references):
    raise ValueError("no")


@nmfcore.metric
def shortness(summary, references):
    return 100 / len(summary.split())  # an empty summary would fail it


def test_a_plugin_that_fails_gets_one_message(monkeypatch):
    monkeypatch.setattr(served, "plugins", Plugins.of([broken, fussy, shortness]))
    app = open_page("Errors", first="broken")
    (message,) = problems(app)
    assert "ZeroDivisionError" in message and widget(app, "first").value == "broken"
    for view in each_view(open_page("Errors", best_metric="fussy"), "Errors"):
        (message,) = problems(view)
        assert "uses ROUGE-1 recall instead" in message
    for ticks in ("3", "none"):
        address = {"errors_view": "What if", "what_if_sentences": ticks}
        assert not problems(open_page("Errors", best_metric="shortness", **address))


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ({"errors_view": "Is it real?"}, "Does the gap hold?"),
        ({"errors_view": "Sentences that differ"}, "Shapley share"),
        ({"errors_view": "Coverage", "coverage_part": "Pair weights"}, "The chances are estimated"),
        ({"errors_view": "Coverage", "second": "Coverage"}, "The steps"),
        ({"first": "NMF-TR", "second": "A base model", "second_model": 4}, "Model 4</h3>"),
    ],
    ids=str,
)
def test_older_links_open_the_same_answer(address, expected):
    app = open_page("Errors", **address)
    assert not problems(app) and expected in text_of(app)


@pytest.mark.parametrize(
    "address", [{"first": "model-7"}, {"second": "nobody"}, {"what_if_sentences": "0,99"}], ids=str
)
def test_a_bad_value_is_named_and_the_page_goes_on(address):
    app = open_page("Errors", errors_view="What if", **address)
    (message,) = problems(app)
    assert next(iter(address.values())) in message and "Your sentences score" in text_of(app)


@pytest.mark.parametrize("case", ["one model", "no references", "unusual settings"])
@pytest.mark.parametrize("weighed", ["Sentences", "Words", "Pairs"])
def test_every_part_of_coverage_draws(case, weighed):
    document, address = CASES[case]
    view = {"errors_view": "Why that score", "scored_by": "coverage", "weights_of": weighed}
    app = open_page("Errors", document, **address, **view)
    text = text_of(app)
    assert "plain counts give the same summary" in text and "It is supervised" in text
    assert not problems(app) and "<b>trams</b>" not in text
