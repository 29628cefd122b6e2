"""Changes and reads the named cells of an open sample."""

from cases import ROOT

FOLDER = ROOT / "samples"


def change(book, **inputs):
    for name, value in inputs.items():
        if isinstance(value, list):
            spare = book.cells(name).Rows.Count - len(value)
            book.fill(name, [[each] for each in value + [""] * spare])
        else:
            book.set(name, value)


def column(book, name):
    return [row[0] for row in book.table(name)]
