"""As much of org.bluez as the hub uses, with its faults. bluetooth.py runs it as a process.

It does what the real one in tests/bluez does, in the same order, in a fifth of the time. Its races
are always lost. It adds the faults of real adapters that the virtual ones there do not have.
"""

import asyncio
import json
import selectors
import socket
import sys
from collections import defaultdict

from dbus_fast import BusType, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from tests.support.air import Conditions, Link, advert_fields, gatt_table, unpack, uuid_of
from tests.support.calls import answer_calls

ADAPTER = "/org/bluez/hci0"
OBJECTS = "org.freedesktop.DBus.ObjectManager"
CONNECT_SECONDS, DISCOVERY_SECONDS, EXPORT_SECONDS, DISCONNECT_SECONDS = 0.03, 0.15, 0.03, 0.4
_MTU = 517
_OTHER_SERVICE = "6e400001-b5a3-f393-e0a9-e50e24dcca9e"
_FLAGS = {0x04: "write-without-response", 0x10: "notify"}
_SIGNATURES = {bool: "b", str: "s", list: "as", int: "n", bytes: "ay"}


class Refusal(Exception):
    """A D-Bus error's name and text."""


def _variants(properties):
    return {
        name: Variant("o" if str(value).startswith("/") else _SIGNATURES[type(value)], value)
        for name, value in properties.items()
    }


def _device_path(address):
    return f"{ADAPTER}/dev_{address.replace(':', '_')}"


class Bluez:
    def __init__(
        self, bus, air, *, adapter=True, powered=True, roles=("central",), denied=False, others=()
    ):
        """`others` are the power states of more adapters, which hear nothing."""
        self.capacity = 8
        self._bus = bus
        self._air = air
        self._denied = denied
        self._objects = {}  # path: (interface, properties)
        self._boards = {}  # address: where its radio is
        self._conditions = defaultdict(Conditions)
        self._links = {}
        self._scanning = {}  # D-Bus name: the devices it has been told of
        self._subscribers = {}  # path of a characteristic: D-Bus name
        self._connecting = {}  # address: the future of its GATT table
        self._tasks = set()
        self._connects = []
        self._overlaps = self._scans = 0
        self._scans_to_wedge = 0
        self._wedged = set()  # D-Bus names whose call was overtaken by another client's
        if adapter:
            for number, state in enumerate(["on" if powered else "off", *others]):
                self._add(
                    f"/org/bluez/hci{number}", "Adapter1", Address=f"AA:00:00:00:00:0{number}",
                    Powered=state == "on", PowerState=state, Roles=list(roles), Discovering=False,
                )  # fmt: skip

    # What a test can ask for

    def set(self, address, **conditions):
        vars(self._conditions[address]).update(conditions)

    def set_capacity(self, links):
        self.capacity = links

    def wedge_next_scan(self):
        self._scans_to_wedge += 1

    def power(self, on):
        for address in [*self._links]:
            self.drop(address)
        self._scanning.clear()
        self._change(ADAPTER, Powered=on)

    def drop(self, address):
        if link := self._links.pop(address, None):
            link.close()
            self._change(_device_path(address), ServicesResolved=False, Connected=False)

    def state(self):
        return {
            "linked": [*self._links],
            "connects": self._connects,
            "overlaps": self._overlaps,
            "scans": self._scans,
        }

    def delivered(self, address):
        return [*self._links[address].delivered]

    # The air

    def hear(self):
        packet, radio = self._air.recvfrom(2048)
        address, kind, rest = unpack(packet)
        self._boards[address] = radio
        if not self._conditions[address].in_range:
            return
        if link := self._links.get(address):
            if kind in b"KN":
                link.heard_at = asyncio.get_running_loop().time()
            if kind == b"N":
                link.notify(rest)
            elif kind == b"D":
                self.drop(address)
        elif kind == b"A":
            self._advertised(address, advert_fields(rest))
        elif kind == b"T" and address in self._connecting:
            if not self._connecting[address].done():
                self._connecting[address].set_result(rest)
        elif kind in b"KT" and address not in self._connecting:
            self._transmit(address, b"D")

    def _transmit(self, address, packet):
        if self._conditions[address].in_range:
            self._air.sendto(packet, self._boards[address])

    def _advertised(self, address, fields):
        path, rssi = _device_path(address), self._conditions[address].rssi
        if address in self._connecting and not self._connecting[address].done():
            self._transmit(address, b"C")
        for told in self._scanning.values():
            if path not in self._objects:
                name, stale = fields[0x09].decode(), self._conditions[address].stale_table
                self._add(
                    path, "Device1", Address=address, Name=name, Alias=name, Adapter=ADAPTER,
                    UUIDs=[_OTHER_SERVICE if stale else uuid_of(fields[0x07])], RSSI=rssi,
                    Paired=False, Connected=False, ServicesResolved=False,
                )  # fmt: skip
            elif path not in told:  # bleak asks for no duplicates
                self._change(path, RSSI=rssi)
            told.add(path)

    def _notified(self, address, packet):
        for path, subscriber in self._subscribers.items():
            ours = path.startswith(_device_path(address)) and int(path[-4:], 16) == packet[0]
            if ours and subscriber:
                self._change(path, Value=packet[1:])

    # D-Bus

    def handle(self, message):
        if message.member == "NameOwnerChanged" and not message.body[2]:
            # A client's scan and subscriptions end with it. Its connections do not.
            self._scanning.pop(message.body[0], None)
            gone = message.body[0]
            self._subscribers = {p: s for p, s in self._subscribers.items() if s != gone}
        if message.message_type is not MessageType.METHOD_CALL:
            return False
        self._start(self._answer(message))
        return True

    async def _answer(self, call):
        try:
            if self._denied:
                raise Refusal("org.freedesktop.DBus.Error.AccessDenied", "Rejected send message")
            if call.path != "/" and call.path not in self._objects:
                raise Refusal("org.freedesktop.DBus.Error.UnknownObject", call.path)
            result = await getattr(self, call.member)(call)
            reply = Message.new_method_return(call, *(result or ()))
        except Refusal as refusal:
            reply = Message.new_error(call, *refusal.args)
        self._bus.send(reply)

    async def GetManagedObjects(self, call):
        objects = self._objects.items()
        return "a{oa{sa{sv}}}", [{path: {i: _variants(p)} for path, (i, p) in objects}]

    async def SetDiscoveryFilter(self, call):
        self._require_power()

    async def StartDiscovery(self, call):
        self._require_power()
        self._refuse_overlap(self._connecting)
        self._refuse_if_wedged(call)
        self._scans += 1
        if call.path == ADAPTER:
            self._scanning[call.sender] = set()
        if self._scans_to_wedge:
            self._scans_to_wedge -= 1
            self._wedged.add(call.sender)
            await asyncio.Future()

    async def StopDiscovery(self, call):
        self._require_power()
        self._refuse_if_wedged(call)
        if call.path != ADAPTER:
            return
        if call.sender not in self._scanning:
            raise Refusal("org.bluez.Error.Failed", "No discovery started")
        for path in self._scanning.pop(call.sender) & self._objects.keys():
            self._change(path, invalidated=["RSSI"])

    async def RemoveDevice(self, call):
        address = self._address(call.body[0])
        self.drop(address)
        for path in [*reversed(self._objects)]:
            if path.startswith(call.body[0]):
                self._remove(path)
        self._conditions[address].stale_table = False

    async def Connect(self, call):
        address = self._address(call.path)
        conditions = self._conditions[address]
        self._require_power()
        if address in self._links:
            return
        self._refuse_overlap(self._connecting or self._scanning)
        self._connects.append(address)
        fault = conditions.connect_faults.pop(0) if conditions.connect_faults else None
        if fault == "vanish":
            self._remove(call.path)
            raise Refusal("org.freedesktop.DBus.Error.UnknownObject", call.path)
        if fault == "abort":
            self._change(call.path, Connected=True)
            self._change(call.path, Connected=False)
            raise Refusal("org.bluez.Error.Failed", "le-connection-abort-by-local")
        if fault == "fail" or len(self._links) >= self.capacity:
            raise Refusal("org.bluez.Error.Failed", "le-connection-refused")
        conditions.in_range = fault != "hang"
        self._connecting[address] = asyncio.get_running_loop().create_future()
        try:
            await asyncio.sleep(CONNECT_SECONDS)
            table = await self._connecting[address]
        finally:
            del self._connecting[address]
            conditions.in_range = True
        if table is None:
            raise Refusal("org.bluez.Error.Failed", "le-connection-canceled")
        self._link_up(address, table, said=fault != "unsaid")

    async def Disconnect(self, call):
        address = self._address(call.path)
        if address in self._connecting and not self._connecting[address].done():
            self._connecting[address].set_result(None)
        if link := self._links.get(address):
            await asyncio.sleep(DISCONNECT_SECONDS)
            if self._links.get(address) is link:
                self.drop(address)

    async def StartNotify(self, call):
        self._link_of(call)
        self._subscribers[call.path] = call.sender

    async def WriteValue(self, call):
        value, options = call.body
        if options["type"].value != "command" or len(value) > _MTU - 3:
            raise Refusal("org.bluez.Error.NotSupported", "Operation is not supported")
        address = self._address(call.path)
        if self._conditions[address].writes_hang:
            await asyncio.Future()
        self._link_of(call).write(bytes([int(call.path[-4:], 16)]) + value)

    def _link_up(self, address, table, *, said):
        path, conditions = _device_path(address), self._conditions[address]
        conditions.muted = conditions.writes_hang = False
        self._links[address] = link = Link(
            lambda packet: self._transmit(address, packet),
            conditions,
            lambda packet: self._notified(address, packet),
            lambda: self.drop(address),
        )
        if said:
            self._change(path, Connected=True)
        self._objects[path][1]["Connected"] = True
        self._transmit(address, b"M%d" % _MTU)
        self._start(self._discover(address, link, table))

    async def _discover(self, address, link, table):
        path = _device_path(address)
        await asyncio.sleep(DISCOVERY_SECONDS)
        if self._links.get(address) is not link:
            return
        self._change(path, ServicesResolved=True)
        await asyncio.sleep(EXPORT_SECONDS)
        service, stale = f"{path}/service0007", self._conditions[address].stale_table
        if path in self._objects and service not in self._objects and not stale:
            uuid, characteristics = gatt_table(table)
            self._add(service, "GattService1", UUID=uuid, Device=path, Primary=True)
            for uuid, flags, handle in characteristics:
                self._add(
                    f"{service}/char{handle:04x}", "GattCharacteristic1", Service=service,
                    UUID=uuid, Value=b"",
                    Flags=[name for bit, name in _FLAGS.items() if flags & bit],
                )  # fmt: skip

    def _start(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _link_of(self, call):
        if link := self._links.get(self._address(call.path)):
            return link
        raise Refusal("org.bluez.Error.Failed", "Not connected")

    def _refuse_if_wedged(self, call):
        if call.sender in self._wedged:
            raise Refusal("org.bluez.Error.InProgress", "Operation already in progress")

    def _address(self, path):
        return path.split("/")[4].removeprefix("dev_").replace("_", ":")

    def _require_power(self):
        if not self._objects[ADAPTER][1]["Powered"]:
            raise Refusal("org.bluez.Error.NotReady", "Resource Not Ready")

    def _refuse_overlap(self, busy):
        if busy:
            self._overlaps += 1
            raise Refusal("org.bluez.Error.InProgress", "Operation already in progress")

    def _add(self, path, interface, **properties):
        interface = f"org.bluez.{interface}"
        self._objects[path] = (interface, properties)
        body = [path, {interface: _variants(properties)}]
        self._bus.send(Message.new_signal("/", OBJECTS, "InterfacesAdded", "oa{sa{sv}}", body))

    def _remove(self, path):
        interface, _ = self._objects.pop(path)
        self._subscribers.pop(path, None)
        body = [path, [interface]]
        self._bus.send(Message.new_signal("/", OBJECTS, "InterfacesRemoved", "oas", body))

    def _change(self, path, invalidated=(), **changes):
        interface, properties = self._objects[path]
        properties.update(changes)
        for name in invalidated:
            properties.pop(name, None)
        body = [interface, _variants(changes), [*invalidated]]
        self._bus.send(
            Message.new_signal(
                path, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", body
            )
        )


async def serve(air_fd, options):
    """Takes a call from the test on each line of standard input, until that ends."""
    loop = asyncio.get_running_loop()
    bus = await MessageBus(bus_type=BusType.SYSTEM).connect()
    await bus.call(
        Message(
            "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "AddMatch",
            signature="s", body=["member='NameOwnerChanged'"],
        )
    )  # fmt: skip
    air = socket.socket(fileno=air_fd)
    bluez = Bluez(bus, air, **options)
    bus.add_message_handler(bluez.handle)
    await bus.request_name("org.bluez")
    loop.add_reader(air, bluez.hear)
    await answer_calls(bluez)


if __name__ == "__main__":
    # select() keeps time to the microsecond, where epoll rounds to the millisecond.
    with asyncio.Runner(
        loop_factory=lambda: asyncio.SelectorEventLoop(selectors.SelectSelector())
    ) as runner:
        runner.run(serve(int(sys.argv[1]), json.loads(sys.argv[2])))
