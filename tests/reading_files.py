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
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    document = f"<w:document {namespace}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def pdf(*pages):
    """Each page is a list of lines, as (height above the foot, type size, text)."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F {size} Tf 50 {y} Td ({text}) Tj ET" for y, size, text in lines)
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
