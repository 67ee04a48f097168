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
