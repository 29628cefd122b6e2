"""What `./dev package` made, in $LOOTODDS_DIST or dist/, as a user would get it."""

import os
import re
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from headless import Calc, Profile

ROOT = Path(__file__).parents[2]
DIST = Path(os.environ.get("LOOTODDS_DIST", ROOT / "dist"))
VERSION = re.search(r"LootOdds VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
FUNCTIONS = re.findall(r"any (\w+)\(", (ROOT / "idl" / "XLootOdds.idl").read_text())

WINDOWS_OWN = {"KERNEL32.dll", "msvcrt.dll"}
WINDOWS_COMPONENT = "windows_x86_64/lootodds_calc.dll"
MACHINES = {
    "lootodds-x64.xll": "pei-x86-64",
    "lootodds-x86.xll": "pei-i386",
    "lootodds.exe": "pei-x86-64",
    WINDOWS_COMPONENT: "pei-x86-64",
}


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def dump(option, path):
    return output("x86_64-w64-mingw32-objdump", option, path, env=os.environ | {"LC_ALL": "C"})


def windows_exports(path):
    names = dump("-p", path).split("[Ordinal/Name Pointer] Table\n")[1].split("\n\n")[0]
    return {line.split()[-1] for line in names.splitlines() if "[" in line}


def windows_imports(path):
    tables = re.findall(r"DLL Name: (\S+)\n.*\n((?:\t.*\n)+)", dump("-p", path))
    return {dll: {line.split()[-1] for line in lines.splitlines()} for dll, lines in tables}


def linux_symbols(path, which):
    """Each name, with its version."""
    table = output("nm", "--dynamic", which, "--format=just-symbols", path)
    return dict(re.findall(r"^(\w+)@*(.*)", table, re.M))


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    for name in ("lootodds-excel.zip", "lootodds.oxt"):
        with zipfile.ZipFile(DIST / name) as archive:
            archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def linux_component(unpacked):
    [library] = unpacked.glob("linux_*/*.so")
    return library


def test_every_file_has_its_checksum():
    checked = output("sha256sum", "--check", "--strict", "SHA256SUMS", cwd=DIST)
    shipped = {"lootodds", "lootodds-excel.zip", "lootodds.oxt"}
    assert {line.split(":")[0] for line in checked.splitlines()} == shipped


def test_the_zip_holds_both_xlls_the_command_the_notices_and_the_samples():
    with zipfile.ZipFile(DIST / "lootodds-excel.zip") as archive:
        names = set(archive.namelist())
    samples = {str(path.relative_to(ROOT)) for path in ROOT.glob("samples/**/[!.~]*.xlsx")}
    assert names >= samples | {*MACHINES, "LICENSE.txt", "MinGW-notices.txt"} - {WINDOWS_COMPONENT}
    assert not any(name.endswith(".py") for name in names)


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_a_guide_opens_in_notepad_and_names_only_files_that_are_beside_it(unpacked, language):
    guide = (unpacked / f"guide-{language}.txt").read_bytes().decode()
    assert guide.startswith("\ufeff") and guide.count("\n") == guide.count("\r\n")
    named = re.findall(r"[\w/-]+\.(?:xll|xlsx|exe)\b", guide.replace("\\", "/"), re.ASCII)
    assert named and [name for name in named if not (unpacked / name).exists()] == []


@pytest.mark.parametrize("name", MACHINES)
def test_a_windows_binary_has_its_bitness_and_version_and_needs_no_other_dll(unpacked, name):
    headers = dump("-p", unpacked / name)
    assert f"file format {MACHINES[name]}\n" in headers
    assert "DYNAMIC_BASE" in headers and "NX_COMPAT" in headers
    others = {".dll": {"cppu3.dll", "sal3.dll"}, ".xll": {"USER32.dll"}, ".exe": set()}
    assert set(windows_imports(unpacked / name)) == WINDOWS_OWN | others[Path(name).suffix]
    for key, value in [("FileVersion", VERSION), ("OriginalFilename", Path(name).name)]:
        key, value = (re.escape(f"{each}\0".encode("utf-16-le")) for each in (key, value))
        assert re.search(key + b"(\0\0)?" + value, (unpacked / name).read_bytes())


@pytest.mark.parametrize("name", MACHINES)
def test_a_windows_binary_has_vector_code_that_asks_for_no_alignment(unpacked, name):
    """GCC takes Windows' stack to be aligned to 32 bytes. It is not, and such a move crashes."""
    wide = [line for line in dump("-d", unpacked / name).splitlines() if "%ymm" in line]
    assert any("vfmadd" in line for line in wide)
    assert [line for line in wide if re.search(r"\bvmov(ap|dqa|nt).*\(", line)] == []


@pytest.mark.parametrize("name", ["lootodds-x64.xll", "lootodds-x86.xll"])
def test_an_xll_exports_plain_names_for_the_functions_and_for_excel(unpacked, name):
    excels = ["xlAutoOpen", "xlAutoClose", "xlAutoRemove", "xlAutoFree12", "xlAddInManagerInfo12"]
    excels += ["SetExcel12EntryPt"]
    assert windows_exports(unpacked / name) == {*excels, *(f"xll_{each}" for each in FUNCTIONS)}


def test_the_extension_names_each_platforms_library_and_its_one_export(unpacked, linux_component):
    exports = {
        unpacked / WINDOWS_COMPONENT: windows_exports(unpacked / WINDOWS_COMPONENT),
        linux_component: set(linux_symbols(linux_component, "--defined-only")),
    }
    manifest = (unpacked / "META-INF" / "manifest.xml").read_text()
    listed = re.findall(r'full-path="([^"]+)"\s+\S+uno-components;platform=(\w+)"', manifest)
    offered = ElementTree.parse(unpacked / "description.xml").find("{*}platform").get("value")
    assert offered.split(",") == [platform for _, platform in listed]
    for path, platform in listed:
        component = ElementTree.parse(unpacked / path).find("{*}component")
        constructor = component.find("{*}implementation").get("constructor")
        assert exports.pop(unpacked / platform / component.get("uri")) == {constructor}
    assert not exports


def test_the_windows_component_imports_what_the_linux_one_does(unpacked, linux_component):
    imports = windows_imports(unpacked / WINDOWS_COMPONENT)
    wanted = linux_symbols(linux_component, "--undefined-only")
    offices = {name for name, version in wanted.items() if re.match("UDK|LIBO", version)}
    assert imports["sal3.dll"] == {name for name in offices if name.startswith("rtl_")}
    assert imports["cppu3.dll"] == offices - imports["sal3.dll"]


def test_the_linux_binaries_need_the_glibc_that_the_guide_states(linux_component):
    floors = {
        re.search(r"glibc (\d+\.\d+)", (ROOT / "docs" / page).read_text())[1]
        for page in ("install.md", "zh-CN/install.md")
    }
    for binary, hosts in [
        (DIST / "lootodds", set()),
        (linux_component, {"libuno_cppu.so.3", "libuno_sal.so.3"}),
    ]:
        headers = output("objdump", "-p", binary)
        assert set(re.findall(r"NEEDED +(\S+)", headers)) == {"libc.so.6", "libm.so.6"} | hosts
        assert "RPATH" not in headers and "RUNPATH" not in headers
        versions = re.findall(r"GLIBC_(\S+)", headers)
        assert {max(versions, key=lambda it: [int(part) for part in it.split(".")])} == floors


def test_the_command_runs_by_itself(tmp_path):
    answer = output(DIST / "lootodds", "HYPERATLEAST(3,2,1,1)", cwd=tmp_path, env={})
    assert float(answer) == 5 / 7


def test_the_extension_for_two_platforms_works_in_calc(tmp_path):
    profile = Profile(tmp_path)
    with Calc(profile=profile) as installer:
        installer.install(DIST / "lootodds.oxt")
    with Calc(profile=profile) as calc, calc.new() as book:
        book.enter("A1", "=HYPERATLEAST(3,2,1,1)")
        assert book.value("A1") == 5 / 7
