"""What can be said of one model's topics, of two models', and of the whole ensemble's."""

import numpy as np

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.evidence import Evidence
from nmfcore.diagnose.topics import description
from nmfcore.diagnose.topics.description import SINGLE_SENTENCE, Topic, describe_topics
from nmfcore.diagnose.topics.matching import TWIN, align
from nmfcore.diagnose.topics.reconstruction import is_squared_error, length_of
from nmfcore.diagnose.topics.themes import recurring_topics, topic_concentration
from nmfcore.support.wording import capitalized


def named(say: Evidence, model: Model, role: str = "Model") -> str:
    if not isinstance(model, str):
        say.value(role, str(model + 1))
    return description.model_name(model)


def _topic(say: Evidence, role: str, topic: Topic) -> str:
    say.value(role, f"{topic.index + 1}: {topic.label}")
    return f"topic {topic.index + 1} ({topic.label})"


def _matching(say: Evidence) -> str:
    return say.value("Least cosine of matched topics", str(TWIN))


def _times(say: Evidence, name: str, ratio: float) -> str:
    return say.value(name, f"{ratio:,.2f}" if ratio < 2 else f"{ratio:,.1f}")


@remembered
def model_topics(analysis: Analysis, model: Model = 0) -> Claim:
    say = Evidence()
    name = named(say, model)
    everything = describe_topics(analysis, model)
    topics = [topic for topic in everything if not topic.is_empty]
    if not topics:
        return say.claim("topics", f"Every topic of {name} is empty.")
    single = sum(topic.is_sentence for topic in topics)
    heaviest = max(topics, key=lambda topic: topic.share)
    text = (
        f"In {name}, {say.count('Single sentences', single)} of "
        f"{say.count('Topics', len(topics), 'topic')} {'is' if single == 1 else 'are'} a single "
        f"sentence. None has more of W than {_topic(say, 'Heaviest topic', heaviest)}, with "
        f"{say.share('Its share of W', heaviest.share)}."
    )
    if empty := len(everything) - len(topics):
        text += f" The model also has {say.count('Empty topics', empty, 'empty topic')}."
    return say.claim("topics", text)


@remembered
def pattern_and_scale(analysis: Analysis) -> Claim:
    """How far the first model's topics recur in the others, and how much their weights vary."""
    say = Evidence()
    aligned = align(analysis, tuple(range(analysis.size)))
    own = int(aligned.matched[0].sum())
    if analysis.size == 1 or not own:
        return model_topics(analysis)
    found = aligned.matched[1:].sum(axis=1).mean()
    text = (
        f"On average, another model finds {say.value('Found again, on average', f'{found:.1f}')} "
        f"of model 1's {say.count('Topics of model 1', own, 'topic')}."
    )
    _matching(say)
    recurring = np.flatnonzero(aligned.matched.sum(axis=0) > 1)
    if len(recurring):
        weights = np.where(aligned.matched, aligned.shares, np.nan)[:, recurring]
        ratio = float(np.median(np.nanmax(weights, axis=0) / np.nanmin(weights, axis=0)))
        state = "Rescaled" if analysis.settings.rescale else "As fitted"
        times = _times(say, "Largest share over smallest, median of the topics", ratio)
        text += f" {state}, a typical topic's share of W varies {times}-fold over the models."
    return say.claim("pattern and scale", text)


@remembered
def two_models(analysis: Analysis, first: Model = 0, second: Model = 1) -> Claim:
    say = Evidence()
    names = [named(say, first, "First model"), named(say, second, "Second model")]
    if first == second:
        return say.claim("two models", f"Both sides are {names[0]}. Choose two different models.")
    aligned = align(analysis, (first, second))
    matched = aligned.matched[1]
    counts = aligned.filled.sum(axis=1).tolist()
    text = (
        f"{capitalized(names[0])} has {say.count('Topics of the first', counts[0], 'topic')} and "
        f"{names[1]} has {say.count('Topics of the second', counts[1])}. They share "
        f"{say.count('Matched topics', int(matched.sum()))}, with a cosine of {_matching(say)} "
        "or more."
    )
    if matched.any():
        weights = aligned.shares[:, matched]
        ratio = float((weights.max(axis=0) / weights.min(axis=0)).max())
        text += (
            " A shared topic's part of W differs between them by a factor of up to "
            f"{_times(say, 'Largest ratio of shares', ratio)}."
        )
    return say.claim("two models", text)


def term_weight(analysis: Analysis, model: Model, term: int) -> Claim:
    say = Evidence()
    word = f"“{analysis.matrix.terms[term]}”"
    topic = description.strongest_topic(analysis, model, term)
    if topic is None:
        return say.claim("term", f"{word} has no weight in {named(say, model)}.")
    where = _topic(say, "Topic", topic)
    return say.claim("term", f"In {named(say, model)}, {word} weighs most in {where}.")


def closeness(analysis: Analysis, model: Model = 0) -> Claim:
    """How near a model's WH is to A."""
    say = Evidence()
    name = named(say, model)
    if not description.has_sentences(model):
        text = f"{name} factorizes the base models' topics, not A, so this does not apply."
        return say.claim("fit", text)
    fit = analysis.model(model)
    error = say.value("Error", f"{fit.error:.3f}")
    after = f"after {say.count('Iterations', fit.iterations, 'iteration')}"
    if not is_squared_error(analysis.settings):
        return say.claim(
            "fit",
            f"The error of {name} is {error} {after}. It is the square root of twice the KL "
            "divergence, so a share of A that is reproduced does not apply.",
        )
    length = length_of(analysis.matrix.A)
    say.value("Length of A", f"{length:.3f}")
    share = say.share("1 − (error / length)²", max(0, 1 - (fit.error / length) ** 2))
    return say.claim(
        "fit",
        f"In {name}, WH reproduces {share} of A's squared length. The error is {error} {after}.",
    )


def single_sentences(analysis: Analysis) -> Claim:
    say = Evidence()
    found = topic_concentration(analysis)
    sample = say.sample(found.models, analysis.size)
    if found.single_sentences is None:
        return say.claim("single sentences", f"Every topic is empty.{sample}")
    say.count("Topics that are not empty", len(found.values))
    say.share("A single sentence holds more of its topic than", SINGLE_SENTENCE)
    return say.claim(
        "single sentences",
        f"{say.share('Single sentences', found.single_sentences)} of the topics are a single "
        f"sentence, with r = {say.count('r', analysis.topics)} for "
        f"{say.count('Sentences', len(analysis.document.sentences), 'sentence')}.{sample}",
    )


def recurrence(analysis: Analysis) -> Claim:
    say = Evidence()
    found = recurring_topics(analysis)
    sample = say.sample(found.models, analysis.size)
    if not found.topics:
        return say.claim("recurrence", f"The models found no topics.{sample}")
    if found.models == 1:
        return say.claim("recurrence", "One model has no other to find its topics again.")
    _matching(say)
    sometimes = len(found.topics) - found.in_every_model
    total = say.count("Different topics", len(found.topics), "topic", "different topics")
    if not sometimes:
        return say.claim("recurrence", f"Every model found the same {total}.{sample}")
    return say.claim(
        "recurrence",
        f"The models found {total}: {say.count('In every model', found.in_every_model)} in "
        f"every model, and {say.count('In only some', sometimes)} in only some. No rescaling "
        f"removes that difference.{sample}",
    )
