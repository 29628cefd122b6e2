"""Every row of tests/cases in real Calc: as typed, over ranges, and in other locales."""

import pytest

from cases import check, load_cases

CASES = load_cases()

# A locale could change only how text is read and written, so the other rows are sampled.
ABROAD = [c for c in CASES if '"' in c.formula + c.expected or c.place.startswith("worked")]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.place)


@pytest.fixture(scope="module")
def english(calc):
    with calc.new() as book:
        yield book


@pytest.fixture(scope="module")
def german(german_calc):
    with german_calc.new() as book:
        book.set("A1", 0.5)
        assert book.cells("A1").String == "0,5"
        yield book


@pytest.fixture(scope="module")
def chinese(chinese_calc):
    with chinese_calc.new() as book:
        assert book.sheets()[0].Name == "工作表1"
        yield book


@each(CASES)
def test_as_typed(english, case):
    check(english, case.formula, case.expected)


@each([case for case in CASES if "{" in case.formula])
def test_over_ranges(english, case):
    check(english, case.formula, case.expected, in_ranges=True)


@each(ABROAD)
def test_in_german(german, case):
    check(german, case.formula, case.expected)


@each([c for c in ABROAD if "INFO(" not in c.formula.upper() and not c.expected.startswith('~"#')])
def test_in_chinese(chinese, case):
    check(chinese, case.formula, case.expected)


@pytest.mark.parametrize(
    "formula, wrong",
    [
        ("DROPEXP(10%)", "10.0000000001"),
        ("DROPEXP(10%)", '"10"'),
        ("DROPEXP(0)", "#VALUE!"),
        ("DROPEXP({10%,20%,50%})", "{10,5}"),
        ("DROPEXP({10%,20%})", "{10;5}"),
        ("DROPINFO(10%)", '~"never"'),
    ],
)
def test_a_wrong_expectation_fails(english, formula, wrong):
    with pytest.raises(pytest.fail.Exception):
        check(english, formula, wrong)
