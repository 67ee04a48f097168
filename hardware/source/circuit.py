"""The circuit: its parts, and which of their legs are joined.

A leg is named PART.LEG, after the name or the number of its pin: D1.K, U1.36.
"""

from collections.abc import Collection, Iterable, Mapping, Set

from kemps_handset.boards.pico import ADC_PINS, HEADER_PINS, i2c_bus

Pins = Mapping[str, int]

ROW = ("R1", "R2", "R3", "R4")
HAND = ("H1", "H2", "H3", "H4")
CALLS = ("STOP", "KEMPS")
BUTTONS = (*ROW, *HAND, "READY", *CALLS, "SIGNAL")
LEDS = ("LED1", "LED2", "LED3", "LED4")
LED_CAPACITORS = ("C4", "C5", "C6", "C7")

# Resistors start at R5, because R1 to R4 are buttons.
OHMS = {"R5": 330, "R6": 330, "R7": 4700, "R8": 4700, "R9": 4700}
VALUES = {
    **{name: f"{ohms / 1000:g}k" if ohms >= 1000 else f"{ohms}R" for name, ohms in OHMS.items()},
    **dict.fromkeys(("C1", *LED_CAPACITORS), "100nF"),
    **dict.fromkeys(("C2", "C3"), "100uF"),
    **dict.fromkeys(("D1", "D2"), "SS14"),
    **dict.fromkeys(LEDS, "WS2812B-V6"),
    "F1": "0.5A",
    "Q1": "2222A",
}

SUPPLY = "U1.36"
VSYS = "U1.39"
# These are joined inside the Pico.
GROUNDS = ("U1.3", "U1.8", "U1.13", "U1.18", "U1.23", "U1.28", "U1.38")

# The leg that each of the firmware's pins is wired to.
SIGNALS = {
    **{button.lower(): f"{button}.1" for button in BUTTONS},
    "sda": "DISPLAY.SDA",
    "scl": "DISPLAY.SCL",
    "leds": "R5.1",
    "motor": "R6.1",
    "battery": "R8.2",
}
POWER_NETS = ("cells", "fused", "switched", "VSYS", "3V3", "collector", "GND")


def pico_leg(gpio: int) -> str:
    return f"U1.{HEADER_PINS[gpio]}"


def part_of(leg: str) -> str:
    return leg.partition(".")[0]


def nets(pins: Pins) -> dict[str, set[str]]:
    """The legs that are joined, by the name of the net."""
    joined = {name: {pico_leg(pins[name]), leg} for name, leg in SIGNALS.items()}
    joined["battery"].add("R9.1")
    for led, source in zip(LEDS, ("R5.2", *(f"{led}.DOUT" for led in LEDS)), strict=False):
        joined[f"into {led}"] = {source, f"{led}.DIN"}
    return joined | {
        "cells": {"CELLS.+", "F1.1"},
        "fused": {"F1.2", "POWER.2"},
        "switched": {"POWER.3", "D1.A", "R8.1"},
        "VSYS": {"D1.K", "C3.1", VSYS},
        "3V3": {SUPPLY, "DISPLAY.VCC", "MOTOR.+", "D2.K", "C1.1", "C2.1"}
        | {f"{led}.VDD" for led in LEDS}
        | {f"{capacitor}.1" for capacitor in LED_CAPACITORS},
        "base": {"R6.2", "R7.1", "Q1.B"},
        "collector": {"Q1.C", "MOTOR.-", "D2.A", "C1.2"},
        "GND": {*GROUNDS, "CELLS.-", "DISPLAY.GND", "Q1.E", "R7.2", "R9.2", "C2.2", "C3.2"}
        | {f"{led}.VSS" for led in LEDS}
        | {f"{part}.2" for part in (*BUTTONS, *LED_CAPACITORS)},
    }


def net_of(pins: Pins) -> dict[str, str]:
    return {leg: name for name, legs in nets(pins).items() for leg in legs}


def connected(joints: Iterable[Set[str]]) -> dict[str, set[str]]:
    """For each thing in a joint, everything that it reaches through other joints."""
    reach: dict[str, set[str]] = {}
    for joint in joints:
        merged = set(joint).union(*(reach.get(member, ()) for member in joint))
        reach.update(dict.fromkeys(merged, merged))
    return reach


def connection_faults(
    reach: Mapping[str, Set[str]], pins: Pins, without: Collection[str] = ()
) -> list[str]:
    """Every open and short in a build, given what each leg reaches and the parts left out."""
    faults = []
    for name, all_legs in nets(pins).items():
        if legs := {leg for leg in all_legs if part_of(leg) not in without}:
            first = min(legs)
            reached = reach.get(first, {first})
            if missing := legs - reached:
                faults.append(f"{name}: {first} does not reach {', '.join(sorted(missing))}")
            if extra := reached - legs:
                faults.append(f"{name} is shorted to {', '.join(sorted(extra))}")
    return faults


def pin_faults(pins: Pins) -> list[str]:
    """What is wrong with a choice of pins. Nothing can be drawn until this is empty."""
    if unknown := sorted(pins.keys() ^ SIGNALS.keys()):
        return [f"{name} is not in both the board file and the circuit" for name in unknown]
    faults = []
    owners: dict[int, str] = {}
    for name, gpio in pins.items():
        if gpio not in HEADER_PINS:
            faults.append(f"{name} is on GP{gpio}, which is reserved or does not exist")
        if owners.setdefault(gpio, name) != name:
            faults.append(f"{owners[gpio]} and {name} are both on GP{gpio}")
    if pins["battery"] not in ADC_PINS:
        faults.append(f"battery is on GP{pins['battery']}, which has no ADC")
    if i2c_bus(pins["sda"], pins["scl"]) is None:
        faults.append(f"GP{pins['sda']} and GP{pins['scl']} are not an I2C pair")
    return faults
