"""Asks Windows to wake this process to the millisecond, as other systems do, not every 15.6 ms."""

import ctypes
import sys
from functools import cache

_PERIOD_MS = 1
_THIS_PROCESS = ctypes.c_void_p(-1)
# For SetProcessInformation: the class, its structure's version, and the policy to switch off.
_POWER_THROTTLING, _VERSION, _IGNORE_TIMER_RESOLUTION = 4, 1, 0x4


@cache
def ask_for_fine_timers() -> None:
    """It holds until the process ends. A refusal is no error: the clocks allow for late timers."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(_PERIOD_MS)
        # Windows 11 ignores that while our window is covered, as it is by the table's screen.
        state = (ctypes.c_uint32 * 3)(_VERSION, _IGNORE_TIMER_RESOLUTION, 0)
        ctypes.windll.kernel32.SetProcessInformation(
            _THIS_PROCESS, _POWER_THROTTLING, state, ctypes.sizeof(state)
        )
