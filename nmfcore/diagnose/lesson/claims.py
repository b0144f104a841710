"""The answer that each step of the lesson reveals."""

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import Claim, gain, score_of
from nmfcore.diagnose.ensemble.comparison import random_control
from nmfcore.diagnose.errors.contest import contender
from nmfcore.diagnose.evidence import Evidence
from nmfcore.diagnose.lesson import working
from nmfcore.diagnose.stability.story import ROUNDING
from nmfcore.support.wording import capitalized

ADDENDS = 5
NAMED_SENTENCES = 4


def matrix(analysis: Analysis) -> Claim:
    say = Evidence()
    held = analysis.matrix.boolean
    terms, count = working.commonest_terms(analysis)
    level = ""
    if len(terms) > 1:
        level = f", level with {say.count('Other such terms', len(terms) - 1, 'other term')}"
    rows, columns = held.shape
    say.count("Filled cells", held.nnz)
    return say.claim(
        "matrix",
        f"“{terms[0]}” is in {say.count('Sentences with it', count, 'sentence')}{level}. A has "
        f"{say.count('Terms', rows, 'term')} by {say.count('Sentences', columns, 'sentence')}, "
        f"and {say.share('Filled', held.nnz / rows / columns)} of it is filled.",
    )


def iterations(analysis: Analysis) -> Claim:
    say = Evidence()
    fits = working.convergence(analysis)
    last = say.value("Error at the end", f"{fits[-1].error:.3f}")
    stops = f"stops after {say.count('Iterations', fits[-1].iterations, 'iteration')}"
    if len(fits) == 1:
        return say.claim("iterations", f"The fit {stops}, with an error of {last}.")
    first = say.value("Error after the first iteration", f"{fits[0].error:.3f}")
    return say.claim(
        "iterations", f"After one iteration the error is {first}. The fit {stops}, at {last}."
    )


def groups(analysis: Analysis) -> Claim:
    """The two largest groups, of the topics that are drawn."""
    say = Evidence()
    parts = []
    for topic, held in working.drawn_groups(analysis)[:2]:
        if not held:
            continue
        name = f"Topic {topic.index + 1}"
        if len(held) > NAMED_SENTENCES:
            sentences = say.count(f"{name}: sentences", len(held), "sentence")
        else:
            sentences = say.numbered(f"{name}: sentences", "sentence", held)
        terms = f" (“{', '.join(topic.terms[:2])}”)" if topic.terms else ""
        parts.append(f"{name}{terms} leads in {sentences}.")
    return say.claim("groups", " ".join(parts) or "No sentence is in any topic.")


def best_sentence(analysis: Analysis) -> Claim:
    say = Evidence()
    scores = analysis.scores[0]
    best = working.worked_score(analysis).sentence
    tied = int(np.isclose(scores, scores[best], rtol=ROUNDING, atol=0).sum()) - 1
    level = f", level with {say.count('Tied with it', tied, 'other')}" if tied else ""
    summary = contender(analysis, 0).summary
    winner = capitalized(say.sentences("Best", [best]))
    return say.claim(
        "best sentence",
        f"{winner} scores highest{level}. {summary.label}'s "
        f"summary is {say.sentences('Summary', summary.indices)}.",
        [summary],
    )


def _at_most(parts: dict[str, float], rest: str) -> dict[str, float]:
    """The first parts, and the sum of the others as one more."""
    if len(parts) <= ADDENDS:
        return parts
    values = list(parts.values())
    return dict(list(parts.items())[: ADDENDS - 1]) | {rest: sum(values[ADDENDS - 1 :])}


def score_sum(analysis: Analysis) -> Claim:
    """The best sentence's score, part by part. The figures that are shown add up exactly."""
    say = Evidence()
    parts = _at_most(working.worked_score(analysis).parts, "the rest")
    if not parts:
        return say.claim("score", "No term or topic adds to its score.")
    decimals = working.decimals_that_add_up(list(parts.values()))
    added = " + ".join(
        f"{name} {say.value(name, f'{value:.{decimals}f}')}" for name, value in parts.items()
    )
    total = sum(round(value, decimals) for value in parts.values())
    return say.claim("score", f"{added} = {say.value('Score', f'{total:.{decimals}f}')}")


def term_weight(analysis: Analysis) -> Claim | None:
    """Where the first part of an NMF-TR score comes from. The other scores weigh no terms."""
    say = Evidence()
    found = working.worked_score(analysis)
    if not found.row:
        return None
    term, weight = next(iter(found.parts.items()))
    decimals = working.decimals_that_add_up(list(_at_most(found.parts, "the rest").values()))
    # With enough digits that dividing the figures shown gives the weight shown.
    for digits in range(3, 17):
        row, total = (float(f"{value:.{digits}g}") for value in (sum(found.row), found.total))
        if round(row / total, decimals) == round(weight, decimals):
            break
    row_text, total_text = (np.format_float_positional(each, trim="-") for each in (row, total))
    return say.claim(
        "term weight",
        f"“{term}” has {say.value('Its row of W, summed', row_text)} of the "
        f"{say.value('The sum of W', total_text)} in W, so it weighs "
        f"{say.value('Weight', f'{weight:.{decimals}f}')}.",
    )


def other_seed(analysis: Analysis, other: int) -> Claim:
    say = Evidence()
    if analysis.size == 1:
        return say.claim("seeds", "There is only one model, so no other seed to compare with.")
    first, second = summaries = [contender(analysis, model).summary for model in (0, other)]
    errors = [
        say.value(f"Error of model {model + 1}", f"{analysis.model(model).error:.4f}")
        for model in (0, other)
    ]
    fit = f"their errors are {errors[0]} and {errors[1]}"
    if errors[0] == errors[1]:
        fit = f"both have an error of {errors[0]}"
    agree = "agree" if first.indices == second.indices else "disagree"
    distinct = len(set(analysis.base_summaries))
    return say.claim(
        "seeds",
        f"{say.count('Seeds', analysis.size)} seeds gave "
        f"{say.summaries('Different summaries', distinct)}. {first.label} and "
        f"{second.label.lower()} {agree}, and {fit}.",
        summaries,
    )


def _against(own: Summary, other: Summary, name: str) -> str:
    gap = gain(other, own)
    if not gap:
        return f"ties with {name}"
    return f"{'beats' if gap > 0 else 'loses to'} {name} ({score_of(other)})"


@remembered
def ensemble(analysis: Analysis) -> Claim:
    """Average against the best base summary, and against the best of the fair random control."""
    say = Evidence()
    average = analysis.summary("average")
    if not analysis.document.references:
        taken = say.sentences("Summary", average.indices)
        text = f"The ensemble takes {taken}. With no reference, no model can be called the best."
        return say.claim("ensemble", text, [average])
    random, lucky = random_control(analysis)
    best = contender(analysis, analysis.best_model).summary
    summaries = [average, best, lucky]
    count = say.count("Random summaries", len(random), "random summary", "random summaries")
    if np.ptp([average.quality, *analysis.base_quality, *random]) < ROUNDING:
        text = f"The ensemble, every model and {count} all score {score_of(average)}."
        return say.claim("ensemble", f"{text} There is nothing to pick here.", summaries)
    control = f"the best of {count}" if len(random) > 1 else count
    text = (
        f"The ensemble ({score_of(average)}) {_against(average, best, 'the best model')} and "
        f"{_against(average, lucky, control)}."
    )
    if np.ptp(random) > ROUNDING:
        mean = say.score("Mean of the random summaries", random.mean(), analysis.settings.metric)
        text += f" The random ones average {mean}: picking with the references lifts even chance."
    return say.claim("ensemble", text, summaries)


def played(analysis: Analysis) -> Claim:
    """What the class sees while the models play."""
    say = Evidence()
    state = (
        "Rescaled, so that each row of H has length one"
        if analysis.settings.rescale
        else "As fitted"
    )
    return say.claim(
        "played",
        f"{state}, {say.count('Models', analysis.size, 'model')} "
        f"{'writes' if analysis.size == 1 else 'write'} "
        f"{say.summaries('Different summaries', len(set(analysis.base_summaries)))}. "
        "Watch the bars.",
    )
