"""One document, its base models and their summaries. App, command and study all go through it."""

from nmfcore.analysis.caching import remembered
from nmfcore.analysis.core import Analysis, analyze
from nmfcore.analysis.ensemble import Model
from nmfcore.analysis.summary import Summary

__all__ = ["Analysis", "Model", "Summary", "analyze", "remembered"]
