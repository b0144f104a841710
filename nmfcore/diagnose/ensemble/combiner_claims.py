"""What can be said about the combiners: where they differ, and why one stops where it does."""

from collections.abc import Sequence

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, points
from nmfcore.diagnose.ensemble.comparison import RERUNS, growth
from nmfcore.diagnose.ensemble.contest import contest
from nmfcore.diagnose.ensemble.working import Working, deciding_digits, usual_decimals, working
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods import MethodLike
from nmfcore.support.functions import blaming
from nmfcore.support.wording import capitalized

ROUNDING_ERROR = 1e-12


@remembered
def disagreement(analysis: Analysis, combiners: Sequence[MethodLike] | None = None) -> Claim:
    """How many summaries the combiners write, and which sentences make the difference."""
    evidence = Evidence()
    found = contest(analysis, combiners)
    if len(found.combiners) == 1:
        return evidence.claim("one combiner", "There is only one combiner to show.")
    total = evidence.count("Combiners", len(found.combiners))
    different = len({analysis.indices(method) for method in found.combiners})
    if different == 1:
        return evidence.claim("combiners agree", f"All {total} combiners write the same summary.")
    summaries = evidence.count("Distinct summaries", different)
    wrote = f"The {total} combiners write {summaries} different summaries."
    agreed = "No sentence is taken by all"
    if found.agreed:
        agreed = f"All take {evidence.sentences('Taken by all', found.agreed)}"
    contested = evidence.sentences("Taken by only some", found.contested)
    rest = ""
    if hidden := len({*found.contested} - {*found.sentences}):
        drawn = evidence.count("Of those, drawn", len(found.contested) - hidden)
        rest = f"The {drawn} of those with the best mean rank are drawn."
    return evidence.claim(
        "combiners differ", [wrote, f"{agreed}; only some take {contested}.", rest]
    )


@remembered
def stopping(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """The rule that ends a combiner's summary, and the counts at which it did."""
    evidence = Evidence()
    found = working(analysis, combiner)
    method = found.method
    budget = analysis.settings.budget
    unit = budget.unit.removesuffix("s")
    direction = "lowest" if method.lower_is_better else "highest"
    order = "in its own order"
    if _follows_values(found):
        order = f"by {evidence.value('Ordered by', method.value)}, {direction} first,"
    rule = (
        f"{method.label} takes sentences {order} until the summary has at least "
        f"{evidence.count('Budget', budget.size, unit)}."
    )
    spent = int(found.spent[-1])
    if spent < budget.size:
        end = f"The document runs out first, at {evidence.count('Summary', spent, unit)}."
    else:
        last = evidence.sentences("Last taken", [int(found.order[found.boundary - 1])])
        rank = evidence.count("Selection boundary", found.boundary)
        end = f"It stops after {last}, at rank {rank}"
        if budget.unit == "words":
            before = int(found.spent[found.boundary - 2]) if found.boundary > 1 else 0
            end += f", which brings the summary from {evidence.count('Words before it', before)}"
            end += f" to {evidence.count('Words with it', spent, unit)}"
        end += "."
    skipped = ""
    if repeats := found.order[: found.boundary][~found.taken[: found.boundary]].tolist():
        repeated = evidence.sentences("Skipped", sorted(repeats))
        skipped = f"It skips {repeated}, whose words repeat those of a sentence already taken."
    return evidence.claim("stopping", [rule, end, skipped])


def _follows_values(found: Working) -> bool:
    """A method may bring its own order, which its values then need not explain."""
    values = found.values if found.method.lower_is_better else found.values[::-1]
    return found.method.orders_by_value and bool((values[:-1] <= values[1:]).all())


@remembered
def last_place(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """What decided between the last sentence in a combiner's summary and the next in line."""
    evidence = Evidence()
    found = working(analysis, combiner)
    if found.next_rank is None or not found.boundary:
        return evidence.claim("no next sentence", "No other sentence competes for the last place.")
    places = [found.boundary - 1, found.next_rank - 1]
    pair = found.order[places].tolist()
    last = evidence.sentences("Last taken", pair[:1])
    following = evidence.sentences("Next in line", pair[1:])
    if not _follows_values(found):
        return evidence.claim("own order", f"After {last}, the next in line is {following}.")
    name = evidence.value("Value", found.method.value)
    ours = evidence.value(f"Value of {last}", found.texts[places[0]])
    theirs = evidence.value(f"Value of {following}", found.texts[places[1]])
    values = found.values[places]
    if values[0] == values[1]:
        tie = f"{capitalized(last)} and the next in line, {following}, tie in {name} at {ours}."
        return evidence.claim("tie", [tie, _tie_break(analysis, found, pair, evidence)])
    ahead = f"{capitalized(last)} is ahead of the next in line, {following}, in {name}: "
    ahead += f"{ours} against {theirs}."
    if values.dtype.kind == "f" and np.isclose(values[0], values[1], ROUNDING_ERROR, 0):
        return evidence.claim("rounding", [ahead, "That gap is no larger than rounding error."])
    return evidence.claim("ahead", ahead)


def _tie_break(analysis: Analysis, found: Working, pair: list[int], evidence: Evidence) -> str:
    ties = found.method.ties(analysis)
    rule = f"The tie rule is: {evidence.value('Tie rule', ties.rule)}."
    breakers = np.zeros(2) if ties.values is None else np.asarray(ties.values)[pair]
    if breakers[0] == breakers[1] and pair[0] < pair[1]:
        return f"{rule} Here the earlier sentence wins."
    if breakers[0] <= breakers[1]:
        return "The method's own order decides."
    if np.array_equal(breakers, pair):  # positions, which people count from 1
        return rule
    ours, theirs = deciding_digits(breakers.tolist(), usual_decimals(breakers))
    values = evidence.value("Values for the tie rule", f"{ours} against {theirs}")
    return f"{rule} Here that is {values}."


@remembered
def method_note(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """How many of a combiner's sentences are tied, its tie rule, and what else it has to say."""
    evidence = Evidence()
    found = working(analysis, combiner)
    method = found.method
    with blaming(method.name, method.note):
        more = str(method.note(analysis))
    if more:
        evidence.value("The method's own account", more)
    ties = "No sentence in the summary has the same value as another."
    if tied := int((found.tied_with[found.taken] > 0).sum()):
        count = evidence.count("Tied sentences in the summary", tied, "sentence")
        ties = f"{count} in the summary {'has' if tied == 1 else 'have'} the same value as another."
    rule = ""
    if _follows_values(found):
        rule = f"The tie rule is: {evidence.value('Tie rule', method.ties(analysis).rule)}."
    return evidence.claim("ties", [ties, rule, more])


@remembered
def steadiness(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """How well a combiner's repeats agree, and score, with one model and with all."""
    evidence = Evidence()
    found = growth(analysis, combiner)
    ends = {0: "Smallest ensemble", len(found.sizes) - 1: "Whole ensemble"}
    sizes = {at: evidence.count(name, found.sizes[at], "model") for at, name in ends.items()}
    overlaps = [
        f"{evidence.share(f'Overlap with {size}', found.agreement[at])} with {size}"
        for at, size in sizes.items()
    ]
    label = analysis.method(combiner).label
    parts = [
        f"Over {evidence.count('Repeats', RERUNS, 'repeat')}, two summaries by {label} overlap on "
        f"average by {' and by '.join(overlaps)}."
    ]
    if found.qualities is not None:
        scores = [points(each, analysis.settings) for each in found.qualities.mean(axis=1)]
        means = [
            f"{evidence.value(f'Mean score with {size}', scores[at])} with {size}"
            for at, size in sizes.items()
        ]
        title = evidence.value("Metric", analysis.settings.metric_title)
        parts.append(f"Their mean {title} is {' and '.join(means)}.")
    return evidence.claim("growth", parts)
