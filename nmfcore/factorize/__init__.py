"""Non-negative matrix factorization: many models at once, equal to scikit-learn's."""

from nmfcore.factorize.fitting import fit_many, is_compiled
from nmfcore.factorize.result import Factorization, stack
from nmfcore.factorize.sizing import check_ensemble, estimate_seconds, topic_count

__all__ = [
    "Factorization",
    "check_ensemble",
    "estimate_seconds",
    "fit_many",
    "is_compiled",
    "stack",
    "topic_count",
]
