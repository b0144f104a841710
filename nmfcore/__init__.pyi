from . import diagnose as diagnose
from . import export as export
from . import figures as figures
from .analysis import Analysis as Analysis
from .analysis import Summary as Summary
from .analysis import analyze as analyze
from .document import Corpus as Corpus
from .document import Document as Document
from .document import Output as Output
from .factorize import fit_many as fit_many
from .methods import baseline as baseline
from .methods import combiner as combiner
from .metrics import metric as metric
from .reading import load as load
from .studies import Study as Study
from .studies import open_study as open_study
from .studies import run_study as run_study
from .support.validation import InputError as InputError

__version__: str
