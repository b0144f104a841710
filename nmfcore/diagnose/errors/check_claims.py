"""The checks of a gap, in words."""

from collections.abc import Iterator, Sequence

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim, gain, points, score_of
from nmfcore.diagnose.errors.chance import Check, Luck
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.support.wording import counted, listed

MOST_REFERENCES_LISTED = 3


def lead_figure(analysis: Analysis, found: Luck, check: Check) -> str:
    """The winner's lead in a check, with the two scores that it comes from."""
    scores = (check.second, check.first) if found.scored.gap > 0 else (check.first, check.second)
    winner, loser = (points(score, analysis.settings) for score in scores)
    return f"{points(found.lead(check), analysis.settings)} ({winner} against {loser})"


def other_ways(analysis: Analysis, pair: Contest, found: Luck) -> Claim | None:
    """The gap on each reference, and with truncation switched."""

    def lead(check: Check) -> str:
        return points(found.lead(check), analysis.settings)

    checks = [*found.by_reference, *filter(None, [found.other_cut])]
    if not checks:
        return None
    leads = [f"{lead(check)} on {check.name.lower()}" for check in checks]
    if len(found.by_reference) > MOST_REFERENCES_LISTED:
        least, *_, most = sorted(found.by_reference, key=found.lead)
        leads[: len(found.by_reference)] = [f"{lead(least)} to {lead(most)} on single references"]
    text = f"{pair.winner.label}'s score minus {pair.loser.label}'s is {listed(leads)}."
    figures = {check.name: lead_figure(analysis, found, check) for check in checks}
    return Claim("checks", text, pair.summaries, figures, "Measured in other ways")


def held_out(analysis: Analysis, pair: Contest, found: Luck) -> Claim | None:
    if found.held_out is None:
        return None
    picked, other = pair.sides if pair.first.is_picked else pair.sides[::-1]

    def scores(check: Check) -> list[str]:
        values = (
            (check.first, check.second) if picked is pair.first else (check.second, check.first)
        )
        return [points(value, analysis.settings) for value in values]

    own, others = scores(found.held_out)
    text = (
        f"{picked.label} was picked with the references. Picked on one reference and scored on the "
        f"rest, it scores {own} on average. Scored in the same way, {other.label} has {others}."
    )
    figures = {
        f"{pick.summary.label}, scored on the rest": " against ".join(scores(pick.held_out))
        for pick in found.picks
    }
    figures["Mean"] = f"{own} against {others}"
    summaries = tuple(pick.summary for pick in found.picks)
    return Claim("held out", text, summaries, figures, "Without the advantage of picking")


def control(analysis: Analysis, pair: Contest, found: Luck) -> Claim | None:
    if found.control is None:
        return None
    written = len(set(analysis.base_summaries))
    drawn = len(analysis.random_summaries)
    text = (
        f"{pair.winner.label} is the best of the {written:,} distinct summaries that the models "
        f"wrote, and scores {score_of(pair.winner.summary)}. The best of "
        f"{counted(drawn, 'distinct random summary', 'distinct random summaries')} scores "
        f"{score_of(found.control)}."
    )
    title = "Picking from random summaries does less well here"
    if found.control_does_as_well:
        title = "Picking from random summaries does as well"
    figures = {"Written by the models": f"{written:,}", "Drawn at random": f"{drawn:,}"}
    return Claim("control", text, (pair.winner.summary, found.control), figures, title)


def as_given(pair: Contest) -> Iterator[Claim]:
    """Where a system's text does not score as the sentences that it took."""
    for side in pair.sides:
        if side.extract and gain(side.summary, side.extract):
            text = (
                f"{side.label}'s text scores {score_of(side.summary)} as given. The same sentences "
                f"score {score_of(side.extract)} in the document's own order and spelling. "
                "Edits and shares start from those."
            )
            title = f"{side.label}'s text does not score as its sentences do"
            yield Claim("as given", text, (side.summary, side.extract), title=title)


def repeats_claim(analysis: Analysis, pair: Contest, checks: Sequence[Check]) -> Claim:
    """How the first side fares against the second in other repeats."""
    wins = sum(check.gap < 0 for check in checks)
    losses = sum(check.gap > 0 for check in checks)
    ties = len(checks) - wins - losses
    text = (
        f"In {counted(len(checks), 'more repeat')}, {pair.first.label} wins {wins}, ties {ties} "
        f"and loses {losses} against {pair.second.label}."
    )
    figures = {"Repeats": str(len(checks)), "Wins, ties, losses": f"{wins}, {ties}, {losses}"}
    for check in checks:
        scores = (points(score, analysis.settings) for score in (check.first, check.second))
        figures[check.name] = " against ".join(scores)
    return Claim("repeats", text, figures=figures)
