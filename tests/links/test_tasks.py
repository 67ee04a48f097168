import asyncio
from contextlib import suppress

from kemps.support import tasks


def test_a_task_that_swallows_its_cancellation_is_cancelled_again(monkeypatch):
    monkeypatch.setattr(tasks, "CANCEL_AGAIN_AFTER", 0.01)
    ran_on = []

    async def deaf():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(5)
        await asyncio.sleep(5)
        ran_on.append(True)

    async def run():
        async with tasks.Tasks() as group:
            group.start(deaf())

    asyncio.run(run())
    assert not ran_on
