"""Why one summary lost to another, in plain words. Every clause is computed."""

from dataclasses import dataclass

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, points, score_of
from nmfcore.diagnose.errors import check_claims
from nmfcore.diagnose.errors.causes import CAUSES, causes
from nmfcore.diagnose.errors.chance import Check, Luck, luck
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.evidence import Evidence
from nmfcore.support.wording import counted

VERDICTS = {
    "same": "The same summary",
    "level": "The same score",
    "luck": "Luck of picking",
    "mostly luck": "Mostly luck of picking",
    "disputed": "The references disagree",
    "truncation": "Depends on truncation",
    "unconfirmed": "Only one reference",
    "real": "Holds on each reference",
}
LUCK = ("luck", "mostly luck")
CHECKS = ("held out", "control", "checks")  # the kinds of the findings that the verdict rests on

Figures = dict[str, str]


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """Why one summary scores lower than another. `print` gives all of it in words.

    Attributes
    ----------
    verdict : str
        "same", "level", "luck", "mostly luck", "disputed", "truncation", "unconfirmed" or "real".
    claim : Claim
        The gap and the verdict. `headline` is its text.
    findings : tuple of Claim
        The causes and the checks, each with a `title`, a `text` and its evidence.
    """

    verdict: str
    claim: Claim
    findings: tuple[Claim, ...] = ()

    @property
    def headline(self) -> str:
        return self.claim.text

    def __str__(self) -> str:
        return "\n".join(map(str, (self.claim, *self.findings)))

    def __repr__(self) -> str:
        return f"<Diagnosis: {self.verdict}, {counted(len(self.findings), 'finding')}>"


@dataclass(frozen=True)
class Outcome:
    """A diagnosis without its words, for counting over a corpus."""

    verdict: str  # a key of VERDICTS
    gap: float
    causes: tuple[str, ...]  # keys of CAUSES: why the loser lost


def outcome(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Outcome:
    found = diagnosis(analysis, first, second)
    kinds = tuple(claim.kind for claim in found.findings if claim.kind in CAUSES)
    return Outcome(found.verdict, contest(analysis, first, second).gap, kinds)


@remembered
def diagnosis(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Diagnosis:
    """Say whether the gap between two summaries holds, and what causes it.

    Parameters
    ----------
    analysis : Analysis
        Its document must have references.
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.

    Returns
    -------
    Diagnosis
    """
    pair = contest(analysis, first, second)
    if pair.gap == 0:
        level = _no_gap(analysis, pair)
        return Diagnosis(level.kind, level)
    found = luck(analysis, first, second)
    tests = (check_claims.held_out, check_claims.control, check_claims.other_ways)
    checks = [claim for test in tests if (claim := test(analysis, pair, found))]
    why = [*check_claims.as_given(pair), *causes(analysis, pair)]
    # Where the gap is luck, that is the diagnosis, and it comes first.
    findings = checks + why if found.verdict in LUCK else why + checks
    return Diagnosis(found.verdict, _headline(analysis, pair, found), tuple(findings))


def _are_same(pair: Contest) -> bool:
    if pair.are_extracts:
        return not pair.differing
    return pair.first.summary.sentences == pair.second.summary.sentences


def _about_pair(kind: str, text: str, pair: Contest, figures: Figures) -> Claim:
    """A comparison with a supervised method says so."""
    evidence = Evidence()
    evidence.figures |= figures
    methods = dict.fromkeys(side.method for side in pair.sides)
    return evidence.claim(kind, [text, *map(evidence.supervision, methods)], pair.summaries)


def _difference(pair: Contest) -> tuple[str, Figures]:
    if not pair.are_extracts:
        return "wrote different texts", {}
    count = len(pair.differing)
    return f"differ in {counted(count, 'sentence')}", {"Sentences that differ": f"{count:,}"}


def _no_gap(analysis: Analysis, pair: Contest) -> Claim:
    both = f"{pair.first.label} and {pair.second.label}"
    score = f"{score_of(pair.first.summary)} {analysis.settings.metric_title}"
    if _are_same(pair):
        text = f"{both} wrote the same summary ({score}), so neither lost."
        return _about_pair("same", text, pair, {})
    differ, figures = _difference(pair)
    return _about_pair(
        "level", f"{both} are level at {score}, though they {differ}.", pair, figures
    )


def unscored(pair: Contest) -> Claim:
    """What can be said of two summaries of a document that has no reference."""
    differ, figures = ("wrote the same summary", {}) if _are_same(pair) else _difference(pair)
    text = (
        f"{pair.first.label} and {pair.second.label} {differ}. With no reference, neither can be "
        "said to lose: add one for a diagnosis."
    )
    return _about_pair("unscored", text, pair, figures)


def _headline(analysis: Analysis, pair: Contest, found: Luck) -> Claim:
    gap = points(abs(pair.gap), analysis.settings)
    judgement, figures = _judgement(analysis, pair, found)
    text = (
        f"{pair.first.label} {'loses to' if pair.gap > 0 else 'beats'} {pair.second.label} by "
        f"{gap} {analysis.settings.metric_title} ({score_of(pair.first.summary)} against "
        f"{score_of(pair.second.summary)}). {judgement}"
    )
    return _about_pair(found.verdict, text, pair, {"Gap": gap} | figures)


def _judgement(analysis: Analysis, pair: Contest, found: Luck) -> tuple[str, Figures]:
    def becomes(check: Check) -> str:
        lead = found.lead(check)
        if lead > 0:
            return f"shrinks to {points(lead, analysis.settings)}"
        return "turns round" if lead < 0 else "vanishes"

    def figure(check: Check) -> Figures:
        return {check.name: check_claims.lead_figure(analysis, found, check)}

    verdict = found.verdict
    if verdict in LUCK and (check := found.held_out):
        where = f"when {pair.winner.label} is picked on one reference and scored on the rest"
        return f"That is {verdict}: the gap {becomes(check)} {where}.", figure(check)
    if verdict in LUCK and found.control:
        reason = "picking the best of as many distinct random summaries does as well"
        return f"That is {verdict}: {reason}.", {found.control.label: score_of(found.control)}
    if verdict == "disputed":
        check = min(found.dissenting, key=found.lead)
        opening = "The references disagree"
        if len(found.dissenting) == len(found.by_reference):  # only together do they show a gap
            opening = "No single reference confirms it"
        return f"{opening}: the gap {becomes(check)} on {check.name.lower()}.", figure(check)
    if verdict == "truncation" and (check := found.other_cut):
        where = f"on {check.name.lower()}"
        return f"That depends on truncation: the gap {becomes(check)} {where}.", figure(check)
    if verdict == "real":
        return "The gap is real: it holds on each reference alone.", {}
    return "There is no second, different reference to check it on.", {}
