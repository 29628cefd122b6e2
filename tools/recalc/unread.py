"""Keeps what Calc could not read from being mangled in a copy. It holds such a word in small
letters, drops the link behind [1]!, and writes its own ~ for the comma between two ranges."""

import io
import re
import zipfile
from pathlib import Path

from headless import Book, CalcError
from headless.cells import cell_name

from .calls import uses
from .spellings import formulas_in

# Of a cell, a name, a table, a validation or a conditional format.
FORMULA = re.compile(
    r"(<(?:\w+:)?(?:f|definedName|calculatedColumnFormula|formula[12]?)(?: [^>]*)?(?<!/)>)([^<]+)"
)
TEXT = r'"[^"]*"|&quot;.*?&quot;'
SHEET = r"(?:'[^']*'|&apos;.*?&apos;)"
WORD = re.compile(rf"{TEXT}|((?:{SHEET}|[\w.:$!\\])+|~)", re.DOTALL)

LOST_LINK = r"\[[0-9]+\]!"
EXCEL_ONLY = r"_xlfn\.(?:single|anchorarray)\("


def check_spellings_survive(book: Book, kind: str) -> None:
    lost = {"xlsx": LOST_LINK, "ods": f"(?:{LOST_LINK}|{EXCEL_ONLY})"}.get(kind)
    for sheet, block in book.formula_blocks() if lost else ():
        for column, row, formula in formulas_in(block):
            if lost and uses(formula, lost):
                raise CalcError(
                    f"Calc cannot read {sheet.Name}!{cell_name(column, row)} ({formula}), and an "
                    f".{kind} would not keep it. Rewrite it, or use --values-only"
                )


def _key(word: str) -> str:
    return word.replace("&apos;", "'")


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    names = [name for name in archive.namelist() if re.fullmatch(r"xl/.*\.xml", name)]
    return {name: archive.read(name).decode(errors="surrogateescape") for name in names}


def _spellings(source: Path) -> dict[str, str]:
    """Each word of the source's formulas that has a capital, by its small letters."""
    words: set[str] = set()
    if zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            for part in _parts(archive).values():
                for _, formula in FORMULA.findall(part):
                    words.update(map(_key, WORD.findall(formula)))
    return {word.lower(): word for word in sorted(words) if word.lower() not in words}


def restore_spellings(source: Path, copy: Path) -> None:
    """In an .xlsx that Calc has just written."""
    spellings = _spellings(source) | {"~": ","}

    def restore(formula: re.Match[str]) -> str:
        return formula[1] + WORD.sub(lambda word: spellings.get(_key(word[0]), word[0]), formula[2])

    with zipfile.ZipFile(io.BytesIO(copy.read_bytes())) as written:
        parts = _parts(written)
        restored = {name: FORMULA.sub(restore, part) for name, part in parts.items()}
        if restored == parts:
            return
        with zipfile.ZipFile(copy, "w") as again:
            for part in written.infolist():
                text = restored.get(part.filename)
                again.writestr(
                    part, text.encode(errors="surrogateescape") if text else written.read(part)
                )
