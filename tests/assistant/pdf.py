"""A small PDF with one line on each page."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def _names(**fields):
    entries = {name: NameObject(f"/{one}") if isinstance(one, str) else one for name, one in fields.items()}
    return DictionaryObject({NameObject(f"/{name}"): one for name, one in entries.items()})


def pdf(*lines, password=None):
    writer, written = PdfWriter(), io.BytesIO()
    for line in lines:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        font = _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
        page[NameObject("/Resources")] = _names(Font=_names(F1=font))
        content.set_data(f"BT /F1 12 Tf 50 700 Td ({line}) Tj ET".encode("cp1252"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner")
    writer.write(written)
    return written.getvalue()
