"""What each step of the lesson tells the class, and asks it, under the settings in use."""

from typing import NamedTuple

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability.scale import telling_topic
from nmfcore.methods.selection import Indices
from nmfcore.support.wording import counted

ENTRIES = {"boolean": "1", "count": "a count", "tfidf": "a TF-IDF weight"}
SCORING = {
    "tr": "NMF-TR weighs each term by its row of W, and adds up the weights of a sentence's terms.",
    "tp": "NMF-TP adds up a sentence's column of H, and weighs each topic by its share of W.",
    "grs": "GRS adds up a sentence's column of H, and weighs each topic by its share of H.",
}


class Question(NamedTuple):
    setting: str
    question: str
    marked: Indices = ()


def matrix(analysis: Analysis) -> Question:
    setting = (
        "A text becomes a table, A. It has a row for each term, a column for each sentence, and "
        f"{ENTRIES[analysis.settings.weighting]} where the term occurs."
    )
    if analysis.settings.stop_words:
        setting += " Stop words such as “the” are dropped."
    return Question(setting, "Which term is in the most sentences?")


def factors(analysis: Analysis) -> Question:
    return Question(
        f"NMF squeezes A into {counted(int(analysis.topic_counts[0]), 'topic')}. W holds each "
        "topic's terms and H its sentences, so that WH ≈ A. It starts from a guess, and improves "
        "W and H in turn.",
        "Which sentences will share a topic?",
    )


def scores(analysis: Analysis) -> Question:
    settings = analysis.settings
    return Question(
        f"{SCORING[settings.score]} It takes the best sentences until it has {settings.budget}.",
        "Which sentence will score highest?",
    )


def new_seed(analysis: Analysis) -> Question:
    changed = "only the seed"
    if analysis.settings.diversity != "fixed":
        changed = "the seed and the number of topics"
    return Question(
        "Model 1 chose the marked sentences. Now run the same method on the same text, and change "
        f"{changed}.",
        "Will every seed give the same summary?",
        analysis.base_summaries[0],
    )


def ensemble(analysis: Analysis) -> Question:
    setting = f"An ensemble averages the scores of {counted(analysis.size, 'model')}."
    if not analysis.document.references:
        return Question(setting, "Which sentences will it take?")
    judged = f"We judge a summary against the references, by {analysis.settings.metric_title}."
    drawn = counted(len(analysis.random_summaries), "random summary", "random summaries")
    return Question(
        f"{setting} {judged} As a control, we draw {drawn}.",
        "Will it beat the best model? And the best random summary?",
    )


def scaled(analysis: Analysis) -> Question:
    topic, factor = telling_topic(analysis)
    return Question(
        f"Take model 1 as fitted, which chose the marked sentences. Multiply topic {topic + 1}'s "
        f"column of W by {factor:g}, and divide its row of H by {factor:g}.",
        "Which will change: WH, the error, or the summary?",
        analysis.changed(rescale=False).base_summaries[0],
    )
