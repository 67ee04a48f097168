"""What differs from one handset to the next: handset.json, and the key in handset.key."""

import json
import os
from binascii import hexlify, unhexlify

from kemps_core.protocol.channel import KEY_SIZE
from kemps_core.protocol.messages import NAME_SIZE
from kemps_handset import boards
from kemps_handset.boards import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SETTINGS_FILE = "handset.json"
KEY_FILE = "handset.key"
LANGUAGE_FILE = "handset.language"
FORMAT_VERSION = 1
MAX_FILE_SIZE = 2048
KICK_MS, KICK_PERCENT = 40, 100  # the motor starts on this, and goes on at `motor_strength`
DISPLAY_ADDRESSES = range(0x70, 0x78)
_MAX_BRACKETS = 32
_OLED = "; an OLED needs no setting"
_BOM = b"\xef\xbb\xbf"

_CHOICES = {
    "display": ("adafruit", "sparkfun"),
    "led_order": ("grb", "rgb", "grbw"),
}
_RANGES = {
    "brightness": (0, 15),
    "led_brightness": (1, 100),
    "motor_strength": (0, 100),
}


class HandsetSettings:
    """A bad setting keeps its default and is listed in `errors`, so the display can tell of it."""

    def __init__(self, data: bytes = b"", board: "Board | None" = None) -> None:
        self.board = board = board or boards.known()[0]
        self.version = FORMAT_VERSION
        self.name = ""
        self.pins = dict(board.pins)
        self.display = "adafruit"
        self.display_address = 0x70
        self.character_order = [1, 2, 3, 4]
        self.brightness = 4
        self.led_order = "grb"
        self.led_brightness = 12
        self.motor_strength = 80
        self.errors: list[str] = []
        try:
            fields = parse(data)
        except ValueError as error:
            self.errors.append(f"{SETTINGS_FILE}: {error}")
            return
        for key in sorted(fields):
            try:
                setattr(self, key, _checked(key, fields[key], board))
            except ValueError as error:
                self.errors.append(f"{key}: {error}")
        if self.errors:
            self.pins.update(_display_pins(fields.get("pins"), board))


def load() -> HandsetSettings:
    return HandsetSettings(_read(SETTINGS_FILE), boards.identify(os.uname().machine))


def load_key() -> "bytes | None":
    try:
        key = unhexlify(_read(KEY_FILE).strip())
    except ValueError:
        return None
    return key if len(key) == KEY_SIZE else None


def save_key(key: bytes) -> None:
    """A power cut leaves the old key or the new one."""
    with open(KEY_FILE + ".new", "wb") as file:
        file.write(hexlify(key))
    os.rename(KEY_FILE + ".new", KEY_FILE)


def load_language() -> str:
    """That of the last table, for what the handset says before it finds a hub."""
    language = _read(LANGUAGE_FILE)
    return language.decode() if language.isalpha() else "en"


def save_language(language: str) -> None:
    with open(LANGUAGE_FILE, "w") as file:
        file.write(language)


def parse(data: bytes) -> "dict[str, Any]":
    """What a settings file says, with its keys tidied and its values unchecked."""
    if len(data) > MAX_FILE_SIZE or data.count(b"[") + data.count(b"{") > _MAX_BRACKETS:
        raise ValueError(f"too large; keep it under {MAX_FILE_SIZE} bytes and flat")
    try:
        text = (data[len(_BOM) :] if data.startswith(_BOM) else data).decode()
    except ValueError:
        raise ValueError("not UTF-8 text; save it as UTF-8")
    try:
        fields = json.loads(text.strip() or "{}")
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object; check its quotes, commas and braces")
    fields = _tidied(fields)
    if isinstance(fields.get("pins"), dict):
        fields["pins"] = _tidied(fields["pins"])
    if _whole(fields.get("version")) > FORMAT_VERSION:
        raise ValueError("from a newer Kemps; update Kemps and run kemps flash")
    return fields


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_FILE_SIZE + 1)
    except OSError:
        return b""


def _tidied(fields: "dict[Any, Any]") -> "dict[str, Any]":
    tidied = {}
    for typed, value in fields.items():
        key = str(typed).strip().lower()  # MicroPython's JSON takes numbers as keys too
        if key in tidied:
            raise ValueError(f"{key} is given twice; remove one")
        tidied[key] = value
    return tidied


def _checked(key: str, value: object, board: Board) -> object:
    if key in _CHOICES:
        choice = value.strip().lower() if isinstance(value, str) else None
        if choice not in _CHOICES[key]:
            raise ValueError(
                "use " + " or ".join(_CHOICES[key]) + (_OLED if key == "display" else "")
            )
        return choice
    if key in _RANGES:
        low, high = _RANGES[key]
        number = _whole(value)
        if not low <= number <= high:
            raise ValueError(f"use a whole number from {low} to {high}")
        return number
    if key == "version":
        if _whole(value) != FORMAT_VERSION:
            raise ValueError(f"use {FORMAT_VERSION}")
        return FORMAT_VERSION
    if key == "name":
        return _checked_name(value)
    if key == "display_address":
        if _whole(value) not in DISPLAY_ADDRESSES:
            raise ValueError('use "0x70" to "0x77"' + _OLED)
        return _whole(value)
    if key == "character_order":
        order = [_whole(place) for place in value] if isinstance(value, list) else []
        if sorted(order) != [1, 2, 3, 4]:
            raise ValueError("list 1, 2, 3 and 4 once each")
        return order
    if key == "pins":
        return _checked_pins(value, board)
    raise ValueError("no such setting; check its spelling")


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError("use text in quotes")
    name = name.strip()
    # MicroPython leaves an escaped surrogate pair as it is, which is not UTF-8.
    if any(code < 32 or 0xD800 <= code < 0xE000 for code in map(ord, name)):
        raise ValueError("use printable characters")
    if len(name.encode()) > NAME_SIZE:
        raise ValueError(f"too long; use up to {NAME_SIZE} letters, or fewer outside A to Z")
    return name


def _checked_pins(changes: object, board: Board) -> "dict[str, int]":
    if not isinstance(changes, dict):
        raise ValueError('use an object such as {"motor": 16}')
    pins = dict(board.pins)
    for name, gpio in changes.items():
        if name not in pins:
            raise ValueError(f"no part is called {name}; use {' '.join(sorted(pins))}")
        if _whole(gpio) not in board.header_pins:
            raise ValueError(f"{name} needs a free GPIO: {_spans(sorted(board.header_pins))}")
        pins[name] = _whole(gpio)
    for gpio in sorted(pins.values()):
        users = sorted([name for name in pins if pins[name] == gpio])
        if len(users) > 1:
            raise ValueError(f"{' and '.join(users)} share GP{gpio}; move one")
    if pins["battery"] not in board.adc_pins:
        raise ValueError(f"battery needs an ADC pin: {_spans(sorted(board.adc_pins))}")
    if board.i2c_bus(pins["sda"], pins["scl"]) is None:
        raise ValueError("sda and scl are not an I2C pair; use an even GPIO and the next one")
    return pins


def _display_pins(changes: object, board: Board) -> "dict[str, int]":
    """A display that has been moved must still be reached, to tell of another pin's fault."""
    if not isinstance(changes, dict):
        return {}
    sda, scl = [_whole(changes.get(name, board.pins[name])) for name in ("sda", "scl")]
    free = sda in board.header_pins and scl in board.header_pins
    return {"sda": sda, "scl": scl} if free and board.i2c_bus(sda, scl) is not None else {}


def _spans(numbers: "list[int]") -> str:
    """Such as 0 to 22 or 26 to 28."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return " or ".join([f"{a} to {b}" if a < b else str(a) for a, b in zip(firsts, lasts)])


def _whole(value: object) -> int:
    """8, 8.0, "8" and "0x8" are all 8. What is no whole number is -1, which no setting takes."""
    text = str(value).strip().lower()
    try:
        if text.startswith("0x"):
            return int(text, 16)
        return int(text[:-2] if text.endswith(".0") else text, 10)
    except ValueError:
        return -1
