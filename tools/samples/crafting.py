"""Honing, synthesis, a prize wheel, affix rolls, star force and protection."""

from collections.abc import Sequence

from . import allowed as ok
from . import charts, panel, sources
from . import layout as ly
from . import styles as st
from .blocks import Blocks
from .layout import Answer, Column, Input
from .model import Content, Workbook
from .panel import Panel

ROWS = 12
MOST_AFFIXES = 6
STARS = 25

# A table in B:G, single values in the three columns from I, and the panel from M.
TABLE = [75, 70, 75, 85, 60, 70]
SINGLES = [14, 150, 70, 82]

# Star force, from 0 stars: the chances in percent, and what divides the price.
STAR_SUCCESS = [95, 90, 85, 85, 80, 75, 70, 65, 60, 55, 50, 45, 40, 35, *[30] * 8, 3, 2, 1]
STAR_FAIL_DESTROY = [*[0] * 15, 3, 3, 3, 4, 4, 10, 10, 20, 30, 40]
STAR_FLOORS = [*range(16), 20]  # a failure drops no star here
STAR_DIVISORS = [*[2500] * 10, 40000, 22000, 15000, 11000, 7500, *[20000] * 10]
ITEM_LEVEL = 150


def build(book: Workbook) -> None:
    honing, synthesis = _honing(book), _synthesis(book)
    _wheel(book)
    _affixes(book)
    panel.curves(book, [honing, synthesis, _star_force(book), _protection(book)])
    book.title = book.say("Crafting", "养成与打造")


def _page(
    book: Workbook, topic: str, texts: tuple[str, str, str], table: Sequence[int] = TABLE,
    singles: Sequence[int] = SINGLES,
) -> Blocks:
    sheet = ly.page(book, *texts, [*table, *singles, *panel.WIDTHS])
    if sheet is book.sheets[0]:
        ly.status(book, sheet, "B3:O3")
    return Blocks(book, sheet, topic)


def _chances(label: str, name: str, percentages: Sequence[float]) -> Input:
    return Input(label, name, [each / 100 for each in percentages], ok.CHANCE)


def _budget(blocks: Blocks, corner: str, prefix: str, amount: int) -> str:
    budget = Input(blocks.book.say("Budget", "预算"), f"{prefix}Budget", amount, ok.AMOUNT)
    blocks.row(corner, "", budget)
    return budget.name


def _climb(book: Workbook, prefix: str, start: int, goal: int, levels: int) -> dict[str, Input]:
    level = ok.whole(0, levels)
    return {
        "from": Input(book.say("Present level", "现在是几级"), f"{prefix}From", start, level),
        "to": Input(book.say("Target level", "要升到几级"), f"{prefix}To", goal, level),
    }


def _honing(book: Workbook) -> Panel:
    say = book.say
    blocks = _page(book, "upgrade", (
        say("Honing", "精炼"), say("Honing, with a chance that rises", "越失败越容易成功的精炼"),
        say("Made-up figures. Each failure adds to the chance, up to a cap, and after enough of "
            "them the next attempt succeeds.", "数值是虚构的。每失败一次成功率就提高一些，直到上限；连续失败够多次后必定成功。"),
    ))
    success = [60, 45, 30, 15, 10, 10, 5, 3]
    blocks.levels("B5", ROWS)
    table = blocks.by_columns("C5", ROWS, {
        "success": _chances(say("Success", "初始"), "HoningSuccess", success),
        "step": _chances(say("Rises by", "每次失败"), "HoningStep", [each / 10 for each in success]),
        "cap": _chances(say("Up to", "最高"), "HoningCap", [min(100, 2 * each) for each in success]),
        "sure": Input(say("Fails", "保底"), "HoningSure", [3, 4, 6, 11, 14, 14, 25, 39], ok.COUNT),
        "cost": Input(say("Cost", "每次"), "HoningCost", [*range(200, 1000, 100)], ok.AMOUNT),
    })
    player = blocks.by_rows("I5", say("The player", "玩家"), _climb(book, "Honing", 0, 8, ROWS))
    side = Panel(book, blocks.sheet, "M", say("Total paid", "总花费"),
                 {"Honing": say("Rising", "递增加保底"), "Flat": say("Flat", "固定概率")},
                 "B20:K32")
    side.answers(st.WHOLE, _budget(blocks, "I8", "Honing", 40000))
    side.models(f"=UPGRADEMODEL({table},{player})",
                f"=UPGRADEMODEL(C6,HoningSuccess,G6,HoningCost,{player})")
    return side


def _synthesis(book: Workbook) -> Panel:
    say = book.say
    blocks = _page(book, "merge", (
        say("Synthesis", "合成"), say("Several gems make one of the next level", "几颗低级宝石合成一颗高级宝石"),
        say("Made-up figures. An attempt takes its pieces and its fee, and a failure gives some "
            "pieces back.", "数值是虚构的。每次合成消耗材料和手续费，失败时返还一部分材料。"),
    ))
    levels, level = 6, {"num_format": say('"Level "0', '0" 级"')}
    blocks.beside("B5", levels, Column(say("Makes", "合成到"), "{n}", st.LEFT | level))
    table = blocks.by_columns("C5", levels, {
        "success": _chances(say("Success", "成功"), "SynthesisSuccess", [80, 60, 40]),
        "inputs": Input(say("Takes", "消耗"), "SynthesisInputs", [3, 3, 3], ok.FROM_ONE),
        "kept": Input(say("Gives back", "返还"), "SynthesisKept", [1, 1, 1], ok.COUNT),
        "fee": Input(say("Fee", "每次"), "SynthesisFee", [0, 5, 20], ok.AMOUNT),
    })
    player = blocks.by_rows("I5", say("The player", "玩家"), {
        "price": Input(say("A piece of level 0", "一颗 0 级宝石"), "SynthesisPrice", 2, ok.AMOUNT),
    })
    blocks.sheet.put("B14:K15", say(
        "Percentiles and budgets need whole prices, and reach 5,000 times the common divisor of "
        "the price and the fees. The mean has no such limit.",
        "分位数和预算概率要求价格是整数，最多算到单价与手续费最大公约数的 5,000 倍。期望没有这个限制。",
    ), st.NOTE)
    side = Panel(book, blocks.sheet, "M", say("Total paid", "总花费"), {"Synthesis": ""}, "B17:K32")
    side.answers(st.TENTHS, _budget(blocks, "I7", "Synthesis", 400))
    side.models(f"=MERGEMODEL({table},{player})")
    return side


def _wheel(book: Workbook) -> None:
    say = book.say
    blocks = _page(book, "box", (
        say("Prize wheel", "转盘"), say("A wheel whose prizes do not come back", "抽走就不再出现的转盘"),
        say("Made-up figures. Each spin costs more, and the best prizes cannot come early.",
            "数值是虚构的。每转一次都更贵，大奖在前几次不会出。"),
    ), [150, 75, 75, 90], [14, 70, 80, 100, 97])
    prizes = say("Skin,Mount,Emote,Frame,Gems,Chest,Potion,Gold", "皮肤,坐骑,表情,头像框,宝石,宝箱,药水,金币")
    blocks.titles("B5", ROWS,
                  Input(say("Prize", "奖品"), "WheelPrizes", [*prizes.split(",")], ok.TEXT))
    table = blocks.by_columns("C5", ROWS, {
        "weights": Input(say("Weight", "抽中"), "WheelWeights", [5, 20, 50, 100, 150, 175, 200, 300],
                         ok.AMOUNT),
        "need": Input(say("Wanted", "想要"), "WheelNeed", [1, *[0] * 7], ok.FLAG),
        "earliest": Input(say("From spin", "第几次起"), "WheelEarliest", [5, 3, *[1] * 6], ok.FROM_ONE),
    })
    spin, chance = say("Spin", "第几次"), say("Chance", "已抽到")
    blocks.beside("G5", ROWS, Column(spin, "{n}", st.WHOLE))
    prices = blocks.by_columns("H5", ROWS, {
        "cost": Input(say("Price", "价格"), "WheelCost", [10, 30, 50, 100, 200, 400, 800, 1500],
                      ok.COUNT),
    })
    so_far = "SUM(H$7:H{row})+({n}-COUNT(H$7:H{row}))*INDEX(WheelCost,COUNT(WheelCost))"
    blocks.beside(
        "I5", ROWS,
        Column(say("Paid so far", "累计花费"), f'=IF({{n}}>COUNT(WheelWeights),"",{so_far})', st.WHOLE),
        Column(chance, '=IF(I{row}="","",ODDSPROB(G{row},BOXMODEL(WheelModel,"cost",1)))',
               st.PERCENT, "WheelChances"),
    )
    side = Panel(book, blocks.sheet, "L", say("Total paid", "总花费"), {"Wheel": ""}, "B20:J32")
    side.answers(st.TENTHS)
    side.models(f"=BOXMODEL({table},{prices})")
    charts.chart(blocks.sheet, side.rest(), say("Wanted prizes won, by spin", "各次之后已抽到的概率"),
                 charts.Data(blocks.sheet, "G6", ROWS, [3]), charts.categories(spin),
                 charts.share_scale(chance), charts.COLUMNS)


def _affixes(book: Workbook) -> None:
    say = book.say
    blocks = _page(book, "box", (
        say("Affixes", "词条"), say("How many rerolls for the affixes that I want?", "洗出想要的词条要几次？"),
        say("Made-up figures. An item draws its affixes by weight, and none twice.",
            "数值是虚构的。装备按权重抽取词条，同一词条不会出现两次。"),
    ), [180, 100, 100], [14, 190, 80, 87])
    sheet = blocks.sheet
    names = say("Crit rate,Crit damage,Attack %,Health %,Defence %,Speed,Attack,Health,Defence",
                "暴击率,暴击伤害,攻击百分比,生命百分比,防御百分比,速度,攻击,生命,防御")
    blocks.titles("B5", ROWS, Input(say("Affix", "词条"), "AffixNames", [*names.split(",")], ok.TEXT))
    table = blocks.by_columns("C5", ROWS, {
        "weights": Input(say("Weight", "抽中"), "AffixWeights", [3, 3, 4, 4, 4, 4, 6, 6, 6],
                         ok.AMOUNT),
        "need": Input(say("Wanted", "想要"), "AffixNeed", [1, 1, *[0] * 7], ok.FLAG),
    })
    lines, chance = say("Affixes on an item", "一件装备的词条数"), say("Chance", "概率")
    ly.inputs(sheet, "F5", say("The item", "装备"), span=2,
              rows=[Input(lines, "AffixLines", 4, ok.whole(1, ROWS))])
    ly.table(sheet, "F8", MOST_AFFIXES, [
        Column(lines, "{n}", st.WHOLE), Column(chance, "=ODDSPROB(F{row},AffixModel)", st.PERCENT),
    ])
    side = Panel(book, sheet, "J", say("Rerolls", "洗练次数"), {"Reroll": ""}, "B20:H32")
    side.answers(st.TENTHS)
    side.line(Answer(say("Chance on one item", "一次就洗出的概率"), "AffixChance",
                     "=ODDSPROB(AffixLines,AffixModel)", st.FINE_PERCENT))
    for prefix, title, formula in (
        ("Affix", say("One item's draws", "一件装备"), f"=BOXMODEL({table})"),
        ("Reroll", say("Rerolls", "反复洗练"), '=DROPMODEL("rate",AffixChance)'),
    ):
        side.designs = {prefix: title}
        side.models(formula, rows=5)
    charts.chart(sheet, side.rest(), say("All the wanted affixes on one item", "一次洗出全部目标词条的概率"),
                 charts.Data(sheet, "F8", MOST_AFFIXES), charts.categories(lines),
                 charts.scale(chance, "0%"), charts.COLUMNS)


def _star_price(star: int) -> int:
    growth: float = (star + 1) ** (1 if star < 10 else 2.7)
    return 100 * round(ITEM_LEVEL**3 * growth / STAR_DIVISORS[star] + 10)


def _star_force(book: Workbook) -> Panel:
    say = book.say
    blocks = _page(book, "upgrade", (
        say("Star force", "星之力"), say("Star force, at real prices", "按真实价格算星之力"),
        say("Prices run to billions, so percentiles take each payment to a multiple of the unit. "
            "That does not move the mean.", "花费动辄上百亿，所以算分位数时把每笔花费取整到计价单位的倍数；期望不受影响。"),
    ), [75, 65, 85, 90, 95], [14, 140, 70, 120])
    drops = [0 if star in STAR_FLOORS else 100 - STAR_FAIL_DESTROY[star] for star in range(STARS)]
    blocks.levels("B5", STARS)
    table = blocks.by_columns("C5", STARS, {
        "success": _chances(say("Success", "成功"), "StarSuccess", STAR_SUCCESS),
        "fail_down": _chances(say("Fail: drop", "掉星"), "StarFailDown", drops),
        "fail_destroy": _chances(say("Fail: destroy", "损毁"), "StarFailDestroy", STAR_FAIL_DESTROY),
        "cost": Input(say("Mesos", "金币"), "StarCost", [*map(_star_price, range(STARS))], ok.AMOUNT),
    })
    player = blocks.by_rows("H5", say("Settings", "设置"), _climb(book, "Star", 12, 22, STARS) | {
        "mercy": Input(say("Sure after drops", "连掉几次后必成"), "StarMercy", 2, ok.whole(0, 10)),
        "restart": Input(say("A spare starts at", "损毁后从几星开始"), "StarRestart", 12,
                         ok.whole(0, STARS)),
        "replace": Input(say("Price of a spare", "备用装备的价格"), "StarReplace", 500000000, ok.AMOUNT),
        "unit": Input(say("Round payments to", "花费取整到"), "StarUnit", 10000000, ok.FROM_ONE),
    })
    blocks.sheet.put("H14:J20", sources.star_force(book), st.NOTE)
    side = Panel(book, blocks.sheet, "L", say("Mesos", "金币"), {"Star": ""}, "H23:N32",
                 say('#,##0,,"M"', '#,##0,,"百万"'))
    side.answers(st.WHOLE, _budget(blocks, "H12", "Star", 20000000000))
    side.models(f"=UPGRADEMODEL({table},{player})")
    return side


def _protection(book: Workbook) -> Panel:
    say = book.say
    blocks = _page(book, "upgrade", (
        say("Protection", "保护"), say("Where does protection pay?", "哪几级值得用保护？"),
        say("Made-up figures. A protected failure keeps the level. The player buys protection "
            "wherever it lowers the mean cost.", "数值是虚构的。使用保护后失败不掉级、不损毁；只在能降低期望花费的等级购买。"),
    ), [70, 62, 80, 90, 50, 68, 50], [10, 130, 70, 71])
    prices: list[Content] = [None, None, 300, 300, 400, 1500, 900, 1200]
    blocks.levels("B5", ROWS)
    blocks.by_columns("C5", ROWS, {
        "success": _chances(say("Success", "成功"), "ProtectSuccess",
                            [95, 90, 80, 70, 60, 50, 40, 30]),
        "fail_down": _chances(say("Fail: drop", "掉级"), "ProtectFailDown",
                              [0, 0, 100, 100, 100, 90, 80, 70]),
        "fail_destroy": _chances(say("Fail: destroy", "损毁"), "ProtectFailDestroy",
                                 [0, 0, 0, 0, 0, 10, 20, 30]),
        "cost": Input(say("Cost", "每次"), "ProtectCost", [*range(50, 450, 50)], ok.AMOUNT),
        "protect": Input(say("Protect", "保护"), "ProtectPrice", prices, ok.AMOUNT),
    })
    buy, skip = say("Yes", "买"), say("No", "不买")
    choice = f'IF(INDEX(UPGRADEPLAN(ProtectModel),{{n}},1)=1,"{buy}","{skip}")'
    blocks.beside("H5", ROWS, Column(say("Buy?", "结论"), f'=IF(C{{row}}="","",{choice})', st.RESULT,
                                     "ProtectChoices"))
    ly.when(blocks.sheet, f"H7:H{6 + ROWS}", f'H7="{buy}"', st.GOOD)
    player = blocks.by_rows("J5", say("The player", "玩家"), {
        "replace": Input(say("A new item", "重买一件的价格"), "ProtectReplace", 2000, ok.AMOUNT),
    })
    side = Panel(book, blocks.sheet, "N", say("Total paid", "总花费"),
                 {"Protect": say("Best plan", "最优方案"), "Bare": say("Never", "从不保护")},
                 "B20:L32")
    side.answers(st.WHOLE, _budget(blocks, "J7", "Protect", 15000))
    side.models(f"=UPGRADEMODEL(BareModel,G6:G{6 + ROWS})",
                f"=UPGRADEMODEL(C6:F{6 + ROWS},{player})")
    return side
