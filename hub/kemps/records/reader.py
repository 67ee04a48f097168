"""Reads a record. It is skimmed for its evenings and results, and a game is replayed on demand.

Damage in one game is that game's alone.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from kemps.api.view import RevealView, Story, TableView
from kemps.evening.evening import Evening
from kemps.evening.tally import GameEnded, Tally
from kemps.records import lines
from kemps.records.upgrade import Roll, table_at, with_everyone
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import parse_json, read_opening, read_text
from kemps.table.entries import Arranged, Dealt, Entry, EveningBegan, GameStarted
from kemps.table.history import HandHistory, History
from kemps.table.story import tell
from kemps.table.table import SavedEvening
from kemps.table.view import Viewer
from kemps_core.game import GAME_OVER, Refused
from kemps_core.rules import Rules

MAX_LINE_LENGTH = 128 * 1024

_LANDMARK = re.compile(r'"type"\s*:\s*"(evening|game|end|table)"')
_HOLE = re.compile("\0+")  # what a power cut leaves of lines that had not reached the disk
_LINE = re.compile(r'^\{"type": "\w+", ', re.MULTILINE)
_NOT_TEXT = re.compile("[\udc80-\udcff]")


class Damage(UserError):
    """A line that cannot be read."""

    def __init__(self, path: Path, line: int, cause: object) -> None:
        super().__init__(f"{path}, line {line}: {cause}. Mend that line, or delete that game.")
        self.line = line


@dataclass(frozen=True)
class Excerpt:
    """Whole lines of a record."""

    path: Path
    text: str
    start: int
    end: int

    def entry(self, rules: Rules | None = None) -> Entry:
        """Of its first line."""
        line = self.text[self.start : self.text.index("\n", self.start)]
        try:
            if "\0" in line:
                raise ValueError("it holds zeros, as after a power cut")
            if len(line) > MAX_LINE_LENGTH:
                raise ValueError(f"longer than {MAX_LINE_LENGTH:,} characters")
            if not line.isascii() and _NOT_TEXT.search(line):
                raise ValueError("it holds bytes that are not UTF-8 text")
            return lines.from_line(line, rules)
        except ValueError as error:
            raise self.damage(error) from None

    def damage(self, cause: object) -> Damage:
        breaks, added = (self.text.count(end, 0, self.start) for end in ("\n", "\0\n"))
        return Damage(self.path, breaks - added + 1, cause)

    def each_line(self) -> Iterator["Excerpt"]:
        start, text = self.start, self.text
        while start < self.end:
            end = text.index("\n", start) + 1
            if not text[start:end].isspace():
                yield Excerpt(self.path, text, start, end)
            start = end


@dataclass
class PlayedGame:
    history: History  # as the game stood at the end of the record
    hands: list[Story] = field(default_factory=list)  # the finished ones
    played_by: list[HandHistory] = field(default_factory=list)  # for each of those

    def close_hand(self) -> None:
        if story := tell(self.history):
            self.hands.append(story)
            self.played_by.append(self.history.hand)

    def reveals(self) -> Iterator[TableView]:
        """The finished hands, as the screen showed them."""
        start = self.history.start
        for story, hand in zip(self.hands, self.played_by, strict=True):
            seated = History(replace(start, players=tuple(hand.players)))
            evening = Evening(start.settings)
            evening.restore(table_at(seated, None), Tally())
            view = Viewer(evening).look(RevealView(story, (), True, False, hand.cast()), None)
            yield replace(view, hand=story.hand, letters=story.letters, standings=())


@dataclass
class RecordedGame:
    number: int
    excerpt: Excerpt
    roll: Callable[[], Roll]  # its evening's
    end_line: Excerpt | None = None

    @cached_property
    def played(self) -> PlayedGame:
        """Raises Damage."""
        first, *rest = self.excerpt.each_line()
        start = self.roll().upgraded(first.entry())
        if not isinstance(start, GameStarted):
            raise first.damage("no game has been started")
        game = PlayedGame(History(start))
        for line in rest:
            entry = self.roll().upgraded(line.entry(game.history.game.rules), game.history.players)
            if isinstance(entry, Dealt):
                game.close_hand()
            try:
                game.history.add(entry)
            except Refused as refusal:
                raise line.damage(f"the rules refuse it ({refusal})") from None
        game.close_hand()
        return game

    @property
    def id(self) -> str | None:
        """None in version 1, and if its first line is damaged."""
        start = _unless_damaged(self.excerpt)
        return start.id if isinstance(start, GameStarted) else None

    def ending(self) -> GameEnded | None:
        """None if it was not finished. Without a line that says, the game is replayed to see."""
        if self.end_line:
            entry = self.roll().upgraded(self.end_line.entry())
            if isinstance(entry, GameEnded):
                return entry
        history = self.played.history
        return history.ending() if history.game.phase == GAME_OVER else None


@dataclass
class RecordedEvening:
    excerpt: Excerpt
    date: str | None = None
    games: list[RecordedGame] = field(default_factory=list)
    first_table_line: Excerpt | None = None
    table_line: Excerpt | None = None  # its latest
    _roll: Roll | None = None

    def roll(self) -> Roll:
        if not self._roll:
            tables = map(_unless_damaged, filter(None, (self.first_table_line, self.table_line)))
            self._roll = Roll([table for table in tables if isinstance(table, Arranged)])
        return self._roll

    def arranged(self) -> Arranged | None:
        entry = self.table_line.entry() if self.table_line else None
        return entry if isinstance(entry, Arranged) else None

    @property
    def is_empty(self) -> bool:
        """Nothing was played, and nobody gave a name: a hub was only started and stopped."""
        return all(
            isinstance(entry, EveningBegan)
            or (isinstance(entry, Arranged) and not any(guest.name for guest in entry.guests))
            for entry in map(_unless_damaged, self.excerpt.each_line())
        )

    def tally(self, damage: list[UserError]) -> Tally:
        """Adds to `damage` what keeps a game from being counted."""
        tally = Tally()
        for game in self.games:
            try:
                if ending := game.ending():
                    tally.add(ending)
            except Damage as found:
                damage.append(found)
        return tally

    def saved(self) -> SavedEvening | None:
        """None if nothing had been done yet. Raises Damage only if it lies in what is resumed."""
        arranged, game, tally = (
            self.arranged(),
            self.games[-1] if self.games else None,
            self.tally([]),
        )
        table_is_newer = game and self.table_line and self.table_line.start > game.excerpt.start
        if game and (not table_is_newer or (arranged and arranged.scene == "game")):
            history = game.played.history
            table = replace(table_at(history, arranged), scene="game")
            return SavedEvening(
                with_everyone(table, tally), None if history.abandoned else history, tally
            )
        return SavedEvening(with_everyone(arranged, tally), None, tally) if arranged else None


class Record:
    """Raises UserError if the file cannot be read, or is no record at all."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """`text` is read in place of the file's."""
        self.path = path
        self.text = _read(path) if text is None else text
        self.evenings: list[RecordedEvening] = []
        self.games: list[RecordedGame] = []
        self.start = 0  # of what follows the header
        if first := next(Excerpt(path, self.text, 0, len(self.text)).each_line(), None):
            self.start = first.start if "\0" in self.text[: first.end] else first.end
            self._skim(self.start)

    def _skim(self, start: int) -> None:
        """A game's excerpt runs to the next game or evening, so every line is in at most one."""
        text, game = self.text, None
        marks = [
            (text.rfind("\n", 0, m.start()) + 1, m[1]) for m in _LANDMARK.finditer(text, start)
        ]
        if text[start : marks[0][0] if marks else None].strip():
            marks.insert(0, (start, "game"))  # whose first line is damaged
        for at, kind in marks:
            here = Excerpt(self.path, text, at, len(text))
            if game and kind in ("evening", "game"):
                game.excerpt, game = replace(game.excerpt, end=at), None
            if kind == "evening" or not self.evenings:
                for evening in self.evenings[-1:]:
                    evening.excerpt = replace(evening.excerpt, end=at)
                self.evenings.append(RecordedEvening(here, _date_of(here)))
            if kind == "game":
                game = RecordedGame(len(self.games) + 1, here, self.evenings[-1].roll)
                self.games.append(game)
                self.evenings[-1].games.append(game)
            elif kind == "table":
                self.evenings[-1].first_table_line = self.evenings[-1].first_table_line or here
                self.evenings[-1].table_line = here
            elif kind == "end" and game and not game.end_line:
                game.end_line = here


def all_records() -> list[Path]:
    """Oldest first. macOS leaves hidden files of its own beside those that it copies."""
    found = (path for path in folders.records_dir().glob("[!.]*.jsonl") if path.is_file())
    return sorted(
        (path for path in found if path.stat().st_size),
        key=lambda path: (path.stat().st_mtime_ns, path.name),
    )


def kept_records() -> list[Path]:
    """Raises UserError if there is none."""
    if not (paths := all_records()):
        folder = folders.records_dir()
        raise UserError(f"There is no record in {folder}. Play a game first, or name a file.")
    return paths


def latest_record(wanted: Callable[[Record], object]) -> Path:
    """Or else the very latest, which then tells what is wrong with it."""
    paths = kept_records()
    for path in reversed(paths):
        with suppress(UserError):
            if wanted(Record(path)):
                return path
    return paths[-1]


def _read(path: Path) -> str:
    """However long it is, once its beginning has shown that it is a record."""
    opening = read_opening(path, MAX_LINE_LENGTH)
    first = opening.lstrip().partition("\n")[0]
    try:
        if opening.strip() and not _is_a_torn_record(opening):
            lines.check_header(first)
    except ValueError as error:
        number = opening.count("\n", 0, opening.index(first)) + 1
        raise UserError(f"{path}, line {number}: {error}.") from None
    text = _without_a_torn_line(read_text(path, None, keep_bad_bytes=True))
    return (
        _HOLE.sub("\\g<0>\n", text) if "\0" in text else text
    )  # a line may be whole right after one


def _is_a_torn_record(opening: str) -> bool:
    """Its header is cut short or has zeros in it, and what else there is looks like a record."""
    before, _, after = opening.partition("\0")
    return lines.HEADER.startswith(before) and bool(not after.strip("\0") or _LINE.search(after))


def _unless_damaged(line: Excerpt) -> Entry | None:
    try:
        return line.entry()
    except Damage:
        return None


def _date_of(line: Excerpt) -> str | None:
    entry = _unless_damaged(line)
    return entry.date if isinstance(entry, EveningBegan | GameStarted) else None


def _without_a_torn_line(text: str) -> str:
    """A crash may have cut the last one short. What is left ends with a newline."""
    whole, newline, last = text.rpartition("\n")
    try:
        parse_json(last[:MAX_LINE_LENGTH])
    except ValueError:
        if newline or lines.HEADER.startswith(last):
            return whole + newline
    return text + "\n"
