"""What is said about Coverage is the selection that ran."""

import re

import numpy as np
import plotly.graph_objects as go
import pytest

import nmfcore
from nmfcore.diagnose import coverage
from nmfcore.diagnose.errors import coverage_claims as claims
from nmfcore.diagnose.errors.placing import placing
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.figures import coverage as charts
from nmfcore.methods.coverage import plan_of
from nmfcore.settings import INGREDIENTS
from tests.claims import check_claim


def every_claim(analysis):
    makers = (claims.choice_claim, claims.nmf_claim, claims.rule_claim, claims.search_claim)
    return [claim for make in makers if (claim := make(analysis))]


def test_the_ablation_shows_what_the_switches_do(analysis):
    for row in coverage.ablation(analysis)[1:].to_dict("records"):
        summary = analysis.changed(coverage_without=row["Without"]).summary("coverage")
        assert row["Sentences"] == ", ".join(str(index + 1) for index in summary.indices)
        assert row["ROUGE-1"] == pytest.approx(100 * summary.rouge.rouge1.recall)


def test_the_ablation_names_what_is_off_and_skips_what_did_not_run(analysis):
    names = coverage.ablation(analysis.changed(coverage_without="position", sentences=3))["Without"]
    assert names[:2].tolist() == ["position, trust", "also counts"]
    assert not {"nothing", "also trust", "also search"} & set(names)


@pytest.mark.parametrize(
    ("off", "words"),
    [
        ("pairs", "pair of words"),
        ("length", "its length"),
        ("redundancy", "already covered"),
        ("nmf", "nmf consensus"),
        ("search", "the search"),
        ("title", "title"),
    ],
)
def test_an_ingredient_that_is_off_is_not_described(analysis, off, words):
    def everything_said(shown):
        tables = (coverage.greedy_steps, coverage.sentence_priors, coverage.term_weights)
        columns = [column for table in tables for column in table(shown).columns]
        texts = [claim.text for claim in (*every_claim(shown), placing(shown, 0, "coverage"))]
        return re.sub("It ran without.*?\\.", "", " ".join(columns + texts)).lower()

    assert words in everything_said(analysis)
    assert words not in everything_said(analysis.changed(coverage_without=off))


@pytest.mark.parametrize("off", [(), ("length",), ("redundancy", "nmf"), tuple(INGREDIENTS)])
def test_a_sentence_never_offers_more_than_the_one_that_was_taken(samples, off):
    for document in list(samples.values())[:5]:
        analysis = nmfcore.analyze(document, coverage_without=off)
        plan = plan_of(analysis)
        greedy = {step.sentence: step.merit for step in plan.steps}
        for claim in every_claim(analysis):
            check_claim(claim, document)
        for index in range(len(document.sentences)):
            claim = placing(analysis, index, "coverage")
            check_claim(claim, document)
            own, other = map(
                float, re.search(r"of ([\d.]+), and .*, ([\d.]+)\.", claim.text).groups()
            )
            assert (
                own == pytest.approx(greedy[index], rel=1e-3) if index in greedy else own <= other
            )
            assert own >= other or index not in greedy
            assert ("Coverage takes" in claim.text) == (index in analysis.indices("coverage"))
            assert ("The search" in claim.text) == ((index in greedy) != (index in plan.chosen))


def test_every_comparison_says_that_coverage_is_supervised(analysis):
    for sides in [("coverage", "lead"), ("random", "coverage"), ("coverage", "coverage")]:
        assert diagnosis(analysis, *sides).headline.count("Coverage is supervised") == 1
    assert "supervised" in claims.choice_claim(analysis).text


def test_the_pulls_add_up_to_each_words_log_odds(analysis):
    frame = coverage.term_weights(analysis.changed(coverage_without="title"))
    log_odds = np.log(frame["Chance %"] / (100 - frame["Chance %"]))
    pulled = frame.loc[:, "Base":].sum(axis=1)
    assert pulled.to_numpy() == pytest.approx((log_odds - log_odds.mean()).to_numpy(), abs=1e-6)


def test_figures_show_the_plan(analysis):
    def validated(figure):
        return go.Figure(figure.to_dict()).data

    plan = plan_of(analysis)
    assert validated(charts.step_chart(analysis))[0].x == tuple(step.gain for step in plan.steps)
    taken = validated(charts.prior_chart(analysis))[0].x
    assert [at for at, prior in enumerate(taken) if prior is not None] == sorted(plan.chosen)
    covered, missed = validated(charts.weight_chart(analysis, pairs=True))
    assert (covered.x[0] or missed.x[0]) == pytest.approx(100 * plan.weights.pairs.chance.max())
