"""BTstack keeps what it had queued for each link that drops, and a Pico W has 80 KB to spare."""

import shutil
from pathlib import Path

import pytest

from tests.support.board import Board
from tests.support.waiting import until

pytestmark = pytest.mark.micropython


@pytest.mark.parametrize("hands_end", [True, False])
def test_a_thousand_drops_cost_no_crash_and_no_press(tmp_path, hands_end):
    board = Board(tmp_path / "ann", heap_kb=400)  # objects here are twice a Pico's size
    shutil.copy(Path(__file__).with_name("drops_main.py"), board.flash / "main.py")
    (log := board.flash / "log").touch()
    if not hands_end:
        (board.flash / "endless").touch()
    with board:
        until(lambda: "done" in log.read_text() or board.at_repl or board.misuses, 120)
    lines = log.read_text().splitlines()
    assert lines[-1].startswith("done"), board.console
    resets = [line for line in lines if line.startswith("reset")]
    assert {*resets} == {"reset 0 0" if hands_end else "reset 1 0"}
    assert len(resets) < 1000 / 10
