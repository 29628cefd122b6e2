"""The deck workbook's last sheet: two draws in Slay the Spire, and whether to gamble on them."""

from . import allowed as ok
from . import charts
from . import layout as ly
from . import styles as st
from .layout import Answer, Input
from .model import Sheet, Workbook


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book,
        say("Slay the Spire", "杀戮尖塔"),
        say("Is the greedy play worth it?", "这一手贪得值吗？"),
        say("The safe play blocks and takes a sure loss. The greedy one stakes more on the draw.",
            "稳妥的打法是防御，承受确定的损失；贪心的打法把更多生命押在抽牌上。"),
        [270, 80, 18, 270, 90, 10, 390],
    )
    _question(book, sheet, 5, "Strike", [7, 4, 5, 3, 0, 12, 5], say(
        "At least 3 of 4 Strikes in 5 cards from 7", "7 张里抽 5 张，4 张打击至少到 3 张"))
    _question(book, sheet, 14, "Outs", [17, 6, 3, 1, 0, 30, 6], say(
        "At least 1 of 6 outs in 3 cards from 17", "17 张里抽 3 张，6 张解牌至少到 1 张"))

    lost = say("Mean HP lost", "期望损失的生命")
    ly.header(sheet, "B23", [lost, say("Safe", "稳妥")])
    sheet.put("D23:E23", say("Greedy", "贪心"), st.HEADER | st.RIGHT)
    questions = [("Strike", say("First draw", "第一题")), ("Outs", say("Second draw", "第二题"))]
    for row, (prefix, label) in enumerate(questions, 24):
        sheet.put(f"B{row}", label, st.LABEL)
        sheet.put(f"C{row}", f"={prefix}SafeLoss", st.NUMBER | st.HUNDREDTHS)
        sheet.put(f"D{row}:E{row}", f"={prefix}GreedyLoss", st.NUMBER | st.HUNDREDTHS)
    charts.chart(sheet, "H23:H33", say("Safe against greedy", "稳妥与贪心"),
                 charts.Data(sheet, "B23", 2, [1, 2]), charts.categories(say("Question", "题目")),
                 charts.scale(lost, min=0), charts.COLUMNS)


def _question(
    book: Workbook, sheet: Sheet, top: int, prefix: str, values: list[int], title: str
) -> None:
    say = book.say
    labels = {
        "Pile": say("Cards in the draw pile", "抽牌堆张数"),
        "Wanted": say("Wanted cards among them", "其中想要的张数"),
        "Drawn": say("Cards drawn", "抽牌数"),
        "Needed": say("Wanted cards needed", "至少需要几张"),
        "HitLoss": say("HP lost if the greedy play hits", "贪心成功时损失的生命"),
        "MissLoss": say("HP lost if it misses", "贪心失败时损失的生命"),
        "SafeLoss": say("HP lost by the safe play", "稳妥打法损失的生命"),
    }
    rows = [Input(labels[key], prefix + key, value, ok.AMOUNT if "Loss" in key else ok.COUNT)
            for key, value in zip(labels, values)]
    ly.inputs(sheet, f"B{top}", title, rows)

    pile, wanted, drawn, needed, hit, miss, safe = (each.name for each in rows)
    # HYPER takes the 2×2 table: wanted and other cards drawn, then wanted and other cards left.
    table = f"{needed},{drawn}-{needed},{wanted}-{needed},{pile}-{wanted}-{drawn}+{needed}"
    chance, greedy = f"{prefix}ByDeck", f"{prefix}GreedyLoss"
    ly.answers(sheet, f"E{top}", [say("Answers", "结果"), ""], [
        Answer(say("Chance, by DECKPROB", "概率（DECKPROB）"), chance,
               f"=DECKPROB({drawn},{pile},{wanted},{needed})", st.FINE_PERCENT),
        Answer(say("Chance, by HYPERATLEAST", "概率（HYPERATLEAST）"), f"{prefix}ByHyper",
               f"=HYPERATLEAST({table})", st.FINE_PERCENT),
        Answer(say("As an exact fraction", "精确分数"), f"{prefix}Fraction",
               f"=HYPERFRACTION({table})", st.GENERAL),
        Answer(say("Mean HP lost by the greedy play", "贪心打法期望损失的生命"), greedy,
               f"={chance}*{hit}+(1-{chance})*{miss}", st.HUNDREDTHS),
        Answer(say("Mean HP that it saves", "比稳妥打法少损失"), f"{prefix}Gain",
               f"={safe}-{greedy}", st.HUNDREDTHS),
        Answer(say("The better play, on average", "平均而言更好的打法"), f"{prefix}Play",
               f'=IF({greedy}<{safe},"{say("Greedy", "贪心")}","{say("Safe", "稳妥")}")', st.GENERAL),
    ])
    ly.sentence(book, sheet, f"H{top}:H{top + 7}", f"=HYPERINFO({table})")
