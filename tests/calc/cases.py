"""Reads tests/cases/*.tsv, and checks a formula in their spelling against a value in theirs.

    check(book, "DROPINV({50%,90%},1%)", "{69,230}")
"""

import functools
import math
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from headless import CellError
from headless.cells import api_formula, cell_name, read_table

ROOT = Path(__file__).resolve().parents[2]

TEXT = r'"(?:[^"]|"")*"'
ARRAY = rf'\{{(?:{TEXT}|[^"}}])*\}}'
NUMBER = r"(?<![\w.])[\d.]+[eE]-\d+"  # only one with a negative exponent can be subnormal

LONGEST_TEXT_IN_A_FORMULA = 1000
CLEARED_ROWS, CLEARED_COLUMNS = 1 << 20, 1 << 10
EVERYTHING = 1023  # com.sun.star.sheet.CellFlags
NOT_AVAILABLE = CellError("#N/A")


@dataclass(frozen=True)
class Case:
    place: str
    formula: str
    expected: str


def load_cases():
    found = []
    for path in sorted((ROOT / "tests" / "cases").glob("*.tsv")):
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n")[1:], 2):
            if line:
                found.append(Case(f"{path.name}:{number}", *line.split("\t")[:2]))
    assert found
    return found


def close_to(expected, within=1e-12):
    """For a number or a flat list. The bound is relative only."""
    return pytest.approx(expected, rel=within, abs=0)


def read_constant(spelled):
    spelled = spelled.strip()
    if spelled.startswith('"'):
        return spelled[1:-1].replace('""', '"')
    if spelled.startswith("#"):
        return CellError(spelled)
    if spelled.upper() in ("TRUE", "FALSE"):
        return float(spelled.upper() == "TRUE")
    if "/" in spelled:
        above, below = spelled.split("/")
        return read_constant(above) / read_constant(below)
    if spelled.endswith("%"):
        return read_constant(spelled[:-1]) / 100
    return float(spelled) if spelled else ""


def read_rows(spelled):
    """An array, or a lone constant as an array of one."""
    if not spelled.startswith("{"):
        return [[read_constant(spelled)]]
    rows = [[]]
    for constant, separator in re.findall(rf'((?:{TEXT}|[^",;}}])*)([,;}}])', spelled[1:]):
        rows[-1].append(read_constant(constant))
        if separator == ";":
            rows.append([])
    return rows


def fits_in_a_formula(value):
    if isinstance(value, str):
        return len(value) <= LONGEST_TEXT_IN_A_FORMULA
    return isinstance(value, float) and not 0 < abs(value) < sys.float_info.min


def spell(value):
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else repr(value).upper()


def put_in_cells(book, rows, column):
    area = f"{cell_name(column, 0)}:{cell_name(column + len(rows[0]) - 1, len(rows) - 1)}"
    book.fill(area, [["" if isinstance(v, CellError) else v for v in row] for row in rows])
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            if isinstance(value, CellError):
                book.enter(cell_name(column + x, y), value.name)
    return area


def for_calc(book, formula, free_column, in_ranges):
    """Calc's inline arrays take no 10% or 1/8, and its formulas no subnormal number or long text.
    The first are spelled out, and the rest go into cells: with `in_ranges`, every array does."""

    def respell(found):
        nonlocal free_column
        rows = read_rows(found[0])
        is_array = found[0].startswith("{")
        if all(fits_in_a_formula(v) for row in rows for v in row) and not (is_array and in_ranges):
            inline = ";".join(",".join(map(spell, row)) for row in rows)
            return "{" + inline + "}" if is_array else found[0]
        area = put_in_cells(book, rows, free_column)
        free_column += len(rows[0])
        return area if is_array else area.partition(":")[0]

    return re.sub(f"{TEXT}|{ARRAY}|{NUMBER}", respell, formula)


@functools.lru_cache
def corner(book, rows, columns):
    """Kept, since PyUNO takes longer over a new object than Calc does over a formula."""
    return book.cells(f"A1:{cell_name(columns - 1, rows - 1)}")


def evaluate(book, formula, rows=1, columns=1, in_ranges=False):
    """Clears the first sheet, and gives the formula's values over that many cells of it."""
    corner(book, CLEARED_ROWS, CLEARED_COLUMNS).clearContents(EVERYTHING)
    formula = api_formula(for_calc(book, formula, columns, in_ranges))
    cells = corner(book, rows, columns)
    if rows == columns == 1:
        cells.setFormulaArray([[formula]])
    else:
        cells.setArrayFormula(formula)
    return read_table(cells)


def with_margin(rows):
    """An array over one more row and column than it has: Calc repeats a lone row or column, and
    pads others with #N/A. So the margin shows a result of the wrong shape."""
    if len(rows) == len(rows[0]) == 1:
        return rows
    wider = [[*row, row[0] if len(row) == 1 else NOT_AVAILABLE] for row in rows]
    return [*wider, wider[0] if len(rows) == 1 else [NOT_AVAILABLE] * len(wider[0])]


def tolerance(formula):
    name = formula.partition("(")[0].upper()
    if name.endswith("SOLVE"):
        return 1e-9
    return 0 if name.endswith(("SIM", "INV")) else 1e-10 if name.endswith("SD") else 1e-12


def matches(got, wanted, bound, in_part):
    if type(got) is not type(wanted):
        return False
    if isinstance(wanted, float):
        same_sign = math.copysign(1, got) == math.copysign(1, wanted)
        return same_sign and abs(got - wanted) <= bound * abs(wanted)
    return wanted in got if in_part and isinstance(wanted, str) else got == wanted


def check(book, formula, expected, in_ranges=False):
    """Fails unless Calc gives `expected`, as tests/cases/README.md defines it."""
    wanted = with_margin(read_rows(expected.removeprefix("~")))
    got = evaluate(book, formula, len(wanted), len(wanted[0]), in_ranges)
    bound, in_part = tolerance(formula), expected.startswith("~")
    pairs = zip(sum(got, []), sum(wanted, []))
    if not all(matches(have, want, bound, in_part) for have, want in pairs):
        pytest.fail(f"{formula} gave {got}, not {expected}", pytrace=False)
