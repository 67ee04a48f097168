"""`kemps bench display`: how soon a page reaches a handset, and what pages cost the presses.

Bots play eight handsets on modelled links. The handset's own time to draw is not in the figures.
"""

import statistics
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random

from kemps.api.seat import Panel
from kemps.api.settings import Settings
from kemps.api.view import TableView
from kemps.bots.body import Body
from kemps.bots.built_in import LEVELS
from kemps.display.pages import page_of
from kemps.sim.profiles import Profile
from kemps.sim.table import SimulatedTable
from kemps.sim.virtual_handset import VirtualHandset, plug_in
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import MS
from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME, buttons
from kemps_core.protocol.page import CARD, FONT_BITS, VEILED

HANDSETS = 8
FIGURES = ("swap", "new_page", "ruling", "stamp_error")
SETUPS = {"no_pages": None, "long_frames": LONGEST_FRAME, "smallest_mtu": SHORT_FRAME}

_SYNC_SECONDS = 30

Figures = dict[str, tuple[float, float]]


def run(
    profile: Profile, minutes: float, seed: int, on_progress: Callable[[float], None]
) -> dict[str, Figures]:
    """For each set-up, the median and the 95th percentile of each figure, in milliseconds."""
    results = {}
    for name, longest_frame in SETUPS.items():
        results[name] = _Evening(profile, seed, longest_frame).play(minutes)
        on_progress(len(results) / len(SETUPS))
    return results


class _Evening:
    def __init__(self, profile: Profile, seed: int, longest_frame: int | None) -> None:
        self._table = table = SimulatedTable(Settings(players=HANDSETS, tutorial=False), seed=seed)
        self._samples: dict[str, list[int]] = defaultdict(list)
        self._handsets: list[VirtualHandset] = []
        self._pressed_at: dict[tuple[str, int], int] = {}
        # By handset and figure: since when it has lacked which items.
        self._awaited: dict[str, dict[str, tuple[int, set[bytes]]]] = defaultdict(dict)
        self._scene = ""
        rng = Random(seed)
        for seat in range(HANDSETS):
            oled = longest_frame is not None
            handset = plug_in(table.switchboard, rng, profile, b"radio%d" % seat, seat, oled=oled)
            handset.longest_frame = handset.logic.radio.longest_frame = longest_frame or SHORT_FRAME
            handset.on_change = partial(self._shown, handset.id)
            self._handsets.append(handset)
        table.run(_SYNC_SECONDS)
        level = LEVELS["regular"]
        for handset in self._handsets:
            table.room.seat(handset.id)
            press = partial(self._press, handset)
            Body(table.room, handset.id, press, level.new_strategy, level.quickness, rng)
        table.room.auditors.append(self._ruled)
        if longest_frame:
            table.room.watchers.append(self._changed)

    def play(self, minutes: float) -> Figures:
        table = self._table
        while table.seconds < _SYNC_SECONDS + 60 * minutes:
            if table.room.view.scene.scene in ("lobby", "reveal", "game_over"):
                table.run(2)
                table.host("proceed")
            table.run(1)
        return {name: _spread(self._samples[name]) for name in FIGURES if self._samples[name][1:]}

    def _press(self, handset: VirtualHandset, button: int, duration: int) -> None:
        self._pressed_at.setdefault((handset.id, button), self._table.scheduler.now)
        handset.press(button, duration)

    def _ruled(self, press: StampedPress) -> None:
        at = self._pressed_at.pop((press.handset, press.button), None)
        if at is not None and press.button != buttons.SIGNAL:
            self._samples["ruling"].append(self._table.scheduler.now - at)
            self._samples["stamp_error"].append(abs(press.hub_time - at))

    def _changed(self, view: TableView) -> None:
        swapped = {event.seat for event in view.events if event.type == "swap"}
        new_scene, self._scene = view.scene.scene != self._scene, view.scene.scene
        for seat, handset in enumerate(self._handsets, 1):
            figure = "new_page" if new_scene else "swap" if seat in swapped else None
            awaited = self._awaited[handset.id]
            if not (figure or awaited):
                continue
            page = {*page_of(self._table.room.seat_views.of(handset.id), view, handset.id)}
            for _, wanted in awaited.values():
                wanted &= page  # what has gone meanwhile will never come
            cards = {item for item in page if item[4] & FONT_BITS == CARD}
            wanted = {item for item in page if not item[4] & VEILED} if new_scene else cards
            if figure and not wanted <= {*handset.panel.page}:
                awaited.setdefault(figure, (self._table.scheduler.now, wanted))

    def _shown(self, handset: str, panel: Panel) -> None:
        awaited = self._awaited[handset]
        for figure, (since, wanted) in [*awaited.items()]:
            if wanted <= {*panel.page}:
                self._samples[figure].append(self._table.scheduler.now - since)
                del awaited[figure]


def _spread(samples: list[int]) -> tuple[float, float]:
    twentieths = statistics.quantiles(samples, n=20, method="inclusive")
    return round(twentieths[9] / MS, 2), round(twentieths[18] / MS, 2)
