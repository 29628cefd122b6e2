"""Respells an .xlsx, in memory, where Calc would lose something as it loads it: a sheet whose part
is named in another case, or a formula into which a script wrote @ or # as Excel shows them."""

import posixpath
import re
from pathlib import Path

from .package import FORMULA, Names, blanked, closing, read_parts, resolve, with_parts

AT_SIGN, SPILL = "_xlfn.SINGLE", "_xlfn.ANCHORARRAY"  # as Excel saves them

OPERAND = r"[\w.:$!\\]+"


def _as_excel_saves(formula: str) -> str:
    """From the end, so that what is still to do keeps its place."""
    for found in reversed(list(re.finditer(rf"({OPERAND})(?<![!:.$])#", blanked(formula)))):
        start, end = found.span(1)
        formula = f"{formula[:start]}{SPILL}({formula[start:end]}){formula[end + 1:]}"
    for found in reversed(list(re.finditer(rf"@({OPERAND})(\()?", blanked(formula)))):
        start, end = found.span(1)
        if found[2]:
            end = closing(blanked(formula), end) + 1
        if end:
            formula = f"{formula[:start - 1]}{AT_SIGN}({formula[start:end]}){formula[end:]}"
    return formula


def _respell_formulas(part: str) -> str:
    def respell(found: re.Match[str]) -> str:
        has_marks = "@" in found[2] or "#" in found[2]
        return found[1] + _as_excel_saves(found[2]) if has_marks else found[0]

    return FORMULA.sub(respell, part)


def _respell_targets(listing: str, part: str, names: Names) -> str:
    folder = posixpath.dirname(posixpath.dirname(listing.replace("\\", "/")))

    def respell(found: re.Match[str]) -> str:
        target, path = found[1], resolve(folder, found[1])
        real = (names.find(path) or "").replace("\\", "/")
        is_plain = real == path and posixpath.normpath(target) == target and "\\" not in target
        return f'Target="/{real}"' if real and not is_plain else found[0]

    return re.sub(r'Target="([^"]*)"', respell, part)


def respelled(path: Path) -> bytes | None:
    """None if Calc can have the file as it is."""
    parts = read_parts(path)
    names = Names(list(parts))
    new = {
        name: _respell_targets(name, part, names)
        if name.endswith(".rels")
        else _respell_formulas(part)
        for name, part in parts.items()
    }
    is_same = new == parts and not any("\\" in name for name in parts)
    return None if is_same else with_parts(path, new)
