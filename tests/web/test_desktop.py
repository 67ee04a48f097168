"""What a party does to its computer: it keeps it awake, and opens its browser."""

import ctypes
import os
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Queue
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from wakepy.core import IdentifiedPlatformType

from kemps.app.awake import stay_awake
from kemps.support.desktop import open_browser
from tests.support import dbus
from tests.support.browser import TV, Tab
from tests.support.screen import Screen
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="its stand-ins need Linux")

RECORD = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
GNOME = ["org.gnome.SessionManager"]
KDE = ["org.freedesktop.PowerManagement", "org.freedesktop.ScreenSaver"]


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script on the path. It can write to "$log"."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        (log := tmp_path / f"{name}.log").touch()
        (tmp_path / name).write_text(f"#!/bin/sh\nlog='{log}'\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return lambda: log.read_text().splitlines()

    return install


@contextmanager
def desktop(services, monkeypatch):
    """Yields what is inhibited, by cookie. As on a real one, that ends with its connection."""
    from jeepney import HeaderFields, MatchRule, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    held = {}

    def answer(message):
        fields = message.header.fields
        match fields.get(HeaderFields.member):
            case "Inhibit":
                what = (fields[HeaderFields.destination], *message.body[3:])
                held[cookie := max(held, default=0) + 1] = (fields[HeaderFields.sender], what)
                bus.send(new_method_return(message, "u", (cookie,)))
            case "Uninhibit" | "UnInhibit":
                del held[message.body[0]]
                bus.send(new_method_return(message))
            case "NameOwnerChanged":
                for cookie in [c for c, (owner, _) in held.items() if owner == message.body[1]]:
                    del held[cookie]

    def serve():
        with suppress(ConnectionError):
            while True:
                answer(bus.receive())

    with tempfile.TemporaryDirectory() as folder, dbus.start(Path(folder)) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", dbus.address(folder))
        with open_dbus_connection() as bus:
            bus.send_and_get_reply(message_bus.AddMatch(MatchRule(member="NameOwnerChanged")))
            for service in services:
                bus.send_and_get_reply(message_bus.RequestName(service))
            (thread := threading.Thread(target=serve)).start()
            try:
                yield lambda: {what for _, what in list(held.values())}
            finally:
                daemon.kill()
                thread.join()


def test_a_party_keeps_gnome_from_sleeping_and_from_idling(kemps, monkeypatch):
    with desktop(GNOME, monkeypatch) as inhibited:
        hub, address = kemps("sim")
        until(lambda: inhibited() == {(*GNOME, 4), (*GNOME, 8)})
        assert Screen(address)["scene"] == "lobby"
        assert len(inhibited()) == 2
        hub.terminate()
        until(lambda: not inhibited())


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_desktop_that_ends_before_the_party_is_no_error(monkeypatch):
    with ExitStack() as party, desktop(GNOME, monkeypatch) as inhibited:
        party.enter_context(stay_awake(pytest.fail))
        until(lambda: len(inhibited()) == 2)


def test_kde_is_kept_awake_until_the_party_ends(monkeypatch):
    with desktop(KDE, monkeypatch) as inhibited:
        with stay_awake(pytest.fail):
            until(lambda: inhibited() == {(service,) for service in KDE})
        assert not inhibited()


def test_macos_is_kept_awake_by_caffeinate(program, monkeypatch):
    monkeypatch.setattr("wakepy.core.method.CURRENT_PLATFORM", IdentifiedPlatformType.MACOS)
    monkeypatch.setattr("wakepy.core.mode.CURRENT_PLATFORM", IdentifiedPlatformType.MACOS)
    started = program("caffeinate", 'echo $$ "$@" >> "$log"; exec cat')
    with stay_awake(pytest.fail):
        until(lambda: len(started()) == 2)
        processes = [Path("/proc", line.split()[0]) for line in started()]
        assert any(" -d " in line for line in started())
        assert all(process.exists() for process in processes)
    assert not any(process.exists() for process in processes)


def test_windows_is_told_that_system_and_display_are_needed(monkeypatch):
    continuous, system, display = 0x8000_0000, 1, 2
    states = {}  # Windows keeps one for each thread

    def set_state(flags):
        states[threading.current_thread()] = flags
        return continuous

    windll = SimpleNamespace(kernel32=SimpleNamespace(SetThreadExecutionState=set_state))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr("wakepy.core.method.CURRENT_PLATFORM", IdentifiedPlatformType.WINDOWS)
    monkeypatch.setattr("wakepy.core.mode.CURRENT_PLATFORM", IdentifiedPlatformType.WINDOWS)
    with stay_awake(pytest.fail):
        until(lambda: continuous | system | display in list(states.values()))
        assert all(thread.is_alive() for thread in states)
    assert set(states.values()) == {continuous}


def test_a_desktop_that_will_not_stay_awake_is_reported(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    warnings = Queue()
    with desktop([], monkeypatch), stay_awake(warnings.put):
        assert "power settings" in warnings.get(timeout=PATIENCE)


@pytest.mark.browser
@pytest.mark.parametrize(
    ("command", "button"), [(["sim"], "Host's menu"), (["replay", RECORD, "--screen"], "Next")]
)
def test_the_browser_opens_on_a_page_that_works(
    command, button, browser, kemps, program, monkeypatch
):
    # Like many, it does not return for as long as the hub runs.
    opened = program("surf", 'echo "$1" >> "$log"; while kill -0 $PPID; do sleep 0.2; done')
    monkeypatch.setenv("BROWSER", "surf")
    hub, printed = kemps(*command, browser=True)
    assert until(opened) == [printed]
    # With this header, only a token in the address can make the page the host's.
    with Tab(browser, TV, extra_http_headers={"Via": "1.1 test"}) as tab:
        tab.page.goto(printed)
        expect(tab.page.get_by_role("button", name=button)).to_be_visible()
    hub.terminate()
    hub.wait(PATIENCE)


def test_no_text_browser_takes_over_the_terminal(monkeypatch):
    monkeypatch.delenv("BROWSER", raising=False)
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    open_browser("with no desktop")
    monkeypatch.setenv("DISPLAY", "none")
    open_browser("with one")
    assert opened.get(timeout=PATIENCE) == "with one"
