"""`./dev recalc` on damaged workbooks, many of which Calc would open without a word."""

from pathlib import Path

import pytest

from cases import ROOT, close_to
from headless import CalcError
from recalc.reading import check_readable
from workbooks import replace_in, rewrite, saved_values, write_xlsx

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
    (".xlsx", replacing(LINKS, '/worksheet"', '/theme"'), "its sheet Boss is missing"),
    (".xlsx", lose_the_texts, "the text of Boss!A1 is missing"),
    (".xlsx", replacing(SHEET, "<v>0<", "<v>1<"), "the text of Boss!A1 is missing"),
    (".xlsx", replacing(SHEET, "2345", "23x5"), "Boss!A2 holds '23x5' as its number"),
    (".xlsx", replacing(SHEET, '"A2"', '"A0"'), "Boss!A0 is no cell's address"),
    (".xlsx", replacing(SHEET, '"A2"', '"A1"'), "it holds Boss!A1 twice"),
    (".xlsx", replacing(SHEET, "<f>", '<f t="shared" si="0">'), "formula of Boss!B1 is missing"),
    (".xlsx", lambda path: rewrite(path, lambda parts: parts | {SHEET: b"<a/>"}), "not a sheet"),
    (".xlsx", lambda path: path.write_bytes(bytes(4) + path.read_bytes()[4:]), "does not begin"),
    (".ods", replacing("content.xml", '"2345"', '"23x5"'), "holds '23x5' as its number"),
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


@pytest.mark.parametrize(
    "target, slash", [("/xl/Worksheets/Sheet1.xml", "/"), ("./worksheets/sheet1.xml", "\\")]
)
def test_what_other_programs_write_is_read_whole(recalc, whole, target, slash):
    path = Path("odd.xlsx")
    path.write_bytes(whole[".xlsx"])
    replace_in(path, LINKS, '"worksheets/sheet1.xml"', f'"{target}"')
    without("xl/theme/theme1.xml")(path)
    strays = {"xl/": b"", "customXml/item1.xml": b"", "__MACOSX/xl/._workbook.xml": b"\0\5"}
    rewrite(path, lambda parts: {k.replace("/", slash): v for k, v in parts.items()} | strays)
    assert recalc("odd.xlsx -o out").status == 0
    assert saved_values("out/odd.xlsx", "A1", "B1") == ["rate", close_to(10000 / 2345)]


def test_no_sample_is_damaged():
    for each in (*ROOT.glob("samples/**/[!.~]*.*"), *ROOT.glob("tests/promises/1.0.0.*")):
        check_readable(each)
