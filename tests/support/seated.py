"""People at a simulated table, with a stacked deck. Seats count from 1."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from kemps.api.codec import encode
from kemps.api.settings import Settings
from kemps.sim.table import SimulatedTable
from kemps.sim.virtual_handset import VirtualHandset
from kemps.timing.link_kinds import VIRTUAL
from kemps_core.cards import parse_deck
from kemps_core.protocol import buttons, face

SCREEN_LAG_MS = 40  # the tests time their presses by it
PHONE = replace(VIRTUAL, name="phone", in_a_browser=True)

# Seat 1 needs the row's first card for four eights.
NEARLY = "8H 8D 8C 2S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  8S KH KD KC"
EIGHTS = "8H 8D 8C 8S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  2S KH KD KC"


class Seated(SimulatedTable):
    def __init__(
        self,
        deck=NEARLY,
        *,
        people=None,
        seed=0,
        link=None,
        journal=None,
        own_bots=None,
        regulars=(),
        saved=None,
        **settings,
    ):
        self.entries, self.all_handsets = [], []
        chosen = Settings(tutorial=False, screen_lag_ms=SCREEN_LAG_MS).changed(settings)
        super().__init__(
            chosen,
            seed=seed,
            link=link,
            bots=own_bots,
            journal=journal or self._keep,
            regulars=regulars,
            saved=saved,
        )
        self.views = []
        self.watch(self.views.append)
        if deck:
            self.room.table.shuffle = lambda: parse_deck(deck)
        self.handsets, self.panels = {}, {}
        for seat in range(1, (chosen.players if people is None else people) + 1):
            self.handsets[seat], self.panels[seat] = self.sit(f"P{seat}"), []
            self.handsets[seat].on_change = self.panels[seat].append

    def watch(self, watcher):
        """It gets each view as JSON."""
        self.room.watchers.append(lambda view: watcher(encode(view)))

    def _keep(self, entries, then):
        self.entries += entries
        then()

    def start(self, phase="open"):
        self.host("proceed")
        self.run_until(lambda view: view.get("phase") == phase, 30)
        self.run(0.25)
        self.forget()
        return self

    def forget(self):
        self.views.clear()
        for panels in self.panels.values():
            panels.clear()

    def press(self, seat, name, *, hold=0.03, after=0.0):
        """No time passes."""
        button, duration = buttons.NAMES.index(name), round(hold * 1e6)
        self.scheduler.after(round(after * 1e6), self.handsets[seat].press, button, duration)

    def tap(self, seat, *names, wait=0.05):
        for name in names:
            self.press(seat, name)
            self.run(wait)

    def hold(self, seat, name, seconds):
        self.press(seat, name, hold=seconds)
        self.run(seconds + 0.05)

    def all_ready(self):
        for seat in self.handsets:
            self.tap(seat, "ready")

    def chord(self, handset):
        for button in buttons.HAND:
            handset.press(button)
        self.run(0.1)

    def finish_game(self, loser=1):
        """From the lobby or a game's end, by wrong calls from whoever is in that seat."""
        self.until_decided(loser).host("proceed")
        return self

    def until_decided(self, loser=1):
        """As far as the replay of the game's last hand."""
        while True:
            self.host("proceed")
            self.run_until(lambda view: view["scene"] == "hand" and not view["pause"], 10)
            self.run(0.2)
            self.in_seat(loser).press(buttons.KEMPS)
            self.run_until(lambda view: view["scene"] == "reveal", 2)
            if self.view["decided"]:
                return self

    def in_seat(self, seat):
        wanted = self.view["seats"][seat - 1]["player"]["id"]
        return next(handset for handset in self.all_handsets if handset.id == wanted)

    def switch_on(self, name=""):
        self.all_handsets.append(super().switch_on(name))
        return self.all_handsets[-1]

    def push(self, handset, *names, wait=0.1):
        for name in names:
            handset.press(buttons.NAMES.index(name), 30_000)
            self.run(wait)

    def open_phone(self, name=""):
        """A handset that the hub takes for a page in a browser."""
        token = b"tab-%02d" % len(self.all_handsets)
        phone = VirtualHandset(self.switchboard, token, Random(0), name=name, kind=PHONE)
        self.all_handsets.append(phone)
        self.run(0.5)
        return phone

    def shown(self, handset):
        return self.room.seat_views.of(handset.id)

    def marked(self, handset):
        menu = self.shown(handset).menu
        return menu.items[menu.cursor] if menu and menu.cursor is not None else None

    def pick(self, handset, *items):
        """By the buttons: H2 as far as each item, given by its name or how its id begins."""
        for item in items:
            for _ in range(80):
                marked = self.marked(handset)
                if marked and (
                    marked.id.startswith(item) or (marked.kind, marked.name) == ("guest", item)
                ):
                    break
                self.push(handset, "h2", wait=0.05)
            else:
                raise LookupError(f"{item} is not on {self.shown(handset).menu}")
            self.push(handset, self.shown(handset).menu.choose, wait=0.65)

    def vote(self, motion, *seats):
        for seat in seats:
            self.pick(self.in_seat(seat), motion)

    @property
    def scores(self):
        return {one["name"]: (one["games"], one["wins"]) for one in self.view["standings"]}

    def mine(self, seat):
        return self.room.seat_views.of(self.handsets[seat].id)

    @property
    def names(self):
        return [place["player"] and place["player"]["name"] for place in self.view["seats"]]

    def display(self, seat):
        return self.handsets[seat].panel.text.strip()

    def leds(self, seat):
        return [face.COLOURS[colour] for colour in self.handsets[seat].panel.leds]

    def buzzes(self, seat):
        running = [False] + [panel.motor for panel in self.panels[seat]]
        return sum(now and not before for before, now in pairwise(running))

    def events(self, kind):
        return [event for view in self.views for event in view["events"] if event["type"] == kind]

    @property
    def row(self):
        return [laid["card"] for laid in self.view["row"]]

    @property
    def touches(self):
        return [laid["touched_by"] for laid in self.view["row"]]
