"""The entry point. It finds a Python that can reach LibreOffice, so it imports little at first."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

INTERRUPTED = 130
CAN_RUN = "import sys, uno; uno.getClass; assert sys.version_info >= (3, 10)"
NO_PYTHON = (
    "recalc: it needs LibreOffice Calc, and Python 3.10 or later with LibreOffice's module uno. "
    "On Debian or Ubuntu, install libreoffice-calc and python3-uno"
)


def restart_in_another_python() -> None:
    """The system's has the distribution's modules, and LibreOffice's own download brings one."""
    office = Path(shutil.which("soffice") or "soffice").resolve()
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONHOME"}
    for python in map(str, (Path("/usr/bin/python3"), office.with_name("python"))):
        if shutil.which(python):
            trial = subprocess.run([python, "-c", CAN_RUN], env=clean, capture_output=True)
            if trial.returncode == 0 and not os.environ.get("LOOTODDS_RESTARTED"):
                clean["LOOTODDS_RESTARTED"] = "1"
                os.execve(python, [python, "-X", "utf8", *sys.argv], clean)
    sys.exit(NO_PYTHON)


try:
    from recalc.command import main
except (ImportError, SyntaxError, TypeError):  # no uno, or too old for these annotations
    restart_in_another_python()

# A build server cancels a job with these. As exceptions, they end Calc and remove its profile.
for request in (signal.SIGTERM, signal.SIGHUP):
    signal.signal(request, signal.default_int_handler)

try:
    sys.exit(main(sys.argv[1:]))
except KeyboardInterrupt:
    sys.exit(INTERRUPTED)
