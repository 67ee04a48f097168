"""`kemps selftest`"""

from typing import Annotated

import typer

from kemps.cli.console import err, out


def selftest(
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PART]...",
            help="Only these: display, buttons, leds, motor, battery or radio.",
            show_default=False,
        ),
    ] = None,
    device: Annotated[
        str | None, typer.Option(metavar="PORT", help="Its serial port, if several are plugged in.")
    ] = None,
) -> None:
    """Check a handset's wiring over USB, part by part, and say which joint to mend.

    Without a computer, hold READY as you switch the handset on.
    """
    from kemps.flashing.report import Report
    from kemps.flashing.selftest import chosen, guide, only_port
    from kemps.support.text import printable

    def ask(question: str) -> bool:
        return typer.confirm(f"  ? {printable(question)}", default=None, prompt_suffix=" ")

    checks = chosen(parts or ())
    if not guide(device or only_port(), ask, Report(out, err), checks):
        raise typer.Exit(1)
