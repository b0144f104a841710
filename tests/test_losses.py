"""Luck, Shapley shares, reference content and the diagnosis, with their tables and figures."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore.diagnose.errors import loss_tables, shapley
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.chance import Check, Luck, Pick, luck, reruns
from nmfcore.diagnose.errors.contest import contender, contest
from nmfcore.diagnose.errors.placing import place_name, placing
from nmfcore.diagnose.errors.reference_content import content, shape, words_gained
from nmfcore.diagnose.errors.trial import toggle_gains, what_if
from nmfcore.diagnose.errors.verdict import diagnosis, outcome
from nmfcore.figures import losses
from nmfcore.methods import METHODS
from tests.claims import check_claim

# With two sentences, Lead takes 1 and 2. Word counts are 4, 4, 7 and 8: Frequency takes 3 and 4.
SENTENCES = (
    "Floods closed the coast road.",
    "Ferries carried stranded drivers.",
    "County crews cleared mud.",
    "County crews cleared fallen branches.",
)
FLOODS = "Floods closed the road and ferries helped."
CREWS = "County crews worked."


def story(*references, sentences=SENTENCES, **settings):
    document = nmfcore.Document("story", "", sentences, references)
    return nmfcore.analyze(document, 4).changed(**(settings or {"sentences": 2}))


def valid(figure):
    return go.Figure(figure.to_dict()) and figure


def test_places_count_from_the_selection_boundary():
    frequency = contender(story(), "frequency")
    assert (frequency.indices, frequency.last_in) == ((2, 3), 2)
    names = ", ".join(place_name(frequency, index) for index in range(4))
    assert names.replace("\xa0", " ") == "3 (first out), 4 (out by 2), 2 (last in), 1 (in by 2)"


def test_a_contest_needs_references_and_a_model_that_exists():
    with pytest.raises(nmfcore.InputError, match="references, and the document has none"):
        diagnosis(story(), "lead", "frequency")
    with pytest.raises(nmfcore.InputError, match="0 to 3"):
        contender(story(), 4)


def test_references_that_disagree_are_not_called_luck():
    analysis = story(FLOODS, CREWS)
    found = luck(analysis, "frequency", "lead")
    assert found.scored == Check("As scored", 2 / 10, 5 / 10)
    assert [check.gap for check in found.by_reference] == pytest.approx([5 / 7, -2 / 3])
    assert diagnosis(analysis, "frequency", "lead").headline == (
        "Frequency loses to Lead by 30.00 ROUGE-1 recall (20.00 against 50.00). "
        "The references disagree: the gap turns round on reference 2."
    )


@pytest.mark.parametrize("again", [FLOODS, FLOODS.upper(), FLOODS.replace(".", "!")])
def test_a_reference_given_twice_confirms_nothing(again):
    assert diagnosis(story(FLOODS, again), "frequency", "lead").verdict == "unconfirmed"


def test_where_all_models_agree_nothing_was_picked(samples):
    analysis = nmfcore.analyze(samples["harbor-storm"], 1)
    found = luck(analysis, "random", "best-base")
    assert (found.held_out, found.control) == (None, None) and "luck" not in found.verdict


@pytest.mark.parametrize(
    ("references", "held_out", "other_cut", "control", "verdict"),
    [
        ((0.1, 0.1), (0.06, 0.1), 0.1, 0.9, "real"),
        ((0.2, 0.0), (0.06, 0.1), 0.1, 0.0, "disputed"),
        ((0.1, 0.1), (-0.01, 0.1), 0.1, 0.0, "luck"),
        ((0.1, 0.1), (0.04, 0.1), 0.1, 0.0, "mostly luck"),
        ((0.1, 0.1), (-0.01, 0.1), 0.1, None, "real"),  # the loser was picked, not the winner
        ((0.2, -0.3), (-0.05, -0.05), 0.1, 0.0, "disputed"),  # the mean turns it, not the picking
        ((0.1, 0.1), (0.06, 0.1), -0.01, 0.0, "truncation"),
        ((0.1, 0.1), (0.06, 0.1), 0.04, 0.0, "truncation"),
        ((), None, 0.1, 0.9, "mostly luck"),
        ((), None, 0.1, 0.0, "unconfirmed"),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_verdicts_on_a_gap_of_ten_points(references, held_out, other_cut, control, verdict, sign):
    def check(gap):
        return Check("", 0.5, 0.5 + sign * gap)

    summary = replace(story(FLOODS).summary("lead"), quality=control)
    picks = (Pick(summary, *map(check, held_out)),) if held_out else ()
    checks = (tuple(map(check, references)), check(other_cut), (), picks)
    assert Luck(check(0.1), *checks, None if control is None else summary).verdict == verdict


def test_the_checks_agree_with_scoring_from_scratch(analysis):
    found, pair = luck(analysis), contest(analysis)
    whole = analysis.changed(cut=False).summary_of(pair.second.indices)
    assert found.other_cut.second == whole.rouge.rouge1.recall
    assert found.other_metrics[0].first == pair.first.summary.rouge.rouge2.recall
    alone = [
        nmfcore.analyze(nmfcore.Document("", "", analysis.document.sentences, (reference,)), 20)
        for reference in analysis.document.references
    ]
    crossed = [alone[1 - n].summary_of(alone[n].indices("best-base")) for n in (0, 1)]
    assert found.held_out.second == pytest.approx(np.mean([s.rouge.rouge1.recall for s in crossed]))
    assert luck(analysis, "average", "lead").held_out is None


def test_reruns_use_new_models_and_the_diagnosis_none(analysis):
    again = nmfcore.analyze(analysis.document, 20, run=2).summary("best-base")
    assert reruns(analysis, count=2)[1].second == again.rouge.rouge1.recall
    fresh = nmfcore.analyze(analysis.document, 20)
    diagnosis(fresh, "frequency", "lead")
    oracle(fresh)
    assert fresh.fitted_models == 0
    fresh.summary("average")
    fitted = []
    diagnosis(fresh.replaced(progress=lambda done, total: fitted.append(done)))
    assert not fitted


def test_shapley_on_the_glove_game():
    def gloves(members):
        return (members[:, 0] & members[:, 1:].any(axis=1)).astype(float)

    assert shapley.exact_shapley(gloves, 3) == pytest.approx([2 / 3, 1 / 6, 1 / 6])
    assert shapley.sampled_shapley(gloves, 3, 500) == pytest.approx([2 / 3, 1 / 6, 1 / 6], abs=0.03)


def test_two_sentences_that_say_the_same_share_the_credit():
    # Either of sentences 3 and 4 holds both hits, so leaving one out at a time would show nothing.
    found = shapley.gap_shares(story(CREWS), "lead", "frequency")
    assert found.shares == pytest.approx([0, 0, 1 / 3, 1 / 3]) and found.orders is None


def test_shares_are_the_mean_over_every_order(analysis):
    short = analysis.changed(words=50)
    pair, found = (
        contest(short, "average", "random"),
        shapley.gap_shares(short, "average", "random"),
    )
    steps = {index: [] for index in pair.differing}
    for order in permutations(pair.differing):
        held, before = set(pair.first.indices), pair.first.quality
        for index in order:
            held ^= {index}
            after = short.scorer.values([list(held)])[0]
            steps[index].append(after - before)
            before = after
    assert len(steps) > 2 and found.shares == pytest.approx([np.mean(s) for s in steps.values()])


@pytest.mark.parametrize("metric", ["rouge1", "rouge2", "rougeL"])
@pytest.mark.parametrize(
    "budget", [{"measure": "f"}, {"cut": False}, {"sentences": 3}, {"words": 300}]
)
def test_shares_sum_to_the_gap(samples, metric, budget):
    analysis = nmfcore.analyze(samples["orchard-water"], 6, topics=8, best_metric=metric, **budget)
    for sides in [("average", "best-base"), ("random", "lead"), (0, 1), ("lead", "lead")]:
        found = shapley.gap_shares(analysis, *sides)
        assert found.shares.sum() == pytest.approx(contest(analysis, *sides).gap, abs=1e-12)
        assert (found.orders is None) == (len(found.sentences) <= shapley.MOST_EXACT)


def test_past_the_limit_shares_are_refused_and_the_diagnosis_goes_on(monkeypatch):
    monkeypatch.setattr("nmfcore.diagnose.errors.shapley.MOST_DIFFERING", 3)
    with pytest.raises(nmfcore.InputError, match="differ in 4 sentences"):
        shapley.gap_shares(story(FLOODS), "frequency", "lead")
    assert "later sentences" in str(diagnosis(story(FLOODS), "frequency", "lead"))


def test_content_by_hand():
    analysis = story(FLOODS)
    found = content(analysis, (0, 2))
    assert found.shares == {"covered": 4 / 7, "missed": 1 / 7, "absent": 2 / 7}
    fates = ["covered", "covered", None, "covered", None, "missed", "absent"]
    assert [word.fate for word in found.references[0]] == fates
    holders = loss_tables.holder_table(analysis, analysis.summary_of([2])).drop(columns="Text")
    assert holders.to_numpy().tolist() == [[1, "Floods, closed, road", 3], [2, "ferries", 1]]
    assert words_gained(analysis, analysis.summary("frequency"), analysis.summary("lead"), 1) == (
        "ferries",
    )


def test_what_is_covered_is_rouge_1(analysis):
    for summary in analysis.base_summaries:
        shares = content(analysis, summary).shares
        assert shares["covered"] == analysis.summary_of(summary).rouge.rouge1.recall
        assert sum(shares.values()) == pytest.approx(1)


def test_shape_by_hand():
    found = shape(story(words=7), (2, 3))
    assert (found.words, found.overshoot) == (9, 2)
    assert (found.position, found.redundancy) == pytest.approx((2.5 / 3, 3 / 9))
    assert vars(shape(story(), ())) == {"words": 0, "overshoot": 0, "position": 0, "redundancy": 0}


def test_what_if_by_hand():
    analysis = story(FLOODS)
    assert toggle_gains(analysis, [0], range(3)) == pytest.approx([-4 / 7, 1 / 7, 0])
    claim = what_if(analysis, [0, 2, 3], "frequency", "lead")
    assert claim.text == (
        "Your sentences score 57.14 ROUGE-1 recall: 57.14 more than Frequency and 14.29 less than "
        "Lead. They have 14 words, and no method could take them all with a budget of 2 sentences."
    )
    check_claim(claim, analysis.document)


def test_what_if_shows_every_score_that_a_check_names(samples):
    document = samples["harbor-storm"].with_references("The storm closed the harbor.")
    analysis = nmfcore.analyze(document, 8)
    claims = {claim.kind: claim for claim in diagnosis(analysis).findings}
    pair = contest(analysis)

    def table(*summaries):
        return loss_tables.measure_table(analysis, summaries).set_index("")

    for name, figure in claims["checks"].figures.items():
        winner, loser = table(pair.winner.summary, pair.loser.summary).loc[name]
        assert figure.endswith(f"({winner} against {loser})")
    picks = zip(claims["held out"].summaries, claims["held out"].figures.values(), strict=False)
    for number, (pick, figure) in enumerate(picks, 1):
        row = table(pick, pair.first.summary).loc[f"Without reference {number}"]
        assert figure == " against ".join(row)
    assert number == 3


def test_the_marginal_swap_is_of_two_named_sentences_and_fills_nothing_up():
    # Sentence 2 has four words, so a refill to the budget of five would add sentence 3.
    findings = diagnosis(story(CREWS, words=5), "lead", "frequency").findings
    (claim,) = (each for each in findings if "marginal" in each.kind)
    assert [summary.indices for summary in claim.summaries] == [(0,), (1,)]
    assert claim.text.endswith("its lowest-ranked, Lead would still score 0.00.")


def test_plain_functions_are_sides_even_with_one_name():
    analysis = story(FLOODS)
    found = diagnosis(analysis, lambda _: [0, 0, 1, 1], lambda _: [1, 1, 0, 0])
    assert found.headline.startswith("Lambda (first) loses to Lambda (second) by 71.43")
    assert found.findings[0].title == "Lambda (first) misses the opening sentence"


def test_a_sentences_place_shows_the_digits_that_decide_or_the_tie_rule():
    def close(_):
        return [0.11301, 0.113, 0.2, 0.113]

    analysis = story(FLOODS)
    assert placing(analysis, 1, close).text == (
        "Close does not take sentence 2. It ranks it 3 of 4. Its value is 0.113, and sentence 1, "
        "the last one in, has 0.11301."
    )
    assert "“earlier sentence first”" in placing(analysis.changed(sentences=3), 3, close).text
    for side in [*METHODS, 0]:
        for index in range(4):
            check_claim(placing(analysis, index, side), analysis.document)


def test_no_sentence_left_out_is_shown_with_a_better_value_than_the_last_one_in(analysis):
    for method in (each for each in METHODS.values() if each.orders_by_value):
        for index in set(range(len(analysis.document.sentences))) - set(analysis.indices(method)):
            *_, own, other = placing(analysis, index, method).figures.values()
            ahead = (
                float(own) < float(other) if method.lower_is_better else float(own) > float(other)
            )
            assert not ahead, (method, index)


def test_a_slow_metric_is_asked_for_few_summaries(samples):
    judged = []

    def short(summary, references):
        judged.append(summary)
        return 1 / (1 + len(summary))

    analysis = nmfcore.analyze(samples["orchard-water"], sentences=9, best_metric=short)
    found = shapley.gap_shares(analysis, "random", "lead")
    assert len(found.sentences) > 11 and len(judged) < 300
    assert found.shares.sum() == pytest.approx(contest(analysis, "random", "lead").gap)


def test_the_diagnosis_names_each_cause_whichever_side_lost():
    analysis = story(FLOODS, "Floods closed a coast road.")
    lost, won = diagnosis(analysis, "frequency", "lead"), diagnosis(analysis, "lead", "frequency")
    assert lost.verdict == "real" and won.headline.startswith("Lead beats Frequency by 75.00")
    assert list(map(str, lost.findings)) == list(map(str, won.findings))
    assert [finding.title for finding in lost.findings] == [
        "Frequency misses the opening sentence",
        "Word counting prefers other sentences",
        "Frequency takes later sentences",
        "Frequency repeats itself more",
        "One marginal sentence does the damage",
        "Measured in other ways",
    ]
    assert lost.findings[0].text.startswith(
        "With sentence 1 in place of sentence 3, Frequency would gain 66.67 (from 0.00 to 66.67)."
    )
    causes = ("missed sentence", "word counting", "position", "repetition", "marginal sentence")
    assert outcome(analysis, "frequency", "lead").causes == causes


def test_crowding_is_named_only_where_later_words_come_in():
    def claims(values):
        analysis = story(CREWS, words=6)
        return {each.kind: each for each in diagnosis(analysis, values, "frequency").findings}

    # Sentence 1 leaves room for one word of sentence 3, which has both hits.
    assert claims(lambda _: [2, 0, 1, 0])["crowding"].text == (
        "Without sentence 1, Lambda would gain 33.33 (from 33.33 to 66.67). "
        "It pushes 3 later words past the truncation at 6 words."
    )
    assert "crowding" not in claims(lambda _: [2, 1, 0, 0])


def test_under_precision_a_useless_last_sentence_is_weak_and_crowds_nothing():
    document = nmfcore.Document("story", "", SENTENCES, (FLOODS,)).with_output("one", SENTENCES[0])
    analysis = nmfcore.analyze(document, words=9, measure="precision")
    assert outcome(analysis, "lead", "one").causes[0] == "weak sentence"


def test_no_cause_is_named_that_the_numbers_do_not_show():
    found = diagnosis(story(CREWS), "lead", "frequency")
    assert found.verdict == "unconfirmed"
    titles = ["Lead misses sentence 3", "One marginal sentence does the damage"]
    assert [finding.title for finding in found.findings] == titles


def test_equal_summaries_and_equal_scores_have_no_loser():
    assert diagnosis(story(CREWS), "lead", "lead").verdict == "same"
    level = diagnosis(story("Floods and mud."), "lead", "frequency")
    assert (level.verdict, level.findings) == ("level", ())


@pytest.mark.parametrize("settings", [{}, {"cut": False, "best_metric": "rougeL"}, {"words": 1}])
def test_every_method_can_be_diagnosed(analysis, settings):
    for side in [*METHODS, 3]:
        pair = contest(analysis.changed(**settings), side)
        text = str(diagnosis(analysis.changed(**settings), side))
        assert text.startswith(pair.first.label) and f"{100 * pair.first.quality:.2f}" in text


def test_the_figures_draw_the_numbers():
    analysis = story(FLOODS, CREWS)
    behind, ahead = valid(losses.check_chart(analysis, "frequency", "lead")).data
    assert (behind.name, ahead.name) == ("Frequency ahead", "Lead ahead")
    assert behind.x == pytest.approx([-200 / 3]) and ahead.x[0] == pytest.approx(30)
    own, others = valid(losses.share_chart(analysis, "frequency", "lead")).data
    assert own.x == pytest.approx([-10, -10]) and others.x == pytest.approx([40, 10])
    bars = valid(losses.content_chart(analysis, {"Lead": (0, 1)})).data
    assert [bar.x[0] for bar in bars] == pytest.approx([50, 20, 30])
    table = loss_tables.difference_table(analysis, "frequency", "lead")
    assert table["Only in"].tolist() == ["Lead", "Lead", "Frequency", "Frequency"]
    assert table["Share"].tolist() == ["+40.00", "+10.00", "−10.00", "−10.00"]
    assert table["Alone"].tolist() == ["+40.00", "+10.00", "0.00", "0.00"]


def test_markup_stays_text_in_the_share_chart():
    marked = ("<b>Floods</b> cost $5 %{x}.", *SENTENCES[1:])
    chart = losses.share_chart(story(FLOODS, sentences=marked), "frequency", "lead")
    escaped = "&lt;b&gt;Floods&lt;/b&gt; cost &#36;5 %&#123;x}."
    assert f"1 {escaped}" in chart.layout.yaxis.ticktext
    assert any(escaped in hover for hover in chart.data[1].customdata)
