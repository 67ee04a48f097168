"""Writes the KiCad board: footprints, tracks, ground pours, outline and silkscreen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist, sqrt

from ..circuit import POWER_NETS, Pins, net_of
from ..geometry import Point, corners, moved, turned
from . import layout, library, saved, silkscreen
from .layout import CORNER, LENGTH, PARTS, REFERENCES, WIDTH
from .router import VIA_DIAMETER, VIA_DRILL, Router
from .saved import BACK, FRONT, Label, Line, Pad, to_page
from .sexpr import Node, decimals, identity, parse, quoted

SIGNAL_WIDTH, POWER_WIDTH, STUB_WIDTH = 0.3, 0.8, 0.5
SPOKE_ROOM = 0.7  # round a ground pad, for the pour that feeds its spokes
SCREW_ROOM = 6.0  # no track runs under a screw's head or a post of the case
SHAPES = ("fp_line", "fp_rect", "fp_circle", "fp_arc", "fp_poly", "fp_text")
LAYERS = """(layers (0 "F.Cu" signal) (2 "B.Cu" signal) (13 "F.Paste" user) (15 "B.Paste" user)
    (5 "F.SilkS" user) (7 "B.SilkS" user) (1 "F.Mask" user) (3 "B.Mask" user)
    (17 "Dwgs.User" user) (19 "Cmts.User" user) (25 "Edge.Cuts" user) (27 "Margin" user)
    (31 "F.CrtYd" user) (29 "B.CrtYd" user) (35 "F.Fab" user) (33 "B.Fab" user))"""


def board(netlist: Node, pins: Pins) -> Node:
    """Complete, but for the filling of its pours. `netlist` is KiCad's export of the schematic."""
    root = parse(
        f"""(kicad_pcb (version 20241229) (generator "kemps")
        (general (thickness {layout.THICKNESS})) (paper "A4")
        (title_block (title "Kemps handset") (rev "{silkscreen.REVISION}")) {LAYERS}
        (setup (pad_to_mask_clearance 0) (tenting front back)
            (aux_axis_origin {_xy((-WIDTH / 2, 0))}) (grid_origin {_xy((0, 0))}))
        (net 0 ""))"""
    )
    nets = netlist.one("nets").all("net")
    codes = {net.word("name"): net.word("code") for net in nets}
    root += [parse(f"(net {code} {quoted(name)})") for name, code in codes.items()]
    symbols = {symbol.word("ref"): symbol for symbol in netlist.one("components").all("comp")}
    root += [_footprint(name, symbols[REFERENCES[name]], nets) for name in PARTS]

    pads = saved.pads(root)
    marks = silkscreen.marks(pads, pins)
    router = _router(pads, [mark for mark in marks if isinstance(mark, Label)])
    _route(router, pads, pins)
    items = [
        *_copper(router, codes),
        *(_pour(layer, codes["GND"]) for layer in (FRONT, BACK)),
        *(_keep_out(centre, size) for centre, size in layout.KEEP_OUT),
        *_outline(),
        *(item for mark in marks for item in _silk(mark)),
    ]
    for item in map(parse, items):
        item.put(f'(uuid "{identity(item)}")')
        root.append(item)
    return root


def _router(pads: Sequence[Pad], labels: Iterable[Label]) -> Router:
    """One that knows where tracks and vias may not go."""
    router = Router(pads)
    for centre, size in layout.KEEP_OUT:
        router.keep_out(centre, size)
    for hole in layout.HOLES:
        router.keep_out(hole, (SCREW_ROOM, SCREW_ROOM), SCREW_ROOM / 2)
    for label in labels:
        router.keep_vias_out(label.at, label.size)
    for part in PARTS.values():
        if part.package not in (layout.PICO, layout.OLED):  # which stand clear of the board
            router.keep_vias_out(part.at, part.size)
    for pad in pads:
        if pad.net == "GND" and pad.drill:
            router.reserve(pad, SPOKE_ROOM)
    return router


def _route(router: Router, pads: Sequence[Pad], pins: Pins) -> None:
    nets = defaultdict(list)
    for pad in pads:
        if pad.net:
            nets[pad.net].append(pad)
    for pad in nets.pop("GND"):
        if not pad.drill:
            router.drop_to_the_other_side(pad, STUB_WIDTH)

    circuit = net_of(pins)

    def width(net: Sequence[Pad]) -> float:
        is_power = any(circuit.get(pad.leg) in POWER_NETS for pad in net)
        return POWER_WIDTH if is_power else SIGNAL_WIDTH

    def span(net: Sequence[Pad]) -> float:
        return round(max(dist(net[0].at, pad.at) for pad in net), 3)

    # Wide nets have the fewest choices, and short ones the next fewest.
    for net in sorted(nets.values(), key=lambda net: (-width(net), span(net))):
        router.join(sorted(net, key=lambda pad: pad.at[::-1]), width(net))  # from near to far
    router.stitch("GND", every=8)


def _footprint(name: str, symbol: Node, nets: Sequence[Node]) -> Node:
    part, reference = PARTS[name], REFERENCES[name]
    footprint = library.footprint(part.package.footprint)
    footprint[1] = quoted(part.package.footprint)
    footprint.drop("version", "generator", "generator_version", "property", "group")
    footprint.put(f'(path "/{symbol.word("tstamps")}")')
    fields = {"Reference": reference, "Value": symbol.word("value")}
    fields |= {key: symbol.word(key.lower()) for key in ("Datasheet", "Description")}
    for key, words in fields.items():  # hidden, since the silkscreen has labels of its own
        footprint.append(
            parse(
                f"""(property "{key}" {quoted(words)} (at 0 0 0) (layer "F.Fab") (hide yes)
                (effects (font (size 1 1) (thickness 0.15))))"""
            )
        )
    for net in nets:
        for pin in net.all("node"):
            for pad in footprint.all("pad"):
                if (pin.word("ref"), pin.word("pin")) == (reference, pad.words[0]):
                    pad.put(f"(net {net.word('code')} {quoted(net.word('name'))})")
                    pad += pin.all("pinfunction", "pintype")
    if part.back:
        _flip(footprint)
    footprint.insert(2, parse(f"(at {_xy(part.origin)} {part.turn})"))  # before what it turns
    # A file gives angles and zones in the board's terms, and all else in the footprint's.
    for item in footprint.all("pad", "fp_text", "property"):
        x, y, *_ = item.one("at").numbers
        item.put(f"(at {decimals(x, y, (saved.angle(item) + part.turn) % 360)})")
    for zone in footprint.all("zone"):
        points = [saved.within(footprint, xy) for xy in zone.one("polygon").one("pts").all("xy")]
        zone.put(_polygon(points))
    for index, item in enumerate([footprint, *footprint.all("pad", "property", "zone", *SHAPES)]):
        item.put(f'(uuid "{identity(name, index)}")')
    return footprint


def _flip(footprint: Node) -> None:
    """To the back, top over bottom, as KiCad does it."""
    for item in footprint.walk():
        if item.name in ("layer", "layers"):
            item[1:] = [quoted(layer.replace("F.", "B.")) for layer in item.words]
        elif item.name == "effects":
            item.put("(justify mirror)")
        elif item.name in ("at", "start", "mid", "end", "center", "xy"):
            item[2] = decimals(-item.numbers[1])


def _copper(router: Router, codes: dict[str, str]) -> Iterator[str]:
    for track in router.tracks:
        yield f"""(segment (start {_xy(track.start)}) (end {_xy(track.end)})
            (width {track.width}) (layer "{track.layer}") (net {codes[track.net]}))"""
    for via in router.vias:
        yield f"""(via (at {_xy(via.at)}) (size {VIA_DIAMETER}) (drill {VIA_DRILL})
            (layers "{FRONT}" "{BACK}") (net {codes[via.net]}))"""


def _pour(layer: str, code: str) -> str:
    """With thin spokes to each pad, so that a small iron can heat it."""
    return f"""(zone (net {code}) (net_name "GND") (layer "{layer}") (name "Ground, {layer}")
        (hatch edge 0.5) (connect_pads (clearance 0.3)) (min_thickness 0.3)
        (filled_areas_thickness no) (fill yes (thermal_gap 0.35) (thermal_bridge_width 0.4))
        {_polygon(corners((0, LENGTH / 2), (WIDTH, LENGTH)))})"""


def _keep_out(centre: Point, size: Point) -> str:
    return f"""(zone (net 0) (net_name "") (layers "{FRONT}" "{BACK}") (name "Antenna")
        (hatch edge 0.5) (keepout (tracks not_allowed) (vias not_allowed) (pads not_allowed)
        (copperpour not_allowed) (footprints allowed)) {_polygon(corners(centre, size))})"""


def _outline() -> Iterator[str]:
    style = '(stroke (width 0.1) (type solid)) (layer "Edge.Cuts")'
    centres = corners((0, LENGTH / 2), (WIDTH - 2 * CORNER, LENGTH - 2 * CORNER))
    quarter = ((-CORNER, 0), (-CORNER / sqrt(2), -CORNER / sqrt(2)), (0, -CORNER))
    arcs = [
        [_xy(moved(centre, turned(point, 90 * index))) for point in quarter]
        for index, centre in enumerate(centres)
    ]
    for (start, mid, end), (following, _, _) in pairwise([*arcs, arcs[0]]):
        yield f"(gr_arc (start {start}) (mid {mid}) (end {end}) {style})"
        yield f"(gr_line (start {end}) (end {following}) {style})"


def _silk(mark: Label | Line) -> Iterator[str]:
    layer = f'(layer "{"B" if mark.back else "F"}.SilkS")'
    if isinstance(mark, Line):
        for start, end in pairwise(mark.points):
            yield f"""(gr_line (start {_xy(start)}) (end {_xy(end)})
                (stroke (width {mark.width}) (type solid)) {layer})"""
    else:
        size = decimals(mark.height, mark.height * saved.LETTER_WIDTH)
        yield f"""(gr_text {quoted(mark.words)} (at {_xy(mark.at)} {0 if mark.upright else 90})
            {layer} (effects (font (size {size}) (thickness {decimals(0.15 * mark.height)}))
            {"(justify mirror)" if mark.back else ""}))"""


def _polygon(points: Iterable[Point]) -> str:
    return f"(polygon (pts {' '.join(f'(xy {_xy(point)})' for point in points)}))"


def _xy(point: Point) -> str:
    return decimals(*to_page(point))
