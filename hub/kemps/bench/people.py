"""Modelled guests. Each sees the screen and their own handset, and takes a person's time."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from kemps.api.seat import SeatView
from kemps.api.view import HandView, TableView
from kemps.sim.table import SimulatedTable
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.scheduler import MS, SECOND
from kemps_core.cards import HAND_SIZE
from kemps_core.protocol import buttons

Seconds = tuple[float, float]  # the least and the most


class Manner(NamedTuple):
    look: Seconds  # to spot a card in a row that has changed, and as long again for a discard
    replay: Seconds  # from the call to their READY


QUICK = Manner((0.6, 1.2), (4, 10))
SLOW = Manner((1.5, 2.5), (4, 10))
NEW = Manner((1.0, 2.0), (8, 16))

_GLANCE = 0.1
_REFLEX: Seconds = (0.5, 1.0)
_CHANGEOVER: Seconds = (8, 25)
_FORGETS_READY = 0.1  # of replays
_STOPS = 0.5  # of the times that an opponent takes a third card of one rank


class ModelledGuest:
    """Collects what they hold most of, signals a set, and calls on a buzz or a third take."""

    def __init__(
        self, table: SimulatedTable, handset: VirtualHandset, manner: Manner, rng: Random
    ) -> None:
        self.readies = self.touches = 0
        self._room, self._scheduler = table.room, table.scheduler
        self._handset = handset
        self._manner = manner
        self._rng = rng
        self._screen = table.room.view
        self._swept: set[str] = set()
        self._takes: list[tuple[int, str]] = []
        self._buzzed = False
        table.room.watchers.append(self._glance)
        table.room.seat_views.watchers[handset.id] = self._feel
        self._live(self._evening())

    def _live(self, life: Iterator[float]) -> None:
        self._scheduler.after(round(next(life) * SECOND), self._live, life)

    def _glance(self, view: TableView) -> None:
        self._scheduler.after(view.settings.screen_lag_ms * MS, self._see, view)

    def _see(self, view: TableView) -> None:
        self._screen, place = view, view.place_of(self._handset.id)
        for event in view.events:
            if event.type == "deal":
                self._swept, self._takes, self._buzzed = set(), [], False
            elif event.type == "sweep":
                self._swept.update(card[0] for card in event.cards)
            elif event.type == "swap" and place and view.seats[event.seat - 1].team != place.team:
                self._takes.append(take := (event.seat, event.took[0]))
                live = take[1] not in (*self._swept, *(self._own.hand or ""))
                if live and self._takes.count(take) == 3 and self._rng.random() < _STOPS:
                    self._call(buttons.STOP)

    def _feel(self, own: SeatView) -> None:
        if own.signal is not None and own.in_hand and not self._buzzed:
            self._buzzed = True
            self._call(buttons.KEMPS)

    def _call(self, button: int) -> None:
        wait = round(self._rng.uniform(*_REFLEX) * SECOND)
        self._scheduler.after(wait, self._handset.press, button)

    @property
    def _own(self) -> SeatView:
        return self._room.seat_views.of(self._handset.id)

    @property
    def _play(self) -> HandView | None:
        scene = self._screen.scene
        return scene if isinstance(scene, HandView) and self._own.hand else None

    def _evening(self) -> Iterator[float]:
        while True:
            yield _GLANCE
            scene = self._screen.scene.scene
            if scene == "hand":
                yield from self._hand()
            elif scene == "game_over":
                yield from self._go_on(scene, _CHANGEOVER)
            elif scene == "reveal":
                forgets = self._rng.random() < _FORGETS_READY
                yield from self._go_on(scene, (600, 600) if forgets else self._manner.replay)

    def _go_on(self, scene: str, after: Seconds) -> Iterator[float]:
        due: float | None = self._scheduler.now + self._rng.uniform(*after) * SECOND
        while self._screen.scene.scene == scene:
            if due and self._scheduler.now >= due:
                due = None
                self._handset.press(buttons.READY)
            yield _GLANCE

    def _hand(self) -> Iterator[float]:
        place, judged = self._screen.place_of(self._handset.id), None
        while place and (play := self._play):
            row, hand = self._on_offer(place.seat, play), self._own.hand or ""
            laid = len(row) == HAND_SIZE or play.phase == "last_call"
            if len(set(hand)) == 1 and judged != row:
                yield self._rng.uniform(*_REFLEX)
                self._handset.press(buttons.SIGNAL, 500 * MS)
            if laid and (row != judged or not self._is_done(place.seat, play)):
                yield self._rng.uniform(*self._manner.look)
                judged = row
                yield from self._act(place.seat, row)
            yield _GLANCE

    def _on_offer(self, seat: int, play: HandView) -> list[str | None]:
        return [laid.card if laid.kept_for in (None, seat) else None for laid in play.row]

    def _is_done(self, seat: int, play: HandView) -> bool:
        return seat in (*play.ready, *play.standing)

    def _act(self, seat: int, seen: list[str | None]) -> Iterator[float]:
        while (play := self._play) and seat not in (play.head_start or [seat]):
            yield _GLANCE
        swept = play and any(seen) and not {*seen} & {laid.card for laid in play.row}
        if not play or play.phase == "closed" or swept:
            return
        if (swap := self._best_swap(play, seen)) is None:
            if not self._is_done(seat, play):
                self.readies += 1
                self._handset.press(buttons.READY)
                yield 2 * _GLANCE
            return
        self.touches += 1
        self._handset.press(buttons.ROW[swap[0]])
        yield self._rng.uniform(*self._manner.look)
        self._handset.press(buttons.HAND[swap[1]])
        yield 2 * _GLANCE

    def _best_swap(self, play: HandView, seen: list[str | None]) -> tuple[int, int] | None:
        def worth(ranks: str) -> list[int]:
            return sorted(map(ranks.count, {*ranks} - self._swept), reverse=True)

        hand = self._own.hand or ""
        swaps = {
            (slot, give): worth(hand[:give] + laid.card[0] + hand[give + 1 :])
            for slot, laid in enumerate(play.row)
            if laid.card and laid.card in seen
            if self._screen.allows.shared_touches or not laid.touched_by
            for give in range(HAND_SIZE)
        }
        best = max(swaps, key=swaps.__getitem__, default=None)
        return best if best and swaps[best] > worth(hand) else None
