"""Questions about the evening's people. Nothing here changes them."""

from collections.abc import Mapping, Sequence

from kemps.api import commands
from kemps.api.seat import CupView
from kemps.api.settings import Settings
from kemps.api.view import Regular, Standing
from kemps.evening.cup import Cup
from kemps.evening.names import name_key
from kemps.evening.people import BotSeat, Claim, Empty, Guest, Person, Player, Presence, Seat
from kemps.evening.regulars import Regulars
from kemps.evening.tally import Tally
from kemps_core.rules import TEAM_NAMES, Rules


class Company:
    def __init__(self, settings: Settings, regulars: Regulars) -> None:
        self._settings = settings
        self._regulars = regulars
        self._tally = Tally()
        self._cup: Cup | None = None
        self._presence = Presence()
        self._guests: dict[int, Guest] = {}  # longest waiting first
        self._seats: list[Seat] = [Empty()] * settings.players
        self._dealer: int | None = None
        self._patterns = [0] * len(TEAM_NAMES)
        self._claims: dict[str, Claim] = {}  # by handset
        self._bots_handsets: set[str] = set()  # also of those that have left their seats
        self._set_aside: set[str] = set()
        # In a deal: the seat whose hand each guest has seen, and each handset has shown.
        self._seen: dict[int | str, int] | None = None
        self._players: tuple[Player | None, ...] | None = None
        self._version = 0

    @property
    def version(self) -> int:
        """It goes up with every change."""
        return self._version

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def rules(self) -> Rules:
        return self._settings.to_rules()

    @property
    def tally(self) -> Tally:
        return self._tally

    @property
    def cup(self) -> Cup | None:
        return self._cup

    @property
    def cup_view(self) -> CupView | None:
        return self._cup.view(self._tally) if self._cup else None

    @property
    def cup_games_left(self) -> int | None:
        """1 is the final, and at 0 the cup is over."""
        return max(0, self._cup.games_left(self._tally)) if self._cup else None

    @property
    def rotation(self) -> str:
        return "mix" if self._cup else self._settings.rotation

    @property
    def presence(self) -> Presence:
        return self._presence

    @property
    def guests(self) -> Mapping[int, Guest]:
        return self._guests

    @property
    def regulars(self) -> tuple[Regular, ...]:
        return self._regulars.all()

    @property
    def dealer(self) -> int | None:
        return self._dealer

    @property
    def patterns(self) -> Sequence[int]:
        """Each team's buzz."""
        return self._patterns

    @property
    def players(self) -> tuple[Player | None, ...]:
        """By seat."""
        if self._players is None:
            self._players = tuple(map(self._player, self._seats))
        return self._players

    def _player(self, seat: Seat) -> Player | None:
        match seat:
            case Person(number):
                guest = self._guests[number]
                assert guest.handset
                return Player(guest.handset, guest.name, None, number, guest.face)
            case BotSeat(handset, name, level, minding):
                return Player(handset, name, level, minding)
        return None

    # Guests

    def holder_of(self, handset: str) -> Guest | None:
        return next((guest for guest in self._guests.values() if guest.handset == handset), None)

    def owner_of(self, phone: str) -> Guest | None:
        return next((guest for guest in self._guests.values() if guest.phone == phone), None)

    def called(self, name: str) -> Guest | None:
        key = name_key(name)
        return next((g for g in self._guests.values() if name_key(g.label) == key), None)

    def labels(self) -> dict[int, str]:
        """Of those who are here, or have played."""
        return {g.id: g.label for g in self._guests.values() if not g.away or self.games_of(g)}

    def standings(self) -> tuple[Standing, ...]:
        if self._cup:
            return self._cup.standings(self._tally, self.labels())
        return self._tally.standings(self.labels())

    def games_of(self, guest: Guest) -> int:
        return self._tally.played[guest.id]

    def is_newcomer(self, guest: Guest) -> bool:
        """They are coached until they have finished a game, tonight or as a regular."""
        regular = self._regulars.called(guest.name) if guest.name else None
        return self._settings.tutorial and not (self.games_of(guest) or (regular and regular.games))

    def turns(self, guest: Guest) -> int:
        return guest.credit + self.games_of(guest)

    def could_be(self, holder: Guest, guest: Guest) -> bool:
        """Whether `holder` may say "I am `guest`": nobody is that guest on another handset."""
        seat, theirs = self.seat_of(holder.handset), self.place_of(guest)
        return (
            holder.id != guest.id
            and guest.handset not in self._presence.here
            and all(
                self.may_sit(one, s) for one in (holder, guest) for s in {seat, theirs} - {None}
            )
        )

    def claim_on(self, handset: str) -> Claim | None:
        """The "I am" that this handset could still take back."""
        claim, holder = self._claims.get(handset), self.holder_of(handset)
        return claim if claim and holder and holder.id == claim.guest.id else None

    # Seats

    def seat_of(self, handset: str | None) -> int | None:
        for seat, player in enumerate(self.players):
            if player and player.handset == handset:
                return seat
        return None

    def seat_numbered(self, number: int) -> int:
        """From the host's count, which starts at 1."""
        if not 1 <= number <= len(self._seats):
            raise commands.no_such_seat(len(self._seats))
        return number - 1

    def place_of(self, guest: Guest) -> int | None:
        """Their seat, even if a bot is minding it."""
        return next((s for s in range(len(self._seats)) if self._id_at(s) == guest.id), None)

    def guest_at(self, seat: int) -> Guest | None:
        """Whose seat it is, even if a bot is minding it."""
        return self._guests.get(self._id_at(seat) or 0)

    def _id_at(self, seat: int) -> int | None:
        match self._seats[seat]:
            case Person(guest) | BotSeat(minding=guest):
                return guest
        return None

    def label_at(self, seat: int) -> str:
        player = self.players[seat]
        return player.label if player else ""

    def is_bot(self, seat: int) -> bool:
        return isinstance(self._seats[seat], BotSeat)

    def is_a_bots(self, handset: str) -> bool:
        return handset in self._bots_handsets

    def free_seats(self) -> list[int]:
        return [seat for seat, held in enumerate(self._seats) if not isinstance(held, Person)]

    def seated_people(self) -> dict[int, str]:
        """The seats of those who are not bots, each with its handset."""
        return {seat: p.handset for seat, p in enumerate(self.players) if p and not p.bot}

    def people(self) -> set[int]:
        """Those of them that are in touch."""
        return {seat for seat, held in self.seated_people().items() if held in self._presence.here}

    def missing(self) -> set[int]:
        return self.seated_people().keys() - self.people()

    def is_relaxed(self, seat: int) -> bool:
        held = self._seats[seat]
        return isinstance(held, Person) and self._guests[held.guest].pace == "relaxed"

    def pattern_of(self, seat: int) -> int:
        return self._patterns[self.rules.team(seat)]

    def newcomer_at(self, seat: int) -> Guest | None:
        held = self._seats[seat]
        guest = self._guests[held.guest] if isinstance(held, Person) else None
        return guest if guest and self.is_newcomer(guest) else None

    def may_sit(self, guest: Guest, seat: int | None) -> bool:
        """Whoever has seen one hand of a deal, or holds a handset that showed it, gets no other."""
        seen = self._seen or {}
        return seen.get(guest.id, seat) == seen.get(guest.handset or "", seat) == seat

    # The line

    def line(self) -> list[Guest]:
        """Those who wait, in the order in which they will play."""
        line = [guest for guest in self._unseated() if not self._has_closed_their_phone(guest)]
        return sorted(line, key=self.turns) if self.rotation == "mix" else line

    def out_of_line(self) -> list[Guest]:
        """A closed phone looks like a locked one, so its guest is left out until it is back."""
        return [*filter(self._has_closed_their_phone, self._unseated())]

    def _unseated(self) -> list[Guest]:
        seated = {*map(self._id_at, range(len(self._seats)))}
        return [guest for guest in self._guests.values() if not (guest.away or guest.id in seated)]

    def _has_closed_their_phone(self, guest: Guest) -> bool:
        return guest.handset == guest.phone and guest.phone in self._presence.gone

    def willing(self) -> list[Guest]:
        """Those in the line who want to play the next game."""
        return [guest for guest in self.line() if not guest.skips]

    def equipped(self) -> list[Guest]:
        """Those of them who could sit down this moment. The first deals."""
        return [guest for guest in self.willing() if guest.handset in self._presence.here]

    def lendable(self) -> set[str]:
        """The handsets that a guest with none could be given."""
        guests = self._guests.values()
        taken_home = {guest.phone for guest in guests if guest.away}
        untouched = self._set_aside - {guest.handset for guest in guests if not guest.away}
        return {*self._presence.here} - self._bots_handsets - taken_home - untouched

    def returner(self, seat: int) -> Guest | None:
        """Someone in the line who says that this is their own seat."""
        owner = self.guest_at(seat)
        asking = (g for g in self.equipped() if owner and g.asks_to_be == owner.id)
        return next((guest for guest in asking if owner and self.could_be(guest, owner)), None)

    def substitute_for(self, seat: int) -> Guest | None:
        others = (g for g in self.equipped() if self.may_sit(g, seat) and not g.asks_to_be)
        return self.returner(seat) or next(others, None)

    def successor(self, seat: int, *, with_phone: bool) -> Guest | None:
        """The first in line, who may have that seat's handset. A phone goes only `with_phone`."""
        leaver = self.guest_at(seat)
        lends = leaver and (with_phone or leaver.handset not in self._presence.phones)
        able = self.willing() if lends else self.equipped()
        return next((guest for guest in able if self.may_sit(guest, seat)), None)
