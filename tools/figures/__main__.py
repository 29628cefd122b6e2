"""Prints the tables for the rows on standard input. Given the manual's folder, also puts them in
its pages, each between `<!-- figures: NAME -->` and `<!-- end -->`."""

import platform
import re
import subprocess
import sys
from pathlib import Path

from .featured import featured
from .rows import read_figures
from .tables import all_tables, as_markdown, as_text, quicker

SLOT = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def describe_machine() -> str:
    def first_line(*command: str) -> str:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    processors = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", processors, re.MULTILINE)
    return (
        f"{model[1] if model else platform.machine()},"
        f" {'with' if ' avx2' in processors else 'without'} AVX2;"
        f" {platform.freedesktop_os_release()['PRETTY_NAME']};"
        f" GCC {first_line('gcc', '-dumpfullversion')};"
        f" {' '.join(first_line('soffice', '--version').split()[:2])}.\n"
    )


def fill_page(page: Path, contents: dict[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    filled = SLOT.sub(lambda slot: slot[1] + contents[slot[2]] + slot[3], text)
    page.write_text(filled, encoding="utf-8")


def main(folder: Path | None) -> None:
    figures = read_figures(sys.stdin)
    tables = all_tables(figures)
    if not tables:
        sys.exit("figures: nothing was measured")
    print("\n".join(map(as_text, tables.values())), end="")
    if folder:
        from .chart import draw_chart  # only this needs Matplotlib

        figures.quicker = featured(figures.quicker)
        tables["quicker"] = [row[:-1] for row in quicker(figures)]  # goals are for contributors
        contents = {name: as_markdown(table) for name, table in tables.items()}
        contents["machine"] = describe_machine()
        for name in ("performance.md", "accuracy.md"):
            fill_page(folder / name, contents)
        draw_chart(figures.quicker, folder / "performance.png")


main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
