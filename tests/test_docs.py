"""The docs' examples run, their links lead somewhere, and the public names are all documented."""

import re
import shlex
import shutil

import pytest

import nmfcore
from nmfcore.cli import main
from nmfcore.serving import served
from tests.browsing import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch, samples):
    """The files that the examples name. The browser tests start real servers; these don't."""
    for name in ("sample_docs", "duc2002"):
        shutil.copytree(ROOT / "sample_docs", tmp_path / name)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(ROOT / "sample_docs" / "docs", tmp_path / "more")
    shutil.copy(ROOT / "sample_docs" / "perdocs", tmp_path)
    (tmp_path / "results").mkdir()
    (tmp_path / "articles.csv").write_text("id,text\nbees,Bees hum. Bees make honey.\n")
    (tmp_path / "article.txt").write_text(" ".join(samples["harbor-storm"].sentences))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: None)
    for name, value in vars(served).items():
        monkeypatch.setattr(served, name, value)


@pytest.mark.parametrize(
    "doc", [d for d in DOCS if BLOCK.search(d.read_text("utf-8"))], ids=lambda doc: doc.name
)
def test_examples_run(doc, readers_folder):
    for language, code in BLOCK.findall(doc.read_text("utf-8")):
        if language == "python":
            exec(code, {})
            continue
        for line in code.splitlines():
            if line.startswith("nmfcore "):
                assert main(shlex.split(line, comments=True)[1:]) == 0, line


def anchors(doc):
    headings = re.findall(r"^#+ (.*)", doc.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for doc in DOCS:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text("utf-8")):
            target = doc.parent / file if file else doc
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                doc,
                file,
                anchor,
            )


@pytest.mark.parametrize("package", [nmfcore, nmfcore.diagnose, nmfcore.figures, nmfcore.export])
def test_public_names_exist_and_are_documented(package):
    manual = "".join(doc.read_text("utf-8") for doc in DOCS)
    for name in package.__all__:
        assert getattr(package, name) and re.search(rf"[`. ]{name}[`(]", manual), name
