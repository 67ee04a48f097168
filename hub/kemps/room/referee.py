"""Decides when the first ticket in the queue may be ruled on.

Each frame from a handset vouches that it has no earlier press left to report. A ticket is ruled on
once every contender has vouched past it, however long that takes: a ruling is final, so giving up
on a quiet handset could give its card to a later player.
"""

from collections.abc import Callable, Collection

from kemps.handsets.switchboard import Switchboard
from kemps.timing.arbiter import Arbiter, Ticket
from kemps.timing.scheduler import Alarm


class Referee:
    """Call `advance` after adding a ticket, dropping a contender, or ending a pause."""

    def __init__(
        self,
        switchboard: Switchboard,
        arbiter: Arbiter,
        contenders: Callable[[], Collection[str]],
        on_ruled: Callable[[], None] = lambda: None,
    ) -> None:
        self._remotes = switchboard.remotes
        self._scheduler = switchboard.scheduler
        self._arbiter = arbiter
        self._contenders = contenders
        self._on_ruled = on_ruled
        self._wake = Alarm(self._scheduler, self.advance)
        switchboard.on_vouch = self.advance

    def advance(self) -> None:
        """Rules on all that can be ruled on, and sets an alarm if the next ticket lies ahead."""
        if not self._arbiter.first():
            return
        arbiter, present, ruled = self._arbiter, self._arbiter.clock.present, False
        while (ticket := arbiter.first()) and ticket.at < present and self._is_safe(ticket):
            arbiter.rule_on_first()
            ruled = True
        if ruled:
            self._on_ruled()
        if ticket and ticket.at >= present and not arbiter.clock.paused:
            self._wake.no_later_than(self._scheduler.now + ticket.at + 1 - present)

    def _is_safe(self, ticket: Ticket) -> bool:
        clock = self._arbiter.clock
        in_hub_time = ticket.at + self._scheduler.now - clock.present
        remotes = [*map(self._remotes.get, self._contenders())]
        for remote in filter(None, remotes):
            remote.poll(in_hub_time)
        return all(remote and ticket.at < clock.play_time(remote.vouched) for remote in remotes)
