"""The least that a hub could cost: bleak hears the connected handsets, and each frame is unsealed.

Nothing less can tell a press from a beat. It has no key, so a beat of its own stands in for each.
Prints the frames a second, and its share of a core.
"""

import asyncio
import os
import sys
import time

from bleak import BleakAdapter, BleakClient
from cryptography.hazmat.primitives.ciphers.aead import AESCCM

from kemps_core.protocol import SERVICE_UUID, TO_HUB_UUID, messages


async def listen(seconds):
    cipher, nonce, frames = AESCCM(bytes(16), 4), bytes(13), []
    beat = cipher.encrypt(nonce, messages.encode(messages.Beat(0, 0, 0, 0, 0, 0, 0)), None)

    def hear(_characteristic, _frame):
        frames.append(messages.decode(cipher.decrypt(nonce, beat, None), messages.SEALED))

    adapter = await BleakAdapter.get()
    clients = [*map(BleakClient, await adapter.get_connected_devices([SERVICE_UUID]))]
    for client in clients:
        await client.connect()
        await client.start_notify(TO_HUB_UUID, hear)
    frames.clear()
    before = time.process_time()
    await asyncio.sleep(seconds)
    print(len(frames) / seconds, (time.process_time() - before) / seconds, flush=True)
    os._exit(0)  # or bleak would hang up on the hub's handsets


if __name__ == "__main__":
    asyncio.run(listen(float(sys.argv[1])))
