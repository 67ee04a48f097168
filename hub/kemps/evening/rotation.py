"""Who plays next, in which seat, and with whose handset."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from kemps.api.view import Offer
from kemps.evening.company import Company
from kemps.evening.cup import FINALISTS
from kemps.evening.mixing import fairest_teams
from kemps.evening.people import Guest
from kemps_core.rules import PLAYER_COUNTS


class Placing(NamedTuple):
    guest: Guest
    handset: str


LineUp = list[Placing | None]  # by seat; None is a bot


def next_line_up(
    company: Company, worst_first: Sequence[int], winners: Container[int], rotation: str
) -> LineUp:
    """`worst_first` and `winners` are teams of the game that has ended."""
    seats = [_stays(company, seat) for seat in range(len(company.players))]
    line = company.willing()
    if rotation == "final":
        return _equip(company, _finalists(company, [*filter(None, seats)]))
    if rotation == "mix":
        return _equip(company, _mixed(company, seats, line))
    room = min(len(seats), _count_handsets(company)) - sum(map(bool, seats))
    free = [seat for seat, guest in enumerate(seats) if not guest][: max(0, room)]
    if rotation == "stay":
        line = [guest for guest in line if _can_join(company, guest)]
    else:
        free += _leavers(company, seats, [team for team in worst_first if team not in winners])
        free = free or _leavers(company, seats, worst_first)[:1]  # only bots have lost
    for seat, guest in zip(free, line, strict=False):
        seats[seat] = guest
    return _equip(company, seats)


def games_to_wait(company: Company, guest: Guest, *, decided: bool) -> int | None:
    """How many must end before someone in the line has a seat, if nobody comes or goes.

    A game that is `decided` has ended, though its players are still in their seats.
    """
    seats, ahead = len(company.players), company.line()[: company.line().index(guest)]
    place = 1 + sum(not other.skips for other in ahead)
    each_game = {"stay": 0, "winners_stay": seats - 2, "mix": seats}[company.rotation]
    if place <= len(company.free_seats()):
        each_game = place
    if not each_game:
        return None
    games = max(math.ceil(place / each_game), 1 + guest.skips) - decided
    before_the_final = company.cup_games_left is None or games + 1 < company.cup_games_left
    return max(1, games) if before_the_final else None


def offer(company: Company) -> Offer | None:
    """A better way to seat those who are here, if there is one."""
    seats, line = len(company.players), company.willing()
    people = [*company.seated_people()]
    could_play = min(len(people) + len(line), _count_handsets(company), PLAYER_COUNTS[-1])
    if company.cup_games_left == 1:
        return None
    if could_play > seats:
        return Offer("grow", next(count for count in PLAYER_COUNTS if count >= could_play))
    if (
        len(people) == 2
        and not (line or company.cup)
        and company.rules.partner(people[0]) != people[1]
    ):
        return Offer("team_up", seats)
    return None


def phones_to_return(company: Company, in_play: Container[str]) -> list[tuple[str, Guest]]:
    """Lent phones that nobody plays on, each with its owner."""
    owners = (g for g in company.guests.values() if g.handset not in in_play or not g.handset)
    return [
        (owner.phone, owner)
        for owner in owners
        if owner.phone and owner.phone != owner.handset and owner.phone not in in_play
    ]


def _stays(company: Company, seat: int) -> Guest | None:
    """Someone whose seat a bot is minding gets it back, if they are in touch."""
    guest = company.guest_at(seat)
    in_touch = guest and guest.handset in company.presence.here
    return guest if in_touch or not company.is_bot(seat) else None


def _can_join(company: Company, guest: Guest) -> bool:
    """Under `stay`, nobody is asked to give up a handset."""
    holders = map(company.holder_of, company.lendable() - company.presence.phones)
    return bool(_own(company, guest)) or any(not holder or holder.away for holder in holders)


def _leavers(company: Company, seats: Sequence[Guest | None], teams: Sequence[int]) -> list[int]:
    """Within a team, whoever has played more leaves first."""
    leaving = []
    for team in teams:
        members = [(g, seat) for seat in company.rules.seats_of(team) if (g := seats[seat])]
        leaving += [seat for _, seat in sorted(members, key=lambda m: -company.turns(m[0]))]
    return leaving


def _finalists(company: Company, seated: Sequence[Guest]) -> list[Guest | None]:
    """The first and the fourth against the second and the third. Bets break a tie.

    A place has been earned, so someone whose phone is locked is called up too.
    """
    locked = [guest for guest in company.out_of_line() if not guest.skips]
    guests = [*company.willing(), *seated, *locked]
    places = {standing.guest: standing.place for standing in company.standings()}
    best = sorted(guests, key=lambda guest: (places[guest.id], -company.tally.points[guest.id]))
    able: list[Guest | None] = [*best[: _count_handsets(company) + len(locked)]]
    first, second, third, fourth = (able + [None] * FINALISTS)[:FINALISTS]
    return [first, second, fourth, third]


def _mixed(
    company: Company, seats: Sequence[Guest | None], line: list[Guest]
) -> list[Guest | None]:
    guests = {guest.id: guest for guest in (*line, *filter(None, seats))}
    turns = tuple((number, company.turns(guest)) for number, guest in guests.items())
    size = min(len(seats), len(guests), _count_handsets(company))
    mixed: list[Guest | None] = [None] * len(seats)
    free = [*map(company.rules.seats_of, range(company.rules.teams))]
    for team in fairest_teams(turns, tuple(company.tally.pairs.items()), size):
        members = [guests[number] for number in team]
        # Wherever the most of them can stay in their chairs.
        ways = [way for places in free for way in (places, places[::-1])]
        way = max(
            ways, key=lambda way: sum(seats[s] == g for s, g in zip(way, members, strict=False))
        )
        free.remove((min(way), max(way)))
        for seat, guest in zip(way, members, strict=False):
            mixed[seat] = guest
    return mixed


# Handsets


def _count_handsets(company: Company) -> int:
    """Those that a person could play on: in touch, or somebody's own phone, or in a seat."""
    phones = {guest.phone for guest in company.willing() if guest.phone}
    return len(company.lendable() | phones | {*company.seated_people().values()})


def _own(company: Company, guest: Guest) -> str | None:
    """Their phone, or what they hold, unless that is someone else's phone."""
    here, held = company.presence.here, guest.handset
    usable = held in here or company.seat_of(held) is not None
    if guest.phone in here or not (held and usable and not company.owner_of(held)):
        return guest.phone
    return held


def _equip(company: Company, seats: Sequence[Guest | None]) -> LineUp:
    """Nobody gives up a handset that they need, and a phone is lent only as a last resort."""
    holds = {guest.id: own for guest in seats if guest and (own := _own(company, guest))}
    spare = sorted(company.lendable() - {*holds.values()})
    without = [(guest, seat) for seat, guest in enumerate(seats) if guest and guest.id not in holds]
    for guest, seat in sorted(without, key=lambda one: one[0].handset not in spare):
        bother = {
            h: (h in company.presence.phones, h != guest.handset, company.seat_of(h) != seat)
            for h in spare
        }
        if spare:
            holds[guest.id] = handset = min(spare, key=bother.__getitem__)
            spare.remove(handset)
    return [
        Placing(guest, holds[guest.id]) if guest and guest.id in holds else None for guest in seats
    ]
