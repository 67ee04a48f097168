"""What the stand-ins share: the crystal, the interrupts, and the socket to tests/support/board.py.

This folder runs on MicroPython. Interrupts are taken whenever the firmware reads the clock or
waits, with the clock pinned at the moment they were due, so a busy computer cannot move a stamp.

A stepped board (tests/support/stepped.py) has a clock of its own instead of the computer's. It
moves only while the firmware waits or holds the bus, and only as far as the test has allowed.
"""

import errno
import gc
import json
import sys

import micropython
import uos
import uselect
import utime

_TIME_OUT_US = 15_000_000  # how long BTstack waits for a radio that does not answer

config = json.loads(uos.getenv("BOARD"))  # an argument could hold only 255 bytes
commands = {}  # what the test can ask for, by name
while_hung = []  # what goes on in hardware when the firmware has stopped
STEPPED = config["stepped"]

_stepped_us = _allowed_us = 0
# Otherwise it is the computer's monotonic clock, which the test reads too.
now_us = (lambda: _stepped_us) if STEPPED else utime.ticks_us

_control = open(config["control"], "r+b")  # noqa: SIM115
_sockets = uselect.poll()
_sockets_and_usb = uselect.poll()
_sockets_and_usb.register(sys.stdin, uselect.POLLIN)
_usb = uselect.poll()
_usb.register(sys.stdin, uselect.POLLIN)
_readers = {}
_due = []  # (time by now_us, action, argument), soonest first
_faults = config["faults"]

_powered_at = now_us()
skipped_us = 0
ctrl_c_masked = False
bluetooth_active = radio_powered = False
_read_at = 0
_pinned_at = None
_interrupted = False
_heap_locked = False


def uptime_us():
    global _read_at
    if _pinned_at is None:
        _read_at = take_interrupts()
    elapsed = (_pinned_at or _read_at) - _powered_at
    return elapsed + elapsed * config["drift_ppm"] // 1_000_000 + skipped_us


def report(what, a="", b=""):
    if _heap_locked:  # the device does this in C, so it is not the firmware's allocation
        micropython.heap_unlock()
    _control.write(f"{what} {a} {b}\n")
    if _heap_locked:
        micropython.heap_lock()


def watch(stream, reader):
    _readers[id(stream)] = reader
    _sockets.register(stream, uselect.POLLIN)
    _sockets_and_usb.register(stream, uselect.POLLIN)


def schedule(at, action, argument=None):
    """Nothing can happen before a time that the firmware has already read."""
    at = max(at, _read_at)
    index = len(_due)
    while index and _due[index - 1][0] > at:
        index -= 1
    _due.insert(index, (at, action, argument))


def cancel(argument):
    _due[:] = [entry for entry in _due if entry[2] is not argument]


def take_interrupts():
    """Returns the time, by `now_us`, up to which all have been taken."""
    global _interrupted, _pinned_at
    now = now_us()
    if _interrupted:
        return now
    _interrupted = True
    try:
        while _read_one():
            pass
        while _due and _due[0][0] <= now:
            _pinned_at, action, argument = _due.pop(0)
            action(argument)
    finally:
        _interrupted, _pinned_at = False, None
    return now


def idle(longest_us, usb=False):
    """Sleeps until the next interrupt, or input on USB, at the latest."""
    if _due:
        longest_us = min(longest_us, _due[0][0] - now_us())
    if STEPPED:
        spend(0 if usb and _usb.poll(0) else max(0, longest_us))
        return
    (_sockets_and_usb if usb else _sockets).ipoll(max(0, (longest_us + 999) // 1000))
    take_interrupts()


def spend(microseconds):
    """The firmware is held up for so long. Interrupts are not."""
    global _stepped_us
    if not STEPPED:
        utime.sleep_us(microseconds)
        return
    _stepped_us += microseconds
    take_interrupts()
    if _stepped_us >= _allowed_us:
        report("paused", _stepped_us)
        while _stepped_us >= _allowed_us:
            _obey()


def hard_interrupt(handler, source):
    """Returns False if the handler raised, which on the device disables it."""
    global _heap_locked
    failure = None
    _heap_locked = True
    micropython.heap_lock()
    try:
        handler(source)
    except BaseException as error:
        failure = error
    micropython.heap_unlock()
    _heap_locked = False
    if failure:
        handler_failed(failure)
    return not failure


def handler_failed(error):
    print("Uncaught exception in IRQ callback handler")
    sys.print_exception(error)
    report("misuse", "an interrupt handler raised", repr(error))


def may_fail(place):
    """Where a test can make the board hang or raise, once."""
    fault = _faults.pop(place, None)
    since = uptime_us() if fault else 0
    while fault == "hang" or (fault == "time-out" and uptime_us() - since < _TIME_OUT_US):
        idle(100_000)
        for check in while_hung:
            check()
    if fault == "time-out":
        raise OSError(errno.ETIMEDOUT)
    if fault == "no-memory":
        micropython.heap_lock()
        raise MemoryError
    if fault == "ctrl-c":
        if place == "active" and not ctrl_c_masked:
            report("misuse", "a Ctrl-C while the radio starts wedges it")
        return _ctrl_c()
    if fault:
        raise RuntimeError("planted") if fault == "crash" else OSError(int(fault))
    return None


def _read_one():
    for stream, _ in _sockets.ipoll(0):
        _readers[id(stream)]()
        return True
    return False


def _obey():
    words = _control.readline().decode().split()
    if not words:
        sys.exit()  # the test has gone
    commands[words[0]](*words[1:])


def _skip(microseconds):
    global skipped_us
    skipped = int(microseconds)
    skipped_us += skipped
    _due[:] = [(at - skipped, action, argument) for at, action, argument in _due]
    report("skipped")


def _run_until(microseconds):
    global _allowed_us
    _allowed_us = int(microseconds)


def _ctrl_c():
    if not ctrl_c_masked:
        raise KeyboardInterrupt
    report("masked")  # so it is a byte like any other


def _measure_heap():
    gc.collect()
    report("heap", gc.mem_alloc())


commands.update(skip=_skip, ctrl_c=_ctrl_c, heap=_measure_heap, fail=_faults.__setitem__)
commands.update(run_until=_run_until)
watch(_control, _obey)
