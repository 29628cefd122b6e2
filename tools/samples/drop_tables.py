"""Nested drop tables: the kills for a recipe, the list to disclose, and the config itself."""

from . import allowed as ok
from . import charts, loot_config, panel
from . import layout as ly
from . import styles as st
from .blocks import Blocks
from .layout import Answer, Column, Input
from .model import Content, Workbook
from .panel import Panel

MATERIALS = 6
LISTED = 80
CONFIG_ROWS = 400


def build(book: Workbook) -> None:
    side = _recipe(book)
    _disclosure(book)
    _config(book)
    panel.curves(book, [side])


def _recipe(book: Workbook) -> Panel:
    say = book.say
    sheet = ly.page(
        book, say("Recipe", "配方"), say("How many kills for a recipe?", "凑齐配方材料要打多少次？"),
        say("From the made-up tables on the Config sheet, which roll one another.",
            "掉落表在“配置”表里，层层嵌套，数值是虚构的。"),
        [210, 110, 150, 140, 140, *panel.WIDTHS],
    )
    ly.status(book, sheet, "B3:J3")
    blocks = Blocks(book, sheet, "table")
    boss = blocks.by_rows("B5", say("The farm", "刷哪里"), {
        "root": Input(say("The boss's table", "首领的掉落表"), "Boss", loot_config.bosses(book)[1],
                      ok.one_of("Tables")),
    })
    blocks.row("B7", "", Input(say("Kills to spend", "打算打几次"), "Budget", 40, ok.COUNT))
    wanted = say("Forest ore,Forest hide,Forest core", "森林矿石,森林兽皮,森林核心").split(",")
    recipe = blocks.by_columns("B9", MATERIALS, {
        "want": Input(say("Material", "材料"), "Materials", [*wanted], ok.one_of("Items")),
        "need": Input(say("Needed", "配方"), "Need", [30, 8, 2], ok.COUNT),
        "have": Input(say("In the bag", "背包"), "Have", [6, 0, 0], ok.COUNT),
    })
    each = '=IF(B{{row}}="","",{}(B{{row}},Boss,Config))'.format
    blocks.beside(
        "E9", MATERIALS,
        Column(say("Chance a kill", "每次掉落的概率"), each("TABLERATE"), st.FINE_PERCENT, "RecipeRates"),
        Column(say("Mean a kill", "每次的期望数量"), each("TABLEYIELD"), st.FINE, "RecipeYields"),
    )
    sheet.put("B18:F19", say(
        "The materials drop from the same kills, so the answer is not the slowest one's alone. "
        "Each material multiplies the work by the number still missing: where a recipe is too "
        "large, leave out what is plentiful.",
        "各种材料来自同一批击杀，所以答案不等于最慢那一种单独所需的次数。"
        "每多一种材料，计算量就乘以它还缺的个数；配方太大算不动时，把不缺的材料去掉即可。",
    ), st.NOTE)
    side = Panel(book, sheet, "H", say("Kills", "击杀次数"), {"": ""}, "B21:F32")
    side.answers(st.HUNDREDTHS, "Budget")
    side.models(f"=TABLEMODEL(Config,{boss},{recipe})", rows=12)
    return side


def _disclosure(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book, say("Disclosure", "公示"), say("The rates to disclose", "需要公示的概率"),
        say("Every item that the first sheet's boss can drop, through all the tables below it.",
            "第一张表所选首领能掉落的全部物品，已展开各层子表。"),
        [200, 120, 100, 120, 14, 300, 360],
    )
    item, chance = say("Item", "物品"), say("Chance a kill", "每次掉落的概率")
    listed = '=IF({{n}}>ItemCount,"",INDEX(TABLEITEMS(Boss,Config),{{n}},{}))'.format
    ly.table(sheet, "B5", LISTED, [
        Column(item, listed(1), st.LEFT, "Items"),
        Column(chance, listed(2), {"num_format": "0.0000%"}, "ItemRates"),
        Column(say("One in", "平均几次一掉"), '=IF(N(C{row})>0,1/C{row},"")', st.TENTHS),
        Column(say("Mean a kill", "每次的期望数量"), listed(3), st.FINE, "ItemYields"),
    ])
    ly.header(sheet, "G5", [say("Boss", "首领"), '=Boss&""'])
    ly.more_answers(sheet, "G6:H6", [
        Answer(say("Items that it drops", "可掉落的物品种数"), "ItemCount",
               "=ROWS(TABLEITEMS(Boss,Config))", st.WHOLE),
        Answer(say("Items past the end of this list", "本表放不下的种数"), "Unlisted",
               f"=MAX(0,ItemCount-{LISTED})", st.WHOLE),
    ])
    ly.when(sheet, "G7:H7", "Unlisted>0", st.BAD)
    shown = 12
    charts.chart(sheet, "G9:H30", say(f"The first {shown} items", f"前 {shown} 种物品"),
                 charts.Data(sheet, "B5", shown), charts.categories(item),
                 charts.share_scale(chance), charts.COLUMNS)


def _config(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book, say("Config", "配置"), say("The drop tables", "掉落表配置"),
        say("Made up. Paste your own over it, as values.", "数值是虚构的。可以把你自己的配置按数值粘贴进来。"),
        [190, 190, 85, 85, 85, 85, 85, 14, 400],
    )
    sheet.header_row = 6
    columns: list[list[Content]] = [[*each] for each in zip(*loot_config.rows(book))]
    table, entry, rate, total, group, least, most = columns
    block = Blocks(book, sheet, "table").by_columns("B5", CONFIG_ROWS, {
        "table": Input(say("Table", "所属"), "Tables", table, ok.TEXT),
        "entry": Input(say("Item, or another table", "物品或子表"), "Entries", entry, ok.TEXT),
        "rates": Input(say("Rate", "掉率或权重"), "Rates", rate, ok.AMOUNT),
        "total": Input(say("Out of", "分母"), "Totals", total, ok.TOTAL),
        "groups": Input(say("Roll", "同组互斥"), "Groups", group, ok.ID),
        "min": Input(say("At least", "至少"), "Least", least, ok.COUNT),
        "max": Input(say("At most", "至多"), "Most", most, ok.COUNT),
    })
    sheet.name("Config", block)
    sheet.put("J7:J16", say(
        "An entry that is a table's name rolls that table.\n\nIn one table, rows with the same "
        "roll give at most one of them. A row with roll 0 is rolled by itself.\n\nOut of \"sum\", "
        "the rates are weights.\n\nAt least and at most are the stack's size or, for a table, how "
        "often it is rolled.",
        "掉落项是另一张表的名字时，就再抽那张表。\n\n同一张表里，掉落组相同的行至多出一个；掉落组为 0 的行各自独立判定。\n\n"
        "满值填 sum 时，掉率按权重计算。\n\n最少数量和最多数量是一次掉几个；对子表来说是抽几次。",
    ), st.NOTE)
