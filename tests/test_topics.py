"""A model's topics, their alignment over models, and the pictures of W and H."""

import base64
import zlib
from itertools import permutations

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore import Document, InputError
from nmfcore.diagnose.topics import description, matching
from nmfcore.diagnose.topics.excerpt import excerpt
from nmfcore.diagnose.topics.tables import excerpt_table
from nmfcore.factorize.result import Factorization
from nmfcore.factorize.topic_rows import TopicRows
from nmfcore.figures import factors
from nmfcore.figures.player import player_data


def fit_of(W, H):
    rows = (TopicRows.from_dense(np.array(factor, float)) for factor in (np.transpose(W), H))
    return Factorization(*rows, seed=0, iterations=1, error=0.0)


def valid(figure):
    go.Figure(figure.to_dict())
    return figure


def everyone(analysis):
    return tuple(range(analysis.size))


def unpacked(data):
    numbers = np.frombuffer(zlib.decompress(base64.b64decode(data["bytes"])), "<f4")
    ends = len(data["models"]) * np.cumsum(list(data["sizes"].values()))
    parts = (part.reshape(len(data["models"]), -1) for part in np.split(numbers, ends[:-1]))
    return dict(zip(data["sizes"], parts, strict=True))


def test_a_topic_is_named_by_its_sentence_only_where_one_dominates():
    text = "Owls hunt mice. Owls hunt mice nightly. Glaciers carve deep valleys slowly."
    found = description.describe_topics(nmfcore.analyze(Document.from_text(text), topics=2))
    assert set(found[0].label.split(", ")) == {"owls", "hunt", "mice"}
    assert (found[0].sentences, found[1].sentences) == ((1, 0), (2,))
    assert found[1].label == "sentence 3"
    assert sum(topic.share for topic in found) == pytest.approx(1)


def test_matching_finds_the_same_topics_whatever_their_order_and_scale(samples):
    teaching = nmfcore.analyze(samples["teaching"], 10, topics=2)
    pairs = [pair for model in range(10) for pair in matching.match_topics(teaching, 0, model)]
    assert all(pair.twins and pair.first.terms[0] == pair.second.terms[0] for pair in pairs)
    assert any(pair.first.index != pair.second.index for pair in pairs)


@pytest.mark.parametrize("loss", ["frobenius", "kl"])
def test_the_alignment_is_the_best_of_all_orders(analysis, loss):
    few = analysis.changed(models=6, topics=5, loss=loss)
    aligned = matching.align(few, everyone(few))
    columns = [fit.W / np.linalg.norm(fit.W, axis=0) for fit in few.fits]
    for model, own in enumerate(columns):
        cosines = columns[0].T @ own
        best = max(cosines[range(5), order].sum() for order in permutations(range(5)))
        assert aligned.cosines[model] == pytest.approx(
            cosines[aligned.topics[0], aligned.topics[model]]
        )
        assert aligned.cosines[model].sum() == pytest.approx(best)


def test_extra_topics_have_no_partner(analysis):
    sweep = analysis.changed(topics=3, diversity="sweep")
    pairs = matching.match_topics(sweep, 0, 2)
    assert [pair.first is None for pair in pairs] == [False] * 3 + [True] * 2
    assert sorted(pair.second.index for pair in pairs) == list(range(5))
    assert sum(pair.second is None for pair in matching.match_topics(sweep, 2, 0)) == 2


def test_a_growing_ensemble_keeps_its_alignment(analysis):
    many = analysis.changed(models=60, topics=4)
    whole = matching.align(many, everyone(many))
    part = matching.align(many.first(55), tuple(range(55)))
    assert np.array_equal(part.topics, whole.topics[:55])


@pytest.mark.parametrize("rescale", [False, True])
def test_topics_that_sparsity_empties(analysis, rescale):
    sparse = analysis.changed(models=5, sparsity=0.005, rescale=rescale)
    alive = [int((fit.H.any(axis=1) & fit.W.any(axis=0)).sum()) for fit in sparse.raw_fits]
    assert 0 < min(alive) <= max(alive) < sparse.topics
    topics = description.describe_topics(sparse)
    assert [topic.is_empty for topic in topics] == sorted(topic.is_empty for topic in topics)
    assert sum(topic.label != "empty" for topic in topics) == alive[0]
    part = excerpt(sparse, everyone(sparse))
    assert part.aligned.matched[0].sum() == alive[0]
    assert part.aligned.filled.sum(axis=1).tolist() == alive


def test_a_term_is_found_as_typed(analysis):
    row = analysis.matrix.terms.index("upstairs")
    assert description.find_term(analysis, " UPSTAIRS, ") == row
    assert description.find_term(analysis, "zzz") is description.find_term(analysis, "") is None
    assert description.strongest_topic(analysis, 2, row).index == analysis.fits[2].W[row].argmax()
    assert "upstairs" in factors.factor_heatmaps(analysis, terms=1, term=row).layout.yaxis.ticktext


@pytest.mark.parametrize(
    "settings",
    [{}, {"rescale": True}, {"diversity": "drawn", "topics": 4}, {"loss": "kl", "score": "grs"}],
    ids=str,
)
def test_the_browser_gets_each_models_own_factors_and_summary(analysis, settings):
    variant = analysis.changed(models=6, **settings)
    part = excerpt(variant, everyone(variant))
    sent = unpacked(player_data(variant, part))
    for model, fit in enumerate(variant.fits):
        topics = sent["topics"][model].astype(int)
        held = topics >= 0
        assert sorted(topics[held]) == list(range(fit.topics))
        for name, whole, rows in (("W", fit.W, part.terms), ("H", fit.H.T, part.sentences)):
            expected = whole[np.ix_(rows, topics)] * held
            assert np.allclose(sent[name][model], expected.ravel(), atol=1e-4 * expected.max())
        assert np.allclose(
            sent["lengths"][model][held], np.linalg.norm(fit.H, axis=1)[topics[held]]
        )
        assert tuple(np.flatnonzero(sent["chosen"][model])) == variant.base_summaries[model]


def test_the_pattern_holds_and_rescaling_stops_the_flicker(analysis):
    fitted, rescaled = (
        excerpt(analysis.changed(rescale=on), everyone(analysis)) for on in (False, True)
    )
    assert (fitted.terms, fitted.sentences) == (rescaled.terms, rescaled.sentences)
    always = fitted.aligned.matched.all(axis=0)
    assert always.sum() > 10

    def flicker(part):
        peaks = part.W.max(axis=1)[:, always]
        return np.median(peaks.max(axis=0) / peaks.min(axis=0))

    assert flicker(fitted) > 3 and flicker(rescaled) < 1.1


def test_a_long_document_shows_each_topic_with_its_own_sentence(samples):
    long = nmfcore.analyze(samples["orchard-water"], 2)
    part = excerpt(long, (0, 1), 24)
    assert part.H.shape == (2, 32, 24)
    topics = description.describe_topics(long)[24:48]
    assert {topic.sentence for topic in topics if topic.is_sentence} <= set(part.sentences)
    with pytest.raises(InputError):
        excerpt(long, (0, 1), long.topics)


def test_heatmaps_hold_the_factors(analysis):
    fit = analysis.fits[3]
    order = [topic.index for topic in description.describe_topics(analysis, 3)]
    figure = valid(factors.factor_heatmaps(analysis, 3))
    rows = [analysis.matrix.terms.index(term) for term in figure.layout.yaxis.ticktext]
    assert np.allclose(figure.data[0].z, fit.W[np.ix_(rows, order)])
    assert np.allclose(figure.data[1].z, fit.H[order].T)
    assert np.allclose(
        valid(factors.matched_heatmaps(analysis, 3, 4, "H")).data[0].z, fit.H[order].T
    )
    assert len(valid(factors.factor_heatmaps(analysis, "stacking")).data) == 1
    table = excerpt_table(analysis, excerpt(analysis, (3,)), [0])
    assert table["Value"][table["Factor"] == "H"].sum() == pytest.approx(fit.H.sum(), rel=1e-5)


@pytest.mark.parametrize("weighting", ["boolean", "count", "tfidf"])
def test_a_against_its_product(analysis, weighting):
    variant = analysis.changed(models=1, weighting=weighting)
    A, product, difference = valid(factors.reconstruction_heatmaps(variant)).data
    rows = [variant.matrix.terms.index(term) for term in A.x]
    assert np.allclose(A.z, variant.matrix.A.toarray()[rows].T)
    assert A.zmax == pytest.approx(A.z.max())
    assert np.array_equal(A.z, valid(factors.matrix_heatmap(variant, terms=12)).data[0].z)
    assert np.allclose(product.z, (variant.fits[0].W @ variant.fits[0].H)[rows].T)
    assert np.allclose(A.z - product.z, difference.z, atol=1e-6)
