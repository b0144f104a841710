"""The panel that stands beside a chart and shows what is selected."""

from html import escape
from typing import Any

import streamlit as st

from nmfcore.analysis import Analysis, Model
from nmfcore.diagnose.topics.description import model_label, model_summary, topics_by_index
from nmfcore.support.wording import counted
from pages.kit import address, session, tables

BRIEF = 240  # characters of a sentence that is shown on two lines


def _step(kind: str, index: int, count: int, label: str, sign: str) -> str:
    target = f'data-{kind}="{index}"' if 0 <= index < count else "disabled"
    return f'<button class="{label}" {target} aria-label="{label} {kind}">{sign}</button>'


def _card(kind: str, title: str, index: Any, count: int, body: str) -> str:
    controls = ""
    if isinstance(index, int):
        controls += _step(kind, index - 1, count, "Previous", "‹")
        controls += _step(kind, index + 1, count, "Next", "›")
    look = f"picked {kind}-card"
    if address.get(kind) is not None:
        look += " chosen"
        cleared: dict[str, Any] = {kind: None}
        target = escape(address.href(**cleared))
        controls += f'<a data-go href="{target}" aria-label="Clear the {kind}">×</a>'
    header = f"<header><h3>{title}</h3>{controls}</header>"
    return f'<section class="{look}">{header}{body}</section>'


def _facts(text: str) -> str:
    return f'<p class="facts">{escape(text)}</p>'


def _brief(analysis: Analysis, index: int, look: str = "brief") -> str:
    text = escape(analysis.document.sentences[index][:BRIEF])
    return f'<p class="{look}" data-sentence="{index}" dir="auto"><b>{index + 1}</b> {text}</p>'


def _sentence(analysis: Analysis, index: int) -> str:
    sentences = analysis.document.sentences
    body = ""
    if analysis.fitted_models == analysis.size:
        ranks = analysis.ranks[:, index]
        chosen = sum(index in summary for summary in analysis.base_summaries)
        best = ranks.min()
        worst = ranks.max()
        spread = f"Rank {best}" if best == worst else f"Ranks {best} to {worst}"
        body += _facts(f"{spread}. Chosen by {chosen:,} of {counted(analysis.size, 'model')}.")
    if index > 0:
        body += _brief(analysis, index - 1, "neighbour")
    body += f'<p class="whole" dir="auto">{escape(sentences[index])}</p>'
    if index + 1 < len(sentences):
        body += _brief(analysis, index + 1, "neighbour")
    return _card("sentence", f"Sentence {index + 1}", index, len(sentences), body)


def _model(analysis: Analysis, model: Model) -> str:
    summary = analysis.summary_of(model_summary(analysis, model))
    facts = f"Its summary has {counted(summary.words, 'word')}"
    if summary.quality is not None:
        facts += f" and scores {tables.score(summary)} in {analysis.settings.metric_title}"
    if isinstance(model, int) and (others := analysis.base_summaries.count(summary.indices) - 1):
        facts += f". {counted(others, 'other model')} wrote it too"
    text = "".join(_brief(analysis, index) for index in summary.indices)
    body = f'{_facts(f"{facts}.")}<div class="list">{text}</div>'
    return _card("model", model_label(model), model, analysis.size, body)


def _topic(analysis: Analysis, model: Model, index: int) -> str:
    topics = topics_by_index(analysis, model)
    # Rescaling drops the topics that a sparsity has emptied.
    if index >= len(topics) or topics[index].is_empty:
        body = _facts(f"{model_label(model)} leaves this topic empty.")
    else:
        topic = topics[index]
        weight = f"{model_label(model)} gives it {topic.share:.1%} of W. Its heaviest terms:"
        terms = "".join(f'<span class="chip">{escape(term)}</span>' for term in topic.terms)
        role = "It is mostly one sentence:" if topic.is_sentence else "Its main sentences:"
        main = topic.sentences[:1] if topic.is_sentence else topic.sentences
        sentences = "".join(_brief(analysis, sentence) for sentence in main)
        body = f'{_facts(weight)}<p class="terms">{terms}</p>{_facts(role)}{sentences}'
    return _card("topic", f"Topic {index + 1}", index, len(topics), body)


def _first_of(*values: Any) -> Any:
    return next((value for value in values if value is not None), None)


def panel(
    analysis: Analysis,
    *kinds: str,
    sentence: int | None = None,
    model: Model | None = None,
    topic: int | None = None,
) -> None:
    """A card for each of `kinds` that is selected. The keywords stand in for no selection."""
    chosen = session.selection()
    sentence = _first_of(chosen.sentence, sentence)
    model = _first_of(chosen.any_model, model)
    topic = _first_of(chosen.topic, topic)
    cards = []
    for kind in kinds:
        if kind == "sentence" and sentence is not None:
            cards.append(_sentence(analysis, sentence))
        elif kind == "model" and model is not None:
            cards.append(_model(analysis, model))
        elif kind == "topic" and topic is not None:
            cards.append(_topic(analysis, model or 0, topic))
    is_chosen = any(address.get(kind) is not None for kind in kinds)
    hint = "A click selects on every page."
    if not cards:
        invitation = f"Click a {' or a '.join(kinds)} to see it here. {hint}"
        cards.append(f'<section class="picked empty">{_facts(invitation)}</section>')
    elif not is_chosen:
        cards.append(f'<p class="hint">{hint}</p>')
    look = "picks chosen" if is_chosen else "picks"
    st.html(f'<div class="{look}" aria-live="polite">{"".join(cards)}</div>')


def model_picker(
    analysis: Analysis, label: str = "Model", named: bool = True, **widget: Any
) -> Model:
    """A select box for the selected model, which is model 1 if none is.

    With `named`, it also offers NMF-TR's and Stacking's models.
    """
    chosen = session.selection()
    model = _first_of(chosen.any_model if named else chosen.model, 0)
    options: list[Model] = [*range(analysis.size), *(session.NAMED_MODELS if named else ())]
    labels = {each: model_label(each) for each in options}
    return address.picker(label, "model", labels, model, lambda new: {"model": new}, **widget)
