"""Two ways to cut the unlucky tail: shards from duplicates, and a spark after so many pulls."""

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, Input
from .model import Sheet, Workbook

PIECES = 12
PRICES = 12


def build(book: Workbook) -> None:
    _shards(book)
    _sparks(book)
    book.title = book.say("Shards and sparks", "碎片与井")


def _shards(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Shards", "碎片"),
        say("What should a piece cost in shards?", "一件该卖多少碎片？"),
        say("A duplicate turns into shards, and shards buy the missing pieces.",
            "重复的部件分解成碎片，碎片可以兑换缺少的部件。"),
        ly.PANELS,
    )
    ly.status(book, sheet)
    pieces = say("Boots Gloves Belt Helm Armour Sword", "靴子 手套 腰带 头盔 铠甲 长剑").split()
    ly.input_table(sheet, "B5", PIECES, [
        Input(say("Piece", "部件"), "Pieces", [*pieces], ok.TEXT),
        Input(say("Drop rate", "掉率"), "Rates", [0.1, 0.08, 0.06, 0.05, 0.03, 0.02], ok.RATE),
        Input(say("Owned (1)", "已有（1）"), "Owned", [None], ok.FLAG),
    ])
    ly.inputs(sheet, "B19", say("Settings", "设置"), span=2, rows=[
        ly.total_input(book),
        Input(say("Shards from a duplicate", "一件重复返还的碎片"), "Refund", 1, ok.COUNT),
        Input(say("Shards from every kill", "每次击杀赠送的碎片"), "Income", 0, ok.COUNT),
        Input(say("Price of a piece", "一件的兑换价格"), "ShardPrice", 20, ok.FROM_ONE),
        Input(say("Step between the chart's prices", "图中价格的间隔"), "PriceStep", 5, ok.FROM_ONE),
    ])
    model = "Rates,Total,Refund,{price},Owned,,Income"
    kills = say("Kills", "击杀次数")
    _compare(book, sheet, "", kills, [
        (say("Shards", "有碎片"), "SHARD", model.format(price="ShardPrice")),
        (say("None", "无碎片"), "COUPON", "Rates,Total,,Owned"),
    ])
    price = Column(say("Price in shards", "兑换价格"), "={n}*PriceStep", st.WHOLE)
    _against_price(book, sheet, "", price, kills, "SHARD", model)


def _sparks(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Sparks", "井"),
        say("How many pulls should a spark take?", "多少抽一井合适？"),
        say("Every so many pulls, the player may pick the wanted character.",
            "每抽满一定次数，玩家可以直接兑换想要的角色。"),
        ly.PANELS,
    )
    ly.inputs(sheet, "B5", say("The banner", "卡池"), span=2, rows=[
        Input(say("Rate of the wanted character", "目标角色的概率"), "PullRate", 0.007, ok.RARE),
        Input(say("Pulls for a spark", "一井的抽数"), "SparkPrice", 200, ok.FROM_ONE),
        Input(say("Copies wanted", "目标个数"), "Copies", 1, ok.FROM_ONE),
        Input(say("Step between the chart's prices", "图中抽数的间隔"), "SparkStep", 50, ok.FROM_ONE),
    ])
    model = "PITYCURVE(PullRate),,,Copies,,,{price}"
    pulls = say("Pulls", "抽数")
    _compare(book, sheet, "Spark", pulls, [
        (say("Spark", "有井"), "PITY", model.format(price="SparkPrice")),
        (say("None", "无井"), "DROP", "PullRate,,Copies"),
    ])
    price = Column(say("Pulls for a spark", "一井的抽数"), "={n}*SparkStep", st.WHOLE)
    _against_price(book, sheet, "Spark", price, pulls, "PITY", model)


def _compare(
    book: Workbook, sheet: Sheet, prefix: str, unit: str, designs: list[tuple[str, str, str]]
) -> None:
    """Two designs side by side, each a title, a family and its arguments."""
    (title, family, model), (plain_title, plain_family, plain_model) = designs
    rows = ly.percentiles(book, family, model, st.TENTHS)
    named = [Answer(each.label, prefix + each.name, each.formula, each.shown) for each in rows]
    ly.answers(sheet, "F5", [unit, title, plain_title], named)
    for row, each in enumerate(ly.percentiles(book, plain_family, plain_model, st.TENTHS), 6):
        sheet.put(f"H{row}", each.formula, st.NUMBER | each.shown, f"{prefix}{each.name}Without")
    ly.more_answers(sheet, "F10:H10", [
        Answer(book.say("The 99% player is spared", "99% 的玩家少花"), f"{prefix}Spared",
               "=1-G9/H9", st.PERCENT),
    ])
    ly.sentence(book, sheet, "J5:J12", f"={family}INFO({model})")


def _against_price(
    book: Workbook, sheet: Sheet, prefix: str, price: Column, unit: str, family: str, model: str
) -> None:
    say = book.say
    model = model.format(price="F{row}")
    ly.table(sheet, "F14", PRICES, [
        price,
        Column(say("Mean", "期望"), f"={family}EXP({model})", st.TENTHS, f"{prefix}MeanByPrice"),
        Column(say("99% player", "99% 玩家"), f"={family}INV(99%,{model})", st.WHOLE),
    ])
    charts.chart(
        sheet, f"J14:J{16 + PRICES}", say("The tail grows with the price", "价格越高，尾部越长"),
        charts.Data(sheet, "F14", PRICES, [1, 2]), charts.scale(price.label), charts.scale(unit),
        charts.MARKED_LINES,
    )
