"""Checks a game's whole table of bosses, as it comes out of the config."""

import random

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, Input
from .model import Sheet, Workbook

BOSSES = 500
ROWS = BOSSES + 20
HEADER_ROW = 7  # the last of three
LISTED = 6
BANDS = 12
SLOW_EVERY = 45

# The usual slips, by the boss's place in the table.
BAD_TABLES = {
    7: "1071:4000|1072:3500|1073:3000",  # more than the total
    58: "1581:2500|1582:0|1583:1200",  # a piece that never drops
    133: "2331:1800|2332:TBD|2333:900",
    260: "3601:1500|3602|3603:800",
    371: "4711:2000|4712:-500|4713:1000",
    444: "5441:1,500|5442:1200|5443:1000",  # 1500, or 1.5?
}


def packed_tables() -> list[str]:
    """Made-up data. Only random() is used, since its sequence is the same in every Python."""
    draw = random.Random(7).random
    tables = []
    for boss in range(1, BOSSES + 1):
        rates = [150 + 50 * int(30 * draw()) for _ in range(3 + int(3 * draw()))]
        if boss % SLOW_EVERY == 0:
            rates[0] = 50
        entries = enumerate(sorted(rates, reverse=True), 1000 + 10 * boss + 1)
        tables.append(BAD_TABLES.get(boss) or "|".join(f"{item}:{rate}" for item, rate in entries))
    return tables


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Summary", "汇总"),
        say("Which drop tables are broken?", "哪些掉落表配错了？"),
        say("These bosses are made up. Paste your own into the yellow columns of the next sheet.",
            "这些首领是虚构的。把你的配置粘贴到下一张表的黄色列里。"),
        [75, 190, 90, 18, 130, 90, 18, 590],
    )
    ly.status(book, sheet, "B3:I3")
    verdicts = say("OK", "正常"), say("Too slow", "太慢"), say("Bad table", "配置错误")
    ly.inputs(sheet, "B5", say("Settings", "设置"), span=2, rows=[
        Input(say("Rates are out of (or sum)", "满值（权重填 sum）"), "Total", 10000, ok.TOTAL),
        Input(say("Most kills for the 99% player", "99% 玩家的击杀次数上限"), "Limit", 400, ok.FROM_ONE),
    ])
    sheet.put("B9:D9", say("Bosses", "首领数"), st.HEADER | st.LEFT)
    ly.wide_answers(sheet, "B10", [
        Answer(verdict, name, f'=SUMPRODUCT(--(Verdicts="{verdict}"))', st.WHOLE)
        for verdict, name in zip(verdicts, ("GoodCount", "SlowCount", "BadCount"))
    ])
    ly.when(sheet, "B11:D11", "SlowCount>0", st.DOUBTFUL)
    ly.when(sheet, "B12:D12", "BadCount>0", st.BAD)
    _histogram(book, sheet)
    _first_bad_tables(book, sheet)
    _bosses(book, verdicts)


def _histogram(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    bosses = say("Bosses", "首领数")
    edge = "{n}*ROUNDUP(Limit/10,0)"  # the last band takes all the rest
    ly.table(sheet, "F5", BANDS, [
        Column(say("Kills, up to", "次数不超过"), f"=IF({{n}}<{BANDS},{edge},MAX({edge},VeryUnlucky))",
               st.WHOLE),
        Column(bosses, '=COUNTIF(VeryUnlucky,"<="&F{row})-SUM(G$5:G{above})', st.WHOLE),
    ])
    charts.chart(
        sheet, f"I5:I{5 + BANDS}", say("How long the 99% player needs", "99% 的玩家要打多少次"),
        charts.Data(sheet, "F5", BANDS),
        charts.categories(say("Kills for the set, up to", "集齐所需次数（不超过）")),
        charts.scale(bosses), charts.COLUMNS,
    )


def _first_bad_tables(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    top = BANDS + 7
    sheet.put(f"B{top}", "ID", st.HEADER | st.LEFT)
    sheet.put(f"C{top}:E{top}", say(f"The first {LISTED} bad tables", f"前 {LISTED} 个错误的掉落表"),
              st.HEADER | st.LEFT)
    sheet.put(f"F{top}:I{top}", say("What is wrong", "错在哪里"), st.HEADER | st.LEFT)
    for n, row in enumerate(range(top + 1, top + 1 + LISTED), 1):
        sheet.heights[row] = 44
        for address, name in ((f"B{row}", "Ids"), (f"C{row}:E{row}", "Tables"),
                              (f"F{row}:I{row}", "Sentences")):
            formula = f'=IF({n}>BadCount,"",INDEX({name},MATCH({n},BadSoFar,0)))'
            sheet.put(address, formula, st.LABEL | {"text_wrap": True})


def _bosses(book: Workbook, verdicts: tuple[str, str, str]) -> None:
    say = book.say
    good, slow, bad = verdicts
    sheet = ly.page(
        book, say("Bosses", "首领"), say("One boss a row", "每行一个首领"),
        say("A drop table is packed as item:rate|item:rate. Each kill drops at most one item.",
            "掉落表的格式是 物品:掉率|物品:掉率。每次击杀至多掉落一件。"),
        [50, 75, 365, 80, 65, 60, 80, 475],
    )
    sheet.header_row = HEADER_ROW
    first, last = HEADER_ROW + 1, HEADER_ROW + ROWS
    sheet.heights |= dict.fromkeys(range(first, last + 1), 42)
    sheet.filtered = f"B{HEADER_ROW}:I{last}"
    bosses = range(1, BOSSES + 1)
    corner = f"B{HEADER_ROW}"
    ly.input_table(sheet, corner, ROWS, [
        Input("ID", "Ids", [100 + boss for boss in bosses], ok.ID),
        Input(say("Name", "名称"), "Bosses",
              [say(f"Boss {boss}", f"首领 {boss}") for boss in bosses], ok.TEXT),
        Input(say("Drop table", "掉落表"), "Tables", [*packed_tables()], ok.TEXT),
    ])
    for column, field, kind in zip("BCD", ("id", "name", "drops"), ("int32", "string", "string")):
        side = st.RIGHT if column == "B" else st.LEFT
        sheet.put(f"{column}5", field, st.SENTENCE | st.REMARK | side)
        sheet.put(f"{column}6", kind, st.SENTENCE | st.REMARK | side)

    # The sentence calls the add-in outside any test for errors, and the rest read it first. So
    # without the add-in a row shows #NAME?, and is never called bad or good.
    model = "ODDSSPLIT(D{row}),Total"
    unreadable = say(" cannot split this cell. Write every entry as item:rate.",
                     " 无法拆分这个单元格。每一项都要写成 物品:掉率。")
    ly.table(sheet, f"E{HEADER_ROW}", ROWS, [
        Column(say("Verdict", "结论"), '=IF(F{row}="","",IF(ISNUMBER(F{row}),'
               f'IF(G{{row}}>Limit,"{slow}","{good}"),"{bad}"))', st.LEFT, "Verdicts"),
        Column(say("Mean", "期望"), f'=IF(I{{row}}="","",IF(ISERROR(COUPONEXP({model})),"–",'
               f"COUPONEXP({model})))", st.TENTHS, "Means"),
        Column("99%", f"=IF(ISNUMBER(F{{row}}),COUPONINV(99%,{model}),F{{row}})", st.WHOLE,
               "VeryUnlucky"),
        Column(say("Bad no.", "错误序号"),
               f'=IF(E{{row}}="{bad}",COUNTIF(E${first}:E{{row}},"{bad}"),"")', st.WHOLE,
               "BadSoFar"),
        Column(say("How LootOdds read it", "LootOdds 读到的模型"),
               '=IF(D{row}="","",IF(ISERROR(INDEX(ODDSSPLIT(D{row}),1,1)),'
               f'"LootOdds "&ODDSVERSION()&"{unreadable}",COUPONINFO({model})))',
               st.LEFT | {"font_size": 8, "text_wrap": True}, "Sentences"),
    ])
    ly.when(sheet, f"E{first}:I{last}", f'$E{first}="{bad}"', st.BAD)
    ly.when(sheet, f"E{first}:I{last}", f'$E{first}="{slow}"', st.DOUBTFUL)
