"""Topics, ranks and comparisons, with their tables and figures."""

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore.diagnose.ensemble import comparison, ranks, tables
from nmfcore.diagnose.topics import description as topics
from nmfcore.figures import combiners, factors
from nmfcore.figures import ranks as rank_figures
from nmfcore.methods import COMBINERS

MARKUP = "Fares <b>rose</b> & fell from $5 to $7 on %{x} days. Trams stopped. Fares rose again."


def valid(figure):
    return go.Figure(figure.to_dict()) and figure


def test_a_topic_is_named_by_its_sentence_only_where_one_dominates():
    text = "Owls hunt mice. Owls hunt mice nightly. Glaciers carve deep valleys slowly."
    found = topics.describe_topics(nmfcore.analyze(nmfcore.Document.from_text(text), topics=2))
    assert set(found[0].label.split(", ")) == {"owls", "hunt", "mice"}
    assert found[1].label == "sentence 3"
    assert sum(topic.share for topic in found) == pytest.approx(1)


def test_matching_finds_the_same_topics_whatever_their_order_and_scale(samples):
    teaching = nmfcore.analyze(samples["teaching"], 10, topics=2)
    pairs = [pair for model in range(10) for pair in topics.match_topics(teaching, 0, model)]
    assert all(pair.twins and pair.first.terms[0] == pair.second.terms[0] for pair in pairs)
    assert any(pair.first.index != pair.second.index for pair in pairs)


def test_extra_topics_have_no_partner(analysis):
    pairs = topics.match_topics(analysis.changed(topics=3, diversity="sweep"), 0, 2)
    assert [pair.first is None for pair in pairs] == [False] * 3 + [True] * 2
    assert sorted(pair.second.index for pair in pairs) == list(range(5))


def test_a_term_is_found_as_typed(analysis):
    row = analysis.matrix.terms.index("storm")
    assert topics.find_term(analysis, " STORM, ") == row
    assert topics.find_term(analysis, "zzz") is None and topics.find_term(analysis, "") is None
    assert "<b>▸ storm</b>" in factors.factor_heatmaps(analysis, term=row).data[0].x


def test_overlap_by_hand():
    assert ranks.mean_overlap([(0, 1), (1, 2), (0, 1)]) == pytest.approx((1 / 3 + 1 + 1 / 3) / 3)


def test_the_sentence_table_agrees_with_the_base_summaries(analysis):
    row = tables.sentence_table(analysis).iloc[2]
    assert row["Chosen %"] == pytest.approx(5 * sum(2 in s for s in analysis.base_summaries))
    assert row["Rank range"] == np.ptp(analysis.ranks[:, 2])
    assert (row["Sentence"], row["Text"]) == (3, analysis.document.sentences[2])
    assert tables.distinct_table(analysis)["Models"].sum() == 20


def test_standing_and_growth_end_at_the_summary_itself(analysis):
    recall = analysis.summary("median").rouge.rouge1.recall
    found, grown = comparison.standing(analysis, "median"), comparison.growth(analysis, "median")
    assert found.loses_to == (analysis.base_quality > recall).sum()
    assert found.beats + found.ties + found.loses_to == 20
    assert (grown.sizes, grown.recalls[-1, 0]) == ((1, 2, 4, 6, 8, 10, 20), recall)
    assert grown.agreement[-1] > grown.agreement[0]
    assert np.array_equal(
        valid(combiners.growth_chart(analysis, "median")).data[0].y, 100 * grown.agreement
    )
    assert np.array_equal(valid(combiners.standing_chart(analysis)).data[1].x, 100 * found.base)


def test_heatmaps_hold_the_factors(analysis):
    fit, rows = analysis.fits[3], [topic.index for topic in topics.describe_topics(analysis, 3)]
    left, right = valid(factors.factor_heatmaps(analysis, 3)).data
    columns = [analysis.matrix.terms.index(term) for term in left.x]
    assert np.allclose(left.z, fit.W.T[np.ix_(rows, columns)]) and np.allclose(right.z, fit.H[rows])
    assert np.allclose(valid(factors.matched_heatmaps(analysis, 3, 4, "H")).data[0].z, fit.H[rows])
    A, product, difference = valid(factors.reconstruction_heatmaps(analysis, 3)).data
    assert np.array_equal(A.z, valid(factors.matrix_heatmap(analysis)).data[0].z)
    assert np.allclose(product.z, (fit.W @ fit.H)[[analysis.matrix.terms.index(t) for t in A.y]])
    assert np.allclose(A.z - product.z, difference.z, atol=1e-6)
    assert len(valid(factors.factor_heatmaps(analysis, "stacking")).data) == 1


def test_rank_figures_hold_the_ranks(analysis):
    assert np.array_equal(
        valid(rank_figures.rank_heatmap(analysis, False)).data[0].z, analysis.ranks
    )
    medians = valid(rank_figures.rank_spread_chart(analysis, False)).data[2].y
    assert np.array_equal(medians, np.median(analysis.ranks, axis=0))
    assert np.array_equal(
        valid(rank_figures.sentence_path(analysis, 4)).data[0].y, analysis.ranks[:, 4]
    )
    assert sum(valid(rank_figures.summary_counts(analysis)).data[0].y) == 20


@pytest.mark.parametrize("combiner", COMBINERS)
def test_the_working_is_in_consensus_order(analysis, combiner):
    ranking, table = analysis.ranking(combiner), tables.working_table(analysis, combiner)
    drawn = valid(combiners.combiner_working(analysis, combiner)).data[1].y
    assert np.array_equal(drawn, ranking.values[ranking.order[:20]])
    assert sorted(table["Sentence"][table["In summary"]] - 1) == list(analysis.indices(combiner))
    cells = valid(combiners.combiner_grid(analysis)).data[0].z[COMBINERS.index(combiner)]
    assert cells.sum() == len(analysis.indices(combiner))


def test_long_documents_show_a_window(samples):
    long = nmfcore.analyze(samples["orchard-water"], 2)
    assert factors.factor_heatmaps(long).data[1].z.shape == (30, 60)
    assert "Sentence 21" in rank_figures.rank_heatmap(long, False, first=20).data[0].x[0]


def test_markup_stays_text_in_hover_labels():
    marked = nmfcore.analyze(nmfcore.Document.from_text(MARKUP), 2)
    hover = factors.matrix_heatmap(marked).data[0].x[0]
    assert "&lt;b&gt;rose&lt;/b&gt; &amp; fell from &#36;5" in hover and "%{" not in hover
