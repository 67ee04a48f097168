import pytest

from kemps.evening.names import name_key, tidy_name, told_apart

SCOTLAND = "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in "gbsct") + "\U000e007f"
WALES = "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in "gbwls") + "\U000e007f"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("D'Arcy", "D\u2019Arcy"),
        ("Ann Lee", " ann \u00a0 lee"),
        ("\u00c5sa", "A\u030asa"),
        ("Bo", "Bo\u200d"),
        ("Strau\u00df", "STRAUSS"),
    ],
)
def test_these_are_one_name(one, other):
    assert name_key(one) == name_key(other)
    assert told_apart(tidy_name(other), [one]).endswith(" 2")


@pytest.mark.parametrize(("one", "other"), [("\u00c5sa", "Asa"), (SCOTLAND, WALES)])
def test_these_are_two(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800", "\ufe0f \u200c", "\u202e\x1b"])
def test_a_name_that_cannot_be_seen_is_blank(name):
    assert tidy_name(name) == ""


@pytest.mark.parametrize(
    "name",
    [
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "Bo \U0001fa77",
        f"Mairi Campbell {SCOTLAND}",
        FAMILY,
    ],
)
def test_what_holds_a_name_together_is_kept(name):
    assert tidy_name(name) == name


def test_a_long_name_is_cut_between_characters():
    assert tidy_name("x" * 15 + FAMILY + "y") == "x" * 15 + FAMILY
    assert len(tidy_name("x" + "\u0301" * 500 + "y")) <= 64
