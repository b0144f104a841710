"""An ensemble's stability, its themes, the survey of topic counts and the starts."""

import numpy as np
import pytest
from scipy.sparse import csr_array

import nmfcore
from nmfcore import Document
from nmfcore.diagnose.stability import agreement as stability
from nmfcore.diagnose.stability import starts, survey
from nmfcore.diagnose.topics import themes
from nmfcore.diagnose.topics.description import describe_topics
from tests.test_topics import fit_of

TWO_THEMES = Document.from_text(
    "Rain floods valleys. Choirs sing hymns. Valleys rain floods. Hymns choirs sing."
)


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], models=20, topics=2, sentences=2)


def test_identical_models_are_stable_by_every_measure(teaching):
    table = stability.stability_table(teaching.changed(start=0.01)).set_index("Measure")
    expected = dict.fromkeys(stability.READINGS, 1) | {"ADSD": 0}
    assert table["As fitted"].to_dict() == pytest.approx(expected)


def test_rescaling_moves_the_summaries_but_not_the_topics(analysis):
    table = stability.stability_table(analysis).set_index("Measure")
    gain = table["Rescaled"] - table["As fitted"]
    assert not gain[list(stability.topic_measures(analysis))].any()
    assert (gain[["Kendall's W", "Summary overlap", "Selection frequency"]] > 0).all()
    assert gain["Distinct summaries"] < 0


def test_summary_measures_by_hand(teaching):
    six = teaching.changed(models=6)
    assert sorted(six.base_summaries) == [(0, 1), *[(0, 3)] * 4, (3, 4)]
    found = {name: measure.value for name, measure in stability.summary_measures(six).items()}
    assert found["Distinct summaries"] == 3
    assert found["Summary overlap"] == pytest.approx((6 * 1 + 8 / 3 + 0) / 15)
    assert found["Selection frequency"] == pytest.approx((5 + 1 + 5 + 1) / 6 / 4)


def test_one_model_has_no_pairs(teaching):
    table = stability.stability_table(teaching.changed(models=1)).set_index("Measure")
    assert table["As fitted"][["ADSD", "ATS", "PNMI", "Summary overlap"]].isna().all()


def test_two_clean_themes_make_two_blocks():
    found = stability.consensus_matrix(nmfcore.analyze(TWO_THEMES, models=5, topics=2))
    assert found.matrix.tolist() == [[1, 0, 1, 0], [0, 1, 0, 1]] * 2
    assert set(found.order[:2]) in ({0, 2}, {1, 3})


def test_large_ensembles_are_sampled_and_say_so(teaching, monkeypatch):
    monkeypatch.setattr(stability, "READ_CELLS", 50 * 2 * (15 + 6))
    many = teaching.changed(models=1000)
    models = stability.stability_table(many).set_index("Measure")["Models"]
    names = ["ATS", "Dispersion", "Summary overlap", "Kendall's W"]
    assert models[names].tolist() == [25, 50, 200, 1000]
    assert themes.topic_concentration(many).models == themes.recurring_topics(many).models == 50


def test_concentration_by_hand():
    H = np.array([[3, 1, 0], [2, 2, 0], [0, 0, 5], [0, 0, 0]])
    found = themes.Concentration.of([fit_of(np.ones((2, 4)), H)])
    assert found.values == pytest.approx([0.9, 0.5, 1])
    assert found.single_sentences == pytest.approx(2 / 3)


def test_concentration_at_its_extremes():
    apart = Document.from_text("Rain floods valleys. Choirs sing hymns.")
    for document, share in ((apart, 1), (TWO_THEMES, 0)):
        analysis = nmfcore.analyze(document, models=3, topics=2)
        assert themes.topic_concentration(analysis).single_sentences == share


def test_twins_are_grouped_whatever_their_order_and_scale():
    a, b, c = np.eye(3)
    models = [[a, b], [9 * b, a + 0.1 * c], [c, 0 * c, a + b], [a, 2 * a, c]]
    assert themes.group_twins(csr_array(np.array(topics)) for topics in models[:3]) == [
        [(0, 0), (1, 1)],
        [(0, 1), (1, 0)],
        [(2, 0)],
        [(2, 2)],
    ]
    # Two copies within one model are two topics, and a late topic can recur too.
    groups = themes.group_twins(csr_array(np.array(topics)) for topics in models)
    assert [len(group) for group in groups] == [3, 2, 2, 1, 1]


def test_every_topic_of_every_model_recurs_somewhere(analysis):
    found = themes.recurring_topics(analysis)
    sizes = [len(each.models) for each in found.topics]
    assert sum(sizes) == sum(fit.W.any(axis=0).sum() for fit in analysis.fits)
    assert sizes == sorted(sizes, reverse=True) and 0 < found.in_every_model < analysis.topics
    assert all(each.topic in describe_topics(analysis, each.models[0]) for each in found.topics)


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_keeps_lengths_and_counts(analysis, seed):
    A = analysis.matrix.A
    control = survey.shuffled(A, seed)
    assert set(control.data) == {1}
    assert all((control.sum(axis) == A.sum(axis)).all() for axis in (0, 1))
    assert (control * A).sum() < 0.3 * A.nnz


def test_a_weighted_matrix_is_shuffled_with_its_weights(analysis):
    matrix = analysis.changed(weighting="tfidf").matrix
    control = survey.shuffled(matrix.A)
    assert control.sum(axis=1) == pytest.approx(matrix.A.sum(axis=1))
    assert (control.sign().sum(axis=0) == matrix.boolean.sum(axis=0)).all()


def test_the_survey_follows_the_weighting_and_the_loss(teaching):
    weighted = teaching.changed(weighting="tfidf")
    found = survey.survey_topics(weighted)
    A = weighted.matrix.A.toarray()
    assert found.formula == 4
    rank_one = np.sqrt(1 - np.linalg.norm(A, 2) ** 2 / np.linalg.norm(A) ** 2)
    assert found.at(1).document.error == pytest.approx(rank_one, abs=1e-4)
    divergent = teaching.changed(loss="kl", models=10)
    errors = [fit.error for fit in divergent.fits]
    assert survey.survey_topics(divergent).at(2).document.error == pytest.approx(np.mean(errors))


def test_a_survey_of_empty_models_scores_nothing(teaching):
    for point in survey.survey_topics(teaching.changed(sparsity=10.0)).points:
        assert point.document == survey.FitQuality(pytest.approx(1), None, None)
        assert point.quality is None


def test_the_survey_tells_themes_from_chance(teaching):
    found = survey.survey_topics(teaching)
    assert found.formula == 4 and [point.topics for point in found.points] == [1, 2, 3, 4, 5, 6]
    A = teaching.matrix.A.toarray()
    rank_one = np.sqrt(1 - np.linalg.norm(A, 2) ** 2 / A.sum())
    assert found.at(1).document.error == pytest.approx(rank_one, abs=1e-4)
    assert found.at(1).document.stability == found.at(1).overlap == 1
    assert found.at(2).document.error < found.at(2).shuffled.error
    assert found.at(2).quality == pytest.approx(teaching.base_quality[:10].mean())
    assert found.at(6).document.single_sentences > found.at(1).document.single_sentences == 0


@pytest.mark.parametrize("job", [survey.survey_topics, starts.compare_starts])
def test_progress_covers_the_whole_job_and_can_stop_it(teaching, job):
    reports = []
    fresh = nmfcore.Analysis(teaching.document, progress=lambda *report: reports.append(report))
    job(fresh.changed(models=1))
    done, totals = zip(*reports, strict=True)
    assert len(set(totals)) == 1 and totals[0] in done

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        job(nmfcore.Analysis(teaching.document, progress=stop))


def test_starts_compared(analysis):
    random, nndsvd, *constants = starts.compare_starts(analysis)
    assert random.summaries == analysis.base_summaries[: starts.SEEDS]
    assert len(set(nndsvd.summaries)) < len(set(random.summaries))
    assert tuple(start.start for start in constants) == starts.CONSTANTS
    table = starts.start_table(analysis).set_index("Start")
    expected = 100 * analysis.base_quality[: starts.SEEDS].mean()
    assert table.loc["Random", "ROUGE-1 recall %"] == pytest.approx(expected)


def test_starts_use_the_sentence_score(teaching):
    variant = teaching.changed(score="grs")
    summaries = starts.compare_starts(variant)[0].summaries
    assert summaries == variant.base_summaries[:10] != teaching.base_summaries[:10]


def test_a_failed_start_is_counted_not_scored(teaching, monkeypatch):
    monkeypatch.setattr(starts, "CONSTANTS", (1e300,))
    row = starts.start_table(teaching.changed(seed=1)).iloc[-1]
    assert (row["Fits"], row["Failed"], row["Distinct summaries"]) == (1, 1, 0)
