"""Real Calc for the tests. Starting one takes seconds, so most tests share one and take a `book`.

Run them with `./dev test calc`, which builds the .oxt first; $PYTEST_ADDOPTS selects among them.
"""

import contextlib
import shlex
import subprocess
from types import SimpleNamespace

import pytest

from headless import Calc, Profile, built_extension
from recalc.command import main as recalc_main


@pytest.fixture(scope="session")
def stopped_calc(tmp_path_factory):
    """The one that installed the add-in, and has ended."""
    with Calc(profile=Profile(tmp_path_factory.mktemp("installed"))) as installer:
        installer.install(built_extension())
    return installer


@pytest.fixture(scope="session")
def installed(stopped_calc):
    """A profile with the add-in in it. Copy it; do not start it."""
    return stopped_calc.profile


@pytest.fixture(scope="session")
def calc(installed, tmp_path_factory):
    """In English."""
    with Calc(profile=installed.copy(tmp_path_factory.mktemp("english"))) as running:
        yield running


@pytest.fixture
def fresh_calc(installed, tmp_path):
    """For a test that measures the process, or ends it."""
    with Calc(profile=installed.copy(tmp_path / "calc")) as running:
        yield running


@pytest.fixture(scope="session")
def display():
    """An X server of our own."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + str(int(server.stdout.readline()))
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def start_abroad(installed, display, tmp_path_factory):
    """Starts a Calc whose C locale is foreign too, so that printf writes 0,5 in German. Few
    machines have that locale, so it is compiled here. Calc takes it up only on a display."""

    def start(language, locale):
        folder, source = tmp_path_factory.mktemp(locale), locale.replace("-", "_")
        name = f"{source}.UTF-8"
        subprocess.run(["localedef", "-f", "UTF-8", "-i", source, folder / name], check=True)
        return Calc(
            profile=installed.copy(folder / "calc", language, locale),
            display=display,
            environment={"LOCPATH": str(folder), "LC_ALL": name},
        )

    return start


@pytest.fixture(scope="session")
def chinese_calc(start_abroad):
    """With a Chinese interface and locale."""
    with start_abroad("zh-CN", "zh-CN") as running:
        yield running


@pytest.fixture(scope="session")
def german_calc(start_abroad):
    """With an English interface, and decimal commas."""
    with start_abroad("en-US", "de-DE") as running:
        yield running


@pytest.fixture
def book(calc):
    """An empty workbook."""
    with calc.new() as empty:
        yield empty


@pytest.fixture
def in_folder(tmp_path, monkeypatch):
    """An empty working directory."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def recalc(calc, in_folder, capsys):
    """Runs `./dev recalc` on a line of arguments, in the shared Calc."""

    def run(line):
        status = recalc_main(shlex.split(line), lambda: contextlib.nullcontext(calc))
        printed = capsys.readouterr()
        return SimpleNamespace(status=status, listed=printed.out.splitlines(), said=printed.err)

    return run
