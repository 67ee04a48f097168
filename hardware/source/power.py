"""Battery life and the motor's start, from the loads in kemps.flashing.power."""

from collections.abc import Iterator
from math import sqrt

from kemps.flashing.power import (
    MOTOR_RUNNING_MA,
    MOTOR_STARTING_MA,
    OLED,
    DisplayKind,
    loads,
    peak_ma,
)
from kemps_handset.settings import KICK_MS, KICK_PERCENT, HandsetSettings

from .circuit import OHMS

RAIL_V = 3.3
REGULATOR_EFFICIENCY = 0.85
DIODE_V = 0.3
FUSE_OHMS = 1.0  # at worst, an hour after it has tripped
CELLS_V = 3.6  # three cells, averaged over their life
CAPACITY_MAH = 850  # an alkaline AAA at this current; a NiMH one is much the same
TIRED_V, TIRED_OHMS = 3.2, 0.9  # three cells, some time after BATT first shows
LEAST_VSYS_V = 1.8

MOTOR_STARTS_V, MOTOR_STARTS_MS = 2.3, 30
START_MARGIN = 1.25
QUIET_V = 2.6  # the bottom of its range is 2.5 V
PIN_V, BASE_V = 2.9, 0.85  # a pin that gives a few milliamps; Q1's base
SATURATING_GAIN = 25  # asked for no more gain than this, Q1 drops only:
STARTING_DROP_V, RUNNING_DROP_V = 0.3, 0.15

ASLEEP_MA = {"Pico, with its radio off": 2.0, "OLED module, off": 0.1, "Four dark LEDs": 0.004}
ASLEEP_EFFICIENCY = 0.7
LEAST_DAYS = 7


def cells_ma(settings: HandsetSettings, display: DisplayKind = OLED) -> float:
    """The average current from the cells: the regulator's, and the divider's."""
    rail_ma = sum(load.average_ma for load in loads(settings, display))
    return _from_cells_ma(rail_ma, REGULATOR_EFFICIENCY)


def hours(settings: HandsetSettings, display: DisplayKind = OLED) -> float:
    return CAPACITY_MAH / cells_ma(settings, display)


def asleep_ma() -> float:
    return _from_cells_ma(sum(ASLEEP_MA.values()), ASLEEP_EFFICIENCY)


def days_asleep() -> float:
    return CAPACITY_MAH / asleep_ma() / 24


def motor_v(percent: int, *, start: bool) -> float:
    """The average across it. A base that is short of current limits the motor's in proportion."""
    base_ma = 1000 * ((PIN_V - BASE_V) / OHMS["R6"] - BASE_V / OHMS["R7"])
    ma, drop = (MOTOR_STARTING_MA, STARTING_DROP_V) if start else (MOTOR_RUNNING_MA, RUNNING_DROP_V)
    return (RAIL_V - drop) * min(1, SATURATING_GAIN * base_ma / ma) * percent / 100


def starting_vsys_v(settings: HandsetSettings) -> float:
    """On tired cells. While it is high enough, the regulator holds the motor's rail at 3.3 V."""
    watts = RAIL_V * peak_ma(settings) / 1000 / REGULATOR_EFFICIENCY
    return _vsys_v(TIRED_V, TIRED_OHMS + FUSE_OHMS, watts)


def faults(settings: HandsetSettings) -> Iterator[str]:
    if (volts := motor_v(KICK_PERCENT, start=True)) < START_MARGIN * MOTOR_STARTS_V:
        yield f"the motor may not start on {volts:.1f} V"
    if KICK_MS < MOTOR_STARTS_MS:
        yield f"the motor may not start in {KICK_MS} ms"
    if (volts := motor_v(settings.motor_strength, start=False)) > QUIET_V:
        yield f"the motor is loud on {volts:.1f} V"
    if starting_vsys_v(settings) < LEAST_VSYS_V:
        yield "tired cells cannot start the motor"
    if days_asleep() < LEAST_DAYS:
        yield f"asleep, the cells last only {days_asleep():.1f} days"


def _from_cells_ma(rail_ma: float, efficiency: float) -> float:
    watts = RAIL_V * rail_ma / 1000 / efficiency
    return 1000 * (watts / _vsys_v(CELLS_V, FUSE_OHMS, watts) + CELLS_V / (OHMS["R8"] + OHMS["R9"]))


def _vsys_v(cells_v: float, ohms: float, watts: float) -> float:
    """Solves V (E - V) / R = P. It is 0 if the cells cannot give so much."""
    volts = cells_v - DIODE_V
    spare = volts**2 - 4 * ohms * watts
    return (volts + sqrt(spare)) / 2 if spare >= 0 else 0
