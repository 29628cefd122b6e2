"""The includes of addin/ run one way: see docs/architecture.md."""

import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORE = ["base", "numeric", "dist", "model", "chain", "family", "exact"]
LAYERS = [f"core/{folder}/" for folder in CORE] + ["sheet/"]
HOSTS = ["calc/", "xll/", "cli/", "platform/"]


def read_includes():
    return {
        path.relative_to(ROOT / "addin").as_posix(): [
            name
            for name in re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.M)
            if not name.startswith("generated/")
        ]
        for path in (ROOT / "addin").rglob("*.[ch]")
    }


def layer_of(name):
    return next((place for place in LAYERS + HOSTS if name.startswith(place)), None)


def may_use(user, used):
    if layer_of(used) not in LAYERS or layer_of(user) is None:
        return layer_of(user) in HOSTS and layer_of(user) == layer_of(used)
    return (LAYERS + HOSTS).index(layer_of(used)) <= (LAYERS + HOSTS).index(layer_of(user))


def wrong_way(includes):
    return [(user, used) for user in includes for used in includes[user] if not may_use(user, used)]


def find_circle(includes, group):
    """Among the groups that `group` puts the files in."""
    uses = {}
    for user, names in includes.items():
        uses.setdefault(group(user), set()).update({group(n) for n in names} - {group(user)})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def module_of(name):
    """A source and its header are one module."""
    return name[:-2]


def family_of(name):
    return "/".join(name.split("/")[:3]) if name.startswith("core/family/") else module_of(name)


INCLUDES = read_includes()


def test_every_file_lies_in_a_layer():
    assert len(INCLUDES) > 100
    assert [name for name in INCLUDES if layer_of(name) is None] == []
    assert [path.name for path in (ROOT / "addin/core/family").glob("*.[ch]")] == []


def test_a_folder_uses_only_those_before_it():
    assert wrong_way(INCLUDES) == []


@pytest.mark.parametrize("group", [module_of, family_of])
def test_there_is_no_circle(group):
    assert find_circle(INCLUDES, group) is None


def test_the_tests_mirror_the_core():
    assert {path.name for path in (ROOT / "tests/core").iterdir()} <= set(CORE)
    families = {path.name for path in (ROOT / "addin/core/family").iterdir()}
    assert {path.name for path in (ROOT / "tests/core/family").iterdir()} == families


def test_a_wrong_include_would_be_found():
    assert wrong_way({"core/dist/a.c": ["core/model/b.h"]})
    assert wrong_way({"core/exact/a.c": ["sheet/b.h"]})
    assert wrong_way({"xll/a.c": ["cli/b.h"]})
    assert find_circle({"sheet/a.c": ["sheet/b.h"], "sheet/b.c": ["sheet/a.h"]}, module_of)
