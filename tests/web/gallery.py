"""A real view of every scene, from simulated tables, and a server that shows them on demand."""

import asyncio
import threading
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from kemps.api.seat import Panel, SeatView
from kemps.api.sockets import Elapsed, Network, PanelMessage
from kemps.api.view import Regular, TableView
from kemps.app.live import LiveRoom
from kemps.display import glass
from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import Switchboard
from kemps.timing.realtime import Realtime
from kemps.web import invitation, server
from kemps.web.access import phone_id
from kemps.web.network import listen
from kemps.web.reach import Reach
from kemps_core.protocol.face import COLOURS
from tests.support.seated import Seated

NAMES = ("Ada", "Bo", "Kärt", "Linnéa", "Jaan", "Maximiliana Wolf", "Mo", "Õie")
# Seat 1 is a swap away from four queens.
DECK = "QH QD QC 4S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  7H QS KD TC"
BIG_DECK = "QH QD QC 4S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  2S 3S 5S 6S  7S 8S 9S TS"
PHONE_TOKEN = "0" * 32
AS_SEAT_1 = f"sessionStorage['kemps.seat'] = '{PHONE_TOKEN}'; sessionStorage['kemps.name'] = 'Ada'"
NETWORKS = (Network("192.168.1.20", "Wi-Fi"), Network("192.168.56.1", "Ethernet 2"))


class Shot(NamedTuple):
    view: TableView
    panel: Panel  # of seat 1's handset
    seat: SeatView  # likewise


def _table(deck=DECK, **options):
    table = Seated(deck, **options)
    table.latest = {}  # of each type of event
    table.room.watchers.append(lambda view: table.latest.update({e.type: e for e in view.events}))
    for seat in table.handsets:
        table.host("rename", seat=seat, name=NAMES[seat - 1])
    table.host("dealer", seat=len(table.handsets))
    return table


def _shot(table, *event_types, holder=None):
    events = tuple(table.latest[kind] for kind in event_types if kind in table.latest)
    first = holder or table.handsets[1]
    view = replace(table.room.view, events=events)
    return Shot(view, first.panel, table.room.seat_views.of(first.id))


def _with_handset(place, **status):
    if not place.player:
        return place
    handset = replace(place.player.handset, **status)
    return replace(place, player=replace(place.player, handset=handset))


def _awaiting(shot, seat):
    seats = tuple(_with_handset(place, awaited=place.seat == seat) for place in shot.view.seats)
    return shot._replace(view=replace(shot.view, seats=seats))


def _with_hardware(shot):
    """Simulated handsets have neither radios nor cells."""
    fittings = [("ble", 90), ("phone", None), ("ble", 10), ("usb", None)] * 2
    seats = tuple(
        _with_handset(place, link=link, battery=battery, battery_low=battery == 10)
        for place, (link, battery) in zip(shot.view.seats, fittings, strict=False)
    )
    return shot._replace(view=replace(shot.view, seats=seats))


def _lobbies():
    yield "lobby-alone", _shot(_table(people=1))
    for players, people in ((4, 3), (6, 5), (8, 8)):
        table = _table(players=players, people=people)
        table.tap(2, "ready", *["h2"] * {4: 2, 6: 0, 8: 6}[players])
        yield f"lobby-{players}", _with_hardware(_shot(table))
    table.switchboard.notices.post(
        "record", "Cannot save the game: the disk is full. Play goes on."
    )
    table.switchboard.notices.post("pairing", "A new handset shows PAIR.")
    table.host("proceed")
    yield "lobby-notices", _shot(table)

    shot = _shot(_table())
    yield "lobby-pairing", shot._replace(view=replace(shot.view, pairing=("K7XP",)))

    table = _table(regulars=[Regular("Mai", 17, games=12, wins=7), Regular("Olle", 38)])
    for name in NAMES[4:7]:
        table.host("guest", name=name)
    yield "lobby-line", _shot(table)
    table.tap(2, "h2", "h2")
    table.tap(1, "h1")
    yield "lobby-guests", _shot(table)
    table.tap(1, "r4")
    yield "lobby-who", _shot(table)
    table.tap(1, "kemps", "r2", "r1", "r1", "r1", "r1", "r1")
    yield "lobby-naming", _shot(table)
    table.tap(1, "stop", "stop", "stop", wait=0.7)
    table.tap(3, "h3", "r3")
    table.tap(1, "h2", "h2", "h3")
    yield "lobby-setting", _shot(table, "rule")

    table = _table()
    table.host("duel")
    yield "duel-wait", _shot(table)
    table.run(1.2)
    table.tap(4, "r1")
    table.run_until(lambda view: view["phase"] == "go")
    yield "duel-go", _shot(table)
    for seat, after in ((2, 0.2), (1, 0.2034), (3, 0.29)):
        table.press(seat, "r1", after=after)
    table.run(0.5)
    yield "duel-done", _shot(table)


def _a_first_hand():
    table = _table(tutorial=True)
    table.host("proceed")
    table.run(0.5)
    yield "coach-buzz", _shot(table)
    table.run_until(lambda view: view.get("phase") == "open")
    table.run(1)
    yield "coach-take", _shot(table)
    table.tap(2, "r4", "h4")
    table.tap(1, "r2", "h4", wait=0.6)
    table.tap(2, "r1", "h1", wait=0.6)
    yield "coach-signal", _shot(table)


def _a_cup():
    table = _table()
    table.host("cup", minutes=10)
    yield "cup-lobby", _shot(table)
    for name in NAMES[4:7]:
        table.switch_on(name)
    table.start()
    bettor = table.all_handsets[-1]
    yield "cup-betting", _shot(table, holder=bettor)
    table.push(bettor, "r1")
    table.push(table.all_handsets[-2], "r2")
    table.run(5)
    table.press(1, "r2")
    table.press(2, "r2", after=0.003)
    table.run(0.1)
    table.tap(1, "h4", wait=0.5)
    table.tap(3, "kemps", wait=0.3)
    yield "cup-bets", _shot(table)
    table.start().tap(1, "r2", "h4", wait=0.4)
    table.tap(2, "stop", wait=0.3)
    while table.view["scene"] != "podium":
        table.host("table_talk", team="B")
        table.run(3)
        if table.view["scene"] == "game_over":
            yield "cup-between", _shot(table)
            table.run(600)
            table.host("proceed")
    yield "cup-podium", _shot(table)


def _a_game():
    table = _table()
    for caller in (2, 1, 2):
        table.start().tap(caller, "kemps")
    table.start()
    table.run(2)
    table.tap(4, "signal")
    table.run(1)
    table.hold(2, "signal", 0.5)
    table.run(1)
    table.tap(3, "ready")
    table.tap(4, "r4")
    table.press(1, "r2")
    table.press(2, "r2", after=0.003)
    table.run(0.05)
    yield "hand", _shot(table, "race")
    yield "hand-awaited", _awaiting(_shot(table), 2)
    table.tap(1, "h4")
    table.run(1.2)
    table.tap(2, "signal")
    table.run(0.8)
    table.hold(1, "signal", 1.05)
    table.press(3, "kemps")
    table.press(4, "stop", after=0.084)
    table.run(0.3)
    yield "reveal", _shot(table)

    table.start()
    table.host("pause")
    table.run(0.05)
    yield "pause", _shot(table)
    table.run(1.1)
    table.tap(1, "h2", "h2", "ready", wait=0.6)
    table.tap(3, "ready")
    yield "pause-vote", _shot(table)
    table.host("resume")
    yield "pause-ending", _shot(table)
    table.switch_on("Spare")
    table.handsets[2].power_off()
    table.run(2)
    yield "pause-missing", _shot(table)
    table.handsets[2].power_on()
    table.run(5)
    for _ in range(2):
        table.tap(2, "kemps")
        table.host("proceed")
        table.run(3.5)
    yield "game-over", _shot(table)

    table = _table(people=1).start()
    table.host("table_talk", team="B")
    table.run(2.1)
    yield "game-over-solo", _shot(table)


def _cass():
    table = _table(rules="cass", opening="cash").start("closed")
    table.run_until(lambda view: view["countdown"])
    yield "hand-cash", _shot(table)
    table.run(3.5)
    table.press(3, "h1", hold=0.8)
    table.press(3, "r1", after=0.6)
    table.run(1.2)
    table.tap(2, "r3")
    table.tap(4, "r3")
    yield "hand-cass", _shot(table)
    while table.view["phase"] != "last_call":
        table.all_ready()
        table.run(0.5)
    yield "hand-last-call", _shot(table)
    table.run_until(lambda view: view["scene"] == "reveal")
    yield "reveal-no-call", _shot(table)


def _big_tables():
    table = _table(BIG_DECK, players=6, opening="go").start("closed")
    table.run_until(lambda view: view["waiting_for_go"])
    yield "hand-6", _shot(table)
    table = _table(BIG_DECK, players=8, signals="tell").start()
    table.tap(6, "r1", "signal", wait=0.3)
    table.tap(7, "ready")
    yield "hand-8", _shot(table, "tell")
    table.tap(6, "stop", wait=0.3)
    yield "hand-stopped", _shot(table)
    table.tap(6, "r1")
    yield "reveal-8", _shot(table)
    for seat in (2, 4, 6):
        table.handsets[seat].power_off()
    table.run(2)
    yield "pause-many", _shot(table)
    table.host("table_talk", team="C")
    yield "game-over-8", _shot(table)


def _an_evening():
    table = _table(rotation="winners_stay")
    for name in NAMES[4:7]:
        table.host("guest", name=name)
    table.host("pace", seat=2, value="relaxed")
    table.host("proceed")
    table.run_until(lambda view: view.get("head_start"))
    yield "hand-head-start", _shot(table)
    table.run_until(lambda view: not view["head_start"])
    table.press(1, "r2")
    table.press(3, "r2", after=0.004)
    table.run(0.3)
    table.tap(1, "h4")
    table.tap(3, "kemps", wait=0.3)
    table.host("table_talk", team="B")
    table.run(2.1)
    yield "game-over-rotation", _shot(table)
    table.finish_game(loser=1)
    table.host("finish")
    table.run(2.1)
    yield "podium", _shot(table)

    table = _table(rules="cass").start()
    for seat in (1, 3, 4):
        table.tap(seat, "ready")
    table.run_until(lambda view: view["waiting"], 30)
    yield "hand-waiting", _shot(table)


def _bots_hands():
    """Long hands, with all that a replay can mark."""
    for players in (4, 8):
        table = _table(None, people=1, players=players, bots="sharp", seed=3)
        table.host("proceed")
        while table.view["scene"] != "reveal" or not table.view["story"]["giveaways"]:
            table.host("proceed" if table.view["scene"] in ("reveal", "game_over") else "move_on")
            table.run(4)
        yield f"reveal-long-{players}", _shot(table)


@cache
def shots():
    scenes = (
        _lobbies,
        _a_first_hand,
        _a_game,
        _cass,
        _big_tables,
        _an_evening,
        _a_cup,
        _bots_hands,
    )
    return {name: shot for scene in scenes for name, shot in scene()}


def _panel(shot):
    text, leds, *flags, lines, page = shot.panel
    colours = tuple(COLOURS[led] for led in leds)
    return PanelMessage(text, colours, *flags, shot.seat, tuple(lines), glass.pixels(page))


class Gallery:
    """Stands in for the room and the drawn handset behind the real server."""

    id = "drawn"

    def __init__(self, realtime, first):
        self.view, self.panel, self._seat = first.view, _panel(first), first.seat
        self.seat_views = self
        self.watchers, self.chosen = [], []
        self.switchboard = Switchboard(realtime.scheduler, Keyring(), Random(0))
        self._realtime = realtime

    def show(self, shot, language="en", holder=None):
        """`holder` is the id of the handset in seat 1."""
        view = replace(shot.view, settings=replace(shot.view.settings, language=language))
        if holder:
            view = replace(view, seats=(_with_handset(view.seats[0], id=holder), *view.seats[1:]))
        self._realtime.run_from_thread(self._show, view, shot)

    def elapsed(self):
        return Elapsed()

    def command(self, command):
        pass

    def run(self, action, *arguments):
        self._realtime.run_from_thread(action, *arguments)

    def contact(self, together, closed):
        pass

    def choose(self, *tap):
        self.chosen.append(tap[-2:])

    def on_change(self, panel):
        pass

    def of(self, handset):
        return self._seat

    def _show(self, view, shot):
        self.view, self.panel, self._seat = replace(view, events=()), _panel(shot), shot.seat
        self.on_change(self.panel)
        if phone := self.switchboard.remotes.get(phone_id(PHONE_TOKEN)):
            phone.show(Face(shot.panel.text, shot.panel.leds))
        for watcher in self.watchers:
            watcher(view)


@contextmanager
def gallery(first, *, lan, drawn, port=0, public_url=None):
    """Yields a Gallery, with `address` (on loopback) and `host_address`."""
    opened, closing, made = threading.Event(), threading.Event(), []

    async def run():
        realtime = Realtime()
        hub = Gallery(realtime, first)
        handset = hub if drawn else None
        room = LiveRoom(realtime, hub)
        reach = Reach.from_flags(port, lan, None, public_url)
        async with server.serve(room, reach, listen(port, lan), handset) as where:
            hub.host_address, hub.address = where.host, where.host.partition("#")[0]
            made.append(hub)
            opened.set()
            await asyncio.to_thread(closing.wait)

    thread = threading.Thread(target=lambda: asyncio.run(run()))
    with patch.object(invitation, "find_networks", lambda: NETWORKS):
        thread.start()
        assert opened.wait(30)
        try:
            yield made[0]
        finally:
            closing.set()
            thread.join()
