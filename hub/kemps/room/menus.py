"""Every handset's menu: when it opens, which presses it takes, and when it shuts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kemps.api.seat import Denied, Menu
from kemps.api.view import OpenMenu
from kemps.evening.rotation import offer
from kemps.room.attendance import Pause
from kemps.room.menu import OPEN, Cursor, MenuPage
from kemps.room.pages import Pages
from kemps.room.votes import Votes
from kemps.support.errors import UserError
from kemps.table.lobby import Lobby
from kemps.table.scene import UNUSED, Happenings
from kemps.table.table import Table
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import SECOND, Scheduler
from kemps_core.protocol import buttons

WITHDRAW = "withdraw"  # what a page taps to take a vote back
SHUTS_AFTER = 30 * SECOND  # left alone, outside a pause


@dataclass
class _InUse:
    cursor: Cursor
    situation: object  # it shuts when this changes
    used_at: int


class Menus:
    def __init__(
        self, table: Table, pause: Pause, pages: Pages, votes: Votes, scheduler: Scheduler
    ) -> None:
        self._table = table
        self._evening = table.evening
        self._pause = pause
        self._pages = pages
        self._votes = votes
        self._scheduler = scheduler
        self._in_use: dict[str, _InUse] = {}  # by handset; the one that was used last is last
        self._asked: set[int] = set()  # guests, who they are

    def view(self, handset: str) -> Menu | None:
        return self._cursor(handset).view() if self._pages.has_menu(handset) else None

    def open_ones(self) -> tuple[OpenMenu, ...]:
        return tuple(OpenMenu(handset, one.cursor.view()) for handset, one in self._in_use.items())

    @property
    def how_many_open(self) -> int:
        return len(self._in_use)

    def depth(self, handset: str) -> int:
        return self._in_use[handset].cursor.depth if handset in self._in_use else 0

    def shut(self, handset: str) -> None:
        self._in_use.pop(handset, None)

    def shut_those_in_the_pause(self) -> None:
        self.follow()  # the vote may have left a handset with no holder, and so no menu
        for one in self.open_ones():
            if one.menu.title == "pause":
                self.shut(one.handset)

    def follow(self) -> list[str]:
        """Shuts those that were opened for another situation, or left alone. Says which."""
        idle_since = 0 if self._pause.holding else self._scheduler.now - SHUTS_AFTER
        stale = [
            handset
            for handset, one in self._in_use.items()
            if one.situation != self._situation(handset) or one.used_at < idle_since
        ]
        for handset in stale:
            self.shut(handset)
        return stale

    def ask_newcomers(self, name_of: Callable[[str], str]) -> None:
        """Asks "Who are you?" of someone with no name, or the name of a guest they could be."""
        evening = self._evening
        for guest in evening.guests.values():
            handset = guest.handset
            if guest.known or guest.id in self._asked or not handset:
                continue
            self._asked.add(guest.id)
            if evening.games_of(guest) or not self._pages.has_menu(handset):
                continue
            namesake = evening.called(name_of(handset)) if guest.name else None
            listed = [option.choice.id for option in self._pages.who(handset).listed]
            is_spare = evening.seat_of(handset) is None and handset not in evening.presence.phones
            marked = f"guest {namesake.id}" if namesake else None
            if marked in listed or (listed and not guest.name and not is_spare):
                cursor = self._cursor(handset)
                cursor.open(partial(self._question, handset), marked)
                self._keep(handset, cursor)

    def _question(self, handset: str) -> MenuPage:
        """They did not ask for it, so their READY is for sitting down or starting."""
        return self._pages.who(handset)._replace(choose="h3")

    def press(self, press: StampedPress) -> bool:
        """Whether it was the menu's."""
        handset, button = press.handset, press.button
        if button == buttons.SIGNAL or not self._pages.has_menu(handset):
            return False
        cursor, seated = self._cursor(handset), self._evening.seat_of(handset) is not None
        if not (seated or cursor.depth) and self._table.may_join(handset):
            return False
        if button in buttons.HAND[2:] and sum(map(press.holding, buttons.HAND)) > 1:
            return False  # it is on its way to the chord, and must pick nothing
        if not self._shortcut(handset, button, cursor) and not self._do(
            handset, partial(cursor.press, button)
        ):
            if not cursor.depth:
                return False
            if cursor.view().choose == "ready":
                self._table.flash(handset, UNUSED)
                return True
            if seated:
                self.shut(handset)
            return False
        self._keep(handset, cursor)
        return True

    def tap(self, handset: str, item: str, text: str | None) -> None:
        guest = self._evening.holder_of(handset)
        if guest and item == WITHDRAW:
            self._votes.object(guest)
        elif self._pages.has_menu(handset):
            cursor = self._cursor(handset)
            if self._do(handset, partial(cursor.tap, item, text)):
                self._keep(handset, cursor)

    def _shortcut(self, handset: str, button: int, cursor: Cursor) -> bool:
        """In the lobby and the pause, a few buttons go straight to what they are for."""
        table, guest = self._table, self._evening.holder_of(handset)
        if not guest or self._evening.seat_of(handset) is None:
            return False
        if self._pause.holding and cursor.depth <= 1 and cursor.view().title == "pause":
            if button == buttons.STOP and self._votes.object(guest):
                cursor.shut()
                return True
            if (
                button == buttons.READY
                and not cursor.depth
                and (motion := self._votes.second(guest))
            ):
                cursor.open_root(motion)
                return True
        elif isinstance(table.scene, Lobby) and not cursor.depth:
            if button == OPEN:
                cursor.tap("offer" if offer(self._evening) else "way", None)
            elif button == buttons.STOP and not table.timers.countdown:
                cursor.tap("duel", None)
            return bool(cursor.depth)
        return False

    def _do(self, handset: str, choose: Callable[[], Happenings | None]) -> bool:
        try:
            if (happenings := choose()) is None:
                return False
            self._table.perform(happenings)
        except UserError:
            self._table.flash(handset, Denied("full" if self._evening.is_full else "unused"))
        return True

    def _cursor(self, handset: str) -> Cursor:
        in_use = self._in_use.get(handset)
        return in_use.cursor if in_use else Cursor(partial(self._pages.root, handset))

    def _keep(self, handset: str, cursor: Cursor) -> None:
        self.shut(handset)
        if not (cursor.depth and self._pages.has_menu(handset)):
            return
        self._in_use[handset] = _InUse(cursor, self._situation(handset), self._scheduler.now)
        menu, scene = cursor.view(), self._table.scene
        if (
            isinstance(scene, Lobby)
            and menu.title in ("lobby", "setting")
            and menu.cursor is not None
        ):
            marked = menu.items[menu.cursor]
            if marked.kind != "admit":  # which the screen shows as a notice
                scene.mark(marked.setting or marked.id.split()[0])

    def _situation(self, handset: str) -> object:
        """Sitting down in the lobby is no change, so that "Who are you?" stays."""
        evening, scene = self._evening, self._table.scene
        holder, seated = evening.holder_of(handset), evening.seat_of(handset) is not None
        in_pause = seated and self._pause.holding
        return scene, holder and holder.id, self._pages.has_menu(handset), in_pause
