"""How does all this work, from nothing?"""

from textwrap import shorten

import numpy as np
import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose import lesson
from nmfcore.diagnose.ensemble.comparison import standing
from nmfcore.diagnose.stability import scale
from nmfcore.figures import combiners, factors
from nmfcore.figures import lesson as lesson_figures
from nmfcore.figures.scale import scale_experiment, score_bars
from nmfcore.figures.style import WINDOW
from nmfcore.settings import Settings
from nmfcore.support.wording import counted, numbers
from pages.kit import cards, library, scaling, session, show, work

TEACHING = Settings(topics=2, sentences=2)
TEXT_HEIGHT = 370
ADDENDS = 6
OUTCOMES = {1: "beats", 0: "ties with", -1: "loses to"}


def chosen_analysis() -> Analysis:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.question("How does all this work, from nothing?")
        own = st.toggle("Use the sidebar's document and settings", key="own", bind="query-params")
    if own:
        return session.ensemble()
    return Analysis(library.samples()[library.TEACHING_SAMPLE], TEACHING, session.CACHE)


def text(analysis: Analysis, chosen: tuple[int, ...] = ()) -> None:
    with st.container(height=TEXT_HEIGHT, border=False, key="lesson_text"):
        show.sentences(analysis.document, chosen)


def predict(
    analysis: Analysis, step: str, setting: str, question: str, chosen: tuple[int, ...] = ()
) -> None:
    """Ask the class, over the text, and end the page there until the answer is revealed."""
    revealed, key = st.session_state.setdefault("revealed", set()), (step, analysis.document.digest)
    if key in revealed:
        with st.container(horizontal=True, vertical_alignment="center"):
            show.aside(question)
            st.button("Hide", on_click=revealed.discard, args=(key,), key="hide", type="tertiary")
        return
    show.lead(setting)
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        show.lead(f"Predict: {question}")
        st.button("Reveal", on_click=revealed.add, args=(key,), key="reveal", type="primary")
    text(analysis, chosen)
    show.aside(
        f"“{shorten(analysis.document.title or analysis.document.id, 60, placeholder=' …')}”, with "
        f"{counted(analysis.topics, 'topic')} and a summary of {analysis.settings.budget}."
    )
    raise show.PageEnd


def matrix(analysis: Analysis) -> None:
    predict(
        analysis,
        "matrix",
        "A text becomes a table, A: a row for each term, a column for each sentence, and 1 where "
        "the term occurs."
        + " Stop words such as “the” are dropped."
        * analysis.settings.stop_words,
        "Which term has the most 1s, and how much of the table is filled?",
    )
    A, (terms, count) = analysis.matrix.A, lesson.commonest_terms(analysis)
    corner = A.shape[0] > lesson_figures.TERMS or A.shape[1] > WINDOW
    others = f", level with {counted(len(terms) - 1, 'other term')}" * (len(terms) > 1)
    show.lead(
        f"“{terms[0]}” is in {counted(count, 'sentence')}{others}. A has "
        f"{counted(A.shape[0], 'term')} by {counted(A.shape[1], 'sentence')}, and "
        f"{A.nnz / A.shape[0] / A.shape[1]:.0%} of it is filled. "
        + ("The chart shows a corner." if corner else "Word order is gone.")
    )
    left, right = st.columns([2, 3])
    with left:
        text(analysis)
    with right:
        chart = factors.matrix_heatmap(analysis, terms=lesson_figures.TERMS)
        show.chart(chart.update_layout(height=TEXT_HEIGHT + 50, margin={"t": 0}))


def is_cropped(analysis: Analysis) -> bool:
    sizes = (*analysis.matrix.A.shape, analysis.topic_counts[0])
    drawn = (lesson_figures.TERMS, lesson_figures.SENTENCES, lesson_figures.TOPICS)
    return bool(np.greater(sizes, drawn).any())


def groups(analysis: Analysis) -> str:
    """The two topics that hold most sentences."""
    return " ".join(
        f"T{topic.index + 1} ({topic.label}) has {numbers(held[:ADDENDS])}"
        + (f" and {len(held) - ADDENDS} more." if len(held) > ADDENDS else ".")
        for topic, held in lesson.largest_groups(analysis)[:2]
    )


def factorization(analysis: Analysis) -> None:
    topics = counted(int(analysis.topic_counts[0]), "topic")
    predict(
        analysis,
        "factors",
        f"NMF squeezes A into {topics}: W holds each topic's terms and H its sentences, so that "
        "WH ≈ A. It starts from a guess and improves W and H in turn.",
        "Which sentences will share a topic, and how many iterations will it take?",
    )
    work.afford(analysis, "Replaying one fit", analysis.estimate_seconds(len(lesson.STOPS)))
    fits, headline = lesson.convergence(analysis), st.empty()
    stops = [fit.iterations for fit in fits]
    step = stops.index(st.select_slider("Iteration", stops)) if len(fits) > 1 else 0
    now = "Move the slider and watch the topics take shape."
    if step == len(fits) - 1:
        now = f"Of the sentences, {groups(analysis)}"
    with headline:
        show.lead(f"Iteration {stops[step]} of {stops[-1]}: error {fits[step].error:.3f}. {now}")
    show.chart(lesson_figures.convergence_chart(analysis, step))
    if is_cropped(analysis):
        show.aside("The chart shows only the heaviest topics, with their terms and sentences.")


def added(parts: list[str]) -> str:
    rest = len(parts) - ADDENDS
    return " + ".join(parts[:ADDENDS] + [f"{rest} more"] * (rest > 0)) or "0"


def scoring(analysis: Analysis) -> None:
    predict(
        analysis,
        "scores",
        "NMF-TR weighs each term by its row of W, scores a sentence by adding its terms' weights, "
        f"and takes the best sentences up to {analysis.settings.budget}.",
        "Which sentence will score highest?",
    )
    found = lesson.worked_score(analysis)
    term, weight = next(iter(found.weights.items()))
    show.lead(
        f"Sentence {found.sentence + 1} scores highest, and model 1's summary is "
        f"{scaling.sentences(analysis.base_summaries[0])}. More terms make a longer sum."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        st.latex(r"\mathrm{weight}(i) = \textstyle\sum_k W_{ik} \;/\; \sum_{i',k} W_{i'k}")
        row = added([f"{value:.2f}" for value in found.row])
        show.lead(f"“{term}”: ({row}) / {found.total:.2f} ≈ {weight:.3f}")
        st.latex(r"\mathrm{score}(j) = \textstyle\sum_i A_{ij} \cdot \mathrm{weight}(i)")
        terms = added([f"{name} {value:.3f}" for name, value in found.weights.items()])
        show.lead(f"Sentence {found.sentence + 1}: {terms} ≈ {found.score:.3f}")
        show.aside(analysis.document.sentences[found.sentence])
    with right:
        show.chart(score_bars(analysis, {"Model 1": analysis.scores[0]}, 380))


def new_seed(analysis: Analysis) -> None:
    first = analysis.base_summaries[0]
    predict(
        analysis,
        "seed",
        "Model 1 chose the marked sentences. Now run the same method on the same text with the "
        "same settings, changing only the seed of the start.",
        "Will every seed give the same summary?",
        first,
    )
    if analysis.size == 1:
        show.lead("There is only one model. Ask for more in the sidebar.")
        return
    headline, picker = st.columns([5, 1], vertical_alignment="center")
    usual = (lesson.first_dissenter(analysis) or 1) + 1
    other = picker.number_input("Model", 2, analysis.size, usual) - 1
    own, errors = analysis.base_summaries[other], [analysis.fits[m].error for m in (0, other)]
    with headline:
        show.lead(
            f"{analysis.size} seeds gave {scaling.summaries(len(set(analysis.base_summaries)))}. "
            f"Model {other + 1} {'agrees' if own == first else 'disagrees'} with model 1; their "
            f"errors are {errors[1]:.4f} and {errors[0]:.4f}."
        )
    left, right = st.columns(2)
    with left:
        series = {f"Model {model + 1}": analysis.scores[model] for model in (0, other)}
        show.chart(score_bars(analysis, series, 360))
    with right, st.container(height=TEXT_HEIGHT, border=False):
        shown = (
            analysis.summary_of(analysis.base_summaries[m], f"model {m + 1}") for m in (0, other)
        )
        cards.summaries(analysis, list(shown))


def luck(analysis: Analysis) -> str:
    found = standing(analysis)

    def against(recalls: np.ndarray, name: str) -> str:
        verb = OUTCOMES[int(np.sign(found.recall - recalls.max()))]
        return f"{verb} the best {name} ({100 * recalls.max():.1f})"

    return (
        f"The ensemble ({100 * found.recall:.1f}) {against(found.base, 'model')} and "
        f"{against(found.random, 'random summary')}. Yet the mean model scores "
        f"{100 * found.base.mean():.1f} and the mean random summary "
        f"{100 * found.random.mean():.1f}: “best” peeks at the references, which flatters anything."
    )


def ensemble(analysis: Analysis) -> None:
    scored = bool(analysis.document.references)
    predict(
        analysis,
        "ensemble",
        f"An ensemble averages the scores of {counted(analysis.size, 'model')}."
        + f" We judge by {scale.quality_name(analysis)}: how much of the reference summaries' "
        "wording a summary has." * scored,
        f"Will it beat the best single model? And the best of {analysis.size} random summaries?"
        if scored
        else "Which sentences will it take?",
    )
    chart = combiners.combiner_working(analysis)
    if not scored:
        show.lead(
            f"The ensemble takes {scaling.sentences(analysis.indices())}. With no reference there "
            "is no best model: add one on the Document page, or switch to the teaching text."
        )
        show.chart(chart)
        return
    show.lead(luck(analysis))
    left, right = st.columns(2)
    with left:
        show.chart(chart)
    with right:
        show.chart(lesson_figures.best_of_chart(analysis))


def surprise(analysis: Analysis) -> None:
    topic, factor = scale.telling_topic(analysis)
    predict(
        analysis,
        "scale",
        f"Take model 1, which chose the marked sentences. Multiply topic {topic + 1}'s column of W "
        f"by {factor:g}, and divide its row of H by {factor:g}.",
        "Which will change: WH, the error, the summary?",
        analysis.changed(rescale=False).base_summaries[0],
    )
    with st.container():
        if st.session_state.get("cure"):
            cure(analysis)
        else:
            scaling.by_hand(analysis, 290)
    st.toggle("Now fix the scale in every model: give each row of H unit length", key="cure")


def cure(analysis: Analysis) -> None:
    counting = scale.word_count_likeness(analysis.changed(rescale=True)).with_counts
    show.lead(
        f"{scaling.stability_gained(analysis)} That is stability, not quality"
        + ("." if counting is None else f": the scores correlate {counting:.2f} with word counts.")
    )
    show.chart(scale_experiment(analysis, 360))


STEPS = {
    "1 Matrix": matrix,
    "2 Factors": factorization,
    "3 Scores": scoring,
    "4 New seed": new_seed,
    "5 Ensemble": ensemble,
    "6 Scale": surprise,
}
show.views("lesson_view", STEPS, chosen_analysis())
