"""A player's plan over several banners, on an income that arrives patch by patch."""

from . import allowed as ok
from . import charts, panel, sources
from . import layout as ly
from . import styles as st
from .blocks import Blocks
from .layout import Answer, Column, Input, offset
from .model import Content, Sheet, Workbook
from .panel import Panel

STAGES = 6
FIRST = 20  # the first stage's row
MOST_COPIES = 7
STEPS = 40

KINDS = ["Character", "Weapon"]
CORNERS = ["C5", "F5"]  # of their blocks


def build(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book, say("Plan", "规划"), say("Can I afford my plan?", "我的抽数够不够？"),
        say("Goals are pursued in order. Each must be reached before its patch ends, and pulls "
            "that are left carry over.", "按顺序抽，每个目标都要在当期版本结束前到手；剩下的抽数留到下一期。"),
        [175, 90, 70, 70, 90, 70, 70, 110, *panel.WIDTHS],
    )
    ly.status(book, sheet, "B3:M3")
    _banners(book, sheet)
    _stages(book, sheet)
    _answers(book, sheet)
    _budget(book)


def _banners(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    rows: dict[str, tuple[str, ok.Allowed, list[list[Content]]]] = {
        "base": (say("Base rate", "每抽的基础概率"), ok.RARE, [[0.006], [0.007]]),
        "soft": (say("Soft pity starts on pull", "软保底从第几抽开始"), ok.COUNT, [[74], [63]]),
        "step": (say("From there, each adds", "此后每抽增加"), ok.RARE, [[0.06], [0.07]]),
        "hard": (say("Hard pity on pull", "第几抽必定出货"), ok.COUNT, [[90], [77]]),
        "featured": (say("Win chance; after a loss", "不歪的概率；歪过之后"), ok.CHANCE,
                     [[0.5, 1], [0.375, 1]]),
        "pity": (say("My pulls since a hit", "我上次出货后抽了几次"), ok.COUNT, [[35], [10]]),
        "losses": (say("I lost last time (1 or 0)", "我上次歪了（1 或 0）"), ok.FLAG, [[1], [0]]),
    }
    sheet.put("B5", say("Banners", "卡池"), st.HEADER | st.LEFT)
    for row, (label, _, _) in enumerate(rows.values(), 6):
        sheet.put(f"B{row}", label, st.LABEL)
    sheet.put("B13", say("Model", "模型"), st.LABEL)
    titles = [say("Character", "角色池"), say("Weapon", "武器池")]
    for place, (kind, corner, title) in enumerate(zip(KINDS, CORNERS, titles)):
        sheet.put(f"{corner}:{offset(corner, 0, 2)}", title, st.HEADER | st.LEFT, f"{kind}Title")
        for down, (name, (_, allowed, values)) in enumerate(rows.items(), 1):
            cells = f"{offset(corner, down, 1)}:{offset(corner, down, len(values[place]))}"
            sheet.put(offset(corner, down), Blocks(book, sheet, "pity").key(name), st.KEY)
            ly.yellow(sheet, cells, values[place], allowed)
            sheet.name(kind + name.title(), cells)
        model = f"=PITYMODEL({offset(corner, 1)}:{offset(corner, len(rows), 2)})"
        ly.folded_model(book, sheet, f"{offset(corner, 8)}:{offset(corner, 8, 2)}", model,
                        f"{kind}Model")


def _stages(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    ly.inputs(sheet, "B15", say("The player", "玩家"), span=2, rows=[
        Input(say("Pulls saved up", "手头的抽数"), "Saved", 20, ok.COUNT),
        Input(say("The stage to explain", "查看第几个阶段的说明"), "Explained", 1,
              ok.whole(1, STAGES)),
    ])
    character, weapon = say("Character", "角色池"), say("Weapon", "武器池")
    patches: list[Content] = [say(f"Patch {n}", f"第 {n} 期") for n in (1, 2, 3, 4)]
    sheet.heights[FIRST - 1] = 38
    ly.input_table(sheet, f"B{FIRST - 1}", STAGES, [
        Input(say("Stage", "阶段"), "Stages", patches, ok.TEXT),
        Input(say("Banner", "卡池"), "Banners", [character, weapon, character, character],
              ok.one_of("BannerTitles")),
        Input(say("Copies", "目标个数"), "Copies", [1, 1, 1, 2], ok.COUNT),
        Input(say("Pulls earned", "本期\n新增抽数"), "Income", [40, 110, 110, 150], ok.COUNT),
    ])
    used = '=IF(D{{row}}="","",{})'.format
    ly.table(sheet, f"F{FIRST - 1}", STAGES, [
        Column(say("Pulls\nso far", "累计抽数"), f"=Saved+SUM(E${FIRST}:E{{row}})", st.WHOLE,
               "Budgets"),
        Column(say("Mean\npulls", "期望抽数"), used("ODDSEXP(I{row})"), st.TENTHS, "StageMeans"),
    ])
    ly.header(sheet, f"H{FIRST - 1}", [say("Still\non plan", "至此\n全部达成"), say("Model", "模型")],
              st.RIGHT)
    for row in range(FIRST, FIRST + STAGES):
        sheet.put(f"H{row}", f'=IF(COUNTA(B{row}:E{row})=0,"",{_on_plan(row)})',
                  st.RESULT | st.PERCENT)
        ly.folded_model(book, sheet, f"I{row}", _stage_model(book, row))
    sheet.name("StageChances", ly.below(f"H{FIRST - 1}", STAGES))
    sheet.name("StageModels", ly.below(f"I{FIRST - 1}", STAGES))
    ly.when(sheet, f"F{FIRST}:F{FIRST + STAGES - 1}", f"COUNTA($B{FIRST}:$E{FIRST})=0",
            {"num_format": ";;;"})
    sheet.put("B27:I31", say(
        "Present pity serves the first stage on each banner: a later one starts just after a win. "
        "Leave the copies blank for a patch in which you only save. The incomes are made up. ",
        "已垫抽数只用于每个卡池的第一个阶段，之后的阶段都从刚抽到 UP 算起。只攒不抽的版本，目标个数留空即可。"
        "收入是虚构的。",
    ) + sources.banners(book), st.NOTE)


def _on_plan(last_row: int) -> str:
    return f"ODDSPLAN({','.join(f'F{row},I{row}' for row in range(FIRST, last_row + 1))})"


def _stage_model(book: Workbook, row: int) -> str:
    """A stage with no goal is a sure 0, and one with no banner is a model that says so."""
    chosen = f"IF(C{row}=CharacterTitle,CharacterModel,WeaponModel)"
    is_first = f'(COUNTIFS(C${FIRST}:C{row},C{row},D${FIRST}:D{row},">0")=1)'
    state = ",".join(
        f'"{name.lower()}",{is_first}*IF(C{row}=CharacterTitle,Character{name},Weapon{name})'
        for name in ("Pity", "Losses")
    )
    no_banner = book.say(f"Choose a banner in C{row}.", f"请在 C{row} 选择卡池。")
    return (f'=IF(D{row}=0,0,IF(COUNTIF(BannerTitles,C{row})=0,"#VALUE! {no_banner}",'
            f'PITYMODEL({chosen},"copies",D{row},{state})))')


def _answers(book: Workbook, sheet: Sheet) -> None:
    say = book.say
    side = Panel(book, sheet, "K", say("Pulls for all the goals", "全部目标所需的抽数"), {"": ""})
    side.answers(st.TENTHS)
    side.line(Answer(say("Chance of every goal in time", "每个目标都按期到手的概率"), "OnPlan",
                     f"={_on_plan(FIRST + STAGES - 1)}", st.PERCENT))
    ly.model_cell(book, sheet, "K11:M11", "Model", "=ODDSSUM(StageModels)")
    stage, no_goal = "INDEX(StageModels,Explained)", say("It has no goal.", "这个阶段没有目标。")
    ly.sentence(book, sheet, "K13:M19",
                f'=IF(ISERROR(Mean),ODDSINFO(Model),IF({stage}=0,"{no_goal}",ODDSINFO({stage})))',
                say("How LootOdds read the stage chosen in D17", "LootOdds 读到的模型（D17 所选的阶段）"))
    sheet.name("Explanation", "K14")
    charts.chart(sheet, f"K21:M{ly.LAST_ROW}", say("Still on plan, by stage", "到各阶段为止全部达成的概率"),
                 charts.Data(sheet, f"B{FIRST - 1}", STAGES, [6]),
                 charts.categories(say("Stage", "阶段")), charts.share_scale(say("Chance", "概率")),
                 charts.COLUMNS)


def _budget(book: Workbook) -> None:
    say = book.say
    sheet = ly.page(
        book, say("Budget", "预算"), say("How many copies will my pulls buy?", "这些抽数能抽到几个？"),
        say("All spent on one banner of the first sheet, from its present pity.",
            "全部投入第一张表的某一个卡池，从现在的已垫抽数算起。"),
        [190, 100, 100, 14, 80, 90, 90, 14, 540],
    )
    ly.inputs(sheet, "B5", say("The player", "玩家"), span=2, rows=[
        Input(say("Pulls to spend", "要花的抽数"), "Budget", 300, ok.COUNT),
    ])
    ly.header(sheet, "B8", [say("Copies", "个数"), "=CharacterTitle", "=WeaponTitle"])
    sheet.name("BannerTitles", "C8:D8")
    sheet.put("B9", say("Mean", "期望"), st.LABEL)
    for copies in range(1, MOST_COPIES + 1):
        sheet.put(f"B{9 + copies}", say(f"Chance of {copies} or more", f"至少 {copies} 个的概率"),
                  st.LABEL)
    for kind, column in zip(KINDS, "CD"):
        sheet.put(f"{column}9", f"=ODDSCOUNT(Budget,{kind}Model)", st.RESULT | st.HUNDREDTHS,
                  f"{kind}Copies")
        for copies in range(1, MOST_COPIES + 1):
            chance = f'=ODDSPROB(Budget,PITYMODEL({kind}Model,"copies",{copies}))'
            sheet.put(f"{column}{9 + copies}", chance, st.NUMBER | st.PERCENT)
        sheet.name(f"{kind}AtLeast", ly.below(f"{column}9", MOST_COPIES))
    pulls, title = say("Pulls", "抽数"), say("Mean copies", "期望个数")
    ly.table(sheet, "F5", STEPS + 1, [
        ly.axis(pulls, "2*Budget", STEPS),
        *(Column(f"={kind}Title", f"=ODDSCOUNT(F{{row}},{kind}Model)", st.HUNDREDTHS)
          for kind in KINDS),
    ])
    for kind, address in zip(KINDS, ("J5:J9", "J10:J14")):
        ly.sentence(book, sheet, address, f"=ODDSINFO({kind}Model)", f"={kind}Title")
    charts.chart(sheet, f"J16:J{ly.LAST_ROW}", title, charts.Data(sheet, "F5", STEPS + 1, [1, 2]),
                 charts.scale(pulls), charts.scale(title))
