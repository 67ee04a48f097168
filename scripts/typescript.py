"""Writes the JavaScript's types from `kemps.api`, so that the two cannot drift.

.venv/bin/python -m scripts.typescript
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from kemps.api import commands, events, seat, settings, sockets, view
from kemps.api.codec import is_spliced
from scripts.environment import ROOT

TARGET = ROOT / "hub" / "kemps" / "web" / "static" / "api.d.ts"

_HEADER = """\
// Generated from kemps.api by scripts/typescript.py. Do not edit.

// Any script can name these in its JSDoc, as `api.TableView`, without an import.
export as namespace api;

/** The view in one of these scenes. */
export type ViewIn<Scene extends TableView["scene"]> = Extract<TableView, { scene: Scene }>;
"""
_SENT_BY_PAGES = (
    sockets.HelloMessage,
    sockets.InvitationChange,
    sockets.ContactMessage,
    *get_args(sockets.FromPhone),
    *get_args(commands.Command),
)
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_NAMED: dict[str, Any] = {
    name: value
    for module in (settings, events, view, seat, commands, sockets)
    for name, value in vars(module).items()
    if (isinstance(value, type) and is_dataclass(value))
    or get_origin(value) in (UnionType, Literal)
}


def declarations() -> str:
    return _HEADER + "".join(
        f"\nexport type {name} = {_definition(value)};\n" for name, value in _NAMED.items()
    )


def _definition(kind: Any) -> str:  # noqa: ANN401
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return " & ".join(_parts(kind))
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(_reference, arguments))
    if origin is tuple:
        return f"ReadonlyArray<{_reference(arguments[0])}>"
    if origin is Mapping:
        return f"Readonly<Record<string, {_reference(arguments[1])}>>"
    if origin is Annotated:
        return _reference(arguments[0])
    return "unknown" if kind is object else _PLAIN[kind]


def _reference(kind: object) -> str:
    return next((name for name, named in _NAMED.items() if named == kind), "") or _definition(kind)


def _parts(kind: Any) -> Iterator[str]:  # noqa: ANN401
    """The spliced fields' types, less what this one overrides, and then its own fields."""
    own = {field.name: field for field in fields(kind) if not is_spliced(field)}
    for field in filter(is_spliced, fields(kind)):
        inner = get_args(field.type)[0]
        hidden = [f'"{name}"' for name in getattr(inner, "__annotations__", ()) if name in own]
        yield f"Omit<{_reference(inner)}, {' | '.join(hidden)}>" if hidden else _reference(inner)
    yield "{\n" + "".join(_member(kind, field) for field in own.values()) + "}"


def _member(kind: object, field: Field[object]) -> str:
    """The hub sends every field. A page may leave out one that has a default, but never a tag."""
    is_tag = get_args(field.type) == (field.default,)
    optional = kind in _SENT_BY_PAGES and field.default is not MISSING and not is_tag
    return f"  readonly {field.name}{'?' * optional}: {_reference(field.type)};\n"


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
