"""The tables and figures of ranks, combiners and comparisons."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore import diagnose, figures
from nmfcore.diagnose.ensemble import ranks, tables
from nmfcore.diagnose.ensemble.choices import choices, score_differences
from nmfcore.diagnose.ensemble.contest import contest, slow_combiners
from nmfcore.diagnose.ensemble.working import working
from nmfcore.methods import COMBINERS
from tests.claims import plain_rouge


def valid(figure):
    return go.Figure(figure.to_dict()) and figure


def borda(analysis):
    return -analysis.ranks.sum(axis=0)


def broken(*arguments):
    raise ValueError("no luck")


@nmfcore.metric(label="Words")
def letters(summary, references):
    return len(summary)


def test_overlap_by_hand():
    assert ranks.mean_overlap([(0, 1), (1, 2), (0, 1)]) == pytest.approx((1 / 3 + 1 + 1 / 3) / 3)


def test_the_sentence_table_agrees_with_the_base_summaries(analysis):
    row = diagnose.sentence_table(analysis).iloc[2]
    assert row["Chosen %"] == pytest.approx(5 * sum(2 in s for s in analysis.base_summaries))
    assert row["Rank range"] == np.ptp(analysis.ranks[:, 2])
    assert (row["Sentence"], row["Text"]) == (3, analysis.document.sentences[2])
    assert tables.distinct_table(analysis)["Models"].sum() == 20


@pytest.mark.parametrize("name", ["harbor-storm", "orchard-water"])
def test_the_histogram_counts_every_model_in_the_bin_of_its_rank(samples, name):
    analysis = nmfcore.analyze(samples[name], 6)
    found = ranks.rank_histogram(analysis)
    for sentence, its_ranks in enumerate(analysis.ranks.T):
        counts, _ = np.histogram(its_ranks, found.edges - 0.5)
        assert np.array_equal(found.taken[sentence] + found.left_out[sentence], counts)
        assert found.taken[sentence].sum() == sum(sentence in s for s in analysis.base_summaries)
    assert found.place(1) == pytest.approx(0.5 / (len(found.edges) - 1))


def test_standing_and_growth_end_at_the_summary_itself(analysis):
    analysis = analysis.changed(measure="f")
    score = analysis.summary(borda).rouge.rouge1.f
    found = diagnose.standing(analysis, borda)
    grown = diagnose.growth(analysis, borda)
    assert found.quality == score and found.beats + found.ties + found.loses_to == 20
    assert (grown.sizes, grown.qualities[-1, 0]) == ((1, 2, 4, 6, 8, 10, 20), score)
    drawn = valid(figures.growth_chart(analysis, borda)).data
    assert np.array_equal(drawn[0].y, 100 * grown.agreement)
    assert np.allclose(drawn[2].y, 100 * grown.qualities.mean(axis=1))


def test_rank_figures_hold_the_ranks(analysis):
    assert np.array_equal(valid(figures.rank_heatmap(analysis, False)).data[0].z, analysis.ranks.T)
    spread = valid(figures.rank_spread_chart(analysis, False))
    assert np.array_equal(spread.data[2].x, np.median(analysis.ranks, axis=0))
    assert spread.layout.yaxis.ticktext[0].startswith("1 A winter storm")
    taken, left_out = valid(figures.sentence_path(analysis, 6)).data
    assert list(taken.x) == [at + 1 for at, s in enumerate(analysis.base_summaries) if 6 in s]
    assert np.array_equal(left_out.y, analysis.ranks[np.array(left_out.x) - 1, 6])
    assert sum(valid(figures.summary_counts(analysis)).data[0].y) == 20


def test_late_ranks_have_a_colour_scale_of_their_own(samples):
    long = nmfcore.analyze(samples["orchard-water"], 4, sentences=1)
    cells = figures.rank_heatmap(long, first=70).data[0]
    assert cells.zmin == cells.z.min() < np.median(cells.z) < cells.zmax


def test_long_documents_show_a_window(samples):
    long = nmfcore.analyze(samples["orchard-water"], 2)
    labels = figures.rank_heatmap(long, False, first=20).layout.yaxis.ticktext
    assert len(labels) == 40 and labels[0].startswith("21 ")
    for draw in (
        lambda: figures.rank_heatmap(long, first=89),
        lambda: figures.sentence_path(long, 89),
    ):
        with pytest.raises(nmfcore.InputError):
            draw()


@pytest.mark.parametrize("method", [*COMBINERS, borda, "lead", "coverage"])
def test_the_working_is_in_the_methods_order(analysis, method):
    ranking = analysis.ranking(method)
    table = diagnose.working_table(analysis, method)
    drawn = valid(figures.combiner_working(analysis, method)).data[0].x
    assert np.array_equal(drawn, ranking.values[ranking.order[:20]])
    assert sorted(table["Sentence"][table["In summary"]] - 1) == list(analysis.indices(method))


def test_base_scores_stand_only_behind_values_of_their_unit(analysis):
    other = analysis.changed(score="grs")
    assert working(analysis, "stacking").behind == working(other, "median").behind == "scores"
    assert working(other, "stacking").behind == ""


def test_the_lines_hold_every_contested_sentence_with_its_true_ranks(analysis):
    methods = ["average", "voting", borda, "lead"]
    found = contest(analysis, methods)
    assert found.contested and {*found.contested} <= {*found.sentences}
    lines = valid(figures.combiner_grid(analysis, methods)).data
    for sentence, line in zip(found.sentences, lines, strict=True):
        assert list(line.text) == [str(analysis.ranking(m).ranks[sentence]) for m in methods]
    assert [line.y[0] for line in lines] == list(range(len(lines)))


def test_only_a_long_or_growing_ensemble_makes_stacking_slow(analysis, monkeypatch):
    assert not slow_combiners(analysis)
    assert [method.name for method in slow_combiners(analysis.first(3))] == ["stacking"]
    monkeypatch.setattr("nmfcore.analysis.ensemble.estimate_seconds", lambda *_, **__: 300)
    assert slow_combiners(nmfcore.analyze(analysis.document, 20))


def test_methods_and_systems_stand_at_their_scores_among_the_models(analysis):
    document = analysis.document.with_output("ours", analysis.document.references[0])
    analysis = analysis.replaced(document=document)
    found = choices(analysis, ["ours", "nmf-tr", borda, "best-base", "coverage"])
    scores = [column.quality for column in found.columns]
    assert scores == sorted(scores, reverse=True) and len(scores) == 24
    assert found.columns[0].label == "ours" and found.first_model == analysis.best_model
    assert "Coverage (supervised)" in [column.label for column in found.columns]
    for column, held in zip(found.columns, found.held.T, strict=True):
        indices = analysis.indices(column.method) if column.method else None
        indices = analysis.base_summaries[column.model] if indices is None else indices
        assert held.tolist() == [sentence in indices for sentence in found.sentences]
    assert valid(figures.standing_chart(analysis, "ours")).data[1].name == "ours"


def test_the_difference_with_and_without_a_sentence(analysis):
    holds = np.array([6 in summary for summary in analysis.base_summaries])
    expected = analysis.base_quality[holds].mean() - analysis.base_quality[~holds].mean()
    assert score_differences(analysis)[6] == pytest.approx(expected)


def test_without_references_the_figures_still_draw(analysis):
    bare = analysis.replaced(document=replace(analysis.document, references=()))
    for draw in (figures.standing_chart, figures.growth_chart, figures.rank_spread_chart):
        assert valid(draw(bare)).data
    assert "Overlap with NMF-TR %" in diagnose.summary_table(bare)
    with pytest.raises(nmfcore.InputError, match="references"):
        diagnose.standing(bare)


def test_the_summary_table_follows_the_measure_and_shows_own_metrics(analysis):
    judged = analysis.changed(measure="precision", best_metric=letters)
    summary = judged.summary(borda)
    table = diagnose.summary_table(judged, [borda, judged.summary("coverage"), "nmf-tr"])
    assert table["Method"].tolist() == ["Borda", "Coverage (supervised)", "NMF-TR"]
    plain = plain_rouge(summary.sentences, judged.document.references, 100, measure="precision")
    row = table.iloc[0]
    assert row["ROUGE-1"] == pytest.approx(100 * plain)
    assert (row["Words"], row["Words (own)"]) == (summary.words, len(summary.text))
    assert row["Gain in Words (own)"] == len(summary.text) - len(judged.summary("nmf-tr").text)


def test_a_function_that_fails_gets_one_warning_and_the_rest_goes_on(analysis):
    metric = nmfcore.metric(lambda summary, references: broken(), name="failing")
    extended = nmfcore.analyze(analysis.document, 4, plugins=[broken, borda, metric])
    with pytest.warns(UserWarning) as warned:
        table = diagnose.summary_table(extended)
    assert [str(each.message).split()[0] for each in warned] == ["broken", "failing"]
    assert len(table) == 7 and "Failing" not in table
    with pytest.warns(UserWarning, match="no luck"):
        assert figures.combiner_grid(extended).layout.xaxis.ticktext[-1] == "Borda"
