"""Yellow cells beside or under the names that a model reads them by."""

from collections.abc import Mapping
from dataclasses import dataclass

from . import layout as ly
from . import styles as st
from .functions import chinese_name
from .layout import Column, Input, offset
from .model import Sheet, Workbook

# By the model's English name, or by a formula that gives a name.
Fields = Mapping[str, Input]


@dataclass(frozen=True)
class Blocks:
    """For the models of one file of the catalogue. Each block gives the address to hand to one."""

    book: Workbook
    sheet: Sheet
    topic: str

    def key(self, name: str) -> str:
        is_kept = name.startswith("=") or not self.book.is_chinese
        return name if is_kept else chinese_name(self.topic, name)

    def by_rows(self, corner: str, title: str, fields: Fields) -> str:
        """Under a title, rows of a label, a name and a value."""
        self.sheet.put(f"{corner}:{offset(corner, 0, 2)}", title, st.HEADER | st.LEFT)
        for down, (name, each) in enumerate(fields.items(), 1):
            self.row(offset(corner, down), name, each)
        return f"{offset(corner, 1, 1)}:{offset(corner, len(fields), 2)}"

    def row(self, corner: str, name: str, each: Input) -> None:
        """With no name, it is an input of the sheet's and not of the model's."""
        self.sheet.put(corner, each.label, st.LABEL)
        self.sheet.put(offset(corner, 0, 1), name and self.key(name), st.KEY | st.LEFT)
        ly.single(self.sheet, offset(corner, 0, 2), each)

    def by_columns(self, corner: str, rows: int, fields: Fields) -> str:
        """Columns of a label, a name and a list."""
        names = offset(corner, 1)
        ly.input_table(self.sheet, names, rows, list(fields.values()), labels_up=1)
        for across, (name, each) in enumerate(fields.items()):
            side = st.LEFT if each.allowed.is_text else st.RIGHT
            self.sheet.put(offset(names, 0, across), self.key(name), st.KEY | side)
        return f"{names}:{offset(names, rows, len(fields) - 1)}"

    def beside(self, corner: str, rows: int, *columns: Column) -> None:
        """Formulas in line with `by_columns`."""
        ly.table(self.sheet, offset(corner, 1), rows, columns, labels_up=1)
        for across in range(len(columns)):
            self.sheet.put(offset(corner, 1, across), None, st.KEY)

    def titles(self, corner: str, rows: int, titles: Input) -> None:
        """What the user calls the rows of `by_columns`. The model does not read them."""
        ly.input_table(self.sheet, offset(corner, 1), rows, [titles], labels_up=1)
        self.sheet.put(offset(corner, 1), None, st.KEY)

    def levels(self, corner: str, rows: int) -> None:
        """Labels the rows of an upgrade as the messages do: from level 2 to 3."""
        say = self.book.say
        self.sheet.put(corner, say("Level", "等级"), st.HEADER | st.LEFT)
        self.sheet.put(offset(corner, 1), None, st.KEY)
        for level in range(rows):
            label = say(f"{level} to {level + 1}", f"{level} 升 {level + 1}")
            self.sheet.put(offset(corner, 2 + level), label, st.LABEL)
