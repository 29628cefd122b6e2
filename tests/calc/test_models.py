"""Models in real cells: fed by labelled blocks, passed from cell to cell, and saved."""

import pytest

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


def test_a_constructor_takes_many_pairs(book):
    check(book, "ODDSEXP(DROPMODEL(" + '"rate",0.5,' * 120 + '"rate",0.25))', "4")


def enter_cases(book, cases):
    """A row for each case, with its arrays in ranges of their own, to the right."""
    column = 2
    for row, case in enumerate(cases):
        formula = for_calc(book, case.formula, column, in_ranges=True)
        column += case.formula.count(",") + case.formula.count("{") + 1
        book.enter(cell_name(0, row), formula)


def is_one_number_of_a_model(case):
    name = case.formula.partition("(")[0]
    takes_model = "MODEL(" in case.formula or name.startswith("TABLE")
    return takes_model and case.expected[0].isdigit() and len(case.formula) < 400


def sampled_cases():
    """The first for each nest of functions."""
    kinds = {}
    for case in filter(is_one_number_of_a_model, load_cases()):
        kinds.setdefault(case.formula.partition('("')[0], case)
    return list(kinds.values())


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_models_answer_alike_after_saving_and_reopening(calc, tmp_path, suffix):
    cases, path = sampled_cases(), tmp_path / f"models{suffix}"
    assert len(cases) > 30
    with calc.new() as book:
        enter_cases(book, cases)
        book.save(path)
    with calc.open(path) as book:
        book.recalculate()
        values = sum(book.table(f"A1:A{len(cases)}"), [])
    wrong = [
        (case.formula, value)
        for case, value in zip(cases, values)
        if not matches(value, read_rows(case.expected)[0][0], tolerance(case.formula), False)
    ]
    assert wrong == []
