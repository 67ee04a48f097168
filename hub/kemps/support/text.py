"""Text that came from a user or a device."""

import re
import unicodedata

# They hold an emoji or a flag together, or keep two Persian letters apart.
_SHAPING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# Not the unassigned: an emoji may be newer than this Python.
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co")


def printable(text: str) -> str:
    """Without control characters, so that it cannot steer a terminal or reorder a line."""
    spaced = (" " if character.isspace() else character for character in text)
    kept = (c for c in spaced if unicodedata.category(c) not in _UNPRINTABLE or _SHAPING.match(c))
    return "".join(kept).strip()


def isolated(name: str) -> str:
    """Printable, and marked off if it runs from right to left, so that its line keeps its order."""
    name = printable(name)
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if right_to_left else name
