"""Reads the files that people write, however their editor saved them."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

import webencodings

from kemps.support.errors import UserError
from kemps.support.phrases import phrase

MAX_NESTING = 16

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')


def read_at_most(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise UserError(
            phrase(
                "{path}: {cause}. Check the path and its permissions.",
                path=path,
                cause=error.strerror,
            )
        ) from None


def read_text(path: Path, limit: int | None, *, keep_bad_bytes: bool = False) -> str:
    data = read_at_most(path, -1 if limit is None else limit + 1)
    if limit is not None and len(data) > limit:
        too_large = "{path}: larger than the limit of {limit} bytes. Is it the right file?"
        raise UserError(phrase(too_large, path=path, limit=f"{limit:,}"))
    try:
        return _to_text(data, "surrogateescape" if keep_bad_bytes else "strict")
    except UnicodeDecodeError:
        raise UserError(phrase("{path}: not UTF-8 text. Save it as UTF-8.", path=path)) from None


def read_opening(path: Path, size: int) -> str:
    """Enough of a file to tell what it is."""
    return _to_text(read_at_most(path, size), "replace")


def _to_text(data: bytes, errors: str) -> str:
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def read_json(path: Path, limit: int) -> object:
    try:
        return parse_json(read_text(path, limit))
    except ValueError as error:
        raise UserError(
            phrase("{path}: {cause}. Mend the JSON there.", path=path, cause=error)
        ) from None


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    text = read_text(path, limit)
    try:
        return parse_toml(text)
    except ValueError as error:
        raise UserError(
            phrase(
                '{path}: {cause}. Write each line like key = "text", key = 4 or key = true.',
                path=path,
                cause=error,
            )
        ) from None


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, also for deep nesting."""
    _check_nesting(text)
    return tomllib.loads(text)


def parse_json(text: str) -> object:
    """Raises ValueError, also for deep nesting and for a key that is given twice."""
    _check_nesting(text)
    return _DECODER.decode(text)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key!r} is given twice")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _check_nesting(text: str) -> None:
    if text.count("{") + text.count("[") <= MAX_NESTING:
        return
    depth = 0
    for token in _STRINGS_AND_BRACKETS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise ValueError(f"nested more than {MAX_NESTING} deep")
