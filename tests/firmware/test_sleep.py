"""A handset that is left on, in real MicroPython."""

import pytest

from tests.support.stepped import HandPlayedHub, SteppedBoard
from tests.support.waiting import until

pytestmark = pytest.mark.micropython


def leave(board, seconds):
    for _ in range(seconds // 3):
        board.leap(3)
    board.run(0.3)


@pytest.fixture
def board(tmp_path):
    with SteppedBoard(tmp_path, display="oled") as board:
        board.run(1)
        yield board


def test_with_no_hub_it_sleeps_dark_and_only_a_new_press_wakes_it(board):
    board.unplug()
    leave(board, 200)
    board.hold("h1")  # as something in a drawer would
    leave(board, 200)
    assert not board.asleep
    leave(board, 110)
    assert (board.asleep, board.display.lit, any(board.pixels)) == (True, False, False)

    board.run(10)
    assert board.boots == 1
    board.press("signal", at=board.now + 0.01, seconds=0.08)
    board.allow(0.2)
    until(lambda: board.boots == 2)


def test_it_stays_awake_on_a_computers_cable(board):
    leave(board, 320)
    assert (board.display.lit, board.asleep) == (False, False)
    HandPlayedHub(board)
