"""Reports the bytes as they go down the data wire: green first."""

import world

# The WS2812B-V6's limits in nanoseconds: a 0's high and low, then a 1's.
_LIMITS = ((220, 380), (580, 1000), (580, 1000), (580, 1000))
_SHORTEST_BIT = 1250
_PRESETS = {1: (400, 850, 800, 450), 0: (800, 1700, 1600, 900)}


class NeoPixel:
    def __init__(self, pin, n, bpp=3, timing=1):
        times = _PRESETS.get(timing, timing)
        within = all(least <= times[at] <= most for at, (least, most) in enumerate(_LIMITS))
        if not within or min(sum(times[:2]), sum(times[2:])) < _SHORTEST_BIT:
            world.report("misuse", "the LEDs are not rated for a timing of", times)
        self._pin = pin
        self._bpp = bpp
        self._wire = bytearray(n * bpp)

    def __setitem__(self, index, colour):
        for channel in range(self._bpp):
            self._wire[index * self._bpp + (1, 0, 2, 3)[channel]] = colour[channel]

    def write(self):
        world.report("pixels", self._pin.gpio, self._wire.hex())
