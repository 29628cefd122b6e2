"""Arrays and ranges among repeated arguments, over which Calc must not run the call itself."""

import pytest

from cases import close_to
from headless import CellError


@pytest.mark.parametrize("rates", ["{0.2,0.3,0.5}", "A1:A3", 'ODDSSPLIT("0.2|0.3|0.5")'])
@pytest.mark.parametrize("enter", ["enter", "enter_array"])
def test_a_constructor_gives_one_model(book, rates, enter):
    book.fill("A1:A3", [[0.2], [0.3], [0.5]])
    getattr(book, enter)("C5", f'ODDSEXP(ODDSSUM(1,COUPONMODEL("rates",{rates})))')
    assert book.value("C5") == close_to(1 + 559 / 84)


def test_a_curve_of_a_model_that_is_made_in_place(book):
    book.fill("A1:B3", [[0.2, 2], [0.3, 3], [0.5, ""]])
    book.enter_array("C1:C2", 'ODDSPROB(B1:B2,COUPONMODEL("rates",A1:A3))')
    assert book.table("C1:C2") == [[0], [close_to(0.18)]]


def test_the_most_values_in_a_call(book):
    book.enter("A1", f"ODDSEXP(ODDSSUM({'1,' * 63}{{2,3}}))")
    book.enter("A2", f"ODDSSUM({'1,' * 64}1)")
    assert book.table("A1:A2") == [[68], [CellError("Err:504")]]
