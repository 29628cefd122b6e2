"""One workbook for every host: what Calc reads of Excel's spelling, and what it saves."""

import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from cases import ROOT, close_to
from headless import CellError
from workbooks import STALE, saved_values

NUM = CellError("#NUM!")


def markup(path, part):
    with zipfile.ZipFile(path) as archive:
        return archive.read(f"xl/{part}.xml").decode()


def defined_names(path):
    return re.findall(r'<definedName [^>]*name="([^"]+)"', markup(path, "workbook"))


def prefix_written_by(calc):
    """Before 25.2, Calc writes capitals whatever an add-in declares."""
    return "_xll." if [int(part) for part in calc.version().split(".")] >= [25, 2] else "_XLL."


def expected_at(rate):
    return [
        [close_to(1 / rate), close_to(1 / rate), close_to(1 / rate), 2],
        [close_to(2 / rate), close_to(4), close_to(4), NUM],
        [NUM, close_to(2), close_to(2), ""],
    ]


@pytest.fixture
def from_excel(tmp_path):
    """A plain call, a named one, an error, and arrays both classic and dynamic."""
    path = tmp_path / "excel.xlsx"
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet("Odds")
        sheet.write_column("A1", [0.1, 0.25, 0.5])
        workbook.define_name("Twice", "=_xll.DROPEXP(Odds!$A$1,,2)")
        sheet.write_formula("B1", "=_xll.DROPEXP(A1)", None, STALE)
        sheet.write_formula("B2", "=Twice", None, STALE)
        sheet.write_formula("B3", "=_xll.DROPEXP(0)", None, STALE)
        sheet.write_array_formula("C1:C3", "{=_xll.DROPEXP(A1:A3)}", None, STALE)
        sheet.write_dynamic_array_formula("D1:D3", "=_xll.DROPEXP(A1:A3)", None, STALE)
        sheet.write_array_formula("E1:E2", "{=_xll.DROPEXP({0.5;0})}", None, STALE)
        sheet.write_formula("F1", "=_xll.DROPINFO(A1)", None, "stale")
    return path


@pytest.fixture
def recalculated(calc, from_excel):
    with calc.open(from_excel) as book:
        book.recalculate()
        yield book


def test_excels_spelling_recalculates(recalculated):
    assert recalculated.table("B1:E3") == expected_at(0.1)
    assert "10%" in recalculated.value("F1")


def test_users_see_the_bare_name(recalculated):
    assert recalculated.cells("B1").FormulaLocal == "=DROPEXP(A1)"


def test_a_saved_xlsx_has_excels_spelling_and_its_values(calc, recalculated, tmp_path):
    recalculated.enter("G1", "DROPPROB(2,A3,,1)")
    recalculated.save(tmp_path / "saved.xlsx")
    prefix = prefix_written_by(calc)
    formulas = openpyxl.load_workbook(tmp_path / "saved.xlsx").active
    assert formulas["B1"].value == f"={prefix}DROPEXP(A1)"
    assert formulas["G1"].value == f"={prefix}DROPPROB(2,A3,,1)"
    sheet = markup(tmp_path / "saved.xlsx", "worksheets/sheet1")
    assert f't="array" ref="C1:C3">{prefix}DROPEXP(A1:A3)<' in sheet
    assert defined_names(tmp_path / "saved.xlsx") == ["Twice"]
    sentence, *values = saved_values(tmp_path / "saved.xlsx", "F1", "B1", "B3", "C2", "E2", "G1")
    assert values == [10, "#NUM!", 4, "#NUM!", 0.75]
    assert "10%" in sentence


def test_saving_drops_the_macro_names_that_the_first_release_left(calc, tmp_path):
    """test_frozen.py checks that workbook's values."""
    old = ROOT / "tests" / "promises" / "1.0.0.xlsx"
    assert "_xll.COUPONEXP" in defined_names(old)
    with calc.open(old, ReadOnly=True) as book:
        book.save(tmp_path / "saved.xlsx")
    assert defined_names(tmp_path / "saved.xlsx") == []


@pytest.mark.parametrize("suffix", [".ods", ".xlsx", ".xls"])
@pytest.mark.parametrize("reader", ["calc", "chinese_calc", "german_calc"])
def test_a_saved_workbook_stays_live(request, recalculated, tmp_path, suffix, reader):
    path = tmp_path / f"saved{suffix}"
    recalculated.save(path)
    with request.getfixturevalue(reader).open(path) as book:
        assert book.value("B1") == close_to(10)
        book.set("A1", 0.2)
        assert book.table("B1:E3") == expected_at(0.2)


@pytest.mark.parametrize("suffix", [".ods", ".xlsx", ".xls"])
def test_a_workbook_made_in_chinese_works_in_english(calc, chinese_calc, tmp_path, suffix):
    path = tmp_path / f"掉落{suffix}"
    with chinese_calc.new() as book:
        book.set("A1", 0.5)
        book.cells("B1").FormulaLocal = "=DROPEXP(A1)"
        book.save(path)
    with calc.open(path) as book:
        book.set("A1", 0.25)
        assert book.value("B1") == close_to(4)


@pytest.mark.parametrize("suffix", [".ods", ".xlsx"])
def test_a_long_model_of_many_arguments_stays_live(calc, book, tmp_path, suffix):
    book.fill("A1:A16000", [[1]] * 16000)
    book.enter("B1", 'COUPONMODEL("rates",A1:A16000,"total","sum","any",1)')
    book.enter("B2", "ODDSEXP(ODDSSUM(B1" + ",C1" * 63 + "))")
    assert len(book.value("B1")) > 32000
    book.save(tmp_path / f"saved{suffix}")
    with calc.open(tmp_path / f"saved{suffix}") as saved:
        saved.set("C1", 2)
        assert saved.value("B2") == close_to(1 + 63 * 2)
