"""The one object that changes the evening's people. After each of its methods:

- a guest has at most one seat, and a handset at most one holder;
- whoever is in a seat holds a handset, and has not left;
- no two guests have one name;
- nobody is in one seat who has seen another's hand in this deal.

Who a guest is changes only in `rename`, `identify` and `take_back`, which a person asks for.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from kemps.api.seat import FACES
from kemps.api.settings import Settings
from kemps.api.view import Pace, Regular
from kemps.evening.company import Company
from kemps.evening.cup import FINALISTS, Cup
from kemps.evening.names import name_key, stand_in, tidy_name, told_apart
from kemps.evening.people import (
    BotSeat,
    Claim,
    Empty,
    Guest,
    Person,
    Player,
    Presence,
    Seat,
    first_face,
)
from kemps.evening.regulars import Regulars
from kemps.evening.rotation import LineUp, phones_to_return
from kemps.evening.tally import GameEnded, Tally
from kemps.support.errors import UserError
from kemps.support.phrases import phrase
from kemps_core.protocol.face import PATTERNS

MOST_GUESTS = 32

_FACES = [first_face(number) for number in range(1, FACES + 1)]

# Gives the bot for a seat. Whoever supplies this also plugs in the bot's handset.
HireBot = Callable[[Company, int], BotSeat]


def _nobody(company: Company, seat: int) -> BotSeat:
    raise UserError("A recorded table takes no new players.")


@dataclass(frozen=True)
class Snapshot:
    """All that must survive a crash, but for the games."""

    settings: Settings
    guests: tuple[Guest, ...]
    players: tuple[Player | None, ...]
    dealer: int | None  # from 1, as a record has it
    patterns: tuple[int, ...]
    claims: tuple[Claim, ...] = ()
    last_guest: int = 0
    cup: Cup | None = None


class Evening(Company):
    """A method that raises UserError has changed nothing."""

    def __init__(
        self, settings: Settings, hire: HireBot = _nobody, regulars: Iterable[Regular] = ()
    ) -> None:
        super().__init__(settings, Regulars(regulars))
        self._hire = hire
        self._last_guest = 0

    @property
    def is_full(self) -> bool:
        return len(self._guests) >= MOST_GUESTS

    # Coming and going

    def follow(self, presence: Presence) -> None:
        """Someone in the line who was only ever a handset goes when it does."""
        self._presence = presence
        self._changed()
        for guest in self.line():
            if guest.handset in presence.gone and not guest.known:
                self._dismiss(guest)

    def set_aside(self, handset: str) -> None:
        """The whole room may be able to see it, so it is lent only once someone has chosen it."""
        self._set_aside.add(handset)
        self._changed()

    def add(self, name: str) -> Guest:
        """To the line, with no handset. The name of someone who has left brings them back."""
        if not tidy_name(name):
            raise UserError("A guest needs a name. Type one, of up to 16 characters.")
        guest = self.called(name)
        return self._come_back(guest if guest and guest.away else self._new(name, known=True))

    def arrive(self, handset: str, name: str) -> Guest:
        """Whoever holds a handset is here. `name` is what the handset, or its page, calls them."""
        if guest := self.holder_of(handset):
            return self._come_back(guest) if guest.away else guest
        is_phone, owner = handset in self._presence.phones, self.owner_of(handset)
        if owner and not owner.handset:
            return self._hand(self._come_back(owner) if owner.away else owner, handset)
        guest = self.called(name) if tidy_name(name) else None
        expected = guest and not (guest.handset or guest.away or self.games_of(guest))
        if not (guest and expected):
            known = is_phone and bool(tidy_name(name)) and not guest
            guest = self._come_back(self._new(name, known=known))
        return self._hand(guest, handset, own=is_phone)

    def send_away(self, guest: Guest, *, with_handset: bool = True) -> None:
        """They keep their wins. A press on a handset that they still hold brings them back."""
        self._unseat(guest)
        kept = guest.handset if with_handset or guest.handset == guest.phone else None
        self._change(guest, away=True, skips=False, asks_to_be=None, handset=kept)
        self._return_phone(guest.handset)

    def skip(self, guest: Guest, *, skips: bool) -> None:
        self._change(guest, skips=skips)

    def set_pace(self, guest: Guest, pace: Pace) -> None:
        guest = self._change(guest, pace=pace)
        if self._regulars.called(guest.name):
            self._regulars.note(guest)

    def forget_regular(self, name: str) -> None:
        if not self._regulars.called(name):
            raise UserError(
                phrase("No regular is called {name}. Check the name.", name=tidy_name(name))
            )
        self._regulars.forget(name)
        self._changed()
        if guest := self.called(name):
            self._change(guest, remembered=False)

    # Saying who someone is

    def rename(self, guest: Guest, name: str) -> None:
        """The same person, by another name."""
        games, wins = self.games_of(guest), self._tally.won[guest.id]
        if guest.known or games:
            self._regulars.withdraw(guest.name, games, wins)
        guest = self._change(guest, known=True, **self._named(guest.id, name))
        self._regulars.note(guest, games, wins)

    def identify(self, holder: Guest, who: Guest | str) -> None:
        """Whoever has `holder`'s handset is another guest, or a new one, who gets it and its seat.

        If nobody had said who `holder` was, they go. Otherwise they wait in the line.
        """
        if isinstance(who, str):
            who = self._new(who, known=True)
        elif not self.could_be(holder, who):
            raise UserError(phrase("{name} cannot take that seat just now.", name=who.label))
        assert holder.handset
        handset, seat, theirs = holder.handset, self.seat_of(holder.handset), self.place_of(who)
        self._claims[handset] = Claim(holder, who, had_a_seat=theirs is not None)
        if seat is not None:
            self._unseat(holder)
        if not holder.known:
            self._dismiss(holder)
        phone = who.phone if who.phone in self._presence.here else None
        guest = self._change(self._come_back(who) if who.away else who, known=True, phone=phone)
        own = handset in self._presence.phones and not self.owner_of(handset)
        guest = self._hand(guest, handset, own=own)
        self._regulars.note(guest)
        if (place := seat if theirs is None else theirs) is not None:
            self.sit(guest, place)

    def ask_to_be(self, holder: Guest, guest: Guest | None) -> None:
        """Nothing follows until they are given that guest's seat."""
        self._change(holder, asks_to_be=guest and guest.id)

    def take_back(self, handset: str) -> None:
        """Undoes `identify`: the guest is left as they were, and its holder is who they were."""
        claim, guest = self.claim_on(handset), self.holder_of(handset)
        if not (claim and guest):
            return
        was, holder = claim.guest, self._guests.get(claim.holder.id, claim.holder)
        earlier = None if not was.handset or self.holder_of(was.handset) else was.handset
        seat = None if claim.had_a_seat and earlier else self.seat_of(handset)
        if holder.handset not in (None, handset) or (
            seat is not None and not self.may_sit(holder, seat)
        ):
            holder = self._new("", known=False)
        del self._claims[handset]
        if not (claim.had_a_seat and earlier):
            self._unseat(guest)
        away = was.away and self.place_of(guest) is None
        self._change(guest, handset=earlier, phone=was.phone, away=away, known=was.known)
        holder = self._come_back(replace(holder, name=self._free_name(holder.id, holder.name)))
        holder = self._hand(holder, handset, own=claim.holder.phone == handset)
        if seat is not None:
            self.sit(holder, seat)

    # Seats

    def sit(self, guest: Guest, seat: int) -> None:
        """Whoever else had the seat is taken to have left."""
        if not self.may_sit(guest, seat):
            raise UserError(
                phrase(
                    "{name} has seen another hand of this deal. Wait for the next.",
                    name=guest.label,
                )
            )
        if (before := self.guest_at(seat)) and before.id != guest.id:
            self.send_away(before)
        self._unseat(guest)
        guest = self._change(guest, away=False, skips=False, asks_to_be=None)
        self._put(seat, Person(guest.id))
        if self._seen is not None and guest.handset:
            self._seen[guest.id] = self._seen[guest.handset] = seat

    def give(self, seat: int, guest: Guest | None) -> None:
        """To a guest who holds a handset, or else to a bot that minds it for whoever had it."""
        owner = self.guest_at(seat)
        if not guest:
            bot = replace(self._hire(self, seat), minding=owner.id if owner else None)
            self._bots_handsets.add(bot.handset)
            self._put(seat, bot)
        elif owner and guest.asks_to_be == owner.id and self.could_be(guest, owner):
            self.identify(guest, owner)
        else:
            self.sit(guest, seat)

    def make_way(self, seat: int, successor: Guest | None) -> None:
        """Its guest goes to the back of the line. A successor with no handset gets theirs."""
        leaver = self.guest_at(seat)
        if not (leaver and leaver.handset):
            return
        self._unseat(leaver)
        self._to_the_back(leaver)
        if successor and successor.handset not in self._presence.here:
            successor = self._hand(successor, leaver.handset)
        if successor:
            self.sit(successor, seat)
        self._return_phone(leaver.handset)

    def swap(self, one: int, other: int) -> None:
        self._seats[one], self._seats[other] = self._seats[other], self._seats[one]
        self._changed()
        if self._dealer in (one, other):
            self._dealer = other if self._dealer == one else one

    def fill_with_bots(self) -> None:
        for seat, held in enumerate(self._seats):
            if held == Empty():
                self.give(seat, None)

    def dismiss_bots(self) -> None:
        """Whoever's seat one was minding is taken to have left."""
        for seat in filter(self.is_bot, range(len(self._seats))):
            if guest := self.guest_at(seat):
                self.send_away(guest)
            self._put(seat, Empty())

    def seat_line_up(self, line_up: LineUp) -> None:
        """Bots' seats are left empty, unless the bot is there already."""
        playing = {turn.guest.id for turn in line_up if turn}
        for seat, turn in zip_longest(range(len(self._seats)), line_up):
            guest, minded = self.guest_at(seat), self.is_bot(seat)
            if minded and not turn and seat < len(line_up):
                continue
            self._put(seat, Empty())
            if guest and guest.id not in playing:
                self._to_the_back(self._change(guest, away=minded))
        for seat, turn in enumerate(line_up):
            if turn:
                self.sit(self._hand(turn.guest, turn.handset), seat)
        for phone, owner in phones_to_return(self, self._in_play()):
            self._hand(owner, phone)
        if self._cup and len(line_up) < len(self._seats):
            self._cup = replace(self._cup, seats=len(self._seats))
            self.configure({"players": FINALISTS})

    def hand_over(self, guest: Guest, handset: str) -> None:
        """With no game to follow. Whoever holds it gives up their seat as well."""
        giver, seat = self.holder_of(handset), self.seat_of(handset)
        if giver and seat is not None:
            self._unseat(giver)
        guest = self._hand(guest, handset)
        if seat is not None:
            self.sit(guest, seat)

    # The table's choices

    def configure(self, changes: Mapping[str, object]) -> None:
        """Those whose seats go move up, or else head the line. New seats are filled from it."""
        before, self._settings = len(self._seats), self._settings.changed(changes)
        seats = self._settings.players
        dealer = None if self._dealer is None else self.guest_at(self._dealer)
        moved = [guest for seat in range(seats, before) if (guest := self.guest_at(seat))]
        self._guests = {guest.id: guest for guest in moved} | self._guests
        self._seats = [*self._seats, *[Empty()] * seats][:seats]
        self._changed()
        if seats == before:
            return
        for guest, seat in zip(moved or self.equipped(), self.free_seats(), strict=False):
            self.sit(guest, seat)
        if dealer or (self._dealer or 0) >= seats:
            self._dealer = self.place_of(dealer) if dealer else None

    def choose_dealer(self, seat: int | None) -> None:
        self._dealer = seat
        self._changed()

    def next_pattern(self, team: int) -> None:
        self._patterns[team] = (self._patterns[team] + 1) % len(PATTERNS)
        self._changed()

    # Games

    def begin_game(self) -> None:
        """Every seat is filled: a missing player's from the line, or else by a bot."""
        for seat in sorted(self.missing()):
            self.give(seat, self.substitute_for(seat))
        self.fill_with_bots()
        for guest in self.line():
            self._change(guest, skips=False, asks_to_be=None)

    def deal(self, seen_by: Iterable[tuple[int, Player]]) -> None:
        """A hand is in play, and these people have been shown these seats' cards."""
        self._seen = {key: seat for seat, p in seen_by for key in (p.guest or 0, p.handset)}
        self._changed()

    def reveal(self) -> None:
        """No hand is a secret any more."""
        self._seen = None
        self._changed()

    def add_game(self, game: GameEnded) -> None:
        self._tally.add(game)
        if self._cup and self.cup_games_left:
            self._cup = self._cup.planned(self._tally)
        self._claims.clear()
        self._changed()
        for person in game.people:
            self._regulars.note(self._guests[person.guest], 1, person.won)

    def start_afresh(self) -> None:
        """A new evening, for those who are still here."""
        self.end_cup()
        self._tally = Tally()
        self._claims.clear()
        self._guests = {g.id: replace(g, credit=0) for g in self._guests.values() if not g.away}
        self._changed()

    # The cup

    def plan_cup(self, minutes: int) -> None:
        """It ends so long from now. A new one starts everyone level; an old one keeps its games."""
        if not self._cup:
            most = max(map(self.games_of, self._guests.values()), default=0)
            for guest in [*self._guests.values()]:
                self._change(guest, credit=most - self.games_of(guest))
        cup = self._cup or Cup(minutes, self._tally.games)
        cup = replace(cup, minutes=minutes, seconds_left=60 * minutes)
        self._cup = cup.planned(self._tally, at_least=2)
        self._changed()

    def spend(self, seconds: int, *, playing: bool) -> None:
        if (cup := self._cup) and self.cup_games_left:
            left, played = cup.seconds_left - seconds, cup.seconds_played + seconds * playing
            self._cup = replace(cup, seconds_left=left, seconds_played=played)
            self._changed()

    def replan_cup(self) -> None:
        """A break between two games has taken some of its time."""
        if self._cup and (self.cup_games_left or 0) > 1:
            self._cup = self._cup.planned(self._tally)
            self._changed()

    def end_cup(self) -> None:
        cup, self._cup = self._cup, None
        self._changed()
        if cup and cup.seats:
            self.configure({"players": cup.seats})

    # The record

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self._settings,
            tuple(self._guests.values()),
            self.players,
            None if self._dealer is None else self._dealer + 1,
            tuple(self._patterns),
            tuple(self._claims.values()),
            self._last_guest,
            self._cup,
        )

    def restore(self, saved: Snapshot, tally: Tally) -> None:
        self._settings, self._tally = saved.settings, tally
        self._dealer = None if saved.dealer is None else saved.dealer - 1
        self._guests = {guest.id: guest for guest in saved.guests}
        self._seats = [*map(_seat_of, saved.players)]
        self._patterns, self._cup = [*saved.patterns], saved.cup
        self._claims = {claim.holder.handset or "": claim for claim in saved.claims}
        self._last_guest = max([saved.last_guest, *self._guests, *tally.played])
        self._bots_handsets |= {p.handset for p in saved.players if p and p.bot}
        self._changed()

    def rehire_bots(self) -> None:
        """After a resume, they go by the names of those who really play for them."""
        for seat, held in enumerate(self._seats):
            if isinstance(held, BotSeat):
                self._put(seat, replace(held, name=self._hire(self, seat).name))

    # The steps that those are made of

    def _changed(self) -> None:
        self._version += 1
        self._players = None

    def _change(self, guest: Guest, **changes: Any) -> Guest:  # noqa: ANN401
        self._guests[guest.id] = guest = replace(self._guests[guest.id], **changes)
        self._changed()
        return guest

    def _put(self, seat: int, held: Seat) -> None:
        self._seats[seat] = held
        self._changed()

    def _unseat(self, guest: Guest) -> None:
        if (seat := self.place_of(guest)) is not None:
            held = self._seats[seat]
            self._put(seat, replace(held, minding=None) if isinstance(held, BotSeat) else Empty())

    def _hand(self, guest: Guest, handset: str, *, own: bool = False) -> Guest:
        """Whoever held it, who must have no seat, is left with none."""
        if holder := self.holder_of(handset):
            self._change(holder, handset=None)
        if own and (owner := self.owner_of(handset)):
            self._change(owner, phone=None)
        return self._change(guest, handset=handset, **{"phone": handset} if own else {})

    def _in_play(self) -> set[str]:
        return {player.handset for player in self.players if player}

    def _return_phone(self, handset: str | None) -> None:
        """To its owner, if it is a lent phone that nobody plays on."""
        for phone, owner in phones_to_return(self, self._in_play()):
            if phone == handset:
                self._hand(owner, phone)

    def _to_the_back(self, guest: Guest) -> None:
        self._guests[guest.id] = self._guests.pop(guest.id)
        self._changed()

    def _come_back(self, guest: Guest) -> Guest:
        """To the back of the line, and level with whoever has played least."""
        self._guests.pop(guest.id, None)
        least = min((self.turns(g) for g in self._guests.values() if not g.away), default=0)
        self._guests[guest.id] = guest
        credit = guest.credit + max(0, least - self.turns(guest))
        return self._change(guest, away=False, credit=credit)

    def _dismiss(self, guest: Guest) -> None:
        """Someone whom nobody had named leaves no trace, unless they have finished a game."""
        self._unseat(guest)
        self._change(guest, handset=None, phone=None, away=True, asks_to_be=None)
        if not self.games_of(guest):
            del self._guests[guest.id]

    def _new(self, name: str, *, known: bool) -> Guest:
        """They are away until they are let in."""
        if self.is_full:
            idle = (g for g in self._guests.values() if g.away and not self.games_of(g))
            if not (forgotten := next(idle, None)):
                raise UserError(
                    phrase("An evening holds {most} guests. Begin a new one.", most=MOST_GUESTS)
                )
            self._dismiss(forgotten)
        self._last_guest = number = self._last_guest + 1
        in_use = Counter([g.face for g in self._guests.values()] + [r.face for r in self.regulars])
        guest = Guest(number, away=True, known=known, face=min(_FACES, key=in_use.__getitem__))
        self._guests[number] = guest
        guest = self._change(guest, **self._named(number, name))
        if known:
            self._regulars.note(guest)
        return guest

    def _named(self, number: int, name: str) -> dict[str, object]:
        """A regular's name comes with their face and their pace."""
        name = self._free_name(number, name)
        if not (regular := self._regulars.called(name)):
            return {"name": name}
        return {"name": name, "face": regular.face, "pace": regular.pace}

    def _free_name(self, number: int, name: str) -> str:
        label = tidy_name(name) or stand_in(number)
        free = told_apart(label, (g.label for g in self._guests.values() if g.id != number))
        return tidy_name(name) if name_key(free) == name_key(label) else free


def _seat_of(player: Player | None) -> Seat:
    if player and player.bot:
        return BotSeat(player.handset, player.name, player.bot, player.guest)
    return Person(player.guest) if player and player.guest else Empty()
