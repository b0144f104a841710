"""Small files of each form, built in memory. All text here is invented."""

import io
import tarfile
import zipfile

from nmfcore.reading import load_files


def read(name, content, **options):
    return load_files([(name, as_bytes(content))], **options)


def only(name, content, **options):
    (document,) = read(name, content, **options).values()
    return document


def read_all(files, **options):
    return load_files([(name, as_bytes(content)) for name, content in files.items()], **options)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def duc(id, text, head=""):
    return f"<DOC>\n<DOCNO> {id} </DOCNO>\n{head}<TEXT>\n{text}\n</TEXT>\n</DOC>\n"


def abstract(id, text, kind="PERDOC"):
    return f'<SUM\r\nDOCSET="d1"\r\nTYPE="{kind}"\r\nDOCREF="{id}">\r\n{text}</SUM>\r\n'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def word_paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body):
    schemas = "http://schemas.openxmlformats.org"
    namespaces = (
        f'xmlns:w="{schemas}/wordprocessingml/2006/main" '
        f'xmlns:m="{schemas}/officeDocument/2006/math" '
        f'xmlns:r="{schemas}/officeDocument/2006/relationships"'
    )

    def relationships(kind, target):
        return (
            f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="one" '
            f'Type="{schemas}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            "</Relationships>"
        )

    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": relationships("officeDocument", "word/document.xml"),
            "word/_rels/document.xml.rels": relationships("hyperlink", "https://example.org/"),
            "word/document.xml": f"<w:document {namespaces}><w:body>{body}</w:body></w:document>",
        }
    )


def pdf_line(height, size, text, left=50):
    return f"BT /F {size} Tf {left} {height} Td ({text}) Tj ET"


def pdf(*pages):
    """Each page is a list of lines, as (height above the foot, type size, text[, left edge])."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = "\n".join(pdf_line(*line) for line in lines)
        resources = "/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def xlsx(**sheets):
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()
