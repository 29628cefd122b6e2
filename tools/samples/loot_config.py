"""A made-up game's drop tables, a row for each entry, as its server would keep them."""

from collections.abc import Iterator
from typing import NamedTuple

from .model import Workbook

TOTAL = 10000
ALONE = 0  # the group of a row that is rolled by itself
BOSSES_IN_A_ZONE = 2

MATERIALS = [("ore", "矿石"), ("wood", "木材"), ("herb", "草药"), ("hide", "兽皮"), ("bone", "兽骨"),
             ("cloth", "布料"), ("crystal", "水晶"), ("essence", "精华")]
GRADES = [("plain", "普通"), ("fine", "精良"), ("epic", "史诗")]
SLOTS = [("sword", "长剑"), ("helm", "头盔"), ("armour", "铠甲"), ("gloves", "手套"), ("boots", "靴子"),
         ("ring", "戒指")]
GEMS = [("ruby", "红宝石"), ("sapphire", "蓝宝石"), ("emerald", "绿宝石"), ("topaz", "黄宝石")]


class Row(NamedTuple):
    table: str
    entry: str
    rate: int
    total: int | str = "sum"
    group: int = 1
    least: int = 1
    most: int = 1


def _words(book: Workbook, english: str, chinese: str) -> list[str]:
    return book.say(english, chinese).split()


def _zones(book: Workbook) -> list[str]:
    return _words(book, "Forest Marsh Desert Glacier Volcano Abyss", "森林 沼泽 沙漠 冰川 火山 深渊")


def _of(book: Workbook, zone: str, english: str, chinese: str) -> str:
    return zone + book.say(f" {english}", chinese)


def bosses(book: Workbook) -> list[str]:
    return [_of(book, zone, *rank) for zone in _zones(book)
            for rank in (("warden", "守卫"), ("lord", "领主"))]


def _boss(book: Workbook, boss: str, zone: str, rank: int) -> Iterator[Row]:
    """Four rows by themselves, and one roll that gives gear or a gem, or neither."""
    say = book.say
    yield Row(boss, say("Gold", "金币"), TOTAL, TOTAL, ALONE, 20 + 10 * rank, 50 + 20 * rank)
    yield Row(boss, say("Potion", "药水"), 3000, TOTAL, ALONE, 1, 2)
    yield Row(boss, _of(book, zone, "materials", "材料包"), TOTAL, TOTAL, ALONE, 1, 2 + rank % 2)
    yield Row(boss, _of(book, zone, "core", "核心"), 400 + 400 * (rank % 2), TOTAL, ALONE)
    yield Row(boss, _of(book, zone, "gear", "装备包"), 2000 + 100 * rank, TOTAL)
    yield Row(boss, say("Gem bag", "宝石袋"), 1000 + 50 * rank, TOTAL)


def _zone(book: Workbook, zone: str) -> Iterator[Row]:
    bag = _of(book, zone, "materials", "材料包")
    amounts = zip((30, 20, 15, 12, 10, 8, 4, 1), (4, 4, 3, 2, 2, 2, 1, 1))
    for material, (weight, most) in zip(MATERIALS, amounts):
        yield Row(bag, _of(book, zone, *material), weight, most=most)
    grades = [_of(book, zone, *grade) for grade in GRADES]
    for grade, weight in zip(grades, (80, 17, 3)):
        yield Row(_of(book, zone, "gear", "装备包"), _of(book, grade, "gear", "装备包"), weight)
    for grade in grades:
        for slot, weight in zip(SLOTS, (1, 2, 2, 2, 2, 1)):
            yield Row(_of(book, grade, "gear", "装备包"), _of(book, grade, *slot), weight)


def _gems(book: Workbook) -> Iterator[Row]:
    sizes = _words(book, "Small Large Perfect", "小块 大块 完美")
    for size, weight in zip(sizes, (90, 9, 1)):
        yield Row(book.say("Gem bag", "宝石袋"), _of(book, size, "gems", "宝石袋"), weight)
    for size in sizes:
        for kind in GEMS:
            yield Row(_of(book, size, "gems", "宝石袋"), _of(book, size, *kind), 1)


def rows(book: Workbook) -> list[Row]:
    zones = _zones(book)
    return [
        *(row for rank, boss in enumerate(bosses(book))
          for row in _boss(book, boss, zones[rank // BOSSES_IN_A_ZONE], rank)),
        *(row for zone in zones for row in _zone(book, zone)),
        *_gems(book),
    ]
