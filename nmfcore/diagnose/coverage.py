"""What made `coverage` choose as it did: its weights, its steps, and each ingredient's part."""

from typing import Any

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, remembered
from nmfcore.methods.coverage import Plan, plan_of
from nmfcore.methods.coverage.ingredients import switched_off
from nmfcore.methods.coverage.model import Estimate, ingredient_of, shipped
from nmfcore.methods.coverage.plan import make_plan
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.settings import INGREDIENTS
from nmfcore.support.wording import numbers

_NAMED_TERMS = 6  # of those that a step newly covers


@remembered
def coverage_plan(analysis: Analysis) -> Plan:
    return plan_of(analysis)


@remembered
def term_names(analysis: Analysis) -> tuple[str, ...]:
    """Every word's stem, then every pair's two."""
    terms = coverage_plan(analysis).features.terms
    pairs = zip(*terms.pairs[:2], strict=True)
    return (*terms.stems, *(f"{terms.stems[a]} {terms.stems[b]}" for a, b in pairs))


def pulls(estimate: Estimate) -> dict[str, np.ndarray]:
    """By ingredient: how far it moves each item's log odds from the document's mean."""
    moved = estimate.parts - estimate.parts.sum(axis=0) / max(len(estimate.parts), 1)
    sources = np.array([ingredient_of(feature).capitalize() for feature in estimate.features])
    return {
        name.replace("Nmf", "NMF"): moved[:, sources == name].sum(axis=1)
        for name in dict.fromkeys(sources.tolist())
    }


@remembered
def sentence_priors(analysis: Analysis) -> pd.DataFrame:
    """Every sentence's prior, what moved it, and what the sentence is worth on its own."""
    plan, sentences = coverage_plan(analysis), analysis.document.sentences
    columns = {
        "Sentence": np.arange(1, len(sentences) + 1),
        "Chosen": np.isin(np.arange(len(sentences)), plan.chosen),
        "Words": plan.objective.lengths,
        "Weight": plan.objective.alone(),
        "For its length": plan.merits,
        "Prior %": 100 * plan.weights.sentences.chance,
    }
    moved = {name: pull for name, pull in pulls(plan.weights.sentences).items() if name != "Base"}
    return pd.DataFrame(columns | moved | {"Text": sentences})


@remembered
def term_weights(analysis: Analysis, pairs: bool = False) -> pd.DataFrame:
    """Every word's or pair's chance of being in an abstract and what moved it, highest first."""
    plan = coverage_plan(analysis)
    terms, weights = plan.features.terms, plan.weights
    estimate = weights.pairs if pairs else weights.words
    rows = slice(len(terms.stems), None) if pairs else slice(len(terms.stems))
    columns = {
        "Term": term_names(analysis)[rows],
        "Chance %": 100 * estimate.chance,
        "Covered": plan.objective.read(plan.chosen, analysis.settings.budget.words)[rows] > 0,
        "Occurrences": np.bincount(terms.pairs[2]) if pairs else terms.counts,
    }
    if not pairs:
        columns |= {
            "Stop word": ~terms.content,
            "Twice %": 100 * weights.uses[:, 1],
            "Plain count": terms.A.sum(axis=1).astype(int),
            "NMF consensus": plan.features.consensus,
        }
    frame = pd.DataFrame(columns | pulls(estimate))
    return frame.sort_values("Chance %", ascending=False, kind="stable", ignore_index=True)


@remembered
def greedy_steps(analysis: Analysis) -> pd.DataFrame:
    """The greedy pass, and whether each of its sentences outlived the search."""
    plan, names = coverage_plan(analysis), term_names(analysis)
    objective, content = plan.objective, plan.features.terms.content
    uses, alone, rows = objective.unused(), objective.alone(), []
    for number, step in enumerate(plan.steps, 1):
        held = np.unique(objective.term[objective.span(step.sentence)])
        new = [term for term in held[held < len(content)] if content[term] and not uses[term]]
        new.sort(key=lambda term: -objective.worth[term, 0])
        objective.take(step.sentence, uses)
        rows.append(
            {
                "Step": number,
                "Sentence": step.sentence + 1,
                "Kept": step.sentence in plan.chosen,
                "Words": objective.lengths[step.sentence],
                "New weight": step.gain,
                "Already covered": max(alone[step.sentence] - step.gain, 0.0),
                "For its length": step.merit,
                "Runner-up": "" if step.runner_up is None else str(step.runner_up + 1),
                "Heaviest new words": ", ".join(names[term] for term in new[:_NAMED_TERMS]),
                "Text": analysis.document.sentences[step.sentence],
            }
        )
    return pd.DataFrame(rows)


@remembered
def without(analysis: Analysis, ingredient: str) -> tuple[int, ...]:
    """The summary with one more ingredient off."""
    other = analysis.changed(coverage_without=(*analysis.settings.coverage_without, ingredient))
    return tuple(sorted(make_plan(other, coverage_plan(analysis).features, shipped()).chosen))


@remembered
def ablation(analysis: Analysis) -> pd.DataFrame:
    """The summary as it is, then without each ingredient that is on."""
    off, whole = switched_off(analysis.settings), tuple(sorted(coverage_plan(analysis).chosen))
    summaries = {"nothing": whole} | {n: without(analysis, n) for n in INGREDIENTS if n not in off}
    columns: dict[str, Any] = {
        "Without": list(summaries),
        "Sentences": [numbers(summary) for summary in summaries.values()],
    }
    if analysis.document.references:
        metric = analysis.settings.best_metric
        recalls = 100 * analysis.scorer.values(summaries.values(), metric)
        columns |= {ROUGE_METRICS[metric]: recalls, "Gain": recalls - recalls[0]}
    return pd.DataFrame(columns | {"What it does": [INGREDIENTS.get(n, "") for n in summaries]})


def nmf_verdict(analysis: Analysis) -> str:
    """Whether the NMF consensus does anything here that plain counts don't."""
    if "nmf" in switched_off(analysis.settings):
        return "The NMF consensus is switched off: plain counts stand in for it."
    whole, plain = tuple(sorted(coverage_plan(analysis).chosen)), without(analysis, "nmf")
    if whole == plain:
        return "The NMF consensus adds nothing here: plain counts give the same summary."
    if not analysis.document.references:
        return f"With plain counts for the NMF consensus, it would take sentences {numbers(plain)}."
    metric = analysis.settings.best_metric
    ours, theirs = 100 * analysis.scorer.values([whole, plain], metric)
    verdict = "helps here" if ours > theirs else "adds nothing here"
    scores = f"{ROUGE_METRICS[metric]} is {ours:.2f} with it and {theirs:.2f} with plain counts"
    return f"The NMF consensus {verdict}: {scores}."


def search_verdict(analysis: Analysis) -> str:
    """What became of the greedy summary."""
    plan, limit = coverage_plan(analysis), analysis.settings.budget.words
    first = sorted(step.sentence for step in plan.steps)
    if first == sorted(plan.chosen):
        return "These steps give the summary."
    before, after = (plan.objective.value(summary, limit) for summary in (first, plan.chosen))
    return (
        f"These steps cover a weight of {before:.1f} within {limit} words. The search then found "
        f"sentences {numbers(sorted(plan.chosen))}, which cover {after:.1f}."
    )
