"""What Calc shows in the user's language: the function wizard's text, and INFO."""

import re

import pytest

from cases import ROOT

HAN = re.compile("[\u4e00-\u9fff]")


def declared():
    """Each function in the IDL, with its number of arguments."""
    idl = (ROOT / "idl" / "XLootOdds.idl").read_text(encoding="utf-8")
    return {name: rest.count("[in]") for name, rest in re.findall(r"any (\w+)\((.*)\)", idl)}


def wizard_entries(calc):
    wizard = calc.service("com.sun.star.sheet.FunctionDescriptions")
    return [{each.Name: each.Value for each in entry} for entry in wizard]


@pytest.mark.parametrize("host, chinese", [("calc", False), ("chinese_calc", True)])
def test_the_wizard_describes_every_function_and_argument(request, host, chinese):
    entries = wizard_entries(request.getfixturevalue(host))
    assert "DROPEXP" in declared()
    for name, count in declared().items():
        [entry] = [each for each in entries if each["Name"] == name]  # none hides one of Calc's
        arguments = entry["Arguments"] or ()
        assert len(arguments) == count, name
        for text in (entry["Description"], *(each.Description for each in arguments)):
            assert text and bool(HAN.search(text)) == chinese, (name, text)
        assert all(bool(HAN.search(each.Name)) == chinese for each in arguments), name


def test_the_wizard_says_which_arguments_are_required(calc, chinese_calc):
    def arguments(host):
        entry = host.service("com.sun.star.sheet.FunctionDescriptions").getByName("DROPPROB")
        return next(each.Value for each in entry if each.Name == "Arguments")

    required = [True, True, False, False, False]
    assert [each.Description.startswith("Required. ") for each in arguments(calc)] == required
    assert [each.Description.startswith("必填。") for each in arguments(chinese_calc)] == required
    assert [each.Name for each in arguments(calc)] == ["tries*", "rate*", "total", "need", "rolls"]
    assert arguments(chinese_calc)[2].Name == "满值 total"


@pytest.mark.parametrize(
    "host, word, name",
    [
        ("calc", "gacha", "PITYPROB"),
        ("calc", "upgrade", "UPGRADEEXP"),
        ("calc", "card", "DECKPROB"),
        ("calc", "lootodds", "HYPERATLEAST"),
        ("chinese_calc", "抽卡", "PITYPROB"),
        ("chinese_calc", "强化", "UPGRADEEXP"),
        ("chinese_calc", "集齐", "COUPONEXP"),
    ],
)
def test_a_description_names_its_topic(request, host, word, name):
    entries = wizard_entries(request.getfixturevalue(host))
    assert name in [each["Name"] for each in entries if word in each["Description"].lower()]


@pytest.mark.parametrize(
    "formula, words",
    [
        ("DROPINFO(35,10000)", ["0.35%", "掉落", "期望"]),
        ('DROPINFO("约5%")', ["请检查", "rate", "约5%"]),
    ],
)
def test_info_speaks_chinese(chinese_calc, formula, words):
    with chinese_calc.new() as book:
        book.enter("A1", formula)
        assert [word for word in words if word not in book.value("A1")] == []


def test_info_follows_the_interface_and_not_the_locale(german_calc):
    with german_calc.new() as book:
        book.enter("A1", "DROPINFO(35,10000)")
        assert "a chance of 0.35%" in book.value("A1")


@pytest.mark.parametrize("host, name", [("german_calc", "de_DE"), ("chinese_calc", "zh_CN")])
def test_the_foreign_c_locales_are_in_force(request, host, name):
    mapped = (request.getfixturevalue(host).process_folder() / "maps").read_text()
    assert f"{name}.UTF-8/LC_NUMERIC" in mapped


@pytest.mark.parametrize(
    "host, function, names, word",
    [
        ("calc", "PITYMODEL", ["name 1", "value 1", "name 2"], ", hard, "),
        ("chinese_calc", "PITYMODEL", ["名称 1", "值 1", "名称 2"], "、满值、"),
        ("calc", "ODDSSUM", ["model 1", "model 2", "model 3"], "number"),
    ],
)
def test_the_wizard_numbers_the_repeats_and_lists_the_names(request, host, function, names, word):
    entries = wizard_entries(request.getfixturevalue(host))
    [arguments] = [each["Arguments"] for each in entries if each["Name"] == function]
    assert [each.Name for each in arguments[:3]] == names
    assert word in arguments[0].Description
