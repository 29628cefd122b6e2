"""The pieces that the sheets are made of. Each takes the address of its top left corner, or of
its first row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlsxwriter.utility import xl_rowcol_to_cell

from . import styles as st
from .allowed import ALWAYS, TOTAL, Allowed
from .model import Area, Content, Sheet, Workbook
from .styles import Style

MARGIN = 14

# The first screen of Calc at 1440 x 900, whatever fonts it has.
SCREEN_WIDTH = 1270
LAST_ROW = 32

# Inputs in B:D, answers in F:H, and the sentence in J.
PANELS = [215, 90, 90, 18, 255, 90, 90, 10, 370]


@dataclass(frozen=True)
class Input:
    """A yellow cell, or a column of them."""

    label: str
    name: str
    value: Content | list[Content]
    allowed: Allowed


@dataclass(frozen=True)
class Answer:
    label: str
    name: str
    formula: str
    shown: Style


@dataclass(frozen=True)
class Column:
    """In `formula`, {row} is the row's number, {above} the one before, and {n} its place in the
    table, from 1."""

    label: str
    formula: str
    shown: Style
    name: str = ""


def offset(corner: str, down: int = 0, across: int = 0) -> str:
    area = Area.at(corner)
    return str(xl_rowcol_to_cell(area.top + down, area.left + across))


def below(corner: str, rows: int, across: int = 0) -> str:
    """The cells under a header."""
    return f"{offset(corner, 1, across)}:{offset(corner, rows, across)}"


def page(book: Workbook, title: str, heading: str, remark: str, widths: Sequence[int]) -> Sheet:
    """A sheet whose content starts at B5."""
    sheet = Sheet(title, [MARGIN, *widths], {1: 38, 4: 8})
    sheet.put("B1", heading, st.TITLE)
    sheet.put("B2", remark, st.REMARK)
    if book.sheets:
        sheet.heights[3] = 4
    else:
        book.title = heading
    book.sheets.append(sheet)
    return sheet


def status(book: Workbook, sheet: Sheet, address: str = "B3:J3", has_inputs: bool = True) -> None:
    """The one cell that says whether the add-in is there. NOW() makes it ask on every opening."""
    present = book.say(" is installed.", " 已安装。")
    if has_inputs:
        present += book.say(" Change the yellow cells.", "请修改黄色单元格。")
    absent = book.say(
        "LootOdds is not installed. These are saved values: install it before changing a cell.",
        "未安装 LootOdds。当前显示的是保存时的数值，修改前请先安装。",
    )
    unknown = book.say(
        "These are saved values. Enable editing and recalculate to see if LootOdds is installed.",
        "当前显示的是保存时的数值。启用编辑并重算后，这里会显示是否已安装 LootOdds。",
    )
    formula = f'=IF(ISERROR(ODDSVERSION()&NOW()),"{absent}","LootOdds "&ODDSVERSION()&"{present}")'
    sheet.put(address, formula, st.PLAIN | st.LEFT | st.DOUBTFUL, "AddIn", saved=unknown)
    when(sheet, address, f'RIGHT(AddIn,{len(present)})="{present}"', st.GOOD)


def when(sheet: Sheet, address: str, condition: str, style: Style) -> None:
    """Of several that hold for a cell, the first wins."""
    rule = {"type": "formula", "criteria": f"={condition}", "format": style, "stop_if_true": True}
    sheet.highlight(address, rule)


def header(sheet: Sheet, corner: str, labels: Sequence[str], first: Style = st.LEFT) -> None:
    for across, label in enumerate(labels):
        sheet.put(offset(corner, 0, across), label, st.HEADER | (st.RIGHT if across else first))


def yellow(sheet: Sheet, address: str, values: Sequence[Content], allowed: Allowed) -> None:
    """Fills a row or column, and leaves the cells past `values` blank for the user.

    Calc makes a typed 1/8 a date in a cell of any number format but a fraction's, and the text
    "1/8%" in a percentage's. So the cell's own format is a fraction's, which rules what is typed,
    and a conditional one rules what is shown.
    """
    style = st.INPUT | (st.TEXT | st.LEFT if allowed.is_text else st.FRACTION)
    for place, (row, column) in enumerate(Area.at(address).places()):
        sheet.put(xl_rowcol_to_cell(row, column), values[place] if values[place:] else None, style)
    first = address.partition(":")[0]
    if allowed.rule:
        sheet.validate(address, allowed)
    if allowed.doubtful:
        when(sheet, address, allowed.doubtful.format(cell=first), st.TYPED_PERCENT | st.DOUBTFUL)
    if allowed.percent:
        when(sheet, address, allowed.percent, st.TYPED_PERCENT)
    if not allowed.is_text and allowed.percent != ALWAYS:
        when(sheet, address, f"{first}=INT({first})", st.WHOLE if allowed.rule else st.TYPED_ID)
        when(sheet, address, ALWAYS, st.TYPED_DECIMAL)


def single(sheet: Sheet, address: str, each: Input) -> None:
    """One yellow cell, without its label."""
    assert not isinstance(each.value, list)
    yellow(sheet, address, [each.value], each.allowed)
    if each.name:
        sheet.name(each.name, address)


def inputs(sheet: Sheet, corner: str, title: str, rows: Sequence[Input], span: int = 1) -> None:
    """A label over `span` columns, and a yellow cell, to a row."""

    def wide(down: int, columns: int) -> str:
        return f"{offset(corner, down)}:{offset(corner, down, columns - 1)}"

    sheet.put(wide(0, span + 1), title, st.HEADER | st.LEFT)
    for down, each in enumerate(rows, 1):
        sheet.put(wide(down, span), each.label, st.LABEL)
        single(sheet, offset(corner, down, span), each)


def input_table(
    sheet: Sheet, corner: str, rows: int, columns: Sequence[Input], labels_up: int = 0
) -> None:
    """With `labels_up`, the labels stand that far above the corner's row."""
    for across, each in enumerate(columns):
        assert isinstance(each.value, list)
        side = st.LEFT if each.allowed.is_text else st.RIGHT
        sheet.put(offset(corner, -labels_up, across), each.label, st.HEADER | side)
        yellow(sheet, below(corner, rows, across), each.value, each.allowed)
        sheet.name(each.name, below(corner, rows, across))


def answers(sheet: Sheet, corner: str, titles: Sequence[str], rows: Sequence[Answer]) -> None:
    """Under a third title, the caller fills a second column of figures."""
    header(sheet, corner, titles)
    for down, each in enumerate(rows, 1):
        sheet.put(offset(corner, down), each.label, st.LABEL)
        sheet.put(offset(corner, down, 1), each.formula, st.RESULT | each.shown, each.name)


def more_answers(sheet: Sheet, address: str, rows: Sequence[Answer]) -> None:
    """Further rows, each figure as wide as the rest of `address`."""
    area = Area.at(address)
    for down, each in enumerate(rows):
        figure = Area(area.top + down, area.left + 1, area.top + down, area.right)
        sheet.put(offset(address, down), each.label, st.LABEL)
        sheet.put(figure.address(), each.formula, st.RESULT | each.shown, each.name)


def wide_answers(sheet: Sheet, corner: str, rows: Sequence[Answer], span: int = 2) -> None:
    """In line with `inputs`: each label over `span` columns."""
    for down, each in enumerate(rows):
        sheet.put(f"{offset(corner, down)}:{offset(corner, down, span - 1)}", each.label, st.LABEL)
        sheet.put(offset(corner, down, span), each.formula, st.RESULT | each.shown, each.name)


def percentiles(book: Workbook, family: str, model: str, shown: Style) -> list[Answer]:
    """The mean, and the 50%, 90% and 99% player."""
    say = book.say
    players = [
        (say("Typical player (50%)", "一般玩家（50%）"), "Typical", 50),
        (say("Unlucky player (90%)", "运气差的玩家（90%）"), "Unlucky", 90),
        (say("Very unlucky player (99%)", "运气极差的玩家（99%）"), "VeryUnlucky", 99),
    ]
    return [Answer(say("Mean", "期望"), "Mean", f"={family}EXP({model})", shown)] + [
        Answer(label, name, f"={family}INV({share}%,{model})", st.WHOLE)
        for label, name, share in players
    ]


def model_answers(book: Workbook, prefix: str, shown: Style, budget: str = "") -> list[Answer]:
    """Of the cell named `prefix`Model, under names with the same prefix."""
    rows = percentiles(book, "ODDS", f"{prefix}Model", shown)
    if budget:
        rows.append(Answer(book.say("Chance on the budget", "预算内完成的概率"), "DoneOnBudget",
                           f"=ODDSPROB({budget},{prefix}Model)", st.PERCENT))
    return [replace(each, name=prefix + each.name) for each in rows]


def model_cell(
    book: Workbook, sheet: Sheet, address: str, name: str, formula: str, title: str = ""
) -> None:
    """A label, and the model in the rest of the row."""
    area = Area.at(address)
    sheet.put(offset(address), _titled(book, book.say("Model", "模型"), title), st.LABEL)
    folded_model(book, sheet, area._replace(left=area.left + 1).address(), formula, name)


def folded_model(book: Workbook, sheet: Sheet, address: str, formula: str, name: str = "") -> None:
    """A model's text is too long for a row, so a format shows only its constructor."""
    constructor = re.findall(r"[A-Z]+MODEL(?=\()|ODDSSUM", formula)[0]
    sheet.put(address, formula, st.KEY | st.RIGHT | {"num_format": f';;;"{constructor}(…)"'}, name)
    broken = book.say("Input at fault", "输入有误")
    alarm = st.BAD | {"num_format": f';;;"{broken}"'}
    when(sheet, address, f'LEFT({offset(address)},1)="#"', alarm)


def sentence(book: Workbook, sheet: Sheet, address: str, formula: str, title: str = "") -> None:
    """An INFO under its header."""
    area = Area.at(address)
    title = title or book.say("How LootOdds read it", "LootOdds 读到的模型")
    sheet.put(area._replace(bottom=area.top).address(), title, st.HEADER | st.LEFT)
    sheet.put(area._replace(top=area.top + 1).address(), formula, st.SENTENCE)


def explanation(book: Workbook, sheet: Sheet, address: str, prefix: str, title: str = "") -> None:
    """The sentence for `prefix`Model, named `prefix`Explanation."""
    heading = book.say("How LootOdds read it", "LootOdds 读到的模型")
    sentence(book, sheet, address, f"=ODDSINFO({prefix}Model)", _titled(book, heading, title))
    sheet.name(f"{prefix}Explanation", offset(address, 1))


def _titled(book: Workbook, label: str, title: str) -> str:
    return book.say(f"{label}: {title.lower()}", f"{label}：{title}") if title else label


def table(
    sheet: Sheet, corner: str, rows: int, columns: Sequence[Column], labels_up: int = 0
) -> None:
    first = Area.at(corner).top + 1
    for across, each in enumerate(columns):
        side = st.LEFT if each.shown.get("align") == "left" else st.RIGHT
        sheet.put(offset(corner, -labels_up, across), each.label, st.HEADER | side)
        for n in range(1, rows + 1):
            formula = each.formula.replace("{row}", str(first + n)).replace("{n}", str(n))
            formula = formula.replace("{above}", str(first + n - 1))
            content: Content = n if formula == str(n) else formula
            sheet.put(offset(corner, n, across), content, st.NUMBER | each.shown)
        if each.name:
            sheet.name(each.name, below(corner, rows, across))


def axis(label: str, end: str, steps: int) -> Column:
    """For `steps` + 1 rows: whole, even steps from 0 to at least `end`."""
    return Column(label, f"=({{n}}-1)*MAX(1,ROUNDUP({end}/{steps},0))", st.WHOLE)


def heat(sheet: Sheet, address: str) -> None:
    rule = {"type": "2_color_scale", "min_color": "#FFFFFF", "max_color": "#6FA8DC"}
    sheet.highlight(address, rule)


def heat_map(sheet: Sheet, corner: str, down: Input, across: Input, cell: Column) -> None:
    """Yellow axes, under a title in the corner's row. In the formula, {down} and {across} are
    their cells. A blank axis cell would count as left off, so it blanks its line."""
    assert isinstance(down.value, list) and isinstance(across.value, list)
    top, left = Area.at(corner)[:2]
    body = Area(top + 2, left + 1, top + 1 + len(down.value), left + len(across.value))
    sheet.put(corner, cell.label, st.HEADER | st.LEFT)
    sheet.put(body._replace(top=top, bottom=top).address(), across.label, st.HEADER | st.CENTRE)
    sheet.put(offset(corner, 1), down.label, st.HEADER | st.RIGHT)
    for each, values, line in (
        (down, down.value, body._replace(left=left, right=left)),
        (across, across.value, body._replace(top=top + 1, bottom=top + 1)),
    ):
        yellow(sheet, line.address(), values, each.allowed)
        sheet.name(each.name, line.address())
    for row, column in body.places():
        side = xl_rowcol_to_cell(row, left, col_abs=True)
        above = xl_rowcol_to_cell(top + 1, column, row_abs=True)
        call = cell.formula.removeprefix("=").replace("{down}", side).replace("{across}", above)
        formula = f'=IF(OR({side}="",{above}=""),"",{call})'
        sheet.put(xl_rowcol_to_cell(row, column), formula, st.NUMBER | cell.shown)
    sheet.name(cell.name, body.address())
    heat(sheet, body.address())


def total_input(book: Workbook) -> Input:
    label = book.say("Rates are out of (1, 10000 or sum)", "满值（1、10000，权重填 sum）")
    return Input(label, "Total", 1, TOTAL)
