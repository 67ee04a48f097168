"""The file in which the regulars are kept from one evening to the next."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kemps.api.codec import Mismatch, decode, encode
from kemps.api.seat import FACES
from kemps.api.view import Regular
from kemps.evening.names import tidy_name
from kemps.evening.regulars import MOST_REGULARS
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import read_json
from kemps.support.phrases import phrase

VERSION = 1
MAX_FILE_SIZE = 256 * 1024


def path() -> Path:
    return folders.config_dir() / "regulars.json"


def load() -> list[Regular]:
    """Raises UserError."""
    if not path().exists():
        return []
    document = read_json(path(), MAX_FILE_SIZE)
    try:
        if not (isinstance(document, dict) and document.get("version") == VERSION):
            raise Mismatch(VERSION)
        listed: tuple[Regular, ...] = decode(tuple[Regular, ...], document.get("regulars"))
    except Mismatch:
        raise UserError(
            phrase(
                "{path}: this is no list of regulars that this Kemps knows. Mend it or delete it.",
                path=path(),
            )
        ) from None
    tidied = (replace(one, name=tidy_name(one.name), face=one.face % FACES) for one in listed)
    return [regular for regular in tidied if regular.name][-MOST_REGULARS:]


def save(regulars: Sequence[Regular]) -> None:
    document = {"version": VERSION, "regulars": encode(tuple(regulars))}
    folders.write_private(path(), json.dumps(document, indent=2, ensure_ascii=False) + "\n")
