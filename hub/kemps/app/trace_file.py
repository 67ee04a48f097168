"""Saves the clocks' trace for `kemps play --trace`, without holding up the loop that stamps."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from kemps.support.errors import UserError
from kemps.timing.trace import HEADER, Entry

MAX_SIZE = 24_000_000  # about an hour of four handsets, and small enough to attach to a report
_LINES_PER_WRITE = 200


class TraceFile:
    """Trouble ends the trace and not the party. `warn` is called from another thread."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        try:
            self._file = path.open("xb")
        except FileExistsError:
            raise UserError(f"--trace: {path} is already there. Choose another name.") from None
        except OSError as error:
            raise UserError(
                f"--trace: {path}: {error.strerror}. Check the folder and its permissions."
            ) from None
        self._path = path
        self._warn = warn
        self._lines: list[object] = [HEADER]
        self._used = self._ended = False
        self._writer = ThreadPoolExecutor(1)

    def write(self, entry: Entry) -> None:
        self._used = True
        self._lines.append(entry)
        if len(self._lines) >= _LINES_PER_WRITE:
            self._writer.submit(self._save, self._lines)
            self._lines = []

    def close(self) -> None:
        self._writer.shutdown()
        self._save(self._lines)
        with suppress(OSError):  # it has been told of
            self._file.close()
        if not self._used:
            self._path.unlink(missing_ok=True)
            self._warn("No handset connected by Bluetooth, so there is no trace.")

    def _save(self, lines: list[object]) -> None:
        if self._ended:
            return
        text = "".join(f"{line}\n" for line in lines).encode()
        try:
            if self._file.tell() + len(text) > MAX_SIZE:
                self._end(f"it has reached its limit of {MAX_SIZE:,} bytes")
            else:
                self._file.write(text)
                self._file.flush()
        except OSError as error:
            self._end(str(error.strerror))

    def _end(self, cause: str) -> None:
        self._ended = True
        self._warn(f"The trace in {self._path} ends here: {cause}. Play goes on.")
