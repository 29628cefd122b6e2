"""Excel's other spellings of a call, which Calc loads as unknown names. Those whose meaning is
plain are entered again in Calc's own. The check names the rest, as errors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from headless import Book, CalcError
from headless.bridge import Uno
from headless.cells import QUOTED, cell_name

from .calls import any_of, uses
from .package import blanked, closing

XLS_FILTER = "MS Excel 97"

# 'C:\Tools\lootodds.xll'!, lootodds.xll! or [1]!
PATH = r"(?:(?:'[^']*')+|[\w.\[\]]+)!"
PREFIX = r"(?:_xl(?:l|udf|fn)\.)"
CELL = r"(?P<sheet>\$?(?:(?:'[^']*')+|\w+)\.)?(?P<cell>\$?[A-Z]{1,3}\$?[0-9]+)"


def formulas_in(block: Uno) -> Iterator[tuple[int, int, str]]:
    """Column, row and formula."""
    corner = block.getRangeAddress()
    for row, formulas in enumerate(block.getFormulaArray(), corner.StartRow):
        for column, formula in enumerate(formulas, corner.StartColumn):
            yield column, row, formula


def _whole_array(cell: Uno) -> Uno:
    cursor = cell.Spreadsheet.createCursorByRange(cell)
    cursor.collapseToCurrentArray()
    return cursor


@dataclass(frozen=True)
class _Spill:
    """An array formula that G1# refers to. In Excel it grows with its answer, and in Calc not."""

    cells: Uno

    def check_size(self) -> None:
        """Measures the answer in the sheet's last cell of row 1, which is then cleared."""
        sheet, anchor = self.cells.Spreadsheet, self.cells.getCellByPosition(0, 0)
        if anchor.getError():
            return  # which the check reports
        formula = anchor.Formula[2:-1]
        corner = self.cells.getRangeAddress()
        name = f"{sheet.Name}!{cell_name(corner.StartColumn, corner.StartRow)}"
        spare = sheet.getCellByPosition(sheet.Columns.Count - 1, 0)
        if sheet.isProtected() or spare.Formula:
            raise CalcError(f"it uses {name}#, whose size cannot be checked. Write its range")
        measure = f'ROWS({formula})&" by "&COLUMNS({formula})'
        spare.setArrayFormula(f'=IFERROR({measure};"1 by 1")')
        size = spare.String
        spare.setArrayFormula("")
        if size != f"{self.cells.Rows.Count} by {self.cells.Columns.Count}":
            raise CalcError(
                f"it uses {name}#, which would now spill over {size} cells, and Calc cannot resize "
                "an array. Put the call itself in the place of that reference"
            )


class Repairer:
    def __init__(self, book: Book, functions: list[str]) -> None:
        self._book = book
        self._name = any_of(functions) + r"(?=\s*\()"
        # A script may leave `_xll.` off. An .xls of 1.0.0 holds every call as an unknown macro's.
        prefix = r"(?:_xll\.)?" if book.loaded_by() == XLS_FILTER else ""
        self._misread = rf"(?<!!){prefix}{self._name}"
        self._spills: dict[str, _Spill] = {}
        self._rewritten: list[str] = []

    def repair(self) -> list[str]:
        """Gives a note if a formula now reads otherwise."""
        for scope in (self._book.document, *self._book.sheets()):
            for name in scope.NamedRanges:
                if repaired := self._repaired(name.Content, None, name.Name, is_one_cell=False):
                    name.Content = repaired
        for sheet, block in self._book.formula_blocks():
            if not sheet.isProtected():
                self._repair_block(sheet, block)
        if not self._rewritten:
            return []
        count, first = len(self._rewritten), self._rewritten[0]
        return [f"formulas rewritten from Excel's spelling: {count}. The first is {first}"]

    def check_spills(self) -> None:
        """After the last recalculation."""
        for spill in self._spills.values():
            spill.check_size()

    def _repair_block(self, sheet: Uno, block: Uno) -> None:
        title, arrays = sheet.Name, set()
        for column, row, formula in formulas_in(block):
            if not self._is_suspect(formula):
                continue
            cell, place = sheet.getCellByPosition(column, row), f"{title}!{cell_name(column, row)}"
            if not formula.startswith("{"):
                if repaired := self._repaired(formula, sheet, place, is_one_cell=True):
                    cell.Formula = repaired
            elif (array := _whole_array(cell)).AbsoluteName not in arrays:
                arrays.add(array.AbsoluteName)
                is_one_cell = array.Rows.Count == array.Columns.Count == 1
                if repaired := self._repaired(formula[1:-1], sheet, place, is_one_cell):
                    array.setArrayFormula(repaired)

    def _is_suspect(self, formula: str) -> bool:
        return bool(re.search(r"_xlfn\.|_xludf\.|!", formula)) or uses(formula, self._misread)

    def _repaired(self, formula: str, sheet: Uno, place: str, is_one_cell: bool) -> str | None:
        """What to enter again, if anything."""
        plain = self._without_prefixes(formula)
        plain = self._without_spills(self._without_at_signs(plain, is_one_cell), sheet)
        if plain != formula:
            self._rewritten.append(place)
        return plain if plain != formula or uses(formula, self._misread) else None

    def _without_prefixes(self, formula: str) -> str:
        prefixed = rf"(?<![\w.])(?!_xll\.\w+\s*\()(?:{PATH}|{PREFIX}){PREFIX}*({self._name})"
        return re.sub(
            f"{prefixed}|{QUOTED}", lambda found: found[1] or found[0], formula, flags=re.IGNORECASE
        )

    def _without_at_signs(self, formula: str, is_one_cell: bool) -> str:
        """@ takes the first value of a call's answer, as a cell does by itself. Inside another
        function it takes INDEX, which wants an array even of one value. @ before one cell is
        nothing. Before a range it picks by the formula's row, which is rarely meant."""
        starts = [found.end() - 1 for found in re.finditer(r"_xlfn\.single\(", blanked(formula))]
        for opening in reversed(starts):
            bare = blanked(formula)
            end, before = closing(bare, opening), opening - len("_xlfn.single")
            inside = formula[opening + 1: end]
            call = re.match(rf"(?:_xll\.)?{self._name}", inside, re.IGNORECASE)
            if call and closing(bare, opening + 1 + call.end()) == end - 1:
                is_nested = bare.count("(", 0, before) > bare.count(")", 0, before)
                if is_nested or not is_one_cell:
                    inside = f"INDEX(IF({{1}};{inside});1;1)"
            elif not re.fullmatch(CELL, inside):
                continue
            formula = formula[:before] + inside + formula[end + 1:]
        return formula

    def _without_spills(self, formula: str, own_sheet: Uno) -> str:
        def as_range(found: re.Match[str]) -> str:
            if not found["cell"] or not (found["sheet"] or own_sheet):
                return found[0]
            anchor = (
                self._book.cells(found["sheet"] + found["cell"])
                if found["sheet"]
                else own_sheet.getCellRangeByName(found["cell"])
            )
            array = _whole_array(anchor)
            at, first = anchor.getRangeAddress(), array.getRangeAddress()
            if not array.getArrayFormula() or (
                (at.StartColumn, at.StartRow) != (first.StartColumn, first.StartRow)
            ):
                return found[0]
            self._spills[array.AbsoluteName] = _Spill(array)
            return str(array.AbsoluteName)

        return re.sub(rf"_xlfn\.anchorarray\({CELL}\)|{QUOTED}", as_range, formula)
