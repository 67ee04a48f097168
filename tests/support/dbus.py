"""A D-Bus of a test's own, in a folder whose path is short enough for a socket."""

import asyncio
import shutil
import subprocess

from tests.support import conda

# A guest's bluetoothd says that it is root, and comes by our socket. Only we can enter the folder.
_CONFIG = """<busconfig>
  <listen>{bus}</listen>
  <auth>EXTERNAL</auth>
  <auth>ANONYMOUS</auth><allow_anonymous/>
  <policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>"""


def address(folder):
    return f"unix:path={folder}/bus"


def start(folder):
    """Gives the daemon's process, once it is listening."""
    (folder / "bus.conf").write_text(_CONFIG.format(bus=address(folder)))
    program = shutil.which("dbus-daemon") or conda.program("dbus-daemon", "dbus")
    daemon = subprocess.Popen(
        [program, "--config-file", folder / "bus.conf", "--nofork", "--print-address"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with daemon.stdout as listening:
        assert listening.readline()
    return daemon


def ask(bus, *message, **keywords):
    """The first value of the reply to a `dbus_fast.Message`, or None for an error."""
    from dbus_fast import Message, MessageType, unpack_variants
    from dbus_fast.aio import MessageBus

    async def call():
        connection = await MessageBus(bus).connect()
        try:
            return await connection.call(Message(*message, **keywords))
        finally:
            connection.disconnect()
            await connection.wait_for_disconnect()

    reply = asyncio.run(call())
    answered = reply.message_type is MessageType.METHOD_RETURN and reply.body
    return unpack_variants(reply.body[0]) if answered else None


def set_flag(bus, service, path, interface, name, value):
    from dbus_fast import Variant

    body = [interface, name, Variant("b", value)]
    ask(bus, service, path, "org.freedesktop.DBus.Properties", "Set", signature="ssv", body=body)
