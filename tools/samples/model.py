"""A workbook as plain data."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol, xl_range, xl_range_abs

from .allowed import Allowed

Content = float | str | None  # text that begins with = is a formula, as a user types it
Options = Mapping[str, object]  # in XlsxWriter's words


class Area(NamedTuple):
    """A rectangle of cells, counted from 0."""

    top: int
    left: int
    bottom: int
    right: int

    @staticmethod
    def at(address: str) -> "Area":
        first, _, last = address.partition(":")
        return Area(*xl_cell_to_rowcol(first), *xl_cell_to_rowcol(last or first))

    def address(self) -> str:
        return str(xl_range(*self))

    def places(self) -> Iterator[tuple[int, int]]:
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield row, column


@dataclass(frozen=True)
class Cell:
    """An area of several cells is merged. `saved` stands in the file for a formula's value, where
    that value is true only of the machine that calculated it."""

    area: Area
    content: Content
    style: Options
    saved: str = ""


@dataclass(frozen=True)
class Chart:
    area: Area
    kind: Options
    series: list[Options]
    settings: Mapping[str, Options]  # by the name of XlsxWriter's setter, less "set_"


@dataclass
class Sheet:
    title: str
    widths: list[int]  # in pixels, from column A
    heights: dict[int, int] = field(default_factory=dict)  # by the row's number, from 1
    cells: list[Cell] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    charts: list[Chart] = field(default_factory=list)
    highlights: list[tuple[Area, Options]] = field(default_factory=list)
    validations: list[tuple[Area, Allowed]] = field(default_factory=list)
    header_row: int = 0  # of a long table, which stays in view
    filtered: str = ""
    selected: str = "A1"

    def put(
        self, address: str, content: Content, style: Options, name: str = "", saved: str = ""
    ) -> None:
        self.cells.append(Cell(Area.at(address), content, style, saved))
        if name:
            self.name(name, address.partition(":")[0])

    def name(self, name: str, address: str) -> None:
        self.names[name] = self.reference(address)

    def reference(self, address: str) -> str:
        """As another sheet writes it."""
        return f"'{self.title}'!{xl_range_abs(*Area.at(address))}"

    def highlight(self, address: str, rule: Options) -> None:
        self.highlights.append((Area.at(address), rule))

    def validate(self, address: str, allowed: Allowed) -> None:
        self.validations.append((Area.at(address), allowed))


@dataclass
class Workbook:
    language: str
    title: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    recalculates_on_loading: bool = False

    @property
    def is_chinese(self) -> bool:
        return self.language == "zh-CN"

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.is_chinese else english

    def digest(self) -> str:
        """Saved in the file, so that a test can tell when the source has moved on."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]
