"""Tells a damaged workbook from a whole one. Calc opens many without a word, and reads what it can:
a wrong number, half a sheet, or no sheet at all."""

import posixpath
import struct
import zipfile
import zlib
from pathlib import Path

from headless import CalcError

from .markup import Attributes, Damaged, Worksheet, check_open_document_cells, read_xml
from .package import Names, resolve

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# The parts that values come from. Excel itself leaves other relationships dangling.
NEEDED = {"officeDocument", "worksheet", "sharedStrings", "styles", "table", "externalLink"}

ODF_MANIFEST = "META-INF/manifest.xml"
BLOCK = 1 << 20

# Not read for the workbook: a Mac's notes on its files, other programs' data, and LibreOffice's
# settings, among which it has long written an empty current.xml.
NOT_READ = ("__MACOSX/", "customXml/", "Configurations2/")


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> list[Attributes]:
    found: list[Attributes] = []
    with archive.open(part) as file:
        read_xml(part, file, lambda tag, each: found.append(each) if tag in tags else None)
    return found


def _check_parts(archive: zipfile.ZipFile, has_xml: bool) -> None:
    """Reading a part to its end checks its checksum."""
    if len(set(archive.namelist())) < len(archive.namelist()):
        raise Damaged("it holds two parts of one name")
    for part in archive.infolist():
        with archive.open(part) as file:
            while file.read(BLOCK):
                pass
        is_xml = has_xml and part.filename.endswith((".xml", ".rels"))
        if is_xml and not any(folder in part.filename for folder in NOT_READ):
            with archive.open(part) as file:
                read_xml(part.filename, file)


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
    if not is_encrypted:
        with archive.open("content.xml") as file:
            check_open_document_cells("content.xml", file)


class _OfficeOpenXml:
    """Parts refer to each other through the .rels file beside each."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = Names(archive.namelist())

    def _find(self, name: str) -> str:
        found = self._names.find(name)
        if not found:
            raise Damaged(f"its part {name} is missing")
        return found

    def _related(self, part: str, required: bool = True) -> dict[str, tuple[str, str]]:
        """The kind of each relationship by its id, with the target if that is needed."""
        folder, name = posixpath.split(part.replace("\\", "/"))
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if not required and not self._names.find(listing):
            return {}
        related = {}
        for each in _elements(self._archive, self._find(listing), "Relationship"):
            kind, target = each.get("Type", "").rpartition("/")[2], each.get("Target", "")
            is_needed = kind in NEEDED and each.get("TargetMode") != "External"
            found = self._find(resolve(folder, target)) if is_needed else ""
            related[each.get("Id", "")] = kind, found
        return related

    def check(self) -> None:
        _check_parts(self._archive, has_xml=True)
        for kind, part in self._related("").values():
            if kind == "officeDocument" and part.endswith(".xml"):  # an .xlsb's is not
                self._check_workbook(part)

    def _check_workbook(self, workbook: str) -> None:
        related = self._related(workbook)
        texts = sum(
            len(_elements(self._archive, part, "si"))
            for kind, part in related.values()
            if kind == "sharedStrings" and part
        )
        for sheet in _elements(self._archive, workbook, "sheet"):
            title, (kind, part) = sheet.get("name", ""), related.get(sheet.get("id", ""), ("", ""))
            if sheet.get("id") and not kind.endswith("sheet"):  # an old macro module has no id
                raise Damaged(f"its sheet {title} is missing")
            if kind == "worksheet" and part:
                self._related(part, required=False)
                with self._archive.open(part) as file:
                    Worksheet(title, texts).check(part, file)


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
            check_open_document_cells("it", file)
