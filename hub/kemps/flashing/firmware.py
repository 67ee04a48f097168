"""The firmware as the computer sees it: its files, and the boards that it runs on."""

from pathlib import Path

import kemps_core
import kemps_handset
from kemps.display.own_pages import display_file
from kemps_handset import boards

MAIN = "main.py"
DISPLAY_FILE = "kemps_handset/display.bin"
PACKAGES = ("kemps_core", "kemps_handset")

BOARDS = {board.option: board for board in boards.known()}

# The motor's cut-off is a hard timer, which a Pico has had since this release.
OLDEST_MICROPYTHON = (1, 26, 0)


def files() -> dict[str, bytes]:
    """By their paths on the board. The code is source, so it outlives MicroPython upgrades."""
    core = Path(kemps_core.__file__).parent
    handset = Path(kemps_handset.__file__).parent
    # A wheel carries main.py inside the package; a checkout has it alongside.
    main = handset / MAIN if (handset / MAIN).exists() else handset.parent / MAIN

    sources = {MAIN: main}
    for package, modules in (
        (core, [core / "__init__.py", *(core / "protocol").rglob("*.py")]),
        (handset, [module for module in handset.rglob("*.py") if module != main]),
    ):
        sources |= {module.relative_to(package.parent).as_posix(): module for module in modules}
    code = {path: sources[path].read_bytes() for path in sorted(sources)}
    return code | {DISPLAY_FILE: display_file()}


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
