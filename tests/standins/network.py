"""Only what switches the radio's chip off."""

import world

STA_IF = 0


class WLAN:
    def __init__(self, interface):
        pass

    def deinit(self):
        if world.bluetooth_active:
            world.report("misuse", "the radio lost its power under a running Bluetooth stack")
        world.radio_powered = False
