import pytest

from kemps.api import commands
from kemps.api.sockets import Goodbye
from kemps.links import phone as phones
from kemps.timing.link_kinds import PHONE
from kemps.timing.scheduler import MS
from kemps_core.protocol import buttons, ticks
from tests.support.seated import Seated
from tests.web.served import goodbye, heard, in_loop, served, settle

TOKEN, OTHER_TOKEN = "a" * 32, "b" * 32
TOUCH_LAG = PHONE.touch_lag
AHEAD = ticks.MASK - 300_000  # so that its clock wraps during a test


class Phone:
    """Answers each face with a beat."""

    @classmethod
    async def join(cls, table, token=TOKEN, *, boot=1, name="Ada", **info):
        self = cls()
        self.table, self.presses, self.face = table, 0, None
        self.socket = await table.socket("/phone", token)
        self.id = (await heard(self.socket, lambda message: "id" in message))["id"]
        self.remote = table.switchboard.remotes[self.id]
        await self.socket.send_json({"type": "name", "name": name})
        await self.socket.send_json({"type": "info", "boot": boot, "first": 0, **info})
        await table.wait(500, self)
        assert self.remote.present
        return self

    def header(self):
        return {"now": (self.table.realtime.now() + AHEAD) & ticks.MASK, "presses": self.presses}

    def stamp(self, button, ago=0):
        self.presses += 1
        header = self.header()
        at = (header["now"] - ago) & ticks.MASK
        press = {"number": self.presses - 1, "at": at, "button": button, "held": 1 << button}
        return {"type": "press", **header, **press}

    async def answer(self):
        while faces := await settle(self.socket):
            self.face, header = faces[-1], self.header()
            echo = {"echo": self.face["serial"], "echo_at": header["now"]}
            await self.socket.send_json({"type": "beat", **header, **echo})


@in_loop
async def test_a_phone_with_a_coarse_clock_is_that_uncertain():
    async with served(lan=True) as table:
        fine = await Phone.join(table)
        coarse = await Phone.join(table, OTHER_TOKEN, grain_ms=100)
        assert fine.remote.clock.uncertainty.us < 5 * MS
        assert coarse.remote.clock.uncertainty.us >= 100 * MS


@in_loop
async def test_a_page_that_opens_in_a_countdown_is_told_how_much_has_gone():
    async with served() as table:
        table.room.command(commands.Proceed())
        await table.wait(1200)
        assert (await heard(await table.socket("/feed")))["elapsed"]["countdown_ms"] == 1200


def test_a_wait_stands_still_in_a_pause_and_the_pause_is_counted_out():
    table = Seated(opening="go").start("closed")
    table.run_until(lambda view: view["waiting"])
    table.run(2)
    table.host("pause")
    table.run(5)
    table.host("resume")
    table.run(0.7)
    elapsed = table.room.elapsed()
    assert (elapsed.waiting_ms, elapsed.resume_ms) == pytest.approx((2000, 700), abs=110)


@in_loop
async def test_a_phone_sits_down_and_a_press_sent_twice_counts_once():
    async with served(lan=True) as table:
        phone = await Phone.join(table, name="\x1b[2JKärt-Liis Õunapuu jr")
        press = phone.stamp(buttons.KEMPS)  # a second one would volunteer to deal
        for message in (press, press, phone.stamp(buttons.ROW[1])):
            await phone.socket.send_json(message)
        await table.wait(500, phone)
        assert (phone.face["text"], phone.face["ack"]) == ("B  2", 2)
        player = table.view["seats"][1]["player"]
        assert (player["name"], player["link"]) == ("[2JKärt-Liis Õun", "phone")
        assert table.view["dealer"] is None
        assert TOKEN not in str(table.view)


@in_loop
async def test_a_touch_keeps_a_stamp_from_before_the_last_beat():
    async with served(lan=True) as table:
        phone, taken = await Phone.join(table), []
        table.switchboard.on_press = taken.append
        beat, pressed = {"type": "beat", **phone.header()}, table.realtime.now() - TOUCH_LAG // 2
        press = phone.stamp(buttons.READY, ago=TOUCH_LAG // 2)
        for message in (beat, press):
            await phone.socket.send_json(message)
        await settle(phone.socket)
        assert taken[0].at == pytest.approx(pressed, abs=MS)


@in_loop
async def test_the_token_gets_the_seat_back_and_another_does_not():
    async with served(lan=True) as table:
        first = await Phone.join(table)
        await first.socket.send_json(first.stamp(buttons.READY))
        await table.wait(500, first)
        assert first.face["text"] == "A  1"

        polite = await table.socket("/phone", TOKEN, if_free=True)
        assert await goodbye(polite) == (Goodbye.IN_USE, [])
        stranger = await Phone.join(table, OTHER_TOKEN)
        assert (stranger.face["text"], stranger.face["seat"]["prompt"]) == (
            "JOIN",
            {"type": "join"},
        )
        by_id = await table.socket("/phone", first.id)
        assert await goodbye(by_id) == (Goodbye.WRONG_TOKEN, [])

        reloaded = await Phone.join(table, boot=2)
        assert reloaded.face["text"] == "A  1"
        assert (await goodbye(first.socket))[0] == Goodbye.REPLACED


@pytest.mark.parametrize(
    "message",
    [
        {"type": "beat"},
        {"type": "beat", "now": 1.5, "presses": 0},
        {"type": "beat", "now": -1, "presses": 0},
        {"type": "beat", "now": 0, "presses": 0, "echo": 256, "echo_at": 0},
        {"type": "press", "now": 0, "presses": 1, "number": 0, "at": 0, "button": True, "held": 0},
        {"type": "name", "name": None},
    ],
)
@in_loop
async def test_a_malformed_message_ends_the_line(message):
    async with served(lan=True) as table:
        phone = await table.socket("/phone", TOKEN)
        remote = table.switchboard.remotes[(await heard(phone))["id"]]
        await phone.send_json(message)
        assert (await goodbye(phone))[0] == Goodbye.MALFORMED
        assert remote.link is None


@in_loop
async def test_a_full_hub_turns_away_new_phones_but_not_known_ones(monkeypatch):
    monkeypatch.setattr(phones, "MAX_PHONES", 1)
    async with served(lan=True) as table:
        await heard(await table.socket("/phone", TOKEN))
        assert await goodbye(await table.socket("/phone", OTHER_TOKEN)) == (Goodbye.FULL, [])
        assert (await heard(await table.socket("/phone", TOKEN)))["type"] == "welcome"
