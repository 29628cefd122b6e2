"""The self-check's rows: the catalogue's examples and the worked cases, a row for each value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from .functions import ROOT, examples

TEXT = r'"(?:[^"]|"")*"'
ARRAY = rf'\{{(?:{TEXT}|[^"}}])*\}}'

ERROR_TYPES = {"#VALUE!": 3, "#NUM!": 6}

# A sentence is in the user's language, but in each it quotes the answer of its sibling.
SIBLINGS = {"HYPERATLEAST": "HYPERINFO", "DECKPROB": "DECKINFO"}


@dataclass(frozen=True)
class Known:
    """With `in_part`, the value is a pattern that the text must contain."""

    function: str
    formula: str
    value: float | str
    in_part: bool = False


def _cases() -> Iterator[tuple[str, str, str]]:
    """Each is a function, a formula and its result."""
    for function, example in examples():
        if "result" in example.attrib:
            yield function, example.attrib["formula"], example.attrib["result"]
    for line in (ROOT / "tests" / "cases" / "worked.tsv").read_text("utf-8").splitlines()[1:]:
        formula, expected = line.split("\t")[:2]
        yield formula.partition("(")[0], formula, expected


def _with_plain_arrays(formula: str) -> str:
    """No spreadsheet takes 10% or 1/8 between braces."""

    def number(found: re.Match[str]) -> str:
        if found[0].startswith('"'):
            return found[0]
        return repr(float(Fraction(found[1]) / Fraction(found[2] or 100)))

    def array(found: re.Match[str]) -> str:
        return re.sub(rf"{TEXT}|([\d.]+)(?:%|/([\d.]+))", number, found[0])

    return re.sub(f"{TEXT}|{ARRAY}", array, formula)


def _known(function: str, formula: str, expected: str) -> Iterator[Known]:
    if expected.startswith("{"):
        for row, line in enumerate(expected[1:-1].split(";"), 1):
            for column, entry in enumerate(line.split(","), 1):
                yield from _known(function, f"INDEX({formula},{row},{column})", entry)
    elif expected in ERROR_TYPES:
        yield Known(function, f"ERROR.TYPE({formula})", ERROR_TYPES[expected])
    elif expected.endswith('"'):
        text = expected.removeprefix("~")[1:-1].replace('""', '"')
        yield Known(function, formula, text, in_part=expected.startswith("~"))
    else:
        yield Known(function, formula, float(expected))


def _sentences(rows: list[Known]) -> list[Known]:
    """One for each INFO, on the arguments of the sibling's case with the most figures to quote."""
    found: dict[str, list[Known]] = {}
    for row in rows:
        name = row.function
        info = SIBLINGS.get(name) or re.sub("EXP$", "INFO", name)
        if info != name and row.formula.startswith(name):
            quoted = f"{100 * float(row.value):.6g}%" if name in SIBLINGS else f"{row.value:.6g}"
            if "e" not in quoted:
                formula = info + row.formula.removeprefix(name)
                found.setdefault(info, []).append(Known(info, formula, quoted, in_part=True))
    return [max(each, key=lambda known: len(str(known.value))) for each in found.values()]


def known_values() -> list[Known]:
    cases = {(function, formula): value for function, formula, value in _cases()}
    rows = [
        row
        for (function, formula), value in cases.items()
        for row in _known(function, _with_plain_arrays(formula), value)
    ]
    rows += [*_sentences(rows), Known("ODDSVERSION", "ODDSVERSION()", "?.*.?", in_part=True)]
    return sorted(rows, key=lambda row: row.function)
