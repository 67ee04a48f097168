"""Tells the host of races that were won by a press which came later than its link explains.

The hub has only a handset's word for when it was pressed. One that falls silent and then backdates
looks just like one with a bad link, so the press stands, and people are told.
"""

from collections import deque

from kemps.evening.people import Player
from kemps.handsets.switchboard import Switchboard
from kemps.support.phrases import phrase
from kemps.timing.scheduler import SECOND

PATTERN, PATTERN_WITHIN = 3, 600 * SECOND


class LateWins:
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self._wins: deque[tuple[str, int]] = deque(maxlen=64)

    def add(self, winner: Player, late_ms: int) -> None:
        now = self._switchboard.scheduler.now
        times = [at for handset, at in self._wins if handset == winner.handset]
        if times and now - times[-1] < SECOND // 2:
            return  # one press that beat several
        self._wins.append((winner.handset, now))
        self._switchboard.mention(
            "late_win",
            phrase("{name}'s winning press came in {ms} ms late.", name=winner.label, ms=late_ms),
            8 * SECOND,
        )
        count = 1 + sum(now - at < PATTERN_WITHIN for at in times)
        if count >= PATTERN:
            self._switchboard.mention(
                "late_wins",
                phrase(
                    "{name} has won {count} races with presses that came in late. That handset has "
                    "a bad link, or is backdating its presses. Move it closer, or change it.",
                    name=winner.label,
                    count=count,
                ),
                60 * SECOND,
            )
