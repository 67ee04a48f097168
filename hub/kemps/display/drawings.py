"""What no font has at this size, pixel by pixel. Spaces part a drawing's rows."""

from PIL import Image

from kemps.api import seat

UP, DOWN, CURSOR, TICK, ERASE, BLANK = "▲▼►✓←␣"
SYMBOLS = {
    UP: "....... ...#... ..###.. .#####. #######",
    DOWN: "....... ....... ####### .#####. ..###.. ...#...",
    CURSOR: "#... ##.. ###. #### ###. ##.. #...",
    TICK: "....... ......# .....## #...##. ##.##.. .###... ..#....",
    ERASE: "...#..... ..##..... .######## ######### .######## ..##..... ...#.....",
    BLANK: "..... ..... ..... ..... ..... #...# #####",
}

# The font's own tilde, ring and caron come out as blots, and Estonian and Swedish need them.
ACCENTS = {"\u0303": ".##.# #..#.", "\u030a": "..#.. .#.#. ..#..", "\u030c": ".#.#. ..#.."}

# Beside a card of the row
FACE_DOWN = "?"
MINE, THEIRS, PASSED = ">", ")", "v"
FINGERS = {
    MINE: "##.... ####.. ###### ###### ####.. ##....",
    THEIRS: "...... ..##.. .#..#. .#..#. ..##..",
    PASSED: "..##.. ..##.. ..##.. ###### .####. ..##..",
}

# Under the cards: at rest, the silent cue in its two steps, and a press. The cue must light just
# as many pixels as the bar whose place it takes.
MARKS = {
    "-": " ".join(["." * 24, "#" * 24, "#" * 24]),
    ":": " ".join(["####....####....####...."] * 4),
    ";": " ".join(["....####....####....####"] * 4),
    "#": " ".join(["#" * 28] * 4),
}

# The guests' faces, in Unicode's private area. They follow the screen's hair and traits.
FACES = "".join(chr(0xE000 + number) for number in range(seat.FACES))
_HEAD = (
    "........... ........... ...#####... .##.....##. .#.......#. #..#...#..# "
    "#.........# #..#...#..# #...###...# .#.......#. ..#######.."
)
_HAIR = (
    "..##...##.. ...#...#...",
    "...#.#.#... ..#######..",
    "...##.##... .....#.....",
    "..#..#..#.. ...#.#.#...",
    ".....##.... .....#.....",
)
_TRAITS = (  # each with the row that it starts at
    (0, "..........."),
    (4, "..###.###.. .##.###.##. ..###.###.."),  # glasses
    (6, "..#.....#.. .#.#...#.#."),  # freckles
    (7, "..###.###.."),  # moustache
    (7, ".##.....##."),  # blush
    (3, "..###.###.."),  # brows
    (8, ".#.......#. ..#######.. ........... ....###...."),  # beard
    (9, "...#...#... ........... ...##.##..."),  # bow tie
)


def picture(drawing: str, height: int, top: int = 0) -> Image.Image:
    rows = drawing.split()
    image = Image.new("1", (len(rows[0]), height))
    for y, row in enumerate(rows):
        for x, pixel in enumerate(row):
            image.putpixel((x, top + y), pixel == "#")
    return image


def accented(letter: Image.Image, accent: str, *, capital: bool) -> Image.Image:
    drawing = ACCENTS[accent]
    top = 0 if capital else 3 - len(drawing.split())
    mark = picture(drawing, letter.height, top)
    image = letter.copy()
    if capital:  # it gives up a row, to make room
        image.paste(letter.crop((0, 1, letter.width, 5)), (0, 2))
    image.paste(1, ((letter.width - mark.width) // 2, 0), mark)
    return image


def face(number: int) -> Image.Image:
    image = picture(_HEAD, 12)
    for top, drawing in ((0, _HAIR[number % len(_HAIR)]), _TRAITS[number // len(_HAIR)]):
        image.paste(1, mask=picture(drawing, image.height, top))
    return image
