"""The page of an open menu."""

from collections.abc import Sequence
from dataclasses import replace

from kemps.api.seat import Choice, Menu, Motion
from kemps.api.view import TableView
from kemps.display import drawings, fonts
from kemps.display.layout import (
    LINE,
    Items,
    box,
    button_labels,
    fits,
    line,
    sentence,
    shortened,
    title,
    wrapped,
)
from kemps.display.words import Words
from kemps_core.protocol.page import COLUMN, INVERSE, LEFT, WIDTH

_INDENT = 6  # for the cursor
_ROOM = WIDTH - _INDENT
_BACK_WIDTH = 42
_LETTERS_WIDTH = 92
_ROOTS = ("lobby", "pause", "me")


def menu_page(menu: Menu, table: TableView, say: Words) -> Items:
    if menu.title == "spell":
        return _spelling(menu, say)
    if menu.title == "confirm":
        question = say(f"confirm.{menu.items[0].kind}", **_values(menu.items[0], say))
        return (*sentence(question, 0, 3), line(say("confirm.yes"), 3), line(say("confirm.no"), 4))

    marked = menu.items[menu.cursor or 0]
    if menu.title in _ROOTS and marked.key:  # the holder's own business, an R button for each
        menu = replace(menu, title="me", items=tuple(item for item in menu.items if item.key))
    groups = menu.groups()
    entries = [wrapped(_entry(group, marked, table, say), _ROOM)[:2] for group in groups]
    # Four R buttons need four lines, and then the keys on them are the only labels.
    crowded = bool(menu.items[0].key) and sum(map(len, entries)) > 3
    screens = _screens(entries, 4 if crowded else 3)
    at = next(index for index, group in enumerate(groups) if marked in group)
    screen = next(screen for screen in screens if at in screen)

    items, number = [], 1
    for index in screen:
        if index == at:
            items.append(box(drawings.CURSOR, 0, LINE * number, _INDENT, LEFT))
        for indent, text in zip((_INDENT, 2 * _INDENT), entries[index], strict=False):
            items.append(box(text, indent, LINE * number, WIDTH - indent, LEFT))
            number += 1
    heading = _heading(menu, screens.index(screen) + 1, len(screens), say)
    return (*items, *heading, *(() if crowded else _labels(menu, say)))


def _screens(entries: Sequence[Sequence[str]], lines: int) -> list[list[int]]:
    """The indexes of the entries on each. A list that scrolled would be sent anew at each step."""
    screens: list[list[int]] = []
    left = 0
    for index, entry in enumerate(entries):
        if len(entry) > left:
            screens.append([])
            left = lines
        screens[-1].append(index)
        left -= len(entry)
    return screens


def _heading(menu: Menu, screen: int, screens: int, say: Words) -> Items:
    if menu.title in ("who", "add_guest") and screen < screens:
        return (title(say(f"menu.{menu.title}.long")),)  # with the key of an item out of sight
    setting = menu.items[0].setting if menu.title == "setting" else None
    heading = say.setting(setting) if setting else say.screens(f"menu.{menu.title}")
    heading += f"  {screen}/{screens}" if screens > 1 else ""
    room = WIDTH - _BACK_WIDTH
    back = box(f"STOP {drawings.ERASE}", room, 0, _BACK_WIDTH, INVERSE)
    return (box(f" {heading}", 0, 0, room, INVERSE | LEFT), back)


def _labels(menu: Menu, say: Words) -> Items:
    arrows = [drawings.UP, drawings.DOWN]
    if menu.choose == "h3":
        return button_labels([*arrows, say("key.pick")])
    return (*button_labels(arrows), box(say("key.ready"), 2 * COLUMN, 4 * LINE, 2 * COLUMN))


def _entry(group: Sequence[Choice], marked: Choice, table: TableView, say: Words) -> str:
    first = marked if marked in group else group[0]
    key = f"{first.key.upper()}  " if first.key else ""
    if len(group) > 1 and first is group[0]:
        return key + _names(group, _ROOM - fonts.width(key), say)
    label = key + _label(first, table, say)
    if first.votes and first.needed > 1:
        label += f" {first.votes}/{first.needed}"
    return f"{label} {drawings.TICK}" if first.chosen else label


def _names(group: Sequence[Choice], room: int, say: Words) -> str:
    """All of them, or else the first and the last."""
    names = [
        say.value(it.setting, it.value) if it.setting else say.name(it.name or "", it.face)
        for it in group
    ]
    if fits(every := ", ".join(names), room):
        return every
    dash = " \N{EN DASH} "
    first = shortened(names[0], max(room // 2, room - fonts.width(dash + names[-1])))
    return shortened(first + dash + names[-1], room)


def _label(choice: Choice, table: TableView, say: Words) -> str:
    match choice:
        case Choice(kind="setting", setting=str(key)):
            return f"{say.setting(key)}: {say.value(key, choice.value)}"
        case Choice(kind="value", setting=str(key)):
            return say.value(key, choice.value)
        case Choice(kind="motion", motion=Motion() as motion):
            return motion_text(motion, table, say)
        case Choice(kind="guest", name=str(name)):
            return say.name(name) if choice.face is None else say.with_face(name, choice.face)
        case Choice(kind="pace"):
            key = f"pace.{choice.value}"
        case Choice(kind="take_over", name=str()):
            key = "take_over.by"
        case Choice(kind="skip", name=str()):
            key = "skip.other"
        case _:
            key = choice.kind
    return say.screens(f"item.{key}", **_values(choice, say))


def _values(choice: Choice, say: Words) -> dict[str, object]:
    return {"name": say.name(choice.name) if choice.name else "", "players": choice.value}


def motion_text(motion: Motion, table: TableView, say: Words) -> str:
    player = table.seats[motion.seat - 1].player if motion.seat else None
    key: str = motion.kind
    if motion.kind == "stand_up" and (motion.returning or not motion.name):
        key += ".back" if motion.returning else ".bot"
    name, by = (say.name(name) if name else "" for name in (player and player.name, motion.name))
    return say.screens(f"motion.{key}", name=name, by=by, team=motion.team)


def _spelling(menu: Menu, say: Words) -> Items:
    """A line of letters for each R button, and beside them the other keys."""
    marked = menu.items[menu.cursor or 0]
    offered = f"[{marked.name}]" if marked.kind == "letter" else ""
    items = [title(f"{menu.text}{offered}_" if menu.text or offered else say("menu.spell"))]
    groups = (group for group in menu.groups() if group[0].kind == "letter")
    rows = [[(it.name or "").replace(" ", drawings.BLANK) for it in group] for group in groups]
    for gap in ("   ", " ", ""):  # the widest that fits them all
        texts = [f"R{number}  {gap.join(row)}" for number, row in enumerate(rows, 1)]
        if all(fits(text, _LETTERS_WIDTH - 2) for text in texts):
            break
    items += [box(text, 0, LINE * at, _LETTERS_WIDTH, LEFT) for at, text in enumerate(texts, 1)]
    alphabet = next(choice.name or "" for choice in menu.items if choice.kind == "alphabet")
    keys = (f"H3 {drawings.ERASE}", f"H4 {alphabet[:2]}", say("key.done"), "READY")
    for number, text in enumerate(keys, 1):
        items.append(box(text, _LETTERS_WIDTH, LINE * number, WIDTH - _LETTERS_WIDTH, INVERSE))
    return tuple(items)
