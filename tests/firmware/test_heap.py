"""What play allocates, on real MicroPython: all of it must be collected, in pauses."""

import pytest

from tests.support.heap import allocated_a_second

pytestmark = pytest.mark.micropython


@pytest.mark.parametrize(("link", "interval_ms"), [("ble", 15), ("usb", 0)])
def test_play_takes_seconds_to_fill_the_heap(link, interval_ms):
    assert 1_000 < allocated_a_second(link, interval_ms) < 80_000
