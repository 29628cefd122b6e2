"""LootOdds > Explain this cell."""

import pytest


@pytest.fixture(scope="module")
def table(calc):
    """Rates in A1:A3, and in B1:B3 with an error among them. The volatile cells call the same
    functions as the tests do, and run whenever a cell is calculated again."""
    with calc.new(Hidden=False) as book:
        book.fill("A1:C3", [[0.2, 0.2, 3], [0.3, "", 0.5], [0.5, 0.5, 7]])
        book.enter("B2", "1/0")
        book.enter("D1", "DROPEXP(2)")
        book.enter("H1", "COUPONEXP(OFFSET(C1,0,0,3),,9)")
        book.enter("H2", "DROPEXP(OFFSET(C3,0,0),,9)")
        book.enter("H3", "DROPEXP(99,100,E5*0+1)")
        yield book


def explain(calc, book, cells):
    book.document.CurrentController.select(book.cells(cells))
    return calc.ask_menu("explain", book)


@pytest.mark.parametrize(
    "formula, words",
    [
        ("COUPONEXP(A1:A3)", ["COUPONEXP: it was given rates = 3 × 1 cells.", "mean is 6.65476"]),
        ("ROUND(COUPONINV(90%,A1:A3,SUM(A1:A3)*2),0)", ["chance = 0.9", "total = 2", "is 13.3095"]),
        ("PITYEXP(PITYCURVE(0.6%,90,74,6%))", ["PITYCURVE: it was given base = 0.006", "62.297"]),
        ("IF(A1>1,DROPEXP(0.5,,1),DROPEXP(A1/2,,2))", ["rate = 0.1, need = 2", "mean is 20"]),
        ("HYPERATLEAST(3,2,1,1)", ["Deck of 7"]),
        ("COUPONOWNED(5,A1:A3)", ["mean is 6.65476"]),
        ('DROPMODEL("rate",A1)', ['"rate", 0.2', "mean is 5"]),
        ('ODDSINV(50%,DROPMODEL("rate",A1/2))', ["ODDSINV: it was given chance = 0.5", "is 10"]),
        ("IFERROR(DROPEXP(C1),0)", ["Check rate (3)"]),
        ("IF(0,DROPEXP(A1/2,,1),1)", ["No LootOdds function was called"]),
        ("DROPEXP(A1:A3)", ["rate = 0.2.", "Beware. DROPEXP takes one value for rate"]),
        ("SUM(A1:A3)", ["It calls no LootOdds function."]),
        ("1+COUPONEXP(C1:C3)", ["It shows #NUM!.", "COUPONEXP: Check rates."]),
        ("PITYEXP(PITYCURVE(C1*2,90))", ["PITYCURVE: Check base (6)."]),
        ('DROPMODEL("rate",C1)', ["It shows #NUM!.", "Check rate (3)."]),
        ("COUPONEXP(B1:B3)", ["Err:504", "includes Sheet1!B2, which shows #DIV/0!", "B2: =1/0"]),
        ("D1*2", ["It uses Sheet1!D1, which shows #NUM!", "DROPEXP: Check rate (2)."]),
        ("DROPEXP(0.5,1,1,1,1)", ["Err:504", "[rolls]) takes at most 4"]),
        ("COUPONEXP((A1~A2))", ["Err:504", "Calc cannot hand A1~A2 to an add-in"]),
        ("COUPONEXP({10%,20%})", ["Err:539", "Write 0.1 for 10%"]),
        ("COUPONEXP(A1:A3,sum)", ["#NAME?", "sum is no name of this workbook"]),
        ("couponexpp(A1:A3)", ["The nearest of LootOdds' is COUPONEXP."]),
        ("COUPONEXP(A1:A3,,A1:A3*10)", ["It shows #VALUE!", "A1:A3*10 takes only the cell"]),
        ("DROPEXP(0.5)/0", ["No LootOdds call gave this error."]),
        ("DROPEXP(E5)", ["It depends on its own result."]),
    ],
)
def test_a_formula_is_explained(calc, table, formula, words):
    table.enter("E5", formula)
    said = explain(calc, table, "E5")
    assert said.startswith(f"Sheet1!E5: ={formula}\n\n")
    assert [word for word in words if word not in said] == [], said
    assert "need = 9" not in said and "99" not in said


def test_a_cell_of_an_array_formula_gets_its_own_answer(calc, table):
    table.enter_array("F1:F4", "DROPEXP(C1:C3/4)")
    assert "rate = 0.125" in explain(calc, table, "F2")
    assert "Check rate (1.75)" in explain(calc, table, "F3")
    assert "covers more cells than its answer has" in explain(calc, table, "F4")


def test_a_cell_without_a_formula(calc, table):
    assert explain(calc, table, "A70000").startswith("Sheet1!A70000 holds no formula.")


@pytest.fixture
def book(calc):
    with calc.new(Hidden=False) as in_a_window:
        yield in_a_window


@pytest.mark.parametrize("command", ["explain", "check"])
def test_nothing_changes(calc, book, command):
    book.document.Sheets.insertNewByName("Other", 1)
    book.enter("Other.A1", "DROPEXP(1+1)")
    book.enter("B2", "Other.A1+DROPEXP(0.25*2)")
    book.sheets()[0].protect("")
    view, undo = book.document.CurrentController, book.document.UndoManager
    view.select(book.cells("B2:C4"))
    book.document.setModified(False)

    def state():
        selected = view.Selection.AbsoluteName
        return view.ViewData, selected, undo.AllUndoActionTitles, book.document.isModified()

    before = state()
    assert "Other!A1" in (said := calc.ask_menu(command, book)) and "rate (2)" in said
    assert state() == before
