"""The MicroPython build that the firmware stands on: downloaded once, or given, and checked."""

import hashlib
import http.client
import re
import struct
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kemps import __version__
from kemps.flashing import uf2
from kemps.flashing.firmware import BOARDS, OLDEST_MICROPYTHON, dotted
from kemps.flashing.report import Report
from kemps.flashing.uf2 import FLASH_START, BadUf2, Uf2
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import read_at_most
from kemps_handset.boards import Board

DOWNLOADS = "https://micropython.org/resources/firmware/"
RELEASE = "20260824-v1.29.0"
SHA256 = {
    "RPI_PICO_W": "f918c0a082c6daf53e27998b7f990ba5f065db2e298b21a34024532a20786794",
    "RPI_PICO2_W": "c49c7ed93eb7eeaaa78436b17bd4329e5d4ccbaebc1e79503ad75e0a29c4530e",
}
MAX_FILE_SIZE = 10_000_000

_TIMEOUT_S = 20
_CHUNK_SIZE = 64 * 1024

# A program's binary info
_HEADER = struct.Struct("<5I")  # a marker, the table's start and end, a table for RAM, a marker
_MARKERS = (0x7188EBF2, 0xE71AA390)
_HEADER_WITHIN = 1024
_MAX_ENTRIES = 1024
_MAX_TEXT = 64

_ENTRY = struct.Struct("<H2s3I")
_STRING = (6, b"RP")
_MICROPYTHON_DRIVE = (7, b"MP")
_PROGRAM, _VERSION, _BOARD = 0x02031C86, 0x11A9BC3A, 0xB63CFFBB


def official(board: Board, report: Report) -> Uf2:
    cached = folders.cache_dir() / _file_name(board)
    with suppress(OSError, BadUf2):
        return _pinned(cached.read_bytes(), board)
    try:
        data = _download(_address(board), report)
        build = _pinned(data, board)
    except (OSError, http.client.HTTPException, BadUf2) as error:
        cause = f"what arrived {error}" if isinstance(error, BadUf2) else _reason(error)
        raise UserError(
            f"Could not download MicroPython: {cause}. On any computer, get\n"
            f"  {_address(board)}\n"
            f"then run this again with --micropython {_file_name(board)}"
        ) from None
    with suppress(OSError):  # a cache that is missing or cut short only costs another download
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(data)
    return build


def from_file(path: Path, board: Board | None) -> tuple[Board, Uf2]:
    """Without a board, the file says which it is for."""
    data = read_at_most(path, MAX_FILE_SIZE + 1)
    try:
        if len(data) > MAX_FILE_SIZE:
            raise BadUf2(f"is larger than the limit of {MAX_FILE_SIZE:,} bytes")
        build = uf2.parse(data)
        board = board or _board_of(build)
        return board, _checked(build, board)
    except BadUf2 as error:
        wanted = [board] if board else BOARDS.values()
        addresses = "".join(f"\n  {_address(each)}" for each in wanted)
        raise UserError(f"{path} {error}. Leave out --micropython, or get{addresses}") from None


def _pinned(data: bytes, board: Board) -> Uf2:
    build = _checked(uf2.parse(data), board)  # first, since it tells better what is wrong
    if hashlib.sha256(data).hexdigest() != SHA256[board.micropython_name]:
        raise BadUf2(f"is not the official file, whose SHA-256 is {SHA256[board.micropython_name]}")
    return build


def _file_name(board: Board) -> str:
    return f"{board.micropython_name}-{RELEASE}.uf2"


def _address(board: Board) -> str:
    return DOWNLOADS + _file_name(board)


def _download(address: str, report: Report) -> bytes:
    request = urllib.request.Request(address, headers={"User-Agent": f"kemps/{__version__}"})
    data = bytearray()
    with urllib.request.urlopen(request, timeout=_TIMEOUT_S) as response:
        with report.progress("Downloading MicroPython", response.length) as advance:
            while chunk := response.read(_CHUNK_SIZE):
                data += chunk
                advance(len(chunk))
                if len(data) > MAX_FILE_SIZE:
                    raise BadUf2(f"is larger than the limit of {MAX_FILE_SIZE:,} bytes")
        return bytes(data)


def _reason(error: Exception) -> str:
    reason = getattr(error, "reason", error)
    return str(getattr(reason, "strerror", None) or reason)


def _board_of(build: Uf2) -> Board:
    """The one that it names, or else the first that has its chip."""
    fitting = [board for board in BOARDS.values() if build.family in board.families]
    if not fitting:
        raise BadUf2(f"is not for a Pico: its family is {build.family:#010x}")
    named = _binary_info(build.flash).board
    return next((board for board in fitting if board.sdk_name == named), fitting[0])


def _checked(build: Uf2, board: Board) -> Uf2:
    filesystem_start = FLASH_START + board.flash_size - board.filesystem_size
    if (other := _board_of(build)).chip != board.chip:
        raise BadUf2(f"is for the {other.chip} of a {other.title}, not for a {board.title}")
    if (end := FLASH_START + len(build.flash)) > filesystem_start:
        raise BadUf2(
            f"overlaps the filesystem: it ends at {end:#x}, and the firmware's files start at "
            f"{filesystem_start:#x}"
        )

    info = _binary_info(build.flash)
    if info.program not in (None, "MicroPython"):
        raise BadUf2(f"holds {info.program!r}, not MicroPython")
    if info.board not in (None, board.sdk_name):
        raise BadUf2(f"is built for the board {info.board!r}, not for a {board.title}")
    # MicroPython would find nothing where it looks, and silently format an empty filesystem.
    if info.filesystem not in (None, (filesystem_start, board.filesystem_size)):
        raise BadUf2("keeps its files in another part of the flash than the official build does")
    if release := re.match(r"v(\d+)\.(\d+)\.(\d+)", info.version or ""):
        version = tuple(map(int, release.groups()))
        if version < OLDEST_MICROPYTHON:
            raise BadUf2(
                f"is MicroPython {dotted(version)}, and a handset needs "
                f"{dotted(OLDEST_MICROPYTHON)} or later"
            )
    return build


@dataclass(frozen=True)
class BinaryInfo:
    """What a Pico SDK program says of itself, as `picotool info` shows. It need not say any."""

    program: str | None
    version: str | None
    board: str | None
    filesystem: tuple[int, int] | None  # address and size


def _binary_info(flash: bytes) -> BinaryInfo:
    strings: dict[int, str | None] = {}
    filesystem = None
    for entry in _entries(flash):
        kind, tag, first, second, third = _ENTRY.unpack(entry)
        if (kind, tag) == _STRING:
            strings[first] = _text(flash, second)
        elif (kind, tag) == _MICROPYTHON_DRIVE and _text(flash, first) == "MicroPython":
            filesystem = (second, third)
    return BinaryInfo(strings.get(_PROGRAM), strings.get(_VERSION), strings.get(_BOARD), filesystem)


def _entries(flash: bytes) -> Iterator[bytes]:
    for offset in range(0, min(_HEADER_WITHIN, len(flash) - _HEADER.size), 4):
        opening, start, end, _, closing = _HEADER.unpack_from(flash, offset)
        if (opening, closing) == _MARKERS:
            table = _at(flash, start, min(end - start, 4 * _MAX_ENTRIES))
            for index in range(0, len(table), 4):
                address = int.from_bytes(table[index : index + 4], "little")
                yield _at(flash, address, _ENTRY.size).ljust(_ENTRY.size, b"\0")


def _text(flash: bytes, address: int) -> str | None:
    return _at(flash, address, _MAX_TEXT).partition(b"\0")[0].decode("ascii", "replace") or None


def _at(flash: bytes, address: int, size: int) -> bytes:
    """Empty for an address outside the program."""
    offset = address - FLASH_START
    return flash[offset : offset + size] if offset >= 0 and size > 0 else b""
