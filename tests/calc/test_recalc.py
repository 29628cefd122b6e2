"""`./dev recalc`: what it writes, and what it reports."""

import contextlib
import csv
import itertools
import os
import subprocess
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from cases import ROOT, close_to
from headless import built_extension
from recalc import bundle
from recalc.command import main
from workbooks import STALE, saved_values, write_xlsx

BOSS = {
    "A1": 0.1, "A2": 0.25, "A3": 0.5,
    "B1": "=_xll.DROPEXP(Rate)",
    "B2": "=B1*2",
    "C1:C3": "{=_xll.DROPEXP(Rates)}",
}
NAMES = {"Rate": "=Boss!$A$1", "Rates": "=Boss!$A$1:$A$3"}


@pytest.fixture
def boss(in_folder):
    return write_xlsx("boss.xlsx", {"Boss": BOSS}, NAMES)


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_whole_command(boss, in_folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")  # as on many a build server
    write_xlsx("掉落 #2.xlsx", {"Boss": BOSS | {"D1": "=_xll.DROPEXP(0)"}}, NAMES)
    books = ["boss.xlsx", "gone.xlsx", "掉落 #2.xlsx"]
    before = {path: path.read_bytes() for path in in_folder.iterdir()}
    command = [ROOT / "dev", "recalc", *books, "--set", "Rate=20%", "-o", "new/out"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 1, run.stderr
    assert run.stdout == "掉落 #2.xlsx: Boss!D1: #NUM! in =DROPEXP(0)\n"
    assert "[2/3] gone.xlsx\ngone.xlsx: not done: there is no such file\n" in run.stderr
    assert run.stderr.endswith("1 passed, 2 failed\n")
    assert {path: path.read_bytes() for path in in_folder.iterdir() if path.is_file()} == before
    copies = sorted((in_folder / "new" / "out").iterdir())
    assert [path.name for path in copies] == ["boss.xlsx", "掉落 #2.xlsx"]
    assert [saved_values(path, "B1", "B2") for path in copies] == [[5, 10], [5, 10]]


def processes_in(folder):
    """The names of those whose command line holds it."""
    names = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if str(folder).encode() in (process / "cmdline").read_bytes():
                names.append((process / "comm").read_text().strip())
    return names


def comes_true(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def test_the_shipped_tool_speaks_chinese_and_its_calc_ends_with_it(in_folder, tmp_path_factory):
    """One run, since each starts Calc twice. It is killed while it works on a second workbook."""
    shipped, folder = tmp_path_factory.mktemp("下载") / bundle.NAME, tmp_path_factory.mktemp("tmp")
    bundle.make(built_extension(), shipped)
    write_xlsx("info.xlsx", {"Boss": {"A1": "=_xll.DROPINFO(0.1)", "A2": "=_xll.DROPEXP(2)"}})
    slow = {f"A{row}": f"=_xll.COUPONSIM(1000000,{row},{{0.1,0.2}})" for row in range(1, 1000)}
    write_xlsx("slow.xlsx", {"Boss": slow})
    command = [shipped, "info.xlsx", "slow.xlsx", "--lang", "zh", "-o", "out"]
    bare = {"PATH": os.environ["PATH"], "HOME": str(in_folder), "TMPDIR": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=bare, **pipes) as tool:
        said = "".join(itertools.takewhile(lambda line: "slow.xlsx" not in line, tool.stderr))
        running = processes_in(folder)
        tool.kill()
        listed = tool.stdout.read()
    assert listed == "info.xlsx: Boss!A2: #NUM! in =DROPEXP(2)\n", said
    assert "Boss!A2: cause: DROPEXP：请检查参数 rate" in said
    assert "期望为 10" in saved_values("out/info.xlsx", "A1")[0]
    assert "soffice.bin" in running and comes_true(lambda: not processes_in(folder))
    assert list(folder.iterdir()) == []


def test_saved_values_are_never_trusted(recalc, boss):
    assert saved_values(boss, "B1") == [STALE]
    assert recalc("boss.xlsx -o out").status == 0
    assert saved_values("out/boss.xlsx", "B1", "B2", "C3") == [10, 20, 2]
    formula = openpyxl.load_workbook("out/boss.xlsx").active["B1"].value
    assert formula in ("=_XLL.DROPEXP(Rate)", "=_xll.DROPEXP(Rate)")  # by Calc's version


@pytest.mark.parametrize("name", ["rate", "A1", "$a$1", "Boss.A1", "Boss!A1", "\"'Boss'!A1\""])
def test_a_name_is_a_named_range_or_a_cell(recalc, boss, name):
    assert recalc(f"boss.xlsx --set {name}=1/8 -o out").status == 0
    assert saved_values("out/boss.xlsx", "A1", "B2") == [0.125, 16]


def test_a_list_fills_a_named_range(recalc, boss):
    assert recalc("--set 'Rates={50%, 1/4, 1}' boss.xlsx --set A3=0.2 -o out").status == 0
    assert saved_values("out/boss.xlsx", "C1", "C2", "C3") == [2, 4, 5]


def test_text_stays_text(recalc, boss):
    assert recalc("boss.xlsx --set E1==1+1 -o out").status == 0
    cell = openpyxl.load_workbook("out/boss.xlsx").active["E1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_text_in_place_of_a_number_is_noted(recalc, boss):
    run = recalc("boss.xlsx --set Rate=often -o out")
    assert run.status == 1 and 'now holds the text "often"' in run.said


@pytest.mark.parametrize(
    "setting, cause",
    [
        ("Rat=1", "there is no named range or cell Rat"),
        ("Other.A1=1", "there is no named range or cell Other.A1"),
        ("Rates=1", "Rates is 3 by 1 cells"),
        ("C2=1", "part of an array formula"),
    ],
)
def test_a_setting_that_does_not_fit_writes_nothing(recalc, boss, in_folder, setting, cause):
    run = recalc(f"boss.xlsx --set {setting} -o out")
    assert run.status == 1 and cause in run.said
    assert list((in_folder / "out").iterdir()) == []


def test_errors_are_listed_by_sheet_cell_and_formula(recalc):
    second = {
        "A1": '=1+_xll.DROPEXP("a;b",,2)',
        "A2": "=Outer*2",
        "B1:B3": "{=_xll.DROPEXP({0.5;0;2})}",
        "C1:C2": "{=_xll.DROPEXP(NA())}",
    }
    names = {"Outer": "=Inner+1", "Inner": "=_xll.DROPEXP(0)"}
    write_xlsx("bad.xlsx", {"Good": {"A1": "=_xll.DROPEXP(1)"}, "Bob's boss": second}, names)
    run = recalc("bad.xlsx -o out")
    assert run.status == 1
    assert run.listed == [
        "bad.xlsx: 'Bob''s boss'!A1: #VALUE! in =1+DROPEXP(\"a;b\",,2)",
        "bad.xlsx: 'Bob''s boss'!C1: #N/A in {=DROPEXP(NA())}",
        "bad.xlsx: 'Bob''s boss'!A2: #NUM! in =Outer*2",
        "bad.xlsx: 'Bob''s boss'!B2: #NUM! in {=DROPEXP({0.5;0;2})}",
    ]


def test_errors_that_are_not_ours_pass(recalc):
    cells = {
        "A1": "=1/0",
        "A2": '=LEN("DROPEXP(")/0',
        "A3": "=_xll.MYDROPEXP(1)",
        "A4": "=IFERROR(_xll.DROPEXP(0),0)",
        "B1:B9": "{=_xll.PITYCURVE(0.1,5)}",  # Calc pads it with #N/A
    }
    run = recalc(f"{write_xlsx('fine.xlsx', {'Boss': cells})} -o out")
    assert (run.status, run.listed) == (0, [])
    assert "other formulas in error: 3. The first is Boss!A1: #DIV/0!" in run.said


def test_names_without_excels_prefix_are_repaired(recalc):
    cells = {"A1": "=IFERROR(dropexp(0.5),0)", "A2": "=Mean", "B1:B2": "{=DROPEXP({0.5;0.25})}"}
    write_xlsx("script.xlsx", {"Boss": cells}, {"Mean": "=DROPEXP(0.1)"})
    assert recalc("script.xlsx -o out").status == 0
    assert saved_values("out/script.xlsx", "A1", "A2", "B2") == [2, 10, 4]


def test_a_workbook_set_to_manual_calculation(recalc, boss):
    workbook = openpyxl.load_workbook(boss)
    workbook.calculation.calcMode = "manual"
    workbook.save(boss)
    assert recalc("boss.xlsx --set Rate=0.5 -o out").status == 0
    assert saved_values("out/boss.xlsx", "B2") == [4]


def test_an_ods_stays_an_ods_and_stays_live(recalc, boss, calc, in_folder):
    assert recalc("boss.xlsx --to ods -o first").status == 0
    assert recalc("first/boss.ods --set Rate=0.5 -o out").status == 0
    with calc.open(in_folder / "out" / "boss.ods") as book:
        assert book.value("B2") == 4
        book.set("Rate", 0.25)
        assert book.value("B2") == close_to(8)


def test_an_xls_becomes_an_xlsx(recalc, boss, calc, in_folder):
    with calc.open(boss) as book:
        book.save(in_folder / "old.xls")
    assert recalc("old.xls --set Rate=0.5 -o out").status == 0
    assert saved_values("out/old.xlsx", "B2", "C2") == [4, 4]


def test_csv_has_full_values_and_no_text_that_would_run(recalc):
    cells = {"A1": "=_xll.DROPEXP(0.3)", "B1": '掉率, "a"\nb', "C1": '="=1+1"', "D1": -5, "E1": "+15"}
    assert recalc(f"{write_xlsx('one.xlsx', {'Boss': cells})} --to csv -o out").status == 0
    assert read_csv("out/one.csv") == [["3.33333333333333", cells["B1"], "'=1+1", "-5", "+15"]]


def test_csv_has_a_file_for_each_sheet(recalc, in_folder):
    write_xlsx("two.xlsx", {"Boss": {"A1": 1}, "掉落|2": {"A1": "=_xll.DROPEXP(0.5)"}, "Empty": {}})
    assert recalc("two.xlsx --to csv -o out").status == 0
    found = {path.name: sum(read_csv(path), []) for path in (in_folder / "out").iterdir()}
    assert found == {"two-Boss.csv": ["1"], "two-掉落_2.csv": ["2"], "two-Empty.csv": []}


def test_pdf(recalc, boss):
    assert recalc("boss.xlsx --set Rate=1/4321 --to pdf -o out").status == 0
    text = subprocess.check_output(["pdftotext", "out/boss.pdf", "-"], text=True)
    assert {"4321", "8642"} <= set(text.split())


@pytest.mark.parametrize("options", ["", "--values-only"])
def test_a_chart_shows_the_new_values(recalc, options):
    with xlsxwriter.Workbook("chart.xlsx") as workbook:
        front, data = workbook.add_worksheet("Chart"), workbook.add_worksheet("Data")
        data.write_row("A1", [0.5, "=_xll.DROPEXP(A1)"])
        data.hide()
        chart = workbook.add_chart({"type": "column"})
        chart.add_series({"values": "=Data!$B$1:$B$1", "data_labels": {"value": True}})
        front.insert_chart("A1", chart)
    Path("chart.xlsx").chmod(0o444)
    assert recalc(f"chart.xlsx --set Data.A1=1/4321 --to pdf {options} -o out").status == 0
    assert "4321" in subprocess.check_output(["pdftotext", "out/chart.pdf", "-"], text=True)


def test_values_only_leaves_no_call(recalc, in_folder):
    cells = BOSS | {"D1": '="=1+1"', "D2": "=_xll.DROPEXP(0)", "D3": "=Mean", "D4": "=B1>1"}
    path = write_xlsx("boss.xlsx", {"Boss": cells}, NAMES | {"Mean": "=_xll.DROPEXP(0.5)"})
    workbook = openpyxl.load_workbook(path)
    workbook.active["B2"].number_format = "0.0%"
    workbook.active.protection.sheet = True
    workbook.save(path)

    assert recalc("boss.xlsx --values-only -o out").listed == [
        "boss.xlsx: Boss!D2: #NUM! in =DROPEXP(0)"
    ]
    found = saved_values("out/boss.xlsx", "B1", "B2", "C2", "D1", "D2", "D3")
    assert found == [10, 20, 4, "=1+1", "#NUM!", 2]
    sheet = openpyxl.load_workbook("out/boss.xlsx").active
    assert [c.value for row in sheet.rows for c in row if c.data_type == "f"] == ["=#NUM!"]
    assert (sheet["B2"].number_format, sheet.protection.sheet) == ("0.0%", True)
    assert saved_values("out/boss.xlsx", "D4")[0] is True
    with zipfile.ZipFile("out/boss.xlsx") as parts:
        assert [part for part in parts.namelist() if b"DROPEXP" in parts.read(part)] == []


def test_the_rest_run_after_calc_stops(boss, stopped_calc, calc, capsys):
    write_xlsx("next.xlsx", {"Boss": BOSS}, NAMES)
    hosts = map(contextlib.nullcontext, [stopped_calc, calc])
    assert main(["boss.xlsx", "next.xlsx", "-o", "out"], lambda: next(hosts)) == 1
    assert "boss.xlsx: not done: Calc stopped" in capsys.readouterr().err
    assert saved_values("out/next.xlsx", "B1") == [10]
