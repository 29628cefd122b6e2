"""Three questions from design interviews, each worked by hand in two ways beside one cell."""

import itertools

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, Input
from .model import Sheet, Workbook

MOST_PIECES = 10

# Two tables of working, in B:E and G:J, and the sentence and chart in L.
WIDTHS = [110, 105, 105, 105, 18, 110, 105, 105, 105, 18, 345]


def build(book: Workbook) -> None:
    say = book.say
    _equal_pieces(book, "Equal", 5, 1, say("Five equal pieces", "五件等概率"), say(
        "A boss always drops one of five equally likely pieces. How many kills for all five?",
        "首领每次必掉五件中的一件，概率相同。集齐平均要打几次？",
    ))
    _unequal_pieces(book)
    _equal_pieces(book, "Rare", 3, 0.1, say("10% drop chance", "10% 掉率"), say(
        "One kill in ten drops one of three equally likely pieces. How many kills for all three?",
        "首领有 10% 的概率掉落三件中的一件，三件概率相同。集齐平均要打几次？",
    ))
    book.sheets.sort(key=lambda sheet: not sheet.charts)  # the problems, and then their data
    book.title = say("Interview problems", "面试题")


def _page(book: Workbook, title: str, question: str) -> Sheet:
    sheet = ly.page(book, title, title, question, WIDTHS)
    if sheet is book.sheets[0]:
        ly.status(book, sheet, "B3:L3")
    sheet.heights[12] = 38
    return sheet


def _results(book: Workbook, sheet: Sheet, prefix: str, mean: str, fraction: str) -> None:
    """Leaves G8 and G9 for the two workings."""
    say = book.say
    sheet.put("G5:J5", say("Mean kills", "期望击杀次数"), st.HEADER | st.LEFT)
    _result(sheet, 6, Answer(say("In one cell", "一个公式"), f"{prefix}Mean", mean, st.FINE))
    exact = Answer(say("As an exact fraction", "精确分数"), f"{prefix}Fraction", fraction, {})
    _result(sheet, 7, exact)


def _result(sheet: Sheet, row: int, answer: Answer) -> None:
    sheet.put(f"G{row}:H{row}", answer.label, st.LABEL)
    sheet.put(f"I{row}:J{row}", answer.formula, st.RESULT | answer.shown, answer.name)


def _equal_pieces(
    book: Workbook, prefix: str, pieces: int, chance: float, title: str, question: str
) -> None:
    say = book.say
    sheet = _page(book, title, question)
    n, p = f"{prefix}Pieces", f"{prefix}Chance"
    ly.inputs(sheet, "B5", say("The boss", "首领"), span=3, rows=[
        Input(say(f"Pieces, n (1 to {MOST_PIECES})", f"部件数 n（1 至 {MOST_PIECES}）"), n, pieces,
              ok.whole(1, MOST_PIECES)),
        Input(say("Chance that a kill drops one, p", "每次击杀掉落的概率 p"), p, chance, ok.CHANCE),
    ])

    def row(formula: str) -> str:
        return f'=IF({{n}}>{n},"",{formula})'

    def checked(formula: str) -> str:
        return f"=IF({n}>{MOST_PIECES},NA(),{formula})"  # the tables would be too short

    last = 12 + MOST_PIECES
    subsets, stages = say("By inclusion-exclusion", "容斥原理"), say("By stages", "分阶段")
    sheet.put("B11", subsets, st.SECTION)
    ly.table(sheet, "B12", MOST_PIECES, [
        Column(say("Subset of k", "子集大小 k"), row("{n}"), st.WHOLE),
        Column(say("Subsets,\nC(n,k)", "子集数 C(n,k)"), row(f"COMBIN({n},{{n}})"), st.WHOLE),
        Column(say("Wait for any, n/(kp)", "出任意一件 n/(kp)"), row(f"{n}/({{n}}*{p})"), st.FINE),
        Column(say("Term, signs alternating", "正负交替的项"),
               row("(-1)^({n}+1)*C{row}*D{row}"), st.FINE),
    ])
    sheet.put("G11", stages, st.SECTION)
    ly.table(sheet, "G12", MOST_PIECES, [
        Column(say("New piece k", "第 k 件新部件"), row("{n}"), st.WHOLE),
        Column(say("Its chance, p(n−k+1)/n", "概率 p(n−k+1)/n"),
               row(f"{p}*({n}-{{n}}+1)/{n}"), st.PERCENT),
        Column(say("Wait, 1/chance", "等待次数 1/概率"), row("1/H{row}"), st.FINE),
        Column(say("Kills so far", "累计次数"), row("SUM(I$13:I{row})"), st.FINE),
    ])

    # The chart's points stop at the last piece, and each piece has the rate p out of n.
    points = ly.page(book, title + say(", data", "（数据）"), title,
                     say("The chart's points, and the rates for the fraction.",
                         "图表的数据点，以及求分数所用的掉率。"), [130, 130, 170])
    owned, kills = say("Pieces owned", "已有部件数"), say("Mean kills", "期望击杀次数")
    ly.table(points, "B5", MOST_PIECES, [
        Column(owned, f"=MIN({{n}},{n})", st.WHOLE),
        Column(kills, f"=PACKEXP({n},1,0,B{{row}},{p})", st.FINE),
        Column(say("Rate out of n", "掉率（满值 n）"), row(p), st.GENERAL, f"{prefix}Rates"),
    ])
    fraction = checked(f"COUPONFRACTION({prefix}Rates,{n})")
    _results(book, sheet, prefix, f"=PACKEXP({n},,,,{p})", fraction)
    _result(sheet, 8, Answer(subsets, f"{prefix}BySubsets", checked(f"SUM(E13:E{last})"), st.FINE))
    _result(sheet, 9, Answer(stages, f"{prefix}ByStages", checked(f"SUM(I13:I{last})"), st.FINE))
    ly.sentence(book, sheet, "L5:L9", f"=PACKINFO({n},,,,{p})")
    charts.chart(
        sheet, f"L11:L{last}", say("The last piece is the slowest", "最后一件最难出"),
        charts.Data(points, "B5", MOST_PIECES),
        charts.scale(owned, major_unit=1), charts.scale(kills), charts.MARKED_LINES,
    )


def _unequal_pieces(book: Workbook) -> None:
    say = book.say
    sheet = _page(book, "30-30-40", say(
        "A boss drops piece A, B or C, with chances of 30%, 30% and 40%. How many kills for all?",
        "首领掉落 A、B、C 三件之一，掉率为 30%、30%、40%。集齐平均要打几次？",
    ))
    ly.inputs(sheet, "B5", say("Drop rates", "掉率"), span=3, rows=[
        Input(piece, "", rate, ok.CHANCE) for piece, rate in zip("ABC", (0.3, 0.3, 0.4))
    ])
    sheet.name("Rates", "E6:E8")
    _results(book, sheet, "Unequal", "=COUPONEXP(Rates)", "=COUPONFRACTION(Rates)")
    _by_subsets(book, sheet)
    _by_order(book, sheet)
    ly.sentence(book, sheet, "L5:L9", "=COUPONINFO(Rates)")

    sheet.put("G20", say("When each piece comes", "各部件第几个到手"), st.SECTION)
    places = [say("First", "第一件"), say("Second", "第二件"), say("Last", "最后一件")]
    ly.table(sheet, "G21", 3, [
        Column(say("Piece", "部件"), "=INDEX($B$6:$B$8,{n})", st.LEFT),
        *(Column(place, f"=INDEX(COUPONORDER(Rates),{{n}},{k})", st.PERCENT)
          for k, place in enumerate(places, 1)),
    ])
    charts.chart(
        sheet, "L11:L24", say("When each piece comes", "各部件第几个到手"),
        charts.Data(sheet, "G21", 3, [1, 2, 3]), charts.categories(say("Piece", "部件")),
        charts.share_scale(say("Chance", "概率")), charts.STACKED_COLUMNS,
    )


def _rate(pieces: str) -> str:
    return "+".join(f"$E${6 + 'ABC'.index(piece)}" for piece in pieces)


def _by_subsets(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    title = say("By inclusion-exclusion", "容斥原理")
    sheet.put("B11", title, st.SECTION)
    ly.header(sheet, "B12", [
        say("Subset", "子集"), say("Chance of any", "出任意一件的概率"),
        say("Wait, 1/chance", "等待次数 1/概率"), say("Term, signs alternating", "正负交替的项"),
    ])
    subsets = ["".join(each) for size in (1, 2, 3) for each in itertools.combinations("ABC", size)]
    for row, subset in enumerate(subsets, 13):
        sheet.put(f"B{row}", ", ".join(subset), st.LABEL)
        sheet.put(f"C{row}", f"={_rate(subset)}", st.NUMBER | st.PERCENT)
        sheet.put(f"D{row}", f"=1/C{row}", st.NUMBER | st.FINE)
        sheet.put(f"E{row}", f"={'' if len(subset) % 2 else '-'}D{row}", st.NUMBER | st.FINE)
    _result(sheet, 8, Answer(title, "UnequalBySubsets", "=SUM(E13:E19)", st.FINE))


def _by_order(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    title = say("By drop order", "按掉落顺序")
    sheet.put("G11", title, st.SECTION)
    ly.header(sheet, "G12", [
        say("Order", "顺序"), say("Its chance", "该顺序的概率"),
        say("Its three waits", "三段等待之和"), say("Chance\n× waits", "概率 × 等待"),
    ])
    for row, (a, b, c) in enumerate(itertools.permutations("ABC"), 13):
        everything, rest = f"({_rate(a + b + c)})", f"({_rate(b + c)})"
        sheet.put(f"G{row}", f"{a}, {b}, {c}", st.LABEL)
        sheet.put(f"H{row}", f"={_rate(a)}/{everything}*{_rate(b)}/{rest}", st.NUMBER | st.PERCENT)
        sheet.put(f"I{row}", f"=1/{everything}+1/{rest}+1/{_rate(c)}", st.NUMBER | st.FINE)
        sheet.put(f"J{row}", f"=H{row}*I{row}", st.NUMBER | st.FINE)
    _result(sheet, 9, Answer(title, "UnequalByOrder", "=SUM(J13:J18)", st.FINE))
