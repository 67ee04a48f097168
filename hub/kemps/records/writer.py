"""Appends to a record. A full disk loses nothing if room is made in time."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from io import FileIO
from pathlib import Path
from queue import SimpleQueue
from uuid import uuid4

from kemps.evening.tally import GameEnded
from kemps.records import lines
from kemps.records.reader import Record, RecordedEvening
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

_PAST_ANY_END = 2**31 - 2


def new_record_path() -> Path:
    return folders.records_dir() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}.jsonl"


@contextmanager
def sole_writer(path: Path) -> Iterator["RecordFile"]:
    """Two hubs would garble one record. The system lets go of the lock if this one is killed."""
    if path.is_file():
        os.close(_lock(path))  # before it is so much as tidied
    record = RecordFile(path)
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
        self, path: Path, write: Callable[[FileIO, bytearray], int] = FileIO.write
    ) -> None:
        self.path = path
        self.last_evening: RecordedEvening | None = None
        self._write_some = write
        self._unsaved = bytearray()
        self._given_up = self._holding = False
        self._lock: int | None = None
        # What a new file must begin with, if this one is taken away.
        self._evening_line = self._table_line = ""
        self._game_lines: list[str] = []
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file for the record.")
        if path.is_file():
            self._carry_on()

    def hold(self) -> None:
        """Locks the file, which is made empty if need be. A full disk must not stop the party."""
        self._unlock()
        self._holding = True
        with suppress(OSError):
            self._make()
            self._lock = _lock(self.path)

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
            self._write()
        except OSError as error:
            self._given_up = len(self._unsaved) > MAX_UNSAVED
            raise UserError(
                phrase(
                    "Cannot write the record {path}: {cause}. Free some space, or choose another "
                    "file with --record.",
                    path=self.path,
                    cause=error.strerror,
                )
            ) from None

    def save(self, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        """A journal for virtual time, where waiting for the disk holds nobody up."""
        if entries:
            self.append(entries)
        then()

    def sync(self) -> None:
        """Puts what has been written beyond the reach of a power cut. It can take seconds."""
        for path, flags in ((self.path, os.O_WRONLY), (self.path.parent, os.O_RDONLY)):
            with suppress(OSError):  # Windows cannot open a folder; a full disk has its own notice
                descriptor = os.open(path, flags)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)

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
        if self._unsaved or (self.path.exists() and self.path.stat().st_size):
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

    def _carry_on(self) -> None:
        """Rewrites a record that was torn, saved by an editor, or is of an older version."""
        record = Record(self.path)
        text = lines.HEADER + record.text[record.header.end :] if record.header else ""
        if text.encode(errors="surrogateescape") != self.path.read_bytes():
            folders.write_private(self.path, text)
        self.last_evening = record.evenings[-1] if record.evenings else None
        if self.last_evening and self.last_evening.games and not record.games[-1].end_line:
            self._game_lines = [record.text[record.games[-1].excerpt.start :]]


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

    def __call__(self, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        if entries:
            self._queued += 1
            self._batches.put(entries)
        self._waiting.append((self._queued, then))
        self._release()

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
