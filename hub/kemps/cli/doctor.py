"""`kemps doctor`"""

import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from kemps.cli.console import JsonFlag, err, out, print_json

if TYPE_CHECKING:
    from kemps.doctor.findings import Finding, HandsetReport

AdapterOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="On Linux, the Bluetooth adapter to use: hci1, say, or its address."
    ),
]

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}
_MARGIN, _NARROWEST = " " * 22, 30


def doctor(
    devices: Annotated[
        list[str] | None,
        typer.Option("--device", metavar="PORT", help="Also check this serial port."),
    ] = None,
    seconds: Annotated[
        int, typer.Option(min=1, max=600, help="How long to listen to the handsets.")
    ] = 10,
    adapter: AdapterOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check Bluetooth, USB and each handset in reach, and say how to mend what is wrong."""
    import asyncio

    from kemps.doctor import diagnose

    with err.status(f"Listening for handsets, for up to {seconds} s"):
        diagnosis = asyncio.run(diagnose(devices or [], seconds, adapter))
    if as_json:
        print_json(asdict(diagnosis))
        return
    out.print("This computer", style="bold")
    _print_findings(diagnosis.computer)
    for handset in diagnosis.handsets:
        way = "USB" if handset.link == "usb" else "Bluetooth"
        out.print(f"\n{handset.name or 'A handset'}, on {way} at {handset.address}", style="bold")
        if measures := _measures(handset):
            out.print("  " + measures)
        _print_findings(handset.findings)
    if diagnosis.ok:
        out.print("\nNothing stands in the way of `kemps play`.", style="green")


def _measures(handset: "HandsetReport") -> str:
    battery = handset.battery_mv and handset.battery_mv / 1000
    measures = {
        "firmware {}": handset.firmware,
        "battery {:.2f} V": battery,
        "signal {} dBm": handset.signal_dbm,
        "interval {:g} ms": handset.interval_ms,
        "clock within {:.2f} ms": handset.clock_uncertainty_ms,
    }
    return ", ".join(form.format(value) for form, value in measures.items() if value is not None)


def _print_findings(findings: "list[Finding]") -> None:
    for finding in findings:
        status = Text(f"  {finding.status:9}", _COLOURS[finding.status])
        out.print(status + f"{finding.topic:11}" + _in_last_column(finding.detail))
        if finding.remedy:
            out.print(_MARGIN + _in_last_column(finding.remedy), style="cyan")


def _in_last_column(text: str) -> str:
    """A path or a flag stays whole, so that it can be copied."""
    width = max(_NARROWEST, out.width - len(_MARGIN))
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return f"\n{_MARGIN}".join(lines)
