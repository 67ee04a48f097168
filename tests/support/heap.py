"""What the firmware allocates, by tests/realstack/allocations.py."""

import subprocess
import tempfile
from pathlib import Path

from kemps.display.own_pages import display_file
from kemps.flashing.firmware import DISPLAY_FILE
from tests.support.board import SOURCES
from tests.support.conda import ROOT
from tests.support.micropython import micropython_path


def allocated_a_second(link, interval_ms):
    script = ROOT / "tests" / "realstack" / "allocations.py"
    command = [micropython_path(), "-X", "heapsize=32M", script, link, str(interval_ms * 1000)]
    return int(beside_the_display_file([*command, *SOURCES]))


def beside_the_display_file(command, **options):
    """What the command prints, in a folder where the firmware finds its fonts."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, DISPLAY_FILE)).parent.mkdir()
        path.write_bytes(display_file())
        return subprocess.check_output(command, cwd=folder, **options)
