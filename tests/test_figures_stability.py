"""The Stability and Lesson figures are valid Plotly and draw the analysis's own numbers."""

import subprocess
import sys

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore import Document
from nmfcore.diagnose.lesson import convergence
from nmfcore.diagnose.stability.agreement import consensus_matrix
from nmfcore.diagnose.stability.starts import compare_starts
from nmfcore.diagnose.stability.survey import survey_topics
from nmfcore.diagnose.topics.themes import recurring_topics, topic_concentration
from nmfcore.figures import lesson, scale, stability, survey
from tests.browsing import ROOT


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], models=20, topics=2, sentences=2)


def valid(figure):
    go.Figure(figure.to_dict())
    return figure


def test_scale_experiment(teaching):
    figure = valid(scale.scale_experiment(teaching))
    order = teaching.ranking().order
    for medians, on in ((figure.data[1], False), (figure.data[3], True)):
        ranks = teaching.changed(rescale=on).ranks[:, order]
        assert np.array_equal(medians.customdata, np.column_stack([ranks.min(0), ranks.max(0)]))
    assert figure.layout.yaxis.range == figure.layout.yaxis2.range
    assert "3 different summaries" in figure.layout.annotations[0].text


def test_ticks_follow_the_scaled_topic(teaching):
    before, after = valid(scale.scaled_topic_chart(teaching, 0, 2)).data
    assert np.allclose(before.y, teaching.scores[0])
    ticked = [[at for at, text in enumerate(bars.text) if text] for bars in (before, after)]
    assert ticked == [[0, 3], [0, 1]]


def test_word_counts_and_errors(teaching):
    counts, lengths = valid(scale.word_count_chart(teaching)).data
    assert sorted(counts.x) == [6, 7, 8, 8, 8, 10] and sorted(lengths.x) == [3, 4, 4, 4, 5, 5]
    assert np.allclose(counts.y, np.sort(teaching.scores.mean(axis=0)))
    fitted, rescaled = valid(scale.error_quality_chart(teaching)).data
    assert np.allclose(fitted.y, 100 * teaching.base_quality) and len(set(rescaled.y)) == 1


def test_topic_charts(analysis):
    (bars,) = valid(stability.concentration_chart(analysis)).data
    assert bars.y[bars.x > 80].sum() == pytest.approx(
        100 * topic_concentration(analysis).single_sentences
    )
    single, several = valid(stability.recurrence_chart(analysis)).data
    shares = [5 * len(topic.models) for topic in recurring_topics(analysis).topics]
    assert np.fmax(single.y, several.y).tolist() == shares


def test_consensus_is_clustered_and_windowed(samples):
    long = nmfcore.analyze(samples["orchard-water"], models=3, topics=4)
    found, (cells,) = consensus_matrix(long), valid(stability.consensus_heatmap(long, 20)).data
    shown = found.order[20:80]
    assert np.allclose(cells.z, 100 * found.matrix[shown][:, shown])


def test_survey_and_starts(teaching):
    points, figure = survey_topics(teaching).points, valid(survey.survey_chart(teaching))
    assert np.allclose(figure.data[1].y, [100 * point.shuffled.error for point in points])
    assert np.allclose(figure.data[4].y, [100 * point.recall for point in points])
    assert [shape.x0 for shape in figure.layout.shapes] == [4] * 3
    narrow = valid(survey.single_sentence_chart(teaching)).data[0]
    assert np.allclose(narrow.y, [100 * point.document.single_sentences for point in points])
    errors = valid(survey.starts_chart(teaching)).data[0]
    assert np.allclose(errors.y[np.array(errors.x) == "NNDSVD"], compare_starts(teaching)[1].errors)


def test_the_drawn_factors_multiply_to_the_drawn_product(teaching):
    W, H, product, curve, here = valid(lesson.convergence_chart(teaching, 2)).data
    assert np.allclose(W.z @ H.z, product.z, atol=1e-6)
    assert here.x == (3,) and here.y == (convergence(teaching)[2].error,) == (curve.y[2],)


def test_best_of_runs_from_the_mean_to_the_best(analysis):
    base, recalls = valid(lesson.best_of_chart(analysis)).data[0], 100 * analysis.base_quality
    assert [base.y[0], base.y[-1]] == pytest.approx([recalls.mean(), recalls.max()])


@pytest.mark.parametrize(
    "draw",
    [
        scale.scale_experiment,
        scale.word_count_chart,
        stability.recurrence_chart,
        stability.consensus_heatmap,
        lesson.convergence_chart,
    ],
)
def test_text_stays_text(draw):
    document = Document.from_text("Trams <i>stop</i> at %{x}. Buses run on Friday.")
    drawn = str(valid(draw(nmfcore.analyze(document, models=2))).to_dict()["data"])
    assert "&lt;i&gt;stop" in drawn and "<i>" not in drawn


def test_the_explanation_needs_no_new_fit_and_no_heavy_import():
    script = """
import sys
from tests.test_pages import go_to, open_page, text_of
app = open_page("Ranks")
sys.modules["nmfcore.analysis"].fit_many = None
assert "Mostly from scale" in text_of(go_to(app, "Stability"))
assert not {"sklearn", "scipy.stats", "scipy.optimize"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
