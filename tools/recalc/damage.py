"""Tells a damaged workbook from a whole one. Calc opens many without a word, and reads what it can:
a wrong number, half a sheet, or no sheet at all."""

import posixpath
import struct
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from xml.parsers import expat

from headless import CalcError

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# The parts that values come from. Excel itself leaves other relationships dangling.
NEEDED = {"officeDocument", "worksheet", "sharedStrings", "styles", "table", "externalLink"}

ODF_MANIFEST = "META-INF/manifest.xml"
BLOCK = 1 << 20

Attributes = dict[str, str]
Visitor = Callable[[str, Attributes], None]


class Damaged(CalcError):
    def __init__(self, how: str) -> None:
        super().__init__(f"damaged: {how}. Restore it from an earlier copy")


def _read_xml(name: str, file: IO[bytes], visit: Visitor | None = None) -> None:
    """Names reach `visit` without their namespaces."""
    parser = expat.ParserCreate(namespace_separator=" ")
    if visit:
        parser.StartElementHandler = lambda tag, attributes: visit(
            tag.split()[-1], {key.split()[-1]: value for key, value in attributes.items()}
        )
    try:
        parser.ParseFile(file)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Damaged(f"{name} is not well-formed XML ({error})") from error


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> list[Attributes]:
    found: list[Attributes] = []
    with archive.open(part) as file:
        _read_xml(part, file, lambda tag, each: found.append(each) if tag in tags else None)
    return found


def _check_parts(archive: zipfile.ZipFile, has_xml: bool) -> None:
    """Reading a part to its end checks its checksum."""
    if len(set(archive.namelist())) < len(archive.namelist()):
        raise Damaged("it holds two parts of one name")
    for part in archive.infolist():
        with archive.open(part) as file:
            while file.read(BLOCK):
                pass
        # LibreOffice has long written an empty current.xml among its settings.
        if has_xml and part.filename.endswith((".xml", ".rels")) and "Configurations2/" not in (
            part.filename
        ):
            with archive.open(part) as file:
                _read_xml(part.filename, file)


def _check_open_document(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    if ODF_MANIFEST not in names:
        raise Damaged(f"its part {ODF_MANIFEST} is missing")
    is_encrypted = bool(_elements(archive, ODF_MANIFEST, "encryption-data"))
    _check_parts(archive, has_xml=not is_encrypted)
    listed = [each.get("full-path", "") for each in _elements(archive, ODF_MANIFEST, "file-entry")]
    for name in listed if is_encrypted else ["content.xml", *listed]:
        if name.endswith(("content.xml", "styles.xml")) and name not in names:
            raise Damaged(f"its part {name} is missing")


class _OfficeOpenXml:
    """Parts are named in any case, and refer to each other through the .rels file beside each."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def _find(self, name: str) -> str:
        found = self._names.get(name.lower()) or self._names.get(unquote(name).lower())
        if not found:
            raise Damaged(f"its part {name} is missing")
        return found

    def _related(self, part: str, required: bool = True) -> dict[str, tuple[str, str]]:
        """The kind of each relationship by its id, with the target if that is needed."""
        folder, name = posixpath.split(part.replace("\\", "/"))
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if not required and listing.lower() not in self._names:
            return {}
        related = {}
        for each in _elements(self._archive, self._find(listing), "Relationship"):
            kind, target = each.get("Type", "").rpartition("/")[2], each.get("Target", "")
            path = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/")))
            is_needed = kind in NEEDED and each.get("TargetMode") != "External"
            related[each.get("Id", "")] = kind, self._find(path.lstrip("/")) if is_needed else ""
        return related

    def check(self) -> None:
        _check_parts(self._archive, has_xml=True)
        for kind, part in self._related("").values():
            if kind == "officeDocument" and part.endswith(".xml"):  # an .xlsb's is not
                self._check_workbook(part)

    def _check_workbook(self, workbook: str) -> None:
        related = self._related(workbook)
        for sheet in _elements(self._archive, workbook, "sheet"):
            if sheet.get("id") and sheet["id"] not in related:  # an old macro module has no id
                raise Damaged(f"its sheet {sheet.get('name')} is missing")
        has_texts = any(kind == "sharedStrings" for kind, _ in related.values())
        for kind, part in related.values():
            if kind == "worksheet" and part:
                self._related(part, required=False)
                if not has_texts and any(
                    cell.get("t") == "s" for cell in _elements(self._archive, part, "c")
                ):
                    raise Damaged("the part that holds its texts is missing")


def _check_zip(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            if any(part.flag_bits & 1 for part in archive.infolist()):
                raise CalcError("it is protected by a password")
            if "mimetype" in names or "content.xml" in names:
                _check_open_document(archive)
            elif "[Content_Types].xml" in names or any(name.startswith("xl/") for name in names):
                _OfficeOpenXml(archive).check()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Damaged(f"it is not a whole zip file ({error})") from error


def _check_ole(path: Path) -> None:
    """An .xls has no checksum, but its table of sectors shows whether it was cut short ([MS-CFB]).
    The header lists the first 109 sectors of that table."""
    data, free = path.read_bytes(), 0xFFFFFFFF
    try:
        size = 1 << struct.unpack_from("<H", data, 30)[0]
        table = [
            entry
            for sector in struct.unpack_from("<109I", data, 76)
            if sector != free
            for entry in struct.unpack_from(f"<{size // 4}I", data, (sector + 1) * size)
        ]
    except (struct.error, OverflowError) as error:
        raise Damaged("it is cut short") from error
    last = max((sector for sector, entry in enumerate(table) if entry != free), default=0)
    if (last + 1) * size >= len(data):
        raise Damaged("it is cut short")


def check_whole(path: Path, beginning: bytes) -> None:
    if beginning.startswith(ZIP):
        _check_zip(path)
    elif beginning.startswith(OLE):
        _check_ole(path)
    else:
        with path.open("rb") as file:
            _read_xml("it", file)
