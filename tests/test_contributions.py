from dataclasses import replace

import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore.diagnose.errors.contest import contender
from nmfcore.diagnose.errors.score_parts import Contributions, Part, contributions
from nmfcore.figures.losses import MOST_BARS, contribution_chart

FAMILY = {"weighting": "tfidf", "loss": "kl", "models": 3, "topics": 5}


def total(parts):
    return sum(part.value for part in parts)


@pytest.mark.parametrize(
    "settings", [{}, {"rescale": True}, {"models": 1}, {"diversity": "drawn"}, FAMILY]
)
@pytest.mark.parametrize(
    "side", ["average", "median", "quartile", "stacking", "best-base", "nmf-tr", 0]
)
def test_terms_and_topics_each_add_up_to_the_score(analysis, side, settings):
    changed = analysis.changed(**settings)
    for sentence in (0, 5):
        found = contributions(changed, sentence, side)
        score = contender(changed, side).ranking.values[sentence]
        assert [found.score, total(found.terms), total(found.topics)] == pytest.approx([score] * 3)


@pytest.mark.parametrize("score", ["tp", "grs"])
@pytest.mark.parametrize("side", ["average", "median", "best-base", 0])
def test_a_score_that_reads_h_has_topics_and_no_terms(analysis, side, score):
    changed = analysis.changed(score=score)
    found = contributions(changed, 3, side)
    assert not found.terms
    assert total(found.topics) == pytest.approx(contender(changed, side).ranking.values[3])


def test_one_models_parts_are_the_rows_and_columns_of_w(analysis):
    W, A = analysis.fits[2].W, analysis.matrix.A.toarray()
    block, found = W * A[:, [4]] / W.sum(), contributions(analysis, 4, 2)
    assert found.terms[0].label == analysis.matrix.terms[block.sum(axis=1).argmax()]
    assert found.topics[0].label.startswith(f"{block.sum(axis=0).argmax() + 1}: ")
    assert found.topics[0].value == pytest.approx(block.sum(axis=0).max())


def test_word_counting_by_hand_and_a_sentence_with_no_terms():
    document = nmfcore.Document.from_text("Owls hunt. Owls sleep. Owls hunt mice. It is so.")
    analysis = nmfcore.analyze(document, 2)
    parts = (Part("owls", 3), Part("hunt", 2), Part("mice", 1))
    assert contributions(analysis, 2, "frequency") == Contributions(6, parts)
    assert contributions(analysis, 3, 0) == Contributions(0)
    with pytest.raises(nmfcore.InputError, match="0 to 3"):
        contributions(analysis, 4)


def test_scores_that_are_not_sums_over_terms(analysis):
    by_topic = contributions(analysis, 1, "nmf-tp")
    assert not by_topic.terms and total(by_topic.topics) == pytest.approx(by_topic.score)
    mean = contributions(analysis, 1, "average")
    assert contributions(analysis, 1, "voting") == replace(mean, of_tie_break=True)
    assert not contributions(analysis.changed(ranking_ties="later"), 1, "ranking").terms
    assert contributions(analysis, 1, "lead") == Contributions(0.5)


def test_parts_too_small_to_see_share_one_bar(samples):
    analysis = nmfcore.analyze(samples["rail-strike"], 20)
    topics = go.Figure(contribution_chart(analysis, 2).to_dict()).data[1]
    assert min(topics.x[:-1]) > 0.01 * topics.x[0]
    assert topics.texttemplate[-1] == "≈ 0"
    assert sum(topics.x) == pytest.approx(contributions(analysis, 2).score)


def test_each_panel_of_the_chart_adds_up_though_it_pools_small_parts(analysis):
    found = contributions(analysis, 0)
    terms, topics = go.Figure(contribution_chart(analysis, 0).to_dict()).data
    assert len(found.topics) > len(topics.x) == MOST_BARS
    assert [sum(terms.x), sum(topics.x)] == pytest.approx([found.score] * 2)
