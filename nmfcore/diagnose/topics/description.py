"""What a model's topics are."""

from dataclasses import dataclass

from scipy.sparse import csr_array

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.diagnose.topics.rows import (
    DIGITS,
    heaviest,
    sentence_rows,
    term_rows,
    unit_rows,
)
from nmfcore.methods.scores import shares
from nmfcore.methods.selection import Indices
from nmfcore.support.validation import InputError
from nmfcore.support.wording import shortened
from nmfcore.text import terms_of

# A topic is one sentence when that holds more than this share of its row of H, squared.
SINGLE_SENTENCE = 0.8
TOP_TERMS = 8
TOP_SENTENCES = 3
MINOR_SENTENCE = 0.02  # a sentence with a smaller share is not among a topic's main ones
MODEL_LABELS = {"baseline": "NMF-TR's model", "stacking": "Stacking's model"}
MODEL_METHODS = {"baseline": "nmf-tr", "stacking": "stacking"}


@dataclass(frozen=True, repr=False)
class Topic:
    """One topic of one model.

    Attributes
    ----------
    index : int
        Its column of W and its row of H.
    share : float
        Its share of the sum of W.
    terms : tuple of str
        Its heaviest terms, the heaviest first.
    sentences : tuple of int
        Its main sentences, the strongest first. `sentence` is the first, or None.
    concentration : float
        The strongest sentence's share of the squared length of its row of H.
    label : str
        Its sentence if it is a single sentence, and otherwise its first terms.
    """

    index: int
    share: float
    terms: tuple[str, ...]
    sentences: tuple[int, ...]
    concentration: float

    def __repr__(self) -> str:
        return f"<Topic {self.index}: {self.label}>"

    @property
    def sentence(self) -> int | None:
        return self.sentences[0] if self.sentences else None

    @property
    def is_empty(self) -> bool:
        """Whether it adds nothing to WH, as a sparsity penalty can make it."""
        return not self.terms or not self.sentences

    @property
    def is_sentence(self) -> bool:
        return not self.is_empty and self.concentration > SINGLE_SENTENCE

    @property
    def label(self) -> str:
        if self.is_empty:
            return "empty"
        # Top terms would suggest a theme where there is only a sentence.
        if self.is_sentence:
            return f"sentence {self.sentences[0] + 1}"
        return ", ".join(self.terms[:3])


def model_label(model: Model) -> str:
    return MODEL_LABELS[model] if isinstance(model, str) else f"Model {model + 1}"


def model_name(model: Model) -> str:
    """`model_label` inside a sentence."""
    return MODEL_LABELS[model] if isinstance(model, str) else f"model {model + 1}"


def model_summary(analysis: Analysis, model: Model) -> Indices:
    if isinstance(model, str):
        return analysis.indices(MODEL_METHODS[model])
    return analysis.base_summaries[model]


def has_sentences(model: Model) -> bool:
    """Whether a model's H ranges over sentences. Stacking's ranges over the base topics."""
    return model != "stacking"


def _sentence_shares(analysis: Analysis, model: Model) -> csr_array:
    fit = analysis.model(model)
    if has_sentences(model):
        return unit_rows(sentence_rows([fit])).power(2)
    sentences = unit_rows(csr_array(analysis.matrix.A.T))
    return (unit_rows(term_rows([fit])) @ sentences.T).power(2)


@remembered
def describe_topics(analysis: Analysis, model: Model = 0) -> tuple[Topic, ...]:
    """A model's topics, in the order of their strongest sentences.

    Parameters
    ----------
    analysis : Analysis
    model : int or {"baseline", "stacking"}, default 0
        A base model's index, or one of the two other models. Stacking's topics are compared
        with the sentences by their terms, because its H does not range over sentences.

    Returns
    -------
    tuple of Topic
        Empty topics come last.
    """
    fit = analysis.model(model)
    weights = heaviest(term_rows([fit]), TOP_TERMS)
    loads = heaviest(_sentence_shares(analysis, model), TOP_SENTENCES)
    topics = []
    for index, share in enumerate(shares(fit.topic_mass)):
        terms = tuple(analysis.matrix.terms[term] for term in weights[index])
        concentration = round(max(loads[index].values(), default=0.0), DIGITS)
        least = min(MINOR_SENTENCE, concentration / 2)
        sentences = tuple(sentence for sentence, load in loads[index].items() if load >= least)
        topics.append(Topic(index, float(share), terms, sentences, concentration))
    return tuple(sorted(topics, key=lambda topic: (topic.is_empty, topic.sentences[:1])))


def topics_by_index(analysis: Analysis, model: Model) -> list[Topic]:
    return sorted(describe_topics(analysis, model), key=lambda topic: topic.index)


def topic_of(analysis: Analysis, model: Model, index: int) -> Topic:
    topics = topics_by_index(analysis, model)
    if index not in range(len(topics)):
        raise InputError(f"{model_name(model)} has no topic with the index {index!r}")
    return topics[index]


def topic_words(analysis: Analysis, topic: Topic, width: int = 70) -> str:
    """A topic's label, with the words of its sentence if it is one."""
    if not topic.is_sentence:
        return topic.label
    index = topic.sentences[0]
    return shortened(f"Sentence {index + 1}: {analysis.document.sentences[index]}", width)


def find_term(analysis: Analysis, query: str) -> int | None:
    """The row of the term that `query` names, or else of the first term that begins with it."""
    options = {"stem": analysis.settings.stem, "stop_words": False}
    wanted = terms_of(query, analysis.document.language, **options)
    rows = (row for row, term in enumerate(analysis.matrix.terms) if term.startswith(wanted[0]))
    return next(rows, None) if wanted else None


def strongest_topic(analysis: Analysis, model: Model, term: int) -> Topic | None:
    """The topic in whose column of W a term weighs most; None if it has no weight in any."""
    weights = term_rows([analysis.model(model)])[:, [term]].toarray().ravel()
    return topic_of(analysis, model, int(weights.argmax())) if weights.any() else None
