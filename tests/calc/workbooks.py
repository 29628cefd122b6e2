"""Writes and reads small .xlsx files without Calc."""

import zipfile
from pathlib import Path

import openpyxl
import xlsxwriter

STALE = -1  # saved as each formula's value, so that only a recalculation can be right


def write_xlsx(path, sheets, names=None):
    """`sheets` is {sheet: {cell: content}}. An array formula has a range, and braces."""
    with xlsxwriter.Workbook(path) as workbook:
        for title, cells in sheets.items():
            sheet = workbook.add_worksheet(title)
            for place, content in cells.items():
                if ":" in place:
                    sheet.write_array_formula(place, content, None, STALE)
                elif str(content).startswith("="):
                    sheet.write_formula(place, content, None, STALE)
                else:
                    sheet.write(place, content)
        for name, meaning in (names or {}).items():
            workbook.define_name(name, meaning)
    return Path(path)


def saved_values(path, *cells):
    """Of the first sheet."""
    sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    return [sheet[cell].value for cell in cells]


def rewrite(path, change):
    """`change` takes a zip file's parts as {name: bytes}, and gives the new ones."""
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, data in change(parts).items():
            new.writestr(name, data)


def replace_in(path, part, old, new):
    def change(parts):
        assert old.encode() in parts[part]
        return parts | {part: parts[part].replace(old.encode(), new.encode(), 1)}

    rewrite(path, change)
