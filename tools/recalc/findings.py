"""Words the findings of the add-in's own workbook check, the one in Calc's LootOdds menu."""

from collections.abc import Iterator
from dataclasses import dataclass

from headless import Book, Calc


@dataclass(frozen=True)
class Finding:
    kind: str  # error, unknown (a call that may be ours, misspelt), trap, or other (not our error)
    cell: str
    error: str
    formula: str
    words: str

    def fault(self) -> str:
        return f"{self.cell}: {self.error} in {self.formula}"

    def advice(self, label: str) -> str:
        return ": ".join(filter(None, (self.cell, label, " ".join(self.words.splitlines()))))


@dataclass(frozen=True)
class Line:
    text: str
    fails: bool = False


def find_all(calc: Calc, book: Book) -> list[Finding]:
    """Hidden sheets are shown meanwhile, since the check must select some of their cells."""
    hidden = [sheet for sheet in book.sheets() if not sheet.IsVisible]
    for sheet in hidden:
        sheet.IsVisible = True
    findings = [Finding(*row) for row in calc.ask_menu("findings", book)]
    for sheet in hidden:
        sheet.IsVisible = False
    return findings


def report(findings: list[Finding], strict: bool) -> Iterator[Line]:
    others = []
    for each in findings:
        if each.kind == "error" or (each.kind == "unknown" and strict):
            yield Line(each.fault(), fails=True)
            yield Line(each.advice("cause"))
            continue
        if each.kind != "other":
            yield Line(each.advice("warning"), fails=strict)
        if each.error:
            others.append(each)
    if others:
        first = others[0].fault()
        yield Line(f"note: other formulas in error: {len(others)}. The first is {first}")
