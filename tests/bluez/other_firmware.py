"""A board's main.py from before it became a handset: a serial port over Bluetooth."""

import time

import bluetooth

SERVICE = bluetooth.UUID("6e400001-b5a3-f393-e0a9-e50e24dcca9e")
RECEIVE = bluetooth.UUID("6e400002-b5a3-f393-e0a9-e50e24dcca9e")
TRANSMIT = bluetooth.UUID("6e400003-b5a3-f393-e0a9-e50e24dcca9e")

radio = bluetooth.BLE()
radio.active(True)
radio.gatts_register_services(((SERVICE, ((RECEIVE, 0x04), (TRANSMIT, 0x10))),))
radio.gap_advertise(100_000, b"\x02\x01\x06\x11\x07" + SERVICE, resp_data=b"\x05\x09uart")
while True:
    time.sleep_ms(10)
