"""Takes out of a record whatever keeps an evening from being resumed.

A power cut can leave a run of zeros where lines were. What follows in that hand cannot be trusted,
so the hand stops there, or goes altogether if another was dealt after it. If the damage is long
enough to hide the start of another game, the hands after it go too.
"""

from typing import NamedTuple

from kemps.evening.tally import GameEnded
from kemps.records import lines
from kemps.records.reader import Damage, Excerpt, Record
from kemps.records.upgrade import Roll
from kemps.table.entries import (
    Abandoned,
    Arranged,
    Dealt,
    Entry,
    EveningBegan,
    GameStarted,
    SeatGiven,
)
from kemps.table.history import History
from kemps_core.game import GAME_OVER, IN_PLAY, Refused

_OUTSIDE_A_HAND = EveningBegan | Arranged | GameStarted | SeatGiven | Abandoned | GameEnded
_SHORTEST_GAME_LINE = 500  # characters: its settings and its players


class Mended(NamedTuple):
    text: str  # without the header
    first_damage: Damage | None


def mend(record: Record) -> Mended:
    """Of the last evening, and any other with zeros in it. What is sound comes back as it is."""
    texts, damage = [], None
    for evening in record.evenings:
        text = record.text[evening.excerpt.start : evening.excerpt.end]
        if evening is record.evenings[-1] or "\0" in text:
            whole = _WholeLines(evening.roll())
            for line in evening.excerpt.each_line():
                whole.offer(line)
            text, damage = "".join(line for line, _ in whole.kept), damage or whole.first_damage
        texts.append(text)
    return Mended("".join(texts), damage)


class _WholeLines:
    def __init__(self, roll: Roll) -> None:
        self.kept: list[tuple[str, Entry]] = []
        self.first_damage: Damage | None = None
        self._roll = roll
        self._history: History | None = None
        self._lost = 0  # characters, since the last line that the game could trust

    def offer(self, line: Excerpt) -> None:
        history = self._history
        try:
            entry = line.entry(history.game.rules if history else None)
            entry = self._roll.upgraded(entry, history.players if history else ())
            if self._takes(entry):
                self.kept.append((line.text[line.start : line.end], entry))
        except (Damage, Refused) as damage:
            found = damage if isinstance(damage, Damage) else line.damage(damage)
            self.first_damage = self.first_damage or found
            self._lost += line.end - line.start

    def _takes(self, entry: Entry) -> bool:
        if isinstance(entry, GameStarted):
            self._history, self._lost = History(entry), 0
            return True
        if isinstance(entry, EveningBegan | Arranged):
            return True
        if not self._history:
            return False
        if isinstance(entry, GameEnded) and self._history.game.phase != GAME_OVER:
            self._drop_an_open_hand()  # its result stands, and nobody is to play it out again
            self.kept.append((lines.to_line(Abandoned()), Abandoned()))
        elif self._lost and isinstance(entry, Dealt):
            self._drop_an_open_hand()
            if self._lost >= _SHORTEST_GAME_LINE:
                return False
            self._lost = 0
        elif self._lost and not isinstance(entry, Abandoned | GameEnded):
            return False
        self._history.add(entry)
        return True

    def _drop_an_open_hand(self) -> None:
        history = self._history
        if not (history and history.hand.number and history.game.phase in IN_PLAY):
            return
        start, deal = (self._latest(kind) for kind in (GameStarted, Dealt))
        self.kept[deal:] = [it for it in self.kept[deal:] if isinstance(it[1], _OUTSIDE_A_HAND)]
        self._history = History(history.start)
        for _, entry in self.kept[start + 1 :]:
            self._history.add(entry)

    def _latest(self, kind: type[Entry]) -> int:
        return max(at for at, (_, entry) in enumerate(self.kept) if isinstance(entry, kind))
