"""What a yellow cell accepts when it is typed into, and what it says otherwise."""

from dataclasses import dataclass

ALWAYS = "TRUE"
RARE_BELOW = 0.1  # so that a percentage typed without its sign, 0.1 or more, is caught


@dataclass(frozen=True)
class Allowed:
    """`rule` is in XlsxWriter's words. A number is shown as a percentage while the condition
    `percent` holds, and in orange while `doubtful` does. {cell} stands for the cell."""

    rule: dict[str, object]
    english: str = ""
    chinese: str = ""
    percent: str = ""
    doubtful: str = ""
    is_text: bool = False


def _between(kind: str, least: float, most: float | str) -> dict[str, object]:
    return {"validate": kind, "criteria": "between", "minimum": least, "maximum": most}


def whole(least: int = 0, most: int | None = None) -> Allowed:
    if most is None:
        return Allowed({"validate": "integer", "criteria": ">=", "value": least},
                       f"Type a whole number, {least} or more.", f"请输入不小于 {least} 的整数。")
    return Allowed(_between("integer", least, most), f"Type a whole number from {least} to {most}.",
                   f"请输入 {least} 到 {most} 之间的整数。")


def one_of(cells: str) -> Allowed:
    return Allowed({"validate": "list", "source": f"={cells}"}, "Choose one from the list.",
                   "请从下拉列表中选择。", is_text=True)


TEXT = Allowed({}, is_text=True)
ID = Allowed({})  # a number or text
NUMBER = Allowed({"validate": "custom", "value": "=ISNUMBER({cell})"}, "Type a number.", "请输入数字。")
COUNT = whole()
FROM_ONE = whole(1)
RUNS = whole(2, 1000000)
FLAG = Allowed(_between("integer", 0, 1), "Type 1 for yes, or 0 for no.", "是填 1，否填 0。")
AMOUNT = Allowed({"validate": "decimal", "criteria": ">=", "value": 0},
                 "Type a number, 0 or more.", "请输入不小于 0 的数。")
POSITIVE = Allowed({"validate": "decimal", "criteria": ">", "value": 0},
                   "Type a number above 0.", "请输入大于 0 的数。")
CHANCE = Allowed(_between("decimal", 0, 1),
                 "Type a chance from 0% to 100%, as 20%, 0.2 or 1/5.",
                 "请输入 0% 到 100% 之间的概率，可以写成 20%、0.2 或 1/5。", ALWAYS)

# A warning, since some games do have such a rate. A pasted value is not validated, so it is marked.
RARE = Allowed(
    {"validate": "custom", "value": f"=AND(ISNUMBER({{cell}}),{{cell}}>=0,{{cell}}<{RARE_BELOW})",
     "error_type": "warning"},
    f"This rate is usually from 0% to under {RARE_BELOW:.0%}. Without the % sign, 0.8 means 80%. "
    "Keep what you typed?",
    f"这个概率通常在 0% 到 {RARE_BELOW:.0%} 之间。不写百分号时，0.8 表示 80%。要保留这个输入吗？",
    ALWAYS, f"OR({{cell}}<0,{{cell}}>={RARE_BELOW})",
)

# These two go together: the cell named Total says what the rates are out of.
RATE = Allowed(_between("decimal", 0, "=IF(ISTEXT(Total),10^15,MAX(1,Total))"),
               "Type a rate from 0 to the total, as 20%, 0.2 or 1/5. For rates out of 100 or "
               "10000, change the total first.",
               "请输入 0 到满值之间的数，可以写成 20%、0.2 或 1/5。要填百分数或万分比的数值，请先修改满值。",
               "Total=1")
TOTAL = Allowed({"validate": "custom", "value": '=IF(ISNUMBER({cell}),{cell}>0,{cell}="sum")'},
                "Type a number above 0, or sum for weights.", "请输入大于 0 的数；按权重则填 sum。")
