"""The selection that Coverage ran: its steps, its ingredients and its weights."""

from nmfcore.analysis import Analysis
from nmfcore.diagnose import coverage
from nmfcore.diagnose.errors import coverage_claims
from nmfcore.figures import coverage as charts
from nmfcore.figures.style import WINDOW
from pages.kit import address, show
from pages.views.errors import evidence

PULLS = "A column named after an ingredient says how far it moves the log odds from the mean."


def _steps(analysis: Analysis) -> None:
    steps = coverage.greedy_steps(analysis)
    show.heading("The steps")
    show.aside(coverage_claims.rule_claim(analysis).text)
    first = show.window("Steps", len(steps), WINDOW, "step_window")
    show.chart(charts.step_chart(analysis, first), "Coverage's steps", lambda: steps)
    shown = steps.iloc[first : first + WINDOW].drop(columns="Text")
    show.figures(shown, selects={"sentence": (shown["Sentence"] - 1).tolist()})
    evidence.claims(analysis, [coverage_claims.search_claim(analysis)])


def _ingredients(analysis: Analysis) -> None:
    show.heading("Without each ingredient")
    evidence.claims(analysis, [coverage_claims.nmf_claim(analysis)])
    show.figures(coverage.ablation(analysis))
    show.aside(
        "One document is weak evidence. To keep an ingredient off, choose it under “Coverage "
        "without” in the sidebar."
    )


def _weights(analysis: Analysis) -> None:
    show.heading("The weights")
    options = ["Sentences", "Words"]
    if not coverage.term_weights(analysis, True).empty:
        options.append("Pairs")
    weighed = address.segments("Weights of", "weights_of", options)
    if weighed == "Sentences":
        table = coverage.sentence_priors(analysis)
        first = show.window("Sentences", len(table), WINDOW, "prior_window")
        show.chart(charts.prior_chart(analysis, first), "Coverage's priors", lambda: table)
        show.aside(f"{coverage_claims.prior_caption(analysis)} {PULLS}")
    else:
        table = coverage.term_weights(analysis, weighed == "Pairs")
        chart = charts.weight_chart(analysis, weighed == "Pairs")
        show.chart(chart, "Coverage's weights", lambda: table)
        show.aside(f"The chances are estimated without this document's references. {PULLS}")
    show.table(table)


def draw(analysis: Analysis) -> None:
    _steps(analysis)
    _ingredients(analysis)
    _weights(analysis)
