"""What made `coverage` choose as it did, as tables. They leave out the ingredients that are off."""

from typing import Any

import numpy as np
import pandas as pd

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import column_name
from nmfcore.diagnose.errors.coverage_claims import coverage_plan, searches, without
from nmfcore.methods.coverage.ingredients import switched_off
from nmfcore.methods.coverage.model import Estimate, ingredient_of
from nmfcore.settings import INGREDIENTS
from nmfcore.support.wording import numbers

_NAMED_TERMS = 6  # of those that a step newly covers
_COLUMNS_OF = {
    "length": ("For its length",),
    "nmf": ("NMF consensus",),
    "redundancy": ("Twice %", "Already covered"),
}


def _frame(analysis: Analysis, columns: Any) -> pd.DataFrame:
    off = switched_off(analysis.settings)
    unused = [column for name in off for column in _COLUMNS_OF.get(name, ())]
    return pd.DataFrame(columns).drop(columns=unused, errors="ignore")


@remembered
def _term_names(analysis: Analysis) -> tuple[str, ...]:
    """Every word's stem, then every pair's two."""
    terms = coverage_plan(analysis).features.terms
    pairs = zip(*terms.pairs[:2], strict=True)
    return (*terms.stems, *(f"{terms.stems[a]} {terms.stems[b]}" for a, b in pairs))


def _pulls(analysis: Analysis, estimate: Estimate) -> dict[str, np.ndarray]:
    """By ingredient that is on: how far it moves each item's log odds from the document's mean."""
    moved = estimate.parts - estimate.parts.sum(axis=0) / max(len(estimate.parts), 1)
    sources = np.array([ingredient_of(feature) for feature in estimate.features])
    return {
        name.capitalize().replace("Nmf", "NMF"): moved[:, sources == name].sum(axis=1)
        for name in dict.fromkeys(sources.tolist())
        if name not in switched_off(analysis.settings)
    }


@remembered
def sentence_priors(analysis: Analysis) -> pd.DataFrame:
    """Coverage's prior for every sentence, and what the sentence is worth on its own.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each sentence. A column named after an ingredient says how far that moves the
        prior's log odds from the document's mean.
    """
    plan = coverage_plan(analysis)
    sentences = analysis.document.sentences
    columns = {
        "Sentence": np.arange(1, len(sentences) + 1),
        "Chosen": np.isin(np.arange(len(sentences)), plan.chosen),
        "Words": plan.objective.lengths,
        "Weight": plan.objective.alone(),
        "For its length": plan.merits,
        "Prior %": 100 * plan.weights.sentences.chance,
    }
    pulls = _pulls(analysis, plan.weights.sentences)
    del pulls["Base"]  # the same for every sentence
    return _frame(analysis, columns | pulls | {"Text": sentences})


@remembered
def term_weights(analysis: Analysis, pairs: bool = False) -> pd.DataFrame:
    """Coverage's estimate of each word's chance of being in an abstract.

    Parameters
    ----------
    analysis : Analysis
    pairs : bool, default False
        Pairs of adjacent words instead. There are none if that ingredient is off.

    Returns
    -------
    DataFrame
        The highest chance first. A column named after an ingredient says how far that moves the
        log odds from the document's mean.
    """
    plan = coverage_plan(analysis)
    terms = plan.features.terms
    estimate = plan.weights.pairs if pairs else plan.weights.words
    rows = slice(len(terms.stems), None) if pairs else slice(len(terms.stems))
    columns = {
        "Term": _term_names(analysis)[rows],
        "Chance %": 100 * estimate.chance,
        "Covered": plan.objective.read(plan.chosen, analysis.settings.budget.words)[rows] > 0,
        "Occurrences": np.bincount(terms.pairs[2]) if pairs else terms.counts,
    }
    if not pairs:
        columns |= {
            "Stop word": ~terms.content,
            "Twice %": 100 * plan.weights.uses[:, 1],
            "Plain count": terms.A.sum(axis=1).astype(int),
            "NMF consensus": plan.features.consensus,
        }
    frame = _frame(analysis, columns | _pulls(analysis, estimate))
    if pairs and "pairs" in switched_off(analysis.settings):
        return frame[:0]
    return frame.sort_values("Chance %", ascending=False, kind="stable", ignore_index=True)


@remembered
def greedy_steps(analysis: Analysis) -> pd.DataFrame:
    """Coverage's greedy pass.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        A row for each step. "Kept" says whether its sentence is still there after the search.
    """
    plan = coverage_plan(analysis)
    objective = plan.objective
    is_content = plan.features.terms.content
    uses = objective.unused()
    alone = objective.alone()
    rows = []
    for number, step in enumerate(plan.steps, 1):
        held = np.unique(objective.term[objective.span(step.sentence)])
        new = [term for term in held[held < len(is_content)] if is_content[term] and not uses[term]]
        new.sort(key=lambda term: -objective.worth[term, 0])
        objective.take(step.sentence, uses)
        names = (_term_names(analysis)[term] for term in new[:_NAMED_TERMS])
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
                "Heaviest new words": ", ".join(names),
                "Text": analysis.document.sentences[step.sentence],
            }
        )
    return _frame(analysis, rows)


@remembered
def ablated(analysis: Analysis) -> dict[str, tuple[int, ...]]:
    """The summary as it ran, under the name "", then without each ingredient that ran."""
    idle = switched_off(analysis.settings) | (set() if searches(analysis) else {"search"})
    others = {name: without(analysis, name) for name in INGREDIENTS if name not in idle}
    return {"": tuple(sorted(coverage_plan(analysis).chosen))} | others


@remembered
def ablation(analysis: Analysis) -> pd.DataFrame:
    """Coverage's summary as it ran, then without each of the ingredients that took part.

    Parameters
    ----------
    analysis : Analysis

    Returns
    -------
    DataFrame
        With references, it has each summary's score and its gain over the first row's.
    """
    settings = analysis.settings
    summaries = ablated(analysis)
    names = list(summaries)[1:]
    off = ", ".join(name for name in INGREDIENTS if name in switched_off(settings))
    columns: dict[str, Any] = {
        "Without": [off or "nothing", *(f"also {name}" if off else name for name in names)],
        "Sentences": [numbers(summary) for summary in summaries.values()],
    }
    if analysis.document.references:
        scores = settings.metric.scale * analysis.quality(summaries.values())
        columns[column_name(settings.metric, settings.measure)] = scores
        columns["Gain"] = scores - scores[0]
    return pd.DataFrame(columns | {"What it does": ["", *(INGREDIENTS[name] for name in names)]})
