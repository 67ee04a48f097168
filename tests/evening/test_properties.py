"""Whatever people do in an evening, it stays clear who is who. All is judged by the views."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from kemps.evening.company import Company
from kemps.evening.evening import Evening
from kemps.evening.names import name_key
from kemps.records.writer import RecordFile
from kemps.support.errors import UserError
from kemps_core.protocol import buttons
from tests.support.records import carry_on
from tests.support.seated import Seated

NAMES = st.sampled_from(["Sam", "sam", "Sam 2", "Eve", "P1", "P2", "Player 5", ""])
SEATS = st.integers(1, 4)
ANY = st.integers(0, 59)  # picks from whatever there is


def one_of(things, number):
    return things[number % len(things)]


class AnEvening(RuleBasedStateMachine):
    @initialize(
        people=st.integers(2, 4),
        rotation=st.sampled_from(["stay", "winners_stay", "mix"]),
        begun=st.booleans(),
    )
    def begin(self, people=4, rotation="stay", begun=True):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "record.jsonl"
        journal = RecordFile(self.path).save
        self.table = table = Seated(None, people=people, rotation=rotation, journal=journal)
        table.push(table.open_phone("Ann"), "r1")
        table.host("guest", name="Eve")
        self.before, self.may_change = table.view, set()
        self.has_seen, self.winners = {}, set()
        self.watch()
        if begun:
            table.start()

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def watch(self):
        self.table.watch(self.follow)

    def follow(self, view):
        if view["scene"] != "hand" or {"type": "deal"} in view["events"]:
            self.has_seen.clear()
        if view["scene"] == "game_over" or view.get("decided"):
            self.winners |= {one["guest"] for one in view["cast"]}
        for place in view["seats"] if view["scene"] == "hand" else ():
            player = place["player"]
            for who in () if player["bot"] else (player["guest"], player["id"]):
                seen = self.has_seen.setdefault(who, place["seat"])
                assert seen == place["seat"], "someone has seen two hands of one deal"

    def host(self, do, **details):
        with suppress(UserError):
            self.table.host(do, **details)
        self.table.run(0.3)

    def holder_of(self, handset):
        return {one["id"] for one in self.table.view["guests"] if one["handset"] == handset.id}

    @rule(name=NAMES, phone=st.booleans())
    def arrive(self, name, phone):
        if len(self.table.all_handsets) < 9:
            (self.table.open_phone if phone else self.table.switch_on)(name)

    @rule(which=ANY, seconds=st.sampled_from([2, 2, 6, 32]))
    def power(self, which, seconds):
        handset = one_of(self.table.all_handsets, which)
        handset.power_off() if handset.powered else handset.power_on()
        self.table.run(seconds)

    @rule(which=ANY)
    def reload(self, which):
        handset = one_of(self.table.all_handsets, which)
        handset.power_off()
        self.table.run(2)
        handset.power_on()
        self.table.run(0.5)

    @rule(which=ANY, names=st.lists(st.sampled_from(buttons.NAMES), min_size=1, max_size=4))
    def press(self, which, names):
        if (handset := one_of(self.table.all_handsets, which)).powered:
            self.may_change |= self.holder_of(handset)
            self.table.push(handset, *names, wait=0.3)

    @rule(
        which=ANY,
        first=st.sampled_from(["who"] * 3 + ["take_over", "skip", "leave"]),
        then=ANY,
        name=NAMES,
    )
    def choose(self, which, first, then, name):
        """So they lend, rename, claim, take back and leave."""
        table, handset = self.table, one_of(self.table.all_handsets, which)
        self.host("pause")
        for step in range(2):
            if not (handset.powered and (menu := table.shown(handset).menu)):
                break
            ids = [item.id for item in menu.items if step or item.id.startswith(first)]
            if ids and (menu.title == "who") == bool(step):
                self.may_change |= self.holder_of(handset)
                table.room.choose(handset.id, one_of(ids, then), name)
        self.host("resume")

    @rule(motion=ANY)
    def vote(self, motion):
        self.host("pause")
        for handset in self.table.all_handsets:
            menu = self.table.shown(handset).menu
            if handset.powered and menu and menu.title == "pause":
                ids = [item.id for item in menu.items if item.kind == "motion"]
                self.table.room.choose(handset.id, one_of(ids, motion))
        self.host("resume")

    @rule(seat=SEATS, name=NAMES)
    def rename(self, seat, name):
        player = self.table.view["seats"][seat - 1]["player"]
        self.may_change |= {player and player["guest"]}
        self.host("rename", seat=seat, name=name)

    @rule(do=st.sampled_from(["guest", "leave"]), name=NAMES)
    def change_the_line(self, do, name):
        self.host(do, name=name)

    @rule(seat=SEATS, other=SEATS)
    def stand_up_and_seat_elsewhere(self, seat, other):
        player = self.table.view["seats"][seat - 1]["player"]
        self.host("stand_up", seat=seat)
        self.host("stand_up", seat=other)
        self.host("give_seat", seat=other, to=player["id"] if player else "bot")

    @rule(seat=SEATS, to=ANY)
    def give_seat(self, seat, to):
        self.host(
            "give_seat", seat=seat, to=one_of([h.id for h in self.table.all_handsets] + ["bot"], to)
        )

    @rule(team=st.sampled_from("AB"), again=st.booleans())
    def rotate(self, team, again):
        self.host("table_talk", team=team)
        if again:
            self.host("proceed")
            self.table.run(3.2)

    @rule(do=st.sampled_from(["proceed", "lobby", "accept", "finish"]))
    def move_on(self, do):
        self.host(do)

    @rule()
    def kill_and_resume(self):
        def evening(view):
            people = [place["player"] or {"bot": True} for place in view["seats"]]
            seated = [None if one["bot"] else (one["id"], one["guest"]) for one in people]
            return seated, view["guests"], view["standings"], view["settings"]

        killed, self.table = self.table, carry_on(self.table, self.path, wait=0)
        assert evening(self.table.view) == evening(killed.view), "resumed another evening"
        self.watch()
        self.table.run(0.5)

    @invariant()
    def one_seat_and_one_holder(self):
        view = self.table.view
        players = [place["player"] for place in view["seats"] if place["player"]]
        holds = {guest["id"]: guest["handset"] for guest in view["guests"]}
        for values in (
            [player["id"] for player in players],
            [player["guest"] for player in players if player["guest"]],
            [handset for handset in holds.values() if handset],
            [name_key(one["name"]) for one in view["standings"]],
        ):
            assert len(values) == len(set(values)), "two where there must be one"
        assert all(holds[one["guest"]] == one["id"] for one in players if not one["bot"])
        assert holds.keys() <= {one["guest"] for one in view["standings"]}

    @invariant()
    def nobody_changes_anothers_name_or_wins(self):
        view, before = self.table.view, self.before
        now = {one["guest"]: one for one in view["standings"]}
        new_evening = not any(one["games"] for one in now.values()) and before["scene"] == "podium"
        for was in () if new_evening else before["standings"]:
            one = now.get(was["guest"]) or was | {"games": 0, "wins": 0}
            may_rename = was["guest"] in self.may_change
            assert one["name"] == was["name"] or may_rename, "renamed by another"
            assert one["games"] >= was["games"], "a game has gone"
            assert one["wins"] - was["wins"] in (0, was["guest"] in self.winners), "a win has moved"
        self.before, self.may_change, self.winners = view, set(), set()


def test_who_is_who_through_any_evening():
    quick = settings(max_examples=16, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(AnEvening, settings=quick)


def keeps_the_handset(self, guest, handset, own=False):
    return self._change(guest, handset=handset)


def renames_a_neighbour(self, guest, name):
    self._change(next(g for g in self.guests.values() if g.id != guest.id), name=name)


def forgets_whoever_leaves(self, guest, **_):
    self._unseat(guest)
    del self._guests[guest.id]
    self._tally._names.pop(guest.id, None)


def restores_all_but_wins(self, saved, tally, restore=Evening.restore):
    restore(self, saved, type(tally)())


@pytest.mark.parametrize(
    ("owner", "method", "bug", "alarm"),
    [
        (Company, "may_sit", lambda *_: True, "seen two hands"),
        (Evening, "_hand", keeps_the_handset, "two where"),
        (Evening, "rename", renames_a_neighbour, "renamed by another"),
        (Evening, "send_away", forgets_whoever_leaves, "a game has gone"),
        (Evening, "restore", restores_all_but_wins, "resumed another evening"),
    ],
)
def test_those_checks_catch_planted_bugs(monkeypatch, owner, method, bug, alarm):
    def play():
        evening = AnEvening()
        evening.begin(rotation="winners_stay")
        for step in (
            lambda: evening.rotate("A", again=True),
            lambda: evening.rename(2, "Bo"),
            evening.kill_and_resume,
            lambda: evening.stand_up_and_seat_elsewhere(2, 3),
            lambda: evening.stand_up_and_seat_elsewhere(4, 1),
            lambda: evening.stand_up_and_seat_elsewhere(4, 1),
        ):
            step()
            evening.one_seat_and_one_holder()
            evening.nobody_changes_anothers_name_or_wins()
        evening.teardown()

    monkeypatch.setattr(owner, method, bug)
    with pytest.raises(AssertionError, match=alarm):
        play()
