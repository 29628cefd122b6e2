"""Opening hands, draws and mulligans."""

from . import allowed as ok
from . import charts, spire
from . import layout as ly
from . import styles as st
from .layout import Answer, Column, Input
from .model import Workbook

GROUPS = 6
TURNS = 10
HANDS = 4

# Inputs in B:G, answers in I:J, and the sentence and chart in L.
WIDTHS = [140, 70, 70, 70, 70, 70, 18, 215, 100, 10, 400]


def build(book: Workbook) -> None:
    _by_turn(book)
    _heat_map(book)
    _mulligans(book)
    spire.build(book)


def _by_turn(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("By turn", "逐回合"),
        say("Will I have the cards in time?", "到时候能凑齐这几张牌吗？"),
        say("Every group must be within its bounds. No card may be in two groups.",
            "每一组都要满足上下限；同一张牌不能属于两组。"),
        WIDTHS,
    )
    ly.status(book, sheet, "B3:L3")
    ly.inputs(sheet, "B5", say("The game", "规则"), span=5, rows=[
        Input(say("Cards in the deck", "牌库张数"), "Deck", 60, ok.FROM_ONE),
        Input(say("Cards seen by turn 1", "第 1 回合已见的张数"), "Opening", 7, ok.COUNT),
        Input(say("Cards drawn on each later turn", "此后每回合抽牌数"), "Draw", 1, ok.COUNT),
        Input(say("The turn that matters", "关键回合"), "Turn", 4, ok.FROM_ONE),
    ])
    sheet.heights[11] = 38
    ly.input_table(sheet, "B11", GROUPS, [
        Input(say("Group", "分组"), "Groups",
              [say("Lands", "地"), say("Key spell", "核心牌")], ok.TEXT),
        Input(say("Copies", "投入张数"), "Copies", [24, 4], ok.COUNT),
        Input(say("At least", "至少"), "AtLeast", [3, 1], ok.COUNT),
        Input(say("At most", "至多"), "AtMost", [None], ok.COUNT),
        Input(say("Keep\nfrom", "留牌下限"), "KeepFrom", [2, 1], ok.COUNT),
        Input(say("Keep\nup to", "留牌上限"), "KeepUpTo", [5], ok.COUNT),
    ])
    sheet.put("B18:G20", say(
        "A blank bound is no bound. The last two columns say which opening hands are kept, on the "
        "sheet of mulligans.", "上下限留空表示不限。最后两列是起手的留牌条件，用于“调度”表。",
    ), st.NOTE)
    sheet.put("I5:J5", say("On the turn that matters", "在关键回合"), st.HEADER | st.LEFT)
    model = "Deck,Copies,AtLeast,AtMost"
    ly.more_answers(sheet, "I6:J6", [
        Answer(say("Cards seen", "已见张数"), "Seen", "=MIN(Deck,Opening+(Turn-1)*Draw)", st.WHOLE),
        Answer(say("Chance", "凑齐的概率"), "Chance", f"=DECKPROB(Seen,{model})", st.PERCENT),
    ])
    ly.sentence(book, sheet, "L5:L9", f"=DECKINFO(Seen,{model})")
    turn, chance = say("Turn", "回合"), say("Chance", "概率")
    ly.table(sheet, "I11", TURNS, [
        Column(turn, "{n}", st.WHOLE),
        Column(chance, f"=DECKPROB(MIN(Deck,Opening+(I{{row}}-1)*Draw),{model})", st.PERCENT,
               "ChanceByTurn"),
    ])
    charts.chart(sheet, "L11:L24", say("Chance by turn", "逐回合的概率"),
                 charts.Data(sheet, "I11", TURNS), charts.categories(turn),
                 charts.share_scale(chance), charts.COLUMNS)


def _heat_map(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Heat map", "热力图"),
        say("How many lands, and how many copies?", "放多少地、多少张核心牌？"),
        say("The first two groups of the first sheet, at their minimums, on the turn that matters.",
            "按第一张表前两组的下限，计算关键回合凑齐的概率。"),
        [140] + [85] * 8,
    )
    copies = "{1,0}*{down}+{0,1}*{across}"  # a list of two, from cells that are not neighbours
    least = "{1,0}*INDEX(AtLeast,1)+{0,1}*INDEX(AtLeast,2)"
    ly.heat_map(
        sheet, "B5",
        Input(say("Lands", "地"), "MapLands", [*range(12, 31, 2)], ok.COUNT),
        Input(say("Copies of the key spell", "核心牌张数"), "MapCopies", [*range(1, 9)], ok.COUNT),
        Column(say("Chance", "概率"), f"=DECKPROB(Seen,Deck,{copies},{least})", st.PERCENT,
               "MapChances"),
    )


def _mulligans(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Mulligans", "调度"),
        say("What is a mulligan worth?", "调度能提高多少？"),
        say("A hand outside the first sheet's keep bounds is redrawn; the last is always kept. "
            "London deals 7, 7, 7 and Paris 7, 6, 5.",
            "起手不满足第一张表的留牌条件就重抓，最后一手必留。伦敦调度是 7、7、7，巴黎调度是 7、6、5。"),
        [130, 130, 130, 170, 10, 400],
    )
    sheet.heights[5] = 38
    allowed, chance = say("Mulligans allowed", "允许调度的次数"), say("Chance", "概率")
    ly.table(sheet, "B5", HANDS, [Column(allowed, "={n}-1", st.WHOLE)])
    dealt = Input(say("Cards dealt", "发牌张数"), "Hands", [7] * HANDS, ok.COUNT)
    ly.input_table(sheet, "C5", HANDS, [dealt])
    keep = "Deck,Copies,KeepFrom,KeepUpTo"
    played = "Seen-Opening,Deck,Copies,AtLeast,AtMost,C$6:C{row},KeepFrom,KeepUpTo"
    ly.table(sheet, "D5", HANDS, [
        Column(say("Such a hand is kept", "这一手可留的概率"),
               f'=IF(C{{row}}="","",DECKPROB(C{{row}},{keep}))', st.PERCENT),
        Column(say("Chance on the turn that matters", "关键回合凑齐的概率"), f"=DECKMULL({played})",
               st.RESULT | st.PERCENT, "ChanceByMulligans"),
    ])
    ly.sentence(book, sheet, "G5:G9", f"=DECKINFO(C6,{keep})",
                say("How LootOdds read the hands to keep", "LootOdds 读到的留牌条件"))
    sheet.put("G11:G14", say("Cards that a London mulligan puts on the bottom are taken to be ones "
                             "that are not needed.", "伦敦调度放回牌库底的牌，按用不到的牌计算。"), st.NOTE)
    charts.chart(sheet, "B11:E24", say("Chance on the turn that matters", "关键回合凑齐的概率"),
                 charts.Data(sheet, "B5", HANDS, [3]), charts.categories(allowed),
                 charts.share_scale(chance), charts.COLUMNS)
