"""The working behind the lesson, and its steps on degenerate documents."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.decomposition import NMF

import nmfcore
from nmfcore import Document
from nmfcore.diagnose import lesson
from tests.test_pages import CASES, STORY, each_view, open_page, text_of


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
    groups = {tuple(held): topic.terms for topic, held in lesson.largest_groups(teaching)}
    assert "flooded" in groups[0, 1, 2][:3] and "choir" in groups[3, 4, 5][:3]


@pytest.mark.parametrize("rescale", [False, True])
def test_the_worked_sums_give_the_models_score(analysis, rescale):
    variant = analysis.changed(rescale=rescale)
    found = lesson.worked_score(variant, 3)
    assert found.sentence == variant.scores[3].argmax()
    assert found.score == pytest.approx(variant.scores[3].max())
    assert sum(found.row) / found.total == pytest.approx(max(found.weights.values()))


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


def revealed_steps(app):
    for step in each_view(app, "Lesson"):
        for key in {"reveal"} & {button.key for button in step.button}:
            step.button(key).click().run()
        yield step
    for key in {"cure"} & {toggle.key for toggle in app.toggle}:
        yield app.toggle(key).set_value(True).run()


@pytest.mark.parametrize("case", CASES)
def test_every_answer_on_degenerate_documents(case):
    document, state = CASES[case]
    for step in revealed_steps(open_page("Lesson", document, own=True, **state)):
        text = text_of(step)
        assert not step.exception and "Predict:" not in text
        assert 'class="lead"' in text or 'class="problem"' in text
        assert "nan" not in text and "<b>trams</b>" not in text


def test_the_lesson_keeps_to_the_teaching_text_whatever_the_sidebar_holds():
    app = open_page("Lesson", Document.from_text(STORY), topics=3, rescale=True, seed=9)
    text = " ".join(map(text_of, revealed_steps(app)))
    assert "100 seeds gave 3 different summaries" in text and "trams" not in text
