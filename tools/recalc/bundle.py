"""lootodds-recalc: this tool, `headless` and the .oxt in one zip file that Python runs.

    python3 -m recalc.bundle lootodds.oxt lootodds-recalc
"""

import os
import shutil
import sys
import tempfile
import zipapp
import zipfile
from pathlib import Path

NAME = "lootodds-recalc"
EXTENSION = "lootodds.oxt"
HOME = Path(__file__).resolve().parents[1]  # tools/, or the zip file


def is_bundled() -> bool:
    return HOME.is_file()


def extension() -> bytes | None:
    """The bundle's own .oxt, unless $LOOTODDS_OXT names another."""
    if not is_bundled() or os.environ.get("LOOTODDS_OXT"):
        return None
    with zipfile.ZipFile(HOME) as bundle:
        return bundle.read(EXTENSION)


def make(add_in: Path, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for package in ("headless", "recalc"):
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(HOME / package, Path(folder, package), ignore=ignored)
        Path(folder, "recalc", "__main__.py").rename(Path(folder, "__main__.py"))
        shutil.copyfile(add_in, Path(folder, EXTENSION))
        shutil.copyfile(HOME.parent / "LICENSE", Path(folder, "LICENSE"))
        zipapp.create_archive(folder, target, interpreter="/usr/bin/env python3", compressed=True)
    target.chmod(0o755)


if __name__ == "__main__":
    make(*map(Path, sys.argv[1:]))
