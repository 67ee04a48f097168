"""The four kinds of link, by how each behaves. Code asks for the behaviour, never for the name."""

from dataclasses import dataclass

from kemps.api.view import LinkName
from kemps.timing.scheduler import MS


@dataclass(frozen=True)
class LinkKind:
    name: LinkName
    stamp_error: int  # an interrupt's latency, or a browser's coarsened clock
    touch_lag: int = 0  # a press may be reported this long after its stamp
    on_a_board: bool = False  # it takes time to seal a frame, and may turn up on the air
    on_the_air: bool = False  # frames cross at connection events, and anyone in range can join
    instant: bool = False  # it answers at once, so it is asked, and keeps quiet otherwise
    in_a_browser: bool = False  # so one person can open any number


BLE = LinkKind("ble", stamp_error=150, on_a_board=True, on_the_air=True)
USB = LinkKind("usb", stamp_error=150, on_a_board=True)
PHONE = LinkKind("phone", stamp_error=MS, touch_lag=50 * MS, in_a_browser=True)
VIRTUAL = LinkKind("virtual", stamp_error=0, instant=True)
