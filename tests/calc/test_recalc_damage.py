"""`./dev recalc` on damaged workbooks, many of which Calc would open without a word."""

import zipfile
from pathlib import Path

import pytest

from cases import ROOT
from headless import CalcError
from recalc.reading import check_readable
from workbooks import replace_in, rewrite, write_xlsx

SHEET, LINKS = "xl/worksheets/sheet1.xml", "xl/_rels/workbook.xml.rels"
CELLS = {"Boss": {"A1": "rate", "A2": 2345, "B1": "=_xll.DROPEXP(A2,10000)"}}


@pytest.fixture(scope="module")
def whole(calc, tmp_path_factory):
    """The bytes of one workbook in each format."""
    path = write_xlsx(tmp_path_factory.mktemp("whole") / "book.xlsx", CELLS)
    with calc.open(path) as book:
        book.save(path.with_suffix(".ods"))
        book.save(path.with_suffix(".xls"))
    return {each.suffix: each.read_bytes() for each in path.parent.iterdir()}


def change_a_digit(path):
    rewrite(path, lambda parts: parts)  # which stores the parts as they are
    path.write_bytes(path.read_bytes().replace(b"2345", b"1345"))


def without(name):
    return lambda path: rewrite(path, lambda parts: {k: v for k, v in parts.items() if k != name})


def replacing(part, old, new):
    return lambda path: replace_in(path, part, old, new)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-1100])


def lose_the_texts(path):
    without("xl/sharedStrings.xml")(path)
    replace_in(path, LINKS, '/sharedStrings"', '/other"')


DAMAGE = [
    (".xlsx", change_a_digit, "Bad CRC-32"),
    (".xlsx", cut_short, "not a whole zip file"),
    (".xlsx", replacing(SHEET, '<row r="2"', '&<row r="2"'), f"{SHEET} is not well-formed"),
    (".xlsx", replacing(SHEET, "</worksheet>", ""), f"{SHEET} is not well-formed"),
    (".xlsx", without(SHEET), f"its part {SHEET} is missing"),
    (".xlsx", without("xl/sharedStrings.xml"), "sharedStrings.xml is missing"),
    (".xlsx", without(LINKS), f"{LINKS} is missing"),
    (".xlsx", replacing(LINKS, '"rId1"', '"rId99"'), "its sheet Boss is missing"),
    (".xlsx", lose_the_texts, "its texts is missing"),
    (".ods", change_a_digit, "Bad CRC-32"),
    (".ods", replacing("content.xml", "<table:table-row", "&<table:table-row"), "not well-formed"),
    (".ods", without("content.xml"), "content.xml is missing"),
    (".xls", cut_short, "it is cut short"),
]


@pytest.mark.parametrize("suffix, damage, how", DAMAGE)
def test_a_damaged_workbook_is_not_done(recalc, whole, suffix, damage, how):
    path = Path("bad").with_suffix(suffix)
    path.write_bytes(whole[suffix])
    check_readable(path)
    damage(path)
    run = recalc(f"{path} -o out")
    assert run.status == 1 and f"{path}: not done: damaged: " in run.said and how in run.said
    assert list(Path("out").iterdir()) == []


def test_a_flat_file_that_is_cut_short(in_folder):
    Path("bad.fods").write_text('<?xml version="1.0"?><document><table>')
    with pytest.raises(CalcError, match="damaged"):
        check_readable(Path("bad.fods"))


def test_what_other_programs_write_is_not_damage(whole, in_folder):
    path = Path("odd.xlsx")
    path.write_bytes(whole[".xlsx"])
    replace_in(path, LINKS, '"worksheets/sheet1.xml"', '"/xl/Worksheets/Sheet1.xml"')
    rewrite(path, lambda parts: {k: v for k, v in parts.items() if "theme" not in k} | {"xl/": b""})
    assert "xl/theme/theme1.xml" not in zipfile.ZipFile(path).namelist()
    for each in (path, *ROOT.glob("samples/**/[!.~]*.*"), *ROOT.glob("tests/promises/1.0.0.*")):
        check_readable(each)
