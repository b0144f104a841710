"""How does each combiner get from many rankings to one?"""

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.ensemble.comparison import RERUNS, growth
from nmfcore.figures import combiners
from nmfcore.methods import COMBINERS, METHODS
from nmfcore.settings import RANKING_KS, TIE_ORDERS
from nmfcore.support.wording import counted, numbers
from pages.kit import session, show, work

ROWS = 30
BOXES = " A box holds the middle half of the base scores, and its whiskers the rest."


def rules(analysis: Analysis, combiner: str) -> str:
    settings, usual_ties = analysis.settings, "Ties go to the higher mean score, then by position."
    if combiner == "ranking":
        return f"k is {RANKING_KS[settings.ranking_k]}. Ties: {TIE_ORDERS[settings.tie_order]}."
    if combiner != "stacking":
        return usual_ties
    rows = sum(fit.topics for fit in analysis.fits)
    return (
        f"Stacking factorizes all {rows:,} base topics again into {analysis.topics}, "
        f"and scores by NMF-TR with those. {usual_ties}"
        + " Stacking with varying topic counts is ours, not the paper's."
        * (settings.diversity != "fixed")
    )


def working(analysis: Analysis, combiner: str) -> None:
    method, chosen = METHODS[combiner], analysis.indices(combiner)
    tied = int((analysis.ranking(combiner).tied_with[list(chosen)] > 0).sum())
    show.lead(
        f"{method.label} orders the sentences by {method.value} over "
        f"{counted(analysis.size, 'model')} and takes {numbers(chosen)}. "
        + (f"Of those, {tied} tied with another sentence." if tied else "None of those is tied.")
    )
    show.chart(combiners.combiner_working(analysis, combiner))
    show.aside(rules(analysis, combiner) + BOXES * (combiner not in ("voting", "ranking")))
    rows = tables.working_table(analysis, combiner)
    first = show.window("Sentences", len(rows), ROWS, "working_window")
    show.figures(rows[first : first + ROWS])


def all_six(analysis: Analysis, _: str) -> None:
    wrote = show.wrote(map(analysis.indices, COMBINERS))
    show.lead(f"The combiners {wrote}. Each cell is a rank; orange is in the summary.")
    show.chart(combiners.combiner_grid(analysis))
    show.figures(tables.summary_table(analysis))
    if analysis.document.references:
        show.aside(f"Recall, and gain over NMF-TR. {analysis.settings.signature}")


def growing(analysis: Analysis, combiner: str) -> None:
    seconds = analysis.estimate_seconds((RERUNS - 1) * analysis.size)
    work.afford(analysis, f"Fitting {RERUNS - 1} more ensembles", seconds)
    found = growth(analysis, combiner)
    show.lead(
        f"Over {RERUNS} runs, two summaries by {METHODS[combiner].label} overlap by "
        f"{found.agreement[0]:.0%} with one model and by {found.agreement[-1]:.0%} with "
        f"{found.sizes[-1]}."
    )
    show.chart(combiners.growth_chart(analysis, combiner))
    show.aside("Overlap is the sentences that both summaries hold, over those that either holds.")


show.question("How does each combiner get from many rankings to one?")
VIEWS = {"The working": working, "All six": all_six, "As the ensemble grows": growing}
show.views("combiners_view", VIEWS, session.ensemble(), session.choice().combiner)
