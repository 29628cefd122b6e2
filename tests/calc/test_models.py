"""Models in real cells: fed by labelled blocks, passed from cell to cell, and saved."""

import re

import pytest

from cases import ARRAY, NUMBER, TEXT
from cases import check, close_to, for_calc, load_cases, matches, read_rows, tolerance
from headless import CellError
from headless.cells import cell_name

BANNER = [
    ["角色活动祈愿", "", "", ""],
    ["", "", "", ""],
    ["基础概率", 0.006, "保底之前", ""],
    ["软保底", 74, "", ""],
    ["每抽增量", 0.06, "", ""],
    ["硬保底", "90", "必定出货", ""],
    ["UP概率", 0.5, 1, "大小保底"],
    ["已垫抽数", "", "", ""],
]
ONE_COPY = 93.44599805944645


@pytest.fixture
def banner(book):
    book.fill("A1:D8", BANNER)
    book.cells("A1:D1").merge(True)
    book.enter("F1", "PITYMODEL(A1:D12)")
    return book


def test_a_model_fills_down_into_a_table(banner):
    banner.fill("G1:G3", [[1], [2], [3]])
    banner.fill_down("H1:H3", 'PITYMODEL($F$1,"copies",G1)')
    banner.enter_array("I1:I3", "ODDSEXP(H1:H3)")
    banner.enter("J1", "ODDSEXP(ODDSSUM(H1:H9))")
    assert sum(banner.table("I1:I3"), []) == close_to([ONE_COPY, 2 * ONE_COPY, 3 * ONE_COPY])
    assert banner.value("J1") == close_to(6 * ONE_COPY)


def test_a_mistyped_input_explains_itself_in_the_models_cell(banner):
    banner.enter("G1", "ODDSEXP(ODDSSUM(F1,10))")
    banner.enter("G2", "ODDSINFO(F1)")
    banner.set("B5", 6)
    assert banner.value("F1").startswith("#NUM! Check step (6).")
    assert banner.value("G1") == CellError("#NUM!")
    assert banner.value("G2").startswith("Check step (6).")


def test_a_model_pasted_as_a_value_still_answers(banner):
    banner.set("G1", banner.value("F1"))
    banner.fill("A1:D8", [[""] * 4] * 8)
    banner.enter("G2", "ODDSEXP(G1)")
    assert banner.value("G2") == close_to(ONE_COPY)


def test_whole_columns_make_a_block(book):
    book.fill("A1:B5", [["Boss", ""], ["item", "rates"], ["a", 0.2], ["b", 0.3], ["c", 0.5]])
    book.enter("D1", "COUPONMODEL(A:B)")
    assert book.value("D1") == 'COUPONMODEL("rates",{0.2,0.3,0.5})'


def test_a_constructor_takes_32_pairs(book):
    check(book, "ODDSEXP(DROPMODEL(" + '"rate",0.5,' * 31 + '"rate",0.25))', "4")


def is_one_number_of_a_model(case):
    return case.expected[0].isdigit() and re.search(r"MODEL\(|^TABLE|^DECKCAST", case.formula)


def enter_cases(book, cases):
    """A row for each case, with its arrays in ranges of their own, to the right. A first list of
    one entry takes a header, since Calc 26.8 saves A1:A1 in an .xlsx as the bare number A1."""
    column = 2
    for row, case in enumerate(cases):
        formula = re.sub(r'(MODEL\("\w+",\{)([\d.]+\})', r'\1"rate";\2', case.formula)
        book.enter(cell_name(0, row), for_calc(book, formula, column, in_ranges=True))
        constants = re.findall(f"{TEXT}|{ARRAY}|{NUMBER}", case.formula)
        column += sum(len(read_rows(constant)[0]) for constant in constants if constant[0] != '"')


def test_models_answer_alike_after_saving_and_reopening(calc, tmp_path):
    cases = [case for case in load_cases() if is_one_number_of_a_model(case)]
    paths = [tmp_path / "models.xlsx", tmp_path / "models.ods"]
    assert len(cases) > 100
    with calc.new() as book:
        enter_cases(book, cases)
        for path in paths:
            book.save(path)
    for path in paths:
        with calc.open(path) as book:
            book.recalculate()
            values = sum(book.table(f"A1:A{len(cases)}"), [])
        wrong = [
            (path.name, case.formula, value)
            for case, value in zip(cases, values)
            if not matches(value, read_rows(case.expected)[0][0], tolerance(case.formula), False)
        ]
        assert wrong == []
