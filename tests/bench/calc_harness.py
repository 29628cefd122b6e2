"""A Calc with the add-in, an add-in that does nothing and the peers' macros, and a clock on it."""

import contextlib
import ctypes
import re
import statistics
import tempfile
import time
import zipfile
from pathlib import Path

from headless import Calc, Profile, built_extension
from headless.cells import cell_name

HERE = Path(__file__).resolve().parent
IDLE_LIBRARY = HERE.parents[1] / "build" / "bench" / "tests" / "bench" / "idle_calc.so"

SETTINGS = {
    "Office.Common/Security/Scripting/DisableMacrosExecution": "false",
    # Calc can spread its own functions over the cores, and not an add-in's. All get one here.
    "Office.Calc/Formula/Calculation/UseThreadedCalculationForFormulaGroups": "false",
}
ALWAYS_RUN_MACROS = 4  # com.sun.star.document.MacroExecMode

FEWEST_ROUNDS, MOST_ROUNDS, ENOUGH_SECONDS = 3, 40, 4


def rename_services(data):
    """To names of the same length, so that this serves a library too."""
    return data.replace(b".lootodds.AddIn", b".lootodds.Idler").replace(b"dds.Menu", b"dds.None")


def write_idle_extension(path):
    """The add-in again under other names: IDLEDROPEXP takes DROPEXP's arguments, and gives 1."""
    with zipfile.ZipFile(built_extension()) as real, zipfile.ZipFile(path, "w") as idle:
        for name in real.namelist():
            data = real.read(name)
            if name.endswith("lootodds_calc.so"):
                data = rename_services(IDLE_LIBRARY.read_bytes())
            elif name.endswith((".xml", ".xcu", ".components")):
                data = rename_services(data).replace(b"org.lootodds.addin", b"org.lootodds.idle")
                data = data.replace(b">_xll.", b">idle.")
                data = data.replace(b'"_xll"', b'"idle"')
                data = re.sub(rb'(?<=xml:lang="en-US">)(?=[A-Z]{4,}<)', b"IDLE", data)
            idle.writestr(name, data)


@contextlib.contextmanager
def start_calc():
    with tempfile.TemporaryDirectory(prefix="lootodds-") as folder:
        profile = Profile(Path(folder))
        profile.configure(SETTINGS)
        write_idle_extension(Path(folder, "idle.oxt"))
        with Calc(profile=profile) as installer:
            installer.install(built_extension())
            installer.install(Path(folder, "idle.oxt"))
        with Calc(profile=profile) as calc:
            macros = calc.service("com.sun.star.script.ApplicationScriptLibraryContainer")
            macros.loadLibrary("Standard")
            macros.getByName("Standard").insertByName("Peers", (HERE / "peers.bas").read_text())
            yield calc


def processor_clock(calc):
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(int(calc.process_folder().name), ctypes.byref(clock)):
        raise OSError("Calc's processor time cannot be read")
    return clock.value


class Work:
    """A workbook of `inputs` from A1, with one formula to time on a second sheet.

    `formula` is filled down `cells` rows, and @ in it stands for the inputs' sheet.
    With `array`, it is instead one array formula over that many columns.
    """

    def __init__(self, calc, inputs, formula, cells, array=0):
        self.cells = cells * (array or 1)
        self._times = []
        self._clock = processor_clock(calc)
        self._book = book = calc.new(MacroExecutionMode=ALWAYS_RUN_MACROS)
        book.document.enableAutomaticCalculation(False)
        book.document.IsAdjustHeightEnabled = False
        book.fill(f"A1:{cell_name(len(inputs[0]) - 1, len(inputs) - 1)}", inputs)
        book.document.Sheets.insertNewByName("Timed", 1)
        self._area = f"Timed.A1:{cell_name((array or 1) - 1, cells - 1)}"
        formula = formula.replace("@", "$Sheet1.")
        if array:
            book.enter_array(self._area, formula)
        else:
            book.fill_down(self._area, formula)

    def time(self):
        start = time.clock_gettime(self._clock)
        self._book.recalculate()
        spent = time.clock_gettime(self._clock) - start
        self._times.append(spent)
        return spent

    @property
    def seconds(self):
        """A cell's. The median, since on a shared machine one racer's best may be a lucky round."""
        return statistics.median(self._times) / self.cells

    def finish(self):
        """Keeps the values, which must all be numbers: an error is quick, and proves nothing."""
        with self._book as book:
            self.values = [value for row in book.table(self._area) for value in row]
        assert all(isinstance(value, float) for value in self.values), set(self.values)


def race(*works):
    """Times them in turn, so that a busy machine slows all alike."""
    spent = 0
    for done in range(MOST_ROUNDS):
        if done >= FEWEST_ROUNDS and spent > ENOUGH_SECONDS:
            break
        spent += sum(work.time() for work in works)
    for work in works:
        work.finish()


def report(kind, work, peer, ours, theirs, goal=0):
    """A row of harness.h: "quicker" or "costs"."""
    print(f"{kind}\t{work}\t{peer}\t{ours:.4g}\t{theirs:.4g}\t{goal:g}", flush=True)
