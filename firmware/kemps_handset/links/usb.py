"""The same frames over the USB serial port, which the REPL shares."""

import select
import sys

import machine

from kemps_core.protocol.lines import LONGEST, START, from_base64, to_line
from kemps_handset.boards import Board
from kemps_handset.drivers.clock import ticks
from kemps_handset.logic.handset import Handset

_MAX_READ = 128  # for each turn of the main loop, so that a flood cannot starve the buttons
_PATIENCE = 10  # turns of the main loop: too many for a millisecond, too few to fill the port
_FIFO = 256  # bytes on their way to the computer
CTRL_C = 3
_START, _END = START[0], ord("\n")


class UsbLink:
    def __init__(self, handset: Handset, board: Board) -> None:
        self.plugged_in = False  # to a computer, as of the latest `send`
        self._frame_register = board.usb_frame_number
        self._handset = handset
        self._byte = bytearray(1)
        self._line = memoryview(bytearray(LONGEST))
        self._length: int | None = None  # of the line so far; None between lines
        self._line_at = 0
        self._unsent = b""
        self._room = 0
        self._frame_number = 0
        self._patience = 0
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)

    def wait(self, timeout_ms: int) -> None:
        """Idles until there is input or the time is up. Interrupts and the radio run meanwhile."""
        _ready(self._readable, select.POLLIN, timeout_ms)

    def receive(self) -> None:
        for _ in range(_MAX_READ):
            if not _ready(self._readable, select.POLLIN):
                return
            sys.stdin.buffer.readinto(self._byte)
            self.feed(self._byte[0])

    def feed(self, byte: int) -> None:
        length = self._length
        if byte == _START:  # the whole line is here, but reading it takes milliseconds
            self._line_at, self._length = ticks(), 0
        elif byte == CTRL_C:  # it came while it was masked
            raise KeyboardInterrupt
        elif length is None:
            return
        elif byte == _END:
            self._length = None
            frame = from_base64(self._line[:length])
            if frame:
                self._handset.receive(self._handset.cable, frame, self._line_at)
                self._room = _FIFO if self._handset.cable.proven else 0
        elif length < LONGEST:
            self._line[length], self._length = byte, length + 1
        else:
            self._length = None

    def send(self) -> None:
        """A write that does not fit blocks for half a second, if nobody reads the open port.

        Polling promises room for one byte. A hub that speaks is also reading, and so promises the
        whole buffer. Frames that find the port full are dropped.
        """
        frames = self._handset.cable.outgoing
        self.plugged_in = self._hears_a_computer()
        while self.plugged_in and self._finish_line() and frames:
            self._unsent = to_line(frames.pop(0))
            self._handset.sent(ticks())
        frames.clear()

    def _finish_line(self) -> bool:
        while self._unsent and _ready(self._writable, select.POLLOUT):
            if len(self._unsent) <= self._room:
                now, self._unsent = self._unsent, b""
            else:
                now, self._unsent = self._unsent[:1], self._unsent[1:]
            self._room = max(0, self._room - len(now))
            sys.stdout.buffer.write(now)
        return not self._unsent

    def close(self) -> None:
        """The port stays open for the REPL."""

    def _hears_a_computer(self) -> bool:
        """A port that was unplugged while open polls as writable, yet every write blocks."""
        number = machine.mem32[self._frame_register]
        self._patience = _PATIENCE if number != self._frame_number else max(0, self._patience - 1)
        self._frame_number = number
        return self._patience > 0


def _ready(poller: "select.poll", event: int, timeout_ms: int = 0) -> bool:
    for entry in poller.ipoll(timeout_ms):  # unlike poll(), this allocates nothing
        return entry[1] & event != 0
    return False
