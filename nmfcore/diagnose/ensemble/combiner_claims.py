"""What can be said about the combiners: where they differ, and why one stops where it does."""

from collections.abc import Sequence

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, points
from nmfcore.diagnose.ensemble.comparison import RERUNS, growth
from nmfcore.diagnose.ensemble.contest import contest
from nmfcore.diagnose.ensemble.evidence import Evidence, opening, percent
from nmfcore.diagnose.ensemble.working import Working, deciding_digits, usual_decimals, working
from nmfcore.methods import MethodLike
from nmfcore.support.functions import blaming

ROUNDING_ERROR = 1e-12


@remembered
def disagreement(analysis: Analysis, combiners: Sequence[MethodLike] | None = None) -> Claim:
    """How many summaries the combiners write, and which sentences make the difference."""
    note = Evidence()
    found = contest(analysis, combiners)
    if len(found.combiners) == 1:
        return note.claim("one combiner", ["There is only one combiner to show."])
    total = note("Combiners", len(found.combiners))
    different = len({analysis.indices(method) for method in found.combiners})
    if different == 1:
        return note.claim("combiners agree", [f"All {total} combiners write the same summary."])
    summaries = note("Distinct summaries", different)
    wrote = f"The {total} combiners write {summaries} different summaries."
    agreed = "No sentence is taken by all"
    if found.agreed:
        agreed = f"All take {note.sentences('Taken by all', found.agreed)}"
    contested = note.sentences("Taken by only some", found.contested)
    rest = ""
    if hidden := len({*found.contested} - {*found.sentences}):
        drawn = note("Of those, drawn", len(found.contested) - hidden)
        rest = f"The {drawn} of those with the best mean rank are drawn."
    return note.claim("combiners differ", [wrote, f"{agreed}; only some take {contested}.", rest])


@remembered
def stopping(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """The rule that ends a combiner's summary, and the counts at which it did."""
    note = Evidence()
    found = working(analysis, combiner)
    method = found.method
    budget = analysis.settings.budget
    unit = budget.unit.removesuffix("s")
    direction = "lowest" if method.lower_is_better else "highest"
    order = "in its own order"
    if _follows_values(found):
        order = f"by {note('Ordered by', method.value)}, {direction} first,"
    rule = (
        f"{method.label} takes sentences {order} until the summary has at least "
        f"{note.count('Budget', budget.size, unit)}."
    )
    spent = int(found.spent[-1])
    if spent < budget.size:
        end = f"The document runs out first, at {note.count('Summary', spent, unit)}."
    else:
        last = note.sentences("Last taken", [int(found.order[found.boundary - 1])])
        end = f"It stops after {last}, at rank {note('Selection boundary', found.boundary)}"
        if budget.unit == "words":
            before = int(found.spent[found.boundary - 2]) if found.boundary > 1 else 0
            end += f", which brings the summary from {note('Words before it', before)}"
            end += f" to {note.count('Words with it', spent, unit)}"
        end += "."
    skipped = ""
    if repeats := found.order[: found.boundary][~found.taken[: found.boundary]].tolist():
        named = note.sentences("Skipped", sorted(repeats))
        skipped = f"It skips {named}, whose words repeat those of a sentence already taken."
    return note.claim("stopping", [rule, end, skipped])


def _follows_values(found: Working) -> bool:
    """A method may bring its own order, which its values then need not explain."""
    values = found.values if found.method.lower_is_better else found.values[::-1]
    return found.method.orders_by_value and bool((values[:-1] <= values[1:]).all())


@remembered
def last_place(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """What decided between the last sentence in a combiner's summary and the next in line."""
    note = Evidence()
    found = working(analysis, combiner)
    if found.next_rank is None or not found.boundary:
        return note.claim("no next sentence", ["No other sentence competes for the last place."])
    places = [found.boundary - 1, found.next_rank - 1]
    pair = found.order[places].tolist()
    last = note.sentences("Last taken", pair[:1])
    following = note.sentences("Next in line", pair[1:])
    if not _follows_values(found):
        return note.claim("own order", [f"After {last}, the next in line is {following}."])
    name = note("Value", found.method.value)
    ours = note(f"Value of {last}", found.texts[places[0]])
    theirs = note(f"Value of {following}", found.texts[places[1]])
    values = found.values[places]
    if values[0] == values[1]:
        tie = f"{opening(last)} and the next in line, {following}, tie in {name} at {ours}."
        return note.claim("tie", [tie, _tie_break(analysis, found, pair, note)])
    ahead = f"{opening(last)} is ahead of the next in line, {following}, in {name}: "
    ahead += f"{ours} against {theirs}."
    if values.dtype.kind == "f" and np.isclose(values[0], values[1], ROUNDING_ERROR, 0):
        return note.claim("rounding", [ahead, "That gap is no larger than rounding error."])
    return note.claim("ahead", [ahead])


def _tie_break(analysis: Analysis, found: Working, pair: list[int], note: Evidence) -> str:
    ties = found.method.ties(analysis)
    rule = f"The tie rule is: {note('Tie rule', ties.rule)}."
    breakers = np.zeros(2) if ties.values is None else np.asarray(ties.values)[pair]
    if breakers[0] == breakers[1] and pair[0] < pair[1]:
        return f"{rule} Here the earlier sentence wins."
    if breakers[0] <= breakers[1]:
        return "The method's own order decides."
    if np.array_equal(breakers, pair):  # positions, which people count from 1
        return rule
    ours, theirs = deciding_digits(breakers.tolist(), usual_decimals(breakers))
    values = note("Values for the tie rule", f"{ours} against {theirs}")
    return f"{rule} Here that is {values}."


@remembered
def method_note(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """How many of a combiner's sentences are tied, its tie rule, and what else it has to say."""
    note = Evidence()
    found = working(analysis, combiner)
    method = found.method
    with blaming(method.name, method.note):
        more = str(method.note(analysis))
    if more:
        note("The method's own account", more)
    ties = "No sentence in the summary has the same value as another."
    if tied := int((found.tied_with[found.taken] > 0).sum()):
        count = note.count("Tied sentences in the summary", tied, "sentence")
        ties = f"{count} in the summary {'has' if tied == 1 else 'have'} the same value as another."
    rule = ""
    if _follows_values(found):
        rule = f"The tie rule is: {note('Tie rule', method.ties(analysis).rule)}."
    return note.claim("ties", [ties, rule, more])


@remembered
def steadiness(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """How well a combiner's repeats agree, and score, with one model and with all."""
    note = Evidence()
    found = growth(analysis, combiner)
    ends = {0: "Smallest ensemble", len(found.sizes) - 1: "Whole ensemble"}
    sizes = {at: note.count(name, found.sizes[at], "model") for at, name in ends.items()}
    overlaps = [
        f"{note(f'Overlap with {size}', percent(found.agreement[at]))} with {size}"
        for at, size in sizes.items()
    ]
    label = analysis.method(combiner).label
    parts = [
        f"Over {note.count('Repeats', RERUNS, 'repeat')}, two summaries by {label} overlap on "
        f"average by {' and by '.join(overlaps)}."
    ]
    if found.qualities is not None:
        scores = [points(each, analysis.settings) for each in found.qualities.mean(axis=1)]
        means = [
            f"{note(f'Mean score with {size}', scores[at])} with {size}"
            for at, size in sizes.items()
        ]
        title = note("Metric", analysis.settings.metric_title)
        parts.append(f"Their mean {title} is {' and '.join(means)}.")
    return note.claim("growth", parts)
