"""The manual's Markdown and the registry's prose: their links, and their words."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
REGISTRY = sorted(path for path in (ROOT / "registry").rglob("*") if path.is_file())

# The one Chinese word for a thing, and a pattern of the others that it has been called.
ONE_WORD = {
    "满值": "基数",
    "所需个数": "需求数",
    "已有个数": "已有数(?![量十百千万])",
    "任意几种": "任意几件",
    "递增概率": "每抽增量",
    "花费": "成本",
    "机制": "模型名|类模型都",
    "碎片": "代币",
    "出货": "出金",
    "不需要": "不想要",
    "需要的": "想要的(?=行|物品| \\{)",
    "达成": "算完成",
    "第一个列表": "首个列表",
    "省略时": "默认(?= \\d|没有)",
    "估计值": "估算值",
    "陷阱": "的坑",
    "马尔可夫链": "状态链|状态转移链",
    "生成函数": "母函数",
    "双倍双精度": "双倍精度",
}


def name_of(path):
    return str(path.relative_to(ROOT))


def variants_in(text):
    """`also` keeps an old name working, and is shown nowhere."""
    shown = re.sub(r' also="[^"]*"', "", text)
    return [f"{found}: write {word}" for word, others in ONE_WORD.items()
            for found in re.findall(others, shown)]


def test_chinese_has_one_word_for_one_thing():
    samples = sorted((ROOT / "tools" / "samples").glob("*.py"))
    paths = [*PAGES, *REGISTRY, *samples, ROOT / "docs" / "zh-CN" / "guide.txt"]
    found = {name_of(path): variants_in(path.read_text(encoding="utf-8")) for path in paths}
    assert {name: variants for name, variants in found.items() if variants} == {}


def test_a_variant_is_found():
    assert variants_in('<zh name="满值" also="需求数">概率基数</zh>') == ["基数: write 满值"]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_uses_just_the_words_that_the_registry_gives_it():
    texts = (ROOT / "registry" / "manual.xml").read_text(encoding="utf-8")
    writer = (ROOT / "tools" / "catalogue" / "write_docs.c").read_text(encoding="utf-8")
    said = re.findall(r'(?:say\(&?on, |SHEET_ENGLISH, |(?="takes_))"([a-z_]+)"', writer)
    assert set(said) == set(re.findall(r'<text id="(\w+)"', texts))


@pytest.mark.parametrize("page", [it for it in PAGES if it.parent.name == "reference"], ids=name_of)
def test_a_page_lists_each_argument_once(page):
    sections = re.split(r"^##+ ", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    tables = [it for it in sections if it.startswith(("Arguments\n", "参数\n"))]
    names = re.findall(r"^\| `(\w+)`", "".join(tables), re.MULTILINE)
    assert len(names) == len(set(names))
    assert names or page.name == "README.md"
