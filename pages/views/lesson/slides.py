"""The lesson's steps. The first slide of each asks, and the others answer."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.lesson import claims, questions, working
from nmfcore.diagnose.stability import scale, story
from nmfcore.figures import lesson as figures
from nmfcore.figures.panels import side_by_side
from nmfcore.figures.scale import scaled_topic_chart, score_bars, word_count_panels
from nmfcore.support.wording import counted
from pages.kit import address, factor_player, work
from pages.views.lesson.parts import ask, chart, choices, say, text

BARS = 6
OTHER_MODELS = 9
PLAYED: dict[str, Any] = {"topics": 8, "sentences": 8, "terms": 10}


def question(write: Callable[[Analysis], questions.Question]) -> Callable[[Analysis], None]:
    return lambda analysis: ask(analysis, *write(analysis))


def matrix(analysis: Analysis) -> None:
    rows, columns = analysis.matrix.A.shape
    is_corner = rows > figures.TERMS or columns > figures.SENTENCES
    say(
        claims.matrix(analysis), "The chart shows a corner." if is_corner else "Word order is gone."
    )
    left, right = st.columns([6, 5], vertical_alignment="center")
    with left:
        text(analysis)
    with right:
        chart(figures.matrix_chart(analysis), "The matrix A", 520)


def fitting(analysis: Analysis, is_finished: bool) -> None:
    work.afford(analysis, "Replaying one fit", analysis.estimate_seconds(len(working.STOPS)))
    rows, columns = analysis.matrix.A.shape
    is_corner = (
        rows > figures.TERMS
        or columns > figures.SENTENCES
        or analysis.topic_counts[0] > working.DRAWN_TOPICS
    )
    claim = claims.groups(analysis) if is_finished else claims.iterations(analysis)
    say(claim, "The chart shows only the largest parts." if is_corner else None)
    figure = figures.convergence_chart(analysis, -1 if is_finished else 0, plays=not is_finished)
    chart(
        figure,
        "The finished fit" if is_finished else "The fit step by step",
        520 if is_finished else 490,
    )


def scoring(analysis: Analysis) -> None:
    say(claims.best_sentence(analysis), claims.term_weight(analysis))
    st.html(f'<p class="sum" dir="auto">{escape(claims.score_sum(analysis).text)}</p>')
    chart(score_bars(analysis, {"Model 1": analysis.scores[0]}, most=BARS), "Scores", 400)


def new_seed(analysis: Analysis) -> None:
    if analysis.size == 1:
        say(claims.other_seed(analysis, 0))
        return
    usual = working.first_dissenter(analysis) or 1
    offered = sorted({usual, *range(1, min(analysis.size, OTHER_MODELS + 1))})
    numbers = {model + 1: str(model + 1) for model in offered}
    other = address.choice("seed_model", numbers, usual + 1) - 1
    say(claims.other_seed(analysis, other))
    choices("Compare with model", "seed_model", numbers, other + 1)
    series = {f"Model {model + 1}": analysis.scores[model] for model in (0, other)}
    chart(score_bars(analysis, series, most=BARS), "Two seeds", 460)


def ensemble(analysis: Analysis) -> None:
    say(claims.ensemble(analysis))
    mean = {f"Mean of {counted(analysis.size, 'model')}": analysis.scores.mean(axis=0)}
    bars = score_bars(analysis, mean, most=BARS)
    if not analysis.document.references:
        chart(bars, "Mean scores", 470)
        return
    left, right = st.columns(2)
    with left:
        chart(bars, "Mean scores", 470)
    with right:
        chart(figures.best_of_chart(analysis), "The best of many", 470)


def by_hand(analysis: Analysis) -> None:
    topic, usual = scale.telling_topic(analysis)
    factors = {factor: scale.factor_label(factor) for factor in scale.FACTORS}
    factor = address.choice("lesson_factor", factors, usual)
    say(story.scaled_by_hand(analysis, topic, factor))
    choices(f"Topic {topic + 1} in W", "lesson_factor", factors, factor)
    chart(scaled_topic_chart(analysis, topic, factor, most=BARS), "Scaled by hand", 430)


def playing(analysis: Analysis, rescale: bool) -> None:
    side = analysis.changed(rescale=rescale)
    say(claims.played(side))
    factor_player.draw(side, tuple(range(side.size)), is_projected=True, **PLAYED)


def what_is_left(analysis: Analysis) -> None:
    rescaled = analysis.changed(rescale=True)
    say(story.quality_change(analysis))
    say(story.word_counting(rescaled))
    chart(side_by_side(word_count_panels(rescaled), 400, gap=0.16), "Word counting", 420)


STEPS: dict[str, list[Callable[[Analysis], None]]] = {
    "1 Matrix": [question(questions.matrix), matrix],
    "2 Factors": [
        question(questions.factors),
        partial(fitting, is_finished=False),
        partial(fitting, is_finished=True),
    ],
    "3 Scores": [question(questions.scores), scoring],
    "4 New seed": [question(questions.new_seed), new_seed],
    "5 Ensemble": [question(questions.ensemble), ensemble],
    "6 Scale": [
        question(questions.scaled),
        by_hand,
        partial(playing, rescale=False),
        partial(playing, rescale=True),
        what_is_left,
    ],
}
