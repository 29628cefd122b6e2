"""Where the figures of real games come from. All other figures in the samples are made up."""

from .model import Workbook


def pity(book: Workbook) -> str:
    return book.say(
        "The starting rates are players' fit to Genshin Impact (GGanalysis, February 2025), not "
        "the publisher's.",
        "初始概率是玩家对《原神》的拟合（GGanalysis，2025 年 2 月），并非官方数据。",
    )


def banners(book: Workbook) -> str:
    return pity(book) + book.say(" They leave out Capturing Radiance.", "未计入捕获明光。")


def star_force(book: Workbook) -> str:
    return book.say(
        "Rates and prices are for a level 150 item in MapleStory's global version, as players "
        "recorded them (brendonmay.github.io, March 2025), not the publisher's. They leave out "
        "events, Star Catch and Safeguard. The price of a spare is made up.",
        "概率和价格是玩家整理的《冒险岛》国际服 150 级装备数据（brendonmay.github.io，2025 年 3 月），"
        "并非官方数据，且未计入活动、抓星星和防爆。备用装备的价格是虚构的。",
    )
