"""Everything that decides a result. `declared` has each setting, once."""

from nmfcore.settings.choices import (
    CONSTANTS,
    DIVERSITIES,
    INGREDIENTS,
    LOSSES,
    MAX_MODELS,
    RANKING_KS,
    SCORES,
    SOLVERS,
    STARTS,
    TIE_ORDERS,
    WEIGHTINGS,
)
from nmfcore.settings.declared import SETTINGS, Budget, Settings
from nmfcore.settings.kinds import Setting, Stage

__all__ = [
    "CONSTANTS",
    "DIVERSITIES",
    "INGREDIENTS",
    "LOSSES",
    "MAX_MODELS",
    "RANKING_KS",
    "SCORES",
    "SETTINGS",
    "SOLVERS",
    "STARTS",
    "TIE_ORDERS",
    "WEIGHTINGS",
    "Budget",
    "Setting",
    "Settings",
    "Stage",
]
