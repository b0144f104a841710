"""What the browser needs to play through the models' W and H without asking the server again."""

import base64
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import points
from nmfcore.diagnose.topics.description import has_sentences, model_label, model_summary
from nmfcore.diagnose.topics.excerpt import Excerpt, full_strength
from nmfcore.diagnose.topics.matching import align
from nmfcore.support.functions import FunctionError

HOVER_LENGTH = 400
# Multiplicative updates leave tiny values where zeros belong. Zeros compress, and look the same.
FAINTEST = 1e-4
TALLEST_PERCENTILE = 98


def _without_dust(values: np.ndarray) -> np.ndarray:
    return np.where(values > FAINTEST * values.max(axis=1, keepdims=True, initial=0), values, 0)


def _packed(arrays: dict[str, np.ndarray]) -> dict[str, Any]:
    """The arrays' 32-bit floats one after the other, compressed, with how many each has a model."""
    data = b"".join(np.ascontiguousarray(array, "<f4").tobytes() for array in arrays.values())
    sizes = {name: array[0].size for name, array in arrays.items()}
    return {"sizes": sizes, "bytes": base64.b64encode(zlib.compress(data, 1)).decode()}


def _facts(analysis: Analysis, part: Excerpt) -> list[list[str]]:
    """A few words on each model: how many topics it shares with the first, and its score."""
    whole = align(analysis, part.models)
    totals = whole.filled.sum(axis=1)
    matched = whole.matched.sum(axis=1)
    facts = [
        [f"Topics matched: {each} of {total}"] for each, total in zip(matched, totals, strict=True)
    ]
    facts[0] = [f"Topics: {totals[0]}"]
    if analysis.document.references:
        # The selection's panel tells of a user's metric that fails.
        with suppress(FunctionError):
            summaries = [model_summary(analysis, model) for model in part.models]
            for line, value in zip(facts, analysis.quality(summaries), strict=True):
                line.append(f"{analysis.settings.metric_title}: {points(value, analysis.settings)}")
    return facts


def player_data(analysis: Analysis, part: Excerpt) -> dict[str, Any]:
    aligned = part.aligned
    sentences = analysis.document.sentences
    summaries = (model_summary(analysis, model) for model in part.models)
    chosen = np.array([[index in summary for index in part.sentences] for summary in summaries])
    lengths = aligned.lengths * np.array([has_sentences(model) for model in part.models])[:, None]
    arrays = {
        "W": _without_dust(part.W),
        "H": _without_dust(part.H),
        "topics": aligned.topics,
        "filled": aligned.filled,
        "matched": aligned.matched,
        "cosines": aligned.cosines,
        "shares": aligned.shares,
        "lengths": lengths,
        "chosen": chosen,
    }
    return {
        "models": list(part.models),
        "labels": list(map(model_label, part.models)),
        "facts": _facts(analysis, part),
        "terms": [analysis.matrix.terms[term] for term in part.terms],
        "sentences": [[index, sentences[index][:HOVER_LENGTH]] for index in part.sentences],
        "totals": {"W": len(analysis.matrix.terms), "H": len(sentences)},
        "full": {
            "W": full_strength(part.W),
            "H": full_strength(part.H),
            "shares": _tallest(aligned.shares),
            "lengths": _tallest(lengths),
        },
        **_packed(arrays),
    }


def _tallest(values: np.ndarray) -> float:
    """The value of a bar that fills its room."""
    return float(np.percentile(values[values > 0], TALLEST_PERCENTILE)) if values.any() else 1.0
