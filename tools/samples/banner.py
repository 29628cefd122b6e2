"""A gacha banner with soft pity, hard pity and the 50/50."""

from . import allowed as ok
from . import charts, sources
from . import layout as ly
from . import styles as st
from .blocks import Blocks
from .layout import Answer, Column, Input
from .model import Sheet, Workbook

MOST_COPIES = 7
STEPS = 120  # fine enough to show the jump at soft pity

CURVE = "PITYCURVE(BaseRate,HardPity,SoftPity,Ramp)"


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Banner", "卡池"),
        say("What does the featured character cost?", "抽到 UP 角色要花多少？"),
        say("The rate climbs from soft pity on, and a lost 50/50 guarantees the next hit.",
            "从软保底起概率逐抽上升；歪了之后下一次必定是 UP。"),
        ly.PANELS,
    )
    ly.status(book, sheet)
    _inputs(book, sheet)
    _rates(book, sheet)
    _answers(book, sheet)
    _copies(book)
    _heat_map(book)
    _curves(book, sheet)


def _inputs(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    blocks = Blocks(book, sheet, "pity")
    curve = blocks.by_rows("B5", say("The banner", "卡池"), {
        "base": Input(say("Base rate", "每抽的基础概率"), "BaseRate", 0.006, ok.RARE),
        "soft": Input(say("Soft pity starts on pull", "软保底从第几抽开始"), "SoftPity", 74, ok.COUNT),
        "step": Input(say("From there, each pull adds", "此后每抽增加"), "Ramp", 0.06, ok.RARE),
        "hard": Input(say("Hard pity on pull", "第几抽必定出货"), "HardPity", 90, ok.COUNT),
    })
    blocks.row("B10", "featured",
               Input(say("A hit is the featured one", "出货时是 UP 的概率"), "", 0.5, ok.CHANCE))
    blocks.row("B11", "", Input(say("The same, after a loss", "歪了之后是 UP 的概率"), "", 1, ok.CHANCE))
    sheet.name("Featured", "D10:D11")
    price = 16 if book.is_chinese else 2
    blocks.row("B12", "", Input(say("Price of a pull", "每抽价格"), "PullPrice", price, ok.AMOUNT))
    player = blocks.by_rows("B14", say("The player", "玩家"), {
        "copies": Input(say("Copies wanted", "想要几个"), "Copies", 1, ok.COUNT),
        "pity": Input(say("Pulls since the last hit", "上次出货后抽了几次"), "Pity", 0, ok.COUNT),
        "losses": Input(say("Lost the last 50/50 (1 or 0)", "上次歪了（1 或 0）"), "Guaranteed", 0,
                        ok.FLAG),
    })
    blocks.row("B18", "", Input(say("Pulls saved up", "手头的抽数"), "Budget", 120, ok.COUNT))
    ly.model_cell(book, sheet, "F12:H12", "BannerModel", f"=PITYMODEL({curve},C10,Featured)",
                  say("the banner", "卡池"))
    ly.model_cell(book, sheet, "F13:H13", "Model", f"=PITYMODEL(BannerModel,{player})",
                  say("with the player", "卡池加玩家"))


def _rates(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    sheet.put("B20:D20", say("The overall rate to disclose", "需要公示的综合概率"),
              st.HEADER | st.LEFT)
    ly.wide_answers(sheet, "B21", [
        Answer(say("Any hit", "出货"), "OverallRate", f"=PITYRATE({CURVE})", st.FINE_PERCENT),
        Answer(say("The featured one", "UP 角色"), "FeaturedRate",
               f"=PITYRATE({CURVE},,Featured)", st.FINE_PERCENT),
    ])
    ly.header(sheet, "B24", [
        say("Solve for the base rate", "反推基础概率"), say("Target", "目标"), say("Base rate", "基础概率"),
    ])
    targets = [
        (Input(say("Overall rate", "综合概率"), "TargetRate", 0.018, ok.RARE), "SolvedBaseRate",
         "=PITYBASE(TargetRate,HardPity,SoftPity,Ramp)"),
        (Input(say("Pulls for the median player", "一般玩家（50%）的抽数"), "TargetMedian", 70,
               ok.FROM_ONE), "BaseForMedian", _solved(book, "TargetMedian", "50%")),
        (Input(say("Pulls for the 99% player", "99% 玩家的抽数"), "TargetVeryUnlucky", 150,
               ok.FROM_ONE), "BaseForVeryUnlucky", _solved(book, "TargetVeryUnlucky", "99%")),
    ]
    for row, (target, name, formula) in enumerate(targets, 25):
        sheet.put(f"B{row}", target.label, st.LABEL)
        ly.single(sheet, f"C{row}", target)
        sheet.put(f"D{row}", formula, st.RESULT | st.FINE_PERCENT, name)
    sheet.put("B28:D32", say(
        "The pulls are for one featured copy, from no pity. #NUM! for the overall rate means that "
        "pity alone gives more. ", "抽数指从零垫起抽到一个 UP。综合概率一行出现 #NUM!，说明光靠保底就已超过目标。",
    ) + sources.banners(book), st.NOTE)


def _solved(book: Workbook, pulls: str, share: str) -> str:
    """ODDSSOLVE needs a range with one end that meets the target, and one that does not."""
    chance = f'ODDSPROB({pulls},PITYMODEL(BannerModel,"base",{{}}))'.format
    always, never = book.say("Any", "任意值均可"), book.say("None", "无法达到")
    return (f'=IF({chance(0)}>={share},"{always}",IF({chance(1)}<{share},"{never}",'
            f'ODDSSOLVE(BannerModel,"base",0,1,{pulls},{share})))')


def _answers(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    rows = [
        *ly.model_answers(book, "", st.HUNDREDTHS),
        Answer(say("Worst case", "最坏情况"), "WorstCase", "=ODDSINV(100%,Model)", st.WHOLE),
    ]
    titles = [say("For the copies wanted", "达到目标个数"), say("Pulls", "抽数"), say("Money", "金额")]
    ly.answers(sheet, "F5", titles, rows)
    for row in range(6, 6 + len(rows)):
        sheet.put(f"H{row}", f"=G{row}*PullPrice", st.NUMBER | st.HUNDREDTHS)
    sheet.name("MeanCost", "H6")
    ly.more_answers(sheet, "F11:H11", [
        Answer(say("Chance with the pulls saved up", "用手头抽数达成的概率"), "DoneOnBudget",
               "=ODDSPROB(Budget,Model)", st.PERCENT),
    ])
    ly.explanation(book, sheet, "J5:J13", "")


def _copies(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Copies", "个数"),
        say("The cost of each copy", "每多一个要花多少"),
        say("For the banner and the player of the first sheet.", "卡池和玩家状态取自第一张表。"),
        [80] + [105] * 6 + [130, 10, 370],
    )
    sheet.heights[5] = 38
    model = "I{row}"
    ly.table(sheet, "B5", MOST_COPIES, [
        Column(say("Copies", "个数"), "{n}", st.WHOLE),
        Column(say("Mean pulls", "期望抽数"), f"=ODDSEXP({model})", st.TENTHS, "MeanByCopies"),
        *(Column(say(f"Pulls, {share}% player", f"{share}% 玩家的抽数"),
                 f"=ODDSINV({share}%,{model})", st.WHOLE) for share in (50, 90, 99)),
        Column(say("Mean cost", "期望花费"), "=C{row}*PullPrice", st.WHOLE),
        Column(say("Cost, 99% player", "99% 玩家的花费"), "=F{row}*PullPrice", st.WHOLE),
    ])
    sheet.name("MostPulls", f"F{5 + MOST_COPIES}")
    sheet.put("I5", say("Model", "模型"), st.HEADER | st.RIGHT)
    for row in range(6, 6 + MOST_COPIES):
        ly.folded_model(book, sheet, f"I{row}", f'=PITYMODEL(Model,"copies",B{row})')
    sheet.name("ModelByCopies", ly.below("I5", MOST_COPIES))
    ly.sentence(book, sheet, "K5:K12", f"=ODDSINFO(I{5 + MOST_COPIES})")
    charts.chart(
        sheet, "B14:I28", say("Cost in money", "花费金额"),
        charts.Data(sheet, "B5", MOST_COPIES, [5, 6]), charts.categories(say("Copies", "个数")),
        charts.scale(say("Money", "金额"), "#,##0"), charts.COLUMNS,
    )


def _heat_map(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Heat map", "热力图"),
        say("The overall rate, by base rate and soft pity", "综合概率随基础概率和软保底的变化"),
        say("Hard pity and the climb are those of the first sheet.", "硬保底和递增概率取自第一张表。"),
        [140] + [85] * 9,
    )
    rates = [0.003, 0.004, 0.005, 0.006, 0.007, 0.008, 0.01, 0.012, 0.015, 0.02]
    ly.heat_map(
        sheet, "B5",
        Input(say("Base rate", "基础概率"), "MapBaseRates", [*rates], ok.RARE),
        Input(say("Soft pity starts on pull", "软保底从第几抽开始"), "MapSoftPities",
              [40, 50, 55, 60, 65, 70, 74, 80, 85], ok.COUNT),
        Column(say("Overall rate", "综合概率"), "=PITYRATE(PITYCURVE({down},HardPity,{across},Ramp))",
               st.FINE_PERCENT, "MapOverallRates"),
    )


def _curves(book: Workbook, front: Sheet) -> None:
    say = book.say
    title = say("Chance of 1 to 7 copies", "抽到 1 至 7 个的概率")
    sheet = ly.page(
        book, say("Curves", "曲线"), title,
        say("They run to the 99% player's seventh copy.", "横轴延伸到 99% 的玩家抽到第 7 个为止。"),
        [100] * (MOST_COPIES + 1),
    )
    sheet.header_row = 5
    pulls = say("Pulls", "抽数")
    copies = range(1, MOST_COPIES + 1)
    ly.table(sheet, "B5", STEPS + 1, [
        ly.axis(pulls, "MostPulls", STEPS),
        *(Column(say(f"{k} copies" if k > 1 else "1 copy", f"{k} 个"),
                 f"=ODDSPROB($B{{row}},INDEX(ModelByCopies,{k}))", st.PERCENT) for k in copies),
    ])
    charts.chart(front, "F15:J32", title, charts.Data(sheet, "B5", STEPS + 1, copies),
                 charts.scale(pulls), charts.share_scale(say("Players done", "已达成的玩家")))
