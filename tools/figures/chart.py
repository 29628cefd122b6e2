"""The manual's chart: how much quicker we are than each peer."""

from pathlib import Path

from matplotlib.figure import Figure

from .rows import Timing
from .tables import rounded

QUICKER, SLOWER = "#2f6fb2", "#c8553d"


def draw_chart(rows: list[Timing], path: Path) -> None:
    ratios = [row.theirs / row.ours for row in rows]
    places = range(len(rows))
    figure = Figure(figsize=(9, 0.8 + 0.45 * len(rows)), layout="constrained")
    axes = figure.subplots()
    colours = [QUICKER if ratio >= 1 else SLOWER for ratio in ratios]
    axes.barh(places, [ratio - 1 for ratio in ratios], left=1, color=colours)
    for place, ratio in zip(places, ratios):
        axes.text(1.2 * max(ratio, 1), place, f"{rounded(ratio)}×", va="center", size=9)
    axes.set_yticks(places, [f"{row.work}\nbeside {row.other}" for row in rows], size=9)
    axes.set(xscale="log", xlim=(0.2, 100 * max(ratios)), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xlabel("times quicker")
    figure.savefig(path, dpi=100, metadata={"Software": None})
