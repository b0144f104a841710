"""The Study page on ordinary and awkward studies, without a browser."""

import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

import nmfcore
from nmfcore import Corpus, Document
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from tests.browsing import ROOT
from tests.test_pages import each_view, open_page, problems, text_of

PLUGIN = ROOT / "examples" / "my_methods.py"
AWKWARD = "<i>a&b</i>, *c*"


@pytest.fixture(scope="module")
def corpus(samples):
    first = replace(samples["rail-strike"], id=AWKWARD, attributes={AWKWARD: AWKWARD})
    documents = [first, samples["frog-fungus"], samples["teaching"]]
    written = [each.with_output(AWKWARD, each.sentences[-1]) for each in documents]
    return Corpus([*written, Document.from_text("Rain fell.")])


@pytest.fixture(scope="module")
def folder(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    designs = {
        "quick": {"quick": True},
        "rescaled": {"sizes": 2, "runs": 2, "methods": ["average"], "rescale": True},
        "tiny": {"sizes": 1, "runs": 1, "sentences": 2},
        "system": {"methods": [AWKWARD], "against": "lead", "measure": "f"},
        "alone": {"methods": ["lead"]},
        "plugin": {"sizes": 2, "runs": 1, "methods": ["borda"], "plugins": PLUGIN}
        | {"best_metric": "brevity"},
    }
    for name, design in designs.items():
        nmfcore.run_study(corpus, folder / name, threads=1, **design)
    return folder


@pytest.fixture
def stored(monkeypatch, corpus, folder):
    monkeypatch.setattr(served, "studies", folder)
    monkeypatch.setattr(served, "corpus", corpus)
    return folder


def row_addresses(app):
    links = re.findall(r'href="(\./errors\?[^"]*)"', text_of(app))
    found = [dict(parse_qsl(urlsplit(unescape(link)).query)) for link in links]
    return [values for values in found if "study_row" in values]


def test_with_no_study_it_offers_one_and_shows_the_settings_that_it_takes():
    text = text_of(open_page("Study", rescale="true", words=50))
    assert "--studies DIR" in text and "50 words" in text and "Rescale topics: on" in text


def test_a_corpus_without_references_is_refused_in_place():
    app = open_page("Study", Document.from_text("Rain fell. Snow fell."))
    run = next(button for button in app.button if button.label == "Run the study")
    assert "needs reference summaries" in text_of(run.click().run())


@pytest.mark.parametrize("name", ["quick", "tiny", "system", "alone", "plugin"])
def test_every_view_of_a_stored_study_draws(stored, name):
    app = open_page("Study", study=f"stored-{name}")
    texts = [text_of(view) for view in each_view(app, "Study") if not problems(view)]
    assert len(texts) == 7
    for text in texts:
        assert "3 of 4 documents, 1 failed" in text
        assert not re.search(r"\bnan\b", text) and "<i>a&" not in text and str(stored) not in text


def test_a_study_of_format_1_opens_and_is_left_as_it_is(monkeypatch):
    folder = ROOT / "tests" / "data" / "study-format-1"
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(served, "studies", folder)
    texts = [text_of(view) for view in each_view(open_page("Study"), "Study") if not problems(view)]
    assert len(texts) == 7 and "This study has format 1" in texts[0]
    assert "study_row=1" in texts[3] and sorted(folder.rglob("*")) == before


def test_two_studies_are_compared(stored):
    app = open_page("Study", study="stored-rescaled", study_with="stored-quick")
    for view in each_view(app, "Study"):
        assert not problems(view) and "rescale (True against False)" in text_of(view)


@pytest.mark.parametrize(
    "address",
    [
        {"study": "stored-quick", "study_method": "ranking-published", "study_size": "10"},
        {"study": "stored-quick", "study_metric": "rouge2", "study_cut": "whole"},
        {"study": "stored-rescaled", "study_run": "1", "study_against": "best-base"},
        {"study": "stored-system"},
        {"study": "stored-plugin"},
    ],
)
def test_a_row_opens_with_the_studys_numbers(stored, monkeypatch, address):
    monkeypatch.setattr(served, "plugins", Plugins.of(PLUGIN))
    rows = row_addresses(open_page("Study", study_view="Documents", seed=9, **address))
    assert len(rows) == 3
    app = open_page("Errors", **{"models": 100} | rows[1])
    studied = re.search(r"In the list, .* scores (\S+) and .*? (\d+\.\d\d) \(", text_of(app))
    computed = text_of(app).partition("Why did this summary lose?")[2]
    assert studied[1] in computed and studied[2] in computed
    assert "2 of 3" in text_of(app) and "other settings" not in text_of(app) and not problems(app)
    assert "other settings" in text_of(open_page("Errors", **rows[1] | {"seed": 9}))


def test_rows_do_not_open_without_their_plug_in(stored):
    app = open_page("Study", study="stored-plugin", study_view="Documents")
    assert not row_addresses(app) and "borda is not loaded" in text_of(app)


@pytest.mark.parametrize("tab", ["Gains", "By size", "Wins and losses", "Tests"])
def test_older_links_open(stored, tab):
    app = open_page("Study", study="stored-quick", study_view=tab, combiner="Voting")
    assert not problems(app) and "Voting scores" in text_of(app)


def test_a_damaged_study_names_no_path_of_the_server(tmp_path, monkeypatch):
    (tmp_path / "study.json").write_text("[")
    monkeypatch.setattr(served, "studies", tmp_path)
    text = text_of(open_page("Study"))
    assert "cannot be read" in text and str(tmp_path) not in text
