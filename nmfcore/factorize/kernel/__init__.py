"""Coordinate descent in SIMD code. Nothing outside `factorize` needs to read it."""
