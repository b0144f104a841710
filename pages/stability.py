"""Where does the instability come from?"""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability import agreement as stability
from nmfcore.diagnose.stability import scale, starts, survey
from nmfcore.diagnose.topics import themes
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE, TWIN
from nmfcore.figures import scale as scale_figures
from nmfcore.figures import stability as stability_figures
from nmfcore.figures import style
from nmfcore.figures import survey as survey_figures
from nmfcore.support.wording import counted
from pages.kit import scaling, session, show, work

CONTROL = "Shuffled keeps each sentence's length and each term's count, and deals terms by chance."


def sampled(models: int, analysis: Analysis) -> str:
    return f" Taken over {models} of the {analysis.size:,} models." * (models < analysis.size)


def correlates(value: float | None, other: str) -> str:
    if value is None:
        return f"can't be correlated with {other} (one is constant)"
    return f"correlates {value:z.3f} with {other}"


def cause(analysis: Analysis) -> str:
    effect, gained = scale.scale_effect(analysis), scaling.stability_gained(analysis)
    before, after = effect.fitted.rank_range, effect.rescaled.rank_range
    if before == 0:
        return f"No rank moves here: {gained}"
    verdict = "Mostly from scale" if after < before / 2 else "Here, not mainly from scale"
    return (
        f"{verdict}: {gained} The range of a sentence's rank goes from {before:.1f} places to "
        f"{after:.1f}, on average."
    )


def quality(analysis: Analysis) -> str:
    effect = scale.scale_effect(analysis)
    before, after = effect.fitted.average_recall, effect.rescaled.average_recall
    if before is None or after is None:
        return "With no reference, quality can't be measured here."
    name = scale.quality_name(analysis)
    return f"Average's {name} is {100 * before:.2f} as fitted and {100 * after:.2f} rescaled."


def explanation(analysis: Analysis) -> None:
    show.lead(cause(analysis))
    show.chart(scale_figures.scale_experiment(analysis))
    narrow = themes.topic_concentration(analysis)
    counting = scale.word_count_likeness(analysis.changed(rescale=True)).with_counts
    show.aside(
        "Why: multiply a column of W and divide that row of H, and WH is the same, so the random "
        "start decides each topic's scale. NMF-TR reads W alone, so chance boosts some topics. "
        f"Here {narrow.single_sentences:.0%} of the topics are a single sentence."
        f"{sampled(narrow.models, analysis)}"
    )
    show.aside(
        "Rescaling gives every row of H unit length. It brings stability, not quality: the mean "
        f"score that is left {correlates(counting, 'plain word counting')}. {quality(analysis)}"
    )


def by_hand(analysis: Analysis) -> None:
    scaling.by_hand(analysis, 320)
    show.aside("Rescaling, in the sidebar, would undo any such factor. It is left off here.")


def surveyed(analysis: Analysis) -> survey.Survey:
    work.afford(analysis, "Surveying the topic counts", survey.survey_seconds(analysis))
    return survey.survey_topics(analysis)


def single_sentences(analysis: Analysis) -> None:
    found, sentences = themes.topic_concentration(analysis), len(analysis.document.sentences)
    show.lead(
        f"{found.single_sentences:.0%} of the topics are a single sentence, with "
        f"r = {analysis.topics} for {sentences:,} sentences.{sampled(found.models, analysis)}"
    )
    left, right = st.columns(2)
    show.aside(
        f"A topic is a single sentence when that holds over {SINGLE_SENTENCE:.0%} of the squared "
        f"length of its row of H. On the right, {survey.MODELS} models for each count. {CONTROL}"
    )
    with left:
        show.chart(stability_figures.concentration_chart(analysis))
    with right:
        surveyed(analysis)
        show.chart(survey_figures.single_sentence_chart(analysis))


def word_counting(analysis: Analysis) -> None:
    found = scale.word_count_likeness(analysis)
    own, plain = analysis.indices("average"), analysis.indices("frequency")
    show.lead(
        f"The mean score {correlates(found.with_counts, 'word counting')} and "
        f"{correlates(found.with_lengths, 'sentence length')}. Word counting picks "
        f"{len(set(own) & set(plain))} of Average's {counted(len(own), 'sentence')}."
    )
    show.chart(scale_figures.word_count_chart(analysis))
    show.aside(
        "Word counting needs no NMF: for each of a sentence's terms, add the number of sentences "
        "that hold it. If H's rows sum to 1, NMF-TR's term weights are WH·1, which is about A·1: "
        "those very counts."
        + f" The chart shows {scale_figures.MOST_POINTS} sentences, evenly spread by score."
        * (len(found.scores) > scale_figures.MOST_POINTS)
    )


def what_remains(analysis: Analysis) -> None:
    found = themes.recurring_topics(analysis)
    fit = scale.error_and_quality(analysis.changed(rescale=True))
    name = scale.quality_name(analysis).replace("Overlap", "overlap")
    show.lead(
        f"The models found {counted(len(found.topics), 'topic')}: {found.in_every_model} in "
        f"every model, {len(found.topics) - found.in_every_model} only in some."
        f"{sampled(found.models, analysis)} Rescaled, the error "
        f"{correlates(fit.correlation, name)}; the lowest error scores "
        f"{100 * fit.at_lowest_error:.2f}%, the mean model {100 * fit.quality.mean():.2f}%."
    )
    left, right = st.columns(2)
    with left:
        show.chart(stability_figures.recurrence_chart(analysis))
    with right:
        show.chart(scale_figures.error_quality_chart(analysis))
    show.aside(f"Two topics are the same when their columns of W have a cosine of {TWIN} or more.")


def topic_count(analysis: Analysis) -> None:
    found = surveyed(analysis)
    point = found.at(found.formula)
    show.lead(
        f"At the formula's r = {found.formula}, the error is {point.document.error:.0%} of A's "
        f"length and the topics' stability (ATS) is {point.document.stability:.0%}. A shuffled "
        f"matrix, which has no themes, gets {point.shuffled.error:.0%} and "
        f"{point.shuffled.stability:.0%}."
    )
    show.chart(survey_figures.survey_chart(analysis))
    show.aside(
        f"Means over {survey.MODELS} randomly started models for each count. {CONTROL} "
        "Only the gap between the two curves speaks of themes in the text."
    )


def start_kinds(analysis: Analysis) -> None:
    work.afford(analysis, "Fitting from every start", starts.starts_seconds(analysis))
    random, nndsvd, *constants = starts.compare_starts(analysis)
    written = {summary for start in constants for summary in start.summaries}
    failed = sum(start.failed for start in constants)
    show.lead(
        f"{starts.SEEDS} random starts wrote {scaling.summaries(len(set(random.summaries)))}, "
        f"{starts.SEEDS} NNDSVD starts {scaling.summaries(len(set(nndsvd.summaries)))}, and "
        f"{len(constants)} constants {scaling.summaries(len(written))}."
        + f" Of the constants, {failed} overflowed."
        * bool(failed)
    )
    show.chart(survey_figures.starts_chart(analysis))
    show.aside(
        "NNDSVD starts from a randomized SVD. A constant fills W and H, so its topics begin equal "
        "and part only through rounding, if at all: it repeats, but is as arbitrary as a seed."
    )
    show.figures(starts.start_table(analysis).fillna("–"))


def measures(analysis: Analysis) -> None:
    if analysis.size == 1:
        show.lead("One model has none to agree with. Ask for more models in the sidebar.")
        return
    table = stability.stability_table(analysis)
    fitted, rescaled = (table.set_index("Measure")[side] for side in ("As fitted", "Rescaled"))
    ranks = "Kendall's W"
    show.lead(
        f"Matched topics' top terms overlap by {fitted['ATS']:.0%}, whatever their scale. The "
        f"ranks agree at {fitted[ranks]:.2f} as fitted and {rescaled[ranks]:.2f} rescaled."
    )
    for side in ("As fitted", "Rescaled"):
        table[side] = table[side].map("{:.3f}".format).str.removesuffix(".000").replace("nan", "–")
    show.figures(table)
    show.aside(
        "Each is taken over all pairs among so many models, an even sample if that is not all. "
        "A sentence's strongest topic is always found after rescaling. A dash is undefined."
    )


def consensus(analysis: Analysis) -> None:
    found = stability.consensus_matrix(analysis)
    tree = "undefined" if found.cophenetic is None else f"{found.cophenetic:.3f}"
    show.lead(
        f"Dispersion is {found.dispersion:.3f} and the cophenetic correlation {tree}."
        f"{sampled(found.models, analysis)}"
    )
    first = show.window("Sentences", len(found.order), style.WINDOW, "consensus_window")
    show.chart(stability_figures.consensus_heatmap(analysis, first))
    show.aside(
        "Sentences are in the order of an average-linkage tree. A solid block is a group that "
        "every model finds; a pale one comes and goes. Set fewer topics to see larger groups."
    )


show.question("Where does the instability come from?")
VIEWS = {
    "Explanation": explanation,
    "Scale by hand": by_hand,
    "Single sentences": single_sentences,
    "Word counting": word_counting,
    "What remains": what_remains,
    "Topic count": topic_count,
    "Starts": start_kinds,
    "Measures": measures,
    "Consensus": consensus,
}
show.views("stability_view", VIEWS, session.ensemble())
