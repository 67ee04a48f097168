"""The real `kemps` command, serving its screen from a process of its own."""

import re
import subprocess
from contextlib import ExitStack

from tests.support.python import start_module


class Servers(ExitStack):
    """Call it with a command's arguments. Whatever it starts ends with it."""

    def __init__(self, folder):
        super().__init__()
        self._errors = folder / "errors"
        self._errors.touch()
        self.callback(self._check_for_tracebacks)

    def __call__(self, *arguments, port=0, browser=False):
        """Gives the process, and the address that it prints first."""
        with self._errors.open("a") as log:
            process = start_module(
                "kemps", *arguments, "--port", port, *([] if browser else ["--no-browser"]),
                stdout=subprocess.PIPE, stderr=log, text=True,
            )  # fmt: skip
        self.enter_context(process)
        self.callback(process.kill)
        address = re.search(r"http://\S+", process.stdout.readline())
        assert address, self._errors.read_text()
        return process, address[0]

    def _check_for_tracebacks(self):
        assert "Traceback" not in (errors := self._errors.read_text()), errors
