"""Calls from a test to an object in another process, as lines of JSON on its standard streams."""

import asyncio
import json
import sys


def call(process, name, *args, **keywords):
    process.stdin.write(json.dumps([name, args, keywords]).encode() + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())


async def answer_calls(target):
    """Until standard input ends."""
    calls = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(calls)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    async for line in calls:
        name, args, keywords = json.loads(line)
        print(json.dumps(getattr(target, name)(*args, **keywords)), flush=True)
