"""A page gets from the hub to the handset's logic, on any link."""

from random import Random

import pytest

from kemps.handsets.keyring import Keyring
from kemps.handsets.pager import UNVEIL_AFTER
from kemps.handsets.switchboard import Switchboard
from kemps.sim import profiles
from kemps.sim.virtual_handset import plug_in
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.protocol import LONGEST_FRAME, SHORT_FRAME, page

WORDS = ["", "A", "Christopher", "Åsa", "Дмитрий и Αλέξανδρος", "Bo was 12 ms quicker"]


class Bench:
    def __init__(self, handsets=1, longest_frame=SHORT_FRAME, takes_pages=True):
        self.scheduler, self.frames = Scheduler(), []
        switchboard, rng = Switchboard(self.scheduler, Keyring(), Random(0)), Random(1)
        party = profiles.built_in()["party"]
        self.handsets = [
            plug_in(switchboard, rng, party, b"radio%d" % n, n, oled=takes_pages)
            for n in range(handsets)
        ]
        self.pagers = [switchboard.remote(handset.id).pager for handset in self.handsets]
        for handset in self.handsets:
            handset.logic.radio.longest_frame = longest_frame
            handset.carry_down = lambda frame: self.frames.append(frame) or [frame]
        self.run(6 * SECOND)

    def run(self, time):
        self.scheduler.run_until(self.scheduler.now + time)

    def show(self, items):
        for pager in self.pagers:
            pager.show(lambda: items)

    def shown(self, index=0):
        return {*self.handsets[index].logic.sheet.shown}


def any_page(rng):
    lines = rng.sample(range(page.MAX_ITEMS), rng.randint(0, 8))
    return tuple(page.item(0, y, 128, page.TEXT, rng.choice(WORDS)) for y in lines)


@pytest.mark.parametrize("longest_frame", [SHORT_FRAME, 21, 61, LONGEST_FRAME])
def test_every_page_arrives_in_frames_that_fit(longest_frame):
    bench, rng = Bench(longest_frame=longest_frame), Random(2)
    for _ in range(30):
        bench.show(items := any_page(rng))
        bench.run(SECOND)
        assert bench.shown() == {*items}
    assert max(map(len, bench.frames)) == longest_frame


def test_only_what_changes_is_sent():
    bench = Bench()
    items = tuple(page.item(0, 12 * line, 128, page.TEXT, WORDS[-1]) for line in range(4))
    bench.show(items)
    bench.run(SECOND)
    bench.frames.clear()
    bench.show((*items, page.item(0, 48, 32, page.CARD, "8")))
    assert len(bench.frames) == 1


def test_lost_frames_are_made_good():
    bench, rng = Bench(), Random(3)
    (handset,) = bench.handsets
    for _ in range(20):
        handset.carry_down = lambda frame: [frame] * (rng.random() > 0.3)
        bench.show(any_page(rng))
        bench.run(200 * MS)
        bench.show(items := any_page(rng))
        handset.carry_down = lambda frame: [frame]
        bench.run(2 * SECOND)
        assert bench.shown() == {*items}


def test_pages_that_come_faster_than_the_link_are_skipped():
    bench, rng = Bench(handsets=4), Random(4)
    for _ in range(300):
        bench.show(items := any_page(rng))
        bench.run(10 * MS)
    bench.run(800 * MS)
    assert [bench.shown(index) for index in range(4)] == [{*items}] * 4


def test_no_link_is_quick_enough_to_show_a_new_card_first():
    bench, seen_after = Bench(handsets=4), []
    for rank in "A23456789TJQK":
        card, began = page.item(0, 0, 32, page.VEILED, rank), bench.scheduler.now
        bench.show((card,))
        waiting = {0, 1, 2, 3}
        while waiting:
            bench.run(MS)
            seen = {index for index in waiting if card in bench.shown(index)}
            seen_after += [bench.scheduler.now - began] * len(seen)
            waiting -= seen
    on_time = [after for after in seen_after if abs(after - UNVEIL_AFTER) <= 5 * MS]
    assert min(seen_after) >= UNVEIL_AFTER - 5 * MS
    assert len(on_time) >= 0.9 * len(seen_after)


def test_a_handset_with_four_characters_is_sent_none():
    bench = Bench(takes_pages=False)
    bench.pagers[0].show(pytest.fail)
    bench.run(SECOND)
    assert not bench.shown()
