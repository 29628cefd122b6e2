"""Four mechanics that no family has, each as a table of rules, with a simulation beside it."""

import re
from dataclasses import dataclass

from . import allowed as ok
from . import layout as ly
from . import panel, sources
from . import styles as st
from .blocks import Blocks
from .layout import Answer, Input, offset
from .model import Content, Sheet, Workbook
from .panel import Panel

RULES = 6
VALUES = 12
VALUES_ROW = 16  # the first value's

# The Chinese workbook has Chinese counters and constants.
WORDS = {
    "pull": "抽卡", "next": "计数", "wanted": "目标", "rate": "概率", "price": "价格",
    "base5": "五星基础", "soft5": "五星起点", "step5": "五星递增", "since5": "五星已垫", "fives": "五星数",
    "base4": "四星基础", "soft4": "四星起点", "step4": "四星递增", "since4": "四星已垫", "fours": "四星数",
    "batch": "连抽数", "place": "本轮已抽", "seen": "本轮已出", "rares": "稀有数",
    "stage": "阶段", "stages": "阶段数", "got": "已得",
    "cards": "总数", "guard": "重复上限", "refund": "分解所得", "scrap": "普通所得", "own": "已有",
    "repeats": "连续重复", "dust": "粉尘",
}


@dataclass(frozen=True)
class Mechanic:
    """A value's `name` is its name in the rules, and its label a remark."""

    prefix: str
    title: str
    question: str
    remark: str
    unit: str
    rules: list[tuple[str, str, str, str]]
    values: list[Input]
    done: str
    answers: list[Answer]
    cost: str = "1"
    widths: tuple[int, ...] = (85, 120, 240, 305)


def build(book: Workbook) -> None:
    panels = [_sheet(book, each(book)) for each in (_coupled, _floor, _step_up, _dust)]
    panel.curves(book, panels)
    book.title = book.say("Rules of your own", "自定义规则")


def _coupled(book: Workbook) -> Mechanic:
    say = book.say
    return Mechanic(
        "Coupled", say("Coupled rarities", "多稀有度"),
        say("Two rarities, each with its own pity", "两种稀有度，各有各的保底"),
        say("A five-star pushes a four-star to the next pull. ", "出五星会把四星挤到下一抽。")
        + sources.pity(book), say("Pulls", "抽数"),
        rules=[
            ("pull", "", "MIN(1, base5 + step5 * MAX(0, since5 + 2 - soft5))",
             "fives = fives + 1; since5 = 0; since4 = MIN(since4 + 1, 20)"),
            ("pull", "", "MIN(rest, base4 + step4 * MAX(0, since4 + 2 - soft4))",
             "fours = fours + 1; since4 = 0; since5 = since5 + 1"),
            ("pull", "", "", "since5 = since5 + 1; since4 = MIN(since4 + 1, 20)"),
        ],
        values=[
            Input(say("Base rate of a five-star", "五星的基础概率"), "base5", 0.006, ok.RARE),
            Input(say("It rises from this pull on", "从第几抽开始上升"), "soft5", 74, ok.FROM_ONE),
            Input(say("by this much a pull", "每抽上升多少"), "step5", 0.06, ok.RARE),
            Input(say("Base rate of a four-star", "四星的基础概率"), "base4", 0.051, ok.CHANCE),
            Input(say("It rises from this pull on", "从第几抽开始上升"), "soft4", 9, ok.whole(1, 20)),
            Input(say("by this much a pull", "每抽上升多少"), "step4", 0.51, ok.CHANCE),
            Input(say("Five-stars wanted", "想要几个五星"), "wanted", 1, ok.FROM_ONE),
            Input(say("Counter: pulls since a five-star", "计数器：上个五星之后的抽数"), "since5", 0,
                  ok.COUNT),
            Input(say("Counter: pulls since a four-star, up to 20", "计数器：上个四星之后的抽数，最多记到 20"),
                  "since4", 0, ok.whole(0, 20)),
            Input(say("Counter: five-stars", "计数器：五星个数"), "fives", 0, ok.COUNT),
            Input(say("Counter: four-stars", "计数器：四星个数"), "fours", 0, ok.COUNT),
        ],
        done="fives >= wanted",
        answers=[
            Answer(say("Four-stars on the way", "期间得到的四星个数"), "FoursGained",
                   'RULESMEAN("fours",{})', st.HUNDREDTHS),
            Answer(say("Overall rate of five-stars", "五星综合概率"), "FiveRate",
                   'RULESRATE("fives",{})', st.FINE_PERCENT),
            Answer(say("Overall rate of four-stars", "四星综合概率"), "FourRate",
                   'RULESRATE("fours",{})', st.FINE_PERCENT),
        ],
    )


def _floor(book: Workbook) -> Mechanic:
    say = book.say
    return Mechanic(
        "Floor", say("Ten-pull floor", "十连保底"),
        say("At least one rare in every ten-pull", "每次十连至少一个稀有"),
        say("A made-up banner. The last pull of ten is a rare if the nine before it had none.",
            "卡池是虚构的。十连的前九抽都没出稀有时，第十抽必定是稀有。"), say("Pulls", "抽数"),
        rules=[
            ("pull", "AND(place = batch - 1, seen = 0)", "", "rares = rares + 1"),
            ("pull", "", "rate", "rares = rares + 1; seen = 1"),
            ("next", "", "", "place = MOD(place + 1, batch); seen = IF(place = 0, 0, seen)"),
        ],
        values=[
            Input(say("Chance of a rare", "稀有的概率"), "rate", 0.08, ok.CHANCE),
            Input(say("Pulls bought together", "一次连抽几下"), "batch", 10, ok.whole(1, 100)),
            Input(say("Rares wanted", "想要几个稀有"), "wanted", 5, ok.FROM_ONE),
            Input(say("Counter: pulls made of this ten", "计数器：这次十连已经抽了几下"), "place", 0,
                  ok.COUNT),
            Input(say("Counter: 1 once this ten has had a rare", "计数器：这次十连出过稀有则为 1"), "seen", 0,
                  ok.FLAG),
            Input(say("Counter: rares", "计数器：稀有个数"), "rares", 0, ok.COUNT),
        ],
        done="AND(rares >= wanted, place = 0)",
        answers=[
            Answer(say("Overall rate of rares", "稀有的综合概率"), "OverallRate",
                   'RULESRATE("rares",{})', st.FINE_PERCENT),
        ],
        widths=(85, 260, 100, 305),
    )


def _step_up(book: Workbook) -> Mechanic:
    say = book.say
    return Mechanic(
        "StepUp", say("Step-up banner", "阶梯卡池"),
        say("Each step has its own price and rate", "每一阶的价格和概率都不同"),
        say("A made-up banner. After the last step it starts again.", "卡池是虚构的。抽完最后一阶，再从第一阶开始。"),
        say("Total paid", "总花费"),
        rules=[
            ("pull", "", "INDEX(rate, stage)", "got = got + 1"),
            ("next", "", "", "stage = MOD(stage, stages) + 1"),
        ],
        values=[
            Input(say("Chance, by step", "各阶的概率"), "rate", [0.05, 0.1, 0.3], ok.CHANCE),
            Input(say("Price, by step", "各阶的价格"), "price", [100, 200, 300], ok.COUNT),
            Input(say("Steps in a lap", "一轮有几阶"), "stages", 3, ok.FROM_ONE),
            Input(say("Copies wanted", "想要几个"), "wanted", 2, ok.FROM_ONE),
            Input(say("Counter: the next step", "计数器：下一阶"), "stage", 1, ok.FROM_ONE),
            Input(say("Counter: copies", "计数器：已得个数"), "got", 0, ok.COUNT),
        ],
        done="got >= wanted",
        cost="INDEX(price, stage)",
        answers=[
            Answer(say("Copies a step, in the long run", "长期平均每阶得到的个数"), "OverallRate",
                   'RULESRATE("got",{})', st.FINE),
        ],
        widths=(85, 115, 135, 130, 65, 65, 155),
    )


def _dust(book: Workbook) -> Mechanic:
    say = book.say
    return Mechanic(
        "Dust", say("Duplicates and dust", "防重复与粉尘"),
        say("Duplicate protection, and dust for the rest", "防重复，缺的用粉尘合成"),
        say("A made-up set. The player crafts all the missing cards as soon as the dust is enough.",
            "数值是虚构的。粉尘一够，玩家就把缺的卡全部合成出来。"), say("Packs", "卡包数"),
        rules=[
            ("pull", "", "rate * IF(repeats >= guard, 1, 1 - own / cards)",
             "own = own + 1; repeats = 0"),
            ("pull", "repeats < guard", "rate * own / cards",
             "dust = dust + refund; repeats = repeats + 1"),
            ("pull", "", "", "dust = dust + scrap"),
        ],
        values=[
            Input(say("Chance that a pack holds a card of the set", "一包开出这套卡的概率"), "rate", 0.1,
                  ok.CHANCE),
            Input(say("Cards in the set", "这套卡有几张"), "cards", 8, ok.FROM_ONE),
            Input(say("After this many duplicates in a row, a new card", "连续重复几次之后必出新卡"), "guard",
                  1, ok.COUNT),
            Input(say("Dust from a duplicate", "一张重复卡分解出的粉尘"), "refund", 4, ok.COUNT),
            Input(say("Dust from any other pack", "其余卡包给的粉尘"), "scrap", 1, ok.COUNT),
            Input(say("Dust to craft a card", "合成一张所需的粉尘"), "price", 16, ok.FROM_ONE),
            Input(say("Counter: cards owned", "计数器：已有几张"), "own", 0, ok.COUNT),
            Input(say("Counter: duplicates in a row", "计数器：连续重复的次数"), "repeats", 0, ok.COUNT),
            Input(say("Counter: dust", "计数器：粉尘"), "dust", 0, ok.COUNT),
        ],
        done="dust >= price * (cards - own)",
        answers=[
            Answer(say("Cards opened, not crafted", "开包得到（而非合成）的张数"), "Opened",
                   'RULESMEAN("own",{})', st.HUNDREDTHS),
        ],
    )


def _worded(book: Workbook, text: str) -> str:
    """In the workbook's language."""
    return re.sub(r"[a-z]\w*", lambda word: book.say(word[0], WORDS.get(word[0], word[0])), text)


def _sheet(book: Workbook, mechanic: Mechanic) -> Panel:
    widths = [*mechanic.widths, *panel.WIDTHS]
    sheet = ly.page(book, mechanic.title, mechanic.question, mechanic.remark, widths)
    last = len(mechanic.widths) - 1  # the inputs' last column, counted from B
    if sheet is book.sheets[0]:
        ly.status(book, sheet, f"B3:{offset('B3', 0, len(widths) - 1)}")
    key = Blocks(book, sheet, "rules").key
    _rules(book, sheet, mechanic, last)
    _values(book, sheet, mechanic, last)
    for row, name, text in ((12, "done", mechanic.done), (13, "cost", mechanic.cost)):
        sheet.put(f"B{row}", key(name), st.KEY)
        sheet.put(f"C{row}:{offset(f'B{row}', 0, last)}", _worded(book, text),
                  st.INPUT | st.TEXT | st.LEFT, mechanic.prefix + name.title())
    column = offset("B1", 0, last + 2).removesuffix("1")
    side = Panel(book, sheet, column, mechanic.unit, {mechanic.prefix: ""})
    _answers(side, mechanic)
    parts = f'"{key("rules")}",{mechanic.prefix}Rules,"{key("values")}",{mechanic.prefix}Values'
    side.models(f"=RULESMODEL({parts},B12:C13)", rows=5)
    return side


def _rules(book: Workbook, sheet: Sheet, mechanic: Mechanic, last: int) -> None:
    say = book.say
    labels = [say("Roll", "判定"), say("If", "条件"), say("Chance", "概率"), say("Then", "结果")]
    rules = [*mechanic.rules, *[("",) * 4] * (RULES - len(mechanic.rules))]
    typed = st.INPUT | st.TEXT | st.LEFT | {"text_wrap": True}
    for down, texts in enumerate([labels, *rules]):
        if down and max(map(len, texts)) > 30:
            sheet.heights[5 + down] = 38
        for across, text in enumerate(texts):
            end = offset("B5", down, last if across == 3 else across)
            cells = f"{offset('B5', down, across)}:{end}"
            sheet.put(cells, _worded(book, text) if down else text,
                      typed if down else st.HEADER | st.LEFT)
    sheet.name(f"{mechanic.prefix}Rules", f"B6:E{5 + RULES}")
    sheet.put(f"B31:{offset('B32', 0, last)}", say(
        "A try makes the rolls from the top. Of a roll's rows whose If holds, at most one happens, "
        "and a blank chance takes what is left. Every name must stand in the values.",
        "每一次都从上到下依次判定。同一个判定里，满足条件的行至多发生一个；概率留空表示取剩下的全部。"
        "用到的名字都要写进变量表。",
    ), st.NOTE | {"valign": "vcenter"})


def _values(book: Workbook, sheet: Sheet, mechanic: Mechanic, last: int) -> None:
    """A list has the columns that the sheet has beyond the rules' four, and one value has one."""
    say, prefix = book.say, mechanic.prefix
    room = last - 1 if last > 3 else 1
    corner = f"B{VALUES_ROW}"
    sheet.heights[VALUES_ROW - 2] = 8
    sheet.put(f"{offset(corner, -1)}:{offset(corner, -1, last)}",
              say("Values: constants, and where the counters start", "变量表：常数，以及计数器的初始值"),
              st.HEADER | st.LEFT)
    spare = Input("", "", None, ok.NUMBER)
    for down, each in enumerate([*mechanic.values, *[spare] * (VALUES - len(mechanic.values))]):
        values: list[Content] = each.value if isinstance(each.value, list) else [each.value]
        cells = f"{offset(corner, down, 1)}:{offset(corner, down, room if values[1:] else 1)}"
        ly.yellow(sheet, offset(corner, down), [_worded(book, each.name)], ok.TEXT)
        ly.yellow(sheet, cells, values, each.allowed)
        sheet.put(offset(corner, down, room + 1), each.label, st.REMARK | st.LEFT)
        if each.name:
            sheet.name(f"{prefix}_{each.name}", cells)
    sheet.name(f"{prefix}Values", f"{corner}:{offset(corner, VALUES - 1, room)}")
    for down, each in enumerate([
        Input(say("Players to simulate", "模拟人数"), f"{prefix}Runs", 2000, ok.RUNS),
        Input(say("Seed of the simulation", "模拟的随机种子"), f"{prefix}Seed", 1, ok.COUNT),
    ], VALUES + 1):
        ly.single(sheet, offset(corner, down, 1), each)
        sheet.put(offset(corner, down, 2), each.label, st.REMARK | st.LEFT)
    sheet.heights[VALUES_ROW + VALUES] = 8


def _answers(side: Panel, mechanic: Mechanic) -> None:
    say, prefix = side.book.say, mechanic.prefix
    simulated = f"=INDEX(ODDSSIM({prefix}Runs,{prefix}Seed,{prefix}Model),1,{{}})".format
    mean, *players = ly.model_answers(side.book, prefix, st.HUNDREDTHS)
    side.header(say("Simulated", "模拟"), say("Exact", "精确"))
    side.line(Answer(mean.label, f"{prefix}Simulated", simulated(1), st.HUNDREDTHS), mean)
    side.line(Answer(say("Standard error", "标准误"), f"{prefix}StandardError", simulated(2),
                     st.HUNDREDTHS), Answer("", "", "–", {}))
    for each in players:
        side.line(each)
    for each in mechanic.answers:
        formula = "=" + _worded(side.book, each.formula).format(f"{prefix}Model")
        side.line(Answer(each.label, prefix + each.name, formula, each.shown))
