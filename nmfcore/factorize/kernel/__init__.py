"""Coordinate descent in SIMD code. Nothing outside this folder needs to read further."""

from nmfcore.factorize.kernel.interface import Matrix, Options, is_compiled

__all__ = ["Matrix", "Options", "is_compiled"]
