"""Background tasks that end together."""

import asyncio
from collections.abc import Coroutine

# Python 3.11's wait_for swallows a cancellation that comes just as its result does.
CANCEL_AGAIN_AFTER = 10.0  # seconds, which is time enough to tidy up


class Tasks:
    """Unlike in a TaskGroup, one that fails stops no other, and a UserError passes unwrapped."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> "Tasks":
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.sleep(0)  # a task that is cancelled before its first step cleans nothing up
        ended = asyncio.gather(*self._running, return_exceptions=True)
        while not ended.done():
            for task in self._running:
                task.cancel()
            await asyncio.wait([ended], timeout=CANCEL_AGAIN_AFTER)

    def start(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)  # asyncio then reports a failure
