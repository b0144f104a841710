"""The weightings, losses and sentence scores beyond the paper's."""

import numpy as np
import pytest
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

import nmfcore
from nmfcore.factorize.result import Factorization, TopicRows
from nmfcore.methods.scores import sentence_scores
from nmfcore.text import terms_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.parametrize(
    ("weighting", "vectorizer"), [("count", CountVectorizer), ("tfidf", TfidfVectorizer)]
)
def test_weightings_are_scikit_learns_and_leave_r_and_the_held_terms(
    analysis, weighting, vectorizer
):
    weighted = analysis.changed(weighting=weighting, models=2)
    expected = vectorizer(analyzer=terms_of).fit_transform(analysis.document.sentences).T.toarray()
    assert np.allclose(weighted.matrix.A.toarray(), expected)
    assert weighted.topics == analysis.topics
    W = NMF(weighted.topics, init="random", random_state=weighted.fits[0].seed).fit_transform(
        expected
    )
    assert np.allclose(weighted.scores[0], (expected > 0).T @ W.sum(axis=1) / W.sum())
    assert weighted.indices("frequency") == analysis.indices("frequency")


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"loss": "kl"}, {"beta_loss": "kullback-leibler", "solver": "mu"}),
        ({"sparsity": 0.005}, {"alpha_W": 0.005, "l1_ratio": 1}),
    ],
)
def test_kl_and_sparse_base_models_are_scikit_learns(analysis, settings, options):
    variant = analysis.changed(models=2, topics=4, **settings)
    for fit in variant.fits:
        model = NMF(4, init="random", random_state=fit.seed, **options)
        assert np.allclose(fit.W, model.fit_transform(variant.matrix.A.toarray()), atol=1e-6)
        assert np.allclose(fit.H, model.components_, atol=1e-6)


def test_grs_and_tp_on_a_case_worked_by_hand():
    # The rows of H sum to 3 and 1, and the columns of W to 1 and 4.
    H = np.array([[2.0, 1, 0], [0, 0, 1]])
    W = np.array([[1.0, 0], [0, 4]])
    fit = Factorization(TopicRows.from_dense(W.T), TopicRows.from_dense(H), 0, 1, 0.0)
    assert sentence_scores(None, [fit], "grs")[0].tolist() == [1.5, 0.75, 0.25]
    assert sentence_scores(None, [fit], "tp")[0].tolist() == [0.4, 0.2, 0.8]


def test_the_score_setting_scores_the_same_base_models_another_way(analysis):
    by_grs = analysis.changed(score="grs")
    assert by_grs.fits == analysis.fits
    assert np.allclose(by_grs.scores, [f.H.sum(axis=1) / f.H.sum() @ f.H for f in analysis.fits])
    assert by_grs.indices("nmf-tr") == analysis.indices("nmf-tr")


@pytest.mark.parametrize("rescale", [False, True])
@pytest.mark.parametrize("score", ["tr", "tp", "grs"])
def test_a_penalty_may_kill_topics_but_an_empty_model_is_refused(analysis, score, rescale):
    sparse = analysis.changed(models=3, sparsity=0.005, score=score, rescale=rescale)
    assert any((fit.topic_mass == 0).any() for fit in sparse.raw_fits)
    for name in sparse.methods:
        assert np.isfinite(sparse.ranking(name).values).all(), name
    for name, models in (("average", "any base model"), ("nmf-tr", "the baseline's model")):
        with pytest.raises(nmfcore.InputError, match=f"sparsity 10 leaves no topic in {models}"):
            sparse.changed(sparsity=10).summary(name)


def test_the_reader_is_told_of_empty_models(analysis):
    sparse = analysis.changed(models=6, topics=5, sparsity=0.01)
    empty = sum(not (fit.W @ fit.H).any() for fit in sparse.fits)
    assert 0 < empty < 6 and f"in {empty} of 6 base models" in sparse.sparsity_note
    assert analysis.sparsity_note == ""


def test_stacking_copes_with_fewer_living_topics_than_r(samples):
    settings = {"models": 1, "topics": 3, "sparsity": 0.01, "rescale": True}
    repeats = [nmfcore.analyze(d, run=run, **settings) for d in samples.values() for run in (0, 1)]
    thinned = [
        each for each in repeats if each.fits[0].topics < each.topics and not each.empty_models
    ]
    assert thinned
    for each in thinned:
        assert np.isfinite(each.ranking("stacking").values).all()
