"""What the firmware allocates, by tests/realstack/allocations.py."""

import subprocess

from tests.support.board import SOURCES
from tests.support.conda import ROOT
from tests.support.micropython import micropython_path


def allocated_a_second(link, interval_ms):
    script = ROOT / "tests" / "realstack" / "allocations.py"
    command = [micropython_path(), "-X", "heapsize=32M", script, link, str(interval_ms * 1000)]
    return int(subprocess.check_output([*command, *SOURCES]))
