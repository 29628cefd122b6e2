"""Every function against its known values, for a user to confirm a host. One file, in both
languages.

No saved value can pass. Each call reads a cell that NOW() renews at every recalculation, so the
verdict is never newer than the calls; and in the file it is saved as NOT RUN.
"""

import re

from . import charts
from . import layout as ly
from . import styles as st
from .known_values import Known, known_values
from .layout import Answer
from .model import Sheet, Workbook

ACCURACY = 1e-12

# The functions that promise less: standard deviations, combinations and a search.
LOOSER = {"[A-Z]+SD|ODDS(SUM|EACH|ALL|ANY|PLAN)": 1e-10, "ODDSSOLVE": 1e-9}

EXACT = 1e-18  # where a log axis shows no error at all

# Spreadsheets make 0 of a difference between nearly equal numbers, so 1 is taken off in two parts.
ASIDE = "1/1024"

SCIENTIFIC: st.Style = {"num_format": "0.0E+00"}


def build(book: Workbook) -> None:
    book.recalculates_on_loading = True
    known = known_values()
    sheet = ly.page(
        book, "Self-check 自检", "Does LootOdds work here?  LootOdds 在这里能用吗？",
        "Recalculate: Ctrl+Alt+F9 in Excel and WPS, Ctrl+Shift+F9 in Calc.  "
        "重算：Excel 和 WPS 按 Ctrl+Alt+F9，Calc 按 Ctrl+Shift+F9。",
        [300, 170, 18, 720],
    )
    ly.status(book, sheet, "B3:E3", has_inputs=False)
    _verdict(sheet, len(known))
    checks = _checks(book, known)
    error = charts.scale("Relative error 相对误差", "0E+00", log_base=10, min=EXACT, max=1,
                         major_unit=1000)
    chart = charts.chart(
        sheet, "E5:E24", "Errors: those at the foot are 0  误差：最底部的点为 0",
        charts.Data(checks, "B5", len(known), [6, 5]),
        charts.scale("Check 检查项", min=0, max=len(known) + 1, label_position="low"), error,
        charts.DOTS,
    )
    chart.series[0] = dict(chart.series[0], name="Error 误差")
    chart.series[1] = dict(chart.series[1], name="Allowed 允许误差", marker={"type": "none"},
                           line={"color": st.ORANGE, "width": 1.5})


def _verdict(sheet: Sheet, count: int) -> None:
    large = st.PLAIN | st.BOLD | st.CENTRE | st.DOUBTFUL | {"font_size": 36}
    sheet.put("B5:C8", '=IF(AND(CheckedAt>0,Passed=Checks),"PASS","FAIL")', large, "Verdict",
              saved="NOT RUN")
    ly.when(sheet, "B5:C8", 'Verdict="PASS"', st.GOOD)
    ly.when(sheet, "B5:C8", 'Verdict="FAIL"', st.BAD)
    sheet.put("B10", "Checked at 检查时间", st.LABEL)
    sheet.put("C10", "=NOW()", st.RESULT | {"num_format": "yyyy-mm-dd hh:mm"}, "CheckedAt",
              saved="–")
    sheet.put("B11", "Checks 检查项数", st.LABEL)
    sheet.put("C11", count, st.RESULT, "Checks")
    sheet.put("B12", "Passed 通过", st.LABEL)
    sheet.put("C12", '=COUNTIF(Results,"ok")', st.RESULT, "Passed", saved="–")
    ly.more_answers(sheet, "B13:C13", [
        Answer("Largest relative error 最大相对误差", "LargestError", "=MAX(Errors)", SCIENTIFIC),
        Answer("First to fail 第一个未通过的函数", "FirstFailure",
               '=IF(COUNTIF(Results,"wrong"),INDEX(Functions,MATCH("wrong",Results,0)),"–")', {}),
    ])
    sheet.put("B16:C24", (
        "The next sheet lists the checks. A refusal is checked by its ERROR.TYPE (3 is #VALUE!, 6 "
        "is #NUM!), and a sentence by the figure that it must quote. Wrong text, or a wrong "
        "error, counts as an error of 1.\n\n"
        "下一张表列出全部检查项。应当报错的公式用 ERROR.TYPE 核对（3 是 #VALUE!，6 是 #NUM!），"
        "说明文字核对其中应有的数字。文字或错误类型不符时，误差记为 1。"
    ), st.NOTE)


def _checks(book: Workbook, known: list[Known]) -> Sheet:
    sheet = ly.page(
        book, "Checks 检查项", "Every function against its known values  逐个函数核对已知值",
        "The known values come from exact fractions, 200-bit arithmetic or a published figure. A "
        "simulation's are those that its seed gives everywhere.",
        [70, 130, 150, 250, 72, 98, 105, 78, 300],
    )
    sheet.header_row = 5
    sheet.heights[5] = 38
    sheet.filtered = f"B5:J{5 + len(known)}"
    labels = ["No.\n序号", "Function\n函数", "Known\n已知值", "Here\n本机结果", "Error\n误差",
              "Allowed\n允许误差", "As charted\n图中误差", "Result\n结果", "Formula\n公式"]
    for column, label in zip("BCDEFGHIJ", labels):
        sheet.put(f"{column}5", label, st.HEADER | st.LEFT)
    for number, each in enumerate(known, 1):
        _check(sheet, number, each)
    for name, across in (("Functions", 1), ("Errors", 4), ("Results", 7)):
        sheet.name(name, ly.below("B5", len(known), across))
    ly.when(sheet, f"B6:J{5 + len(known)}", '$I6<>"ok"', st.BAD)
    return sheet


def _check(sheet: Sheet, number: int, known: Known) -> None:
    row = 5 + number
    wanted, got = f"D{row}", f"E{row}"
    small = st.LABEL | {"font_size": 8, "text_wrap": True}
    if known.in_part:
        error = f"IF(ISNUMBER(SEARCH({wanted},{got})),0,1)"
    elif isinstance(known.value, str):
        error = f"IF(ISTEXT({got}),IF(EXACT({got},{wanted}),0,1),1)"
    else:
        gap = f"ABS({got}/{wanted}-(1-{ASIDE})-{ASIDE})" if known.value else f"IF({got}=0,0,1)"
        error = f"IF(ISNUMBER({got}),MIN(1,{gap}),1)"
    shown = small if isinstance(known.value, str) else st.LABEL
    lines = max(11 if known.in_part else 1, len(str(known.value)) // 20 + 1,
                len(known.formula) // 36 + 1)
    sheet.heights[row] = 8 + 13 * lines
    sheet.put(f"B{row}", number, st.LABEL)
    sheet.put(f"C{row}", known.function, st.LABEL)
    sheet.put(wanted, known.value, shown)
    sheet.put(got, f"=IF(CheckedAt>0,{known.formula},NA())", shown)
    sheet.put(f"F{row}", f"={error}", st.LABEL | SCIENTIFIC)
    allowed = [error for names, error in LOOSER.items() if re.fullmatch(names, known.function)]
    sheet.put(f"G{row}", max([ACCURACY, *allowed]), st.LABEL | SCIENTIFIC)
    sheet.put(f"H{row}", f"=MAX(F{row},{EXACT:.0E})", st.LABEL | SCIENTIFIC)
    sheet.put(f"I{row}", f'=IF(F{row}<=G{row},"ok","wrong")', st.LABEL)
    sheet.put(f"J{row}", known.formula, small)
