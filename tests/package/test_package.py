"""What `./dev package` made, in $LOOTODDS_DIST or dist/, as a user would get it."""

import os
import platform
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
DIST = Path(os.environ.get("LOOTODDS_DIST", ROOT / "dist"))
VERSION = re.search(r"LootOdds VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
FUNCTIONS = re.findall(r"any (\w+)\(", (ROOT / "idl" / "XLootOdds.idl").read_text())

WINDOWS_OWN = {"KERNEL32.dll", "msvcrt.dll"}
WINDOWS_COMPONENT = "windows_x86_64/lootodds_calc.dll"
MAC_PLATFORMS = ["macosx_aarch64", "macosx_x86_64"] if shutil.which("zig") else []
LINUX_PLATFORMS = {"linux_aarch64", f"linux_{platform.machine()}"}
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


def mac_symbols(path, *options):
    """Each name without its underscore, with where it is to be found."""
    table = output("llvm-nm", "-m", "--extern-only", *options, path)
    return dict(re.findall(r"external _([a-zA-Z_]\w*) ?(.*)", table))


def exports(path):
    if path.suffix == ".dll":
        return windows_exports(path)
    if path.suffix == ".dylib":
        return set(mac_symbols(path, "--defined-only")) - {"_mh_dylib_header", "__dso_handle"}
    return set(linux_symbols(path, "--defined-only"))


def newest_glibc(path):
    versions = re.findall(r"GLIBC_([\d.]+)", output("readelf", "--version-info", path))
    return max(versions, key=lambda it: [int(part) for part in it.split(".")])


def needed(path):
    entries = output("readelf", "--dynamic", path)
    assert "RPATH" not in entries and "RUNPATH" not in entries
    return set(re.findall(r"NEEDED.*\[(.*)\]", entries))


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    for name in ("lootodds-excel.zip", "lootodds.oxt"):
        with zipfile.ZipFile(DIST / name) as archive:
            archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def linux_component(unpacked):
    """This machine's, which is linked against LibreOffice itself."""
    return unpacked / f"linux_{platform.machine()}" / "lootodds_calc.so"


@pytest.fixture(scope="module")
def office_functions(linux_component):
    wanted = linux_symbols(linux_component, "--undefined-only")
    return {name for name, version in wanted.items() if re.match("UDK|LIBO", version)}


def test_every_file_has_its_checksum():
    checked = output("sha256sum", "--check", "--strict", "SHA256SUMS", cwd=DIST)
    shipped = {"lootodds", "lootodds-excel.zip", "lootodds-recalc", "lootodds.oxt"}
    assert {line.split(":")[0] for line in checked.splitlines()} == shipped


def test_the_zip_holds_both_xlls_the_command_the_notices_and_the_samples():
    with zipfile.ZipFile(DIST / "lootodds-excel.zip") as archive:
        names = set(archive.namelist())
    samples = {str(path.relative_to(ROOT)) for path in ROOT.glob("samples/**/[!.~]*.xlsx")}
    assert names >= samples | {*MACHINES, "LICENSE.txt", "MinGW-notices.txt"} - {WINDOWS_COMPONENT}
    assert not any(name.endswith(".py") for name in names)


def test_the_zip_holds_the_manual_that_the_extension_does():
    manuals = []
    for name in ("lootodds-excel.zip", "lootodds.oxt"):
        with zipfile.ZipFile(DIST / name) as archive:
            manuals.append({it.filename: it.CRC for it in archive.infolist()
                            if it.filename.startswith("manual/")})
    assert manuals[0] == manuals[1]
    assert {"manual/index.html", "manual/zh-CN/index.html"} <= manuals[0].keys()


@pytest.mark.parametrize("language", ["en", "zh-CN"])
def test_a_guide_opens_in_notepad_and_names_only_files_that_are_beside_it(unpacked, language):
    guide = (unpacked / f"guide-{language}.txt").read_bytes().decode()
    assert guide.startswith("\ufeff") and guide.count("\n") == guide.count("\r\n")
    named = re.findall(r"[\w/-]+\.(?:xll|xlsx|exe|html)\b", guide.replace("\\", "/"), re.ASCII)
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


def test_the_extension_names_each_platforms_library_and_its_one_export(unpacked):
    manifest = (unpacked / "META-INF" / "manifest.xml").read_text()
    listed = re.findall(r'full-path="([^"]+)"\s+\S+uno-components;platform=(\w+)"', manifest)
    offered = ElementTree.parse(unpacked / "description.xml").find("{*}platform").get("value")
    assert offered.split(",") == [name for _, name in listed]
    assert set(offered.split(",")) == {"windows_x86_64", *LINUX_PLATFORMS, *MAC_PLATFORMS}
    for path, name in listed:
        component = ElementTree.parse(unpacked / path).find("{*}component")
        assert exports(unpacked / name / component.get("uri")) == {"component_getFactory"}, name


def test_the_windows_component_imports_what_the_linux_one_does(unpacked, office_functions):
    imports = windows_imports(unpacked / WINDOWS_COMPONENT)
    assert imports["sal3.dll"] == {name for name in office_functions if name.startswith("rtl_")}
    assert imports["cppu3.dll"] == office_functions - imports["sal3.dll"]


def test_the_other_components_leave_only_libreoffices_names_open(unpacked, office_functions):
    """They are linked without LibreOffice, so the linker would pass over any missing name."""
    for name in LINUX_PLATFORMS:
        library = unpacked / name / "lootodds_calc.so"
        symbols = linux_symbols(library, "--undefined-only")
        beyond_libc = {each for each in symbols if not symbols[each].startswith("GLIBC")}
        weak = {each for each in symbols if each.startswith(("_ITM_", "__gmon_"))}
        assert beyond_libc - weak == office_functions, name
    for name in MAC_PLATFORMS:
        symbols = mac_symbols(unpacked / name / "lootodds_calc.dylib", "--undefined-only")
        assert {each for each in symbols if "libSystem" not in symbols[each]} == office_functions


def test_each_component_is_for_its_processor_and_apple_silicons_is_signed(unpacked):
    assert "AArch64" in output("readelf", "-h", unpacked / "linux_aarch64" / "lootodds_calc.so")
    marks = {
        "macosx_aarch64": [" ARM64 ", "minos 11.0", "LC_CODE_SIGNATURE"],
        "macosx_x86_64": [" X86_64 ", "version 10.13"],
    }
    for name in MAC_PLATFORMS:
        headers = output("llvm-objdump", "-p", unpacked / name / "lootodds_calc.dylib")
        assert [mark for mark in marks[name] if mark not in headers] == []
        assert headers.count("LC_LOAD_DYLIB") == 1


@pytest.mark.parametrize("page", ["install.md", "zh-CN/install.md"])
def test_the_linux_binaries_need_the_glibc_that_the_guide_states(unpacked, linux_component, page):
    guide = (ROOT / "docs" / page).read_text()
    floors = {
        f"linux_{machine}": re.search(rf"\| Linux {label} \| glibc (\d+\.\d+)", guide)[1]
        for machine, label in [("x86_64", "x86-64"), ("aarch64", "arm64")]
    }
    libc = {"libc.so.6", "libm.so.6"}
    assert needed(DIST / "lootodds") == libc
    assert newest_glibc(DIST / "lootodds") == floors[linux_component.parent.name]
    for name in LINUX_PLATFORMS:
        library = unpacked / name / "lootodds_calc.so"
        office = {"libuno_cppu.so.3", "libuno_sal.so.3"} if library == linux_component else set()
        assert needed(library) == libc | office
        assert newest_glibc(library) == floors[name]


def test_the_command_runs_by_itself(tmp_path):
    answer = output(DIST / "lootodds", "HYPERATLEAST(3,2,1,1)", cwd=tmp_path, env={})
    assert float(answer) == 5 / 7


def test_the_batch_tool_runs_by_itself(tmp_path):
    usage = output(DIST / "lootodds-recalc", "--help", cwd=tmp_path, env={"PATH": os.defpath})
    assert usage.startswith("usage: lootodds-recalc")
