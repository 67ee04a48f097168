from pathlib import Path

import pytest

from kemps.api.settings import Settings
from kemps.app import config
from kemps.support.errors import UserError

FIXTURE = Path(__file__).with_name("fixtures") / "settings-v1.toml"
CHOSEN = Settings(
    "classic", 6, "tell", "cash", True, True, "sharp,novice,regular", False, "et", 80, 5, 20
)


def load(tmp_path, data, onto=None):
    (tmp_path / "house.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.load(tmp_path / "house.toml", onto or Settings())


def test_settings_of_version_1_open_whole():
    assert config.load(FIXTURE, Settings()) == CHOSEN


def test_what_is_remembered_comes_back():
    assert config.load_remembered() == (Settings(), None)
    config.remember(CHOSEN.to_dict())
    assert config.load_remembered() == (CHOSEN, None)


@pytest.mark.parametrize("torn", [b'signals = "te', bytes(40) + b"\n", b"\xff\n", b"players = 5\n"])
def test_a_damaged_file_gives_what_is_whole_and_is_kept(home, torn):
    damaged = b'version = 1\nlanguage = "sv"\nsweep_seconds = 9\n' + torn
    config.remembered_path().write_bytes(damaged)
    settings, damage = config.load_remembered()
    assert settings == Settings(language="sv", sweep_seconds=9)
    assert "settings.toml" in str(damage)

    config.remember({"rules": "cass"})
    assert config.load_remembered() == (settings.changed({"rules": "cass"}), None)
    assert (home / "settings.toml.damaged-1").read_bytes() == damaged


def test_a_newer_releases_file_is_read_as_far_as_it_can_be_and_left_alone():
    config.remembered_path().write_text(text := 'version = 2\nlanguage = "sv"\n')
    assert config.load_remembered().settings.language == "sv"
    with pytest.raises(UserError, match="update Kemps"):
        config.remember({"rules": "cass"})
    assert config.remembered_path().read_text() == text


def test_a_link_to_the_file_stays_a_link(tmp_path):
    (target := tmp_path / "dotfiles.toml").touch()
    config.remembered_path().symlink_to(target)
    config.remember({"rules": "cass"})
    assert 'rules = "cass"' in target.read_text()


def test_a_file_as_people_save_it(tmp_path):
    data = '\ufeff  Rules = " CASS "\r\nOne-At-A-Time = "True"\r\nbots = "Sharp, Novice"\r\n'
    assert load(tmp_path, data) == Settings("cass", one_at_a_time=True, bots="sharp,novice")


def test_numbers_may_be_quoted_or_have_a_point(tmp_path):
    data = 'version = "1"\nplayers = 6.0\nsweep_seconds = "5"'
    assert load(tmp_path, data) == Settings(players=6, sweep_seconds=5)


def test_a_new_choice_wins_over_an_old_one_that_it_rules_out(tmp_path):
    assert load(tmp_path, 'rules = "cass"', CHOSEN).players == 4
    assert load(tmp_path, "players = 8", Settings("cass")).rules == "classic"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('opening = "now"', "opening: 'now' .* fourth_card, go, cash"),
        ("double = 1", "double: 1 .* false, true"),
        ("sweep_seconds = 0", "sweep_seconds: 0 .* 2 to 60"),
        ('colour = "red"', "unknown key 'colour': use rules, "),
        ('rules = "cass"\nplayers = 6', "cass is for exactly 4"),
        ('rules = "cass"\nRULES = "cass"', "given twice"),
        ("version = 2", "update Kemps"),
        ("rules = cass", r"line 1.*key = \"text\""),
        ("a = " + "[" * 99, "nested"),
        ("#" * 70_000, "larger than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_the_key_and_the_allowed_values(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, text)
