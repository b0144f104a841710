"""The selection that `coverage` really ran, in words."""

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, gain, score_of
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods.coverage import Plan, plan_of
from nmfcore.methods.coverage.ingredients import switched_off
from nmfcore.methods.coverage.model import shipped
from nmfcore.methods.coverage.plan import LARGEST_SEARCH, LENGTH_POWERS, make_plan
from nmfcore.settings import INGREDIENTS
from nmfcore.support.wording import listed, numbered, told_apart


@remembered
def coverage_plan(analysis: Analysis) -> Plan:
    return plan_of(analysis)


@remembered
def without(analysis: Analysis, ingredient: str) -> tuple[int, ...]:
    """The summary with one more ingredient off."""
    other = analysis.changed(coverage_without=(*analysis.settings.coverage_without, ingredient))
    return tuple(sorted(make_plan(other, coverage_plan(analysis).features, shipped()).chosen))


def _is_on(analysis: Analysis, ingredient: str) -> bool:
    return ingredient not in switched_off(analysis.settings)


def searches(analysis: Analysis) -> bool:
    """Whether a search followed the greedy pass."""
    words = analysis.settings.budget.words
    return words is not None and words <= LARGEST_SEARCH and _is_on(analysis, "search")


def _length_power(analysis: Analysis) -> float:
    return LENGTH_POWERS[analysis.settings.budget.unit] if _is_on(analysis, "length") else 0.0


def choice_claim(analysis: Analysis) -> Claim:
    """What Coverage takes, beside Lead, and with which ingredients off."""
    ours = analysis.summary("coverage")
    lead = analysis.summary("lead")
    trained_on = analysis.method("coverage").trained_on
    text = f"Coverage takes {numbered('sentence', ours.indices)}"
    if ours.quality is not None:
        title = analysis.settings.metric_title
        text += f" and scores {score_of(ours)} {title}, against Lead's {score_of(lead)}"
    text += f". It is supervised: it was trained on {trained_on}."
    if off := [name for name in INGREDIENTS if not _is_on(analysis, name)]:
        text += f" It ran without {listed(f'“{name}”' for name in off)}."
    return Claim("coverage", text, (ours, lead))


def nmf_claim(analysis: Analysis) -> Claim | None:
    """Whether the NMF consensus, if it is on, does anything here that plain counts do not."""
    if not _is_on(analysis, "nmf"):
        return None
    ours = analysis.summary("coverage")
    plain = analysis.summary_of(without(analysis, "nmf"), label="With plain counts")
    if ours.indices == plain.indices:
        text = "The NMF consensus changes nothing here: plain counts give the same summary."
    elif ours.quality is None:
        taken = numbered("sentence", plain.indices)
        text = f"Without the NMF consensus, Coverage would take {taken}."
    else:
        gained = gain(plain, ours)
        verb = "raises" if gained > 0 else "lowers" if gained < 0 else "does not change"
        scores = f"{score_of(ours)} with it, and {score_of(plain)} with plain counts"
        text = f"The NMF consensus {verb} the score here: {scores}."
    return Claim("nmf consensus", text, (ours, plain))


def rule_claim(analysis: Analysis) -> Claim:
    """How each greedy step chooses, with only the ingredients that are on."""
    said = Evidence()
    text = "A word weighs its chance of being in an abstract"
    if _is_on(analysis, "pairs"):
        times = said.value("Weight of a pair", f"{shipped().pair_weight:g}")
        text += f", and a pair of words {times} times its chance"
    if _is_on(analysis, "redundancy"):
        text += ". Each step takes the sentence that adds the most weight to those before it"
    else:
        text += ", at every use. Each step takes the sentence with the most weight"
    if power := _length_power(analysis):
        text += f", divided by its length to the power {said.value('Power', f'{power:g}')}"
    return said.claim("coverage rule", f"{text}.")


def prior_caption(analysis: Analysis) -> str:
    weighed = "words and pairs" if _is_on(analysis, "pairs") else "words"
    return (
        "A prior is the share of a sentence's word pairs that an abstract is expected to use. "
        f"It is one of the inputs to the weights of the sentence's {weighed}."
    )


def search_claim(analysis: Analysis) -> Claim:
    """What became of the greedy summary."""
    plan = coverage_plan(analysis)
    ours = analysis.summary("coverage")
    greedy = analysis.summary_of((step.sentence for step in plan.steps), label="Greedy steps")
    if not searches(analysis):
        return Claim("no search", "The greedy steps give the summary. No search ran.", (ours,))
    if greedy.indices == ours.indices:
        text = "The greedy steps give the summary. The search found none with more weight."
        return Claim("search", text, (ours,))
    budget = analysis.settings.budget
    weights = (plan.objective.value(each.indices, budget.words) for each in (greedy, ours))
    before, after = told_apart(*weights)
    said = Evidence()
    text = (
        f"The greedy steps take {said.sentences('Greedy steps', greedy.indices)}, with a weight of "
        f"{said.value('Their weight', before)} in the first {said.value('Budget', str(budget))}. "
        f"The search then found {said.sentences('The search', ours.indices)}, with "
        f"{said.value('Its weight', after)}, and those are the summary."
    )
    return said.claim("search", text, (greedy, ours))


def step_claim(analysis: Analysis, sentence: int) -> Claim:
    """What the greedy pass, and then the search, did with one sentence."""
    plan = coverage_plan(analysis)
    ours = analysis.summary("coverage")
    figures = {"Sentence": str(sentence + 1)}
    text = f"Coverage {'takes' if sentence in ours.indices else 'does not take'} "
    text += f"sentence {sentence + 1}."
    if (original := analysis.selector.originals[sentence]) != sentence:
        figures["Repeats sentence"] = str(original + 1)
        return Claim("repeat", f"{text} It repeats sentence {original + 1}.", (ours,), figures)

    order = [step.sentence for step in plan.steps]
    is_greedy = sentence in order
    at = order.index(sentence) if is_greedy else len(order) - 1
    rival = plan.steps[at].runner_up if is_greedy else order[at]
    figures["Step"] = str(at + 1)
    if is_greedy:
        text += f" The greedy pass took it at step {at + 1}"
    else:
        text += f" The greedy pass ended without it at step {at + 1}"
    if rival is not None:
        own, other = told_apart(*_merits(analysis, order[:at], [sentence, rival]))
        merit = "weight for its length" if _length_power(analysis) else "weight"
        role = "the runner-up" if is_greedy else "which was taken"
        text += f". There it offered a {merit} of {own}, and sentence {rival + 1}, {role}, {other}"
        figures |= {f"Offer of {sentence + 1}": own, f"Offer of {rival + 1}": other}
    text += "."
    if is_greedy != (sentence in ours.indices):
        moved = "took it out" if is_greedy else "put it in"
        text += f" The search then {moved}, for a summary with more weight."
    return Claim("step", text, (ours,), figures)


def _merits(analysis: Analysis, taken: list[int], sentences: list[int]) -> list[float]:
    """What sentences offer to the greedy step that follows `taken`."""
    objective = coverage_plan(analysis).objective
    uses = objective.read(taken, None)
    scale = np.maximum(objective.lengths, 1) ** -_length_power(analysis)
    return [objective.gain(sentence, uses) * float(scale[sentence]) for sentence in sentences]
