"""Settings files, in TOML: the one that `--config` names, and the one that the lobby remembers."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kemps.api.settings import Settings, spelling
from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import parse_toml, read_text, read_toml

VERSION = 1
MAX_FILE_SIZE = 64 * 1024


class OtherFormat(UserError):
    """The file may be a newer Kemps's, which would want it back as it is."""


class Remembered(NamedTuple):
    settings: Settings
    damage: UserError | None = None


def remembered_path() -> Path:
    return folders.config_dir() / "settings.toml"


def load(path: Path, onto: Settings) -> Settings:
    changes = read_toml(path, MAX_FILE_SIZE)
    for key in [key for key in changes if spelling(key) == "version"]:
        if spelling(version := changes.pop(key)) != str(VERSION):
            raise OtherFormat(
                f"{path}: version: {version!r} is not known; use {VERSION}, or update Kemps."
            )
    try:
        return onto.changed(changes)
    except ValueError as error:
        raise UserError(f"{path}: {error}.") from None


def load_remembered() -> Remembered:
    """A damaged file does not stop the party: each line of it that is whole still counts."""
    path = remembered_path()
    try:
        return Remembered(load(path, Settings()) if os.path.exists(path) else Settings())
    except UserError as error:
        return Remembered(_salvage(path), error)


def remember(changes: Mapping[str, object]) -> None:
    with folders.updating(path := remembered_path()):
        settings, damage = load_remembered()
        if isinstance(damage, OtherFormat):
            raise damage
        fields = {"version": VERSION, **settings.changed(changes).to_dict()}
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in fields.items()]
        folders.write_private(path, "".join(lines), keep_the_old=bool(damage))


def _salvage(path: Path) -> Settings:
    settings = Settings()
    with suppress(UserError):
        for line in read_text(path, MAX_FILE_SIZE, keep_bad_bytes=True).split("\n"):
            with suppress(ValueError):
                settings = settings.changed(parse_toml(line))
    return settings
