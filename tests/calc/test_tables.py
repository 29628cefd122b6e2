"""Drop tables in real cells: a long config sheet as it is kept, and configs along a row."""

from fractions import Fraction

from cases import close_to
from headless import CellError

HEADERS = [["Drop config v2", "", "", "", ""], ["掉落ID", "物品ID", "万分比", "最少", "最多"],
           ["int32", "int32", "int32", "int32", "int32"]]
LISTS = ('"table",A1:A6000,"entry",B1:B6000,"rates",C1:C6000,"min",D1:D6000,"max",E1:E6000,'
         '"total",10000')
MONSTERS, POOL = 998, 9000


def rows_of(monster):
    """(entry, rate, min, max). Each monster has an item of its own, and rolls the pool."""
    return [(20000 + monster, 100, 1, 1), (1, 2500, 10, 20), (POOL, 1000 + monster, 1, 2),
            (2 + monster % 3, 50, 1, 1), (POOL, 500, 3, 3)]


TABLES = {10000 + monster: rows_of(monster) for monster in range(MONSTERS)}
TABLES[POOL] = [(item, 100 * item, 1, item) for item in range(1, 11)]


def odds(table, item):
    """The chance of at least one and the mean quantity, in exact fractions."""
    chance = mean = Fraction(0)
    for entry, rate, least, most in TABLES[table]:
        hit, units = odds(entry, item) if entry in TABLES else (int(entry == item),) * 2
        counts = range(least, most + 1)
        share = Fraction(rate, 10000) / len(counts)
        chance += share * sum(1 - (1 - hit) ** count for count in counts)
        mean += share * units * sum(counts)
    return chance, mean


def fill_config(book):
    """Ids are text in column A and numbers in column B, and every other rate is text."""
    rows = [[str(table) if place == 0 else "", entry, str(rate) if place % 2 else rate, least, most]
            for table, entries in TABLES.items()
            for place, (entry, rate, least, most) in enumerate(entries)]
    assert len(rows) == 5000
    book.fill("A1:E5003", HEADERS + rows)
    for first in [*range(4, 104, 5), 4989]:
        book.cells(f"A{first}:A{first + 4}").merge(True)
    book.cells("A4994:A5003").merge(True)


def test_a_long_sheet_gives_its_disclosure_list_and_its_other_answers(book):
    fill_config(book)
    book.enter_array("G1:I11", f"TABLEITEMS(10007,{LISTS})")
    items = [20007, 1, 3, 2, 4, 5, 6, 7, 8, 9, 10]
    assert book.table("G1:I11") == [
        [item, *(close_to(float(value)) for value in odds(10007, item))] for item in items]

    book.fill("K2:K4", [[10000], ["10997"], [12345]])
    book.fill("L1:M1", [[1, "10"]])
    book.enter_array("L2:M4", f"TABLERATE(L1:M1,K2:K4,{LISTS})")
    assert book.table("L2:M4") == [
        *([close_to(float(odds(root, item)[0])) for item in (1, 10)] for root in (10000, 10997)),
        [CellError("#NUM!")] * 2]

    book.enter("O1", f'TABLEMODEL({LISTS},"root",10007,"want",10)')
    book.enter("O2", "ODDSEXP(O1)")
    assert book.value("O2") == close_to(float(1 / odds(10007, 10)[0]))

    book.set("C5000", 9000)
    assert "entry 4994" in book.value("O1") and "13800" in book.value("O1")
    assert book.value("O2") == CellError("#NUM!")


def test_a_block_with_an_id_like_a_formula(book):
    book.fill("A1:C4", [["掉落项", "掉率", "是否子表"], ["", 1, ""], ["gem", 1, ""], ["", 2, ""]])
    book.cells("A2").String = "=1+1"
    book.enter("C3", "FALSE()")
    book.enter_array("E1:G2", 'TABLEITEMS(,A:C,"满值","sum")')
    assert book.table("E1:G2") == [["=1+1", 0.25, 0.25], ["gem", 0.25, 0.25]]


def test_a_config_along_a_row_with_empty_slots(book):
    book.fill("A1:L1", [[9001, 2, 50, "", "", "", 9003, 4, 30, "", "", ""]])
    lists = '"entry",ODDSEVERY(A1:L1,3),"min",ODDSEVERY(A1:L1,3,2),"rates",ODDSEVERY(A1:L1,3,3)'
    book.enter_array("A3:C4", f'TABLEITEMS(,{lists},"total","sum")')
    assert book.table("A3:C4") == [[9001, 0.625, 1.25], [9003, 0.375, 1.5]]
    book.enter("A6", f'TABLERATE(9003,,{lists},"total",100)')
    assert book.value("A6") == close_to(0.3)
