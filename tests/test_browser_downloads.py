"""Downloads of tables and of charts."""

import io
from xml.etree import ElementTree

import pandas as pd

from tests.browsing import visit

DATA = "/?models=5&document_view=Matrix+and+downloads"


def download(page, name):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=name).click()
    return waiting.value.path().read_bytes()


def test_typing_and_downloading_at_once_gives_the_file_of_the_new_value(page, app_url, analysis):
    visit(page, app_url + DATA)
    for words in (31, 47, 63, 79, 120, 15):
        page.get_by_role("spinbutton", name="Budget").fill(str(words))
        table = pd.read_csv(io.BytesIO(download(page, "Summaries")))
        assert f"|words:{words}|" in table["Settings"][0]
        assert analysis.summary("lead", words=words).text in table.to_numpy()


def test_a_chart_downloads_as_svg_png_and_its_data(page, app_url, analysis):
    visit(page, app_url + DATA)
    picture = ElementTree.fromstring(download(page, "The matrix A as SVG"))
    assert picture.tag.endswith("svg") and "seawall" in "".join(picture.itertext())
    assert download(page, "The matrix A as PNG").startswith(b"\x89PNG")
    page.get_by_role("spinbutton", name="Budget").fill("33")
    table = pd.read_csv(io.BytesIO(download(page, "The matrix A as CSV")))
    assert "document:harbor-storm|" in table["Settings"][0] and "words:33" in table["Settings"][0]
    row = analysis.matrix.terms.index("seawall")
    of_seawall = table[(table == "seawall").any(axis=1)]
    assert of_seawall["value"].sum() == analysis.matrix.A[[row]].sum()
