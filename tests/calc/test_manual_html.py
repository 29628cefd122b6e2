"""The manual as the installed extension holds it: whole, linked, and needing no network."""

import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import uno

from cases import ROOT

FOR_CONTRIBUTORS = {"architecture.md", "testing.md"}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.anchors, self.links, self.loads, self.tags = [], [], [], set()
        self.prose, self.in_code = "", False
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.in_code |= tag == "code"
        for name, value in attributes:
            if name == "id":
                self.anchors.append(value)
            elif name in ("href", "src"):
                (self.links if tag == "a" else self.loads).append(value)

    def handle_endtag(self, tag):
        self.in_code &= tag != "code"

    def handle_data(self, data):
        self.prose += "" if self.in_code else data


def faults_in(manual):
    """Only a link that the reader follows may leave the machine."""
    pages = {path.resolve(): Page(path) for path in manual.rglob("*.html")}
    faults = []
    for path, page in pages.items():
        for url in page.loads + [it for it in page.links if not it.startswith("https://")]:
            parts = urlsplit(url)
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            if parts.scheme or parts.netloc or not target.is_file():
                faults.append(f"{path.name}: no {url}")
            elif parts.fragment and unquote(parts.fragment) not in pages[target].anchors:
                faults.append(f"{path.name}: no {unquote(url)}")
        unconverted = re.findall(r"\*\*|`|\]\(|\|-", page.prose)
        faults += [f"{path.name}: shows {it}" for it in [*unconverted, *page.tags & {"script"}]]
    return faults + re.findall(r"url\(|@import", (manual / "manual.css").read_text())


def first_page(calc):
    return Path(uno.fileUrlToSystemPath(calc.ask_menu("manual")))


@pytest.fixture(scope="module")
def manual(calc):
    page = first_page(calc)
    assert page.exists(), "the extension was built without cmark-gfm"
    return page.parent


def test_every_page_is_there(manual):
    sources = {path.relative_to(ROOT / "docs") for path in (ROOT / "docs").rglob("*.md")}
    wanted = {str(path.with_suffix(".html")).replace("README", "index") for path in sources
              if str(path) not in FOR_CONTRIBUTORS}
    assert {str(path.relative_to(manual)) for path in manual.rglob("*.html")} == wanted


def test_the_menu_leads_to_the_users_language(calc, chinese_calc):
    assert '<html lang="en">' in first_page(calc).read_text(encoding="utf-8")
    assert '<html lang="zh-CN">' in first_page(chinese_calc).read_text(encoding="utf-8")


def test_no_link_is_broken_and_nothing_is_fetched(manual):
    assert faults_in(manual) == []


@pytest.mark.parametrize(
    "flaw",
    ['<a href="gone.html">', '<a href="#gone">', '<img src="https://example.org/a.png">',
     "<p>**bold</p>", "<script></script>"],
)
def test_a_flaw_is_found(manual, tmp_path, flaw):
    shutil.copy(manual / "manual.css", tmp_path)
    (tmp_path / "index.html").write_text(flaw)
    assert len(faults_in(tmp_path)) == 1
