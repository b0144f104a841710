"""The paper's study on any corpus with references."""

from nmfcore.studies.running import run_study
from nmfcore.studies.study import Study, open_study

__all__ = ["Study", "open_study", "run_study"]
