"""Every sentence on Ranks, Combiners and Compare, checked against a plain recount."""

import random
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import nmfcore
from nmfcore.diagnose.ensemble import combiner_claims, comparison_claims, rank_claims
from nmfcore.diagnose.ensemble.working import deciding_digits, working
from tests.claims import check_claim, plain_quality

REPEATS = "Owls hunt mice. Owls hunt mice. Rain fell on the hills. Owls hunt mice. Mice hide."
CHOICES = {
    "models": [1, 2, 7, 12],
    "seed": range(50),
    "topics": [None, None, 2, 4],
    "rescale": [False, False, True],
    "score": ["tr", "tr", "tp", "grs"],
    "weighting": ["boolean", "count", "tfidf"],
    "diversity": ["fixed", "drawn"],
    "measure": ["recall", "precision", "f"],
    "ranking_k": ["summary", "topics"],
    "ranking_ties": ["score", "shuffle", "earlier", "later"],
    "cut": [True, False],
}
BUDGETS = [{"words": 100}, {"words": 3}, {"words": 5000}, {"sentences": 1}, {"sentences": 12}]


def shortness(summary, references):
    return -len(summary) / 7


def coarse(analysis):
    return (analysis.scores.mean(axis=0) * 10).round()


def drawn(samples, seed):
    generator = random.Random(seed)
    settings = {name: generator.choice(list(values)) for name, values in CHOICES.items()}
    settings["best_metric"] = generator.choice(["rouge1", "rouge2", shortness])
    if seed % 10 == 0:
        settings |= generator.choice([{"loss": "kl"}, {"sparsity": 0.01}]) | {"topics": 3}
    repeats = nmfcore.Document.from_text(REPEATS, ["Owls hunt mice in the rain."])
    documents = [repeats, *(each for each in samples.values() if len(each.sentences) < 40)]
    budget = generator.choice([BUDGETS[0], *BUDGETS])
    return nmfcore.analyze(generator.choice(documents), plugins=[coarse], **settings, **budget)


@pytest.fixture(scope="module", params=range(30))
def any_analysis(request, samples):
    return drawn(samples, request.param)


def number(claim, name):
    return float(claim.figures[name].replace(",", "").replace("−", "-"))


def named(claim, name):
    """The sentences that a figure lists, or how many they are."""
    if name in claim.figures:
        return [int(each) - 1 for each in re.findall(r"\d+", claim.figures[name])]
    return int(claim.figures.get(f"{name}: how many", 0))


def same_sentences(claim, name, expected):
    return named(claim, name) in (sorted(expected), len(expected))


def test_claims_about_ranks(any_analysis):
    analysis = any_analysis
    ranks = analysis.ranks.T.tolist()
    ranges = [max(each) - min(each) for each in ranks]
    movers = [at for at, each in enumerate(ranges) if each == max(ranges)]
    moved = rank_claims.movement(analysis)
    assert ("moves most" in moved.text) == (max(ranges) > 0 and len(movers) == 1)
    assert ("move most" in moved.text) == (max(ranges) > 0 and len(movers) > 1)
    if max(ranges):
        name = f"Sentence{'s' if len(movers) > 1 else ''} with the widest range"
        assert same_sentences(moved, name, movers)

    takers = Counter(at for summary in analysis.base_summaries for at in summary)
    boundary = rank_claims.boundary(analysis)
    partly = sum(count < analysis.size for count in takers.values())
    assert int(boundary.figures.get("Sentences in only some summaries", 0)) == partly
    summaries = enumerate(analysis.base_summaries)
    ends = Counter(max(ranks[at][model] for at in summary) for model, summary in summaries)
    assert ends[number(boundary, "Most frequent selection boundary")] == max(ends.values())
    assert ("every summary ends" in boundary.text) == (len(ends) == 1)

    repeated = rank_claims.repetition(analysis)
    counts = sorted(Counter(analysis.base_summaries).values())
    assert ("the most frequent was" in repeated.text) == (counts[-1] > [0, *counts][-2] > 0)
    each = [rank_claims.sentence_ranks(analysis, at) for at in range(len(ranks))]
    for at, claim in enumerate(each):
        assert number(claim, "Summaries that hold it") == takers[at]
        assert ("every base summary" in claim.text) == (takers[at] == analysis.size)
    for claim in (moved, boundary, repeated, *each):
        check_claim(claim, analysis.document)


def test_claims_about_combiners(any_analysis):
    analysis = any_analysis
    sentences = analysis.document.sentences
    budget = analysis.settings.budget
    chosen = [set(analysis.indices(method)) for method in analysis.combiners]
    differ = combiner_claims.disagreement(analysis)
    check_claim(differ, analysis.document)
    contested = set.union(*chosen) - set.intersection(*chosen)
    assert ("the same summary" in differ.text) == (not contested)
    assert same_sentences(differ, "Taken by only some", contested)
    for method in analysis.combiners:
        ranking = analysis.ranking(method)
        taken = [at for at in ranking.order if at in analysis.indices(method)]
        costs = [len(sentences[at].split()) if budget.unit == "words" else 1 for at in taken]
        stop = combiner_claims.stopping(analysis, method)
        assert ("runs out" in stop.text) == (sum(costs) < budget.size)
        assert sum(costs[:-1]) < budget.size
        if "Words with it" in stop.figures:
            assert named(stop, "Last taken") == taken[-1:]
            assert number(stop, "Words before it") == sum(costs[:-1])
            assert number(stop, "Words with it") == sum(costs)
        last = combiner_claims.last_place(analysis, method)
        texts = {sentences[at] for at in taken}
        waiting = [at for at in ranking.order if sentences[at] not in texts]
        assert same_sentences(last, "Next in line", waiting[:1])
        if waiting:
            pair = (taken[-1], waiting[0])
            ours, theirs = (number(last, f"Value of sentence {at + 1}") for at in pair)
            is_tie = ranking.values[pair[0]] == ranking.values[pair[1]]
            assert (last.kind == "tie") == is_tie == (ours == theirs)
            assert is_tie or (ours < theirs) == method.lower_is_better
            assert "own order" not in last.text
        for claim in (stop, last, combiner_claims.method_note(analysis, method)):
            check_claim(claim, analysis.document)


def test_claims_about_scores(any_analysis):
    analysis = any_analysis
    document = analysis.document

    def replayed(indices):
        text = [document.sentences[at] for at in indices]
        return round(plain_quality(text, document.references, analysis.settings), 10)

    base = list(map(replayed, analysis.base_summaries))
    ours = replayed(analysis.indices(coarse))
    verdict = comparison_claims.verdict(analysis, coarse)
    words = re.findall("above|below|level", verdict.text)
    others = (replayed(analysis.indices("nmf-tr")), max(base))
    assert words == [["level", "above", "below"][int(np.sign(ours - each))] for each in others]

    position = comparison_claims.position(analysis, coarse)
    assert number(position, "Lower scores") == sum(each < ours for each in base)
    assert number(position, "Higher scores") == sum(each > ours for each in base)

    control = comparison_claims.control(analysis)
    assert number(control, "Distinct random summaries") == len(set(analysis.base_summaries))
    best = max(map(replayed, analysis.random_summaries))
    assert control.summaries[1].quality == pytest.approx(best)

    separation = comparison_claims.separation(analysis)
    assert (separation.kind == "equal scores") == (len(set(base)) == 1)
    if "Summaries at the best end that agree on it" in separation.figures:
        [sentence] = named(separation, "Sentence")
        holds = [sentence in summary for summary in analysis.base_summaries]
        for end, sign in (("best", -1), ("worst", 1)):
            count = int(number(separation, f"Summaries at the {end} end that agree on it"))
            order = sorted(range(analysis.size), key=lambda model: sign * base[model])
            expected = (end == "best") == (separation.kind == "helps")
            assert {holds[model] for model in order[:count]} == {expected}
            assert base[order[count - 1]] != base[order[count]]  # no tie decides who is among them
            assert bool(re.search(f"is in [^,]*{end} base", separation.text)) == expected
    for claim in (verdict, position, control, separation):
        check_claim(claim, document)


def test_a_sentence_past_the_usual_boundary_can_be_in_every_summary(samples):
    analysis = nmfcore.analyze(samples["river-accord"])
    usual = number(rank_claims.boundary(analysis), "Most frequent selection boundary")
    claim = rank_claims.sentence_ranks(analysis, 3)
    assert number(claim, "Worst rank") > usual and "is in every base summary" in claim.text


def test_near_ties_show_the_digits_that_decide(samples):
    analysis = nmfcore.analyze(samples["harbor-storm"], models=2)

    def close(analysis):
        return [0.113004, 0.112984, 0.3, *[0.05] * 25]

    assert working(analysis, close).texts[:4] == ("0.3000", "0.11300", "0.11298", "0.0500")
    claim = combiner_claims.last_place(analysis.changed(sentences=2), close)
    assert claim.kind == "ahead" and "0.11300 against 0.11298" in claim.text


def test_written_values_compare_as_the_values_do():
    generator = np.random.default_rng(0)
    for _ in range(200):
        nudges = generator.choice([0, 1, -1], 6) * 10.0 ** generator.integers(-18, 0, 6)
        values = [*(0.11295 + nudges), 0.0, 1e-300, -np.inf]
        texts = deciding_digits(values, 4)
        read = [float(text.replace("−", "-").replace("∞", "inf")) for text in texts]
        for first, second in combinations(range(len(values)), 2):
            assert (read[first] < read[second]) == (values[first] < values[second])


def test_a_skipped_repeat_is_named():
    analysis = nmfcore.analyze(nmfcore.Document.from_text(REPEATS), 3, sentences=2)
    text = combiner_claims.stopping(analysis, "lead").text
    assert "after sentence 3, at rank 3" in text and "skips sentence 2," in text


def test_growth_is_worded_from_its_repeats(analysis):
    repeats = [set(analysis.changed(run=run).indices(coarse)) for run in range(5)]
    overlap = np.mean([len(a & b) / len(a | b) for a, b in combinations(repeats, 2)])
    claim = combiner_claims.steadiness(analysis, coarse)
    check_claim(claim, analysis.document)
    assert f"{overlap:.0%} with 20 models" in claim.text
    assert " and " not in combiner_claims.steadiness(analysis.changed(models=1)).text


def test_coverage_is_called_supervised(analysis):
    assert "Coverage is supervised" in comparison_claims.verdict(analysis, "coverage").text
    assert "(supervised)" in comparison_claims.position(analysis, "coverage").text
    assert "supervised" not in comparison_claims.verdict(analysis).text
    assert comparison_claims.supervision(analysis.combiners) is None
