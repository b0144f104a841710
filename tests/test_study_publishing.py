"""A study's tables in LaTeX, and figures as PDF."""

import re
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pypdfium2
import pytest

import nmfcore
from nmfcore import Corpus, InputError
from nmfcore.export.pdf import write_pdf
from nmfcore.export.study import study_files
from nmfcore.export.study_latex import as_latex
from nmfcore.figures.study import gain_by_method
from nmfcore.studies.table import Table
from tests import browsing

AWKWARD = ["[1] a_b & 50% #$ {x}~^\\", "*Łódź «é» 中文 🙂", "W" * 150, "a--b !` <i>|"]
PAGE = r"""\documentclass[12pt,a4paper]{article}\usepackage{booktabs}
\setlength{\textwidth}{16cm}\setlength{\textheight}{23cm}\setlength{\oddsidemargin}{0pt}
\setlength{\topmargin}{0pt}\begin{document}TABLES\end{document}"""


@pytest.fixture(scope="module")
def study(samples, tmp_path_factory):
    """The paper's ten sizes and more, with awkward names for everything that a user names."""
    documents = [
        replace(document, id=name, title=name, attributes={AWKWARD[0]: AWKWARD[number % 2]})
        for number, (name, document) in enumerate(zip(AWKWARD, samples.values(), strict=False))
    ]
    corpus = Corpus(document.with_output(AWKWARD[1], "A storm.") for document in documents)
    mine = nmfcore.combiner(lambda analysis: -analysis.scores[0], name=AWKWARD[2])
    metric = nmfcore.metric(lambda summary, references: len(summary), name=AWKWARD[0])
    design = {"sizes": range(2, 15), "runs": 1, "threads": 1, "plugins": [mine, metric]}
    folder = tmp_path_factory.mktemp("study")
    study = nmfcore.run_study(corpus, folder, against="coverage", **design)
    study.pair().diagnose(corpus)
    return study


@pytest.fixture(scope="module")
def latex(study):
    papers = nmfcore.open_study(browsing.ROOT / "tests" / "data" / "study-format-1")
    files = dict(study_files(papers)) | dict(study_files(study, AWKWARD[1]))
    files |= dict(study_files(study))
    return {name: text for name, text in files.items() if name.endswith(".tex")}


def test_each_table_has_booktabs_one_label_and_no_number_of_its_own(latex):
    assert {"tables/8-losses-cut.tex", "tables/4-drawn-cut.tex"} <= set(latex)
    for name, text in latex.items():
        assert re.findall(r"\\label\{tab:(.*?)\}", text) == [name[len("tables/") : -len(".tex")]]
        assert r"\toprule" in text and r"\hline" not in text
        assert not re.search(r"\\caption\{(Table|Figure)", text)


def test_a_wide_or_long_table_loses_no_cell():
    cells = [[f"row{row}", *(f"cell{row}x{column}z" for column in range(30))] for row in range(70)]
    frame = pd.DataFrame(cells).add_prefix("column")
    text = as_latex(Table("t", "Title", frame, "Caption.", "signature"))
    assert all(cell in text for row in cells for cell in row)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
def test_every_table_compiles_and_fits_the_page(latex, tmp_path):
    (tmp_path / "all.tex").write_text(PAGE.replace("TABLES", "\\clearpage\n".join(latex.values())))
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "all.tex"]
    code = subprocess.run(command, cwd=tmp_path, capture_output=True).returncode
    log = (tmp_path / "all.log").read_text(errors="replace")
    assert code == 0, log[-2000:]
    assert not re.findall(r"Overfull.*|Float too large.*|Missing character.*", log)


@pytest.mark.skipif(not browsing.CHROMIUM, reason="needs Chromium")
def test_a_pdf_is_a_column_wide_with_readable_text(study, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", str(browsing.CHROMIUM))
    write_pdf(gain_by_method(study), tmp_path / "gain.pdf")
    (page,) = pypdfium2.PdfDocument(tmp_path / "gain.pdf")
    assert page.get_width() == pytest.approx(8 / 2.54 * 72, abs=1)
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(text.get_text_range().index("Average"))
    assert top - bottom > 5 and 0 < left < right < page.get_width()  # a capital of 7.5 points


def test_a_pdf_without_a_browser_or_a_figure_gets_a_message(study, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "none"))
    with pytest.raises(InputError, match="Chromium"):
        write_pdf(gain_by_method(study), tmp_path / "gain.pdf")
    with pytest.raises(InputError, match="takes a figure"):
        write_pdf(study, tmp_path / "gain.pdf")
