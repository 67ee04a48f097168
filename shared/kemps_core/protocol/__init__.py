"""The wire protocol, for both ends. docs/protocol.md describes it byte by byte."""

VERSION = 2
SHORT_FRAME = 20  # what one BLE packet carries on the smallest MTU
LONGEST_FRAME = 128  # only a page goes in more than a short one

# The GATT table. Hosts cache it and a Pico cannot tell them to forget it, so it never changes.
SERVICE_UUID = "4b454d50-0001-4a6b-9c1e-6b656d707321"
TO_HANDSET_UUID = "4b454d50-0002-4a6b-9c1e-6b656d707321"  # write without response
TO_HUB_UUID = "4b454d50-0003-4a6b-9c1e-6b656d707321"  # notify


class BadFrame(ValueError):
    """Bytes that are not a valid frame. Nothing else is ever raised for what a link delivers."""
