"""The self-test's checks of the display and the LEDs, for which it needs someone's eyes."""

from machine import Pin

from kemps_core.protocol.face import BLUE, DARK, GREEN, RED, WHITE
from kemps_handset.drivers.display import OLED_ADDRESSES, Display, Ht16k33, open_bus
from kemps_handset.drivers.segments import STROKES
from kemps_handset.parts import Leds
from kemps_handset.selftest import Step, failed, passed, prompt, question, skipped
from kemps_handset.selftest.bench import Bench
from kemps_handset.settings import DISPLAY_ADDRESSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kemps_handset.selftest import Steps

_STROKE_MS = 250
_ORDERS = ([1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1])
_COLOURS = bytes([RED, GREEN, BLUE, WHITE])


def check_display_wiring(bench: Bench) -> Step:
    """A display at another address is used there for the rest of the test."""
    settings = bench.settings
    low = [name for name in ("sda", "scl") if not _rises(settings.pins[name])]
    bus = open_bus(settings)  # this also hands the pins back to the I2C controller
    if low:
        return failed(
            "Display",
            f"{low[0]} low - check {bench.brief_pin(low[0])}",
            f"{low[0].upper()} is held low. Check that {bench.pin(low[0])} touches no ground, and "
            f"that the display's VCC reaches {bench.supply}.",
        )
    answering = bus.scan()
    for address in (settings.display_address,) + OLED_ADDRESSES:
        if address in answering:
            kind = "an OLED" if address in OLED_ADDRESSES else "a 14-segment display"
            return passed("Display", f"{kind} answers at {hex(address)}")
    found = [address for address in answering if address in DISPLAY_ADDRESSES]
    if found:
        settings.display_address = found[0]
        fix = f"display_address={hex(found[0])}"
        return failed("Display", f"- set {fix}", f"It answers at {hex(found[0])}.", fix)
    return failed(
        "Display",
        f"silent - check {bench.brief_pin('sda')} and {bench.brief_pin('scl')}",
        f"It does not answer. Check its four pins: SDA to {bench.pin('sda')}, SCL to "
        f"{bench.pin('scl')}, VCC to {bench.supply} and GND to {bench.ground}. Go by its labels: "
        "some OLEDs have VCC and GND the other way round, which JP1 and JP2 must match. On wires, "
        "SDA and SCL are easily swapped.",
    )


def check_picture(bench: Bench) -> "Steps":
    chip = bench.parts.display.chip
    if isinstance(chip, Ht16k33):
        yield from _check_layout(bench)
        yield from _check_segments(bench)
    elif chip:
        yield from _check_oled(bench)
    else:
        yield skipped("Picture", "the display does not answer")


def _check_oled(bench: Bench) -> "Steps":
    bench.show("1234")
    if not (yield question("Picture", "Does the display read 1234, the right way up?")):
        yield failed(
            "Picture",
            "wrong - needs a 128x64 SSD1306 with its pins on the far side",
            "The wiring is fine. If it is upside down, turn the module so that its pins are on the "
            "far side. If it is dark, striped or speckled at one edge, it is broken or of another "
            "kind: it must be an SSD1306 of 128 by 64 pixels. Most 1.3-inch modules are not.",
        )
        return
    yield passed("Picture", "upright")
    bench.show("####")
    if (yield question("Pixels", "Is the whole screen lit now, with no dark line?")):
        yield passed("Pixels", "all light")
    else:
        yield failed(
            "Pixels",
            "dark - replace the display",
            "The wiring is fine. A dark line is a crack in the glass or its ribbon, which cannot "
            "be mended. If the cards are hard to read, replace the display.",
        )


def _check_layout(bench: Bench) -> "Steps":
    """Tries the known makes in turn, and keeps the one that reads right for the rest."""
    settings = bench.settings
    make, order = settings.display, settings.character_order
    trials = [(make, order), ("sparkfun" if make == "adafruit" else "adafruit", order)]
    trials += [(make, other) for other in _ORDERS if other != order]
    text = "Does the display read 1234?"
    for trial in trials:
        _lay_out(bench, *trial)
        if (yield question("Layout", text)):
            break
        text = "And now, does it read 1234?"
    else:
        _lay_out(bench, make, order)
        yield failed(
            "Layout",
            "unknown - set character_order",
            "No known layout reads right. If the digits are whole but out of order, set "
            "character_order to the digits as you first saw them. If the display is dark, check "
            f"that its V+ reaches {bench.supply}, and leave VHi open.",
        )
        return

    if trial == trials[0]:
        yield passed("Layout", make)
        return
    if trial[0] != make:
        fix = f"display={trial[0]}"
    else:
        fix = "character_order=" + "".join(map(str, trial[1]))
    yield failed("Layout", f"- set {fix}", "The wiring is fine, but it is another make.", fix)


def _check_segments(bench: Bench) -> "Steps":
    yield prompt("Segments", "Watch each segment light in turn")
    chip = bench.parts.display.chip
    try:
        for stroke in range(len(STROKES)):
            if isinstance(chip, Ht16k33):
                chip.light([1 << stroke] * 4)
            bench.pause(_STROKE_MS)
    except OSError:
        pass  # it has come loose, as the answer will say
    bench.show("####")
    if (yield question("Segments", "Did they light one at a time, and are all lit now?")):
        yield passed("Segments", "all light")
    else:
        yield failed(
            "Segments",
            "- resolder the digits to their backpack",
            "The wiring is fine. Resolder the legs of the digits to their backpack: "
            "a dark segment is a dry joint, and two that light together are a bridge.",
        )


def _rises(gpio: int) -> bool:
    return Pin(gpio, Pin.IN, Pin.PULL_UP).value() == 1


def _lay_out(bench: Bench, make: str, order: "list[int]") -> None:
    bench.settings.display, bench.settings.character_order = make, order
    bench.parts.display = Display(bench.settings)
    bench.show("1234")


def check_leds(bench: Bench) -> "Steps":
    """Finds where the chain is broken, and whether its colours are in another order."""
    bench.parts.leds.show(bytes([WHITE] * 4))
    bench.show("LED?")
    if (yield question("LEDs", "Are all four LEDs white?")):
        yield from _check_colours(bench)
    else:
        yield from _find_break(bench)
    bench.parts.leds.show(DARK)


def _find_break(bench: Bench) -> "Steps":
    for number in (1, 2, 3):
        bench.show(f"L{number}?")
        if not (yield question("LEDs", f"Is the LED by R{number} white?")):
            yield _broken_at(bench, number)
            return
    yield _broken_at(bench, 4)


def _broken_at(bench: Bench, number: int) -> Step:
    if number == 1:
        return failed(
            "LEDs",
            f"- check {bench.brief_pin('leds')} to DIN of LED 1",
            f"Check the path from {bench.pin('leds')} through R5 to the first LED's DIN "
            "(a strip's arrows point away from it), that the LED is the right way round, and that "
            f"it reaches {bench.supply} and GND.",
        )
    return failed(
        "LEDs",
        f"- check joint from LED {number - 1} to LED {number}",
        f"{bench.pin('leds')} is fine. Check the data joints from LED {number - 1} to LED "
        f"{number}, that this one is the right way round, and its supply and ground. LEDs with a "
        "separate white need led_order=grbw.",
    )


def _check_colours(bench: Bench) -> "Steps":
    order = bench.settings.led_order
    _show_colours(bench, order)
    if (yield question("LEDs", "From the left, are they red, green, blue and white?")):
        yield passed("LEDs", bench.pin("leds"))
        return
    other = "rgb" if order == "grb" else "grb"
    _show_colours(bench, other)
    if (yield question("LEDs", "And now: red, green, blue and white?")):
        fix = f"led_order={other}"
        yield failed("LEDs", f"- set {fix}", "The wiring is fine, but red and green swap.", fix)
        return
    _show_colours(bench, order)
    yield failed(
        "LEDs",
        f"reversed - {bench.brief_pin('leds')} goes to the left end",
        f"A strip may be the wrong way round. Its DIN, with the wire from {bench.pin('leds')}, "
        "belongs at the left, by R1.",
    )


def _show_colours(bench: Bench, order: str) -> None:
    bench.settings.led_order = order
    bench.parts.leds = Leds(bench.settings)
    bench.parts.leds.show(_COLOURS)
    bench.show("RGBW")
