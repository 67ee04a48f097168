"""Takes out of a record's last evening whatever keeps it from being resumed.

A power cut can leave a run of zeros where lines were. What follows in that hand cannot be trusted,
so the hand stops there, or goes altogether if another was dealt after it.
"""

from typing import NamedTuple

from kemps.records.reader import Damage, Excerpt, Record
from kemps.records.upgrade import Roll
from kemps.table.entries import (
    Arranged,
    Dealt,
    Entry,
    EveningBegan,
    GameStarted,
    Halted,
    Played,
    Raced,
    Signalled,
)
from kemps.table.history import History
from kemps_core.game import IN_PLAY, Refused

_OF_A_HAND = Dealt | Played | Signalled | Raced | Halted


class Mended(NamedTuple):
    text: str  # without the header
    first_damage: Damage | None


def mend(record: Record) -> Mended:
    """An evening with nothing wrong comes back as it is."""
    evening = record.evenings[-1]
    whole = _WholeLines(evening.roll())
    for line in Excerpt(record.path, record.text, evening.start, len(record.text)).each_line():
        whole.offer(line)
    before = record.text[record.start : evening.start]
    return Mended(before + "".join(line for line, _ in whole.kept), whole.first_damage)


class _WholeLines:
    def __init__(self, roll: Roll) -> None:
        self.kept: list[tuple[str, Entry]] = []
        self.first_damage: Damage | None = None
        self._roll = roll
        self._history: History | None = None
        self._broken = False  # the hand in play has lost a line

    def offer(self, line: Excerpt) -> None:
        history = self._history
        try:
            entry = line.entry(history.game.rules if history else None)
            entry = self._roll.upgraded(entry, history.players if history else ())
            if self._takes(entry):
                self.kept.append((line.text[line.start : line.end], entry))
        except (Damage, Refused) as damage:
            found = damage if isinstance(damage, Damage) else line.damage(damage)
            self.first_damage, self._broken = self.first_damage or found, True

    def _takes(self, entry: Entry) -> bool:
        if isinstance(entry, GameStarted):
            self._history, self._broken = History(entry), False
        elif isinstance(entry, EveningBegan | Arranged):
            pass
        elif not self._history:
            return False
        elif self._broken and isinstance(entry, _OF_A_HAND):
            if not isinstance(entry, Dealt):
                return False
            if self._history.hand.number and self._history.game.phase in IN_PLAY:
                self._drop_the_hand()
            self._broken = False
            return self._takes(entry)
        else:
            self._history.add(entry)
        return True

    def _drop_the_hand(self) -> None:
        start, deal = (self._latest(kind) for kind in (GameStarted, Dealt))
        since_the_deal = (each for each in self.kept[deal:] if not isinstance(each[1], _OF_A_HAND))
        self.kept[deal:] = since_the_deal
        for _, entry in self.kept[start:]:
            self._takes(entry)

    def _latest(self, kind: type[Entry]) -> int:
        return max(at for at, (_, entry) in enumerate(self.kept) if isinstance(entry, kind))
