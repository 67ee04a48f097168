"""Brings a board that runs MicroPython up to date, over its serial port."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from kemps.flashing import choices, firmware, power
from kemps.flashing.choices import Choices
from kemps.flashing.firmware import MAIN, PACKAGES, dotted
from kemps.flashing.repl import Repl
from kemps.flashing.report import Report
from kemps.handsets.keyring import Keyring
from kemps.support import folders
from kemps.support.errors import UserError
from kemps_core.protocol.channel import KEY_SIZE
from kemps_core.protocol.lines import LineReader
from kemps_handset import VERSION
from kemps_handset.boards import Board
from kemps_handset.settings import SETTINGS_FILE, HandsetSettings

START_S = 30

# Another project's boot.py would run first, and its neopixel.py would hide MicroPython's own.
_IN_THE_WAY = ("boot.py", "neopixel.py")
_FIRMWARE_MARK = "kemps_handset/__init__.py"

_STAGED = ".new"

_HELPERS = """
import binascii, hashlib, os
def digest(path):
    total = hashlib.sha256()
    with open(path, 'rb') as file:
        while chunk := file.read(1024):
            total.update(chunk)
    return binascii.hexlify(total.digest()).decode()
def survey(folder, wanted, found):
    for name in os.listdir('/' + folder):
        path = folder + name
        if not folder and name not in wanted:
            continue
        if os.stat(path)[0] & 0x4000:
            found[path] = None
            survey(path + '/', wanted, found)
        else:
            found[path] = digest(path)
    return found
"""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class BoardFiles:
    """Changes a board's files so that a cut at any moment does no harm.

    New files are written beside the old, and checked. Only then do they take their places, in one
    command, during which there is no main.py to run half a firmware.
    """

    def __init__(self, repl: Repl, names: Iterable[str]) -> None:
        """It sees the firmware's packages and these `names`, and never touches another file."""
        self._repl = repl
        self._names = [*PACKAGES, *(name + end for name in names for end in ("", _STAGED))]
        repl.run(_HELPERS)
        self.digests = self._survey()

    def rename(self, path: str, new_path: str) -> None:
        self._repl.run(f"os.rename({path!r}, {new_path!r})")
        del self.digests[path]

    def install(self, files: Mapping[str, bytes], report: Report) -> int:
        """Returns how many files changed. What else is in the packages is removed."""
        changed = self._differing(files)
        folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
        keep = {*files, *folders, *(path + _STAGED for path in changed)}
        stale = [path for path in self.digests if path.startswith(PACKAGES) and path not in keep]
        if not changed and not stale:
            return 0

        paths = [path for path in changed if path != MAIN] + [MAIN]
        staged = {path + _STAGED: files[path] for path in paths}
        if missing := sorted(folders - self.digests.keys()):
            self._repl.run(f"for path in {missing}: os.mkdir(path)")
        unwritten = self._differing(staged)
        total = sum(len(staged[path]) for path in unwritten)
        with report.progress("Copying the firmware", total) as advance:
            for path in unwritten:
                self._repl.write(path, staged[path])
                advance(len(staged[path]))
        self._verify(staged)

        doomed = [MAIN] * (MAIN in self.digests) + sorted(stale, reverse=True)
        self._repl.run(
            f"for path in {doomed}:\n"
            "    (os.rmdir if os.stat(path)[0] & 0x4000 else os.remove)(path)\n"
            f"for path in {paths}: os.rename(path + {_STAGED!r}, path)"
        )
        self._verify(files)
        return len(changed)

    def _verify(self, files: Mapping[str, bytes]) -> None:
        self.digests = self._survey()
        if wrong := self._differing(files):
            raise UserError(
                f"{wrong[0].removesuffix(_STAGED)} did not reach the board intact. Run this "
                "again, with another USB cable if you have one."
            )

    def _differing(self, files: Mapping[str, bytes]) -> list[str]:
        return [path for path in files if self.digests.get(path) != digest(files[path])]

    def _survey(self) -> dict[str, str | None]:
        """The SHA-256 of each file, and None for each folder."""
        return dict(self._repl.evaluate(f"survey('', {self._names}, {{}})"))


def update(
    repl: Repl, board: Board, wanted: Choices, keyring: Keyring | None, report: Report
) -> None:
    """Without a keyring, the handset is not paired."""
    on_board = BoardFiles(repl, (MAIN, SETTINGS_FILE, *_IN_THE_WAY))
    files = firmware.files()
    stored = repl.read(SETTINGS_FILE) if on_board.digests.get(SETTINGS_FILE) else b""
    settings = wanted.applied_to(stored, board)

    strangers = [] if _FIRMWARE_MARK in on_board.digests else [*_IN_THE_WAY]
    if on_board.digests.get(MAIN) != digest(files[MAIN]):
        strangers.append(MAIN)
    for name in strangers:
        if on_board.digests.get(name):
            _set_aside(repl, name, on_board, report)

    changed = on_board.install(files | ({SETTINGS_FILE: settings} if settings else {}), report)
    copied = changed - (settings != stored)
    news = f"copied {copied} of its {len(files)} files" if copied else "up to date"
    report.good(f"Firmware {dotted(VERSION)}: {news}, all checked by hash")
    tell_settings(HandsetSettings(settings, board), report)
    if keyring:
        _pair(repl, keyring, report)
    with report.waiting("Starting the handset"):
        remark = _start(repl)
    if remark:
        report.warn(remark)
    else:
        report.good("Running")


def tell_settings(settings: HandsetSettings, report: Report) -> None:
    if settings.name:
        report.good(f"Name: {settings.name}")
    if summary := choices.summary(settings):
        report.good("Settings: " + ", ".join(summary))
    if warning := power.warning(settings):
        report.warn(warning)


def _set_aside(repl: Repl, name: str, on_board: BoardFiles, report: Report) -> None:
    """A copy goes to the computer too, since flashing by BOOTSEL would erase the board's."""
    content = repl.read(name)
    if digest(content) != on_board.digests[name]:
        raise UserError(f"The board's {name} did not arrive intact, so it stays. Run this again.")
    backup = f"{Path(name).stem}-{digest(content)[:8]}.py"
    copy = folders.config_dir() / "backups" / backup
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.touch(0o600)  # such files often hold a Wi-Fi password
        copy.write_bytes(content)
    except OSError as error:
        raise UserError(
            f"Cannot back up the board's {name} to {copy}: {error.strerror}. Free some space, or "
            "set KEMPS_HOME to a folder that you can write to."
        ) from None
    on_board.rename(name, backup)
    report.warn(f"Backed up the board's own {name}, as {backup} on the board and as")
    report.verbatim(str(copy))


def _pair(repl: Repl, keyring: Keyring, report: Report) -> None:
    """A key that the handset has is kept, so any other hub that knows it still does."""
    repl.run("from kemps_handset.heap import Compiling")
    repl.run("with Compiling(): from kemps_handset import app, settings")
    handset_id, key = repl.evaluate("(app.handset_id(), settings.load_key())")
    if key is None:
        key = secrets.token_bytes(KEY_SIZE)
        repl.run(f"settings.save_key({key!r})")
    if keyring.get(handset_id) != key:
        keyring.put(handset_id, key)
    report.good("Paired with this computer")


def _start(repl: Repl) -> str | None:
    """Waits for the firmware's first frame. Returns anything that the user should know."""
    remark = None
    crashing = False
    for line in repl.restart(START_S):
        text = line.decode(errors="replace").rstrip()
        if LineReader().feed(line):
            return remark
        if text.startswith("Bluetooth did not start"):
            remark = "Running, but by cable only: Bluetooth did not start. Is it a plain Pico?"
        elif text.startswith("Self-test"):
            return "It has started its self-test, so READY is held down or shorted to ground."
        elif text.startswith("ERR "):
            raise choices.bad_setting(text.removeprefix("ERR "))
        elif crashing and not text.startswith(" "):
            raise UserError(
                f"The firmware stopped with {text}. Hold BOOTSEL as you plug the board in, and run "
                "`kemps flash` to start afresh."
            )
        crashing |= text.startswith("Traceback")
    raise UserError(
        "The firmware is on the board, but did not start. Unplug the board and plug it in again. "
        "If it does not look for a hub, run `kemps selftest`."
    )
