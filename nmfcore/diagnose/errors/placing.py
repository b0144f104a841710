"""Why a method took a sentence, or left it out."""

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.errors.contest import Contender, Side, contender
from nmfcore.diagnose.errors.coverage_claims import step_claim
from nmfcore.diagnose.errors.edits import next_in_line
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods.method import Ties
from nmfcore.support.functions import is_ours
from nmfcore.support.wording import told_apart


def place_name(side: Contender, index: int) -> str:
    """A sentence's rank and its distance from the selection boundary, where a side has ranks."""
    if side.ranking is None:
        return "taken" if index in side.indices else "left out"
    ranks = side.ranking.ranks
    behind = int(ranks[index] - ranks[side.last_in])
    if behind > 0:
        near = "first out" if behind == 1 else f"out by {behind}"
    elif index in side.indices:
        near = f"in by {1 - behind}" if behind else "last in"
    else:
        near = "a repeat"
    return f"{ranks[index]} ({near})".replace(" ", "\N{NO-BREAK SPACE}")


def placing(analysis: Analysis, sentence: int, side: Side) -> Claim:
    """A sentence against the one that it would have to pass, or that would have to pass it."""
    chosen = contender(analysis, side)
    if takes_steps(chosen):
        return step_claim(analysis, sentence)
    said = Evidence()
    taken = sentence in chosen.indices
    verb = "takes" if taken else "does not take"
    text = f"{chosen.label} {verb} {said.sentences('Sentence', [sentence])}."
    if chosen.extract is None:
        text = f"{chosen.label}'s summary is not an extract."
    if chosen.ranking is None:
        text += " It gives no ranks, so no sentence is next in line."
        return said.claim("unranked", text, [chosen.summary])
    ranks = chosen.ranking.ranks
    text += f" It ranks it {said.value('Rank', f'{ranks[sentence]} of {len(ranks)}')}"
    if not taken and ranks[sentence] < ranks[chosen.last_in]:
        return said.claim("repeat", f"{text}, but skips it as a repeat.", [chosen.summary])
    rival = next_in_line(analysis, chosen) if taken else chosen.last_in
    if rival is None:
        return said.claim("place", f"{text}.", [chosen.summary])

    method = chosen.method
    value = method.value if method else "score"
    own, other = told_apart(*chosen.ranking.values[[sentence, rival]].tolist())
    said.value(f"{value} of {sentence + 1}", own)
    said.value(f"{value} of {rival + 1}", other)
    role = "the next in line" if taken else "the last one in"
    text += f". Its {value} is {own}, and sentence {rival + 1}, {role}, has {other}."
    if own == other:
        ties = method.ties(analysis) if method else Ties()
        text += f" The tie is broken by the rule “{ties.rule}”."
    elif method and method.lower_is_better:
        text += " Lower is better."
    return said.claim("place", text, [chosen.summary])


def takes_steps(side: Contender) -> bool:
    """Whether it is the one method whose steps we can show, which is Coverage."""
    method = side.method
    return method is not None and method.working == "steps" and is_ours(method.function)
