"""What each part of the board is, and where it goes.

The origin is the middle of the near edge. x runs to the player's right and y away from the player,
on both sides of the board.

Two thumbs work the near half. From far to near come the display, the H row that gives its cards,
the LEDs, the R row that they belong to, and READY. The calls flank the display: in reach, but
where no thumb passes on its way to another button. The gap between the display and the H row is
for the hood's cheeks. The antenna is at the far end, clear of the hands and of the cells, which
lie behind the near half. SIGNAL is on the back.
"""

from dataclasses import dataclass

from ..circuit import BUTTONS, CALLS, HAND, LED_CAPACITORS, LEDS, ROW, VALUES
from ..geometry import Point, Size, moved, turned

WIDTH, LENGTH, THICKNESS, CORNER = 66.0, 100.0, 1.6, 4.0
COLUMNS = (-19.05, -6.35, 6.35, 19.05)


@dataclass(frozen=True)
class Package:
    symbol: str
    footprint: str
    body: Size
    centre: Point = (0, 0)  # of the body, from the footprint's origin


RESISTOR = Package(
    "Device:R", "Resistor_SMD:R_1206_3216Metric_Pad1.30x1.75mm_HandSolder", (3.2, 1.6, 0.7)
)
CAPACITOR = Package(
    "Device:C", "Capacitor_SMD:C_1206_3216Metric_Pad1.33x1.80mm_HandSolder", (3.2, 1.6, 1.8)
)
DIODE = Package("Device:D_Schottky", "Diode_SMD:D_SMA", (4.4, 2.7, 2.4))
TRANSISTOR = Package(
    "Transistor_BJT:MMBT2222A", "Package_TO_SOT_SMD:SOT-23_Handsoldering", (1.4, 3, 1.2)
)
FUSE = Package("Device:Polyfuse", "kemps:PTC_1812_HandSolder", (4.6, 3.3, 0.9))
LED = Package("LED:WS2812B", "kemps:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm_HandSolder", (5, 5, 1.6))
BUTTON = Package(
    "Switch:SW_Push", "Button_Switch_THT:SW_TH_Tactile_Omron_B3F-102x", (6, 6, 5), (3.25, -2.25)
)
SOFT_BUTTON = Package("Switch:SW_Push", "kemps:SW_Alps_SKPM_HandSolder", (6, 5.9, 5))
SLIDE_SWITCH = Package(
    "Switch:SW_SPDT",
    "Button_Switch_THT:SW_Slide_SPDT_Angled_CK_OS102011MA1Q",
    (8.6, 4.4, 4.7),
    (2, 0),
)
PICO = Package(
    "MCU_Module:RaspberryPi_Pico_W",
    "Module:RaspberryPi_Pico_Common_THT",
    (21, 51, 3.5),
    (8.89, -24.13),
)
OLED = Package("kemps:OLED", "kemps:OLED_0.96in_I2C", (27.3, 27.8, 3.7), (0, -12.46))
JUMPER = Package(
    "Jumper:SolderJumper_3_Open",
    "Jumper:SolderJumper-3_P1.3mm_Open_Pad1.0x1.5mm",
    (3.6, 1.5, 0.6),
)
MOTOR_LEADS = Package(
    "Motor:Motor_DC",
    "Connector_PinHeader_2.54mm:PinHeader_1x02_P2.54mm_Vertical",
    (1.7, 4.2, 1.5),
    (0, -1.27),
)
CELL_LEADS = Package("Device:Battery", "kemps:Leads_1x02_P5.08mm", (2.4, 7.5, 1.5))
HOLE = Package("Mechanical:MountingHole", "MountingHole:MountingHole_3.2mm_M3", (3.2, 3.2, 0))


@dataclass(frozen=True)
class Part:
    package: Package
    at: Point  # the middle of its body
    turn: float = 0  # anticlockwise, seen from the front
    back: bool = False

    @property
    def origin(self) -> Point:
        x, y = turned(self.package.centre, self.turn)
        return moved(self.at, (-x, -y))

    @property
    def size(self) -> Point:
        x, y = turned(self.package.body[:2], self.turn)
        return abs(x), abs(y)


PARTS = {
    "U1": Part(PICO, (-5.08, 88.265), 90),
    "DISPLAY": Part(OLED, (0, 62.47)),
    "STOP": Part(BUTTON, (-25.4, 53.6)),
    "KEMPS": Part(BUTTON, (25.4, 53.6)),
    **{name: Part(BUTTON, (x, 37.755)) for name, x in zip(HAND, COLUMNS, strict=True)},
    **{name: Part(LED, (x, 29.21), 180) for name, x in zip(LEDS, COLUMNS, strict=True)},
    **{name: Part(BUTTON, (x, 20.61)) for name, x in zip(ROW, COLUMNS, strict=True)},
    "READY": Part(BUTTON, (0, 8.55)),
    "SIGNAL": Part(SOFT_BUTTON, (0, 67.31), back=True),
    **{
        name: Part(CAPACITOR, (x + 6.35, 29.21), 90)
        for name, x in zip(LED_CAPACITORS, COLUMNS, strict=True)
    },
    "R5": Part(RESISTOR, (-25.4, 29.21), 270),
    # From the cells to VSYS, up the left edge.
    "CELLS": Part(CELL_LEADS, (-29.845, 13.97), 180),
    "F1": Part(FUSE, (-20.32, 11.43)),
    "POWER": Part(SLIDE_SWITCH, (-17.145, 3.175)),
    "D1": Part(DIODE, (-28.575, 45.72)),
    "C3": Part(CAPACITOR, (-21.59, 74.295)),
    "R8": Part(RESISTOR, (-28.575, 40.64), 180),
    "R9": Part(RESISTOR, (-28.575, 36.195)),
    # The motor's driver, up the right edge.
    "R6": Part(RESISTOR, (29.21, 46.355)),
    "R7": Part(RESISTOR, (29.21, 41.91), 180),
    "Q1": Part(TRANSISTOR, (29.21, 36.195)),
    "D2": Part(DIODE, (21.59, 63.5)),
    "C1": Part(CAPACITOR, (21.59, 69.215)),
    "C2": Part(CAPACITOR, (21.59, 74.295)),
    "MOTOR": Part(MOTOR_LEADS, (29.21, 64.77)),
    "JP1": Part(JUMPER, (-22.225, 67.945)),
    "JP2": Part(JUMPER, (-22.225, 62.23)),
    "MH1": Part(HOLE, (-29, 4)),
    "MH2": Part(HOLE, (29, 4)),
    "MH3": Part(HOLE, (-29, 72)),
    "MH4": Part(HOLE, (29, 72)),
}
HOLES = [part.at for part in PARTS.values() if part.package == HOLE]
FRONT_KEYS = (*HAND, *ROW, "READY", *CALLS)

# KiCad wants a letter code and a number where the rest of the project has a name.
REFERENCES = (
    {name: name for name in PARTS}
    | {name: f"SW{n}" for n, name in enumerate((*BUTTONS, "POWER"), start=1)}
    | {"DISPLAY": "DS1", "MOTOR": "M1", "CELLS": "BT1"}
)

# OLED modules are sold with their first two pins in either order. So each of those pins goes to
# the middle of a jumper, which the builder bridges to one side or the other.
JUMPERS = {"JP1": "DISPLAY.1", "JP2": "DISPLAY.2"}
JUMPER_SIDES = {"GND": "1", "VCC": "3"}
DISPLAY_ORDERS = (("GND", "VCC"), ("VCC", "GND"))

SCREEN: Point = (0, PARTS["DISPLAY"].origin[1] - 10.36)  # the middle of the pixels
SCREEN_SIZE: Point = (21.74, 10.86)
BOOTSEL = moved(PARTS["U1"].at, (-13.5, -3.5))
ANTENNA = moved(PARTS["U1"].at, (21, 0))
ANTENNA_SIZE: Point = (9, 14.2)
# No copper under the antenna, nor from there to the edges. The Pico's own pins stay reachable.
KEEP_OUT: list[tuple[Point, Point]] = [((21, 88.265), (20, 14.6)), ((26.8, 88.75), (12.4, 22.5))]

# These are stuck to the back with foam tape.
HOLDER: Point = (0, 29)
HOLDER_SIZE: Size = (52.7, 37.5, 13)
MOTOR: Point = (14.5, 55)
MOTOR_DIAMETER = 10.0


def value(name: str) -> str:
    if PARTS[name].package == HOLE:
        return "M3"
    jumpers = {jumper: f"pin {pin[-1]}" for jumper, pin in JUMPERS.items()}
    return (VALUES | jumpers | {"U1": "Pico 2 W"}).get(name, name)
