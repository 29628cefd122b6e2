"""Ends a Calc whose owner was killed. No handler runs on SIGKILL, so another process must do it."""

import contextlib
import subprocess
from collections.abc import Iterator
from pathlib import Path

# Its input is a pipe that only this process holds, so `read` returns when this process is gone.
SCRIPT = 'read _; kill -s KILL -- "-$0"; sleep 1; rm -rf -- "$1"'


@contextlib.contextmanager
def watching(group: int, folder: Path) -> Iterator[None]:
    """If this process dies within the block, the process group ends and the folder is removed."""
    with subprocess.Popen(
        ["/bin/sh", "-c", SCRIPT, str(group), folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # a signal to our own group must not reach it
    ) as watchdog:
        try:
            yield
        finally:
            watchdog.kill()
