"""The game written a second time, plainly, from docs/rules.md. It shares no code with the hub's.

It is told each action in a scenario's words, and says what everyone should then see.
"""

from dataclasses import dataclass, field

_LETTERS = 5
_HAND = _ROW = 4


class Illegal(Exception):
    """The rules do not allow that action now."""


@dataclass
class PlainGame:
    """Seats and teams count from 0, and a card is like "8S"."""

    cass: bool
    seats: int
    letters: list[int] = field(init=False)
    hands: list[list[str]] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    stock: list[str] = field(default_factory=list)
    touches: list[tuple[int, str]] = field(default_factory=list)  # oldest first
    ready: set[int] = field(default_factory=set)
    is_open: bool = False
    in_hand: bool = False

    def __post_init__(self) -> None:
        self.teams = self.seats // 2
        self.letters = [0] * self.teams

    def partner(self, seat: int) -> int:
        return (seat + self.teams) % self.seats

    def ranks(self, seat: int) -> str:
        return "".join(card[0] for card in self.hands[seat])

    def touched_by(self, seat: int) -> list[str]:
        return [card for toucher, card in self.touches if toucher == seat]

    def may_touch(self, seat: int, card: str) -> bool:
        touchers = {toucher for toucher, touched in self.touches if touched == card}
        free = seat not in touchers and (self.cass or not touchers)
        return self.in_hand and self.is_open and card in self.row and free

    @property
    def winners(self) -> set[int]:
        """Nobody, until a team has all its letters."""
        if max(self.letters) < _LETTERS:
            return set()
        best = max(self.letters) if self.cass else min(self.letters)
        return {team for team, count in enumerate(self.letters) if count == best}

    def deal(self, deck: list[str]) -> None:
        _require(not self.in_hand and not self.winners)
        self.hands = [deck[seat * _HAND :][:_HAND] for seat in range(self.seats)]
        self.stock, self.in_hand = deck[self.seats * _HAND :], True
        self._lay_a_row()

    def play(self, action: str) -> None:
        _require(self.in_hand)
        words = action.split()
        seat = int(words.pop(0)) - 1 if words[0].isdigit() else -1
        match words:
            case ["open"]:
                self.is_open = True
            case ["touch", card]:
                _require(self.may_touch(seat, card))
                self.touches.append((seat, card))
                self.ready.discard(seat)
            case ["give" | "pass" as verb, card]:
                _require(self.touched_by(seat) and (self.cass or verb == "give"))
                self._swap(seat, self.touched_by(seat)[0], card)
            case ["lapse", card]:
                self.touches.remove((seat, card))
            case ["release"]:
                self.touches = [touch for touch in self.touches if touch[0] != seat]
            case ["ready"]:
                self.ready.add(seat)
                if len(self.ready) == self.seats:
                    self._lay_a_row() if self.row else self._finish()
            case ["sweep"]:
                _require(not self.cass and not self.touches)
                self._lay_a_row()
            case ["finish"]:
                _require(not self.row)
                self._finish()
            case ["show"]:
                _require(self.cass and len({*self.ranks(seat)}) > 1)
            case ["kemps"]:
                self._call(seat, right=self._has_set(self.partner(seat)), worth=1)
            case ["double"]:
                both = self._has_set(seat) and self._has_set(self.partner(seat))
                self._call(seat, right=both, worth=2)
            case ["stop", *named]:
                self._stop(seat, "ABCD".index(named[0]) if named else (seat + 1) % self.teams)

    def _swap(self, seat: int, taken: str, given: str) -> None:
        hand = self.hands[seat]
        _require(given in hand)
        hand[hand.index(given)], self.row[self.row.index(taken)] = taken, given
        self.touches = [touch for touch in self.touches if touch[1] != taken]
        self.ready = set()

    def _lay_a_row(self) -> None:
        self.row, self.stock = self.stock[:_ROW], self.stock[_ROW:]
        self.touches, self.ready, self.is_open = [], set(), False

    def _has_set(self, seat: int) -> bool:
        return len({*self.ranks(seat)}) == 1 and not (self.cass and self.touched_by(seat))

    def _team_has_set(self, team: int) -> bool:
        return self._has_set(team) or self._has_set(self.partner(team))

    def _call(self, seat: int, *, right: bool, worth: int) -> None:
        team = seat % self.teams
        others = [other for other in range(self.teams) if other != team]
        # Under cass a letter is a prize, and under classic a penalty.
        self._end(dict.fromkeys([team] if right == self.cass else others, worth if right else 1))

    def _stop(self, seat: int, target: int) -> None:
        if not self._team_has_set(target):
            self._call(seat, right=False, worth=1)
        else:
            self._end({seat % self.teams: 1, target: -1} if self.cass else {target: 1})

    def _finish(self) -> None:
        holders = [team for team in range(self.teams) if self._team_has_set(team)]
        self._end({holders[0]: 1} if self.cass and len(holders) == 1 else {})

    def _end(self, changes: dict[int, int]) -> None:
        for team, change in changes.items():
            self.letters[team] = min(_LETTERS, max(0, self.letters[team] + change))
        self.in_hand, self.touches = False, []


def _require(allowed: object) -> None:
    if not allowed:
        raise Illegal
