"""The hub's real links and switchboard, without a table, on a thread of their own."""

import asyncio
import threading
import time
from concurrent.futures import Future
from random import Random

from kemps.handsets.face import Face
from kemps.handsets.keyring import Keyring
from kemps.handsets.switchboard import Switchboard
from kemps.links import open_links
from kemps.timing.realtime import Realtime
from kemps_core.protocol.buttons import NAMES
from tests.support.waiting import PATIENCE, until


def offer_to_pair(board, codes_on_screen):
    """As its holder does: READY is held, the code is compared, and READY again agrees."""
    board.shows("PAIR")
    board.hold("ready")
    (code,) = until(codes_on_screen)
    board.shows(code)
    board.release("ready")
    board.press("ready", at=board.now + 0.1)
    return code


class Listener:
    def __init__(self, *, devices=(), required=False, lobby=False, adapter=None):
        self.presses = []
        self._options = {"devices": devices, "required": required, "adapter": adapter}
        self._lobby = lobby
        self._opened = Future()
        self._failures = []
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)

    def __enter__(self):
        self._thread.start()
        self._opened.result(PATIENCE)
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self._thread.is_alive():
            self._realtime.loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(PATIENCE)
        assert not self._thread.is_alive()
        assert not self._failures

    @property
    def notices(self):
        return " ".join([*self.switchboard.notices.current.values()])

    def remote(self, board):
        return self.switchboard.remotes.get(board.handset_id.hex())

    def link(self, board):
        """Its connection, while frames are getting through."""
        remote = self.remote(board)
        return remote.link if remote and remote.present else None

    def joined(self, board, instead_of=None):
        """Waits for a connection."""
        return until(lambda: (line := self.link(board)) is not instead_of and line)

    def pair(self, board):
        code = offer_to_pair(board, lambda: self.switchboard.pairing_codes)
        self._realtime.run_from_thread(lambda: self.switchboard.answer_pairing(code, admit=True))
        return self.joined(board)

    def buttons(self, board):
        ours = board.handset_id.hex()
        return [NAMES[press.button] for press in self.presses if press.handset == ours]

    def hears(self, board):
        """Checks that a press gets through, once."""
        before = self.buttons(board)
        board.press(button := NAMES[len(before) % 8])
        until(lambda: self.buttons(board) != before)
        assert self.buttons(board) == [*before, button]

    def show(self, board, *faces):
        self._realtime.run_from_thread(lambda: [self.remote(board).show(face) for face in faces])

    def show_page(self, board, items):
        self._realtime.run_from_thread(self.remote(board).show, Face(""), lambda: items)

    def buzz(self, board, pattern):
        self._realtime.run_from_thread(self.remote(board).buzz, pattern)

    def monotonic(self, hub_time):
        return time.monotonic() + (hub_time - self._realtime.now()) / 1e6

    async def _run(self):
        self._realtime = realtime = Realtime()
        realtime.loop.set_exception_handler(lambda _, failure: self._failures.append(failure))
        self._closing = asyncio.Event()
        self.switchboard = Switchboard(realtime.scheduler, Keyring.of_this_user(), Random(0))
        self.switchboard.pairing_open = self._lobby
        self.switchboard.on_press = self.presses.append
        try:
            async with open_links(realtime, self.switchboard, **self._options):
                self._opened.set_result(None)
                await self._closing.wait()
        except Exception as error:
            self._opened.set_exception(error)
