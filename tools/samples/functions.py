"""The add-in's functions and names, from the catalogue, and how a file spells a call."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = Path(__file__).resolve().parents[2]


@functools.cache
def _catalogue() -> dict[str, Element]:
    paths = sorted((ROOT / "registry").glob("*.xml"))
    return {path.stem: ElementTree.parse(path).getroot() for path in paths}


def examples() -> Iterator[tuple[str, Element]]:
    """Each with the function that it shows. The catalogue requires one for every function."""
    for topic in _catalogue().values():
        for owner in (*topic.iter("family"), *topic.iter("function")):
            for example in owner.iter("example"):
                yield owner.attrib["name"] + example.get("question", ""), example


@functools.cache
def function_names() -> frozenset[str]:
    return frozenset(name for name, _ in examples())


def chinese_name(topic: str, name: str) -> str:
    """What a model of registry/`topic`.xml takes in place of an English name."""
    arguments = _catalogue()[topic].iter("argument")
    argument = next(each for each in arguments if each.get("name", each.get("id")) == name)
    return next(argument.iter("zh")).attrib["name"]


def file_spelling(formula: str) -> str:
    """Excel saves a call to an add-in as _xll.NAME, and Calc reads that too."""

    def respell(found: re.Match[str]) -> str:
        return f"_xll.{found[0]}" if found[0] in function_names() else found[0]

    return re.sub(r'"[^"]*"|[A-Z.]+(?=\()', respell, formula)
