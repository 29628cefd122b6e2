"""`./dev recalc` on traps, and on the ways in which Excel spells a call."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from cases import close_to
from recalc.respell import respelled
from workbooks import replace_in, saved_values, write_xlsx

RATES = {"B2": 2000, "B3": 3000, "B4": 5000}
CALL = "COUPONEXP(B2:B4,10000)"
MEAN = 559 / 84


@pytest.fixture
def write(in_folder):
    """With the formulas just as they are given: XlsxWriter would make some of them arrays."""

    def write_book(cells, names=None):
        stand_ins = {place: f"=STANDIN{place}" for place in cells if ":" not in place}
        path = write_xlsx("book.xlsx", {"Boss": RATES | cells | stand_ins}, names)
        for place in stand_ins:
            text = cells[place].replace("&", "&amp;")
            replace_in(path, "xl/worksheets/sheet1.xml", f"STANDIN{place}<", f"{text}<")
        return path

    return write_book


def saved_formula(cell):
    return openpyxl.load_workbook("out/book.xlsx").active[cell].value


def test_a_trap_is_a_warning_unless_the_run_is_strict(recalc, write):
    write({"E2": "_xll.COUPONEXP(B2:B4,10000,Left)"}, {"Left": "=Boss!$B$2:$B$4/1000"})
    line = "book.xlsx: Boss!E2: warning: COUPONEXP gets one value for need, not a list"
    lenient, strict = recalc("book.xlsx -o out"), recalc("book.xlsx --strict -o out")
    assert (lenient.status, lenient.listed) == (0, []) and line in lenient.said
    assert strict.status == 1 and [each.startswith(line) for each in strict.listed] == [True]


def test_a_misspelt_call_fails_a_strict_run(recalc, write):
    write({"E1": "_xll.COUPONEXPP(B2:B4,10000)", "E2": "IFERROR(_xll.MYODDS(1),0)"})
    lenient, strict = recalc("book.xlsx -o out"), recalc("book.xlsx --strict -o out")
    assert lenient.status == 0 and "The nearest of LootOdds' is COUPONEXP." in lenient.said
    assert strict.listed[0] == "book.xlsx: Boss!E1: #NAME? in =_xll.couponexpp(B2:B4,10000)"
    assert "Boss!E2" in strict.listed[1] and "Calc knows no function myodds" in lenient.said
    assert strict.status == 1 and saved_formula("E1") == "=_xll.COUPONEXPP(B2:B4,10000)"


def test_an_error_comes_with_its_cause_and_a_broken_model_is_one(recalc, write):
    write({"E1": "_xll.DROPEXP(B2/1000)", "E2": '_xll.DROPMODEL("rate",B3)'})
    run = recalc("book.xlsx -o out")
    assert run.status == 1 and run.listed[1] == 'book.xlsx: Boss!E2: #NUM! in =DROPMODEL("rate",B3)'
    assert "book.xlsx: Boss!E1: cause: DROPEXP: Check rate (2)." in run.said


def test_excels_other_spellings_are_repaired(recalc, write):
    spellings = [
        f"_xludf.{CALL}",
        f"'C:\\My tools\\lootodds-x64.xll'!{CALL}",
        f"lootodds64.xll!{CALL}",
        f"[1]!{CALL}",
        f"_xlfn.SINGLE(_xll.{CALL})",
        f"SUM(_xlfn.SINGLE(_xll.{CALL}),0)",
        "SUM(_xlfn.SINGLE(_xll.COUPONEXP(B2:B4,{10000,20000})))",
        "_xll.COUPONEXP(B2:B4,_xlfn.SINGLE(B4)*2)",
        "_xll.COUPONEXP(_xlfn.ANCHORARRAY(G1),10)",
        "_xll.COUPONEXP(_xlfn.ANCHORARRAY(Boss!$G$1),10)",
        "Mean",
        f"_xll._xludf.{CALL}",
        f"_xlfn.{CALL}",
        f"@{CALL}",  # as Excel shows them, and a script may write them
        "0+@_xll.COUPONEXP(G1#,@B4/500)",
        "COUPONEXP('Boss'!$G$1#,10)",
    ]
    cells = {f"E{row}": each for row, each in enumerate(spellings, 1)}
    text = "_xludf.DROPEXP(1) a!DROPEXP(1) @DROPEXP(G1#)"
    others = {"F1": f'"{text}"', "G1:G3": '{=_xll.ODDSSPLIT("2|3|5")}'}
    write(cells | others, {"Mean": "=_xludf.COUPONEXP(Boss!$B$2:$B$4,10000)"})
    run = recalc("book.xlsx --strict -o out")
    assert (run.status, run.listed) == (0, []), run.said
    assert "formulas rewritten from Excel's spelling" in run.said
    assert saved_values("out/book.xlsx", *cells, "F1") == [close_to(MEAN)] * len(cells) + [text]
    assert {saved_formula(f"E{row}").lower() for row in range(1, 6)} == {f"=_xll.{CALL}".lower()}


@pytest.mark.parametrize(
    "formula",
    ["TEXT(B2,&#34;0#@a&#34;)", "&#39;N#1 @a&#39;!A1", "Boss!#REF!+&#10;#N/A", "T[[#All],[a'#@b]]"],
)
def test_other_uses_of_the_two_marks_are_left_alone(write, formula):
    path = write({"E1": "HERE"})
    replace_in(path, "xl/worksheets/sheet1.xml", "HERE", formula)
    assert respelled(path) is None


def test_a_spill_that_would_change_its_size_is_not_cut_off(recalc, write):
    write({"E1": "_xll.PITYEXP(_xlfn.ANCHORARRAY(G1))", "G1:G3": "{=_xll.PITYCURVE(0.1,A1)}"})
    assert recalc("book.xlsx --set A1=3 -o out").status == 0
    assert saved_values("out/book.xlsx", "E1") == [close_to(2.71)]
    assert b"AMJ" not in zipfile.ZipFile("out/book.xlsx").read("xl/worksheets/sheet1.xml")[600:]
    longer = recalc("book.xlsx --set A1=5 -o out")
    assert "not done: it uses Boss!G1#, which would now spill over 5 by 1" in longer.said


def test_what_is_not_plain_is_named_and_kept_as_it_was(recalc, write):
    cells = {
        "E2": "_xll.DROPEXP(_xlfn.SINGLE(B2:B4),10000)",
        "E3": "_xll.PITYEXP(_xlfn.ANCHORARRAY(B2))",
        "E4": "'C:\\Tools\\Other.xlam'!Roll(B2)&\"Ab~\"",
        "E5": "SUM((B2,B4))",
    }
    write(cells)
    run = recalc("book.xlsx -o out")
    assert run.status == 1 and len(run.listed) == 2
    assert "Boss!E2: cause: It uses Excel's @" in run.said
    kept = {place: saved_formula(place)[1:].replace("_XLL.", "_xll.") for place in cells}
    assert kept == cells
    assert "not done: Calc cannot read Boss!E2" in recalc("book.xlsx --to ods -o out").said
    assert not Path("out/book.ods").exists()


@pytest.mark.parametrize("formula", ["[1]!Roll(B2)", "_xll.DROPEXP(B2，10000)"])
def test_a_formula_that_calc_would_mangle_is_not_copied(recalc, write, formula):
    write({"E1": formula})
    assert "not done: Calc cannot read Boss!E1" in recalc("book.xlsx -o out").said
    assert "wrote" in recalc("book.xlsx --values-only -o out").said
