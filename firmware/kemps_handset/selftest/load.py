"""What play costs this board, measured against a hub that it plays itself."""

import gc

from kemps_core.protocol import VERSION
from kemps_core.protocol.channel import KEY_SIZE, NONCE_SIZE, Channel
from kemps_core.protocol.lines import to_line
from kemps_core.protocol.messages import ID_SIZE, IN_HAND, Hello, Proof, View, encode
from kemps_core.protocol.ticks import since
from kemps_handset.boards import Board
from kemps_handset.drivers.clock import ticks
from kemps_handset.links.usb import UsbLink
from kemps_handset.logic.handset import Handset
from kemps_handset.logic.session import Credentials
from kemps_handset.selftest import Step, passed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# A second of play at the busiest that a computer usually sets, a connection event every 15 ms.
_VIEWS, _BEATS = 9, 75


def measure_load(board: Board) -> Step:
    key, handset_id, nonce = bytes(KEY_SIZE), bytes(ID_SIZE), bytes(NONCE_SIZE)
    handset = Handset(Credentials(handset_id, "", key), bytes)
    hub, usb = Channel(key, handset_id, nonce, nonce, hub=True), UsbLink(handset, board)
    for message in (Hello(VERSION, nonce, b"en"), Proof(hub.proof)):
        handset.receive(handset.cable, encode(message), ticks())
    line = to_line(hub.seal(encode(View(0, 0, IN_HAND, 20, b"88K3", bytes(4), 0))))

    def read_view() -> None:
        for byte in line:
            usb.feed(byte)

    view_us, view_bytes = _cost(read_view)
    handset.step(ticks())
    handset.cable.outgoing.clear()
    later = (ticks() + 100_000) % (1 << 30)
    beat_us, beat_bytes = _cost(lambda: handset.step(later))
    collect_us, _ = _cost(gc.collect)
    per_second = _VIEWS * view_bytes + _BEATS * beat_bytes
    return passed(
        "Load",
        f"A beat takes {beat_us / 1000:.1f} ms and {beat_bytes} bytes, and a view by cable "
        f"{view_us / 1000:.1f} ms and {view_bytes} bytes. A second of play takes "
        f"{(_VIEWS * view_us + _BEATS * beat_us) // 1000} ms and {per_second} bytes. A collection "
        f"takes {collect_us / 1000:.1f} ms, and {gc.mem_free() // 1024} KB are free.",
    )


def _cost(work: "Callable[[], object]") -> "tuple[int, int]":
    """In microseconds, and in bytes allocated."""
    gc.collect()
    before = gc.mem_alloc()
    started = ticks()
    work()
    took = since(started, ticks())
    return took, gc.mem_alloc() - before
