"""Adds what the room knows to what the table shows: the pause, the menus, and who holds what."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kemps.api.seat import Holder, Menu, Motion, Plain, Prompt, SeatView, Voting
from kemps.api.view import MenuItem, PauseView, Status, TableView
from kemps.evening.people import numbered
from kemps.evening.rotation import games_to_wait
from kemps.room.attendance import RESUMES_IN, Pause
from kemps.room.menus import Menus
from kemps.room.votes import Votes
from kemps.table.table import Table
from kemps.table.view import Viewer, naming
from kemps.timing.scheduler import MS


class Looks:
    def __init__(self, table: Table, pause: Pause, votes: Votes, menus: Menus) -> None:
        self._table = table
        self._evening = table.evening
        self._pause = pause
        self._votes = votes
        self._menus = menus
        self._viewer = Viewer(table.evening)
        # By handset, since the evening last changed: the table's view, and what was made of it.
        self._kept: dict[str, tuple[SeatView, SeatView]] = {}
        self._kept_for = -1

    def public(
        self, statuses: Mapping[str, Status], notices: Mapping[str, str], pairing: tuple[str, ...]
    ) -> TableView:
        table = self._table
        return self._viewer.look(
            table.scene.view(),
            table.match.history if table.match else None,
            statuses=statuses,
            countdown=table.timers.countdown,
            waiting=table.waiting(),
            menus=self._menus.open_ones(),
            pause=self.pause(),
            notices=notices,
            pairing=pairing,
        )

    def pause(self) -> PauseView | None:
        pause, votes = self._pause, self._votes
        if not self._table.timers.stopped:
            return None
        cursors = [
            (one.menu.items[one.menu.cursor or 0].id, seat)
            for one in self._menus.open_ones()
            if (seat := self._evening.seat_of(one.handset)) is not None
        ]
        motions = votes.motions() | {"pace": Motion("pace"), "who": Motion("who")}
        menu = tuple(
            MenuItem(
                motion,
                numbered([seat for marked, seat in cursors if marked == name]),
                numbered(votes.seats_for(name)),
                votes.needed(motion),
            )
            for name, motion in motions.items()
        )
        return PauseView(
            pause.by_host,
            numbered(pause.missing),
            None if pause.holding else RESUMES_IN // MS,
            votes.abandoned_seat() is not None,
            menu,
            votes.needed(),
            bool(votes.reconnecting()),
        )

    def private(self, handset: str) -> SeatView:
        view, menu = self._table.seat_view(handset), self._menus.view(handset)
        if self._pause.holding and self._evening.seat_of(handset) is not None:
            view = SeatView(_in_a_pause(menu), view.in_hand, gesture=view.gesture)
        if menu:
            prompt = naming(menu) or view.prompt
            return replace(view, prompt=prompt, menu=menu, **self._about(handset))
        if self._kept_for != self._evening.version:
            self._kept, self._kept_for = {}, self._evening.version
        if handset not in self._kept or self._kept[handset][0] is not view:
            self._kept[handset] = view, replace(view, **self._about(handset))
        return self._kept[handset][1]

    def _about(self, handset: str) -> dict[str, Any]:
        evening = self._evening
        guest, seat = evening.holder_of(handset), evening.seat_of(handset)
        facts: dict[str, Any] = {"language": evening.settings.language, "cup": evening.cup_view}
        if guest:
            facts["holder"] = Holder(guest.label, guest.face, bool(guest.name))
        if seat is not None:
            facts["partner"] = evening.label_at(evening.rules.partner(seat)) or None
        elif guest and guest in (line := evening.line()):
            facts["place_in_line"] = line.index(guest) + 1
            facts["games_to_wait"] = games_to_wait(evening, guest, decided=self._table.decided)
        return facts


def _in_a_pause(menu: Menu | None) -> Prompt:
    marked = menu.items[menu.cursor] if menu and menu.cursor is not None else None
    return Voting(marked.motion, marked.chosen) if marked and marked.motion else Plain("paused")
