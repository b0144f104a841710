from .document import h_table as h_table
from .document import sentence_scores as sentence_scores
from .document import summary_texts as summary_texts
from .document import table_file as table_file
from .document import w_table as w_table
from .document_script import reproduction as reproduction
from .report import document_report as document_report
from .study import write_study as write_study
