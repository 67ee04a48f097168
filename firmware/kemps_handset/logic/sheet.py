"""The hub's page, as far as it has come."""

from kemps_core.protocol.messages import Draw, More
from kemps_core.protocol.page import MAX_ITEMS, VEILED, split
from kemps_core.protocol.ticks import since

_LONGEST_VEIL_US = 1_000_000


class Sheet:
    """The hub sends only what changes, so after a lost frame nothing counts but a whole page."""

    def __init__(self) -> None:
        self.shown: tuple[bytes, ...] = ()
        self.whole = False
        self._items: list[bytes] = []
        self._veiled: dict[bytes, int] = {}  # until when
        self._unveil_at = 0
        self._unfinished = b""

    def receive(self, message: "Draw | More") -> None:
        if isinstance(message, Draw):
            self.whole = self.whole or not message.keep
            if self.whole:
                self._keep(message.keep)
                self._unveil_at = message.unveil_at
        if self.whole:
            items, self._unfinished = split(self._unfinished + message.data)
            for item in items[: MAX_ITEMS - len(self._items)]:
                self._items.append(item)
                if item[4] & VEILED:
                    self._veiled[item] = self._unveil_at
            self._show()

    def clear(self) -> None:
        self.whole = False
        self._keep(0)
        self.shown = ()

    def unveil(self, now: int) -> int:
        """Returns the time to the next unveiling, or 0 if nothing waits."""
        soonest = 0
        if self._veiled:
            for item in list(self._veiled):
                left = since(now, self._veiled[item])
                if 0 < left <= _LONGEST_VEIL_US:
                    soonest = min(soonest or left, left)
                else:
                    del self._veiled[item]
                    self._show()
        return soonest

    def _keep(self, bits: int) -> None:
        self._items = [item for index, item in enumerate(self._items) if bits >> index & 1]
        self._veiled = {item: at for item, at in self._veiled.items() if item in self._items}
        self._unfinished = b""

    def _show(self) -> None:
        self.shown = tuple([item for item in self._items if item not in self._veiled])
