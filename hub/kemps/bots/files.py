"""A bot that the command line names by its file, as in `my_bot.py:Magpie`.

Each of its seats gets a process. So one that hangs or exits cannot take the table with it, what it
prints stays out of `--json`, and partners share no variables. It is no sandbox.
"""

import io
import multiprocessing
import os
import random
import re
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TextIO, cast

from kemps.api.settings import BOT_LEVELS, spelling
from kemps.bots.api import Bot, BotError, Contender, Move, Sight, Situation, Strategy
from kemps.bots.scripts import Mistake, Script, culprit, name_of
from kemps.support.files import read_text
from kemps.support.processes import become_a_helper

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MAX_FILE_SIZE = 4 * 1024 * 1024
MAX_OUTPUT = 50_000  # characters, from each process
LOADING_SECONDS = 60
CHOOSING_SECONDS = 5.0

# The class comes after the last colon, so a drive's colon stays in the path.
_FILE = re.compile(r"""["']?(?P<path>.+\.py)["']?\s*(?::+\s*(?P<maker>[^:/\\]*?))?["']?""", re.I)


@dataclass(frozen=True)
class BotFile:
    path: Path
    maker: str  # its class, or a function that returns a bot; empty for the file's only class
    source: str  # read once, so that saving the file does not change a run
    name: str = ""
    choosing_seconds: float = CHOOSING_SECONDS


class BotFailed(BotError):
    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message)
        self.seat = seat


def split_bots(typed: str) -> list[str]:
    """A list with commas between. A comma in the path of a file that exists stays in it."""
    pieces, bots = typed.split(","), []
    while pieces:
        lengths = range(1, len(pieces) + 1)
        length = next((n for n in lengths if _is_a_bot(",".join(pieces[:n]))), 1)
        bots.append(",".join(pieces[:length]).strip())
        del pieces[:length]
    return bots


def find_bot(typed: str) -> str | BotFile:
    """A level, or a file that has been tried and found to load. Raises UserError."""
    if spelling(typed) in BOT_LEVELS:
        return spelling(typed)
    if not (parts := split(typed)):
        raise BotError(
            f"{typed.strip()!r} is not a bot. Use one of {', '.join(BOT_LEVELS)}, or a file and "
            "its class, as in my_bot.py:Magpie."
        )
    path, maker = parts
    file = BotFile(path, maker, read_text(path, MAX_FILE_SIZE), "", CHOOSING_SECONDS)
    with closing(_Process(file)) as process:
        try:
            return replace(file, name=process.load())
        except Mistake as mistake:
            raise BotError(f"{path} {mistake}") from None


def split(typed: str) -> tuple[Path, str] | None:
    """A shell expands no `~` after a comma, so that is done here."""
    match = _FILE.fullmatch(typed.strip())
    return (Path(os.path.expanduser(match["path"])), match["maker"] or "") if match else None


def _is_a_bot(typed: str) -> bool:
    parts = split(typed)
    return os.path.isfile(parts[0]) if parts else spelling(typed) in BOT_LEVELS


class BotProcesses:
    """Starts each when its seat is first asked, and again after it has failed."""

    def __init__(self) -> None:
        self._running: dict[tuple[BotFile, int], _Process] = {}
        self._lock = threading.Lock()  # at a party, seats are asked from threads
        self._closed = False

    def contender(self, file: BotFile) -> Contender:
        """Its strategies raise BotFailed."""

        def new_strategy(rng: random.Random) -> Strategy:
            seed = rng.getrandbits(64)
            return lambda now: self._ask(file, seed, now)

        return Contender(file.name, new_strategy)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._running.values():
                process.kill()

    def _ask(self, file: BotFile, seed: int, now: Situation) -> Move | None:
        key = file, now.seat
        with self._lock:
            if self._closed:
                return None
            if key not in self._running or self._running[key].killed:
                self._running[key] = _Process(file)
            process = self._running[key]
        try:
            return process.choose(seed, now.sight())
        except Mistake as mistake:
            raise BotFailed(f"{culprit(file.name, now.seat)} {mistake}", now.seat) from None


class _Process:
    """The hub's end. Each answer is a value or a Mistake."""

    def __init__(self, file: BotFile) -> None:
        self.killed = False
        self._file = file
        self._loaded = False
        self._one_at_a_time = threading.Lock()
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, name="bot", args=(file, far_end), daemon=True
        )
        self._process.start()
        far_end.close()

    def load(self) -> str:
        """Returns the bot's name."""
        try:
            name: str = self._answer(LOADING_SECONDS, "load")
        except Mistake:
            self.kill()
            raise
        self._loaded = True
        return name

    def choose(self, seed: int, sight: Sight) -> Move | None:
        with self._one_at_a_time:
            if not self._loaded:
                self.load()
            return cast(
                Move | None, self._answer(self._file.choosing_seconds, "choose", seed, sight)
            )

    def kill(self) -> None:
        self.killed = True
        self._process.kill()
        self._process.join()

    def close(self) -> None:
        self.kill()
        self._pipe.close()

    def _answer(self, seconds: float, task: str, *question: object) -> Any:  # noqa: ANN401
        try:
            if question:
                self._pipe.send(question)
            if not self._pipe.poll(seconds):
                self.kill()
                raise Mistake(f"took more than {seconds:g} s to {task}. Look for an endless loop.")
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self.kill()
            raise Mistake(f"ended its process when asked to {task}. Look for a crash.") from None
        if isinstance(answer, Mistake):
            raise answer
        return answer


# The bot's end


def _serve(file: BotFile, hub: "Connection[object, tuple[int, Sight]]") -> None:
    become_a_helper()
    os.dup2(2, 1)
    sys.stdout = sys.stderr = _CappedOutput(sys.stderr)
    try:
        new_bot = _load(file)
    except BaseException as error:
        hub.send(_told(error, file))
        return
    hub.send(name_of(new_bot) or file.maker)

    hand, script = None, Script(new_bot)
    while True:
        try:
            seed, sight = hub.recv()
        except (EOFError, OSError):
            return
        if seed != hand:
            hand, script = seed, Script(new_bot)
            random.seed(seed)  # so that --seed repeats a bot that uses chance
        try:
            hub.send(script.choose(sight))
        except BaseException as error:
            hub.send(_told(error, file))


class _CappedOutput(io.TextIOBase):
    """A bot that prints in a loop must not bury the results, or fill a disk."""

    def __init__(self, console: TextIO) -> None:
        self._console = console
        self._left = MAX_OUTPUT

    def write(self, text: str) -> int:
        if self._left >= 0:
            self._console.write(text[: self._left])
            self._left -= len(text)
            if self._left < 0:
                self._console.write(f"\n[a bot has printed {MAX_OUTPUT:,} characters: no more]\n")
            self._console.flush()
        return len(text)


def _load(file: BotFile) -> Callable[[], Bot]:
    module = ModuleType(f"kemps_bot_{file.path.stem}")
    module.__file__ = str(file.path.absolute())
    sys.modules[module.__name__] = module  # dataclasses look for it there
    sys.path.insert(0, str(file.path.absolute().parent))  # for the modules beside it
    exec(compile(file.source, module.__file__, "exec", dont_inherit=True), vars(module))

    makers = {name: value for name, value in vars(module).items() if callable(value)}
    bots = [name for name, value in makers.items() if hasattr(value, "choose") and value is not Bot]
    if file.maker:
        alike = [name for name in makers if name.casefold() == file.maker.casefold()]
        meant = [file.maker] if file.maker in makers else alike
    else:
        meant = bots
    if len(meant) == 1:
        return cast(Callable[[], Bot], makers[meant[0]])
    if not bots:
        raise Mistake("has no class with a method choose(self, sight). docs/bots.md shows one.")
    trouble = f"has no class {file.maker}" if file.maker else "has several bots"
    raise Mistake(f"{trouble}. Write {' or '.join(f'{file.path.name}:{name}' for name in bots)}.")


def _told(error: BaseException, file: BotFile) -> Mistake:
    """In one line, with the last place in the author's folder that it passed through."""
    if isinstance(error, Mistake):
        return error
    ours, theirs = str(Path(__file__).parents[1]), file.path.absolute().parent
    places = [
        (frame.filename, frame.lineno)
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent == theirs and not frame.filename.startswith(ours)
    ]
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, said = [(error.filename, error.lineno)], error.msg
    where = "".join(f" at {Path(name).name}, line {line}" for name, line in places[-1:])
    said = " ".join(said.split())[:300]
    return Mistake(f"raised {type(error).__name__}{where}{': ' if said else '.'}{said}")
