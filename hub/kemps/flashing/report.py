"""What flashing and the self-test print."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.prompt import Confirm
from rich.text import Text

from kemps.support.text import printable

_WIDTH = 96
# A mark, what stands for it where the terminal has only ASCII, and its colour.
_GOOD = ("\N{CHECK MARK}", "+", "green")
_BAD = ("\N{BALLOT X}", "X", "bold red")
_WARNING = ("!", "!", "bold yellow")
_NOTE = ("\N{MIDDLE DOT}", "-", "dim")


class Report:
    """Results stay on `out`. Bars and spinners come and go on `err`."""

    def __init__(self, out: Console, err: Console) -> None:
        self._out = out
        self._err = err

    def heading(self, text: str, style: str = "bold") -> None:
        self._out.print()
        self._out.print(self._fit(text), style=style)

    def say(self, text: str) -> None:
        self._out.print(self._fit(text))

    def good(self, text: str, subject: str = "") -> None:
        self._line(_GOOD, subject, text)

    def bad(self, text: str, subject: str = "") -> None:
        self._line(_BAD, subject, text)

    def warn(self, text: str) -> None:
        self._line(_WARNING, "", text)

    def note(self, text: str, subject: str = "") -> None:
        self._line(_NOTE, subject, text)

    def verbatim(self, text: str) -> None:
        """A path or a command, unbroken, so that it can be copied."""
        self._out.print("      " + self._fit(text), style="cyan")

    def agrees(self, question: str) -> bool:
        """With nobody there to answer, no."""
        try:
            return Confirm.ask(f"    {question}", console=self._err, default=False)
        except EOFError:
            return False

    @contextmanager
    def waiting(self, text: str) -> Iterator[None]:
        if not self._err.is_terminal:
            self._err.print(f"    {self._fit(text)}...")
        spinner = "line" if self._err.options.ascii_only else "dots"
        with self._err.status(Text(self._fit(text), style="bold"), spinner=spinner):
            yield

    @contextmanager
    def progress(self, text: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """Yields a function that advances the bar."""
        columns = (TextColumn(f"    {text}"), BarColumn(), TaskProgressColumn())
        hidden = not self._err.is_terminal
        with Progress(
            *columns, TimeRemainingColumn(), console=self._err, transient=True, disable=hidden
        ) as bar:
            task = bar.add_task(text, total=total)
            yield lambda amount: bar.advance(task, amount)

    def _line(self, mark: tuple[str, str, str], subject: str, text: str) -> None:
        symbol, plain, style = mark
        lead = Text.assemble("  ", (plain if self._out.options.ascii_only else symbol, style), " ")
        if subject:
            lead.append(f"{self._fit(subject):<9}", style="bold")
        width = max(20, min(_WIDTH, self._out.width) - len(lead))
        for paragraph in self._fit(text).splitlines():
            for line in textwrap.wrap(
                paragraph, width, break_long_words=False, break_on_hyphens=False
            ):
                self._out.print(lead + line)
                lead = Text(" " * len(lead))

    def _fit(self, text: str) -> str:
        """Names and paths are the user's, and a board can say anything."""
        lines = "\n".join(map(printable, text.splitlines()))
        return lines.encode(self._out.encoding, "replace").decode(self._out.encoding)
