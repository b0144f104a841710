import math

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from nmfcore import Document, InputError
from nmfcore.analysis import Analysis
from nmfcore.methods import classic

NAMES = ("textrank", "lexrank", "lsa")
WORDS = [f"{a}{b}{c}k" for a in "bdfgjmpv" for b in "aeiou" for c in "lnrx"] + [
    f"z{a}{b}{c}k" for a in "bdfgjmpv" for b in "aeiou" for c in "lnrxbd"
]


def analysis_of(*sentences):
    return Analysis(Document("d", "", sentences))


def made_up(seed, size, vocabulary):
    """An analysis of random sentences, and their sets of words."""
    generator = np.random.default_rng(seed)
    sizes = generator.integers(2, 9, size)
    sets = [set(generator.choice(WORDS[:vocabulary], n, replace=False)) for n in sizes]
    return analysis_of(*(" ".join(sorted(words)) for words in sets)), sets


def boolean(sets):
    return np.array([[word in each for each in sets] for word in sorted(set().union(*sets))], float)


def relabelled(seed, *sentences):
    """An analysis of sentences given as word numbers; the seed changes only the terms' order."""
    words = np.random.default_rng(seed).permutation(WORDS)
    return analysis_of(*(" ".join(words[list(numbers)]) for numbers in sentences))


def solved_pagerank(links):
    size = len(links)
    np.fill_diagonal(links, 0)
    links[links.sum(axis=1) == 0] = 1
    walk = (links / links.sum(axis=1, keepdims=True)).T
    return np.linalg.solve(np.eye(size) - 0.85 * walk, np.full(size, 0.15 / size))


@pytest.mark.parametrize("size", [9, 300])
def test_textrank_solves_the_papers_equations(size):
    analysis, sets = made_up(size, size, 60)
    links = np.array([[len(a & b) / math.log(len(a) * len(b)) for a in sets] for b in sets])
    assert analysis.ranking("textrank").values == pytest.approx(solved_pagerank(links), abs=1e-6)


@pytest.mark.parametrize("size", [9, 300])
def test_lexrank_walks_on_scikit_learns_cosines(size):
    analysis, sets = made_up(size, size, 60)
    A = boolean(sets)
    links = (cosine_similarity(A.T * np.log(1 + size / A.sum(axis=1))) > 0.1).astype(float)
    assert analysis.ranking("lexrank").values == pytest.approx(solved_pagerank(links), abs=1e-6)


@pytest.mark.parametrize("size", [9, 400])
def test_lsa_is_the_column_length_of_the_truncated_matrix(size):
    analysis, sets = made_up(size, size, len(WORDS))
    U, strengths, V = np.linalg.svd(boolean(sets), full_matrices=False)
    rank = min(((strengths / strengths[0]).round(9) >= 0.5).sum(), classic.LSA_DIMENSIONS)
    lengths = np.linalg.norm(U[:, :rank] * strengths[:rank] @ V[:rank], axis=0)
    assert analysis.ranking("lsa").values == pytest.approx(lengths, abs=1e-6)


@pytest.mark.parametrize("short", [2, 4, 6, 13])
def test_lsa_keeps_a_dimension_exactly_half_as_strong_as_the_first(short):
    # Sentences that share no word are a dimension each, as strong as the root of their length.
    for seed in range(20):
        analysis = relabelled(seed, range(short), range(short, 5 * short))
        assert analysis.ranking("lsa").values == pytest.approx(np.sqrt([short, 4 * short]))


def test_lsa_takes_none_of_the_equal_dimensions_that_do_not_all_fit():
    lengths = [5] * 8 + [3] * 4
    sentences = [range(10 * place, 10 * place + length) for place, length in enumerate(lengths)]
    for seed in range(20):
        values = relabelled(seed, *sentences).ranking("lsa").values
        assert values == pytest.approx([math.sqrt(5)] * 8 + [0] * 4)


@pytest.mark.parametrize("others", range(8))
def test_lexrank_does_not_link_at_a_cosine_of_exactly_the_threshold(others):
    # Every word is in two sentences, so all weigh alike. The first shares 1 of 10 with the second.
    pairs = [range(10), range(9, 19), range(9), range(10, 19)]
    alone = [[100 + place] for place in range(others)]
    values = relabelled(0, *pairs, *alone).ranking("lexrank").values
    assert values[:4] == pytest.approx([values[0]] * 4)


@pytest.mark.parametrize("name", NAMES)
def test_the_hub_wins_by_stems_and_not_by_said(name):
    analysis = analysis_of(
        "Ann said little.",
        "Bob said nothing.",
        "Cy said goodbye.",
        "A flood came.",
        "Floods closed bridges and roads.",
        "One bridge fell.",
        "The road sank.",
    )
    assert analysis.ranking(name).order[0] == 4


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("sentences", [("Thunder",), ("Rain.", "Snow."), ("Said.", "It was.")])
def test_degenerate_documents_get_finite_scores(name, sentences):
    analysis = analysis_of(*sentences)
    assert np.isfinite(analysis.ranking(name).values).all()
    assert analysis.summary(name).sentences == sentences


@pytest.mark.parametrize("name", NAMES)
def test_no_terms_is_refused(name):
    with pytest.raises(InputError, match="No terms"):
        analysis_of("So it was.").summary(name)
