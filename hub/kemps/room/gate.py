"""The one way from a press to its effect: the pause, a menu, the host or the scene, or a refusal.

A press made for one situation is never spent on the next. So it is too soon if it came before its
handset's situation could be seen, or belongs to a burst of taps that began in an earlier one.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kemps.api import commands
from kemps.api.seat import Denied, TeamGesture
from kemps.evening.people import Player
from kemps.room.attendance import Pause
from kemps.room.host import Host
from kemps.room.menus import Menus
from kemps.room.votes import Votes
from kemps.support.errors import UserError
from kemps.table.scene import EARLY, Scene
from kemps.table.table import Table
from kemps.timing.arbiter import PlayClock, StampedPress
from kemps.timing.scheduler import MS, Scheduler
from kemps_core.protocol import buttons

STALE_AFTER = 500 * MS  # a press that acts at once, outside the queue, is void if it is older
STILL_TAPPING = 600 * MS  # the same button again within this is the same burst
FIND_YOUR_CARDS = 300 * MS  # on top of a reaction, for someone who sits down in mid-game
STILL_GRABBING = 1500 * MS  # into a pause, an R was for a card and not for the menu
LOOK_UP = 2500 * MS  # for someone whose eyes were on their menu when a hand began

VOID = Denied("void")


class _Situation(NamedTuple):
    scene: Scene
    seated: bool
    ready: bool
    menu_depth: int


class _Burst(NamedTuple):
    """Taps of one button, and the situation in which they began."""

    button: int
    latest: int  # in hub time, which no pause stops
    began_in: _Situation

    def goes_on_with(self, press: StampedPress) -> bool:
        return press.button == self.button and press.hub_time - self.latest < STILL_TAPPING


class Gate:
    def __init__(
        self,
        table: Table,
        pause: Pause,
        host: Host,
        menus: Menus,
        votes: Votes,
        clock: PlayClock,
        scheduler: Scheduler,
    ) -> None:
        self._table = table
        self._evening = table.evening
        self._pause = pause
        self._host = host
        self._menus = menus
        self._votes = votes
        self._clock = clock
        self._scheduler = scheduler
        self._bursts: dict[str, _Burst] = {}  # by handset
        self._deaf_until: dict[str, int] = {}  # by handset, in play time
        self._scene = table.scene
        self._players: tuple[Player | None, ...] = ()

    def stamp(self, press: StampedPress) -> StampedPress:
        """Turns its time into play time."""
        at = self._clock.play_time(press.at)
        if self._clock.was_paused(press.at) and not press.holding(press.button):
            at -= 1  # SIGNAL was let go: that is settled now, and not when play goes on
        return replace(press, at=at, hub_time=press.at)

    def jumps_the_queue(self, press: StampedPress) -> bool:
        """The chord does, and a press in a pause: nobody can have beaten those to anything."""
        in_a_pause = self._clock.was_paused(press.hub_time) and press.holding(press.button)
        return in_a_pause or self._is_chord(press)

    def at_once(self, press: StampedPress) -> None:
        table, handset = self._table, press.handset
        fresh = press.hub_time > self._scheduler.awake_ago(STALE_AFTER)
        seat = self._evening.seat_of(handset)
        just_paused = seat is not None and press.hub_time < self._pause.since + STILL_GRABBING
        still_grabbing = just_paused and press.button in buttons.ROW
        if self._is_chord(press):
            if fresh and handset in self._evening.presence.here:  # or it was stuck in a dead link
                self._chord(handset, seat)
        elif seat is not None and press.button == buttons.SIGNAL:
            gesture = table.scene.seat_view(seat).gesture
            table.flash(handset, TeamGesture(gesture) if gesture else VOID)
        elif fresh and self._pause.holding and not still_grabbing:
            self._route(press, lambda seat: table.flash(handset, VOID))
        else:
            table.flash(handset, VOID)

    def in_its_turn(self, press: StampedPress) -> None:
        table, scene, handset = self._table, self._table.scene, press.handset
        self.follow()
        seat, deaf = self._evening.seat_of(handset), press.at < self._deaf_until.get(handset, 0)
        if seat is None and deaf:
            table.flash(handset, VOID)
        elif seat is not None and (deaf or press.at < scene.listens_from(press.button)):
            self._add_to_its_burst(press)
            if self._is_left_over(press):
                table.flash(handset, EARLY)
            else:
                table.perform(scene.too_soon(seat, press))
        else:
            self._route(press, lambda seat: table.perform(scene.press(seat, press)))
        if table.scene is not scene:
            self._deafen_everyone(table.timers.seen)

    def follow(self) -> None:
        """Notes whose situation has changed. Call it after anything that may have changed one."""
        table, timers, shut = self._table, self._table.timers, self._menus.follow()
        players = self._evening.players
        if table.scene is not self._scene:
            self._deaf_until = {h: at for h, at in self._deaf_until.items() if at > timers.now}
            here = self._evening.presence.here
            self._bursts = {h: burst for h, burst in self._bursts.items() if h in here}
            for handset in shut if table.scene.needs_everyone else ():
                if self._evening.seat_of(handset) is not None and not self._scene.needs_everyone:
                    self._deafen(handset, timers.seen + LOOK_UP)
        elif players is not self._players and table.scene.needs_everyone:
            for old, new in zip(self._players, players, strict=False):
                if old and new and (old.handset, old.guest) != (new.handset, new.guest):
                    # What the old player pressed may be on its way, and must not win the seat back.
                    self._deafen(old.handset, timers.present)
                    self._deafen(new.handset, 0 if new.bot else timers.seen + FIND_YOUR_CARDS)
        self._scene, self._players = table.scene, players

    def forget_bursts(self) -> None:
        """The host has changed the situation, so what follows is no part of a burst that did."""
        self._bursts.clear()

    def _deafen(self, handset: str, until: int) -> None:
        self._deaf_until[handset] = max(until, self._deaf_until.get(handset, 0))

    def _deafen_everyone(self, until: int) -> None:
        for player in filter(None, self._evening.players):
            self._deafen(player.handset, until)

    def _route(self, press: StampedPress, to_seat: Callable[[int], None]) -> None:
        handset, seat = press.handset, self._evening.seat_of(press.handset)
        if seat is None and (press.button == buttons.SIGNAL or self._evening.is_a_bots(handset)):
            return  # fingers rest on SIGNAL, and a bot that has lost its seat is no guest
        self._add_to_its_burst(press)
        if self._is_left_over(press):
            self._table.flash(handset, EARLY)
        elif self._may_be_for_a_menu(press, seat) and self._menus.press(press):
            pass
        elif seat is None:
            self._table.perform(self._host.greet(press))
        else:
            to_seat(seat)

    def _may_be_for_a_menu(self, press: StampedPress, seat: int | None) -> bool:
        """One that was made in play is for the cards, though its turn may come in a pause."""
        playing = seat is not None and self._table.scene.needs_everyone
        return not playing or self._clock.was_paused(press.hub_time)

    def _situation(self, handset: str) -> _Situation:
        scene, seated = self._table.scene, self._evening.seat_of(handset) is not None
        return _Situation(scene, seated, scene.is_ready(handset), self._menus.depth(handset))

    def _add_to_its_burst(self, press: StampedPress) -> None:
        if press.button == buttons.SIGNAL:
            return
        now, burst = self._situation(press.handset), self._bursts.get(press.handset)
        began = burst.began_in if burst and burst.goes_on_with(press) else now
        if press.button == buttons.READY and now.scene.seats_newcomers:
            began = began._replace(seated=now.seated)  # to sit down and be ready is one wish
        # Going deeper into a menu is what a burst is for. Coming out of one ends it.
        began = began._replace(menu_depth=max(began.menu_depth, now.menu_depth))
        self._bursts[press.handset] = _Burst(press.button, press.hub_time, began)

    def _is_left_over(self, press: StampedPress) -> bool:
        """Whether its burst began in another situation."""
        now = self._situation(press.handset)
        return press.button != buttons.SIGNAL and self._bursts[press.handset].began_in != now

    def _is_chord(self, press: StampedPress) -> bool:
        all_four = press.button in buttons.HAND and all(map(press.holding, buttons.HAND))
        return all_four and self._table.scene.needs_everyone

    def _chord(self, handset: str, seat: int | None) -> None:
        """Pauses or resumes. Once a player has gone: takes their seat, or gives it to a bot."""
        pause, abandoned = self._pause, self._votes.abandoned_seat()
        self._menus.shut(handset)
        if seat is not None and (pause.by_host or not pause.missing):
            pause.by_host = not pause.by_host
        elif abandoned is not None and (
            seat is not None or handset not in self._evening.presence.phones
        ):
            gift = commands.GiveSeat(abandoned + 1, handset if seat is None else "bot")
            with suppress(UserError):  # the evening is full, or they have seen another hand
                self._table.perform(self._host.obey(gift))
