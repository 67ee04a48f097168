"""The case's parameters, in millimetres. Change one, then run ./scripts/hardware --without-kicad.

x and y are the board's (see pcb/layout.py). z is up from the board's front face, where the lid
also meets the base.
"""

from dataclasses import dataclass

from ..geometry import Point, Size
from ..pcb import layout
from ..pcb.layout import LENGTH, WIDTH

MIDDLE: Point = (0, LENGTH / 2)
PICO_THICKNESS = 1.0
DEBUG_SOCKET = 4.3  # JST's BM03B-SRSS-TB, which stands on each Pico that is sold with pins
STEM = 3.5  # a button's, across


@dataclass(frozen=True)
class Dimensions:
    # The printer.
    wall: float = 1.2
    fit: float = 0.3  # the gap on each side of anything that slides or drops in
    pilot: float = 2.6  # a hole in which an M3 screw cuts its own thread
    key_play: float = 0.3  # between a cap's flange and the lid
    grip: float = 0.1  # how far a rib is crushed by what it holds

    # The parts that you bought.
    button_height: float = layout.BUTTON.body[2]  # from the board to the top of the stem
    header: float = 2.5  # the plastic of the pins on which the Pico and the display stand
    on_pico: float = DEBUG_SOCKET  # the tallest thing on the Pico's own board
    display: Size = (*layout.OLED.body[:2], 2.7)  # its board, and its thickness with the glass
    holder: Size = layout.HOLDER_SIZE  # with its cells in
    motor_thickness: float = 3.0
    foam: float = 2.0  # two layers of tape
    usb_plug: Point = (12.0, 8.0)  # the width and height of its moulding

    # The hood. Its heights are from the board.
    hood_margin: float = 0.5  # between the pixels and a cheek, at the glass
    hood_spread: float = 0.12  # of each cheek, for each millimetre up
    hood_front: float = 45.6
    hood_prow: float = 1.8  # how much further a cheek reaches, above the thumbs
    hood_back: float = 76.0  # its inner face, at the lid
    hood_height: float = 48.0
    hood_lean: float = 9.0  # degrees
    card_inside: float = 29.2  # the hood of card stands on the board
    card_front: float = 46.0
    card_prow: float = 2.2

    # SIGNAL's paddle: a lever on two thin straps, at the bottom of a well.
    finger_y: float = 60.0
    hinge_y: float = 91.0
    strap: Size = (3.0, 10.0, 0.8)
    paddle_gap: float = 0.2  # between its post and the switch
    well: float = 17.0
    well_depth: float = 5.2

    @property
    def inside(self) -> Point:
        return WIDTH + 2 * self.fit, LENGTH + 2 * self.fit

    @property
    def headroom(self) -> float:
        """The underside of the lid. `floor` is an inner face too; `top` and `bottom` are outer."""
        return max(self.button_height + 2.8, self.header + PICO_THICKNESS + self.on_pico + 0.7)

    @property
    def top(self) -> float:
        return self.headroom + self.wall

    @property
    def floor(self) -> float:
        return -(layout.THICKNESS + self.foam + self.holder[2] + 0.4)

    @property
    def bottom(self) -> float:
        return self.floor - self.wall

    @property
    def glass(self) -> float:
        return self.header + self.display[2]

    @property
    def usb_z(self) -> float:
        return self.header + 2.3

    @property
    def hood_screw_head(self) -> float:
        return self.headroom - 1.2

    @property
    def door_screw(self) -> Point:
        return 0, 4.6
