"""What `--resume` needs that a record must not hold: the files that its bots came from.

A record can come from anyone, so nothing that it names is ever run.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kemps.bots.files import BotFile
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import read_json

_RECORDS_KEPT = 20
_MAX_FILE_SIZE = 256 * 1024


def remember_bots(record: Path, files: Sequence[BotFile | None]) -> None:
    typed = [file and f"{file.path.absolute()}:{file.maker}" for file in files]
    key, known = str(record.resolve()), _known()
    if any(typed) or key in known:
        known.pop(key, None)
        latest = dict([*known.items(), (key, typed)][-_RECORDS_KEPT:])
        with suppress(UserError):  # the record has its own notice for a full disk
            folders.write_private(_path(), json.dumps(latest, indent=2) + "\n")


def recall_bots(record: Path) -> list[str | None]:
    """For each team, as `--bots` would name its file."""
    typed = _known().get(str(record.resolve()))
    return (
        [one if isinstance(one, str) else None for one in typed] if isinstance(typed, list) else []
    )


def _known() -> dict[str, object]:
    with suppress(UserError):
        if isinstance(known := read_json(_path(), _MAX_FILE_SIZE), dict):
            return known
    return {}


def _path() -> Path:
    return folders.config_dir() / "bot-files.json"
