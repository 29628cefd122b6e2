"""Keeps what Calc could not read from being mangled in a copy. It holds such a word in small
letters, drops the link behind [1]!, writes its own ~ for the comma between two ranges, and adds
brackets after a character that it does not know."""

import re
from pathlib import Path

from headless import Book, CalcError
from headless.cells import cell_name

from .calls import uses
from .package import APOSTROPHE, FORMULA, SHEET, TEXT, blanked, read_parts, with_parts
from .respell import AT_SIGN, SPILL
from .spellings import formulas_in

WORD = re.compile(rf"{TEXT}|((?:{SHEET}|[\w.:$!\\])+|~)", re.DOTALL)

LOST_LINK = r"\[[0-9]+\]!"
EXCEL_ONLY = r"_xlfn\.(?:single|anchorarray)\("


def _formulas(source: Path) -> list[str]:
    return [formula for part in read_parts(source).values() for _, formula in FORMULA.findall(part)]


def _closes_too_often(formula: str) -> bool:
    bare = blanked(formula)
    return bare.count(")") > bare.count("(")


def check_spellings_survive(book: Book, source: Path, kind: str) -> None:
    lost = {"xlsx": LOST_LINK, "ods": f"(?:{LOST_LINK}|{EXCEL_ONLY})"}.get(kind)
    if not lost:
        return
    originals = _formulas(source)
    was_sound = bool(originals) and not any(map(_closes_too_often, originals))
    for sheet, block in book.formula_blocks():
        for column, row, formula in formulas_in(block):
            if uses(formula, lost) or (was_sound and _closes_too_often(formula)):
                raise CalcError(
                    f"Calc cannot read {sheet.Name}!{cell_name(column, row)} ({formula}), and an "
                    f".{kind} would not keep it. Rewrite it, or use --values-only"
                )


def _key(word: str) -> str:
    return re.sub(APOSTROPHE, "'", word)


def _spellings(source: Path) -> dict[str, str]:
    """Each word of the source's formulas that has a capital, by its small letters."""
    words = {_key(word) for formula in _formulas(source) for word in WORD.findall(formula)}
    words |= {AT_SIGN, SPILL}
    return {word.lower(): word for word in sorted(words) if word.lower() not in words}


def restore_spellings(source: Path, copy: Path) -> None:
    """In an .xlsx that Calc has just written."""
    spellings = _spellings(source) | {"~": ","}

    def restore(formula: re.Match[str]) -> str:
        return formula[1] + WORD.sub(lambda word: spellings.get(_key(word[0]), word[0]), formula[2])

    parts = read_parts(copy)
    restored = {name: FORMULA.sub(restore, part) for name, part in parts.items()}
    if restored != parts:
        copy.write_bytes(with_parts(copy, restored))
