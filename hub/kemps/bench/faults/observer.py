"""Knows every press that was really made, and when, and holds the hub to that.

A press is owed one of three ends: an effect, a word that it came to nothing, or a loss of power.
It is also owed its place in the order, unless the race was too close to call.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from statistics import median_low

from kemps.bench.faults.auditor import Auditor
from kemps.bench.faults.process import HubProcess
from kemps.room.room import Room
from kemps.table.table import Outcome
from kemps.timing.arbiter import StampedPress
from kemps.timing.clock import Uncertainty, pair_uncertainty
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol import buttons

# Beyond its stated uncertainty, a stamp that is further than this from any press is nobody's.
_STAMP_ERROR = 250 * MS
# The manual's promise, and not the hub's constant, which a bug could change.
_TOUCH_LASTS = 2 * SECOND
_EDGE = 20 * MS
_ENOUGH_STAMPS, _CLOCK_GRACE = 9, 2 * MS


@dataclass(eq=False)
class _Press:
    handset: str
    at: int
    button: int
    taken_at: int | None = None  # by the hub
    rulings: int = 0
    answered: bool = False  # it had an effect, or its maker was shown why not
    excused: bool = False


@dataclass(frozen=True)
class _Ruling:
    press: _Press
    uncertainty: Uncertainty
    seated: frozenset[str]


class Observer:
    def __init__(self, hub: HubProcess, auditor: Auditor) -> None:
        self._auditor = auditor
        self._hub = hub
        self._counts: Counter[str] = Counter()
        self._presses: dict[str, list[_Press]] = defaultdict(list)
        self._queued: dict[tuple[str, int], _Press] = {}  # by handset and stamp
        self._rulings: deque[_Ruling] = deque(maxlen=100)
        self._giving: dict[str, _Press] = {}  # an H, whose swap comes a moment after its ruling
        self._touched_at: dict[tuple[str, int], int] = {}  # by handset and slot, in play time
        self._lapsed: dict[str, range] = {}  # the time that the latest lapsed touch had for its H
        # By seat. A swap can be held back until its maker's seat has been given away.
        self._last_to_press: dict[int, str] = {}
        self._outcome = Outcome()
        self._entries = self._events = self._flashes = 0
        self._stamp_errors: dict[str, list[tuple[int, Uncertainty]]] = defaultdict(list)

    def counts(self) -> Counter[str]:
        presses = [press for made in self._presses.values() for press in made]
        return self._counts + Counter(
            presses=len(presses),
            presses_void=sum(not p.rulings and (p.answered or p.excused) for p in presses),
            presses_lost=sum(not (press.answered or press.excused) for press in presses),
            presses_doubled=sum(max(0, press.rulings - 1) for press in presses),
            clocks_wrong=self._clocks_that_disagree(),
        )

    def _clocks_that_disagree(self) -> int:
        """Pairs of handsets whose usual errors differ by more than the hub has owned up to."""
        usual = [
            (
                median_low(error for error, _ in stamps),
                sorted((doubt for _, doubt in stamps), key=lambda it: it.us)[len(stamps) // 2],
            )
            for stamps in self._stamp_errors.values()
            if len(stamps) >= _ENOUGH_STAMPS
        ]
        return sum(
            abs(one - other) > pair_uncertainty(doubt, other_doubt) + _CLOCK_GRACE
            for (one, doubt), (other, other_doubt) in combinations(usual, 2)
        )

    # In the world

    def pressed(self, handset: str, button: int) -> None:
        self._presses[handset].append(_Press(handset, self._hub.now, button))

    def shown_void(self, handset: str) -> None:
        """By the handset itself, for its latest press."""
        self._presses[handset][-1].answered = True
        for press in self._presses[handset][-4:]:  # a phone may not have felt the last one yet
            press.answered |= press.taken_at is None and self._hub.now - press.at <= 50 * MS

    def power_cut(self, handset: str, unsent_since: int) -> None:
        for press in self._presses[handset]:
            press.excused |= press.at >= unsent_since - MS and press.taken_at is None

    def hub_killed(self) -> None:
        """What it had not yet ruled on is gone, and the game resumes with a pause."""
        for press in (*self._queued.values(), *self._giving.values()):
            press.excused = True
        for state in (self._queued, self._giving, self._rulings, self._touched_at, self._lapsed):
            state.clear()
        self._auditor.hub_killed()

    def hub_resumed(self, same_game: bool) -> None:
        self._counts["rulings_lost"] += not same_game

    # In the hub

    def taking(self, room: Room, stamped: StampedPress, take: Callable[[], None]) -> None:
        """The hub queues the press, or else must deal with it at once."""
        press = self._find(stamped)
        if not press:
            take()
            return
        press.taken_at = self._hub.now
        self._stamp_errors[press.handset].append((stamped.at - press.at, stamped.uncertainty))
        self._queued[stamped.handset, stamped.at] = press
        flashes, view = self._counts["flashes"], room.view
        seat_view = room.seat_views.of(stamped.handset)
        take()
        is_chord = press.button in buttons.HAND and all(map(stamped.holding, buttons.HAND))
        if is_chord or room.clock.was_paused(stamped.at):
            self._queued.pop((stamped.handset, stamped.at), None)
            shown = (flashes, view, seat_view) != (
                self._counts["flashes"],
                room.view,
                room.seat_views.of(stamped.handset),
            )
            press.answered |= shown or is_chord

    def ruling(self, room: Room, stamped: StampedPress, rule: Callable[[], None]) -> None:
        self.follow(room)
        press = self._queued.pop((stamped.handset, stamped.hub_time), None)
        table, handset = room.table, stamped.handset
        seat = table.evening.seat_of(handset)
        in_play = seat is not None and table.scene.in_play
        if seat is not None:
            self._last_to_press[seat + 1] = handset
        if press:
            press.rulings += 1
            self._check_order(room, press, stamped, in_play)
        before = self._state(room, handset)
        if stamped.holding(stamped.button):
            self._auditor.ruling(handset, stamped.button, stamped.at)
        rule()
        self.follow(room)
        self._auditor.ruled()
        if not press:
            return
        press.answered = not in_play or self._state(room, handset) != before
        slots = table.seat_view(handset).slots
        if press.button in buttons.HAND and "touched" in slots and not press.answered:
            press.answered = self._giving.setdefault(handset, press) is not press
        elif press.button in buttons.ROW and slots:
            press.answered |= slots[press.button] == "touched"  # it was theirs already
        press.answered |= press.button == buttons.SIGNAL  # which may show nothing

    def follow(self, room: Room) -> None:
        """Reads what has happened at the table since it last looked."""
        table, outcome = room.table, room.table.pending
        if outcome is not self._outcome:
            self._outcome, self._entries, self._events, self._flashes = outcome, 0, 0, 0
        for entry in outcome.entries[self._entries :]:
            self._auditor.entered(entry, room.clock.present)
        self._entries = len(outcome.entries)
        for event in outcome.events[self._events :]:
            if event.type in ("touch", "swap", "lapse"):
                handset = self._last_to_press.get(event.seat, "")
                if event.type == "touch":
                    self._touched_at[handset, event.slot] = table.timers.now
                elif event.type == "swap":
                    self._settle_giving(handset)
                elif touched_at := self._touched_at.get((handset, event.slot)):
                    self._lapsed[handset] = range(touched_at, touched_at + _TOUCH_LASTS)
                    self._giving.pop(handset, None)
        for handset, _ in outcome.flashes[self._flashes :]:
            self._counts["flashes"] += 1
            self._settle_giving(handset)
        self._events, self._flashes = len(outcome.events), len(outcome.flashes)

    def published(self, room: Room) -> None:
        self._auditor.screen_shows(room.view)
        for handset in room.switchboard.remotes:
            view = room.seat_views.of(handset)
            self._auditor.handset_is_told(handset, view, room.table.timers.now)

    def _settle_giving(self, handset: str) -> None:
        if press := self._giving.pop(handset, None):
            press.answered = True

    def _state(self, room: Room, handset: str) -> object:
        table, outcome = room.table, room.table.pending
        flashes = sum(flashed == handset for flashed, _ in outcome.flashes)
        return len(outcome.entries), len(outcome.events), flashes, table.seat_view(handset)

    def _find(self, stamped: StampedPress) -> _Press | None:
        if stamped.handset not in self._presses or not stamped.holding(stamped.button):
            return None  # a hired bot's, or a release
        reach = _STAMP_ERROR + stamped.uncertainty.absolute_us
        near = [
            press
            for press in self._presses[stamped.handset][-100:]
            if press.button == stamped.button and abs(press.at - stamped.at) <= reach
        ]
        self._counts["presses_doubled"] += not near  # nobody made it
        return min(near, key=lambda press: abs(press.at - stamped.at), default=None)

    def _check_order(self, room: Room, press: _Press, stamped: StampedPress, in_play: bool) -> None:
        overtaken = any(self._overtook(other, press, stamped) for other in self._rulings)
        made = room.clock.play_time(press.at)
        had = self._lapsed.get(press.handset, range(0))
        in_time = press.button in buttons.HAND and had.start < made < had.stop - _EDGE
        self._counts["races_misjudged"] += overtaken or in_time
        if in_play:
            seated = frozenset(player.handset for player in room.table.evening.players if player)
            self._rulings.append(_Ruling(press, stamped.uncertainty, seated))

    def _overtook(self, ruled: _Ruling, press: _Press, stamped: StampedPress) -> bool:
        clear = pair_uncertainty(ruled.uncertainty, stamped.uncertainty)
        return press.handset in ruled.seated and ruled.press.at - press.at > clear
