"""The models' W and H, drawn and played by browser/factor_player.js."""

from pathlib import Path
from typing import Any

from nmfcore.analysis import Analysis, Model, remembered
from nmfcore.diagnose.topics.description import model_name
from nmfcore.diagnose.topics.excerpt import excerpt
from nmfcore.figures.player import player_data
from pages.kit import assets, show


@remembered
def _film(analysis: Analysis, models: tuple[Model, ...], **window: Any) -> dict[str, Any]:
    return player_data(analysis, excerpt(analysis, models, **window))


def _key(models: tuple[Model, ...], film: dict[str, Any]) -> list[tuple[str, str]]:
    entries = [("ramp", "Weight")]
    if film["sentences"]:
        entries.append(("summary", "In the model's summary"))
    if len(models) > 1:
        entries.append(("unmatched", f"Does not match {model_name(models[0])}"))
    return entries


def draw(
    analysis: Analysis,
    models: tuple[Model, ...],
    *,
    is_pair: bool = False,
    is_projected: bool = False,
    **window: Any,
) -> None:
    """One of `models` at a time, or a pair at once. `window` goes to `excerpt`.

    Projected, it plays by itself and has nothing to do with the selection or the settings.
    """
    film = _film(analysis, models, **window)
    term = window.get("term")
    data = {
        "film": film,
        "key": _key(models, film),
        "sought": None if term is None else analysis.matrix.terms[term],
        "isPair": is_pair,
        "plays": is_projected,
        "selects": not is_projected,
        "switches": not is_projected,
        "rescaled": analysis.settings.rescale,
    }
    show.css(Path(__file__).with_suffix(".css"))
    assets.mount("factor_player", "factor_pair" if is_pair else "factor_player", data)
