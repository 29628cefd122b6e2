"""The parts of an .xlsx, and the formulas in them, as text."""

import io
import posixpath
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

# Of a cell, a name, a table, a validation or a conditional format.
FORMULA = re.compile(
    r"(<(?:\w+:)?(?:f|definedName|calculatedColumnFormula|formula[12]?)(?: [^>]*)?(?<!/)>)([^<]+)"
)
QUOTE, APOSTROPHE = '(?:"|&quot;|&#34;|&#x22;)', "(?:'|&apos;|&#39;|&#x27;)"
TEXT = f"{QUOTE}.*?{QUOTE}"
SHEET = f"(?:{APOSTROPHE}.*?{APOSTROPHE})"


def read_parts(path: Path) -> dict[str, str]:
    """The workbook's XML, by name. A file of another format has none."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        return {
            name: archive.read(name).decode(errors="surrogateescape")
            for name in archive.namelist()
            if re.fullmatch(r"xl[/\\].*\.xml|.*\.rels", name, re.IGNORECASE)
        }


def with_parts(path: Path, parts: dict[str, str]) -> bytes:
    """The file with these in the place of its own."""
    changed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = parts.get(name)
            data = text.encode(errors="surrogateescape") if text else old.read(name)
            new.writestr(name.replace("\\", "/"), data)
    return changed.getvalue()


class Names:
    """A part may be named in any case, with either slash, and with or without % escapes."""

    def __init__(self, names: list[str]) -> None:
        self._names = {name.replace("\\", "/").lower(): name for name in names}

    def find(self, name: str) -> str | None:
        return self._names.get(name.lower()) or self._names.get(unquote(name).lower())


def resolve(folder: str, target: str) -> str:
    """The part that a relationship of a part in `folder` points to."""
    return posixpath.normpath(posixpath.join("/", folder, target).replace("\\", "/")).lstrip("/")


def blanked(formula: str) -> str:
    """With text, sheets' names and tables' columns hidden, at the same length."""
    hidden = rf"{TEXT}|{SHEET}|\[(?:'.|[^][']|\[(?:'.|[^]'])*\])*\]"
    return re.sub(hidden, lambda found: "_" * len(found[0]), formula, flags=re.DOTALL)


def closing(formula: str, opening: int) -> int:
    """In a blanked formula, the place of the bracket that closes the one at `opening`, or -1."""
    depth = 0
    for place in range(opening, len(formula)):
        depth += {"(": 1, ")": -1}.get(formula[place], 0)
        if depth == 0:
            return place
    return -1
