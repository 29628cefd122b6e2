"""Opens a workbook so that it cannot be changed, or says why it cannot be opened."""

import errno
import fcntl
import os
import re
import stat
import zipfile
from pathlib import Path

from headless import Book, Calc, CalcError

from .damage import OLE, ZIP, check_whole
from .markup import Damaged
from .respell import respelled

# Calc opens nearly anything as text, and guesses its separators and decimal marks. So a file must
# begin as a workbook does: a zip, an OLE file (.xls, or an encrypted .xlsx), or XML.
BEGINNINGS = (ZIP, OLE, b"<?xml", b"\xef\xbb\xbf<?xml")
NOT_A_WORKBOOK = "it is not a workbook. Open it in a spreadsheet, and save it as .xlsx or .ods"
NOT_UTF8 = "[\ud800-\udfff]"  # how Python holds such bytes
TEXT_FILTERS = ("Text", "HTML", "calc_HTML")


def lock_file(path: Path) -> Path | None:
    """What LibreOffice, Excel or WPS keeps beside a workbook that someone has open."""
    locks = (path.with_name(f".~lock.{path.name}#"), path.with_name(f"~${path.name}"))
    return next((lock for lock in locks if os.path.lexists(lock)), None)


def _beginning(path: Path) -> bytes:
    if not stat.S_ISREG(path.stat().st_mode):
        raise CalcError("it is a folder" if path.is_dir() else "it is not an ordinary file")
    with path.open("rb") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):  # else the file system has no locks
                raise CalcError("it is locked by another program") from error
        return file.read(64)


def check_readable(path: Path) -> None:
    try:
        beginning = _beginning(path)
    except FileNotFoundError as error:
        raise CalcError("there is no such file") from error
    except OSError as error:
        raise CalcError(f"it cannot be read: {error.strerror}") from error
    if lock := lock_file(path):
        raise CalcError(
            "it is locked: someone has it open, perhaps with unsaved changes. "
            f"Close it or, if nobody has, delete {lock}"
        )
    if re.search(NOT_UTF8, str(path.resolve())):
        raise CalcError("its path is not UTF-8, so Calc cannot open it. Rename it")
    if not beginning:
        raise CalcError("it is empty")
    if beginning.startswith(b"version https://git-lfs"):
        raise CalcError("it is only a Git LFS pointer. Run git lfs pull")
    if not beginning.startswith(BEGINNINGS):
        if zipfile.is_zipfile(path):
            raise Damaged("it does not begin as a zip file does")
        raise CalcError(NOT_A_WORKBOOK)
    check_whole(path, beginning)


def open_workbook(calc: Calc, path: Path) -> Book:
    """As a template, which gives an untitled copy. In a read-only workbook, charts stay stale.
    The check needs a window, even one that no screen shows, to calculate one cell again."""
    book = calc.open(path, respelled(path), AsTemplate=True, Hidden=False)
    if book.loaded_by().startswith(TEXT_FILTERS):
        book.close()
        raise CalcError(NOT_A_WORKBOOK)
    book.document.IsExecuteLinkEnabled = False
    book.document.IsUndoEnabled = False
    return book
