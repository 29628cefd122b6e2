"""Charts, each over a table of live cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import styles as st
from .layout import below, offset
from .model import Area, Chart, Options, Sheet

LINES: Options = {"type": "scatter", "subtype": "straight"}
MARKED_LINES: Options = {"type": "scatter", "subtype": "straight_with_markers"}
DOTS: Options = {"type": "scatter"}
COLUMNS: Options = {"type": "column"}
STACKED_COLUMNS: Options = {"type": "column", "subtype": "stacked"}

SMALL = {"size": 8, "color": st.GREY, "bold": False}


@dataclass(frozen=True)
class Data:
    """A table with its header at `corner`. `x` and `ys` count columns from there."""

    sheet: Sheet
    corner: str
    rows: int
    ys: Sequence[int] = (1,)
    x: int = 0


def scale(title: str, shown: str = "General", **more: object) -> Options:
    return {
        "name": title,
        "name_font": SMALL,
        "num_font": SMALL,
        "num_format": shown,
        "line": {"color": st.RULE},
        "major_gridlines": {"visible": True, "line": {"color": "#ECEFF3"}},
    } | more


def share_scale(title: str) -> Options:
    return scale(title, "0%", min=0, max=1, major_unit=0.25)


def categories(title: str) -> Options:
    return scale(title, major_gridlines={"visible": False})


def _look(kind: Options, colour: str) -> dict[str, object]:
    if kind["type"] == "column":
        return {"fill": {"color": colour}, "gap": 60}
    line: dict[str, object] = {"line": {"color": colour, "width": 2}}
    dot = {"type": "circle", "size": 5, "fill": {"color": colour}, "border": {"color": colour}}
    if kind is DOTS:
        return {"marker": dot}
    return line | {"marker": dot} if kind is MARKED_LINES else line


def chart(
    sheet: Sheet,
    address: str,
    title: str,
    data: Data,
    x: Options,
    y: Options,
    kind: Options = LINES,
) -> Chart:
    source = data.sheet.reference
    series: list[Options] = [
        {
            "name": "=" + source(offset(data.corner, 0, across)),
            "categories": "=" + source(below(data.corner, data.rows, data.x)),
            "values": "=" + source(below(data.corner, data.rows, across)),
        }
        | _look(kind, colour)
        for across, colour in zip(data.ys, st.SERIES)
    ]
    settings: dict[str, Options] = {
        "title": {"name": title, "name_font": {"size": 10, "color": st.NAVY, "bold": True}},
        "x_axis": x,
        "y_axis": y,
        "legend": {"position": "bottom", "font": SMALL} if series[1:] else {"none": True},
        "chartarea": {"border": {"color": st.RULE}},
    }
    sheet.charts.append(Chart(Area.at(address), kind, series, settings))
    return sheet.charts[-1]
