"""Coordinate descent in SIMD code. Nothing outside this folder needs to read further.

Importing this loads numba, and may fail. `factorize.availability` says whether it can be used.
"""

from nmfcore.factorize.kernel.descent import Options
from nmfcore.factorize.kernel.interface import Fit, Matrix, is_compiled, load

__all__ = ["Fit", "Matrix", "Options", "is_compiled", "load"]
