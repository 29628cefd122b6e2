"""Names and writes the copies. None replaces an input or another copy, or is left half written."""

import contextlib
import csv
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from headless import Book, CalcError
from headless.errors import WriteError

from .reading import lock_file
from .unread import check_spellings_survive, restore_spellings

FORMATS = ("xlsx", "ods", "csv", "pdf")

# Commas, quotes, UTF-8, values in full rather than as shown, and the sheet's number from 1.
CSV_OPTIONS = "44,34,76,1,,1033,false,true,false,false,false,{sheet}"

# Text that a spreadsheet would run on opening the CSV. A signed number or a lone dash is not.
LIKE_A_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![0-9.,:%eE+\-\s]*\Z))")

LITTLE_ROOM = 64 << 20  # bytes

NOT_IN_FILE_NAMES = r'[\x00-\x1f/\\:*?"<>|]'


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _save(book: Book, path: Path) -> None:
    """If Calc fails, the same bytes are written from here, for the system's own words on why."""
    try:
        book.save(path)
    except WriteError:
        with tempfile.TemporaryDirectory(prefix="lootodds-") as folder:
            book.save(trial := Path(folder, f"trial{path.suffix}"))
            shutil.copyfile(trial, path)
        raise


def _why_unwritable(output: Path) -> str:
    """Calc needs room for more than the file itself."""
    for folder in (output, Path(tempfile.gettempdir())):
        if shutil.disk_usage(folder).free < LITTLE_ROOM:
            return f"there is too little space left in {folder} for Calc to prepare it"
    return "Calc cannot save this workbook in that format. A PDF needs something to print"


def _save_csv(book: Book, sheet: int, path: Path) -> None:
    """With a byte-order mark, without which Excel and WPS garble Chinese."""
    with tempfile.TemporaryDirectory(prefix="lootodds-") as folder:
        book.save(Path(folder, "sheet.csv"), FilterOptions=CSV_OPTIONS.format(sheet=sheet + 1))
        [saved] = Path(folder).glob("sheet-*")  # Calc adds the sheet's name
        csv.field_size_limit(saved.stat().st_size + 1)
        with saved.open(encoding="utf-8", newline="") as source:
            with path.open("w", encoding="utf-8-sig", newline="") as target:
                csv.writer(target).writerows(
                    ["'" + field if LIKE_A_FORMULA.match(field) else field for field in row]
                    for row in csv.reader(source)
                )


class Output:
    def __init__(self, folder: Path, kind: str | None, inputs: Sequence[Path]) -> None:
        self._folder = folder
        self._kind = kind
        self._taken = {_identity(path): f"the input {path}" for path in inputs}

    def write(self, book: Book, source: Path) -> list[Path]:
        kind = self._kind or ("ods" if source.suffix.lower() in (".ods", ".fods") else "xlsx")
        check_spellings_survive(book, source, kind)
        stems = [source.stem]
        if kind == "csv" and len(sheets := book.sheets()) > 1:
            stems = [f"{source.stem}-{re.sub(NOT_IN_FILE_NAMES, '_', s.Name)}" for s in sheets]
        targets = [self._folder / f"{stem}.{kind}" for stem in stems]
        for place, target in enumerate(targets):
            # Beside the target, since Calc writes a link relative to the file's folder.
            draft = self._folder / f".recalc-{secrets.token_hex(8)}.{kind}"
            try:
                self._check_free(target)
                if kind == "csv":
                    _save_csv(book, place, draft)
                else:
                    _save(book, draft)
                if kind == "xlsx":
                    restore_spellings(source, draft)
                os.replace(draft, target)
            except OSError as error:
                raise CalcError(f"cannot write {target}: {error.strerror}") from error
            except WriteError as error:
                why = _why_unwritable(self._folder)
                raise CalcError(f"cannot write {target}: {why}") from error
            finally:
                with contextlib.suppress(OSError):
                    draft.unlink()
            self._taken[_identity(target)] = f"a copy of {source}"
        return targets

    def _check_free(self, target: Path) -> None:
        identity = _identity(target)
        if identity and identity in self._taken:
            raise CalcError(
                f"{target} is {self._taken[identity]}, and would be replaced. "
                "Give this workbook another folder with -o"
            )
        if target.is_dir():
            raise CalcError(f"{target} is a folder")
        if lock := lock_file(target):
            raise CalcError(f"{target} is locked. Close it or, if it is not open, delete {lock}")
