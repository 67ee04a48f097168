"""The computer's adapter: Bumble's controller, with the link layer that it leaves out.

That is the accept list, duplicate filtering, connection events and the supervision timeout.
"""

import asyncio
import itertools
import random
import struct
import time
from collections import Counter, deque

from bumble import att, hci
from bumble.controller import Controller

from tests.support.air import FRAMES_PER_EVENT

Error = hci.HCI_ErrorCode

_DONE = hci.HCI_StatusReturnParameters(Error.SUCCESS)
_ADVERT_SIZE = 21  # of the stand-in's packet. The rest is the scan response
_SCAN_RESPONSE = 4
_VENDOR_COMMANDS = 0xFC00
_EVENTS_TO_ESTABLISH = 6
_FIRST = hci.HCI_ACL_PB_FIRST_FLUSHABLE


class Link:
    """One connection. Packets cross only at its events, and silence ends it."""

    def __init__(self, adapter, peripheral, handle, interval, timeout):
        self.peripheral = peripheral
        self.handle = handle
        self.interval, self.timeout = interval, timeout  # seconds
        self._adapter = adapter
        self._up, self._down = deque(), deque()
        self._assembler = hci.HCI_AclDataPacketAssembler(self._reach_peripheral)
        self._events = asyncio.create_task(self._run())

    def to_peripheral(self, packet):
        def cross():
            self._assembler.feed_packet(packet)
            self._adapter.send_hci_packet(
                hci.HCI_Number_Of_Completed_Packets_Event(
                    connection_handles=[self.handle], num_completed_packets=[1]
                )
            )

        self._down.append(cross)

    def to_computer(self, pdu, then=lambda: None):
        frame = struct.pack("<HH", len(pdu), att.ATT_CID) + pdu
        packet = hci.HCI_AclDataPacket(self.handle, _FIRST, 0, len(frame), frame)
        self._up.append(lambda: (self._adapter.send_hci_packet(packet), then()))

    def at_next_event(self, action):
        self._down.append(action)

    def end(self, reason=None):
        """With no reason, the computer is not told."""
        self._events.cancel()
        self._up.clear()
        self._down.clear()
        del self._adapter.links[self.handle]
        self.peripheral.disconnected()
        if reason is not None:
            self._adapter.send_hci_packet(
                hci.HCI_Disconnection_Complete_Event(
                    status=Error.SUCCESS, connection_handle=self.handle, reason=reason
                )
            )

    def _reach_peripheral(self, frame):
        if struct.unpack_from("<H", frame, 2) == (att.ATT_CID,):
            self.peripheral.receive(frame[4:])

    async def _run(self):
        """Silence is counted in events, so that a busy computer cannot make a link time out."""
        missed, established = 0, False
        event_at = time.monotonic() + random.uniform(0, self.interval)
        while missed < (self.timeout / self.interval if established else _EVENTS_TO_ESTABLISH):
            await asyncio.sleep(event_at - time.monotonic())
            while event_at <= time.monotonic():
                event_at += self.interval
            if self._adapter.in_reach(self.peripheral):
                missed, established = 0, True
                self._exchange()
            else:
                missed += 1
        self.end(
            Error.CONNECTION_TIMEOUT_ERROR
            if established
            else Error.CONNECTION_FAILED_TO_BE_ESTABLISHED_ERROR
        )

    def _exchange(self):
        for queue in (self._up, self._down):
            for _ in range(FRAMES_PER_EVENT):
                if queue:
                    queue.popleft()()


class Adapter(Controller):
    le_features = hci.LeFeatureMask.LE_ENCRYPTION
    total_num_le_acl_data_packets = total_num_acl_data_packets = 8

    def __init__(self, in_reach):
        super().__init__("hub", public_address="00:AA:01:00:00:01")
        self.in_reach = in_reach
        self.links = {}
        self.connects = Counter()  # by address
        self.scans = 0
        self._accepted = set()
        self._reported = set()

    def hear_advert(self, peripheral):
        address = hci.Address(peripheral.address, hci.Address.PUBLIC_DEVICE_ADDRESS)
        wanted = not self.le_scanning_filter_policy & 1 or bytes(address) in self._accepted
        repeated = self.filter_duplicates and address in self._reported
        if self.le_scan_enable and wanted and not repeated:
            self._reported.add(address)
            self._report(0, address, peripheral.advert[:_ADVERT_SIZE])
            if self.le_scan_type:
                self._report(_SCAN_RESPONSE, address, peripheral.advert[_ADVERT_SIZE:])
        if self.pending_le_connection and self.pending_le_connection.peer_address == address:
            self._connect(peripheral)

    def _report(self, kind, address, data):
        event = hci.HCI_LE_Advertising_Report_Event
        report = event.Report(
            event_type=kind,
            address_type=address.address_type,
            address=address,
            data=data,
            rssi=random.randint(-58, -52),
        )
        self.send_hci_packet(event([report]))

    def _connect(self, peripheral):
        """Like most adapters, it picks a multiple of 15 ms near the top of the range."""
        request = self.pending_le_connection
        interval = max(request.connection_interval_min, request.connection_interval_max // 12 * 12)
        timeout = request.supervision_timeout
        handle = next(handle for handle in itertools.count(64) if handle not in self.links)
        self._end_connecting(Error.SUCCESS, handle, interval, timeout)
        self.links[handle] = Link(self, peripheral, handle, interval * 0.00125, timeout / 100)
        self.connects[peripheral.address] += 1
        peripheral.connected(self.links[handle])

    def _end_connecting(self, status, handle=0, interval=0, timeout=0):
        request, self.pending_le_connection = self.pending_le_connection, None
        event = hci.HCI_LE_Connection_Complete_Event(
            status=status,
            connection_handle=handle,
            role=hci.Role.CENTRAL,
            peer_address_type=request.peer_address_type,
            peer_address=request.peer_address,
            connection_interval=interval,
            peripheral_latency=0,
            supervision_timeout=timeout,
            central_clock_accuracy=0,
        )
        asyncio.get_running_loop().call_soon(self.send_hci_packet, event)  # after a command's reply

    def _link_for(self, command):
        link = self.links.get(command.connection_handle)
        status = Error.SUCCESS if link else Error.UNKNOWN_CONNECTION_IDENTIFIER_ERROR
        self._send_hci_command_status(status, command.op_code)
        return link

    # Bumble's hooks

    def send_hci_packet(self, packet):
        """Without the line for the log, which takes longer to format than all the rest."""
        asyncio.get_running_loop().call_soon(self.host.on_packet, bytes(packet))

    def on_packet(self, packet):
        if packet[0] == hci.HCI_ACL_DATA_PACKET:
            data = hci.HCI_AclDataPacket.from_bytes(packet)
            if link := self.links.get(data.connection_handle):
                link.to_peripheral(data)
            return
        (op_code,) = struct.unpack_from("<H", packet, 1)
        command = hci.HCI_Packet.from_bytes(packet) if op_code < _VENDOR_COMMANDS else None
        if command and hasattr(self, f"on_{command.name.lower()}"):
            self.on_hci_command_packet(command)
        else:
            self._send_hci_command_status(Error.UNKNOWN_HCI_COMMAND_ERROR, op_code)

    def on_hci_reset_command(self, _command):
        for link in [*self.links.values()]:
            link.end()
        self._accepted.clear()
        self.le_scan_enable, self.pending_le_connection = False, None
        return _DONE

    def on_hci_le_clear_filter_accept_list_command(self, _command):
        self._accepted.clear()
        return _DONE

    def on_hci_le_add_device_to_filter_accept_list_command(self, command):
        self._accepted.add(bytes(command.address))
        return _DONE

    def on_hci_le_remove_device_from_filter_accept_list_command(self, command):
        self._accepted.discard(bytes(command.address))
        return _DONE

    def on_hci_le_set_scan_enable_command(self, command):
        self._reported.clear()
        self.scans += bool(command.le_scan_enable)
        return super().on_hci_le_set_scan_enable_command(command)

    def on_hci_le_create_connection_cancel_command(self, _command):
        if not self.pending_le_connection:
            return hci.HCI_StatusReturnParameters(Error.COMMAND_DISALLOWED_ERROR)
        self._end_connecting(Error.UNKNOWN_CONNECTION_IDENTIFIER_ERROR)
        return _DONE

    def on_hci_le_read_remote_features_command(self, command):
        if link := self._link_for(command):
            answer = hci.HCI_LE_Read_Remote_Features_Complete_Event(
                status=Error.SUCCESS, connection_handle=link.handle, le_features=bytes(8)
            )
            link.at_next_event(lambda: self.send_hci_packet(answer))

    def on_hci_disconnect_command(self, command):
        if link := self._link_for(command):
            link.at_next_event(lambda: link.end(Error.CONNECTION_TERMINATED_BY_LOCAL_HOST_ERROR))
