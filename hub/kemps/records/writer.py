"""Appends to a record. A full disk loses nothing if room is made in time."""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from io import FileIO
from itertools import takewhile
from pathlib import Path
from queue import SimpleQueue
from uuid import uuid4

from kemps.evening.tally import GameEnded
from kemps.records import lines
from kemps.records.mend import mend
from kemps.records.reader import Damage, Record, RecordedEvening, all_records
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.notices import Notices
from kemps.support.phrases import joined, phrase
from kemps.table.entries import Abandoned, Arranged, Entry, EveningBegan, GameStarted
from kemps.timing.realtime import Realtime
from kemps.timing.scheduler import MS, Alarm

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

MAX_UNSAVED = 4 * 1024 * 1024

_COARSEST_FILE_TIME_NS = 2_000_000_000  # FAT's
_PAST_ANY_END = 2**31 - 2


def new_record_path() -> Path:
    return folders.records_dir() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}.jsonl"


@contextmanager
def sole_writer(path: Path, *, resume: bool = False) -> Iterator["RecordFile"]:
    """Two hubs would garble one record. The system lets go of the lock if this one is killed."""
    if path.is_file():
        os.close(_lock(path))  # before it is so much as tidied
    record = RecordFile(path, resume=resume)
    record.hold()
    try:
        yield record
    finally:
        record.let_go()


def _lock(path: Path) -> int:
    """On the record itself, so that there is no lock file to disagree about or leave behind."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "win32":
            os.lseek(descriptor, _PAST_ANY_END, os.SEEK_SET)  # there, locked bytes cannot be read
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        os.close(descriptor)
        raise UserError(
            f"Another hub is writing {path}. Stop it first, or choose another --record."
        ) from None
    except OSError:
        pass  # a file system with no locks must not stop the party
    return descriptor


class RecordFile:
    """The file is made with the first entry. One that is already there must be a record."""

    def __init__(
        self,
        path: Path,
        write: Callable[[FileIO, bytearray], int] = FileIO.write,
        *,
        resume: bool = False,
    ) -> None:
        """To `resume`, its last evening is the last in which anything happened, and is mended."""
        self.path = path
        self.last_evening: RecordedEvening | None = None
        self.damage: Damage | None = None  # that has been mended, in a copy of the file
        self._write_some = write
        self._tidied: str | None = None  # what the file is to hold, as soon as there is room
        self._not_before = _after_the_others(path)
        self._unsaved = bytearray()
        self._given_up = self._holding = False
        self._lock: int | None = None
        # What a new file must begin with, if this one is taken away.
        self._evening_line = self._table_line = ""
        self._game_lines: list[str] = []
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file for the record.")
        if path.is_file():
            self._carry_on(resume)

    def hold(self) -> None:
        """Locks the file, which is made empty if need be. A full disk must not stop the party."""
        self._unlock()
        self._holding = True
        with suppress(OSError):
            self._make()
            self._lock = _lock(self.path)
            if self.path.is_file():
                self.path.chmod(0o600)  # it is about to hold a deck

    def let_go(self) -> None:
        self._unlock()
        with suppress(OSError):
            if self.path.is_file() and not self.path.stat().st_size:
                self.path.unlink()

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._holding, self._lock = False, None

    def _make(self) -> None:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)

    def append(self, entries: Sequence[Entry]) -> None:
        """Raises UserError if they could not be saved. The next call tries again."""
        if self._given_up:
            raise UserError(
                phrase("Recording to {path} has stopped: it failed for too long.", path=self.path)
            )
        try:
            self._unsaved += self._beginning() + "".join(map(self._to_line, entries)).encode()
            self._tidy()
            self._write()
        except OSError as error:
            raise UserError(
                phrase(
                    "Cannot write the record {path}: {cause}. Free some space, or choose another "
                    "file with --record.",
                    path=self.path,
                    cause=error.strerror,
                )
            ) from None
        finally:
            self._given_up = len(self._unsaved) > MAX_UNSAVED

    def save(self, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        """A journal for virtual time, where waiting for the disk holds nobody up."""
        if entries:
            self.append(entries)
        then()

    def sync(self) -> None:
        """Puts what has been written beyond the reach of a power cut. It can take seconds."""
        with suppress(OSError), open(self.path, "r+b") as file:  # a full disk has its own notice
            folders.make_durable(file.fileno())
        folders.make_name_durable(self.path)

    def _to_line(self, entry: Entry) -> str:
        if isinstance(entry, EveningBegan | GameStarted):
            entry = replace(entry, date=datetime.now().astimezone().isoformat(timespec="seconds"))
        if isinstance(entry, GameStarted):
            entry = replace(entry, id=uuid4().hex)
        line = lines.to_line(entry)
        match entry:
            case EveningBegan():
                self._evening_line, self._game_lines = line, []
            case Arranged():
                self._table_line = line
            case GameEnded() | Abandoned():
                self._game_lines = []  # it is told where it began, and must not count twice
            case GameStarted():
                self._game_lines = [line]
            case _ if self._game_lines:
                self._game_lines.append(line)
        return line

    def _beginning(self) -> bytes:
        """Nothing, unless the file is new: then the header, and the evening's game so far."""
        if self._unsaved or self._tidied or (self.path.exists() and self.path.stat().st_size):
            return b""
        so_far = (lines.HEADER, self._evening_line, *self._game_lines, self._table_line)
        return "".join(so_far).encode(errors="surrogateescape")

    def _write(self) -> None:
        if self._holding and not self.path.exists():
            self.hold()
        self._make()
        with open(self.path, "ab", buffering=0) as file:
            while self._unsaved:
                del self._unsaved[: self._write_some(file, self._unsaved)]
        if time.time_ns() < self._not_before:
            os.utime(self.path, ns=(self._not_before,) * 2)

    def _carry_on(self, resume: bool) -> None:
        """Tidies a record that was torn, saved by an editor, or is of an older version."""
        record = Record(self.path)
        empty = [*takewhile(lambda evening: evening.is_empty, reversed(record.evenings))]
        if resume and 0 < len(empty) < len(record.evenings):
            record = Record(self.path, record.text[: empty[-1].excerpt.start])
        text = record.text[record.start :]
        if record.evenings and ("\0" in text or (resume and not _resumes(record))):
            text, self.damage = mend(record)
            record = Record(self.path, lines.HEADER + text)
        text, stored = lines.HEADER + text if record.text else "", self.path.read_bytes()
        if not self.damage and stored.endswith(b"\0\0"):
            self.damage = Damage(self.path, stored.count(b"\n") + 1, "it ends in zeros")
        if text.encode(errors="surrogateescape") != stored:
            self._tidied = text
            with suppress(UserError):  # `append` tries again, and tells of it
                self._tidy()
        self.last_evening = record.evenings[-1] if record.evenings else None
        if self.last_evening and self.last_evening.games and not record.games[-1].end_line:
            self._game_lines = [record.text[record.games[-1].excerpt.start :]]

    def _tidy(self) -> None:
        if self._tidied is not None:
            holding = self._holding
            self._unlock()  # Windows replaces no file that is open
            try:
                folders.write_private(self.path, self._tidied, keep_the_old=bool(self.damage))
                self._tidied = None
            finally:
                if holding:
                    self.hold()


def _resumes(record: Record) -> bool:
    try:
        record.evenings[-1].saved()
    except Damage:
        return False
    return True


def _after_the_others(path: Path) -> int:
    """Records are told apart by when they were written, and a Pi may boot into last week."""
    with suppress(OSError):
        if path.parent == folders.records_dir() and (others := all_records()):
            return others[-1].stat().st_mtime_ns + _COARSEST_FILE_TIME_NS
    return 0


PATIENCE = 300 * MS
_CLOSING_SECONDS = 2


class BackgroundJournal:
    """Holds each ruling back until it is in the file, unless the disk has failed or stalled.

    It writes on a thread of its own, so that a slow disk never stalls the event loop.
    """

    def __init__(self, record: RecordFile, realtime: Realtime, notices: Notices) -> None:
        self._record = record
        self._realtime = realtime
        self._notices = notices
        self._batches: SimpleQueue[Sequence[Entry] | None] = SimpleQueue()
        self._queued = self._written = 0
        self._waiting: deque[tuple[int, Callable[[], None]]] = deque()
        self._stalled = False
        self._too_slow = Alarm(realtime.scheduler, self._stop_waiting)
        self._thread = threading.Thread(target=self._keep_writing, name="record", daemon=True)
        self._thread.start()
        self._syncer = ThreadPoolExecutor(1, "sync")
        self._synced = 0
        if record.damage:
            damaged = phrase(
                "{path} was damaged at line {line}. What is whole has been kept, and so has the "
                "damaged file, beside it.",
                path=record.path,
                line=record.damage.line,
            )
            notices.post("record_damage", damaged)

    def __call__(self, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        if entries:
            self._queued += 1
            self._batches.put(entries)
        self._waiting.append((self._queued, then))
        self._release()

    async def caught_up(self) -> None:
        """Returns once every ruling so far has been let through."""
        done = asyncio.Event()
        self._realtime.run(self, (), done.set)
        await done.wait()

    def sync(self) -> None:
        """On yet another thread, so that no ruling waits behind it."""
        if self._synced != self._written:
            self._synced = self._written
            self._syncer.submit(self._record.sync)

    def close(self) -> None:
        self._syncer.shutdown(wait=False, cancel_futures=True)
        self._batches.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _keep_writing(self) -> None:
        trouble = None
        while entries := self._batches.get():
            trouble = None
            try:
                self._record.append(entries)
            except UserError as error:
                trouble = joined(str(error), "Play goes on.")
            self._realtime.run_from_thread(self._wrote, trouble)
        if trouble:
            with suppress(UserError):
                self._record.append([])  # there may be room by now

    def _wrote(self, trouble: str | None) -> None:
        self._written += 1
        self._stalled = self._stalled and self._written < self._queued
        self._too_slow.cancel()
        if trouble:
            self._notices.post("record", trouble)
        elif not self._stalled:
            self._notices.withdraw("record")
        self._release()

    def _release(self) -> None:
        while self._waiting and (self._stalled or self._waiting[0][0] <= self._written):
            self._waiting.popleft()[1]()
        if self._waiting:
            self._too_slow.no_later_than(self._realtime.scheduler.now + PATIENCE)

    def _stop_waiting(self) -> None:
        self._stalled = True
        self._notices.post("record", "The disk is slow, so the record is behind. Play goes on.")
        self._release()
