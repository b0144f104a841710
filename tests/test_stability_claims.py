"""What the Factors, Stability and Lesson pages say is true, whatever the text and the settings."""

import random
import re
from decimal import Decimal

import numpy as np
import pytest

import nmfcore
from nmfcore import Document
from nmfcore.diagnose.lesson import claims as lesson
from nmfcore.diagnose.lesson.working import drawn_groups
from nmfcore.diagnose.stability import claims, scale, story
from nmfcore.diagnose.topics import claims as topics
from nmfcore.diagnose.topics.excerpt import excerpt
from nmfcore.diagnose.topics.reconstruction import is_usable
from nmfcore.figures.lesson import convergence_chart
from nmfcore.figures.player import player_data
from tests.claims import check_claim, plain_quality


def brevity(summary, references):
    return len(references[0]) / len(summary)


CHOICES = {
    "models": [1, 2, 7, 12],
    "topics": [1, 2, 5, 9],
    "sentences": [1, 3],
    "diversity": ["fixed", "drawn", "sweep"],
    "rescale": [False, True],
    "weighting": ["boolean", "count", "tfidf"],
    "loss": ["frobenius", "frobenius", "kl"],
    "sparsity": [0.0, 0.0, 0.002],
    "start": ["random", "random", "random", "nndsvd", 0.5],
    "score": ["tr", "tp", "grs"],
    "measure": ["recall", "precision", "f"],
    "best_metric": ["rouge1", "rouge2", "rougeL", "rouge-score", brevity],
}
AWKWARD = [
    Document.from_text("Rain fell. Snow fell.", ["Rain fell."]),
    Document.from_text("Rain fell. Rain fell. It was so. Rain fell again.", ["Sun."]),
    Document.from_text("Trams stopped at noon. The mayor rode a bus. Buses and trams run."),
]


@pytest.fixture(scope="module", params=range(28))
def variant(request, samples):
    draw = random.Random(request.param)
    documents = [*samples.values(), *AWKWARD]
    settings = {name: draw.choice(values) for name, values in CHOICES.items()}
    if draw.random() < 0.4:
        settings |= {"sentences": None, "words": 60}
    return nmfcore.analyze(documents[request.param % len(documents)], **settings)


@pytest.fixture(scope="module")
def teaching(samples):
    return nmfcore.analyze(samples["teaching"], topics=2, sentences=2)


def numbers(text):
    return [Decimal(number) for number in re.findall(r"\d+\.?\d*(?<!\.)", text)]


def all_claims(analysis, named=("baseline", "stacking")):
    last = analysis.size - 1
    for model in (0, last, *named):
        yield topics.model_topics(analysis, model)
        yield topics.closeness(analysis, model)
        yield topics.two_models(analysis, 0, model)
        yield topics.term_weight(analysis, model, 0)
    yield story.scaled_by_hand(analysis, *scale.telling_topic(analysis))
    yield lesson.other_seed(analysis, last)
    for module, names in (
        (topics, "pattern_and_scale single_sentences recurrence"),
        (story, "variety rank_movement quality_change word_counting"),
        (claims, "measured consensus better_fit"),
        (lesson, "matrix iterations groups best_sentence score_sum term_weight ensemble played"),
    ):
        yield from filter(None, (getattr(module, name)(analysis) for name in names.split()))


def test_every_number_is_in_the_evidence_and_every_summary_replays(variant):
    for claim in all_claims(variant):
        check_claim(claim, variant.document)
        assert claim.kind == "score" or not claim.text[0].islower(), claim


def test_scaling_by_hand_names_what_the_summary_loses_and_gains(variant):
    claim = story.scaled_by_hand(variant, *scale.telling_topic(variant))
    before, after = ({index + 1 for index in each.indices} for each in claim.summaries)
    assert ("summary stays" in claim.text) == (before == after)
    assert set(numbers(claim.figures.get("Lost", ""))) == before - after
    assert set(numbers(claim.figures.get("Gained", ""))) == after - before
    assert "WH is the same, and the error stays" in claim.text


@pytest.mark.parametrize("rescale", [False, True])
def test_an_ensemble_whose_first_model_is_empty(teaching, rescale):
    variants = (teaching.changed(models=8, sparsity=0.07, seed=seed) for seed in range(40))
    mixed = next(
        each for each in variants if not is_usable(each.raw_fits[0]) and each.empty_models < 7
    )
    mixed = mixed.changed(rescale=rescale)
    for claim in all_claims(mixed, named=()):
        check_claim(claim, mixed.document)
    assert topics.pattern_and_scale(mixed).text == "Every topic of model 1 is empty."
    assert player_data(mixed, excerpt(mixed, tuple(range(8))))["facts"][0][0] == "Topics: 0"


@pytest.mark.parametrize(
    "settings", [{}, {"loss": "kl", "best_metric": brevity}, {"sparsity": 0.08}], ids=str
)
def test_the_trials_claims(teaching, settings):
    variant = teaching.changed(models=3, **settings)
    surveyed = claims.topic_count(variant)
    for claim in (surveyed, claims.start_kinds(variant)):
        check_claim(claim, variant.document)
    assert ("of A's length" in surveyed.text) == ("loss" not in settings)


def test_the_verdict_on_scale_follows_the_counts_beside_it(variant):
    claim = story.variety(variant)
    if variant.size == 1:
        assert not claim.title
        return
    _, before, after = numbers(claim.text)
    sides = (variant.changed(rescale=on).base_summaries for on in (False, True))
    assert [before, after] == [len(set(side)) for side in sides]
    assert ("explains" in claim.title) == (after < before)
    assert (" all " in claim.title) == (after == 1 < before)
    assert (" most " in claim.title) == (after > 1 and before - after > after - 1)
    assert ("stable" in claim.title) == (before == after == 1)


def test_a_fall_from_24_summaries_to_3_is_mostly_scale(samples):
    claim = story.variety(nmfcore.analyze(samples["mapmaker-obituary"], topics=5))
    assert numbers(claim.text) == [100, 24, 3]
    assert claim.title == "Scale explains most of the variety"


def test_rescaling_is_said_to_lift_the_mean_model_of_the_teaching_text(teaching):
    claim = story.quality_change(teaching)
    before, after = re.search(r"recall goes from ([\d.]+) to ([\d.]+),", claim.text).groups()
    assert (round(float(before), 1), round(float(after), 1)) == (43.0, 55.2)


def test_the_flicker_is_the_median_ratio_of_shares(teaching):
    # Every model finds both themes, and only the flood's holds "river".
    river = teaching.matrix.terms.index("river")
    flood = np.array([fit.W[:, fit.W[river].argmax()].sum() / fit.W.sum() for fit in teaching.fits])
    ratio = np.mean([share.max() / share.min() for share in (flood, 1 - flood)])
    assert numbers(topics.pattern_and_scale(teaching).text) == [2, 1, 2, Decimal(f"{ratio:.1f}")]
    assert "varies 1.0" in topics.pattern_and_scale(teaching.changed(rescale=True)).text


def test_the_reproduced_share_is_measured_on_the_weighted_matrix(variant):
    claim = topics.closeness(variant)
    if variant.settings.loss == "kl":
        assert "does not apply" in claim.text and "%" not in claim.text
        return
    A = variant.matrix.A.toarray()
    fit = variant.fits[0]
    share = 1 - ((A - fit.W @ fit.H) ** 2).sum() / (A**2).sum()
    assert float(re.search(r"([\d.]+)%", claim.text)[1]) == pytest.approx(100 * share, abs=0.51)


def test_the_class_can_add_up_the_score_and_divide_out_the_weight(variant):
    left, total = lesson.score_sum(variant).text.split(" = ")
    parts = [Decimal(part.split()[-1]) for part in left.split(" + ")]
    assert sum(parts) == Decimal(total)
    assert float(total) == round(variant.scores[0].max(), len(total.split(".")[1]))
    if claim := lesson.term_weight(variant):
        row, whole, weight = numbers(claim.text)
        assert (row / whole).quantize(weight) == weight == parts[0]


def test_the_lesson_names_only_topics_that_it_draws(variant):
    drawn = convergence_chart(variant).layout.xaxis.ticktext
    assert set(re.findall(r"Topic (\d+)", lesson.groups(variant).text)) <= set(drawn)
    fit = variant.raw_fits[0]
    H = fit.H * fit.W.any(axis=0)[:, None]
    loads = H / np.maximum(np.linalg.norm(H, axis=1, keepdims=True), 1e-300)
    for topic, held in drawn_groups(variant):
        assert loads[topic.index, held] == pytest.approx(loads[:, held].max(axis=0), abs=1e-8)


def test_the_ensemble_is_set_against_the_fair_control(variant):
    claim = lesson.ensemble(variant)
    document = variant.document
    if not document.references:
        assert "no reference" in claim.text
        return

    def replayed(summaries):
        texts = ([document.sentences[at] for at in summary] for summary in summaries)
        return [plain_quality(text, document.references, variant.settings) for text in texts]

    (own,) = replayed([variant.indices("average")])
    base = replayed(variant.base_summaries)
    control = replayed(variant.random_summaries)
    assert claim.figures["Random summaries"] == str(len(set(variant.base_summaries)))
    assert ("lifts even chance" in claim.text) == (np.ptp(control) > 1e-9)
    if np.ptp([own, *base, *control]) < 1e-9:
        assert "nothing to pick" in claim.text
        return
    verbs = {1: "beats", 0: "ties with", -1: "loses to"}
    expected = [verbs[np.sign(round(own - max(others), 9))] for others in (base, control)]
    assert re.findall("|".join(verbs.values()), claim.text) == expected


def test_equal_scores_get_no_moral():
    claim = lesson.ensemble(nmfcore.analyze(AWKWARD[1], models=5, sentences=1))
    assert claim.text.endswith("all score 0.00. There is nothing to pick here.")


def test_the_reasons_follow_the_settings(teaching):
    assert "reads W alone" in story.scale_reason(teaching)
    assert "reads H alone" in story.scale_reason(teaching.changed(score="grs"))
    assert "start decides" not in story.scale_reason(teaching.changed(sparsity=0.01))
    assert "does not apply" in story.counting_reason(teaching.changed(score="tp"))
    assert "weighted counts" in story.counting_reason(teaching.changed(weighting="tfidf"))
    ignoring = scale.scale_effect(teaching.changed(score="tp"))
    assert ignoring.fitted == ignoring.rescaled
