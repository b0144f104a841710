"""How near WH is to A, under either loss."""

import numpy as np
from scipy.sparse import csr_array

from nmfcore.analysis import Analysis
from nmfcore.diagnose.topics.rows import sentence_rows, term_rows
from nmfcore.factorize import Factorization
from nmfcore.settings import Settings

# scikit-learn's floor under WH in the KL divergence.
_FLOOR = np.finfo(np.float32).eps


def is_squared_error(settings: Settings) -> bool:
    """Whether a model's error is the length of A − WH, and so can be compared with A's length."""
    return settings.loss == "frobenius"


def error_title(settings: Settings) -> str:
    return "Error ‖A − WH‖" if is_squared_error(settings) else "Error √(2 KL)"


def length_of(matrix: csr_array) -> float:
    return float(np.linalg.norm(matrix.data))


def is_usable(fit: Factorization) -> bool:
    """False if it overflowed, or if its WH is all zeros so that it can score no sentence."""
    return not fit.failed and bool((fit.topic_mass * fit.topic_norms(1)).any())


def product_of(fit: Factorization) -> csr_array:
    return csr_array(term_rows([fit]).T @ sentence_rows([fit]))


def error_of(analysis: Analysis, product: csr_array) -> float:
    """`Factorization.error`, measured afresh from WH."""
    A = analysis.matrix.A
    if is_squared_error(analysis.settings):
        return length_of(A - product)
    cells = A.tocoo()
    fitted = np.maximum(product[cells.row, cells.col], _FLOOR)
    divergence = cells.data @ np.log(cells.data / fitted) - A.sum() + product.sum()
    return float(np.sqrt(2 * max(divergence, 0)))
