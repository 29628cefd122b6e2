"""The list of samples, and the making of one."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from headless import Book, Calc, CalcError, CellError
from headless.cells import cell_name, read_table

from . import (
    banner, boss_set, config_audit, crafting, deck, drop_tables, interview, plan, rules, self_check,
    shards, upgrade, what_if,
)
from .model import Workbook
from .ods import enter_operations, write_ods
from .xlsx import Values, write_xlsx

LANGUAGES = ["en-US", "zh-CN"]


@dataclass(frozen=True)
class Sample:
    file: str  # under samples/
    language: str
    build: Callable[[Workbook], None]

    def source(self) -> Workbook:
        book = Workbook(self.language)
        self.build(book)
        return book


TRANSLATED = {
    "boss-set.xlsx": boss_set.build,
    "interview.xlsx": interview.build,
    "banner.xlsx": banner.build,
    "plan.xlsx": plan.build,
    "rules.xlsx": rules.build,
    "shards.xlsx": shards.build,
    "upgrade.xlsx": upgrade.build,
    "crafting.xlsx": crafting.build,
    "deck.xlsx": deck.build,
    "drop-tables.xlsx": drop_tables.build,
    "config-audit.xlsx": config_audit.build,
    "what-if.ods": what_if.build,
}

SAMPLES = [
    *(Sample(file, "en-US", build) for file, build in TRANSLATED.items()),
    Sample("self-check.xlsx", "en-US", self_check.build),
    *(Sample(f"zh-CN/{file}", "zh-CN", build) for file, build in TRANSLATED.items()),
]


def formula_values(book: Book) -> Values:
    """A sample has no cell in error."""
    values = {}
    for sheet, block in book.formula_blocks():
        title, corner = sheet.Name, block.getRangeAddress()
        for row, line in enumerate(read_table(block), corner.StartRow):
            for column, value in enumerate(line, corner.StartColumn):
                if isinstance(value, CellError):
                    raise CalcError(f"{title}!{cell_name(column, row)} is {value}")
                values[title, row, column] = value
    return values


def generate(sample: Sample, calc: Calc, folder: Path) -> None:
    """`calc` must speak the sample's language, for the sake of INFO."""
    source, path = sample.source(), folder / sample.file
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="lootodds-") as scratch:
        bare = Path(scratch, "bare.xlsx")
        write_xlsx(source, bare, {})
        with calc.open(bare) as book:
            enter_operations(source, book)
            book.recalculate()
            values = formula_values(book)
            if path.suffix == ".ods":
                write_ods(book, Path(scratch), path)
            else:
                write_xlsx(source, path, values)
