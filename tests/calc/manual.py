"""Finds the formulas that the manual shows, and the answers that it claims for them.

A formula is a code span, or a quoted argument of the `lootodds` command, that calls one of our
functions with values. Its answer is the next cell of its table, or follows "gives", "is" or
"返回". It may refer to the last sheet above it, a table whose header is `| | A | B |`, and to the
formulas that the page has put in cells since: "`=…` in F1", or "F1 中输入 `=…`".
"""

import re
from dataclasses import dataclass, field

from cases import ROOT, TEXT

NAMES = re.findall(r"any (\w+)\(", (ROOT / "idl" / "XLootOdds.idl").read_text(encoding="utf-8"))
OUR_CALL = re.compile(rf"(?<![\w.])(?:{'|'.join(NAMES)})\(")

FIGURE = r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE]-?\d+)?(?:%|/\d+)?"
CLAIM = rf"`?(#[A-Z/]+!?|\{{[^}}`]*\}}|\"[^\"`]*\"|{FIGURE})`?"
IN_NEXT_CELL = re.compile(rf" \| {CLAIM} \|")
IN_SENTENCE = re.compile(rf",?\s+(?:gives|is|返回|得到|是|为)\s*{CLAIM}")
PART_OF_TEXT = re.compile(r' \| (?:text with|一段文字，含) `"(.*)"` \|')
SHEET = re.compile(r"^\| \| A \|.*\n.*\n((?:\|.*\n)+)", re.MULTILINE)

# Above a page's first sheet.
THREE_PIECE_BOSS = [["piece", "rate"], ["helm", 0.2], ["boots", 0.3], ["ring", 0.5]]


@dataclass(frozen=True)
class Shown:
    formula: str
    claim: str | None  # as in tests/cases/, ~ marks a part of a text
    is_command: bool = False  # whose arrays may hold 50% and 1/8, as Calc's may not
    cell: str | None = None
    sheet: list = field(default_factory=lambda: THREE_PIECE_BOSS)


def pages():
    return sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])


def is_signature(code):
    """COUPONEXP(rates, [total]) and the like name their arguments."""
    return re.search(r"[a-z…]|[(,][A-Z][,)]", re.sub(rf"{TEXT}|\de-?\d", "", code)) is not None


def claim_in(after):
    if part := PART_OF_TEXT.match(after):
        return "~" + part[1].replace('""', '"')
    claim = IN_NEXT_CELL.match(after) or IN_SENTENCE.match(after)
    return claim[1] if claim else None


def cell_named(before, after):
    named = re.match(r"\s+in ([A-Z]\d+)\b", after) or re.search(r"([A-Z]\d+) 中输入 $", before)
    return named[1] if named else None


def as_typed(cell):
    if re.fullmatch(r"[\d.]+%?", cell):
        return float(cell.replace("%", "e-2"))
    return cell.strip("`")


def sheet_in(before):
    tables = SHEET.findall(before)
    if not tables:
        return THREE_PIECE_BOSS
    rows = [line.split("|")[2:-1] for line in tables[-1].splitlines()]
    return [[as_typed(cell.strip()) for cell in row] for row in rows]


def formulas_in(text):
    found = []
    for span in re.finditer(r"`([^`\n]+)`", text):
        if OUR_CALL.search(span[1]) and not is_signature(span[1]):
            before, after = text[:span.start()], text[span.end():]
            found.append(Shown(span[1].replace("\\|", "|"), claim_in(after),
                               cell=cell_named(before, after), sheet=sheet_in(before)))
    commands = re.findall(r"lootodds (?:--lang \w+ )?'([^'\n]+)'", text)
    return found + [Shown(formula, None, is_command=True) for formula in commands]
