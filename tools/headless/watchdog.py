"""Ends a Calc whose owner was killed. No handler runs on SIGKILL, so another process must do it."""

import os
import subprocess
from pathlib import Path

# Its input is a pipe that only this process writes to, so it ends when this process is gone.
SCRIPT = 'group=$(cat); [ -z "$group" ] || kill -s KILL -- "-$group"; sleep 1; rm -rf -- "$0"'


class Watchdog:
    """If this process dies within the `with` block, the folder is removed."""

    def __init__(self, folder: Path) -> None:
        listening, self._pipe = os.pipe()
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", SCRIPT, folder],
            stdin=listening,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # a signal to our own group must not reach it
        )
        os.close(listening)

    def guard(self, group: int) -> None:
        """This process group is then ended too."""
        os.write(self._pipe, str(group).encode())

    def __enter__(self) -> "Watchdog":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._pipe)
