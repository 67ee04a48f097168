"""The bytes that the firmware allocates in a second of play. This file runs on MicroPython.

    micropython allocations.py ble|usb INTERVAL_US FOLDER...

The folders hold the firmware. Its whole main loop runs, once a millisecond, on
parts that allocate only what a Pico's would. Each second brings nine views, a press and a new hand.
"""

import gc
import os
import sys

LINK, INTERVAL = sys.argv[1], int(sys.argv[2])
sys.path[:] = sys.argv[3:]
KEY = bytes(16)
WARM_UP, SECONDS = 6, 10
OLED = 0x3C


class World:
    now = 0
    lines = b""
    read = 0
    frame = on_event = None
    before = 0


def nothing(a=None, b=None):
    return 0


def seldom(*_, **__):
    """This one allocates, for its arguments."""


class Part:
    """Pins, timers, the bus and the LEDs."""

    IN = OUT = PULL_UP = IRQ_FALLING = IRQ_RISING = PERIODIC = ONE_SHOT = 0

    def __init__(self, *_, **__):
        self.level = 1

    def irq(self, handler, *_, **__):
        pins.append((self, handler))

    def value(self):
        return self.level

    def writeto(self, address, data):
        if address != OLED:
            raise OSError(5)

    def __getitem__(self, address):
        return World.now // 1000 * (LINK == "usb")

    def __setitem__(self, index, value):
        pass

    init = seldom
    deinit = feed = duty_u16 = read_u16 = write = nothing


class Radio:
    def irq(self, handler):
        World.on_event = handler

    def gatts_register_services(self, services):
        return ((1, 2),)

    def gatts_read(self, handle):
        return bytes(World.frame)

    def gatts_notify(self, connection, handle, frame):
        pass

    active = config = gatts_set_buffer = gap_advertise = seldom


class Port:
    def __init__(self):
        self.buffer = self

    def read(self, size):
        World.read += 1
        return World.lines[World.read - 1 : World.read]

    def readinto(self, buffer):
        buffer[0] = World.lines[World.read]
        World.read += 1

    write = nothing


class Poll:
    def register(self, port, event):
        self.event, self.ready = event, ((port, event),)

    def ipoll(self, timeout_ms):
        if timeout_ms:
            pass_a_millisecond()
        return self.ready if self.event == 4 or World.read < len(World.lines) else ()


def module(name, **contents):
    sys.modules[name] = type(name, (), contents)


pins = []
module("machine", mem32=Part(), unique_id=lambda: b"id", reset=sys.exit)
for name in ("Pin", "Timer", "PWM", "ADC", "I2C", "WDT"):
    setattr(sys.modules["machine"], name, Part)
module("neopixel", NeoPixel=Part)
module("bluetooth", BLE=Radio, UUID=lambda text: bytes(16))
module("select", poll=Poll, POLLIN=1, POLLOUT=4)
module("time", ticks_us=lambda: World.now, sleep_ms=nothing)
chip = type("uname", (), {"machine": "Raspberry Pi Pico W with RP2040"})
module("os", urandom=bytes, listdir=os.listdir, uname=lambda: chip)
module("micropython", alloc_emergency_exception_buf=nothing, kbd_intr=nothing)
module(
    "sys",
    stdin=Port(),
    stdout=Port(),
    print_exception=sys.print_exception,
    implementation=sys.implementation,
)

from kemps_core.protocol import messages  # noqa: E402
from kemps_core.protocol.channel import Channel  # noqa: E402
from kemps_core.protocol.lines import to_line  # noqa: E402
from kemps_handset import app, settings  # noqa: E402


def script():
    """What the hub says, by the millisecond."""
    hub = Channel(KEY, app.handset_id(), bytes(8), bytes(8), hub=True)
    said = {10: messages.Hello(2, bytes(8), b"en"), 20: messages.Proof(hub.proof)}
    said = {ms: messages.encode(message) for ms, message in said.items()}
    for second in range(WARM_UP + SECONDS):
        for ninth in range(9):
            text = (b"88K3", b"8QK3")[second % 2]
            beat_ms = max(21, INTERVAL // 2000)
            message = messages.View(ninth, second + (ninth > 4), 2, beat_ms, text, bytes(4), 0)
            if ninth == 1 and LINK == "ble":
                message = messages.Aim(ninth, 0, INTERVAL, 2000, 500)
            said[1000 * second + 110 * ninth + 50] = hub.seal(messages.encode(message))
    carried = to_line if LINK == "usb" else bytearray
    return {ms: carried(frame) for ms, frame in said.items()}


def pass_a_millisecond():
    World.now += 1000
    ms = World.now // 1000
    if ms == 1 and LINK == "ble":
        World.on_event(1, (64,))
    if ms in SCRIPT and LINK == "usb":
        World.lines, World.read = SCRIPT[ms], 0
    elif ms in SCRIPT:
        World.frame = SCRIPT[ms]
        World.on_event(3, (64, 1))
    if ms % 1000 in (500, 560):
        pin, handler = pins[0]
        pin.level ^= 1
        handler(pin)
    if ms == 1000 * WARM_UP:
        gc.collect()
        gc.disable()
        World.before = gc.mem_alloc()
    if ms == 1000 * (WARM_UP + SECONDS):
        print((gc.mem_alloc() - World.before) // SECONDS)
        sys.exit()


SCRIPT = script()
settings.load_key = lambda: KEY
app.run()
