"""`kemps flash`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kemps.cli.console import err, out
from kemps.flashing.firmware import BOARDS
from kemps.support.errors import UserError

MAX_BOARDS = 100

if TYPE_CHECKING:
    BoardName = StrEnum
else:
    BoardName = StrEnum("BoardName", {option: option for option in BOARDS})

_BOARD = typer.Option(help="The board that --output is for.", case_sensitive=False)
_MICROPYTHON = typer.Option(metavar="UF2", help="Use this MicroPython, and download nothing.")
_OUTPUT = typer.Option(metavar="UF2", help="Write a file to drag and drop, and touch no board.")
_DEVICE = typer.Option(metavar="PORT", help="Only this serial port, or this BOOTSEL drive.")
_COUNT = typer.Option(metavar="N", min=1, max=MAX_BOARDS, help="Wait for N boards in a row.")
_NAME = typer.Option(
    "--name", metavar="NAME", help="Its name at the table. Give one for each board."
)
_SET = typer.Option("--set", metavar="KEY=VALUE", help="Such as brightness=8 or pins.motor=16.")
_SETTINGS = typer.Option(metavar="JSON", help="Replace its settings with this file's.")
_DEFAULTS = typer.Option("--defaults", help="Reset its settings. It keeps its name.")
_PAIR = typer.Option(help="Pair it with this computer.")
_ERASE = typer.Option("--erase", help="Erase a board in BOOTSEL mode without asking.")


def flash(
    board: Annotated[BoardName | None, _BOARD] = None,
    micropython: Annotated[Path | None, _MICROPYTHON] = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    device: Annotated[str | None, _DEVICE] = None,
    count: Annotated[int | None, _COUNT] = None,
    names: Annotated[list[str] | None, _NAME] = None,
    assignments: Annotated[list[str] | None, _SET] = None,
    settings: Annotated[Path | None, _SETTINGS] = None,
    defaults: Annotated[bool, _DEFAULTS] = False,
    pair: Annotated[bool, _PAIR] = True,
    erase: Annotated[bool, _ERASE] = False,
) -> None:
    """Turn a Pico into a handset, update one, or change its name and settings.

    For a new Pico, hold its BOOTSEL button as you plug it in. It asks before it erases one.
    A handset needs only the cable, and keeps its name, settings and key.
    """
    from kemps.flashing import flasher
    from kemps.flashing.choices import Choices
    from kemps.flashing.report import Report
    from kemps.handsets.keyring import Keyring

    choices = Choices.parse(assignments or [], settings, defaults)
    queue = [choices.named(name) for name in names or []]
    if count and len(queue) > count:
        raise UserError("There are more names than --count. Leave out --count.")
    queue += [choices] * ((count or 1) - len(queue))
    if output and device:
        raise UserError("--output writes a file and touches no board. Leave out --device.")
    if (output or device) and len(queue) > 1:
        raise UserError("--output and --device are for one handset. Give one --name, no --count.")

    report = Report(out, err)
    job = flasher.Flasher(report, BOARDS[board] if board else None, micropython, erase=erase)
    if output:
        job.write_file(output, queue[0])
        return

    job.keyring = Keyring.of_this_user() if pair else None
    present = [flasher.target_at(device)] if device else flasher.plugged_in()
    if not present and not count and not sys.stdin.isatty():
        raise UserError(
            "No Pico is plugged in. For a new one, hold its BOOTSEL button as you plug it in. "
            "If it is in, try another cable: many carry only power."
        )
    if len(present) > len(queue) and (names or count):
        raise UserError(
            f"{len(present)} boards are plugged in, and this is for {len(queue)}. Unplug the "
            "others, or pick one with --device."
        )

    if len(queue) > 1:
        job.flash_in_turn(queue)
    elif len(present) > 1:
        job.flash_all(choices)
    else:
        job.flash(present[0] if present else job.await_board(), queue[0])
    report.heading("Done. Next: `kemps selftest` checks the wiring, `kemps play` starts a game.")
