from .running import run_study as run_study
from .study import Study as Study
from .study import open_study as open_study
