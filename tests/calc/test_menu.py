"""The LootOdds menu on a screen: its items, and the boxes that they show."""

import threading
import time
from pathlib import Path

import pytest
import uno

PATIENCE = 60  # seconds
MENU = "/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar/org.lootodds.menu/Submenu"

WORDS = {
    "german_calc": {
        "items": ["Explain this cell", "Check this workbook", "Samples in English", "中文示例",
                  "Self-check", "Manual"],
        "explain": ["Sheet1!A1: =DROPEXP(1+1)", "It shows #NUM!", "Check rate (2)"],
        "check": ["Findings: 1.", "Sheet1!A1: #NUM!", "Check rate (2)"],
        "manual": ["could not be opened", "/manual/index.html"],
    },
    "chinese_calc": {
        "items": ["解释此单元格", "检查此工作簿", "中文示例", "英文示例", "自检", "使用手册"],
        "explain": ["!A1：=DROPEXP(1+1)", "结果是 #NUM!", "请检查参数 rate"],
        "check": ["发现 1 个问题", "!A1：#NUM!", "请检查参数 rate"],
        "manual": ["无法打开使用手册", "/manual/zh-CN/index.html"],
    },
}


@pytest.fixture(scope="module", params=WORDS)
def screen(request):
    """A Calc with a window on an error, its menu's commands by title, and its words."""
    calc = request.getfixturevalue(request.param)
    provider = calc.service("com.sun.star.configuration.ConfigurationProvider")
    items = provider.createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationAccess",
        (uno.createUnoStruct("com.sun.star.beans.NamedValue", "nodepath", MENU),),
    )
    listed = [items.getByName(name) for name in sorted(items.ElementNames)]
    commands = {item.Title: item.URL for item in listed if item.Title}
    with calc.new(Hidden=False) as book:
        book.enter("A1", "DROPEXP(1+1)")
        yield calc, book, commands, WORDS[request.param]


def find_box(calc):
    toolkit = calc.service("com.sun.star.awt.Toolkit")
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for window in map(toolkit.getTopWindow, range(toolkit.TopWindowCount)):
            if getattr(window, "Title", "").startswith("LootOdds") and window.isVisible():
                return window
        time.sleep(0.02)
    pytest.fail("no box was shown")


def text_shown_by(calc, book, url):
    """The command returns only when its box is closed."""
    frame = book.document.CurrentController.Frame
    frame.activate()
    dispatch = calc.service("com.sun.star.frame.DispatchHelper").executeDispatch
    click = threading.Thread(target=dispatch, args=(frame, url, "", 0, ()))
    click.start()
    box = find_box(calc)
    try:
        return "".join(getattr(each, "Text", "") for each in box.Windows)
    finally:
        box.endExecute()
        click.join(PATIENCE)


def test_the_users_own_language_comes_first(screen):
    _, _, commands, words = screen
    assert list(commands) == words["items"]


@pytest.mark.parametrize("place, command", [(0, "explain"), (1, "check")])
def test_a_command_shows_its_box(screen, place, command):
    calc, book, commands, words = screen
    shown = text_shown_by(calc, book, commands[words["items"][place]])
    assert [word for word in words[command] if word not in shown] == [], shown


def test_a_manual_that_is_missing_is_named(screen):
    calc, book, commands, words = screen
    page = Path(uno.fileUrlToSystemPath(calc.ask_menu("manual")))
    extension = next(each.parent for each in page.parents if each.name == "manual")
    assert (extension / "description.xml").exists()
    aside = page.rename(page.with_suffix(".aside"))  # other tests share this profile
    try:
        shown = text_shown_by(calc, book, commands[words["items"][-1]])
    finally:
        aside.rename(page)
    assert [word for word in words["manual"] if word not in shown] == [], shown
