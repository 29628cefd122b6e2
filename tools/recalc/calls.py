"""Tells the formulas that call the add-in from the rest."""

import re
from collections.abc import Iterable

from headless import Book
from headless.bridge import Uno
from headless.cells import QUOTED


def uses(formula: str, pattern: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){pattern}", re.sub(QUOTED, "", formula), re.IGNORECASE))


def any_of(names: Iterable[str]) -> str:
    return "(?:" + ("|".join(map(re.escape, names)) or "(?!)") + ")"


def named_formulas(book: Book, functions: list[str]) -> list[Uno]:
    """The names that stand for a formula of ours, or for one that uses such a name."""
    ours = rf"(?:_xll\.)?{any_of(functions)}\s*\("
    scopes = (book.document, *book.sheets())
    rest = [(name, name.Content) for scope in scopes for name in scope.NamedRanges]
    named: list[Uno] = []
    while found := [name for name, formula in rest if uses(formula, ours)]:
        named += found
        rest = [each for each in rest if each[0] not in found]
        ours = rf"{any_of(name.Name for name in found)}(?![\w.(])"
    return named
