"""Upgrading an item that can drop a level or be destroyed, with and without protection."""

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .blocks import Blocks
from .layout import Column, Input
from .model import Sheet, Workbook
from .panel import Panel

LEVELS = 20

SUCCESS = [100, 100, 100, 95, 90, 80, 70, 60, 50, 45, 40, 35, 30, 25, 20]
DOWN = [0, 0, 0, 0, 0, 0, 0, 40, 50, 55, 60, 60, 60, 60, 60]
DESTROY = [0] * 11 + [5, 7, 10, 15]
COST = list(range(100, 1600, 100))
PROTECTION = [0] * 7 + [800, 1000, 1200, 1500, 2000, 3000, 4000, 5000]

# The table in B:G, the player and the answers in I:K, and the sentences in M.
WIDTHS = [76, 70, 80, 90, 62, 84, 14, 215, 85, 85, 10, 366]


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Upgrade", "强化"),
        say("What does an upgrade cost?", "强化到目标等级要花多少？"),
        say("A made-up table. Protection costs extra, and a protected failure neither drops nor "
            "destroys.", "数值是虚构的。使用保护要额外付费，失败时既不掉级也不损毁。"),
        WIDTHS,
    )
    ly.status(book, sheet, "B3:M3")
    blocks = Blocks(book, sheet, "upgrade")
    _answers(book, sheet, f"=UPGRADEMODEL({_table(blocks)},{_player(blocks)})")
    _by_level(book, sheet)
    _by_budget(book, sheet)


def _table(blocks: Blocks) -> str:
    say = blocks.book.say

    def rates(label: str, name: str, percentages: list[int]) -> Input:
        return Input(label, name, [each / 100 for each in percentages], ok.RATE)

    def setback(name: str) -> str:
        return f'=IF(OnFailure=1,"{blocks.key(f"fail_{name}")}","{blocks.key(name)}")'

    blocks.levels("B5", LEVELS)
    blocks.titles("G5", LEVELS,
                  Input(say("Protection", "保护花费"), "Protection", [*PROTECTION], ok.AMOUNT))
    blocks.sheet.put("B28:G32", say(
        "With 0 in K10, drop and destroy are chances per attempt. With 1, they are shares of the "
        "failures, as many configs state them. Protection is bought at every level that has a "
        "price: crafting.xlsx finds where it pays. Percentiles and budgets need whole costs, and "
        "are quickest when the costs are round.",
        "K10 填 0 时，掉级和损毁是每次强化的概率；填 1 时，是失败之后的概率，很多配置表就是这样写的。"
        "凡是填了保护花费的等级都使用保护；哪些等级值得保护，见 crafting.xlsx。"
        "分位数和预算概率要求花费是整数，花费越整算得越快。",
    ), st.NOTE)
    return blocks.by_columns("C5", LEVELS, {
        "success": rates(say("Success", "成功"), "Success", SUCCESS),
        setback("down"): rates(say("Drop", "掉级"), "Down", DOWN),
        setback("destroy"): rates(say("Destroy", "损毁"), "Destroy", DESTROY),
        "cost": Input(say("Cost", "每次"), "Cost", [*COST], ok.AMOUNT),
    })


def _player(blocks: Blocks) -> str:
    say, level = blocks.book.say, ok.whole(0, LEVELS)
    on_failure = say("Drop, destroy on failure (1 or 0)", "掉级、损毁按失败时计（1 或 0）")
    blocks.row("I10", "", Input(on_failure, "OnFailure", 0, ok.FLAG))
    blocks.row("I11", "", Input(say("Budget", "预算"), "Budget", 50000, ok.AMOUNT))
    return blocks.by_rows("I5", say("Settings", "设置"), {
        "from": Input(say("Present level", "现在是几级"), "FromLevel", 0, level),
        "to": Input(say("Target level", "要强化到几级"), "ToLevel", 12, level),
        "replace": Input(say("Price of a new item, at level 0", "损毁后重买一件（0 级）的价格"),
                         "Replacement", 5000, ok.AMOUNT),
        "total": Input(say("Rates are out of (1, 100, 10000)", "概率按 1、100 还是 10000 计"), "Total",
                       1, ok.POSITIVE),
    })


def _answers(book: Workbook, sheet: Sheet, model: str) -> None:
    say = book.say
    designs = {"": say("Plain", "不保护"), "Protected": say("Protected", "保护")}
    panel = Panel(book, sheet, "I", say("Total paid", "总花费"), designs, row=13)
    panel.answers(st.WHOLE, "Budget")
    safe = "=UPGRADEMODEL(Model,D6,SafeDown,E6,SafeDestroy,F6,SafeCost)"
    ly.model_cell(book, sheet, "I19:K19", "Model", model, designs[""])
    ly.model_cell(book, sheet, "I20:K20", "ProtectedModel", safe, designs["Protected"])
    for address, (prefix, title) in zip(("M5:M12", "M13:M20"), designs.items()):
        ly.explanation(book, sheet, address, prefix, title)


def _by_level(book: Workbook, front: Sheet) -> None:
    say = book.say
    title = say("Mean cost by level", "各等级的期望花费")
    sheet = ly.page(
        book, say("Levels", "等级"), title,
        say("On the left, the table as protection changes it. On the right, the chart's points, "
            "which stop at the last level.",
            "左边是使用保护后的强化表；右边是图表的数据点，到最高等级为止。"),
        [90, 110, 110, 110, 30, 90, 130, 130],
    )

    def safe(label: str, name: str, formula: str, shown: st.Style) -> Column:
        return Column(label, f'=IF(INDEX(Success,{{n}})="","",{formula})', shown, name)

    unless = "IF(INDEX(Protection,{{n}})>0,0,INDEX({},{{n}}))".format
    cost = 'IF(INDEX(Cost,{n})="","",INDEX(Cost,{n})+INDEX(Protection,{n}))'
    ly.table(sheet, "B5", LEVELS, [
        Column(say("Level", "等级"), say('={n}-1&" to {n}"', '={n}-1&" 升 {n}"'), st.LEFT),
        safe(say("Drop", "掉级率"), "SafeDown", unless("Down"), st.GENERAL),
        safe(say("Destroy", "损毁率"), "SafeDestroy", unless("Destroy"), st.GENERAL),
        safe(say("Cost", "花费"), "SafeCost", cost, st.WHOLE),
    ])
    ly.when(sheet, f"C6:D{5 + LEVELS}", "Total=1", st.TYPED_PERCENT)
    mean = '=ODDSEXP(UPGRADEMODEL({}Model,"to",G{{row}}))'.format
    level = say("Level reached", "强化等级")
    ly.table(sheet, "G5", LEVELS, [
        Column(say("To level", "强化到"), "=MIN(FromLevel+{n},COUNTA(Success))", {"num_format": "+0"}),
        Column(say("Plain", "不保护"), mean(""), st.WHOLE, "MeanByLevel"),
        Column(say("Protected", "保护"), mean("Protected"), st.WHOLE),
    ])
    charts.chart(
        front, "I22:K32", title, charts.Data(sheet, "G5", LEVELS, [1, 2]), charts.scale(level),
        charts.scale(say("Mean cost (log scale)", "期望花费（对数轴）"), "#,##0", log_base=10),
        charts.MARKED_LINES,
    )


def _by_budget(book: Workbook, front: Sheet) -> None:
    say = book.say
    title = say("Chance of finishing on a budget", "预算内完成的概率")
    sheet = ly.page(
        book, say("Budgets", "预算"), title,
        say("It runs to the 90% player of the dearer way.", "横轴延伸到较贵方案的 90% 玩家完成为止。"),
        [170] * 3,
    )
    budget, steps = say("Budget", "预算"), 25
    end = "MAX(Unlucky,ProtectedUnlucky)"
    ly.table(sheet, "B5", steps + 1, [
        ly.axis(budget, f"ROUNDUP({end},2-LEN({end}))", steps),  # to two figures
        Column(say("Plain", "不保护"), "=ODDSPROB(B{row},Model)", st.PERCENT),
        Column(say("Protected", "保护"), "=ODDSPROB(B{row},ProtectedModel)", st.PERCENT),
    ])
    charts.chart(front, "M22:M32", title, charts.Data(sheet, "B5", steps + 1, [1, 2]),
                 charts.scale(budget, "#,##0", num_font=charts.SMALL | {"rotation": -30}),
                 charts.share_scale(say("Players done", "已完成的玩家")))
