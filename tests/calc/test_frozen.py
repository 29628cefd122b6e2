"""What released versions saved must recalculate to the same values. See tests/promises."""

import re
import subprocess

import openpyxl
import pytest

from cases import ROOT, matches, tolerance
from headless import CellError, find_calls

PROMISES = ROOT / "tests" / "promises"
WORKBOOKS = sorted([*PROMISES.glob("*.ods"), *PROMISES.glob("*.xlsx")])

# Formula: right value, for a result that a release got wrong.
CORRECTED = {}


def saved_values(workbook):
    """From the .xlsx of the pair, read without Calc, so that nothing can have recalculated."""
    sheet = openpyxl.load_workbook(workbook.with_suffix(".xlsx"), data_only=True).active
    kinds = {"n": float, "e": CellError}
    return {
        cell.coordinate: kinds.get(cell.data_type, str)(cell.value)
        for row in sheet.iter_rows()
        for cell in row
        if cell.value is not None
    }


def functions_of(call):
    """The outermost comes first."""
    return re.findall(r"_XLL\.(\w+)", call.formula.upper())


def error_named_in(text):
    return re.findall(r"\(#[^)]*", text)


def is_as_saved(call, saved):
    name = functions_of(call)[0]
    if name == "ODDSVERSION" or name.endswith("INFO"):
        # The words may change, but not whether they explain an error, nor which.
        is_text = isinstance(call.value, str) and call.value != ""
        return is_text and error_named_in(call.value) == error_named_in(saved)
    # A file holds 15 digits, and each of two releases may be off by the promised error.
    bound = 2 * tolerance(name) + 1e-14
    return matches(call.value, CORRECTED.get(call.formula, saved), bound, False)


@pytest.mark.parametrize("workbook", WORKBOOKS, ids=lambda path: path.name)
def test_recalculates_to_its_saved_values(calc, workbook):
    saved = saved_values(workbook)
    with calc.open(workbook, ReadOnly=True) as book:
        book.recalculate()
        calls = find_calls(book)
    assert len(calls) > 100
    assert [(c, saved[c.cell]) for c in calls if not is_as_saved(c, saved[c.cell])] == []


@pytest.mark.parametrize("suffix", [".ods", ".xlsx"])
def test_every_promised_function_is_frozen(calc, suffix):
    called = set()
    for workbook in PROMISES.glob(f"*{suffix}"):
        with calc.open(workbook, ReadOnly=True) as book:
            called |= {name for call in find_calls(book) for name in functions_of(call)}
    promised = (PROMISES / "functions.txt").read_text().splitlines()
    assert called == {signature.partition("(")[0] for signature in promised}


def test_dev_has_the_promised_commands():
    usage = subprocess.run([ROOT / "dev", "help"], capture_output=True, text=True, check=True)
    commands = re.findall(r"^  (\S+) ", usage.stdout, re.MULTILINE)
    assert sorted(commands) == sorted((PROMISES / "commands.txt").read_text().split())
