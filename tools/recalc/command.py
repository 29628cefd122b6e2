"""The command line, and the run over many workbooks."""

import argparse
import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from headless import Book, Calc, CalcError
from headless.bridge import UnoException

from .bundle import NAME, extension, is_bundled
from .calls import named_formulas
from .findings import find_all, report
from .links import check_links
from .reading import check_readable, open_workbook
from .settings import Setting, parse_setting
from .spellings import Repairer
from .values import keep_only_values
from .writing import FORMATS, Output

PASSED, FAILED = 0, 1  # argparse exits with 2

DEV_NAME = "./dev recalc"
LANGUAGES = {"en": "en-US", "zh": "zh-CN"}

StartCalc = Callable[[], AbstractContextManager[Calc]]


@dataclass(frozen=True)
class Job:
    """What is done to each workbook."""

    settings: Sequence[Setting]
    values_only: bool
    strict: bool
    output: Output


class Host(contextlib.ExitStack):
    """One Calc for all the workbooks, started when first needed, and again if it stops."""

    def __init__(self, start: StartCalc) -> None:
        super().__init__()
        self._start = start
        self._calc: Calc | None = None

    def calc(self) -> Calc:
        if self._calc is None:
            try:
                self._calc = self.enter_context(self._start())
            except CalcError as error:
                sys.exit(f"recalc: {error}")
        return self._calc

    def drop_if_stopped(self) -> bool:
        if self._calc is None or self._calc.answers():
            return False
        self._calc = None
        self.close()
        return True


def parse_arguments(arguments: Sequence[str], name: str = DEV_NAME) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog=name,
        description="Recalculate workbooks in headless Calc, and write copies of them.",
        epilog="Exits with 1 if a LootOdds formula is in error, or a workbook could not be done. "
        "See the manual's page on recalculating in a batch.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("books", metavar="BOOK", nargs="+", type=Path, help="an .xlsx, .ods or .xls workbook")
    add("--set", metavar="NAME=VALUE", action="append", default=[], type=parse_setting,
        help="first put VALUE in a named range or a cell: Rate=2.5%%, Boss.B2=1/8, 'Rates={1,2}'")
    add("--to", choices=FORMATS, type=str.lower, help="by default ods for an .ods, and else xlsx")
    add("--values-only", action="store_true", help="replace every formula by its value")
    add("--strict", action="store_true", help="fail on a trap or a misspelt call too")
    add("--lang", choices=LANGUAGES, default="en", help="the language of INFO and of the causes")
    add("-o", "--output", metavar="DIR", required=True, type=Path, help="the folder for the copies")
    return parser.parse_intermixed_args(arguments)


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def recalculate(calc: Calc, book: Book, path: Path, job: Job) -> bool:
    """True unless a finding fails it. Its copy is written either way."""
    book.document.enableAutomaticCalculation(False)
    functions = calc.function_names()
    repairer = Repairer(book, functions)
    notes = repairer.repair() + check_links(book)
    notes += [note for setting in job.settings if (note := setting.apply(book))]
    book.recalculate()
    repairer.check_spills()

    lines = list(report(find_all(calc, book), job.strict))
    for line in lines:
        print(f"{path}: {line.text}", file=sys.stdout if line.fails else sys.stderr, flush=True)
    for note in notes:
        say(f"{path}: note: {note}")
    if job.values_only:
        keep_only_values(book, named_formulas(book, functions))
    return not any(line.fails for line in lines)


def do_workbook(host: Host, path: Path, job: Job) -> bool:
    check_readable(path)
    with open_workbook(host.calc(), path) as book:
        automatic = book.document.isAutomaticCalculationEnabled()
        passed = recalculate(host.calc(), book, path, job)
        book.document.enableAutomaticCalculation(automatic)
        for written in job.output.write(book, path):
            say(f"  wrote {written}")
    return passed


def try_workbook(host: Host, path: Path, job: Job) -> bool:
    try:
        return do_workbook(host, path, job)
    except CalcError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename or 'cannot write its report'}: {error.strerror}"
    except UnoException as error:
        cause = f"Calc reports {type(error).__name__}: {error}"
    if host.drop_if_stopped():
        cause = "Calc stopped while working on it"
    say(f"{path}: not done: {cause}")
    return False


@contextlib.contextmanager
def start_calc(language: str) -> Iterator[Calc]:
    with Calc(language=language, extension=extension()) as calc:
        if not calc.setting("/org.openoffice.Setup/Office", "InstalledLocales").hasByName(language):
            raise CalcError(f"LibreOffice's language pack for {language} is not installed")
        yield calc


def main(arguments: Sequence[str], start: StartCalc | None = None) -> int:
    options = parse_arguments(arguments, NAME if is_bundled() else DEV_NAME)
    books = list({os.path.abspath(path): path for path in options.books}.values())
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=options.output).close()
    except OSError as error:
        say(f"recalc: cannot write in the folder {options.output}: {error.strerror}")
        return FAILED

    output = Output(options.output, options.to, books)
    job = Job(options.set, options.values_only, options.strict, output)
    failed = 0
    with Host(start or (lambda: start_calc(LANGUAGES[options.lang]))) as host:
        for number, path in enumerate(books, 1):
            say(f"[{number}/{len(books)}] {path}")
            failed += not try_workbook(host, path, job)
    say(f"{len(books) - failed} passed, {failed} failed")
    return FAILED if failed else PASSED
