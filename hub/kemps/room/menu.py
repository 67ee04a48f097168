"""How a menu is worked, by buttons or by taps. `pages.py` says what is on it.

A page is made afresh each time that it is looked at, and a cursor is kept as an item's id. So
whatever comes or goes meanwhile, a choice is never spent on the wrong item.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from kemps.api.seat import Choice, Menu, MenuTitle
from kemps.evening.names import LONGEST_NAME, tidy_name
from kemps.table.scene import Happenings, nothing
from kemps_core.protocol import buttons

PREVIOUS, NEXT, OPEN = buttons.HAND[:3]
BACK = "back"  # what a page taps in place of STOP
ROW_KEYS = tuple(buttons.NAMES[button] for button in buttons.ROW)

ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyzåäöõüšžé -'",
    "áàâãąæçćčďðèêëęěğíìîïıłľńňñóòôőøœřśşßťþúùûůűýźż",
    "αάβγδεέζηήθιίκλμνξοόπρσςτυύφχψωώ",
    "абвгґдеёєжзиіїйклмнопрстуўфхцчшщъыьэюя",
)


class Option(NamedTuple):
    """An item, and what it does: acts, opens a page, or takes a name that is typed or spelt."""

    choice: Choice
    does: Callable[[], Happenings | None] = nothing
    then: Literal["shut", "back", "stay", "start"] = "shut"
    opens: Callable[[], "MenuPage"] | None = None
    takes_name: Callable[[str], object] | None = None


class MenuPage(NamedTuple):
    title: MenuTitle
    listed: Sequence[Option] = ()  # the R buttons share these out between them
    others: Sequence[Option] = ()
    choose: Literal["h3", "ready"] = "ready"
    start: str | None = None  # the item that the cursor starts on, if not the first
    text: str = ""


@dataclass
class _Level:
    """A page that is open."""

    make: Callable[[], MenuPage]
    cursor: str | None = None
    narrowed: list[set[str]] = field(default_factory=list)

    def look(self) -> tuple[MenuPage, list[Option], int]:
        """Its options as they are keyed now, and which of them is marked."""
        page = self.make()
        listed = [o for o in page.listed if all(o.choice.id in ids for ids in self.narrowed)]
        groups = min(len(listed), len(ROW_KEYS))
        options = [
            _keyed(option, ROW_KEYS[place * groups // len(listed)])
            for place, option in enumerate(listed)
        ] + [*page.others]
        ids = [option.choice.id for option in options]
        marked = next((ids.index(one) for one in (self.cursor, page.start) if one in ids), 0)
        return page, options, marked


def _keyed(option: Option, key: str | None) -> Option:
    return option._replace(choice=replace(option.choice, key=key))


class Cursor:
    """One handset's way through its menu. `root` makes the page where that starts."""

    def __init__(self, root: Callable[[], MenuPage]) -> None:
        self._root = root
        self._levels: list[_Level] = []

    @property
    def depth(self) -> int:
        """0 while the menu is shut."""
        return len(self._levels)

    def view(self) -> Menu:
        page, options, marked = self._look()
        items = tuple(option.choice for option in options)
        return Menu(page.title, items, marked if self._levels else None, page.choose, page.text)

    def open(self, page: Callable[[], MenuPage], cursor: str | None = None) -> None:
        self._levels.append(_Level(page, cursor))

    def open_root(self, cursor: str | None = None) -> None:
        self._levels = [_Level(self._root, cursor)]

    def shut(self) -> None:
        self._levels.clear()

    def press(self, button: int) -> Happenings | None:
        """None if the menu has no use for it."""
        page, options, marked = self._look()
        name = buttons.NAMES[button]
        keyed = [option for option in options if option.choice.key == name]
        steps = {PREVIOUS: -1, NEXT: 1} | ({OPEN: 1} if page.title == "setting" else {})
        if not self._levels:
            if button not in (PREVIOUS, NEXT):
                return None
            self.open_root(options[-1 if button == PREVIOUS else marked].choice.id)
        elif button in steps:
            self._levels[-1].cursor = options[(marked + steps[button]) % len(options)].choice.id
        elif button == buttons.STOP:
            self._back()
        elif len(keyed) > 1:
            self._levels[-1].narrowed.append({option.choice.id for option in keyed})
        elif keyed or name == page.choose:
            return self._pick(keyed[0] if keyed else options[marked])
        else:
            return None
        return ()

    def tap(self, item: str, text: str | None) -> Happenings | None:
        """None if there is no such item any more."""
        if item == BACK:
            self._back()
            return ()
        option = next((one for one in self._look()[1] if one.choice.id == item), None)
        if option and option.takes_name and text is not None:
            self.shut()
            if tidy_name(text):
                option.takes_name(text)
            return ()
        return self._pick(option) if option else None

    def _look(self) -> tuple[MenuPage, list[Option], int]:
        page, options, marked = (self._levels[-1] if self._levels else _Level(self._root)).look()
        if page.title in ("lobby", "pause", "me") and not (
            self._levels and options[marked].choice.key
        ):
            options = [_keyed(option, None) for option in options]  # the R buttons have other work
        return page, options, marked

    def _pick(self, option: Option) -> Happenings:
        if self._levels:
            self._levels[-1].cursor = option.choice.id
            self._levels[-1].narrowed.clear()
        if option.opens:
            self.open(option.opens)
        elif option.takes_name:
            self.open(_Speller(option.takes_name).page)
        elif option.then == "shut":
            self.shut()
        elif option.then == "back":
            self._back()
        elif option.then == "start":
            self._levels[-1].cursor = None
        return option.does() or ()

    def _back(self) -> None:
        if self._levels and self._levels[-1].narrowed:
            self._levels[-1].narrowed.pop()
        else:
            del self._levels[-1:]


class _Speller:
    """Three R presses narrow an alphabet to a letter, and READY ends. Capitals come unasked."""

    def __init__(self, take: Callable[[str], object]) -> None:
        self._take = take
        self._text = ""
        self._alphabet = 0

    def page(self) -> MenuPage:
        def adding(letter: str) -> Option:
            choice = Choice(f"letter {letter}", "letter", name=letter)
            return Option(choice, lambda: self._add(letter), "start")

        following = ALPHABETS[(self._alphabet + 1) % len(ALPHABETS)][:3]
        others = [
            Option(Choice("erase", "erase", "h3"), self._erase, "start"),
            Option(Choice("alphabet", "alphabet", "h4", following), self._turn, "start"),
            Option(Choice("done", "done"), self._finish),
        ]
        letters = [*map(adding, ALPHABETS[self._alphabet])]
        return MenuPage("spell", letters, others, start="done", text=self._text)

    def _add(self, letter: str) -> None:
        begins_a_word = not self._text[-1:].isalpha()
        self._text = (self._text + (letter.title() if begins_a_word else letter))[:LONGEST_NAME]

    def _erase(self) -> None:
        self._text = self._text[:-1]

    def _turn(self) -> None:
        self._alphabet = (self._alphabet + 1) % len(ALPHABETS)

    def _finish(self) -> None:
        if tidy_name(self._text):
            self._take(self._text)
