"""Why a method took a sentence, or left it out."""

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.errors.contest import Contender, Side, contender
from nmfcore.diagnose.errors.coverage_claims import step_claim
from nmfcore.diagnose.errors.edits import next_in_line
from nmfcore.diagnose.errors.phrases import told_apart
from nmfcore.support.functions import is_ours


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
    method = chosen.method
    if method and method.working == "steps" and is_ours(method.function):
        return step_claim(analysis, sentence)
    taken = sentence in chosen.indices
    verb = "takes" if taken else "does not take"
    text = f"{chosen.label} {verb} sentence {sentence + 1}."
    figures = {"Sentence": str(sentence + 1)}
    if chosen.ranking is None:
        if chosen.extract is None:
            text = f"{chosen.label}'s summary is not an extract."
        text += " It gives no ranks, so no sentence is next in line."
        return Claim("unranked", text, (chosen.summary,), figures)
    ranks = chosen.ranking.ranks
    figures["Rank"] = f"{ranks[sentence]} of {len(ranks)}"
    text += f" It ranks it {figures['Rank']}"
    if not taken and ranks[sentence] < ranks[chosen.last_in]:
        text += ", but skips it as a repeat."
        return Claim("repeat", text, (chosen.summary,), figures)
    rival = next_in_line(analysis, chosen) if taken else chosen.last_in
    if rival is None:
        return Claim("place", f"{text}.", (chosen.summary,), figures)
    own, other = told_apart(*chosen.ranking.values[[sentence, rival]].tolist())
    value = method.value if method else "score"
    role = "the next in line" if taken else "the last one in"
    text += f". Its {value} is {own}, and sentence {rival + 1}, {role}, has {other}."
    if own == other:
        rule = method.ties(analysis).rule if method else "earlier sentence first"
        text += f" The tie is broken by the rule “{rule}”."
    elif method and method.lower_is_better:
        text += " Lower is better."
    figures |= {f"{value} of {sentence + 1}": own, f"{value} of {rival + 1}": other}
    return Claim("place", text, (chosen.summary,), figures)
