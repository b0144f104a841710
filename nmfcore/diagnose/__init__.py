"""Stability, topic alignment and error analysis."""
