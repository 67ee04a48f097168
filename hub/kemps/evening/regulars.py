"""The people of earlier evenings. Between evenings, a name is all that they are known by."""

from collections.abc import Iterable
from dataclasses import replace

from kemps.api.view import Regular
from kemps.evening.names import name_key
from kemps.evening.people import Guest

MOST_REGULARS = 60  # past that, one who never played is forgotten, or who came longest ago


class Regulars:
    def __init__(self, regulars: Iterable[Regular] = ()) -> None:
        self._by_name = {name_key(regular.name): regular for regular in regulars}

    def all(self) -> tuple[Regular, ...]:
        """Whoever came last is last."""
        return tuple(self._by_name.values())

    def called(self, name: str) -> Regular | None:
        return self._by_name.get(name_key(name))

    def note(self, guest: Guest, games: int = 0, wins: int = 0) -> None:
        """Keeps their name, face and pace, and adds to their record."""
        if not (guest.name and guest.remembered):
            return
        if before := self._by_name.pop(name_key(guest.name), None):
            games, wins = games + before.games, wins + before.wins
        regular = Regular(guest.name, guest.face, guest.pace, games, wins)
        self._by_name[name_key(guest.name)] = regular
        if len(self._by_name) > MOST_REGULARS:
            earlier = self.all()[:-1]
            self.forget(min(earlier, key=lambda regular: bool(regular.games)).name)

    def withdraw(self, name: str, games: int, wins: int) -> None:
        """Tonight's games were noted under the wrong name. It stays only for earlier ones."""
        if (regular := self.called(name)) and regular.games > games:
            left = replace(regular, games=regular.games - games, wins=max(0, regular.wins - wins))
            self._by_name[name_key(name)] = left
        else:
            self.forget(name)

    def forget(self, name: str) -> None:
        self._by_name.pop(name_key(name), None)
