"""A stand-in board's radio as Linux meets it: Bumble's GATT server, with a Pico's table."""

import time

from bumble import att, gatt, gatt_server
from bumble.core import UUID

from tests.support.air import advert_fields, gatt_table

_PICO_MTU = 1017
_COMPLETE_NAME = 0x09
_READ = gatt.Characteristic.Properties.READ


class Peripheral:
    """It lasts for one boot. To the server it is both the device and its one connection."""

    handle = 0

    def __init__(self, address, transmit):
        self.address = address
        self.transmit = transmit
        self.heard_at = time.monotonic()
        self.link = self.server = None
        self.advert = b""
        self.att_mtu = att.ATT_DEFAULT_MTU
        self._values = {}  # by the firmware's own handles

    def serve(self, table):
        """MicroPython puts two services first. With no database hash, none can be skipped."""
        name = advert_fields(self.advert).get(_COMPLETE_NAME, b"")
        service, characteristics = gatt_table(table)
        for characteristic, flags, handle in characteristics:
            value = gatt.CharacteristicValue(write=self._writer(handle))
            self._values[handle] = gatt.Characteristic(
                UUID(characteristic), gatt.Characteristic.Properties(flags), "WRITEABLE", value
            )
        named = gatt.Characteristic(gatt.GATT_DEVICE_NAME_CHARACTERISTIC, _READ, "READABLE", name)
        changed = gatt.Characteristic(gatt.GATT_SERVICE_CHANGED_CHARACTERISTIC, _READ, "READABLE")
        self.server = gatt_server.Server(self)
        self.server.max_mtu = _PICO_MTU
        self.server.add_service(gatt.Service(gatt.GATT_GENERIC_ACCESS_SERVICE, [named]))
        self.server.add_service(gatt.Service(gatt.GATT_GENERIC_ATTRIBUTE_SERVICE, [changed]))
        self.server.add_service(gatt.Service(UUID(service), [*self._values.values()]))

    def connected(self, link):
        self.link, self.att_mtu = link, att.ATT_DEFAULT_MTU
        self.transmit(b"C")

    def disconnected(self):
        self.link = None
        self.server.on_disconnection(self)
        self.transmit(b"D")

    def receive(self, pdu):
        self.server.on_gatt_pdu(self, att.ATT_PDU.from_bytes(pdu))

    def notify(self, handle, value):
        """As BTstack does, whether or not anyone has subscribed."""
        pdu = att.ATT_Handle_Value_Notification(
            attribute_handle=self._values[handle].handle, attribute_value=value
        )
        self.link.to_computer(bytes(pdu), then=lambda: self.transmit(b"G"))

    def _writer(self, handle):
        return lambda _connection, value: self.transmit(b"W" + bytes([handle]) + value)

    # What the server asks of us

    def send_l2cap_pdu(self, _handle, _channel, pdu):
        if self.link:
            self.link.to_computer(pdu)

    def on_att_mtu_update(self, mtu):
        self.att_mtu = mtu
        self.transmit(b"M%d" % mtu)
