"""A boss drops one piece of a set at a time."""

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, Input
from .model import Sheet, Workbook

PIECES = 12
STEPS = 25
MODEL = "Rates,Total"


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Boss set", "首领套装"),
        say("How many kills for the whole set?", "集齐一套要打多少次？"),
        say(
            "Each kill drops at most one piece. What the rates leave over is a kill with no drop.",
            "每次击杀至多掉落一件；掉率之和不足的部分就是什么都不掉。",
        ),
        ly.PANELS,
    )
    ly.status(book, sheet)
    _inputs(book, sheet)
    _answers(book, sheet)
    _curve(book, sheet)
    _drop_order(book, sheet)
    sheet.selected = "G6"


def _inputs(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    pieces = [say("Boots", "靴子"), say("Helm", "头盔"), say("Sword", "长剑")]
    ly.input_table(sheet, "B5", PIECES, [
        Input(say("Piece", "部件"), "Pieces", [*pieces], ok.TEXT),
        Input(say("Drop rate", "掉率"), "Rates", [0.5, 0.3, 0.2], ok.RATE),
    ])
    ly.inputs(sheet, "B19", say("Settings", "设置"), span=2, rows=[
        ly.total_input(book),
        Input(say("Kills a day", "每天击杀次数"), "KillsPerDay", 2, ok.POSITIVE),
        Input(say("Days in the event", "活动天数"), "EventDays", 5, ok.AMOUNT),
        Input(say("Players to simulate", "模拟人数"), "Runs", 10000, ok.RUNS),
        Input(say("Seed of the simulation", "模拟的随机种子"), "Seed", 1, ok.COUNT),
    ])
    note = say(
        "Type a rate as 20%, 0.2 or 1/5. Add pieces in the blank rows.",
        "掉率可以写成 20%、0.2 或 1/5。在空行里添加部件。",
    )
    sheet.put("B26:D27", note, st.NOTE)


def _answers(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    simulation = f"COUPONSIM(Runs,Seed,{MODEL})"
    mean, *players = ly.percentiles(book, "COUPON", MODEL, st.FINE)
    rows = [
        mean,
        Answer(say("Simulated mean", "模拟的平均值"), "Simulated", f"=INDEX({simulation},1,1)",
               st.FINE),
        Answer(say("Its standard error", "模拟的标准误"), "StandardError",
               f"=INDEX({simulation},1,2)", st.FINE),
        *players,
    ]
    titles = [say("To finish the set", "集齐所需"), say("Kills", "击杀次数"), say("Days", "天数")]
    ly.answers(sheet, "F5", titles, rows)
    for row in range(6, 6 + len(rows)):
        sheet.put(f"H{row}", f"=G{row}/KillsPerDay", st.NUMBER | st.HUNDREDTHS)
    ly.more_answers(sheet, "F12:H12", [
        Answer(say("Chance to finish in the event", "活动期间集齐的概率"), "DoneInEvent",
               f"=COUPONPROB(EventDays*KillsPerDay,{MODEL})", st.PERCENT),
        Answer(say("Bottleneck: most often last", "瓶颈：最常最后到手"), "Bottleneck",
               '=INDEX(Pieces,MATCH(MAX(ComesLast),ComesLast,0))&""', st.GENERAL),
    ])
    ly.sentence(book, sheet, "J5:J13", f"=COUPONINFO({MODEL})")


def _curve(book: Workbook, front: Sheet) -> None:
    say = book.say
    kills, days = say("Kills", "击杀次数"), say("Days", "天数")
    done = say("Players with the set", "已集齐的玩家")
    sheet = ly.page(
        book,
        say("Curve", "曲线"),
        say("Completion curve", "集齐曲线"),
        say("It runs to the 99% player.", "横轴延伸到 99% 的玩家集齐为止。"),
        [120, 120, 190],
    )
    ly.table(sheet, "B5", STEPS + 1, [
        ly.axis(kills, "VeryUnlucky", STEPS),
        Column(days, "=B{row}/KillsPerDay", st.TENTHS),
        Column(done, f"=COUPONPROB(B{{row}},{MODEL})", st.PERCENT),
    ])
    for x, (address, title, unit) in enumerate([
        ("F15:H27", say("Finished, by kills", "按击杀次数"), kills),
        ("J15:J27", say("Finished, by days", "按天数"), days),
    ]):
        data = charts.Data(sheet, "B5", STEPS + 1, [2], x)
        charts.chart(front, address, title, data, charts.scale(unit), charts.share_scale(done))


def _drop_order(book: Workbook, front: Sheet) -> None:
    """COUPONORDER gives a blank rate no row, so a piece's row is its place among the rates."""
    say = book.say
    sheet = ly.page(
        book,
        say("Drop order", "掉落顺序"),
        say("Which piece comes when?", "哪一件第几个到手？"),
        say("The chance that a piece is the first new one, the second, and so on.",
            "每个部件是第 1 件、第 2 件……新部件的概率。"),
        [190, 70] + [72] * PIECES,
    )
    order = f"COUPONORDER({MODEL})"
    place = '=IF(INDEX(Rates,{n})="","",COUNTA(INDEX(Rates,1):INDEX(Rates,{n})))'
    ly.table(sheet, "B5", PIECES, [
        Column(say("Piece", "部件"), '=INDEX(Pieces,{n})&""', st.LEFT),
        Column(say("Row", "序号"), place, st.WHOLE),
        *(
            Column(
                say(f"No. {k}", f"第 {k} 件"),
                f'=IF(OR($C{{row}}="",COUNTA(Rates)<{k}),"",INDEX({order},$C{{row}},{k}))',
                st.PERCENT,
            )
            for k in range(1, PIECES + 1)
        ),
    ])
    ly.heat(sheet, f"D6:O{5 + PIECES}")
    last = f"=IF(C{{row}}=\"\",\"\",INDEX({sheet.reference('D6:O17')},{{n}},COUNTA(Rates)))"
    ly.table(front, "D5", PIECES, [Column(say("Is last", "最后到手"), last, st.PERCENT, "ComesLast")])
