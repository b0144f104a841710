"""Which parts of `coverage` are switched off."""

from nmfcore.settings import Settings

_NEEDS = {"trust": "position", "search": "length"}


def switched_off(settings: Settings) -> frozenset[str]:
    """The ingredients that the settings switch off, and those that need one of them."""
    off = set(settings.coverage_without)
    return frozenset(off | {name for name, needed in _NEEDS.items() if needed in off})
