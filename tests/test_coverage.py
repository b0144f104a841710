import json
from dataclasses import asdict, replace
from itertools import combinations

import numpy as np
import pytest

from benchmarks import tune_coverage
from nmfcore import Document, InputError
from nmfcore.analysis import Analysis
from nmfcore.methods.coverage import plan_of
from nmfcore.methods.coverage.marks import Marks
from nmfcore.methods.coverage.model import PARAMETERS_FILE, shipped
from nmfcore.methods.coverage.search import Objective, greedy, knapsack
from nmfcore.methods.coverage.terms import Terms
from nmfcore.settings import INGREDIENTS, Budget

PARTS = ("Steps", "Priors", "Word weights", "Pair weights", "Ingredients", "Beside Lead")


def document_of(*sentences, **fields):
    return Document("d", "", sentences, **fields)


def chosen(document, **settings):
    return Analysis(document).changed(**settings).indices("coverage")


def random_objective(seed, vocabulary):
    generator = np.random.default_rng(seed)
    words = [generator.integers(vocabulary, size=n) for n in generator.integers(1, 9, 9)]
    terms = Terms.of(document_of(*(" ".join(map(str, each)) for each in words)))
    worth = generator.random((len(terms.stems) + len(terms.pairs[0]), 3))
    return Objective.of(terms, -np.sort(-worth))


@pytest.fixture(scope="module")
def articles(samples):
    return [d for d in samples.values() if d.references and len(d.sentences) > 12]


def test_references_change_nothing(articles):
    for document in articles:
        misleading = replace(document, references=(document.sentences[-1],))
        assert chosen(document) == chosen(replace(document, references=())) == chosen(misleading)


def test_it_beats_lead_and_nmf_tr_on_the_samples(articles):
    def mean(method):
        return np.mean([Analysis(d).summary(method).rouge.rouge1.recall for d in articles])

    assert mean("coverage") > max(mean("lead"), mean("nmf-tr"))


def test_the_seed_hardly_matters(articles):
    assert sum(chosen(d) != chosen(d, seed=7) for d in articles) <= 1


@pytest.mark.parametrize("words", [1, 17, 100, 333, 1001])
def test_the_shared_rule_takes_just_what_was_planned(articles, words):
    for document in articles[:4]:
        analysis = Analysis(document).changed(words=words)
        plan, count = plan_of(analysis), analysis.selector.words
        assert analysis.indices("coverage") == tuple(sorted(plan.chosen))
        assert sorted(plan.ranking.order) == list(range(len(document.sentences)))
        everything = count(set(analysis.selector.originals))
        assert count(plan.chosen[:-1]) < min(words, everything) <= count(plan.chosen)


def test_a_sentence_budget_gives_that_many(articles):
    assert [len(chosen(articles[0], sentences=size)) for size in (1, 4)] == [1, 4]


def test_value_worked_by_hand():
    terms = Terms.of(document_of("red fox red", "fox den"))
    # red, fox, den; then "red fox", "fox red", "fox den"
    worth = np.array([[8, 1], [4, 2], [16, 0], [0.5, 0], [0.25, 0], [0.125, 0]])
    objective = Objective.of(terms, worth)
    assert objective.alone().tolist() == [13.75, 20.125]
    assert objective.value([1, 0], None) == 13.75 + 2 + 16 + 0.125
    assert objective.value([1, 0], 4) == 13.75 + 2


@pytest.mark.parametrize("seed", range(10))
def test_lazy_greedy_equals_plain_greedy(seed):
    objective, taken = random_objective(seed, 8), []
    scale = objective.lengths**-0.8
    for step in greedy(objective, scale, range(9), Budget(5, "sentences")):
        before, left = objective.value(taken, None), set(range(9)) - set(taken)
        merits = sorted((objective.value([*taken, s], None) - before) * scale[s] for s in left)
        assert step.merit == pytest.approx(merits[-1])
        assert step.merit == pytest.approx(step.gain * scale[step.sentence])
        taken.append(step.sentence)
    assert len(set(taken)) == 5


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("vocabulary", "share"), [(10**9, 1 - 1e-9), (8, 0.95)])
def test_search_is_exact_without_overlap_and_close_with_it(seed, vocabulary, share):
    objective, limit = random_objective(seed, vocabulary), 15
    subsets = (list(s) for size in range(1, 10) for s in combinations(range(9), size))
    lengths = objective.lengths
    allowed = [s for s in subsets if lengths[s[:-1]].sum() < limit <= lengths[s].sum()]
    found = list(knapsack(objective, range(9), limit))
    assert found in allowed
    assert objective.value(found, limit) >= share * max(objective.value(s, limit) for s in allowed)


def test_a_restatement_loses_to_new_content():
    document = document_of(
        "Floods closed the harbor bridge in Averly.",
        "Floods closed the harbor bridge in Averly again.",
        "Ferries will carry commuters until engineers finish repairs.",
    )
    assert 2 in chosen(document, sentences=2)
    assert chosen(document, sentences=2, coverage_without="redundancy") == (0, 1)


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "``{}''", "„{}“", "« {} »", "‘{}’"])
def test_quotations_are_found_in_any_style(marks):
    terms = Terms.of(document_of(f"Before {marks.format('one two three')} after.", "Later."))
    assert Marks.of(terms).quoted.tolist() == [False, True, True, True, False, False]


def test_an_unclosed_quotation_ends():
    terms = Terms.of(document_of('"One.', "Two.", "Three.", "Four."))
    assert Marks.of(terms).quoted.tolist() == [True, True, True, False]


@pytest.mark.parametrize("name", INGREDIENTS)
def test_every_switch_has_an_effect(analysis, name):
    on, off = plan_of(analysis), plan_of(analysis.changed(coverage_without=name.upper()))
    assert on.chosen != off.chosen if name == "search" else (on.merits != off.merits).any()


def test_an_unknown_ingredient_is_refused(analysis):
    with pytest.raises(InputError, match="salt"):
        analysis.changed(coverage_without="salt").summary("coverage")


def test_a_full_rank_consensus_is_the_plain_count():
    plan = plan_of(Analysis(document_of("Rain fell.", "Rain stopped.")))
    assert plan.features.consensus == pytest.approx([2, 1, 1], abs=0.01)


@pytest.mark.parametrize(
    "document",
    [
        document_of("Thunder"),
        document_of("x y.", "z"),
        document_of("Rain.", "—", "Snow."),
        document_of("Река вышла из берегов.", "Мост закрыт.", language="ru"),
        document_of("Tre ord här.", "Två ord.", language="und"),
    ],
)
@pytest.mark.parametrize("off", [(), tuple(INGREDIENTS)])
@pytest.mark.filterwarnings("error")
def test_a_short_document_is_its_own_summary(document, off):
    analysis = Analysis(document).changed(coverage_without=off)
    assert analysis.summary("coverage").sentences == document.sentences
    assert np.isfinite(analysis.ranking("coverage").values).all()


def test_repeats_are_taken_once_and_no_terms_is_refused():
    assert chosen(document_of("Rain fell.", "RAIN FELL.", "Snow came.")) == (0, 2)
    with pytest.raises(InputError, match="No terms"):
        chosen(document_of("So it was."))


def test_tuning_fits_the_features_that_ship(articles):
    examples = list(tune_coverage.examples_of("News", articles, 0, 3, words=100))
    fitted = tune_coverage.fit_models(examples)
    assert {model: list(names) for model, names in fitted.items()} == {
        model: list(names) for model, names in shipped().coefficients.items()
    }
    assert fitted["sentences"]["position: log depth"] < 0 < fitted["pairs"]["counts: log count"]
    assert asdict(shipped()) == json.loads(PARAMETERS_FILE.read_text("utf-8"))


def test_a_fold_never_learns_from_its_documents_or_their_neighbours(articles):
    examples = list(tune_coverage.examples_of("News", articles, 1, 3, words=100))
    for at, example in enumerate(examples):
        assert all(example.held_out_in in e.barred_from for e in examples[max(at - 1, 0) : at + 2])
    assert examples[0].held_out_in not in examples[-1].barred_from
