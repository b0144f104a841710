"""A sortable row for each sentence: its ranks, how often it is chosen, and its reference hits."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.ranks import (
    rank_histogram,
    rank_spread,
    reference_hits,
    sentence_orders,
)
from nmfcore.diagnose.ensemble.working import usual_decimals
from nmfcore.support.wording import percent
from pages.kit import address, rows

SORT = "ranks_sort"
WINDOW = "ranks_window"
USUAL_SORT = "score"
REVERSED = "-reversed"
# Each order's column: its heading, and what the heading explains when the pointer rests on it.
HEADINGS = {
    "position": ("Sentence", "Sort in document order, with the whole text"),
    "best": ("Best", "Its best rank in any model"),
    "range": ("Ranks over the models", "Sort by the worst rank minus the best"),
    "worst": ("Worst", "Its worst rank in any model"),
    "median": ("Median", "Its median rank"),
    "chosen": ("Chosen", "The share of base summaries that hold it"),
    "hits": ("Ref. hits", "Its words that match a reference, summed over the references"),
    "words": ("Words", "Its length"),
    "score": ("Mean score", "Its mean {score} over the models"),
}
LOWEST_FIRST = ("position", "best", "median")


def chosen_sort(analysis: Analysis) -> str:
    names = [name + way for name in sentence_orders(analysis) for way in ("", REVERSED)]
    if (address.get(SORT) or "").startswith("hits") and not analysis.document.references:
        return USUAL_SORT  # it came along from a document with references
    return address.choice(SORT, names, USUAL_SORT)


def order_of(analysis: Analysis, sort: str) -> tuple[int, ...]:
    order = sentence_orders(analysis)[sort.removesuffix(REVERSED)]
    return order[::-1] if sort.endswith(REVERSED) else order


def _heading(analysis: Analysis, name: str, sort: str, is_paged: bool) -> str:
    label, meaning = HEADINGS[name]
    following = name + REVERSED if sort == name else name
    values = {SORT: None if following == USUAL_SORT else following}
    values[WINDOW] = "1" if is_paged else None
    is_sorted = sort.removesuffix(REVERSED) == name
    if is_sorted:
        rises = (name in LOWEST_FIRST) != sort.endswith(REVERSED)
        label += f'<span class="arrow">{"▲" if rises else "▼"}</span>'
    title = meaning.format(score=analysis.settings.score_title)
    button = rows.setter(label, name, values, f'title="{title}" {rows.pressed(is_sorted)}')
    if name == "range":
        return f'<span class="range">{button}{rows.rank_ticks(rank_histogram(analysis))}</span>'
    return f'<span class="by-{name}">{button}</span>'


def _extreme(look: str, rank: int, model: int, sentence: int) -> str:
    """A rank, as a button that selects the first model to give it."""
    about = f"Rank {rank} in model {model + 1}"
    return (
        f'<button class="{look} rank" data-sentence="{sentence}" data-model="{model}" '
        f'title="{about}" aria-label="{about}">{rank}</button>'
    )


def _meter(look: str, share: float, text: str) -> str:
    return f'<span class="{look} meter" style="--share:{rows.at(share)}">{text}</span>'


def _rows(analysis: Analysis, shown: tuple[int, ...], is_whole: bool) -> list[str]:
    spread = rank_spread(analysis)
    histogram = rank_histogram(analysis)
    means = analysis.scores.mean(axis=0)
    decimals = usual_decimals(means)
    hits = reference_hits(analysis) if analysis.document.references else None
    drawn = []
    for at in shown:
        cells = [
            rows.words(analysis.document, at, is_whole),
            _extreme("best", spread.best[at], spread.best_model[at], at),
            f'<span class="plot range">{rows.rank_bars(histogram, at)}</span>',
            _extreme("worst", spread.worst[at], spread.worst_model[at], at),
            f'<span class="figure">{spread.median[at]:g}</span>',
            _meter("chosen", spread.chosen[at], percent(spread.chosen[at])),
            "" if hits is None else _meter("hits", hits[at] / max(hits.max(), 1), hits[at]),
            f'<span class="figure quiet">{analysis.selector.lengths[at]}</span>',
            f'<span class="figure quiet">{means[at]:.{decimals}f}</span>',
        ]
        drawn.append(f'<div class="row" data-sentence="{at}">{"".join(cells)}</div>')
    return drawn


@remembered
def picture(analysis: Analysis, sort: str, first: int, end: int) -> str:
    order = order_of(analysis, sort)
    is_paged = end - first < len(order)
    names = [name for name in HEADINGS if name in sentence_orders(analysis)]
    head = "".join(_heading(analysis, name, sort, is_paged) for name in names)
    body = "".join(_rows(analysis, order[first:end], sort.startswith("position")))
    boundary = rank_histogram(analysis).place(rank_spread(analysis).boundary + 0.5)
    look = "lineup" if analysis.document.references else "lineup no-hits"
    key = rows.key(
        ("background:var(--orange)", "Models that take it"),
        ("background:#8a939bb3", "Models that leave it out"),
        ("border-left:1px dashed;width:0", "Usual selection boundary"),
        ("", "Click a heading to sort, or a best or worst rank for its model."),
    )
    return (
        f'{key}<div class="{look}" style="--boundary:{rows.at(float(boundary))}">'
        f'<div class="head">{head}</div><div>{body}</div></div>'
    )


def model_marks(analysis: Analysis, shown: tuple[int, ...], model: int | None) -> str:
    """CSS that marks the selected model's rank in each row."""
    if model is None:
        return ""
    places = rank_histogram(analysis).place(analysis.ranks[model, list(shown)])
    rules = (
        f'.lineup [data-sentence="{sentence}"]{{--model:{rows.at(place)}}}'
        for sentence, place in zip(shown, places, strict=True)
    )
    key = f'.rows .key::after{{content:"● Rank in model {model + 1}";color:var(--selected)}}'
    return f'{key}.lineup .plot::after{{content:""}}{"".join(rules)}'
