import random

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from nmfcore import Document, InputError
from nmfcore.rouge import Scorer

JUDGE = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
WORDS = ["the", "cat", "cats", "ran", "running", "U.S.", "well-known", "3.5", "--", "a", "Dog's"]


def document(sentences, *references, language="en"):
    return Document("d", "", tuple(sentences), references, language)


def first_words(lines, limit):
    marked = " ".join(f"{line}¶" for line in lines).split()[:limit]
    return " ".join(marked).replace("¶", "\n")


def assert_equals_judge(source, indices, limit):
    ours = Scorer(source, limit).score(indices)
    summary = first_words([source.sentences[index] for index in sorted(indices)], limit)
    theirs = JUDGE.score(first_words(source.references[0].split("\n"), limit), summary)
    for score, expected in zip(vars(ours).values(), theirs.values(), strict=True):
        assert (score.precision, score.recall, score.f) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("limit", [None, 100, 30])
def test_equals_rouge_score_on_the_samples(samples, limit):
    pick = random.Random(0)
    for sample in samples.values():
        source = document(sample.sentences, sample.references[0])
        assert_equals_judge(source, pick.sample(range(len(sample.sentences)), 5), limit)


@pytest.mark.parametrize("seed", range(60))
def test_equals_rouge_score_on_repetitive_noise(seed):
    pick = random.Random(seed)
    lines = [" ".join(pick.choices(WORDS, k=pick.randint(1, 9))) for _ in range(9)]
    source = document(lines[:6], "\n".join(lines[6:]))
    assert_equals_judge(
        source, pick.sample(range(6), pick.randint(0, 6)), pick.choice([None, 1, 8])
    )


def test_references_are_pooled_not_averaged():
    rouge = Scorer(document(["red fox runs"], "red fox", "one red hen sat down here")).score([0])
    assert rouge.rouge1.recall == 3 / 8
    assert rouge.rouge1.precision == 3 / 6
    assert rouge.rouge2.recall == 1 / 6


def test_a_batch_scores_each_summary_as_alone(samples):
    scorer = Scorer(samples["harbor-storm"], 100)
    batch = [(0, 1), (5, 2, 9), (1, 0), ()]
    alone = [list(scorer.score(summary).values().values()) for summary in batch]
    assert np.array_equal(scorer.tally(batch).recall, alone)


def test_russian_against_itself_is_perfect():
    text = "Поезд пришёл на станцию вечером."
    assert set(Scorer(document([text], text, language="ru")).score([0]).values().values()) == {1}


def test_marks_show_matches_and_the_cut():
    scorer = Scorer(document(["The foxes ran.", "Hens hid there."], "the fox hid"), limit=4)
    words = [word for line in scorer.mark_summary(scorer.document.sentences) for word in line]
    assert [word.text for word in words if word.matched] == ["foxes"]
    assert [word.text for word in words if not word.counted] == ["hid", "there."]
    assert [
        word.text for word in scorer.mark_reference(0, scorer.document.sentences)[0] if word.matched
    ] == ["fox"]
    assert scorer.sentence_hits().tolist() == [2, 1]


def test_refuses_what_it_cannot_score():
    with pytest.raises(InputError, match="no reference"):
        Scorer(document(["a b"]))
    with pytest.raises(InputError, match="0 to 0"):
        Scorer(document(["a b"], "a")).score([1])
