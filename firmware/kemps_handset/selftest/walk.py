"""The whole self-test, as a generator of steps. Whoever drives it sends back the answers."""

from kemps_core.protocol.buttons import NAMES
from kemps_core.protocol.messages import LOW_BATTERY_MV
from kemps_handset.links.ble import start_radio
from kemps_handset.selftest import (
    CHECKS,
    DONE,
    Step,
    failed,
    lights,
    passed,
    prompt,
    question,
    skipped,
)
from kemps_handset.selftest.bench import Bench
from kemps_handset.selftest.load import measure_load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kemps_handset.selftest import Steps

_BUZZ_MS = 300
_HIGHEST_BATTERY_MV = 5500

_RELEASE_MS = 5000
_PRESS_MS = 10_000
_LABELS = {"ready": "RDY", "kemps": "KMPS", "signal": "SIG"}


def walk(bench: Bench, checks: "tuple[str, ...]" = CHECKS) -> "Steps":
    """The buttons come before any question, since a handset on its own is answered by them."""
    wiring = lights.check_display_wiring(bench)
    bench.show("TEST")
    if "display" in checks:
        yield wiring
    if "buttons" in checks:
        yield from _check_buttons(bench)
    if "display" in checks:
        yield from lights.check_picture(bench)
    if "leds" in checks:
        yield from lights.check_leds(bench)
    if "motor" in checks:
        yield from _check_motor(bench)
    if "battery" in checks:
        yield from _check_battery(bench)
    if "radio" in checks:
        bench.show("BLE")
        yield prompt("Radio", "Starting the radio")
        yield _check_radio()
    if checks == CHECKS:
        yield measure_load(bench.settings.board)
    yield Step(DONE, "", "", "", "")


def _check_buttons(bench: Bench) -> "Steps":
    """Finds buttons that are shorted, open, crossed or bridged."""
    yield prompt("Buttons", "Let go of every button")
    bench.stuck = bench.await_release(_RELEASE_MS)

    heard = 0
    for button, name in enumerate(NAMES):
        if bench.stuck >> button & 1:
            yield _shorted(bench, name)
            continue
        bench.show(_LABELS.get(name, name))
        yield prompt(name.upper(), f"Press {name.upper()}")
        pressed = bench.await_press(_PRESS_MS)
        if pressed not in (0, 1 << button):  # a slip of the finger, or the wiring?
            bench.show(_LABELS.get(name, name)[:3] + "?")
            yield prompt(name.upper(), f"That was {_listed(pressed)}. Press {name.upper()} again")
            pressed = bench.await_press(_PRESS_MS)
        heard |= pressed
        yield _button_verdict(bench, button, pressed)

    if not heard:
        yield failed(
            "Buttons",
            "all open - check GND",
            "No button answered, so check first the ground that they share, back to "
            f"{bench.ground}.",
        )


def _shorted(bench: Bench, name: str) -> Step:
    label = name.upper()
    return failed(
        label,
        f"short - {bench.brief_pin(name)} touches GND",
        f"Shorted: it reads as pressed all the time. Check that no solder or wire joins "
        f"{bench.pin(name)} or {label} to ground. A four-legged switch has its legs joined in "
        "pairs: on a breadboard, use two that are diagonally opposite.",
    )


def _button_verdict(bench: Bench, button: int, pressed: int) -> Step:
    name = NAMES[button]
    label, pin, brief_pin = name.upper(), bench.pin(name), bench.brief_pin(name)
    others = _names(pressed & ~(1 << button))
    if not pressed:
        return failed(
            label,
            f"open - check {brief_pin} and GND",
            f"Open: no press arrived. Check the joints or wires from {pin} to one leg of {label}, "
            "and from its other leg to GND.",
        )
    if not others:
        return passed(label, pin)
    other = others[0]
    if pressed >> button & 1:
        return failed(
            label,
            f"bridged - {brief_pin} touches {bench.brief_pin(other)}",
            f"Bridged: it also presses {other.upper()}. Look for solder or bare wire between "
            f"{pin} and {bench.pin(other)}.",
        )
    return failed(
        label,
        f"crossed - move wire from {bench.brief_pin(other)} to {brief_pin}",
        f"Crossed: it arrives as {other.upper()}. Move its wire from {bench.pin(other)} to {pin}. "
        "On the printed board, reset the pins' settings instead.",
    )


def _names(buttons: int) -> "list[str]":
    return [name for button, name in enumerate(NAMES) if buttons >> button & 1]


def _listed(buttons: int) -> str:
    return " and ".join(_names(buttons)).upper()


def _check_motor(bench: Bench) -> "Steps":
    if not bench.settings.motor_strength:
        yield skipped("Motor", "motor_strength is 0")
        return
    bench.show("BUZZ")
    yield prompt("Motor", "Feel for two buzzes")
    try:
        for on in (False, True, False, True):
            bench.parts.motor.run(on)
            bench.pause(_BUZZ_MS)
    finally:
        bench.parts.motor.run(False)
    bench.show("BUZ?")
    if (yield question("Motor", "Did it buzz twice, and stop?")):
        yield passed("Motor", bench.pin("motor"))
    else:
        yield failed(
            "Motor",
            f"- check {bench.brief_pin('motor')} and the transistor",
            f"Check the joints from {bench.pin('motor')} through R6 to Q1's base, Q1's other two "
            f"legs, the motor's thin leads, and that D2's band is towards {bench.supply}. If it is "
            "weak, R6 and R7 may be swapped. If it never stops, Q1 is bridged or turned.",
        )


def _check_battery(bench: Bench) -> "Steps":
    millivolts = bench.parts.battery.millivolts()
    volts = f"{millivolts / 1000:.1f} V"
    pin, brief_pin = bench.pin("battery"), bench.brief_pin("battery")
    if millivolts > _HIGHEST_BATTERY_MV:
        yield failed(
            "Battery",
            f"high - switch off - check resistor from {brief_pin} to GND",
            f"It reads {volts}, which three cells cannot give. Switch off, and check the "
            f"joints of R9, from {pin} to GND.",
        )
    elif millivolts >= LOW_BATTERY_MV:
        yield passed("Battery", volts)
    elif millivolts:
        yield failed(
            "Battery",
            f"low - change cells or check divider on {brief_pin}",
            f"It reads {volts}. Change the cells. If they are fresh, check that R8 and "
            f"R9, which meet at {pin}, are equal.",
        )
    else:
        bench.show("BAT?")
        if (yield question("Battery", "Are the cells in, and is the switch on?")):
            yield failed(
                "Battery",
                f"unseen - check cells and {brief_pin}",
                f"It reads nothing. Check the direction of each cell, and the joints from the "
                f"holder's leads through F1, POWER and R8 to {pin}.",
            )
        else:
            yield skipped("Battery", "running on USB")


def _check_radio() -> Step:
    try:
        import bluetooth

        radio = bluetooth.BLE()
        start_radio(radio)
        radio.active(False)
    except (ImportError, OSError):
        return failed(
            "Radio",
            "dead - needs a Pico W or Pico 2 W",
            "Bluetooth does not start. No joint is to blame: the radio is the metal can on a Pico "
            "W or a Pico 2 W, and a plain Pico has none. The handset can still play by cable.",
        )
    return passed("Radio", "Bluetooth starts")
