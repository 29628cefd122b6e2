"""One open workbook."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from .bridge import Uno, UnoException, properties
from .cells import Value, api_formula, read_table
from .errors import CalcError, WriteError

FILTERS = {
    ".ods": "calc8",
    ".xlsx": "Calc MS Excel 2007 XML",
    ".xls": "MS Excel 97",
    ".pdf": "calc_pdf_Export",
    ".csv": "Text - txt - csv (StarCalc)",
}

FORMULA_CELLS = 16  # com.sun.star.sheet.CellFlags.FORMULA
TO_BOTTOM = 0  # com.sun.star.sheet.FillDirection

CELLS = r"\$?[A-Za-z]{1,3}\$?[0-9]+(?::\$?[A-Za-z]{1,3}\$?[0-9]+)?"


class Book:
    """A `name` is a named range or an address: B2 on the first sheet, Boss.B2:B4, 'My boss'!B2."""

    def __init__(self, document: Uno) -> None:
        self.document = document

    def __enter__(self) -> "Book":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None or issubclass(kind, Exception):  # an interrupted Calc may never answer
            self.close()

    def close(self) -> None:
        with contextlib.suppress(UnoException):
            self.document.close(True)

    def loaded_by(self) -> str:
        """The name of the filter that read the file."""
        return str(next(arg.Value for arg in self.document.getArgs() if arg.Name == "FilterName"))

    def sheets(self) -> list[Uno]:
        return list(self.document.Sheets)

    def cells(self, name: str) -> Uno:
        """The UNO range."""
        named = self._named(self.document, name)
        if named is not None:
            return named
        for sheet, rest in self._readings(name):
            found = self._named(sheet, rest) or self._addressed(sheet, rest)
            if found is not None:
                return found
        local = [cells for sheet in self.sheets() if (cells := self._named(sheet, name))]
        if len(local) > 1:
            raise CalcError(f"several sheets have a range named {name}: write SHEET.{name}")
        if not local:
            raise CalcError(f"there is no named range or cell {name}")
        return local[0]

    def table(self, name: str) -> list[list[Value]]:
        return read_table(self.cells(name))

    def value(self, name: str) -> Value:
        """The value of the first cell."""
        return read_table(self.cells(name).getCellRangeByPosition(0, 0, 0, 0))[0][0]

    def set(self, name: str, value: float | str) -> None:
        """Puts a constant in one cell. Text stays text, whatever it begins with."""
        self.fill(name, [[value]])

    def fill(self, name: str, rows: Sequence[Sequence[float | str]]) -> None:
        """Puts constants in a range of the same shape; "" leaves a blank."""
        self.cells(name).setDataArray(tuple(tuple(row) for row in rows))

    def enter(self, name: str, formula: str) -> None:
        """Enters a formula, written with Excel's separators, in one cell."""
        self.cells(name).setFormula(api_formula(formula))

    def enter_array(self, name: str, formula: str) -> None:
        """The same over a range, as Ctrl+Shift+Enter does."""
        self.cells(name).setArrayFormula(api_formula(formula))

    def fill_down(self, name: str, formula: str) -> None:
        """Enters it in a column's first cell and drags it down. Calc's setFormulaArray would take
        a time that is quadratic in the rows."""
        cells = self.cells(name)
        cells.getCellByPosition(0, 0).setFormula(api_formula(formula))
        if cells.Rows.Count > 1:
            cells.fillAuto(TO_BOTTOM, 1)

    def recalculate(self) -> None:
        self.document.calculateAll()

    def save(self, path: Path, **options: object) -> None:
        """Writes a copy in the format that the suffix names: .ods, .xlsx, .xls, .pdf or .csv."""
        descriptor = properties(FilterName=FILTERS[path.suffix], **options)
        try:
            self.document.storeToURL(path.resolve().as_uri(), descriptor)
        except UnoException as error:
            raise WriteError(f"Calc could not write {path.name}: {error}") from error

    def formula_blocks(self) -> Iterator[tuple[Uno, Uno]]:
        """Each sheet with each of its rectangles of formula cells."""
        for sheet in self.sheets():
            for block in sheet.queryContentCells(FORMULA_CELLS):
                yield sheet, block

    def _readings(self, name: str) -> Iterator[tuple[Uno, str]]:
        """Each way to read a name as a sheet and the rest. A sheet's name may hold a dot."""
        if re.fullmatch(CELLS, name):
            yield self.document.Sheets.getByIndex(0), name
        for separator in re.finditer(r"[.!]", name):
            sheet = name[: separator.start()].removeprefix("$")
            if len(sheet) > 1 and sheet[0] == sheet[-1] == "'":
                sheet = sheet[1:-1].replace("''", "'")
            if self.document.Sheets.hasByName(sheet):
                yield self.document.Sheets.getByName(sheet), name[separator.end():]

    @staticmethod
    def _named(scope: Uno, name: str) -> Uno:
        if not scope.NamedRanges.hasByName(name):
            return None
        cells = scope.NamedRanges.getByName(name).getReferredCells()
        if cells is None:
            raise CalcError(f"{name} names a formula or a constant, not cells")
        return cells

    @staticmethod
    def _addressed(sheet: Uno, address: str) -> Uno:
        if not re.fullmatch(CELLS, address):
            return None
        try:
            return sheet.getCellRangeByName(address)
        except UnoException:
            return None  # past the sheet's last row or column
