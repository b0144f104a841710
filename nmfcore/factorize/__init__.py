"""Non-negative matrix factorization: many models at once, equal to scikit-learn's."""

from nmfcore.factorize.availability import fallback_reason, is_compiled
from nmfcore.factorize.fitting import fit_many
from nmfcore.factorize.result import Factorization, stack
from nmfcore.factorize.rounding import rounding_signature
from nmfcore.factorize.sizing import check_ensemble, estimate_seconds, topic_count

__all__ = [
    "Factorization",
    "check_ensemble",
    "estimate_seconds",
    "fallback_reason",
    "fit_many",
    "is_compiled",
    "rounding_signature",
    "stack",
    "topic_count",
]
