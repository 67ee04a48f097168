"""The terminal. Results go to standard output; progress and trouble go to standard error."""

import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from kemps.support.text import printable

LOG_EVERY_SECONDS = 10

# Redirected output on Windows is in a code page, which lacks letters that names and paths have.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")

# Without markup, names and paths are only ever text. Style with `style=` or `rich.text.Text`.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document, nothing else.")]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2), flush=True)


@contextmanager
def progress(title: str) -> Iterator[Callable[[float], None]]:
    """Yields what to call with the share done: a bar in a terminal, or a line now and then."""
    from rich.progress import Progress

    logged_at = time.monotonic()

    def show(share: float) -> None:
        nonlocal logged_at
        bar.update(task, completed=share)
        if not err.is_terminal and time.monotonic() - logged_at >= LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            err.print(f"{title}: {share:.0%} done")

    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(title, total=1)
        yield show


def try_to_print(console: Console, text: Text) -> bool:
    """A full disk or a closed pipe silences that console for good, and stops nothing."""
    try:
        console.print(text)
    except (OSError, SystemExit):  # rich exits on a closed pipe
        silence(console)
        return False
    return True


def silence(console: Console) -> None:
    """Or Python would try again, as it exits, to write what is left."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), console.file.fileno())


def warn(message: str) -> None:
    try_to_print(err, Text(printable(message), "yellow"))


def print_error(message: str) -> None:
    try_to_print(err, Text("kemps: " + "\n".join(map(printable, message.splitlines())), "red"))
