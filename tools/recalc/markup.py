"""Reads a workbook's XML, and tells the cells that Calc would drop or take as 0 without a word."""

import re
from collections.abc import Callable
from typing import IO
from xml.parsers import expat

from headless import CalcError

ADDRESS = re.compile(r"\$?[A-Za-z]{1,3}\$?0*[1-9][0-9]{0,6}")

Attributes = dict[str, str]
Visitor = Callable[[str, Attributes], None]


class Damaged(CalcError):
    def __init__(self, how: str) -> None:
        super().__init__(f"damaged: {how}. Restore it from an earlier copy")


def read_xml(
    name: str,
    file: IO[bytes],
    visit: Visitor | None = None,
    hear: Callable[[str], None] | None = None,
) -> None:
    """Names reach `visit` without their namespaces, and the text between them reaches `hear`."""
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.CharacterDataHandler = hear
    if visit:
        parser.StartElementHandler = lambda tag, attributes: visit(
            tag.split()[-1], {key.split()[-1]: value for key, value in attributes.items()}
        )
    try:
        parser.ParseFile(file)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Damaged(f"{name} is not well-formed XML ({error})") from error


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def check_open_document_cells(name: str, file: IO[bytes]) -> None:
    def visit(tag: str, cell: Attributes) -> None:
        is_constant = tag == "table-cell" and "formula" not in cell
        if is_constant and not _is_number(cell.get("value") or "0"):
            raise Damaged(f"a cell holds {cell['value']!r} as its number")

    read_xml(name, file, visit)


class Worksheet:
    """Of an .xlsx, whose shared part holds so many `texts`. A formula's saved value is not used."""

    def __init__(self, title: str, texts: int) -> None:
        self._title, self._texts = title, texts
        self._tag = self._value = ""
        self._cell: Attributes = {}
        self._has_formula = self._is_sheet = False
        self._addresses: set[str] = set()
        self._shared: set[str] = set()
        self._sharing: dict[str, str] = {}

    def check(self, name: str, file: IO[bytes]) -> None:
        read_xml(name, file, self._visit, self._hear)
        self._end_cell()
        if not self._is_sheet:
            raise Damaged(f"its part {name} is not a sheet")
        for formula, place in self._sharing.items():
            if formula not in self._shared:
                raise Damaged(f"the formula of {place} is missing")

    def _place(self) -> str:
        return f"{self._title}!{self._cell['r']}" if "r" in self._cell else self._title

    def _visit(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        if tag == "c":
            self._end_cell()
            self._start_cell(attributes)
        elif tag == "f":
            self._has_formula = True
            if attributes.get("t") == "shared" and "ref" in attributes:
                self._shared.add(attributes.get("si", ""))
            elif attributes.get("t") == "shared":
                self._sharing.setdefault(attributes.get("si", ""), self._place())
        elif tag == "worksheet":
            self._is_sheet = True

    def _hear(self, text: str) -> None:
        if self._tag == "v":
            self._value += text

    def _start_cell(self, cell: Attributes) -> None:
        self._cell, self._value, self._has_formula = cell, "", False
        if address := cell.get("r"):
            if not ADDRESS.fullmatch(address):
                raise Damaged(f"{self._place()} is no cell's address")
            if address in self._addresses:
                raise Damaged(f"it holds {self._place()} twice")
            self._addresses.add(address)

    def _end_cell(self) -> None:
        value, kind = self._value.strip(), self._cell.get("t", "n")
        if not value or self._has_formula:
            return
        if kind == "n" and not _is_number(value):
            raise Damaged(f"{self._place()} holds {value!r} as its number")
        if kind == "s" and not (value.isdecimal() and int(value) < self._texts):
            raise Damaged(f"the text of {self._place()} is missing")
