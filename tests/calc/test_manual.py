"""Every formula that the manual shows, typed into real Calc just as it is printed."""

import re
from decimal import Decimal

import pytest

from cases import EVERYTHING, ROOT, TEXT, for_calc, matches, read_rows, tolerance
from headless import CellError
from headless.cells import cell_name
from manual import Shown, formulas_in, pages

ANSWER_COLUMN, SPARE_COLUMN = 10, 100
CHINESE_PAGES = [page for page in pages() if ROOT / "docs" / "zh-CN" in page.parents]


def rounds_to(value, figure):
    """A figure claims as many digits as it shows."""
    shown = Decimal(figure.replace(",", "").removesuffix("%"))
    half_a_unit = Decimal(1).scaleb(shown.as_tuple().exponent) / 2
    exact = Decimal(value) * (100 if figure.endswith("%") else 1)
    return abs(exact - shown) <= max(half_a_unit, abs(shown) * Decimal("1e-12"))


def fault_of(book, shown):
    """None where the formula gives what is claimed or, with no claim, anything but an error or
    a model that could not be read."""
    claim = shown.claim
    wanted = read_rows(claim) if claim and claim[0] in '{"#' else [[None]]
    corner = cell_name(ANSWER_COLUMN, 0)
    area = f"{corner}:{cell_name(ANSWER_COLUMN + len(wanted[0]) - 1, len(wanted) - 1)}"
    typed = shown.formula
    if shown.is_command:
        typed = for_calc(book, typed, SPARE_COLUMN, in_ranges=False)
    (book.enter if len(wanted) == len(wanted[0]) == 1 else book.enter_array)(area, typed)
    got = book.table(area)
    book.cells(area).clearContents(-1)
    first = got[0][0]
    if claim is None:
        held = not isinstance(first, CellError) and not str(first).startswith(("=", "#"))
    elif claim.startswith("~"):
        held = isinstance(first, str) and claim[1:] in first
    elif wanted != [[None]]:
        bound = tolerance(shown.formula.removeprefix("="))
        held = all(matches(a, b, bound, False) for a, b in zip(sum(got, []), sum(wanted, [])))
    elif isinstance(first, float):
        above, _, below = claim.partition("/")
        held = matches(first, int(above) / int(below), 1e-12, False) if below else rounds_to(
            first, claim)
    else:
        held = first == claim
    return None if held else f"{shown.formula} gives {got}; the page says {claim}"


def faults_in(book, text):
    faults, sheet = [], None
    for shown in formulas_in(text):
        if shown.sheet != sheet:
            sheet = shown.sheet
            book.cells("A1:J100").clearContents(EVERYTHING)
            book.fill(f"A1:{cell_name(len(sheet[0]) - 1, len(sheet) - 1)}", sheet)
        faults.append(fault_of(book, shown))
        if shown.cell:
            book.enter(shown.cell, shown.formula)
    return [fault for fault in faults if fault]


@pytest.mark.parametrize("page", pages(), ids=lambda page: str(page.relative_to(ROOT)))
def test_page(book, page):
    faults = faults_in(book, page.read_text(encoding="utf-8"))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("page", CHINESE_PAGES, ids=lambda page: page.name)
def test_both_languages_claim_the_same_answers(page):
    """An item's name may be translated."""
    twin = ROOT / "docs" / page.relative_to(ROOT / "docs" / "zh-CN")
    chinese, english = (
        [re.sub(TEXT, "", shown.claim or "") for shown in formulas_in(each.read_text("utf-8"))]
        for each in (page, twin)
    )
    assert chinese == english


def test_every_recipe_states_its_result():
    recipes = formulas_in((ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8"))
    assert len(recipes) > 80
    assert [shown.formula for shown in recipes if not shown.claim and not shown.cell] == []


@pytest.mark.parametrize(
    "text",
    ["`=DROPEXP(10%)` gives 10.1", "| `=DROPPROB(1,10%)` | 9.9% |", "`DROPEXP(20)`",
     "`=DROPEXP(10%)` 返回 `#NUM!`", "lootodds 'DROPEXP(0)'", '`=DROPMODEL("rat",1)`',
     '| `=DROPINFO(10%)` | text with `"banner"` |'],
)
def test_a_wrong_claim_is_found(book, text):
    [shown] = formulas_in(text)
    assert fault_of(book, shown)
    assert not fault_of(book, Shown("=DROPEXP(10%)", "10.0"))
