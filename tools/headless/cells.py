"""Values and formulas as they pass between Python and Calc's cells."""

import re
from dataclasses import dataclass

from .bridge import Uno

ERROR_NAMES = {
    503: "#NUM!",
    519: "#VALUE!",
    521: "#NULL!",
    524: "#REF!",
    525: "#NAME?",
    532: "#DIV/0!",
    32767: "#N/A",
}

QUOTED = r"""(?:"[^"]*"|'[^']*')"""  # text, or a sheet's name


@dataclass(frozen=True)
class CellError:
    """An error in a cell, by the name that Calc shows in English."""

    name: str

    @staticmethod
    def from_code(code: int) -> "CellError":
        return CellError(ERROR_NAMES.get(code, f"Err:{code}"))

    def __str__(self) -> str:
        return self.name


Value = float | str | CellError  # a blank is ""


def read_table(cells: Uno) -> list[list[Value]]:
    """A range's values, by rows. getDataArray gives None for an error, so those are asked for."""
    return [
        [
            CellError.from_code(cells.getCellByPosition(x, y).getError()) if each is None else each
            for x, each in enumerate(row)
        ]
        for y, row in enumerate(cells.getDataArray())
    ]


def api_formula(formula: str) -> str:
    """Excel's separators, F(a,{1,2;3,4}), as Cell.Formula takes them: =F(a;{1;2|3;4})."""
    separators = {",": ";", ";": "|"}
    spelled = re.sub(f"{QUOTED}|[,;]", lambda found: separators.get(found[0], found[0]), formula)
    return "=" + spelled.removeprefix("=")


def cell_name(column: int, row: int) -> str:
    """(0, 0) is A1."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
