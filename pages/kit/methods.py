"""Keeps a view of several methods going when one is slow, or when a user's function fails."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.comparison import standing, summary_by
from nmfcore.diagnose.ensemble.contest import slow_combiners
from nmfcore.methods import Method, MethodLike
from nmfcore.settings import Settings
from nmfcore.support.functions import FunctionError, attempt_each
from nmfcore.support.wording import listed
from pages.kit import address, session, show

# Each run of a page has its own analysis, so this forgets a run's messages with it.
_reported: WeakKeyDictionary[Analysis, set[str]] = WeakKeyDictionary()


def report(problems: Iterable[str], consequence: str = "") -> None:
    """Show each failure once on a page, however many of its parts meet it."""
    reported = _reported.setdefault(session.analysis(), set())
    for problem in problems:
        if problem not in reported:
            reported.add(problem)
            show.problem(f"{problem}. {consequence}" if consequence else problem)


def without_slow(analysis: Analysis, methods: Iterable[Method], chosen: Method) -> list[Method]:
    """Leave out the slow methods but for the chosen one, unless the visitor asks for them."""
    slow = [method for method in slow_combiners(analysis) if method != chosen]
    if slow:
        names = address.literal(listed(method.label for method in slow))
        if address.toggle(f"Include {names}, which is slow here", "with_slow"):
            slow = []
    return [method for method in methods if method not in slow]


def sound(analysis: Analysis, methods: Iterable[Method]) -> list[Method]:
    """The methods that work. Each of the others gets a message."""
    # An oracle needs the leading metric, whose failure is not the oracle's.
    found, problems = attempt_each(
        dict.fromkeys(methods), lambda method: method.kind == "oracle" or analysis.ranking(method)
    )
    report(problems)
    return list(found)


def judged(analysis: Analysis, methods: Iterable[MethodLike]) -> Analysis:
    """The analysis, led by the usual metric if a user's one fails on these `sound` methods."""
    if analysis.settings.metric.is_rouge or not analysis.document.references:
        return analysis
    try:
        for method in map(analysis.method, methods):
            # An oracle is always shown with its control, which the metric must judge too.
            score = standing if method.kind == "oracle" else summary_by
            score(analysis, method)
    except FunctionError as error:
        usual = analysis.changed(best_metric=Settings().metric)
        report([str(error)], f"This page uses {usual.settings.metric_title} instead.")
        return usual
    return analysis
