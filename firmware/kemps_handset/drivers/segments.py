r"""Glyphs for a 14-segment character, spelled by their strokes.

 -a-
f\|/b     h i j   the upper diagonals and upright
 g G
e/|\c     k l m   the lower ones
 -d-  .
"""

STROKES = "abcdefgGhijklm."  # in bit order

_GLYPHS = {
    "0": "abcdefjk", "1": "bcj", "2": "abdegG", "3": "abcdG", "4": "bcfgG", "5": "acdfgG",
    "6": "acdefgG", "7": "abc", "8": "abcdefgG", "9": "abcdfgG",
    "A": "abcefgG", "B": "abcdGil", "C": "adef", "D": "abcdil", "E": "adefg", "F": "aefg",
    "G": "acdefG", "H": "bcefgG", "I": "adil", "J": "bcde", "K": "efgjm", "L": "def",
    "M": "bcefhj", "N": "bcefhm", "O": "abcdef", "P": "abefgG", "Q": "abcdefm", "R": "abefgGm",
    "S": "acdGh", "T": "ail", "U": "bcdef", "V": "efjk", "W": "bcefkm", "X": "hjkm",
    "Y": "hjl", "Z": "adjk",
    " ": "", "-": "gG", "_": "d", "+": "gGil", "*": "gGhijklm", "/": "jk", "=": "dgG",
    "?": "abGl", "<": "jm", ">": "hk", ".": ".", ":": "il", ";": "ik", ",": "k", '"': "fi",
    "#": "abcdefgGhijklm.",
}  # fmt: skip

DOT = 1 << STROKES.index(".")


def glyph(code: int) -> int:
    """The strokes of one ASCII character, a bit for each."""
    strokes = _GLYPHS.get(chr(code).upper(), _GLYPHS["?"])
    return sum([1 << STROKES.index(stroke) for stroke in strokes])
