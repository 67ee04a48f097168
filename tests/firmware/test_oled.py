"""The whole firmware on real MicroPython, with an SSD1306 on its bus.

Times are on the stepped board's clock, so they are the same on every run.
"""

from itertools import pairwise

import pytest

from kemps.display import drawings, fonts
from kemps.display.layout import line
from kemps.display.own_pages import own_pages
from kemps_core.protocol import buttons, page
from kemps_core.protocol.face import SILENT
from kemps_core.protocol.messages import IN_GAME, IN_HAND, Beat, Press
from kemps_core.protocol.ticks import since
from tests.support.board import SOURCES
from tests.support.heap import beside_the_display_file
from tests.support.micropython import micropython_path
from tests.support.ssd1306 import Ssd1306
from tests.support.stepped import HandPlayedHub, SteppedBoard

pytestmark = pytest.mark.micropython

LONGEST_BEAT_US = HandPlayedHub.BEAT_MS * (750 + 511)  # with the handset's own dither
HANDS = ("A234", "5678", "9TJQ", "KA23")


@pytest.fixture
def board(tmp_path):
    with SteppedBoard(tmp_path, display="oled") as board:
        yield board


@pytest.fixture
def hub(board):
    hub = HandPlayedHub(board)
    hub.show("88K3")
    hub.wait(0.1)
    assert board.text == "88K3"
    return hub


def worst_delays_us(board, hub):
    """Of a beat and of a press, while all four cards change faster than they can be drawn."""
    for turn in range(48):
        hub.show(HANDS[turn % 4])
        board.press(buttons.NAMES[turn % 8], at=board.now + 0.0037 + turn * 0.00013)
        hub.wait(0.02)
    hub.wait(0.05)
    presses, beats = hub.of(Press), hub.of(Beat)
    assert [press.button for press in presses] == [turn % 8 for turn in range(48)]
    return (
        max(since(one.now, other.now) for one, other in pairwise(beats)) - LONGEST_BEAT_US,
        max(since(press.at, press.now) for press in presses),
    )


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_it_is_found_with_no_setting_and_never_shows_what_it_woke_up_with(tmp_path, address):
    with SteppedBoard(tmp_path, display="oled", display_address=address) as board:
        board.shows("SCAN")
        assert not board.display.showed_noise


def test_settings_for_segments_leave_it_alone_and_brightness_sets_its_contrast(tmp_path):
    segments = {"display": "sparkfun", "display_address": "0x72", "character_order": [3, 4, 1, 2]}
    for brightness, contrast in [(0, 15), (4, 79), (15, 255)]:
        settings = segments | {"brightness": brightness}
        with SteppedBoard(tmp_path, display="oled", settings=settings) as board:
            board.shows("SCAN")
            assert board.display.contrast == contrast


def test_every_glyph_is_the_hubs_pixel_for_pixel(board, hub):
    for font, characters in fonts.CHARACTERS.items():
        height, rest, turn = page.HEIGHTS[font], characters, 0
        while rest:
            items = []
            for y in [*range(turn % 3, page.MARKS_Y - height + 1, height)][:5]:
                size = max(n for n in range(24) if fonts.width(rest[:n], font) <= page.WIDTH - 3)
                style = font | (0, page.INVERSE, page.LEFT)[(turn := turn + 1) % 3]
                items.append(page.item(3, y, page.WIDTH - 3, style, rest[:size]))
                rest = rest[size:]
            hub.show_page(items)
            hub.wait(0.1)
            assert board.display.shows(items)


def test_items_that_make_no_sense_draw_nothing_and_stop_nothing(board, hub):
    sound = line("Åsa" + drawings.FACES[7], 2)
    nonsense = [b"\x07\0\0\x80\0\xff\xfe", page.item(0, 0, 128, 7, "A"), line("王", 1)]
    hub.show_page([*nonsense, page.item(255, 255, 255, page.INVERSE, "A"), sound])
    hub.wait(0.1)
    assert board.display.shows([sound])


def test_with_no_hub_it_speaks_the_language_of_its_last_table(tmp_path):
    with SteppedBoard(tmp_path, display="oled") as board:
        board.run_until(lambda: board.display.shows(own_pages()["en searching"]))
        HandPlayedHub(board, language=b"et")
    with SteppedBoard(tmp_path, display="oled") as board:
        board.run_until(lambda: board.display.shows(own_pages()["et searching"]))


def test_a_press_shows_at_once_with_no_word_from_the_hub_and_signal_never_does(board, hub):
    before = board.changes
    board.press("signal", at=board.now + 0.001)
    board.run(0.1)
    assert board.changes == before

    board.press("r2", at=board.now + 0.001)
    board.run(0.006)
    mark = page.item(page.COLUMN, page.MARKS_Y, page.COLUMN, page.MARK, "#")
    assert board.display.shows([*page.four_characters("88K3"), mark])
    assert [any(led) for led in board.leds] == [False, True, False, False]
    board.run(0.15)
    assert board.display.shows(page.four_characters("88K3"))
    assert not any(map(any, board.leds))


@pytest.mark.parametrize("flags", [0, IN_GAME])
def test_it_dims_and_outside_a_game_goes_dark_until_a_press_that_does_nothing_else(
    board, hub, flags
):
    hub.show("88K3", flags)
    bright = board.display.contrast
    hub.idle(40)
    assert (board.text, board.display.contrast < bright / 4) == ("88K3", True)
    hub.idle(270)
    assert board.display.lit == bool(flags)

    board.press("ready", at=board.now + 0.01)
    hub.wait(0.3)
    assert (board.text, board.display.contrast) == ("88K3", bright)
    assert len(hub.of(Press)) == bool(flags)


def test_a_beat_waits_for_one_piece_at_most_and_a_press_for_a_few(board, hub):
    beat, press = worst_delays_us(board, hub)
    assert (beat <= 1000, press <= 4000) == (True, True)
    assert board.longest_write_us < 1000


@pytest.mark.parametrize(("text", "within"), [("88Q3", 0.007), ("A234", 0.0235)])
def test_a_change_is_soon_there(board, hub, text, within):
    hub.show(text)
    board.run_until(lambda: board.text == text, within, step=0.0005)


def test_a_silent_signal_moves_the_marks_under_the_cards_and_lights_no_more(board, hub):
    hub.show("88K3", IN_HAND)
    hub.wait(0.1)
    at_rest = board.display.picture()
    hub.show("88K3", IN_HAND, buzz=0x10 | SILENT)
    pictures = [hub.wait(0.05) or board.display.picture() for _ in range(16)]
    assert len({picture.tobytes() for picture in pictures}) >= 3
    assert {picture.histogram()[255] for picture in pictures} == {at_rest.histogram()[255]}
    assert (pictures[-1], board.motor_log) == (at_rest, [])


def test_segments_dim_and_go_dark_too(tmp_path):
    with SteppedBoard(tmp_path, display="adafruit") as board:
        hub = HandPlayedHub(board)
        hub.show("88K3")
        hub.idle(40)
        assert (board.text, board.display.brightness) == ("88K3", 0)
        hub.idle(270)
        assert board.text == "    "


def test_a_bad_setting_is_told_whole(tmp_path):
    with SteppedBoard(tmp_path, display="oled", settings={"brightness": 99}) as board:
        told = page.plain_words("ERR brightness: use a whole number from 0 to 15")
        board.run_until(lambda: board.display.shows(told), within=5)


def test_without_one_the_handset_plays_and_takes_up_whichever_is_fitted(board, hub):
    board.attach_display(None)
    assert max(worst_delays_us(board, hub)) <= 1100  # an idle turn, and three addresses tried
    for kind in ("adafruit", "oled"):
        board.attach_display(kind)
        hub.wait(1.3)
        assert board.text == HANDS[-1]
    assert not board.display.showed_noise


def test_a_stuck_bus_costs_a_few_milliseconds_and_the_picture_returns(board, hub):
    board.upset_bus("stuck")
    assert max(worst_delays_us(board, hub)) <= 6000
    board.upset_bus("sound")
    hub.wait(0.3)
    assert board.text == HANDS[-1]


def test_one_that_resets_without_missing_a_write_is_right_again_in_two_seconds(board, hub):
    for _ in range(5):  # at different points in the round of pieces
        board.attach_display("oled")
        hub.wait(2.1)
        assert board.text == "88K3"
        hub.wait(0.13)


def test_the_set_up_may_be_cut_short_at_any_byte(board, hub):
    sound = dict(board.display.registers)
    for size in range(1, 26):
        board.attach_display(None)
        hub.wait(0.05)
        board.attach_display("oled")
        board.upset_bus("cut", size)
        hub.wait(0.6)
        assert (board.text, board.display.registers) == ("88K3", sound), size


_GARBAGE = """
import gc, sys
sys.path.remove("")
class Anything:
    now = 0
    def __init__(self, *_, **__): pass
    def writeto(self, address, data):
        if address != 0x3C: raise OSError(19)
class machine: I2C = Pin = Anything
sys.modules["machine"] = machine
from kemps_handset.drivers import display
from kemps_handset.settings import HandsetSettings
display.ticks = lambda: Anything.now
from kemps_handset.logic.face import Presenter
oled, face = display.Display(HandsetSettings()), Presenter({})
face.page = display.page.four_characters("88K3")
def play():
    for turn in range(4000):
        Anything.now += 1000
        oled.update(face)
play()
gc.disable()
before = gc.mem_alloc()
play()
print(gc.mem_alloc() - before)
"""


def test_while_the_page_stands_it_leaves_no_garbage():
    path = {"MICROPYPATH": ":".join(map(str, SOURCES))}
    assert int(beside_the_display_file([micropython_path(), "-c", _GARBAGE], env=path)) < 200


@pytest.mark.parametrize(
    "left_out", [b"\x8d\x14", b"\xa1", b"\xc8", b"\xaf"], ids=["pump", "mirror", "flip", "on"]
)
def test_the_stand_in_needs_each_part_of_the_set_up(left_out):
    """Or the tests above would prove nothing."""

    def top_left(commands):
        oled = Ssd1306()
        oled.write(b"\0" + commands)
        for band in range(8):
            oled.write(bytes([0x80, 0xB0 | band, 0x40, band == 0]) + bytes(127))
        return oled.rows()[0][0]

    commands = b"\x8d\x14\xa1\xc8\xaf"
    assert (top_left(commands), top_left(commands.replace(left_out, b""))) == (255, 0)
