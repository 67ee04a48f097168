"""Files that must survive a power cut, a full disk, and a second process."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kemps.handsets.keyring import Keyring
from kemps.support import folders
from kemps.support.errors import UserError
from tests.support.python import start_module
from tests.support.screen import Screen
from tests.support.waiting import until

with_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def full(_descriptor):
    raise OSError(28, "No space left on device")


def test_macos_is_asked_to_empty_the_drives_cache_too(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="darwin"))
    folders.write_private(tmp_path / "file", "text")
    assert asked == [51, 51]  # the file, and its folder


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    folders.write_private(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        folders.write_private(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_two_programs_that_add_keys_at_once_lose_none():
    def add(first):
        keyring = Keyring.of_this_user()
        for number in range(first, first + 20):
            keyring.put(bytes([number]), bytes([number]) * 16)

    with ThreadPoolExecutor(2) as programs:
        list(programs.map(add, (0, 20)))
    keyring = Keyring.of_this_user()
    assert all(keyring.get(bytes([number])) == bytes([number]) * 16 for number in range(40))


def test_a_key_that_cannot_be_saved_holds_against_the_old_one(monkeypatch):
    keyring = Keyring.of_this_user()
    keyring.put(b"id", bytes(16))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError):
        keyring.put(b"id", new := b"n" * 16)
    keyring.reload()
    assert keyring.get(b"id") == new


def test_damaged_settings_and_keys_do_not_stop_a_party(rig, home):
    (home / "settings.toml").write_bytes(b'language = "sv"\n' + bytes(50))
    (home / "keys.json").write_bytes(bytes(50))
    hub = rig.start("play", "--lan", "--no-browser", "--port", 0, stdout=subprocess.PIPE)
    screen = Screen(re.search(r"http://\S+", hub.stdout.readline())[0])
    assert screen["settings"]["language"] == "sv"
    until(lambda: "settings.toml" in screen["notices"].get("settings", ""))


@with_dev_full
def test_a_party_goes_on_when_its_output_cannot_be_written():
    with open("/dev/full", "w") as device:
        arguments = ("sim", "--no-browser", "--port", 0)
        hub = start_module("kemps", *arguments, stdout=device, stderr=subprocess.PIPE, text=True)
    with hub:
        try:
            assert "cannot be written to" in hub.stderr.readline()
            assert Screen(re.search(r"http://\S+", hub.stderr.readline())[0])["scene"] == "lobby"
        finally:
            hub.terminate()
        assert "Error" not in hub.stderr.read()
    assert hub.returncode == 0


@with_dev_full
def test_a_result_that_cannot_be_written_is_an_error_with_a_remedy():
    with open("/dev/full", "w") as device:
        arguments = ("sim", "--headless", "--bots", "sharp", "--json")
        command = start_module(
            "kemps", *arguments, stdout=device, stderr=subprocess.PIPE, text=True
        )
    assert command.communicate()[1].endswith("the disk is full. Free some space.\n")
    assert command.returncode == 2
