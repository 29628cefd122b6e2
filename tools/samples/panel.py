"""The right side of a sheet about a model: answers, the model's cell, its sentence and a chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, offset
from .model import Sheet, Workbook

WIDTHS = [14, 215, 115, 115]  # a gap, the labels and two columns of figures
STEPS = 40


@dataclass
class Panel:
    """Fills three columns from the top down. A design is a model to ask about, by the prefix of
    its names: Honing has the cells HoningModel, HoningMean and so on."""

    book: Workbook
    sheet: Sheet
    column: str
    unit: str  # of the answers
    designs: Mapping[str, str] = field(default_factory=dict)  # each prefix, and its title
    chart_area: str = ""  # where the inputs leave more room than the panel does
    axis: str = "#,##0"  # the format of the chart's amounts
    row: int = 5

    def _take(self, rows: int) -> str:
        corner = f"{self.column}{self.row}"
        self.row += rows
        return f"{corner}:{offset(corner, rows - 1, 2)}"

    def header(self, *titles: str) -> None:
        ly.header(self.sheet, self._take(1), [self.unit, *["", *titles][-2:]])

    def line(self, *figures: Answer) -> None:
        """One figure or two, under the first one's label."""
        address = self._take(1)
        if not figures[1:]:
            ly.more_answers(self.sheet, address, figures)
            return
        self.sheet.put(offset(address), figures[0].label, st.LABEL)
        for across, each in enumerate(figures, 1):
            shown = st.RESULT | each.shown
            self.sheet.put(offset(address, 0, across), each.formula, shown, each.name)

    def answers(self, shown: st.Style, budget: str = "") -> None:
        """The mean and the percentiles of each design, and the chance on the named budget."""
        self.header(*self.designs.values())
        columns = [ly.model_answers(self.book, prefix, shown, budget) for prefix in self.designs]
        for figures in zip(*columns):
            self.line(*figures)

    def models(self, *formulas: str, rows: int = 8) -> None:
        """A cell for each design's model, and the first one's sentence."""
        self.row += 1
        first = next(iter(self.designs))
        ly.explanation(self.book, self.sheet, self._take(1 + rows), first, self.designs[first])
        for (prefix, title), formula in zip(self.designs.items(), formulas, strict=True):
            ly.model_cell(self.book, self.sheet, self._take(1), f"{prefix}Model", formula, title)

    def rest(self) -> str:
        """The chart's place: unless it has another, what is left of the first screen."""
        self.row += 1
        return self.chart_area or self._take(ly.LAST_ROW + 1 - self.row)


def curves(book: Workbook, panels: Sequence[Panel]) -> None:
    """Ends each panel with the chance of being done. A last sheet holds the points."""
    say = book.say
    widths = [width for each in panels for width in [110] * (1 + len(each.designs)) + [14]]
    sheet = ly.page(
        book, say("Curves", "曲线"), say("The charts' points", "图表的数据点"),
        say("Each curve runs to the 99% player.", "每条曲线都延伸到 99% 的玩家完成为止。"), widths,
    )
    sheet.header_row = 6
    done, corner = say("Players done", "已完成的玩家"), "B6"
    for each in panels:
        count = len(each.designs)
        end = ",".join(f"{prefix}VeryUnlucky" for prefix in each.designs)
        tries = corner.removesuffix("6") + "{row}"
        sheet.put(offset(corner, -1), each.sheet.title, st.SECTION)
        ly.table(sheet, corner, STEPS + 1, [
            ly.axis(each.unit, f"MAX({end})", STEPS),
            *(Column(title if count > 1 else done, f"=ODDSPROB({tries},{prefix}Model)", st.PERCENT)
              for prefix, title in each.designs.items()),
        ])
        charts.chart(each.sheet, each.rest(), say("Chance of being done", "完成的概率"),
                     charts.Data(sheet, corner, STEPS + 1, range(1, count + 1)),
                     charts.scale(each.unit, each.axis), charts.share_scale(done))
        corner = offset(corner, 0, count + 2)
