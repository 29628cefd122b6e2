"""Calc's own what-if tools over our functions. An .xlsx cannot hold MULTIPLE.OPERATIONS."""

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Input
from .model import Sheet, Workbook

RATES = [0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1]
KILLS = [25, 50, 100, 200]


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("What if", "假设分析"),
        say("Goal Seek and MULTIPLE.OPERATIONS", "单变量求解与多重运算"),
        say("Calc's own tools work on LootOdds formulas. This file needs the add-in.",
            "Calc 自带的工具同样适用于 LootOdds 的公式。本文件需要安装插件。"),
        [115, 80, 80, 80, 80, 18, 460],
    )
    ly.status(book, sheet, "B3:H3")
    ly.inputs(sheet, "B5", say("A rare drop", "稀有掉落"), span=4, rows=[
        Input(say("Drop rate", "掉率"), "DropRate", 0.02, ok.RARE),
        Input(say("Copies needed", "所需个数"), "Need", 2, ok.FROM_ONE),
        Input(say("Kills", "击杀次数"), "Kills", 90, ok.COUNT),
        Input(say("Share of players who should be done", "希望完成的玩家比例"), "Goal", 0.9,
              ok.CHANCE),
    ])
    ly.wide_answers(sheet, "B10", span=4, rows=[
        Answer(say("Share of players who are done", "实际完成的玩家比例"), "Done",
               "=DROPPROB(Kills,DropRate,,Need)", st.FINE_PERCENT),
        Answer(say("The rate that meets the goal, by DROPRATE", "达到目标所需的掉率（DROPRATE）"),
               "SolvedRate", "=DROPRATE(Goal,Kills,Need)", st.FINE_PERCENT),
    ])
    ly.sentence(book, sheet, "H5:H7", "=DROPINFO(DropRate,,Need)")
    ly.sentence(book, sheet, "H8:H11", say(
        '="Choose Tools > Goal Seek. Formula cell: F10. Target value: "&Goal&". Variable cell: F6. '
        'It searches for the rate that DROPRATE gives in F11."',
        '="选择 工具 > 单变量求解。公式单元格：F10；目标值："&Goal&"；可变单元格：F6。'
        '它搜索到的就是 DROPRATE 在 F11 直接给出的掉率。"',
    ), say("Try Goal Seek", "试试单变量求解"))
    _operations(book, sheet)


def _operations(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    rate, done = say("Drop rate", "掉率"), say("Players done", "已完成的玩家")
    sheet.put("B13", say("Data > Multiple Operations: F10, by rate and kills",
                         "数据 > 多重运算：F10 随掉率和击杀次数的变化"), st.SECTION)
    ly.heat_map(
        sheet, "B14", Input(rate, "MapRates", [*RATES], ok.CHANCE),
        Input(say("Kills", "击杀次数"), "MapKills", [*KILLS], ok.COUNT),
        ly.Column(done, "=MULTIPLE.OPERATIONS($F$10,$F$6,{down},$F$8,{across})", st.PERCENT,
                  "MapDone"),
    )
    charts.chart(
        sheet, f"H13:H{19 + len(RATES)}", say("A line for each number of kills", "每条线对应一个击杀次数"),
        charts.Data(sheet, "B15", len(RATES), range(1, len(KILLS) + 1)), charts.scale(rate, "0%"),
        charts.share_scale(done), charts.MARKED_LINES,
    )
