"""The working behind the lesson, and its steps on degenerate documents."""

import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.decomposition import NMF

import nmfcore
from nmfcore import Document
from nmfcore.diagnose.lesson import working as lesson
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from pages.views.lesson.slides import STEPS
from tests.test_pages import CASES, STORY, open_page, problems, text_of


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], topics=2, sentences=2)


def test_commonest_terms(teaching):
    assert lesson.commonest_terms(teaching) == (["rain"], 3)


@pytest.mark.filterwarnings("ignore:Maximum number of iterations")
def test_each_step_of_the_convergence_is_scikit_learns(teaching):
    fits = lesson.convergence(teaching.changed(rescale=True), 1)
    assert fits[0].iterations == 1 and fits[-1] is teaching.raw_fits[1]
    for fit in fits:
        theirs = NMF(2, init="random", random_state=fit.seed, max_iter=fit.iterations)
        assert np.allclose(fit.W, theirs.fit_transform(teaching.matrix.A), atol=1e-6)


def test_the_teaching_text_parts_into_flood_and_concert(teaching):
    groups = {tuple(held): topic.terms for topic, held in lesson.drawn_groups(teaching)}
    assert "flooded" in groups[0, 1, 2][:3] and "choir" in groups[3, 4, 5][:3]


@pytest.mark.parametrize("score", ["tr", "tp", "grs"])
@pytest.mark.parametrize("settings", [{}, {"rescale": True}, {"weighting": "tfidf"}], ids=str)
def test_the_worked_sums_give_the_models_score(analysis, score, settings):
    variant = analysis.changed(models=4, score=score, **settings)
    found = lesson.worked_score(variant, 3)
    assert found.sentence == variant.scores[3].argmax()
    assert sum(found.parts.values()) == pytest.approx(variant.scores[3].max())
    if score == "tr":
        assert sum(found.row) / found.total == pytest.approx(max(found.parts.values()))


def test_first_dissenter(teaching):
    assert teaching.base_summaries[:5] == (*[(0, 3)] * 4, (0, 1))
    assert lesson.first_dissenter(teaching) == 4
    assert lesson.first_dissenter(teaching.changed(rescale=True)) is None


def test_expected_best_by_hand_and_at_the_extremes():
    assert lesson.expected_best([3, 0, 6]) == pytest.approx([3, (3 + 6 + 6) / 3, 6])
    assert lesson.expected_best([2]).tolist() == [2]
    assert lesson.expected_best(np.ones(1000)) == pytest.approx(np.ones(1000))


def test_expected_best_equals_trying_every_choice():
    values = np.random.default_rng(0).integers(5, size=8)
    tried = [np.mean([max(choice) for choice in combinations(values, k)]) for k in range(1, 9)]
    assert lesson.expected_best(values) == pytest.approx(tried)


def each_slide(app):
    for step, slides in STEPS.items():
        for slide in range(len(slides)):
            app.query_params |= {"lesson_view": step, "lesson_slide": str(slide + 1)}
            assert not app.run().exception, (step, slide)
            yield text_of(app)


@pytest.mark.parametrize("case", CASES)
def test_every_slide_on_degenerate_documents(case):
    document, address = CASES[case]
    for text in each_slide(open_page("Lesson", document, own=True, **address)):
        assert 'class="lead"' in text or 'class="problem"' in text
        assert not re.search(r"\bnan\b", text) and "<b>trams</b>" not in text


def test_the_lesson_keeps_to_the_teaching_text_whatever_the_address_holds():
    app = open_page("Lesson", Document.from_text(STORY), topics=3, rescale=True, seed=9)
    text = " ".join(each_slide(app))
    assert "100 seeds gave 3 different summaries" in text and "trams" not in text


@pytest.mark.parametrize("title", ["Factors", "Stability", "Lesson"])
def test_a_metric_that_fails_gets_one_message_and_the_page_goes_on(monkeypatch, title):
    @nmfcore.metric
    def broken(summary, references):
        raise ValueError("no luck")

    monkeypatch.setattr(served, "plugins", Plugins.of(broken))
    app = open_page(title, best_metric="broken", own=True, lesson_view="5 Ensemble", lesson_slide=2)
    (message,) = problems(app)
    assert "no luck" in message and 'class="lead"' in text_of(app)
