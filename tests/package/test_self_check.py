"""The shipped extension in a real Calc. `./dev compat arm64` runs this file on Arm too."""

import os
from pathlib import Path

from headless import Calc, Profile

ROOT = Path(__file__).parents[2]
DIST = Path(os.environ.get("LOOTODDS_DIST", ROOT / "dist"))


def test_the_extension_for_all_platforms_passes_the_self_check(tmp_path):
    profile = Profile(tmp_path)
    with Calc(profile=profile) as installer:
        installer.install(DIST / "lootodds.oxt")
    with Calc(profile=profile) as calc, calc.open(ROOT / "samples" / "self-check.xlsx") as book:
        book.recalculate()
        assert (book.value("Verdict"), book.value("FirstFailure")) == ("PASS", "–")
