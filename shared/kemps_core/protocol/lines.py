"""Frames on a serial cable: one to a line, as `~` and base64.

Text keeps Ctrl-C off the wire, so mpremote can still use it to get in.
"""

from binascii import a2b_base64, b2a_base64

from kemps_core.protocol import LONGEST_FRAME

START = b"~"
LONGEST = (LONGEST_FRAME + 2) // 3 * 4 + 1  # after the start: the base64 and a carriage return


def to_line(frame: bytes) -> bytes:
    return START + b2a_base64(frame)


def from_base64(text: "bytes | memoryview") -> "bytes | None":
    """The frame in what stands between a line's start and its newline, if there is one."""
    try:
        frame = a2b_base64(text)  # type: ignore[arg-type, unused-ignore]  # any buffer will do
    except ValueError:
        return None
    return frame if len(text) <= LONGEST and 0 < len(frame) <= LONGEST_FRAME else None


class LineReader:
    """Skips whatever is not a frame: boot messages, noise, a line cut short."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> "list[bytes]":
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[-LONGEST - 1 :]
        frames = []
        for line in lines:
            start = line.rfind(START)
            frame = from_base64(line[start + 1 :]) if start >= 0 else None
            if frame:
                frames.append(frame)
        return frames
