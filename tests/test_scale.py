"""The scale experiment, and what is left once scale is fixed."""

import numpy as np
import pytest

import nmfcore
from nmfcore import Document, InputError
from nmfcore.diagnose.stability import correlations, quality, scale
from nmfcore.methods.scores import term_relevance

# Two sentences with no term in common: two topics reproduce A exactly.
APART = Document.from_text("Rain floods valleys. Choirs sing.", ["Rain floods valleys."])


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], topics=2, sentences=2)


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("seed", range(10))
def test_rescaled_scores_survive_any_positive_scaling_of_the_topics(analysis, seed, order):
    A, fit = analysis.matrix.A, analysis.raw_fits[seed]
    scaled = fit.scaled(10 ** np.random.default_rng(seed).uniform(-6, 6, fit.topics))
    assert not np.allclose(*term_relevance(A, [fit, scaled]))
    assert np.allclose(
        *term_relevance(A, [fit.rescaled(order), scaled.rescaled(order)]), atol=1e-12
    )


def test_rescaling_leaves_one_summary_of_the_teaching_text(teaching):
    effect = scale.scale_effect(teaching)
    assert (effect.fitted.distinct, effect.rescaled.distinct) == (3, 1)
    assert effect.fitted.rank_range == np.ptp(teaching.ranks, axis=0).mean() > 1
    assert effect.rescaled.rank_range == 0
    assert effect.fitted.base_quality == pytest.approx(teaching.base_quality.mean())
    assert effect.fitted.average_quality == teaching.summary().rouge.rouge1.recall


def test_the_experiment_fits_nothing_and_ignores_the_setting(teaching, monkeypatch):
    monkeypatch.setattr("nmfcore.analysis.ensemble.fit_many", None)
    fewer = teaching.changed(models=50)
    assert scale.scale_effect(fewer.changed(rescale=True)) == scale.scale_effect(fewer)


def test_scaling_a_topic_by_hand():
    analysis = nmfcore.analyze(APART, models=1, topics=2, sentences=1)
    loser = 1 - analysis.base_summaries[0][0]
    topic = int(analysis.fits[0].H[:, loser].argmax())
    found = scale.scale_topic(analysis, topic, 1000)
    share = analysis.scores[0, loser]  # a sentence that is a topic scores that topic's share
    assert found.before.share == pytest.approx(share, abs=1e-3)
    assert found.after.share == pytest.approx(1000 * share / (1 + 999 * share), abs=1e-3)
    assert found.after.summary == (loser,) != found.before.summary


def test_scaling_moves_neither_the_product_nor_the_error(analysis):
    found = scale.scale_topic(analysis, 2, 7.3, model=4)
    assert found.drift < 1e-12
    assert [found.before.error, found.after.error] == pytest.approx([analysis.fits[4].error] * 2)
    assert found.before.summary == analysis.base_summaries[4]


@pytest.mark.parametrize("weighting", ["boolean", "count", "tfidf"])
@pytest.mark.parametrize("loss", ["frobenius", "kl"])
@pytest.mark.parametrize("score", ["tr", "tp", "grs"])
def test_scaling_by_hand_follows_the_family(analysis, weighting, loss, score):
    variant = analysis.changed(models=1, topics=4, weighting=weighting, loss=loss, score=score)
    found = scale.scale_topic(variant, 1, 16)
    assert np.array_equal(found.before.scores, variant.scores[0])
    assert [found.before.error, found.after.error] == pytest.approx([variant.fits[0].error] * 2)
    is_proportional = np.ptp(found.after.scores - found.before.scores * ratio(found)) < 1e-12
    assert is_proportional == (score == "tp")


def ratio(found):
    return found.after.scores.sum() / found.before.scores.sum()


@pytest.mark.parametrize("score", ["tr", "grs"])
def test_the_telling_topic_changes_the_summary(analysis, score):
    analysis = analysis.changed(score=score)
    found = scale.scale_topic(analysis, *scale.telling_topic(analysis))
    assert found.after.summary != found.before.summary


def test_one_topic_has_no_telling_scale(teaching):
    single = teaching.changed(topics=1, models=1)
    found = scale.scale_topic(single, *scale.telling_topic(single))
    assert np.allclose(found.after.scores, found.before.scores)


@pytest.mark.parametrize(("topic", "factor"), [(-1, 2), (2, 2), (0, 0), (0, -1), (0, np.inf)])
def test_bad_scalings_are_refused(teaching, topic, factor):
    with pytest.raises(InputError):
        scale.scale_topic(teaching, topic, factor)


@pytest.mark.parametrize("weighting", ["boolean", "tfidf"])
def test_word_counting_by_hand(teaching, weighting):
    found = correlations.word_count_likeness(teaching.changed(weighting=weighting))
    assert found.counts.tolist() == [10, 8, 6, 8, 7, 8]
    assert found.lengths.tolist() == [5, 4, 3, 5, 4, 4]
    assert found.with_counts == pytest.approx(np.corrcoef(found.scores, found.counts)[0, 1])


def test_an_exact_fit_with_rows_that_sum_to_one_is_word_counting():
    document = Document.from_text("Rain floods valleys. Rain stops choirs. Choirs sing.")
    analysis = nmfcore.analyze(document, models=5, topics=3)
    exact = min(analysis.fits, key=lambda fit: fit.error).rescaled(1)
    scores = term_relevance(analysis.matrix.A, [exact])[0]
    assert scores == pytest.approx(np.array([4, 5, 3]) / 8, abs=1e-3)


def test_error_against_recall(analysis):
    found = correlations.error_and_quality(analysis)
    lowest = min(range(analysis.size), key=lambda model: analysis.fits[model].error)
    assert found.at_lowest_error == analysis.base_quality[lowest]
    assert found.correlation == pytest.approx(np.corrcoef(found.errors, found.quality)[0, 1])


def test_without_references_quality_is_overlap_with_the_ensemble(teaching):
    bare = nmfcore.analyze(Document("bare", "", teaching.document.sentences), topics=2, sentences=2)
    assert bare.indices() == (0, 3)
    assert quality.quality_of(bare, ((0, 3), (0, 1), (2, 4))).tolist() == [1, 1 / 3, 0]
    assert scale.scale_effect(bare).fitted.average_quality is None
