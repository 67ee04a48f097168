"""Compares what Kemps gives today with what release fa39cd8 gave. Fields may have been added.

The files in golden/ were written by running these tests on that commit with KEMPS_PIN=1.
They are never written again: a later release pins what it adds under new names.
"""

import json
import os
from pathlib import Path

GOLDEN = Path(__file__).with_name("golden")


def pinned(name, document):
    """The released document of that name. When pinning, it is first made from `document`."""
    path = GOLDEN / f"{name}.json"
    if os.environ.get("KEMPS_PIN") and not path.exists():
        if isinstance(document, dict):
            rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
            path.write_text("{\n" + ",\n".join(rows) + "\n}\n")
        else:
            path.write_text("[\n" + ",\n".join(map(json.dumps, document)) + "\n]\n")
    return json.loads(path.read_text())


def keeps(name, document):
    """Every released field has its released value."""
    found = list(departures(pinned(name, document), document, name))
    assert not found, "\n".join(found)


def keeps_shape(name, document):
    """Every released field has its released type: for figures, and whatever chance decides."""
    found = list(departures(pinned(name, document), document, name, values=False))
    assert not found, "\n".join(found)


def departures(old, new, place="", *, values=True):
    if not values and (old is None or new is None):
        return
    if _kind(old) != _kind(new):
        yield f"{place} was {old!r}, and is {new!r}"
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                yield from departures(old[key], new[key], f"{place}.{key}", values=values)
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(old, list):
        if place.endswith(".menu"):  # a new setting goes at the end
            new = new[: len(old)]
        if values and len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from departures(*pair, f"{place}[{index}]", values=values)
    elif values and old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def _kind(value):
    """As JSON has it, where a phrase that can be translated is plain text."""
    return str if isinstance(value, str) else float if type(value) is int else type(value)
