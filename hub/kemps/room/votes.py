"""What the handsets can decide in a pause, by a majority of the people at the table.

A vote is a guest's, and a motion is about a guest, whoever has their seats by then.
"""

from collections import Counter
from typing import NamedTuple

from kemps.api import commands
from kemps.api.seat import Motion
from kemps.evening.people import Guest
from kemps.table.table import Table
from kemps.timing.scheduler import SECOND, Scheduler
from kemps_core.rules import TEAM_NAMES

READ_IT_FIRST = SECOND  # a READY any sooner was not meant for this motion
UNOPPOSED_AFTER = 10 * SECOND  # of two people, one could otherwise hold the other up for ever


class _Vote(NamedTuple):
    motion: str
    at: int


class Votes:
    def __init__(self, table: Table, scheduler: Scheduler) -> None:
        self._table = table
        self._evening = table.evening
        self._scheduler = scheduler
        self._cast: dict[int, _Vote] = {}  # by guest

    def motions(self) -> dict[str, Motion]:
        """By an id that stays the same when someone else would take the seat."""
        evening, missing = self._evening, self._evening.missing()
        motions = {} if missing else {"resume": Motion("resume"), "move_on": Motion("move_on")}
        for seat in sorted(range(len(evening.players)), key=lambda seat: seat not in missing):
            guest, substitute = evening.guest_at(seat), evening.substitute_for(seat)
            if substitute or not evening.is_bot(seat):
                target = guest.id if guest and not evening.is_bot(seat) else None
                motions[f"stand_up {seat + 1} {target}"] = Motion(
                    "stand_up",
                    seat + 1,
                    name=substitute.label if substitute else None,
                    returning=bool(evening.returner(seat)),
                    guest=target,
                )
        if self._table.match and not self._table.decided:
            for team in TEAM_NAMES[: evening.rules.teams]:
                motions[f"table_talk {team}"] = Motion("table_talk", team=team)
        return motions | {"lobby": Motion("lobby")}

    def seats_for(self, motion: str) -> list[int]:
        return [seat for seat, vote in self._votes().items() if vote.motion == motion]

    def needed(self, motion: Motion | None = None) -> int:
        """A team cannot be made to lose by fewer votes because its people are away."""
        evening = self._evening
        if motion and motion.kind == "table_talk":
            return sum(bool(player and player.guest) for player in evening.players) // 2 + 1
        return (len(evening.people()) + len(self.reconnecting())) // 2 + 1

    def reconnecting(self) -> set[int]:
        players, handsets = self._evening.players, self._evening.presence.reconnecting
        return {seat for seat, p in enumerate(players) if p and p.handset in handsets}

    def abandoned_seat(self) -> int | None:
        """One whose player has been missing for so long that everyone knows."""
        return min(self._evening.missing() - self.reconnecting(), default=None)

    def cast(self, guest: Guest, motion: str) -> None:
        self._cast[guest.id] = _Vote(motion, self._scheduler.now)

    def second(self, guest: Guest) -> str | None:
        """Votes for the motion in the lead, if it has been up long enough to be read."""
        read, motions = self._scheduler.now - READ_IT_FIRST, self.motions()
        votes = Counter(v.motion for v in self._votes().values() if v.at <= read)
        for motion, _ in votes.most_common():
            if motion in motions:
                self.cast(guest, motion)
                return motion
        return None

    def object(self, guest: Guest) -> bool:
        """Takes their vote back, or at a table of two stops the other's. Whether there was one."""
        if self._cast.pop(guest.id, None):
            return True
        opposed = bool(self._cast) and len(self._evening.people()) == 2
        if opposed:
            self.clear()
        return opposed

    def clear(self) -> None:
        self._cast.clear()

    def carried(self) -> Motion | None:
        """Nothing is, while someone who has only just dropped out has had no say."""
        if self.reconnecting():
            return None
        votes, people = self._votes(), self._evening.people()
        long_ago = self._scheduler.now - UNOPPOSED_AFTER
        unopposed = len(people) == 2 and [v.at <= long_ago for v in votes.values()] == [True]
        for name, motion in self.motions().items() if votes or not people else ():
            count = len(self.seats_for(name))
            if (
                count >= self.needed(motion)
                or (count and unopposed and motion.kind != "table_talk")
                or (motion.returning and not people and self._most_are_back())
            ):
                self.clear()
                return motion
        return None

    def _most_are_back(self) -> bool:
        """On other devices. With nobody left to ask, they vouch for each other."""
        missing = self._evening.missing()
        return 2 * sum(bool(self._evening.returner(seat)) for seat in missing) > len(missing)

    def _votes(self) -> dict[int, _Vote]:
        """Of those who are at the table and in touch, by seat."""
        guests = ((seat, self._evening.guest_at(seat)) for seat in self._evening.people())
        return {seat: self._cast[g.id] for seat, g in guests if g and g.id in self._cast}


def command_for(motion: Motion, *, decided: bool) -> commands.Command:
    match motion:
        case Motion("move_on"):
            return commands.MoveOn()
        case Motion("stand_up"):
            return commands.StandUp(seat=motion.seat, guest=motion.guest)
        case Motion("table_talk", team=str(team)):
            return commands.UpholdTableTalk(team)
        case Motion("lobby"):
            return commands.Proceed() if decided else commands.EndGame()
    return commands.ResumePlay()
