"""LootOdds > Check this workbook: what it finds, and what it leaves alone."""

import pytest
import xlsxwriter

from cases import ROOT
from recalc.findings import find_all
from workbooks import write_xlsx

RATES = [[0.2, 1, 10], [0.3, 2, 20], [0.5, 3, 30]]


@pytest.fixture(scope="module")
def table(calc):
    """One workbook for the tests of one formula: rates in A1:A3, counts in B1:B3 and C1:C3."""
    with calc.new(Hidden=False) as book:
        book.fill("A1:C3", RATES)
        book.fill("A6:B7", [["rates", 0.5], ["need", 2]])
        book.document.Sheets.insertNewByName("Bob's 表", 1)
        book.fill("'Bob''s 表'!A1:C3", RATES)
        corner = book.cells("A1").CellAddress
        for name, content in {
            "Rates": "$Sheet1.$A$1:$A$3", "Twice": "$Sheet1.$B$1:$B$3*2", "Again": "Twice",
            "Hard": "90", "Total": "SUM($Sheet1.$B$1:$B$3)",
        }.items():
            book.document.NamedRanges.addNewByName(name, content, corner, 0)
        yield book


def found_in(calc, book, formula, cells="E2"):
    (book.enter_array if ":" in cells else book.enter)(cells, formula)
    try:
        return find_all(calc, book)
    finally:
        book.cells(cells).clearContents(16)


@pytest.mark.parametrize(
    "formula, words",
    [
        ("UPGRADEEXP(A1:A3,,,,ROUND(C1:C3,-1))", "for cost, not a list: outside an array formula, "
         "ROUND(C1:C3,-1) takes only"),
        ("COUPONEXP(Rates,,B1:B3*2)", "B1:B3*2 takes only"),
        ("COUPONEXP(Rates,,IF(B1:B3>1,1,2))", "B1:B3>1 takes only"),
        ("COUPONEXP(Rates,,IF(B1:B3,1,2))", "IF(B1:B3,1,2) takes only"),
        ("COUPONEXP(Rates,,IFERROR(B1:B3,0))", "IFERROR(B1:B3,0) takes only"),
        ("COUPONEXP(Rates,,Again)", "Again works out $Sheet1.$B$1:$B$3*2 through a name"),
        ("COUPONEXP(Rates,,$'Bob''s 表'.B:B+1)", "B:B+1 takes only"),
        ("COUPONEXP(Rates,,(B1:INDEX(B1:B9,3))*2)", "takes only"),
        ("COUPONEXP(Rates,,OFFSET(B1,0,0,3)*2)", "takes only"),
        ("COUPONEXP(Rates,,INDEX(A1:C3,0,2)*2)", "takes only"),
        ("COUPONEXP(Rates,,VLOOKUP(A1:A3,A1:B3,2,0))", "takes only"),
        ("COUPONEXP(Rates,,LOOKUP(A1:A3,A1:A3,B1:B3))", "takes only"),
        ("COUPONEXP(Rates,,RANK(C1:C3,C1:C3))", "takes only"),
        ("COUPONEXP(Rates,,MROUND(C1:C3,7))", "formula, MROUND(C1:C3,7) takes only"),
        ('COUPONEXP(Rates,,INDIRECT("B1:B"&B3)*2)', "takes only"),
        ('DROPEXP(INDIRECT("A1:A3"))', "holds several"),
        ("COUPONEXP(Rates,SUM(B1:B3*C1:C3))", "B1:B3*C1:C3 takes only"),
        ('ODDSEXP(COUPONMODEL("rates",Rates,"need",B1:B3*2))', 'one value for "need"'),
        ('COUPONEXP(Rates,,ROUND(ODDSSPLIT("1|2|3"),0))', "takes only the first value"),
        ("SUMPRODUCT(DROPEXP(B1:B3/10))", "B1:B3/10 takes only"),
        ("SUM(ROUND(DROPEXP(Rates),0))", "Rates holds several"),
        ("DROPEXP(A1:A3)", "DROPEXP takes one value for rate, but A1:A3 holds several"),
        ("ROUND(DROPEXP(Rates),1)&\"x\"", "Rates holds several"),
        ("DROPINV(DROPPROB({1;2},0.5),0.1)", "DROPPROB takes one value for tries"),
        ('ODDSPROB(C1:C3,DROPMODEL("rate",0.1))', "ODDSPROB takes one value for tries"),
        ("PITYEXP(PITYCURVE(0.6%,74,90,6%))", "soft (90) is past hard (74)"),
        ("PITYEXP(PITYCURVE(0.6%,C1,C2,6%))", "soft (20) is past hard (10)"),
        ("IF(B1,PITYEXP(PITYCURVE(0.6%,Hard,SUM(Hard,1),6%)))", "soft (91) is past hard (90)"),
        ('PITYEXP(PITYCURVE(0.6%,Hard,"74"))', "has soft (74) but no step"),
        ("PITYBASE(2%,90,74,Z1)", "has soft (74) but no step"),
        ('PITYMODEL("base",1%,"step",6%,"soft",C3,"hard",C2)', "soft (30) is past hard (20)"),
    ],
)
def test_a_believable_number_from_a_trap(calc, table, formula, words):
    [finding] = found_in(calc, table, formula)
    assert (finding.kind, finding.cell) == ("trap", "Sheet1!E2")
    assert words in finding.words


@pytest.mark.parametrize(
    "formula",
    [
        "COUPONEXP(B1:B3,SUM(B1:B3)/10%,INDEX(B1:B3,2)*2)",
        "COUPONEXP(B1:B3,Total*2)",
        "COUPONEXP(B1:B3,SUMPRODUCT(B1:B3*(C1:C3>0),ROUND(C1:C3,0)))",
        "COUPONEXP(IF(B1,Rates,B1:B3),,CHOOSE(2,C1:C3,B1:B3))",
        "COUPONEXP(A1:INDEX(A1:A5,COUNT(A1:A5)),,OFFSET(B1,0,0,3))",
        "COUPONEXP(TRANSPOSE(B1:B3/10))",
        'COUPONEXP(IFERROR(ODDSSPLIT("2|3|5")/10,0),,ROUND({1;2;3}*B2,0),ROUND(A1:A3,{0;0;0}))',
        'DROPEXP(VLOOKUP(0.3,A1:C3,2,0)/10,,COUNTIF(B1:B3,">1"),MAX(B1:B3))',
        "DROPEXP(INDEX(Rates,MATCH(2,B1:B3,0)))+B1:B3",
        "SUM(DROPEXP(Rates))+INDEX(DROPEXP(Rates),2)+SUMPRODUCT(DROPEXP(Rates),B1:B3)",
        'DROPEXP(INDIRECT("A"&B2)/RANK(C1,C1:C3),LOOKUP(2,1/(B1:B3>0),C1:C3))',
        'COUPONEXP(INDIRECT("A1:A3"))',
        "COUPONEXP(DROPPROB(1,Rates))",
        "COUPONSIM(100,1,Rates)",
        "ODDSEXP(ODDSSUM(B1:B3,C1:C3))+ODDSEXP(ODDSALL(B1:B3))+ODDSEXP(ODDSANY(B1:B3))",
        "ODDSEXP(COUPONMODEL(A6:B7,\"rates\",Rates,\"need\",B1:B3))",
        "PITYEXP(PITYCURVE(0.6%,90,74,6%))+PITYEXP(PITYCURVE(1%,90))",
        "IF(C2>C1,0,PITYEXP(PITYCURVE(0.6%,C1,C2,6%)))",
        "IFERROR(DROPEXP(0),0)",
        '"#VALUE! DROPEXP(A1:A3*2)"&DROPEXP(1E-5)',
    ],
)
def test_what_is_sound_raises_no_alarm(calc, table, formula):
    assert found_in(calc, table, formula) == []


@pytest.mark.parametrize(
    "formula",
    ["SUMPRODUCT(DROPEXP(B1:B3/10))", "SUM(ROUND(DROPEXP(Rates),0))", "COUPONEXP(Rates,,B1:B3*2)",
     'COUPONEXP(Rates,,ROUND(ODDSSPLIT("1|2|3"),0))', "COUPONEXP(Rates,,IFERROR(B1:B3,0))",
     "SUM(DROPEXP(Rates))", "COUPONEXP(TRANSPOSE(B1:B3/10))", "COUPONEXP(Rates,,ROUND({1;2;3},0))"],
)
def test_an_alarm_means_that_an_array_formula_gives_another_number(calc, table, formula):
    table.enter_array("F9", formula)
    table.enter("G9", formula)
    is_wrong, found = table.value("F9") != table.value("G9"), find_all(calc, table)
    table.cells("F9:G9").clearContents(16)
    assert [each.cell for each in found if each.kind == "trap"] == ["Sheet1!G9"] * is_wrong


@pytest.mark.parametrize(
    "formula", ["DROPEXP(A1:A3/2)", "COUPONEXP(Rates,,Twice)", "PITYCURVE(0.5,2)"]
)
def test_an_array_formula_is_in_no_trap(calc, table, formula):
    assert found_in(calc, table, formula, "E1:E3") == []


@pytest.mark.parametrize(
    "formula, error, words",
    [
        ("DROPEXP(C1)", "#NUM!", "DROPEXP: Check rate (10)."),
        ('COUPONMODEL("rates",Rates,"nead",2)', "#VALUE!", "need"),
        ('DROPMODEL("rate",C1)', "#NUM!", "Check rate (10)."),
        ('ODDSEXP(DROPMODEL("rate",C1+1))', "#NUM!", "Check rate (11)."),
        ("COUPONEXP(Rates,{1;1;2})", "#VALUE!", "a comma is missing"),
    ],
)
def test_an_error_comes_with_its_cause(calc, table, formula, error, words):
    [finding] = found_in(calc, table, formula)
    assert (finding.kind, finding.error, finding.formula) == ("error", error, f"={formula}")
    assert words in finding.words


def test_an_array_is_one_finding_at_its_first_error(calc, table):
    [finding] = found_in(calc, table, "DROPEXP(B1:B3)", "E1:E3")
    assert finding.cell == "Sheet1!E2" and "rate (2)" in finding.words


def test_a_hidden_sheet_is_checked_as_far_as_it_can_be(calc):
    with calc.new(Hidden=False) as book:
        book.document.Sheets.insertNewByName("Work", 1)
        book.enter("Work.B1", "DROPEXP(3)")
        book.enter("Work.B2", "DROPEXP(1+1)")
        book.enter("Work.B3", "PITYCURVE(1%,80+10,74,6%)")
        book.sheets()[1].IsVisible = False
        said = calc.ask_menu("check", book)
        assert "rate (3)" in said and "Show its sheet" in said and "was not checked: 1" in said
        assert ["rate (2)" in each.words for each in find_all(calc, book)] == [False, True]
        assert not book.sheets()[1].IsVisible


def test_a_name_that_would_hide_a_function_in_excel(calc, tmp_path):
    path = write_xlsx(tmp_path / "names.xlsx", {"Boss": {"A1": 0.5}}, {"PityCurve": "=Boss!$A$1"})
    with calc.open(path) as book:
        [finding] = find_all(calc, book)
        book.save(path.with_suffix(".ods"))
    assert "The name PityCurve is spelled like the function PITYCURVE" in finding.words
    with calc.open(path.with_suffix(".ods")) as book:
        assert find_all(calc, book) == [finding]
        book.cells("B1").FormulaLocal = "=MULTIPLE.OPERATIONS(A1;A2;A3)"  # so not for Excel
        assert find_all(calc, book) == []


def test_whole_columns_are_noted_when_they_are_many(calc, book):
    book.fill_down("C1:C9", "IF(0,COUPONEXP($A:$A),0)")
    assert find_all(calc, book) == []
    book.enter("C10", "IF(0,COUPONEXP($A:$A),0)")
    [finding] = find_all(calc, book)
    assert finding.cell == "Sheet1!C1" and "a whole column 10 times" in finding.words


def test_like_findings_share_a_paragraph(calc, book):
    book.fill("A1:C3", RATES)
    book.enter("D1", "1/0")
    assert calc.ask_menu("check", book).startswith("LootOdds formulas checked: 0. None is")
    book.fill_down("E1:E25", "DROPEXP($A$1:$A$3)")
    head, paragraph = calc.ask_menu("check", book).split("\n\n")
    assert head == "LootOdds formulas checked: 25. Findings: 25."
    assert paragraph.startswith("Sheet1!E1, Sheet1!E2, ")
    assert "E20, and 5 more\nDROPEXP" in paragraph


def test_a_column_of_a_table_is_a_range(calc, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "table.xlsx") as workbook:
        sheet = workbook.add_worksheet("Boss")
        sheet.add_table("A1:A3", {"name": "Drops", "columns": [{"header": "rate"}]})
        sheet.write_column("A2", [2, 8])
        sheet.write("C2", "=_xll.COUPONEXP(Drops[rate],10,Drops[rate]*2)")
        sheet.write("C3", "=_xll.DROPEXP(Drops[[#This Row],[rate]]/10)")
    with calc.open(tmp_path / "table.xlsx") as book:
        assert [each.cell for each in find_all(calc, book)] == ["Boss!C2"]


# The Chinese samples have the same formulas.
SAMPLES = sorted((ROOT / "samples").glob("[!.~]*.*"))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_no_sample_raises_an_alarm(calc, path):
    with calc.open(path, ReadOnly=True, Hidden=False) as book:
        assert [each for each in find_all(calc, book) if each.kind != "other"] == []
