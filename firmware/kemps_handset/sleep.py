"""A handset that has been left on, with no hub, sleeps until a button is pressed."""

import machine

from kemps_core.protocol.face import BLUE, DARK
from kemps_handset.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_NAP_MS = 60  # shorter than a tap, since not every port wakes for a pin's interrupt


def sleep_until_pressed(parts: Parts, feed_watchdog: "Callable[[], None]") -> None:
    """Then it reboots, which is the sure way to bring back the radio and USB."""
    parts.motor.release()
    parts.leds.show(DARK)
    _cut_the_radios_power()
    held = before = parts.buttons.held()
    while not held & ~before:  # something in the drawer may be lying on a button
        feed_watchdog()
        machine.lightsleep(_NAP_MS)
        before, held = held, parts.buttons.held()
    parts.leds.show(bytes([BLUE] * 4))  # they stay lit through the seconds that a boot takes
    machine.reset()


def _cut_the_radios_power() -> None:
    """Stopping Bluetooth leaves the chip powered. Only its Wi-Fi half can switch it off."""
    try:
        import network
    except ImportError:
        return
    network.WLAN(network.STA_IF).deinit()
