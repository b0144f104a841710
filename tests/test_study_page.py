"""The Study page on stored studies, without a browser."""

import pytest

import nmfcore
from nmfcore import Corpus, Document
from nmfcore.serving import served
from tests.test_pages import each_view, open_page, text_of


def test_with_no_study_named_it_says_how_to_offer_one():
    assert "--studies DIR" in text_of(open_page("Study"))


def test_a_corpus_without_references_is_refused_in_place():
    app = open_page("Study", Document.from_text("Rain fell. Snow fell."))
    assert "needs reference summaries" in text_of(app.button(key="run_study").click().run())


@pytest.mark.parametrize("design", [{"quick": True}, {"sizes": 1, "runs": 1, "sentences": 2}])
def test_every_view_of_a_stored_study_draws(samples, tmp_path, monkeypatch, design):
    corpus = Corpus([samples["rail-strike"], Document.from_text("Rain fell.")])
    nmfcore.run_study(corpus, tmp_path / "mine", threads=1, **design)
    monkeypatch.setattr(served, "studies", tmp_path)
    texts = [text_of(view) for view in each_view(open_page("Study"), "Study")]
    assert len(texts) == 7
    for text in texts:
        assert "1 of 2 documents, 1 failed" in text
        assert 'class="problem"' not in text and " nan" not in text and str(tmp_path) not in text
