"""The parts of the rp2 port's `machine` that a handset uses, with their traps."""

import errno
import struct

import ffi
import world
from usb_port import port

_libc = ffi.open("libc.so.6")
_exit = _libc.func("v", "_exit", "i")
_setitimer = _libc.func("i", "setitimer", "iPp")

_RESET_STATUS = 75
_RADIO_PINS = world.config["radio_pins"]
_WATCHDOG_CTRL = {"RP2040": 0x40058000, "RP2350": 0x400D8000}[world.config["chip"]]
_CLEAR_ALIAS = 0x3000
_USB_SOF_RD = 0x50110000 + 0x48

_grounded = bytearray(30)
_pins = {}


class _Gpio:
    def __init__(self, gpio):
        self.gpio = gpio
        self.pwm = None
        self._pull = self._handler = self._level = None

    def value(self):
        if self._level is not None:
            return self._level
        # Without its pull-up an open input floats, and reads as pressed.
        return 1 if self._pull == Pin.PULL_UP and not _grounded[self.gpio] else 0

    def init(self, mode, pull=None, *, value=0):
        self._pull, self.pwm = pull, None
        self._level = value if mode == Pin.OUT else None
        if mode == Pin.OUT:
            world.report("output", self.gpio, value * 65535)

    def irq(self, handler=None, trigger=12, hard=False):
        if handler and not hard:
            world.report("misuse", "a soft pin interrupt is late, and dropped under bounce")
        self._handler, self._trigger = handler, trigger

    def edge(self, grounded):
        """No change of level means two edges so close that they raised one interrupt."""
        edges = Pin.IRQ_FALLING if grounded else Pin.IRQ_RISING
        if grounded == _grounded[self.gpio]:
            edges = Pin.IRQ_FALLING | Pin.IRQ_RISING
        _grounded[self.gpio] = grounded
        taken = self._handler and self._trigger & edges
        if taken and not world.hard_interrupt(self._handler, self):
            self._handler = None


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __new__(cls, gpio, mode=None, pull=None, *, value=0):
        if gpio in _RADIO_PINS or not 0 <= gpio < 30:
            raise ValueError("invalid pin")
        pin = _pins.setdefault(gpio, _Gpio(gpio))
        if mode is not None:
            pin.init(mode, pull, value=value)
        return pin


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        self._pin = pin
        pin.pwm = self
        self.duty_u16(duty_u16)

    def duty_u16(self, duty):
        self._duty = duty
        if self._pin.pwm is self:
            world.report("output", self._pin.gpio, duty)

    def deinit(self):
        """The counter only stops, so the pin stays as it was: at worst, high."""
        if self._duty:
            self.duty_u16(65535)


class ADC:
    def __init__(self, pin):
        if pin.gpio not in (26, 27, 28):
            raise ValueError("Pin doesn't have ADC capabilities")
        self._gpio = str(pin.gpio)

    def read_u16(self):
        reading = min(4095, world.config["millivolts"].get(self._gpio, 0) * 4096 // 3300)
        return reading << 4 | reading >> 8


class I2C:
    """A write holds the caller for as long as it holds the bus."""

    stuck = False  # SCL is held low
    cut_after = None  # the next write of more bytes than this ends there

    def __init__(self, bus, *, sda, scl, freq=400_000, timeout=50_000):
        if sda.gpio % 4 != 2 * bus or scl.gpio % 4 != 2 * bus + 1:
            raise ValueError("bad SDA or SCL pin")
        if freq > 400_000:
            world.report("misuse", "neither display is rated for a bus at", freq)
        self._wiring = [sda.gpio, scl.gpio]
        self._freq, self._timeout_us = freq, timeout

    def scan(self):
        display = world.config["display"]
        return display[2:] if display[:2] == self._wiring and not I2C.stuck else []

    def writeto(self, address, data):
        if I2C.stuck:
            # An empty write is made in software, which waits at its start and again at its stop.
            self._hold(self._timeout_us * (1 if data else 2))
            raise OSError(errno.ETIMEDOUT)
        if address not in self.scan():
            self._hold(self._time_us(0))
            raise OSError(errno.EIO if data else errno.ENODEV)
        sent = len(data)
        if I2C.cut_after is not None and I2C.cut_after < sent:
            sent, I2C.cut_after = I2C.cut_after, None
        if self._time_us(sent) > self._timeout_us:
            world.report("misuse", "a write outlasts the bus's time-out, with bytes:", sent)
        self._hold(self._time_us(sent))
        if sent:
            world.report("i2c", bytes(data)[:sent].hex())
        if sent < len(data):
            raise OSError(errno.EIO)
        return sent

    def _time_us(self, size):
        """A start, the address and each byte with its acknowledgement, and a stop."""
        return (9 * (1 + size) + 2) * 1_000_000 // self._freq

    def _hold(self, microseconds):
        world.spend(microseconds)
        world.report("bus_held", microseconds)


class Timer:
    ONE_SHOT, PERIODIC = 0, 1

    def __init__(self, timer_id=-1):
        if timer_id != -1:
            raise ValueError("Timer doesn't exist")

    def init(self, *, mode, period, callback, hard=False):
        if not hard:
            raise NotImplementedError("only hard timers are modelled")
        self.deinit()
        self._mode, self._period_us, self._callback = mode, period * 1000, callback
        world.schedule(world.now_us() + self._period_us, Timer._ring, self)

    def _ring(self):
        if world.hard_interrupt(self._callback, self) and self._mode == Timer.PERIODIC:
            world.schedule(world.now_us() + self._period_us, Timer._ring, self)

    def deinit(self):
        world.cancel(self)


class WDT:
    """The kernel's alarm, which ends this process even at the REPL. The board then reboots."""

    running = False
    due_us = 0

    def __init__(self, id=0, timeout=5000):
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        self._alarm = struct.pack("llll", 0, 0, timeout // 1000, timeout % 1000 * 1000)
        self._timeout_us = timeout * 1000
        WDT.running = True
        world.report("watchdog", "on")
        self.feed()

    def feed(self):
        if WDT.running:
            if not world.STEPPED:
                _setitimer(0, self._alarm, None)
            WDT.due_us = world.now_us() + world.skipped_us + self._timeout_us


class _Registers:
    def __getitem__(self, address):
        if address != _USB_SOF_RD:
            world.report("misuse", "read an unknown register at", hex(address))
        return port.frame_number()

    def __setitem__(self, address, value):
        if address != _WATCHDOG_CTRL + _CLEAR_ALIAS:
            world.report("misuse", "wrote to an unknown register at", hex(address))
        elif value & 1 << 30:
            WDT.running = False
            _setitimer(0, bytes(struct.calcsize("llll")), None)
            world.report("watchdog", "off")


mem32 = _Registers()


def unique_id():
    return bytes.fromhex(world.config["unique_id"])


def lightsleep(milliseconds):
    """As on a port where no pin's interrupt ends it early."""
    if world.radio_powered:
        world.report("misuse", "the radio's chip is still powered in a sleep")
    world.report("asleep")
    end = world.now_us() + milliseconds * 1000
    while (left := end - world.now_us()) > 0:
        world.idle(left)
    _bite_if_starved()


def reset():
    _exit(_RESET_STATUS)


def _bite_if_starved():
    """For when the test has skipped time, which the kernel's alarm knows nothing of."""
    if WDT.running and world.now_us() + world.skipped_us > WDT.due_us:
        reset()


def _contact(gpio, *edges):
    """`edges` are times by `now_us`, and whether the contact is then closed, in turn."""
    edge = Pin(int(gpio)).edge
    for index in range(0, len(edges), 2):
        world.schedule(int(edges[index]), edge, int(edges[index + 1]))


def _display(*wiring):
    world.config["display"] = [int(number) for number in wiring]


def _bus(fault, size=0):
    I2C.stuck = fault == "stuck"
    I2C.cut_after = int(size) if fault == "cut" else None


if world.config["watchdog"]:  # a soft reset does not stop it
    WDT(timeout=4000)
for _gpio in world.config["grounded"]:
    _grounded[_gpio] = 1
world.while_hung.append(_bite_if_starved)
world.commands.update(contact=_contact, display=_display, bus=_bus)
