"""`./dev recalc` on files that it cannot do, or must not harm or obey."""

import http.server
import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from urllib.parse import unquote

import openpyxl
import pytest
import uno

from headless import CalcError
from recalc.reading import check_readable
from workbooks import saved_values, write_xlsx

CELLS = {"Boss": {"A1": 0.5, "B1": "=_xll.DROPEXP(A1)"}}
OOXML_KEY = {"OOXPassword": "open sesame", "CryptoType": "Standard"}


@pytest.fixture
def good(in_folder):
    return write_xlsx("good.xlsx", CELLS)


def not_done(recalc, name, options=""):
    """The cause given for `name`, having checked that it spoils nothing else."""
    run = recalc(f"{name} good.xlsx -o out {options}")
    assert run.status == 1
    assert [path.name for path in Path("out").iterdir()] == ["good.xlsx"]
    assert saved_values("out/good.xlsx", "B1") == [2]
    return run.said.partition(f"{name}: not done: ")[2].splitlines()[0]


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"rate;need\n0,5;1\n", "not a workbook"),
        (lambda data: b'<?xml version="1.0"?><drops/>', "not a workbook"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ],
)
def test_an_unreadable_file(recalc, good, spoil, cause):
    Path("bad.xlsx").write_bytes(spoil(good.read_bytes()))
    assert cause in not_done(recalc, "bad.xlsx")


def test_a_name_that_is_not_utf8(good):
    path = Path(os.fsdecode("掉落.xlsx".encode("gbk")))
    path.write_bytes(good.read_bytes())
    with pytest.raises(CalcError, match="not UTF-8"):
        check_readable(path)


def test_a_folder(recalc, good):
    Path("books").mkdir()
    assert not_done(recalc, "books") == "it is a folder"


@pytest.mark.parametrize("lock", [".~lock.open.xlsx#", "~$open.xlsx"])
def test_a_workbook_that_someone_has_open(recalc, good, lock):
    write_xlsx("open.xlsx", CELLS)
    Path(lock).write_text("designer")
    cause = not_done(recalc, "open.xlsx")
    assert "it is locked" in cause and lock in cause


def test_a_workbook_that_a_program_has_locked(recalc, good):
    write_xlsx("held.xlsx", CELLS)
    hold = "from fcntl import *; f = open('held.xlsx', 'a'); lockf(f, LOCK_EX); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold], **pipes) as holder:
        holder.stdout.readline()
        assert not_done(recalc, "held.xlsx") == "it is locked by another program"
        holder.communicate(b"\n")


@pytest.mark.parametrize("name", ["secret.ods", "secret.xlsx"])
def test_a_workbook_with_a_password(recalc, good, book, name):
    named = "com.sun.star.beans.NamedValue"
    key = [uno.createUnoStruct(named, *each) for each in OOXML_KEY.items()]
    for_xlsx = {"EncryptionData": uno.Any(f"[]{named}", tuple(key))}
    book.save(Path(name), **(for_xlsx if name.endswith("xlsx") else {"Password": "open sesame"}))
    assert not_done(recalc, name) == "it is protected by a password"


@pytest.mark.parametrize("options", ["--set A1=0.5", "--values-only"])
def test_a_protected_sheet(recalc, good, options):
    workbook = openpyxl.load_workbook(good)
    workbook.active.protection.password = "open sesame"
    workbook.save("protected.xlsx")
    assert "protected" in not_done(recalc, "protected.xlsx", options)


def test_a_read_only_workbook_takes_settings(recalc, good):
    good.chmod(0o444)
    assert recalc("good.xlsx --set A1=0.25 -o out").status == 0
    assert saved_values("out/good.xlsx", "B1") == [4]


@pytest.mark.parametrize("line", ["-o .", "-o link", "sub/good.xlsx -o ."])
def test_no_input_is_replaced(recalc, good, line):
    Path("link").symlink_to(".")
    Path("sub").mkdir()
    write_xlsx("sub/good.xlsx", CELLS)
    before = good.read_bytes()
    run = recalc(f"good.xlsx {line}")
    assert run.status == 1 and "is the input good.xlsx" in run.said
    assert good.read_bytes() == before


def test_no_copy_replaces_another(recalc, good):
    Path("sub").mkdir()
    write_xlsx("sub/good.xlsx", {"Boss": {"B1": 7}})
    run = recalc("good.xlsx ./good.xlsx sub/good.xlsx -o out")
    assert "is a copy of good.xlsx" in run.said and "1 passed, 1 failed" in run.said
    assert saved_values("out/good.xlsx", "B1") == [2]


def test_a_later_run_replaces_a_copy_unless_it_is_open(recalc, good):
    assert recalc("good.xlsx -o out").status == recalc("good.xlsx --set A1=1 -o out").status == 0
    Path("out/.~lock.good.xlsx#").write_text("designer")
    assert "out/good.xlsx is locked" in recalc("good.xlsx -o out").said
    assert saved_values("out/good.xlsx", "B1") == [1]


def test_an_output_folder_that_is_a_file(recalc, good):
    run = recalc("good.xlsx -o good.xlsx")
    assert run.status == 1 and "cannot write in the folder" in run.said


def test_a_failed_write_names_the_copy_and_the_cause(recalc, good, monkeypatch):
    long = "a" * 251
    Path(f"{long}.xls").write_bytes(good.read_bytes())
    assert f"cannot write out/{long}.xlsx: File name too long" in recalc(f"{long}.xls -o out").said

    monkeypatch.setattr("secrets.token_hex", lambda _: long)  # so that it is Calc that fails
    assert "cannot write out/good.xlsx: File name too long" in recalc("good.xlsx -o out").said
    assert list(Path("out").iterdir()) == []


def write_flat_ods(path, table, before=""):
    oasis = "office table text script style".split()
    spaces = [f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in oasis]
    Path(path).write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
        <office:document {" ".join(spaces)} office:version="1.3"
          xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
          xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
          xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
          xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:ooo="http://openoffice.org/2004/office"
          xmlns:dom="http://www.w3.org/2001/xml-events"
          office:mimetype="application/vnd.oasis.opendocument.spreadsheet">{before}
        <office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>
        </office:document>""",
        encoding="utf-8",
    )


def row_of(*formulas):
    cells = "".join(f'<table:table-cell table:formula="of:={each}"/>' for each in formulas)
    return f"<table:table-row>{cells}</table:table-row>"


def saved_link(url, value):
    cell = f'<table:table-cell office:value-type="float" office:value="{value}"/>' if value else ""
    return f"""<table:table table:name="'{url}'#Boss"><table:table-source xlink:href="{url}"
        table:table-name="Boss" table:mode="copy-results-only"/>
        <table:table-row>{cell}</table:table-row></table:table>"""


def test_no_macro_runs(recalc, in_folder):
    scripts = f"""<office:scripts><office:script script:language="ooo:Basic"><ooo:libraries>
        <ooo:library-embedded ooo:name="Standard"><ooo:module ooo:name="Module1"><ooo:source-code>
        Function Mark()
          MkDir "{in_folder}/ran"
          Mark = 7
        End Function
        </ooo:source-code></ooo:module></ooo:library-embedded></ooo:libraries></office:script>
        <office:event-listeners><script:event-listener script:language="ooo:script"
          script:event-name="dom:load" xlink:type="simple"
          xlink:href="vnd.sun.star.script:Standard.Module1.Mark?language=Basic&amp;location=document"
        /></office:event-listeners></office:scripts>"""
    table = f'<table:table table:name="Boss">{row_of("_XLL.DROPEXP(0.5)", "MARK()")}</table:table>'
    write_flat_ods("macro.fods", table, scripts)
    assert recalc("macro.fods --to xlsx -o out").status == 0
    mean, marked = saved_values("out/macro.xlsx", "A1", "B1")
    assert mean == 2 and marked != 7
    assert not Path("ran").exists()


@pytest.fixture
def server():
    """A web server of our own, with the paths that it was asked for."""
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return super().parse_request()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        running.shutdown()


@pytest.mark.parametrize("options", ["--to csv", "--to csv --values-only", "--to pdf", "--to xlsx"])
def test_no_link_is_followed(recalc, server, in_folder, options):
    web, asked = server
    other = write_xlsx(in_folder / "other.xlsx", {"Boss": {"A1": 987654}}).as_uri()
    row = row_of(
        f"['{other}'#$Boss.A1]",
        f"INDIRECT(&quot;'{other}'#$Boss.A1&quot;)",
        f"DDE(&quot;soffice&quot;;&quot;{other}&quot;;&quot;A1&quot;)",
        f"['{web}/book.ods'#$Boss.A1]",
        f"COM.MICROSOFT.WEBSERVICE(&quot;{web}/service&quot;)",
    )
    picture = f"""<table:shapes><draw:frame svg:width="2cm" svg:height="2cm">
        <draw:image xlink:href="{web}/picture.png" xlink:type="simple"/>
        </draw:frame></table:shapes>"""
    linked = f'<table:table-source xlink:href="{web}/sheet.ods" table:mode="copy-all"/>'
    write_flat_ods(
        "links.fods",
        f'<table:table table:name="Boss">{picture}{row}</table:table>'
        f'<table:table table:name="Linked">{linked}{row_of("1")}</table:table>'
        + saved_link(other, 1) + saved_link(f"{web}/book.ods", 1),
    )
    assert recalc(f"links.fods {options} -o out").status == 0
    assert asked == []
    if "csv" in options:
        assert "987654" not in Path("out/links-Boss.csv").read_text(encoding="utf-8")


def write_linked(folder, saved_value):
    other = write_xlsx(folder / "掉落 表.xlsx", {"Boss": {"A1": 0.5}}).as_uri()
    row = row_of("_XLL.DROPEXP([.B1])", f"['{other}'#$Boss.A1]")
    table = f'<table:table table:name="Odds">{row}</table:table>'
    write_flat_ods("linked.fods", table + saved_link(other, saved_value))


def test_a_link_keeps_its_saved_value_and_its_target(recalc, in_folder):
    write_linked(in_folder, 0.25)
    run = recalc("linked.fods --to xlsx -o out")
    assert f"the values from file://{in_folder}/掉落 表.xlsx are those last saved" in run.said
    assert saved_values("out/linked.xlsx", "A1") == [4]
    link = zipfile.ZipFile("out/linked.xlsx").read("xl/externalLinks/_rels/externalLink1.xml.rels")
    assert 'Target="../掉落 表.xlsx"' in unquote(link.decode())


def test_a_link_without_saved_values_is_not_read_as_zero(recalc, good, in_folder):
    write_linked(in_folder, None)
    assert "holds no values from there" in not_done(recalc, "linked.fods")
