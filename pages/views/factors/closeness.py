"""How near one model's WH is to A."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.topics import claims
from nmfcore.diagnose.topics.description import has_sentences
from nmfcore.figures import factors
from pages.kit import selected, session, show

KEY = (
    "The columns are these sentences' most frequent terms. A and WH share one colour scale. In "
    "A − WH, blue is weight that the model misses, and red is weight that it adds."
)

_figure = remembered(factors.reconstruction_heatmaps)


def closeness(analysis: Analysis) -> None:
    show.claim(claims.closeness(analysis, session.selection().any_model or 0), lead=True)
    main, side = show.beside()
    with main:
        model = selected.model_picker(analysis, width=170)
        if has_sentences(model):
            total = len(analysis.document.sentences)
            first = show.window("Sentences", total, factors.PRODUCT_WINDOW, "product_window")
            show.chart(_figure(analysis, model, first), "A against WH")
            show.aside(KEY)
    with side, show.refusals():
        selected.panel(analysis, "sentence", "model", model=0)
