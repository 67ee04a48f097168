"""`kemps flash`: finds what is plugged in, and gives each board what it needs."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kemps.flashing import drives, firmware, micropython, uf2, update
from kemps.flashing.choices import Choices
from kemps.flashing.drives import Drive
from kemps.flashing.firmware import BOARDS, dotted
from kemps.flashing.repl import Repl, SerialPort, identify, ports
from kemps.flashing.report import Report
from kemps.handsets.keyring import Keyring
from kemps.support.errors import UserError
from kemps_handset import VERSION
from kemps_handset.boards import Board
from kemps_handset.settings import SETTINGS_FILE, HandsetSettings

REBOOT_S = 30
SETTLE_S = 1.0  # a port appears a moment before the system lets us open it

_POLL_S = 0.1

Target = Drive | SerialPort


@dataclass
class Flasher:
    report: Report
    board: Board | None = None
    micropython_file: Path | None = None
    keyring: Keyring | None = None  # without one, handsets are not paired
    erase: bool = False  # a board in BOOTSEL mode, without asking
    _done: set[SerialPort] = field(default_factory=set, init=False)
    _failed: set[Target] = field(default_factory=set, init=False)

    def write_file(self, path: Path, choices: Choices) -> None:
        """A UF2 to share. No key goes into any image."""
        source = self.micropython_file
        if source and path.exists() and source.exists() and path.samefile(source):
            raise UserError(f"--output would overwrite {source}. Give it another name.")
        settings, data = self._image(self.board, choices)
        board = settings.board
        try:
            path.write_bytes(data)
        except OSError as error:
            raise UserError(
                f"Cannot write {path}: {error.strerror}. Give --output the name of a file, in a "
                "folder that you can write to."
            ) from None
        self.report.heading(f"Wrote {path} ({len(data) / 1e6:.1f} MB), for a {board.title}")
        self.report.good(f"MicroPython and firmware {dotted(VERSION)}")
        update.tell_settings(settings, self.report)
        self.report.good("No key inside, so it is safe to share")
        self.report.heading("Hold BOOTSEL as you plug the Pico in.")
        self.report.say(f"Drop the file on its drive, {board.drive_label}. That erases the Pico.")

    def flash(self, target: Target, choices: Choices) -> SerialPort:
        """Returns the port that the board is on by the end."""
        if isinstance(target, Drive):
            return self._install(target, choices)
        with Repl(target.device) as repl:
            board, description = identify(repl, self.board)
            self.report.heading(description)
            if self.micropython_file:
                self.report.note("It keeps that MicroPython: only BOOTSEL mode can replace it.")
            update.update(repl, board, choices, self.keyring, self.report)
        return target

    def flash_all(self, choices: Choices) -> None:
        """Every board that is plugged in. One that fails does not stop the others."""
        failed = tried = 0
        while target := self._newcomer():
            tried += 1
            failed += not self._attempt(target, choices)
        if failed:
            raise UserError(f"{failed} of the {tried} boards failed, for the reasons above.")

    def flash_in_turn(self, queue: Sequence[Choices]) -> None:
        """Waits for a board for each. One that fails leaves its turn to the next."""
        for number, choices in enumerate(queue, 1):
            name = choices.changes.get("name")
            which = f"board {number} of {len(queue)}" + (f" ({name})" if name else "")
            while not self._attempt(self.await_board(which), choices):
                pass

    def await_board(self, which: str = "a Pico") -> Target:
        if target := self._newcomer():
            return target
        with self.report.waiting(f"Plug in {which}. If it is new, hold BOOTSEL as you do"):
            while not (target := self._newcomer()):
                time.sleep(_POLL_S)
            time.sleep(SETTLE_S)
        return target

    def _newcomer(self) -> Target | None:
        present = plugged_in()
        self._failed.intersection_update(present)  # plugged in again, it gets another try
        return next((each for each in present if each not in self._done | self._failed), None)

    def _attempt(self, target: Target, choices: Choices) -> bool:
        try:
            self._done.add(self.flash(target, choices))
        except UserError as error:
            self.report.bad(str(error))
            self._failed.add(target)
        return target not in self._failed

    def _install(self, drive: Drive, choices: Choices) -> SerialPort:
        board, chip = self.board or drive.board, drive.board.chip
        if board.chip != chip:
            raise UserError(f"Its chip is an {chip}, not what --board names. Leave that out.")
        self.report.heading(f"{board.title} in BOOTSEL mode, at {drive}")
        _, data = self._image(board, choices)
        if not self.erase:
            self._ask_to_erase()
        others = set(ports())
        drives.copy(data, drives.mount(drive), self.report)
        self.report.good("Wrote MicroPython and the firmware")

        with self.report.waiting("Waiting for it to restart"):
            port = _within(REBOOT_S, lambda: next(iter(set(ports()) - others), None))
            time.sleep(SETTLE_S)
        if not port:
            raise UserError(
                "The Pico has not come back as a serial port, so it is neither checked nor paired. "
                "Plug it in again, without BOOTSEL, and run `kemps flash` once more."
            )
        with Repl(port.device) as repl:
            board, description = identify(repl)
            self.report.good(description)
            update.update(repl, board, choices, self.keyring, self.report)
        return port

    def _ask_to_erase(self) -> None:
        """The boot ROM's drive does not show what a board holds, so a new one cannot be told."""
        self.report.warn(
            "This erases all that is on it: a handset's key and settings, or your work."
        )
        if not self.report.agrees("Erase it?"):
            raise UserError(
                "It is untouched. To keep its files, plug it in without BOOTSEL and run this "
                "again. To erase it without being asked, add --erase."
            )

    def _image(self, board: Board | None, choices: Choices) -> tuple[HandsetSettings, bytes]:
        if self.micropython_file:
            board, build = micropython.from_file(self.micropython_file, board)
        elif board:
            build = micropython.official(board, self.report)
        else:
            options = " or ".join(f"--board {option}" for option in BOARDS)
            raise UserError(f"Say which board the file is for: {options}.")
        settings = choices.applied_to(board=board)
        files = firmware.files() | ({SETTINGS_FILE: settings} if settings else {})
        return HandsetSettings(settings, board), uf2.image(board, build, files)


def plugged_in() -> list[Target]:
    return [*drives.find(), *ports()]


def target_at(device: str) -> Target:
    return drives.at(Path(device)) or SerialPort(device)


def _within(seconds: float, find: Callable[[], SerialPort | None]) -> SerialPort | None:
    deadline = time.monotonic() + seconds
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(_POLL_S)
    return found
