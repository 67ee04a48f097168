import socket
from types import SimpleNamespace

import pytest

from kemps.api.sockets import Goodbye
from kemps.app.live import LiveRoom
from kemps.cli import app
from kemps.support.errors import UserError
from kemps.web import network
from kemps.web.access import Tokens
from kemps.web.conversations import Feed
from kemps_core.protocol import buttons
from tests.support.seated import EIGHTS, Seated
from tests.web.served import goodbye, heard, in_loop, served, settle


@in_loop
async def test_the_feed_gives_the_view_and_then_each_change():
    async with served() as table:
        feed = await table.socket("/feed")
        assert (await heard(feed)).items() >= {"type": "view", "view": table.view}.items()
        host = await table.socket("/host", table.host_token)
        await host.send_json({"do": "set", "key": "players", "value": 6})
        await heard(feed, lambda message: len(message["view"]["seats"]) == 6)


def test_the_feed_is_the_same_bytes_with_and_without_a_hidden_signal():
    def play(signalling):
        table, sent = Seated(EIGHTS), []
        feed = Feed(LiveRoom(None, table.room))
        feed.pages.add(type("Page", (), {"send": staticmethod(sent.append)}))
        table.start()
        if signalling:
            table.press(1, "signal", hold=0.5)
            table.press(2, "signal", after=0.2)
        table.run(1)
        table.tap(2, "r1", "h4")
        table.run(1)
        return sent, table.buzzes(3)

    (quiet, no_buzzes), (signalled, buzzes) = play(False), play(True)
    assert (no_buzzes, buzzes) == (0, 1)
    assert signalled == quiet
    assert '"swap"' in quiet[-1]


@in_loop
async def test_a_refused_command_says_why_and_the_host_carries_on():
    async with served() as table:
        host = await table.socket("/host", table.host_token)
        await heard(host)
        await host.send_json({"do": "set", "key": "players", "value": 5})
        assert "use one of 4, 6, 8" in (await heard(host))["why"]
        await host.send_json({"do": "duel"})
        assert await heard(host) == {"type": "done"}
        assert table.view["scene"] == "duel"


@in_loop
async def test_the_drawn_handset_plays_and_lets_go_when_its_page_does():
    async with served() as table:
        token = await table.drawn_token()
        pages = [await table.socket("/handset", token) for _ in range(2)]
        contacts = table.drawn.logic.contacts
        for page, button in zip(pages, ("h1", "h2"), strict=True):
            await page.send_json({"type": "contact", "button": button, "closed": True})
            await settle(page)
        await table.wait(100)
        panel = (await settle(pages[0]))[-1]
        assert (panel["text"], panel["leds"]) == ("SEAT", ["blue"] * 4)
        assert panel["seat"]["prompt"] == {"type": "lobby", "seat": 1, "team": "A", "ready": False}
        assert contacts.held == 1 << buttons.HAND[0] | 1 << buttons.HAND[1]

        await pages[0].close()
        await settle(pages[1])
        await table.wait(100)
        assert contacts.held == 1 << buttons.HAND[1]
        await pages[1].send_json({"type": "contact", "button": "eject", "closed": True})
        assert (await goodbye(pages[1]))[0] == Goodbye.MALFORMED
        await table.wait(100)
        assert contacts.held == 0


@in_loop
async def test_phones_and_the_qr_code_need_lan():
    async with served() as table:
        assert table.addresses[1:] == (None, None)
        assert [await table.status(path) for path in ("/join", "/join.svg", "/phone")] == [404] * 3
    async with served(lan=True) as table:
        assert table.addresses.join == table.addresses.screen + "join"
        assert table.host_token not in table.addresses.join
        assert [await table.status(path) for path in ("/join", "/join.svg")] == [200] * 2


def test_the_tokens_survive_a_restart_and_only_their_owner_can_read_them(home):
    tokens = Tokens.of_this_user()
    assert Tokens.of_this_user() == tokens
    assert tokens.host != tokens.drawn_handset
    if hasattr(socket, "AF_UNIX"):
        assert (home / "screen-secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"short"])
def test_a_damaged_secret_is_replaced(home, damage):
    before = Tokens.of_this_user()
    (home / "screen-secret").write_bytes(damage)
    assert before != Tokens.of_this_user() == Tokens.of_this_user()


def test_the_usual_port_gives_way_but_a_named_one_does_not(monkeypatch):
    with network.listen(0, lan=False) as first:
        address, port = first.getsockname()
        assert address == "127.0.0.1"
        with pytest.raises(UserError, match=f"port {port}: .*--port"):
            network.listen(port, lan=False)
        monkeypatch.setattr(network, "USUAL_PORT", port)
        with network.listen(None, lan=False) as second:
            assert second.getsockname()[1] > port


@pytest.mark.parametrize(("lan", "other"), [(False, ""), (True, "127.0.0.1")])
def test_a_port_is_not_shared_where_the_system_would_allow_it(monkeypatch, lan, other):
    class AsOnMacos(socket.socket):
        """Only the very same address is in use."""

        def bind(self, address):
            if address == (other, network.USUAL_PORT):
                raise OSError(48, "Address already in use")
            self.wanted = address
            super().bind(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "socket", AsOnMacos)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    with network.listen(None, lan) as listener:
        assert listener.wanted[1] == network.USUAL_PORT + 1


def test_a_taken_port_is_explained_in_the_systems_own_words(monkeypatch):
    words = "Only one usage of each socket address is normally permitted"

    def refuse_as_windows(address):
        raise OSError(10048, f"{words} (while attempting to bind on address {address!r})")

    monkeypatch.setattr(socket, "create_server", refuse_as_windows)
    with pytest.raises(UserError, match=f"port 8765: {words}. Choose"):
        network.listen(8765, lan=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--screen", "--json"], "Choose one"), (["--port", "0"], "Add --screen")],
)
def test_replay_refuses_flags_that_do_not_go_together(arguments, message):
    with pytest.raises(UserError, match=message):
        app(["replay", *arguments], standalone_mode=False)
