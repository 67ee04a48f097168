"""The self-test on a handset alone, read from its display and answered on its buttons."""

import errno

import pytest

from kemps_core.protocol.buttons import NAMES
from kemps_core.protocol.page import plain_words
from tests.support.stepped import SteppedBoard

pytestmark = pytest.mark.micropython

each_display = pytest.mark.parametrize("display", ["oled", "adafruit"])

PROMPTS = ["R1", "R2", "R3", "R4", "H1", "H2", "H3", "H4", "RDY", "STOP", "KMPS", "SIG"]


def begin(board):
    board.shows("TEST")
    board.release("ready")


def press_buttons(board, open_=(), shorted=()):
    for name, prompt in zip(NAMES, PROMPTS, strict=True):
        if name not in shorted:
            board.shows(prompt.ljust(4))
            if name not in open_:
                board.press(name)


def answer(board, no_to=(), unasked=()):
    for question in ("1234", "####", "LED?", "RGBW", "BUZ?"):
        if question not in unasked:
            board.shows(question)
            board.run(0.1)
            board.press("h2" if question in no_to else "r1")


def scrolled(board):
    """The whole message, read a character at a time."""
    board.shows("FAIL")
    frames = ["FAIL"]
    while frames[1:].count("FAIL") == 0:
        assert len(frames) < 500
        before = board.text
        board.run(0.08)
        if board.text == before != frames[-1]:  # it has come to rest
            frames.append(before)
    return " ".join("".join(frame[0] for frame in frames[:-1]).split())


@each_display
def test_a_sound_handset_passes_and_goes_on_to_play(tmp_path, display):
    with SteppedBoard(tmp_path, held=["ready"], display=display) as board:
        begin(board)
        press_buttons(board)
        answer(board)
        board.shows("PASS")
        assert all(green and not red for red, green, _ in board.leds)
        assert board.buzzes == 2
        board.press("h1")
        board.shows("SCAN")


def test_an_open_and_a_shorted_button_are_named_with_their_pins(tmp_path):
    with SteppedBoard(tmp_path, held=["ready", "h4"]) as board:
        begin(board)
        board.fail("active", errno.ETIMEDOUT)
        press_buttons(board, open_=["r2"], shorted=["h4"])
        answer(board, no_to=["BUZ?"])
        assert scrolled(board) == (
            "FAIL R2 OPEN - CHECK GP6 PIN 9 AND GND "
            "H4 SHORT - GP15 PIN 20 TOUCHES GND "
            "MOTOR - CHECK GP13 PIN 17 AND THE TRANSISTOR "
            "RADIO DEAD - NEEDS A PICO W OR PICO 2 W"
        )
        assert all(red and not green for red, green, _ in board.leds)
        board.press("r3")
        board.shows("SCAN")


@pytest.mark.parametrize(
    ("no_to", "unasked", "advice"),
    [
        ("1234", "####", "Picture wrong - needs a 128x64 SSD1306 with its pins on the far side"),
        ("####", None, "Pixels dark - replace the display"),
    ],
)
def test_an_oleds_faults_are_told_apart(tmp_path, no_to, unasked, advice):
    with SteppedBoard(tmp_path, held=["ready"], display="oled") as board:
        begin(board)
        press_buttons(board)
        answer(board, [no_to], [unasked])
        board.shows("FAIL")
        board.run_until(lambda: board.display.shows(plain_words(advice.upper())), within=5)


def test_without_a_display_the_leds_go_red_and_usb_says_why(tmp_path):
    with SteppedBoard(tmp_path, held=["ready"], display=None) as board:
        board.run_until(lambda: b"SDA to GP20 (pin 26)" in board.console)
        board.run_until(
            lambda: board.leds and all(red and not green for red, green, _ in board.leds)
        )


def test_another_button_at_power_on_starts_no_test(tmp_path):
    with SteppedBoard(tmp_path, held=["signal"]) as board:
        board.shows("SCAN")
        assert b"Self-test" not in board.console
