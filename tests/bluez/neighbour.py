"""Other programs on the same computer, as bleak's examples would have them.

python -m tests.bluez.neighbour scan          starts and stops scans, until it is ended
python -m tests.bluez.neighbour visit ADDRESS connects once, so that BlueZ remembers the services
"""

import asyncio
import contextlib
import random
import sys

from bleak import BleakClient, BleakError, BleakScanner


async def scan():
    chance = random.Random(1)
    while True:
        with contextlib.suppress(BleakError):
            async with asyncio.timeout(3), BleakScanner():
                await asyncio.sleep(chance.uniform(0.02, 0.1))
        await asyncio.sleep(chance.uniform(0.02, 0.1))


async def visit(address):
    async with BleakClient(address) as client:
        print(*(service.uuid for service in client.services))


if __name__ == "__main__":
    asyncio.run({"scan": scan, "visit": visit}[sys.argv[1]](*sys.argv[2:]))
