"""The view in every scene, its events, the handsets' faces, the host's commands, and a record."""

import json

import pytest

from kemps.api.settings import Settings
from kemps.bots import Sight
from kemps.records.writer import RecordFile
from kemps.sim.table import SimulatedTable
from kemps.table import row, waiting
from kemps.timing.scheduler import MS, SECOND
from kemps_core.protocol.face import COLOURS
from tests.released.golden import keeps, keeps_shape
from tests.support.seated import EIGHTS, Seated

SIX = "QH QD QC 4S  9H TH JH 2H  3D 4D 5D 6D  9D TD JD 2D  2S 3S 5S 6S  7S 8S 9S TS"


@pytest.fixture(autouse=True)
def released_pace(monkeypatch):
    """How briskly the table deals is no promise, but the pinned times follow from it."""
    monkeypatch.setattr(row, "LOOK_AT_HAND", 2 * SECOND)
    monkeypatch.setattr(row, "LAY_A_CARD", 250 * MS)
    monkeypatch.setattr(waiting, "SECOND_LOOK", 60 * SECOND)


class Filmed(Seated):
    """Seat 4 deals, and the record is kept."""

    def __init__(self, *deck, **settings):
        super().__init__(*deck, **settings)
        self.host("dealer", seat=4)
        self.film = {}

    def shoot(self, name):
        faces = [handset.panel for handset in self.handsets.values()]
        self.film[name] = {
            "view": self.view,
            "events": [event for view in self.views for event in view["events"]],
            "faces": [[f.text, [COLOURS[led] for led in f.leds], f.blink] for f in faces],
        }
        self.forget()

    def wait_for(self, condition):
        """To the millisecond, so that what follows does not depend on a random wait."""
        while not condition(self.view):
            self.run(0.001)


def test_the_lobby_and_the_duel():
    table = Filmed(people=3)
    table.switch_on("Spare")
    table.tap(1, "h2")
    table.tap(2, "ready")
    table.tap(3, "h4")
    table.shoot("lobby")
    table.run(1.5)
    table.host("duel")
    table.run(1.2)
    table.tap(3, "r1")
    table.shoot("duel, waiting")
    table.wait_for(lambda view: view["phase"] == "go")
    table.press(1, "r1", after=0.2)
    table.press(2, "r1", after=0.25)
    table.run(0.5)
    table.shoot("duel, done")
    keeps("lobby", table.film)


def a_game():
    table = Filmed(signals="tell").start()
    table.shoot("open")
    table.press(1, "r1")
    table.press(2, "r1", after=0.003)
    table.tap(3, "ready")
    table.shoot("race")
    table.tap(1, "h4")
    table.tap(2, "signal", wait=0.7)
    table.hold(1, "signal", 0.5)
    table.shoot("swap and signals")
    table.run(1)
    table.press(3, "kemps")
    table.press(4, "stop", after=0.084)
    table.run(0.3)
    table.shoot("reveal")
    table.run(3)
    table.start()
    table.host("pause")
    table.tap(2, "r1")
    table.shoot("paused")
    table.host("resume")
    table.run(1)
    table.shoot("resuming")
    table.handsets[2].power_off()
    table.run(2)
    table.shoot("missing")
    table.host("give_seat", seat=2, to="bot")
    table.host("table_talk", team="B")
    table.run(0.1)
    table.shoot("game over")
    return table


def test_a_game():
    keeps("game", a_game().film)


def test_cass():
    table = Filmed(rules="cass", opening="cash").start("closed")
    table.wait_for(lambda view: view["countdown"])
    table.tap(2, "r1")
    table.shoot("face down")
    table.run(3.5)
    table.press(3, "h1", hold=0.8)
    table.press(3, "r1", after=0.6)
    table.run(1.2)
    table.press(2, "h1", hold=0.3)
    table.press(2, "ready", after=0.2)
    table.run(0.4)
    table.shoot("pass and show")
    table.all_ready()
    table.shoot("swept")
    keeps("cass", table.film)


def test_six_players():
    table = Filmed(SIX, players=6, opening="go").start("closed")
    table.wait_for(lambda view: view["waiting_for_go"])
    table.run(0.1)
    table.shoot("waiting for go")
    table.run(0.5)
    table.tap(5, "stop", wait=0.3)
    table.shoot("halted")
    table.tap(5, "r1", wait=0.3)
    table.shoot("reveal")
    keeps("six", table.film)


def test_the_record_of_a_game(tmp_path):
    record = RecordFile(tmp_path / "record.jsonl")
    record.append(a_game().entries)
    lines = [json.loads(line) for line in record.path.read_text().splitlines()]
    game = next(line for line in lines if line["type"] == "game")
    game["gestures"] = [*map(str.isalpha, game["gestures"])]  # they are drawn by lot
    lines[0]["version"] = min(lines[0]["version"], 1)  # later versions only add kinds of line
    kinds = ("kemps_record", "game", "deal", "action", "signal", "race", "seat")
    keeps("record", {kind: [line for line in lines if line["type"] == kind] for kind in kinds})


LOBBY_COMMANDS = [
    {"do": "set", "key": "signals", "value": "TELL"},
    {"do": "set", "key": "players", "value": "6"},
    {"do": "set", "key": "rules", "value": "cass"},
    {"do": "set", "key": "rules", "value": "poker"},
    {"do": "set", "key": "sweep_seconds", "value": 0},
    {"do": "set", "key": "rules"},
    {"do": "move", "seat": 1, "to": 3},
    {"do": "move", "seat": 1, "to": 5},
    {"do": "move", "seat": "1", "to": 2},
    {"do": "rename", "seat": 3, "name": "  A name of more than sixteen\n"},
    {"do": "rename", "seat": 3, "name": 7},
    {"do": "dealer", "seat": 2},
    {"do": "dealer", "seat": True},
    {"do": "dealer", "seat": 2, "unknown": "fields are ignored"},
    {"do": "dealer", "seat": 3},
    {"do": "unseat", "seat": 2},
    {"do": "table_talk", "team": "A"},
    {"do": "give_seat", "seat": 1, "to": "bot"},
    {"do": "dance"},
    {"do": "duel"},
    {"do": "proceed"},
]
GAME_COMMANDS = [
    {"do": "set", "key": "language", "value": "sv"},
    {"do": "set", "key": "rules", "value": "cass"},
    {"do": "duel"},
    {"do": "move", "seat": 1, "to": 2},
    {"do": "unseat", "seat": 1},
    {"do": "dealer", "seat": 1},
    {"do": "give_seat", "seat": 1, "to": "bot"},
    {"do": "give_seat", "seat": 4, "to": "nobody"},
    {"do": "give_seat", "seat": 9, "to": "bot"},
    {"do": "pause"},
    {"do": "resume"},
    {"do": "table_talk", "team": "C"},
    {"do": "table_talk", "team": " a "},
    {"do": "table_talk", "team": "B"},
    {"do": "lobby"},
]


def outcomes(table, commands):
    for command in commands:
        try:
            table.host(**command)
        except Exception as refusal:
            yield {"command": command, "refused": str(refusal)}
        else:
            view = table.view
            names = [place["player"] and place["player"]["name"] for place in view["seats"]]
            facts = {key: view[key] for key in ("scene", "settings", "dealer", "pause")}
            yield {"command": command, "names": names, **facts}


def test_the_hosts_commands_and_their_refusals():
    in_the_lobby = outcomes(Seated(people=2), LOBBY_COMMANDS)
    in_a_game = outcomes(Filmed(people=3).start(), GAME_COMMANDS)
    keeps("commands", [*in_the_lobby, *in_a_game])


def test_what_a_bot_is_given():
    sights = []

    class Spy:
        name = "Cog"  # a bot goes by its own name, and this is the one that was pinned

        def choose(self, sight):
            sights.append(sight)

    table = SimulatedTable(Settings(tutorial=False, screen_lag_ms=40), seed=1, bots={2: Spy})
    table.host("proceed")
    table.run_until(lambda view: sights and sights[-1].free_cards)
    fields = ("seat", "partner", "hand", "view", "events", "signalled", "partner_hand")
    seen = {field: getattr(sights[-1], field) for field in fields}
    keeps("sight", seen | {"free_cards": [*map(list, sights[-1].free_cards.items())]})
    assert Sight(sights[-1].seconds, *seen.values()) == sights[-1]


def test_a_gesture_and_the_hands_that_a_script_is_told():
    table = Seated(EIGHTS, people=1, signals="gesture").start()
    table.hold(1, "signal", 0.5)
    hands = SimulatedTable(seed=1).play_game()
    keeps_shape("script", {"gesture": table.events("gesture")[0], "hand": hands[0]})
