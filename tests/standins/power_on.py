"""Boots as a Pico does: runs main.py, then falls to the REPL."""

import gc
import sys

import micropython
import vfs


class _Micropython:
    """The unix port's emergency buffer is built in, so it has no way to ask for one."""

    def alloc_emergency_exception_buf(self, size):
        pass

    def kbd_intr(self, character):
        world.ctrl_c_masked = character < 0

    def __getattr__(self, name):
        return getattr(micropython, name)


class _Sys:
    def __init__(self, stdout):
        self.stdout = stdout
        self._sys = sys  # the REPL shares these globals, and may import this in its place

    def __getattr__(self, name):
        return getattr(self._sys, name)


# All are loaded now, so that their share of the heap can be told from the firmware's.
for _name in ("bluetooth", "machine", "neopixel", "network", "os", "select", "time"):
    __import__(_name)
world = sys.modules["world"]
sys.modules["micropython"] = _Micropython()
sys.modules["sys"] = _Sys(sys.modules["usb_port"].port)

# From here on the board sees only its flash, and none of the computer's files.
_flash = vfs.VfsPosix(sys.modules["os"].getcwd())
vfs.umount("/")
vfs.mount(_flash, "/")
sys.path[:] = ["", "/lib"]

gc.collect()
world.report("booted", gc.mem_alloc())
try:
    if world.config["run_main"] and "main.py" in sys.modules["os"].listdir("/"):
        execfile("main.py", {"__name__": "__main__"})  # noqa: F821
except (Exception, KeyboardInterrupt) as error:
    sys.print_exception(error)
world.report("repl")
