"""Has Calc write an .ods, and takes out what differs from one run or machine to the next."""

import re
import zipfile
from pathlib import Path

from headless import Book
from headless.cells import api_formula

from .model import Workbook

NO_DATE = (1980, 1, 1, 0, 0, 0)

# The last are a chart's picture and the file's own, which Calc draws again.
LEFT_OUT = ("Configurations2/", "ObjectReplacements/", "Thumbnails/")

OF_THE_MOMENT = re.compile(
    r"<dc:date>[^<]*</dc:date>"
    r"|<meta:editing-duration>[^<]*</meta:editing-duration>"
    r'|<config:config-item config:name="Printer\w+"[^>/]*>[^<]*</config:config-item>'
    r'|<draw:image xlink:href="\./ObjectReplacements/[^>]*/>'
    rf'| ?<manifest:file-entry manifest:full-path="(?:{"|".join(LEFT_OUT)})[^>]*/>\n?'
)


def enter_operations(source: Workbook, book: Book) -> None:
    """Calc does not read MULTIPLE.OPERATIONS from an .xlsx, so it is typed in again."""
    for sheet in source.sheets:
        for cell in sheet.cells:
            if isinstance(cell.content, str) and "MULTIPLE.OPERATIONS(" in cell.content:
                typed = api_formula(cell.content)  # as typed: the API has another name for it
                book.cells(f"{sheet.title}.{cell.area.address()}").FormulaLocal = typed


def write_ods(book: Book, scratch: Path, path: Path) -> None:
    saved = scratch / "saved.ods"
    book.document.createInstance("com.sun.star.sheet.DocumentSettings").ShowGrid = False
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w") as target:
        for name in sorted(source.namelist(), key=lambda name: (name != "mimetype", name)):
            if not name.startswith(LEFT_OUT):
                method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
                text = OF_THE_MOMENT.sub("", source.read(name).decode())
                target.writestr(zipfile.ZipInfo(name, NO_DATE), text, method)
