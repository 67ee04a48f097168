"""An SSD1306 on a 128 by 64 module, from its datasheet, and an eye to read it."""

import functools
import random

from PIL import Image

from kemps.display import fonts, glass
from kemps.display.own_pages import own_pages
from kemps_core.protocol.page import COLUMN, HEIGHT, LARGE, MARKS_Y, WIDTH, four_characters
from tests.support.ht16k33 import UNREADABLE

_OWN_CODES = {"searching": "SCAN", "lost": "SCAN", "invited": "PAIR", "update": "UPDT"}

# The commands that take arguments: how many, and their values after a reset.
_REGISTERS = {
    0x20: (2,),  # addressing mode
    0x21: (0, 127),  # columns, outside page mode
    0x22: (0, 7),  # pages, likewise
    0x81: (0x7F,),  # contrast
    0x8D: (0x10,),  # charge pump
    0xA8: (63,),  # rows, less one
    0xD3: (0,),  # offset
    0xD5: (0x80,),  # clock
    0xD9: (0x22,),  # pre-charge
    0xDA: (0x12,),  # how the rows are wired
    0xDB: (0x20,),  # deselect level
}
_NO_OP, _STOP_SCROLLING = 0xE3, 0x2E


class Ssd1306:
    """`write` raises ValueError for what the datasheet forbids. Only page mode is modelled."""

    layout = "oled"

    def __init__(self):
        noise = random.Random(1306)  # it wakes up holding anything
        self.ram = [bytearray(noise.randbytes(WIDTH)) for _ in range(HEIGHT // 8)]
        self.registers = dict(_REGISTERS)
        self.on = self.all_lit = self.inverted = self.mirrored = self.flipped = False
        self.start_line = self.page = self.column = 0
        self._command = []  # one that lacks arguments waits for them, even across writes
        self._unwritten = {(page, x) for page in range(HEIGHT // 8) for x in range(WIDTH)}
        self.showed_noise = False

    def write(self, data):
        """A control byte says what follows, and whether that is one byte or all the rest."""
        while data:
            control, data = data[0], data[1:]
            if control & 0x3F:
                raise ValueError(f"{control:#x} is not an SSD1306's control byte")
            size = 1 if control & 0x80 else len(data)
            for byte in data[:size]:
                (self._store if control & 0x40 else self._obey)(byte)
            data = data[size:]
        self.showed_noise |= self.lit and bool(self._unwritten)

    @property
    def lit(self):
        """The module has no supply for its panel but the charge pump."""
        return self.on and self.registers[0x8D] == (0x14,)

    @property
    def contrast(self):
        return self.registers[0x81][0]

    @property
    def appearance(self):
        return self.lit and (b"".join(self.ram), self.contrast)

    def rows(self):
        """A byte for each pixel, as seen with the module's pins at the top."""
        if not self.lit:
            return [bytes(WIDTH)] * HEIGHT
        rows = []
        for common in range(HEIGHT):
            line = (common + self.start_line + self.registers[0xD3][0]) % HEIGHT
            shades = _shades(line % 8, self.inverted, self.all_lit)
            driven = common <= self.registers[0xA8][0]
            rows.append(bytes(self.ram[line // 8]).translate(shades) if driven else bytes(WIDTH))
        if self.registers[0xDA] != (0x12,):  # the panel's rows are wired to alternate sides
            rows = [rows[y // 2 + y % 2 * HEIGHT // 2] for y in range(HEIGHT)]
        # The glass is mounted upside down.
        return [row[::-1] for row in (rows if self.flipped else rows[::-1])]

    def picture(self):
        return Image.frombytes("L", (WIDTH, HEIGHT), b"".join(self.rows()))

    def shows(self, items):
        return self.picture().tobytes() == glass.picture(items).convert("L").tobytes()

    @property
    def text(self):
        """Four large characters, or the code that a display of segments has for an own page."""
        picture = self.picture()
        cells = (_cell(picture, x) for x in range(0, WIDTH, COLUMN))
        large = "".join(_characters().get(cell, UNREADABLE) for cell in cells)
        return _own_pages().get(_cell(picture, 0, WIDTH), large)

    def _store(self, byte):
        if self.registers[0x20] != (2,):
            raise ValueError("data for an SSD1306 that is not in page mode")
        # Mirroring affects only what is written afterwards.
        segment = WIDTH - 1 - self.column if self.mirrored else self.column
        self.ram[self.page][segment] = byte
        self._unwritten.discard((self.page, segment))
        self.column = (self.column + 1) % WIDTH

    def _obey(self, byte):
        self._command.append(byte)
        command, *arguments = self._command
        if len(arguments) < len(_REGISTERS.get(command, ())):
            return
        self._command = []
        if arguments:
            self.registers[command] = tuple(arguments)
        elif command <= 0x0F:
            self.column = self.column & 0x70 | command
        elif command <= 0x17:
            self.column = self.column & 0x0F | (command & 7) << 4
        elif 0x40 <= command <= 0x7F:
            self.start_line = command & 0x3F
        elif 0xB0 <= command <= 0xB7:
            self.page = command & 7
        elif command in (0xC0, 0xC8):
            self.flipped = command == 0xC8
        elif switch := _SWITCHES.get(command & ~1):
            setattr(self, switch, bool(command & 1))
        elif command not in (_NO_OP, _STOP_SCROLLING):
            raise ValueError(f"{command:#x} is not an SSD1306's command")


_SWITCHES = {0xA0: "mirrored", 0xA4: "all_lit", 0xA6: "inverted", 0xAE: "on"}


@functools.cache
def _shades(bit, inverted, all_lit):
    return bytes(255 * (all_lit or byte >> bit & 1 != inverted) for byte in range(256))


def _cell(picture, x, width=COLUMN):
    return picture.convert("L").crop((x, 0, x + width, MARKS_Y)).tobytes()


@functools.cache
def _characters():
    known = {_cell(glass.picture(four_characters(it)), 0): it for it in fonts.CHARACTERS[LARGE]}
    return known | {b"\xff" * COLUMN * MARKS_Y: "#"}


@functools.cache
def _own_pages():
    named = ((_OWN_CODES.get(name.split()[1]), items) for name, items in own_pages().items())
    return {_cell(glass.picture(items), 0, WIDTH): code for code, items in named if code}
