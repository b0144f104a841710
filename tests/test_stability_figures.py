"""The Stability and Lesson figures are valid Plotly and draw the analysis's own numbers."""

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore import Document
from nmfcore.diagnose.lesson.working import convergence
from nmfcore.diagnose.stability.agreement import consensus_matrix
from nmfcore.diagnose.stability.starts import compare_starts
from nmfcore.diagnose.stability.survey import survey_topics
from nmfcore.diagnose.topics.themes import recurring_topics, topic_concentration
from nmfcore.figures import factors, lesson, scale, stability, survey


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], models=20, topics=2, sentences=2)


def valid(figure):
    go.Figure(figure.to_dict())
    return figure


def test_scale_experiment(teaching):
    figure = valid(scale.scale_experiment(teaching))
    order = teaching.ranking().order
    for bars, on in ((figure.data[0], False), (figure.data[2], True)):
        ranks = teaching.changed(rescale=on).ranks[:, order]
        assert np.array_equal(bars.base + 0.5, ranks.min(axis=0))
        assert np.array_equal(bars.base + bars.x - 0.5, ranks.max(axis=0))
    assert [figure.data[at].name for at in (0, 2)] == [
        "As fitted: 3 summaries",
        "Rescaled: 1 summary",
    ]
    assert figure.layout.yaxis.ticktext[0] == "1 Heavy rain flooded the river valley."


def test_ticks_follow_the_scaled_topic(teaching):
    before, after = valid(scale.scaled_topic_chart(teaching, 0, 2)).data[:2]
    assert np.allclose(before.x, teaching.scores[0])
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
    found = recurring_topics(analysis)
    figure = valid(stability.recurrence_chart(analysis))
    assert figure.layout.yaxis.ticktext[0] == f"{found.in_every_model} topics found by every model"
    sometimes = figure.data[1].x
    assert sometimes[0] == 5 * len(found.topics[found.in_every_model].models) < 100
    assert sometimes[-1] == 5 * len(found.topics[-1].models)


def test_consensus_is_clustered_and_windowed(samples):
    long = nmfcore.analyze(samples["orchard-water"], models=3, topics=4)
    found, (cells,) = consensus_matrix(long), valid(stability.consensus_heatmap(long, 20)).data
    shown = found.order[20:50]
    assert np.allclose(cells.z, 100 * found.matrix[shown][:, shown])


def test_survey_and_starts(teaching):
    points, figure = survey_topics(teaching).points, valid(survey.survey_chart(teaching))
    assert np.allclose(figure.data[1].y, [100 * point.shuffled.error for point in points])
    assert np.allclose(figure.data[4].y, [100 * point.quality for point in points])
    assert [shape.x0 for shape in figure.layout.shapes] == [4] * 3
    narrow = valid(survey.single_sentence_chart(teaching)).data[0]
    assert np.allclose(narrow.y, [100 * point.document.single_sentences for point in points])
    errors = valid(survey.starts_chart(teaching)).data[0]
    assert np.allclose(errors.x[np.array(errors.y) == "NNDSVD"], compare_starts(teaching)[1].errors)


def test_the_drawn_factors_multiply_to_the_drawn_product(teaching):
    W, H, product, here, curve = valid(lesson.convergence_chart(teaching, 2)).data
    assert np.allclose(W.z @ H.z, product.z, atol=1e-6)
    assert here.x == (3,) and here.y == (convergence(teaching)[2].error,) == (curve.y[2],)


def test_best_of_sets_as_many_random_summaries_against_the_different_ones(analysis):
    def shortness(summary, references):
        return 1000 - len(summary)

    def late(analysis):
        return np.arange(len(analysis.document.sentences))

    own = analysis.changed(best_metric=shortness)
    figure = valid(lesson.best_of_chart(own, late))
    base, random = figure.data
    values = own.quality(set(own.base_summaries))
    assert len(base.y) == len(random.y) == len(values) < own.size
    assert [base.y[0], base.y[-1]] == pytest.approx([values.mean(), values.max()])
    assert figure.layout.shapes[0].y0 == own.summary(late).quality


def test_the_replay_has_a_frame_for_each_stop_and_large_labels(teaching):
    figure = lesson.convergence_chart(teaching, 0, plays=True)
    large = valid(lesson.projected(figure, 500))
    names = [f"Iteration {fit.iterations}" for fit in convergence(teaching)]
    assert [frame.name for frame in large.frames] == names
    assert large.layout.yaxis.tickfont.size == 20 > figure.layout.yaxis.tickfont.size


@pytest.mark.parametrize(
    "draw",
    [
        scale.scale_experiment,
        scale.word_count_chart,
        stability.consensus_heatmap,
        factors.factor_heatmaps,
        factors.matrix_heatmap,
        factors.reconstruction_heatmaps,
    ],
)
def test_text_stays_text(draw):
    document = Document.from_text("Trams <i>stop</i> at %{x}. Buses run on Friday.")
    drawn = str(valid(draw(nmfcore.analyze(document, models=2))).to_dict())
    assert "&lt;i&gt;stop" in drawn and "<i>" not in drawn
