"""Writes a workbook with XlsxWriter. The same source and values give the same bytes."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import xlsxwriter

from .allowed import Allowed
from .functions import file_spelling
from .model import Area, Cell, Chart, Options, Sheet, Workbook
from .styles import PLAIN

Values = Mapping[tuple[str, int, int], float | str]  # by sheet, row and column

ROW_PIXELS = 21
A4 = 9
CREATED = datetime.datetime(2026, 1, 1)
EMPTY_RESULT = rb'(?<!t="str")><f>[^<]*</f><v></v>'

# Excel recalculates a file from an older engine on loading, which without the add-in would lose
# the saved values. This is the engine of Excel 2019 and later.
CALCULATION_ENGINE = 191029


class Writer:
    def __init__(self, book: Workbook, output: io.BytesIO, values: Values) -> None:
        self.book = book
        self.values = values
        self.font = book.say("Arial", "Microsoft YaHei")
        # Widths are saved in digits of the default font, which must have the 7 pixels that
        # XlsxWriter assumes. Arial's stand-ins do at this size, and YaHei's may be a seventh wider.
        default = {"font_name": "Arial", "font_size": PLAIN["font_size"]}
        options = {"in_memory": True, "default_format_properties": default}
        self.file: Any = xlsxwriter.Workbook(output, options)
        self.formats: dict[str, Any] = {}

    def write(self) -> None:
        self.file.set_properties({"title": self.book.title, "created": CREATED})
        self.file.set_custom_property("Source", self.book.digest())
        self.file.set_calc_mode("auto", CALCULATION_ENGINE)
        self.file.calc_on_load = self.book.recalculates_on_loading
        self.file.set_size(1920, 1200)
        for sheet in self.book.sheets:
            self._sheet(sheet, self.file.add_worksheet(sheet.title))
        for sheet in self.book.sheets:
            for name, reference in sheet.names.items():
                self.file.define_name(name, f"={reference}")
        self.file.close()

    def _format(self, style: Options) -> Any:
        if repr(style) not in self.formats:
            self.formats[repr(style)] = self.file.add_format(dict(style, font_name=self.font))
        return self.formats[repr(style)]

    def _sheet(self, sheet: Sheet, page: Any) -> None:
        areas = [each.area for each in sheet.cells] + [each.area for each in sheet.charts]
        last_row = max(area.bottom for area in areas)
        for column, pixels in enumerate(sheet.widths):
            page.set_column_pixels(column, column, pixels)
        for row in range(last_row + 1):
            page.set_row_pixels(row, sheet.heights.get(row + 1, ROW_PIXELS))
        for cell in sheet.cells:
            self._cell(sheet, page, cell)
        for area, rule in sheet.highlights:
            style = {"format": self.file.add_format(rule["format"])} if "format" in rule else {}
            page.conditional_format(*area, {**rule, **style})
        for area, allowed in sheet.validations:
            self._validation(page, area, allowed)
        for chart in sheet.charts:
            self._chart(sheet, page, chart)
        _set_up_page(sheet, page, last_row)

    def _cell(self, sheet: Sheet, page: Any, cell: Cell) -> None:
        style, place = self._format(cell.style), cell.area[:2]
        if place != cell.area[2:]:
            page.merge_range(*cell.area, "", style)
        if isinstance(cell.content, str) and cell.content.startswith("="):
            value = cell.saved or self.values.get((sheet.title, *place), "")
            page.write_formula(*place, file_spelling(cell.content), style, value)
        elif isinstance(cell.content, str) and cell.content:
            page.write_string(*place, cell.content, style)
        else:
            page.write(*place, cell.content, style)

    def _validation(self, page: Any, area: Area, allowed: Allowed) -> None:
        rule = dict(allowed.rule, error_message=self.book.say(allowed.english, allowed.chinese))
        if rule["validate"] == "custom":
            rule["value"] = str(rule["value"]).format(cell=area.address().partition(":")[0])
        page.data_validation(*area, rule | {"error_title": "LootOdds"})

    def _chart(self, sheet: Sheet, page: Any, chart: Chart) -> None:
        drawn = self.file.add_chart(dict(chart.kind))
        for series in chart.series:
            drawn.add_series(dict(series))
        for part, options in chart.settings.items():
            fonts = {
                key: {"name": self.font} | value
                for key, value in options.items()
                if key.endswith("font") and isinstance(value, dict)
            }
            getattr(drawn, f"set_{part}")({**options, **fonts})
        drawn.set_size(_size(sheet, chart.area))
        page.insert_chart(*chart.area[:2], drawn, {"description": chart.settings["title"]["name"]})


def _size(sheet: Sheet, area: Area) -> Options:
    rows = range(area.top + 1, area.bottom + 2)
    return {
        "width": sum(sheet.widths[area.left:area.right + 1]),
        "height": sum(sheet.heights.get(row, ROW_PIXELS) for row in rows),
    }


def _set_up_page(sheet: Sheet, page: Any, last_row: int) -> None:
    page.hide_gridlines(2)
    page.set_paper(A4)
    page.set_landscape()
    page.set_margins(0.4, 0.4, 0.4, 0.4)
    page.print_area(0, 0, last_row, len(sheet.widths) - 1)
    page.fit_to_pages(1, 0 if sheet.header_row else 1)
    if sheet.header_row:
        page.freeze_panes(sheet.header_row, 0)
    if sheet.filtered:
        page.autofilter(sheet.filtered)
    page.set_selection(sheet.selected)


def write_xlsx(book: Workbook, path: Path, values: Values) -> None:
    """XlsxWriter saves a formula's empty text as a missing number, which a reader may show as 0.
    So those cells are marked as text afterwards."""
    written = io.BytesIO()
    Writer(book, written, values).write()
    with zipfile.ZipFile(written) as source, zipfile.ZipFile(path, "w") as target:
        for part in source.infolist():
            target.writestr(part, re.sub(EMPTY_RESULT, rb' t="str"\g<0>', source.read(part)))
