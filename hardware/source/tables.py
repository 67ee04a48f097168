"""The figures in the guide. A page asks for one with <!-- begin NAME --> and <!-- end -->."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from manifold3d import Manifold

from kemps.flashing import power as rail
from kemps_core.protocol.messages import LOW_BATTERY_MV
from kemps_handset.boards.pico import HEADER_PINS
from kemps_handset.settings import KICK_MS, KICK_PERCENT, HandsetSettings

from . import parts_list, power
from .case import paddle, people
from .case.assembly import Assembly, for_printing, grams
from .case.shapes import union
from .circuit import BUTTONS, SIGNALS, Pins
from .pcb import saved
from .pcb.layout import FRONT_KEYS, LENGTH, WIDTH
from .pcb.sexpr import Node

BY = " \N{MULTIPLICATION SIGN} "
MARKED = re.compile(r"(<!-- begin ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
WIRED_TO = {
    "sda": "the display's SDA",
    "scl": "the display's SCL",
    "leds": "R5, then the first LED's DIN",
    "motor": "R6, then Q1's base",
    "battery": "where R8 meets R9",
}
BASKETS = {
    "JLCPCB": "Five boards: upload [gerbers.zip](pcb/gerbers.zip)",
    "LCSC": "The displays and the small parts: [lcsc.csv](order/lcsc.csv)",
    "DigiKey": "Picos, motors, holders and stiff buttons: [digikey.csv](order/digikey.csv)",
    "anywhere": "12 AAA cells, foam tape, a spool of filament, M3 x 10 countersunk screws, M3 nuts",
}
SETTINGS_COMPARED: tuple[tuple[dict[str, int], rail.DisplayKind], ...] = (
    ({}, rail.OLED),
    ({"brightness": 1, "led_brightness": 5}, rail.OLED),
    ({"brightness": 15}, rail.OLED),
    ({"led_brightness": 40}, rail.OLED),
    ({"brightness": 15, "led_brightness": 100}, rail.OLED),
    ({}, rail.SEGMENTS),
    ({"brightness": 15, "led_brightness": 40}, rail.SEGMENTS),
)


def fill(page: str, tables: Mapping[str, str]) -> str:
    return MARKED.sub(lambda found: f"{found[1]}{tables[found[2]]}\n{found[3]}", page)


def tables(
    pins: Pins, case: Assembly, board: Node, parts: Sequence[parts_list.Row]
) -> dict[str, str]:
    return {
        "pins": _pins(pins),
        "summary": _summary(case, board, parts),
        "order": _order(parts),
        "motor": _motor(),
        "asleep": _asleep(),
        "loads": _loads(),
        "battery-life": _battery_life(),
        "prints": _prints(case),
        "sight": _sight(case),
        "hands": _hands(case),
    }


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _pins(pins: Pins) -> str:
    rows = [
        (f"`{name}`", f"GP{pins[name]}", HEADER_PINS[pins[name]], _wired_to(name))
        for name in SIGNALS
    ]
    return _table(("Name", "GPIO", "Pico pin", "Goes to"), rows)


def _wired_to(name: str) -> str:
    return f"button {name.upper()}" if name.upper() in BUTTONS else WIRED_TO[name]


def _summary(case: Assembly, board: Node, parts: Sequence[parts_list.Row]) -> str:
    used = parts_list.cost([row for row in parts if row["Stage"] != "breadboard"], "For one")
    body = case.printed["base"] + case.printed["lid"]
    rows = [
        ("Board", f"{WIDTH:g}{BY}{LENGTH:g} mm, two layers"),
        ("Joints to solder", saved.joints(board)),
        ("What goes into it", f"about ${used:.0f}"),
        ("To order four, with spares and postage", f"[about ${_total(parts):.0f}](build.md#order)"),
        ("Case", f"{_size(body)} mm; {_size(union(case.printed.values()))} with the hood"),
        ("Mass with case and cells", f"about {round(grams(case) / 5) * 5} g"),
    ]
    return _table(("One handset", ""), rows)


def _total(parts: Sequence[parts_list.Row]) -> int:
    goods = (parts_list.cost(parts_list.order(parts, name)) for name in parts_list.POSTAGE)
    return sum(round(each) for each in goods) + sum(parts_list.POSTAGE.values())


def _order(parts: Sequence[parts_list.Row]) -> str:
    rows = [
        (name, BASKETS[name], f"${parts_list.cost(parts_list.order(parts, name)):.0f}", f"${post}")
        for name, post in parts_list.POSTAGE.items()
    ]
    total = ("**In all**", "", f"**${_total(parts):.0f}**", "included")
    return _table(("From", "What", "Goods", "Postage"), [*rows, total])


def _motor() -> str:
    settings = HandsetSettings()
    rows = [
        ("It needs, to start", f"{power.MOTOR_STARTS_V} V"),
        (f"It gets for the first {KICK_MS} ms", f"{power.motor_v(KICK_PERCENT, start=True):.1f} V"),
        ("And then", f"{power.motor_v(settings.motor_strength, start=False):.1f} V"),
        (
            f"VSYS as it starts, on cells at {power.TIRED_V} V",
            f"{power.starting_vsys_v(settings):.1f} V, of the {power.LEAST_VSYS_V} V it needs",
        ),
    ]
    return _table(("The motor, with the default settings", ""), rows)


def _asleep() -> str:
    rows = [(name, f"{ma:g}") for name, ma in power.ASLEEP_MA.items()]
    rows.append(("From the cells, with the regulator and the divider", f"{power.asleep_ma():.1f}"))
    return (
        f"{_table(('Asleep', 'mA'), rows)}\n\n"
        f"Fresh cells last about {power.days_asleep():.0f} days of that."
    )


def _loads() -> str:
    loads = rail.loads(HandsetSettings())
    total = rail.Load(
        "Total", sum(load.average_ma for load in loads), rail.peak_ma(HandsetSettings())
    )
    rows = [
        (load.name, f"{load.average_ma:.0f}", f"{load.peak_ma:.0f}") for load in [*loads, total]
    ]
    return _table(("At 3.3 V, with the default settings", "Average, mA", "Peak, mA"), rows)


def _battery_life() -> str:
    rows = []
    for changes, display in SETTINGS_COMPARED:
        settings = HandsetSettings(json.dumps(changes).encode())
        too_much = ", **too much**" if rail.too_much(settings, display) else ""
        rows.append(
            (
                display.name + ("" if changes else ", with the defaults"),
                settings.brightness,
                settings.led_brightness,
                f"{power.cells_ma(settings, display):.0f}",
                f"{power.hours(settings, display):.1f}",
                f"{rail.peak_ma(settings, display):.0f}{too_much}",
            )
        )
    head = ("With", "`brightness`", "`led_brightness`", "From the cells, mA", "Hours")
    return (
        f"{_table((*head, 'Peak at 3.3 V, mA'), rows)}\n\n"
        f"This takes {power.CAPACITY_MAH} mAh at an average of {power.CELLS_V} V,"
        f" {power.FUSE_OHMS:g} Ω in F1, a drop of {power.DIODE_V} V in D1 and a regulator that is"
        f" {power.REGULATOR_EFFICIENCY:.0%} efficient.\nKeep the peak under {rail.RAIL_LIMIT_MA}"
        f" mA. The handset shows `BATT` when the cells fall below {LOW_BATTERY_MV / 1000} V."
    )


def _prints(case: Assembly) -> str:
    rows = [
        (f"[{name}.stl](stl/{name}.stl)", _size(solid), f"{solid.volume() / 1000:.0f}")
        for name, solid in for_printing(case).items()
    ]
    return _table(("File", "Size, mm", "Volume, cm³"), rows)


def _sight(case: Assembly) -> str:
    shade, d = case.shade, case.dimensions
    tables = [seat for seats in people.TABLES for seat in people.round_table(seats)]
    rows = [
        (
            pose.name,
            f"{min(pose.tilts)}° to {max(pose.tilts)}°",
            f"{people.owner_sees(shade, d, pose):.0%}",
            f"{people.others_see(shade, d, pose, tables):.0%}",
            f"{people.others_see(shade, d, pose, people.SIDE_BY_SIDE, people.RANKS):.0%}",
        )
        for pose in people.POSES
    ]
    return _table(("Held by", "Tilt", "Its owner", "A round table", "The next seat"), rows)


def _hands(case: Assembly) -> str:
    d = case.dimensions
    rows = [
        (
            "Furthest button from a resting thumb",
            f"{max(map(people.thumb_travel, FRONT_KEYS)):.0f} mm",
        ),
        (
            "SIGNAL's depth in its well",
            f"{(depth := paddle.depth(case.printed['paddle'], d)):.1f} mm:"
            f" {depth / paddle.FLESH:.1f} times the {paddle.FLESH} mm that a flat finger bulges in",
        ),
        ("To press SIGNAL", f"{paddle.force_n(d):.1f} N"),
        (
            f"The same, with its post {paddle.WORST.gap} mm short, its hinge"
            f" {paddle.WORST.strap_thickness} mm thick and its switch"
            f" {paddle.WORST.switch_share:.0%} stiff",
            f"{paddle.force_n(d, paddle.WORST):.1f} N",
        ),
        (
            f"On the switch at rest, with the post {paddle.WORST.gap} mm long",
            f"{paddle.preload_n(d):.2f} N of the {paddle.SWITCH_N} that close it",
        ),
    ]
    return _table(("Calculated", ""), rows)


def _size(solid: Manifold) -> str:
    bounds = solid.bounding_box()
    # The nudge keeps a size that ends in .5 from being rounded either way.
    return BY.join(f"{bounds[axis + 3] - bounds[axis] + 1e-3:.0f}" for axis in range(3))
