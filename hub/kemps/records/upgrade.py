"""Brings what older releases wrote up to date as it is read, so that the table knows one format.

Version 1 has names but no guests, and no line for the table. Early version 2 has awards that name
their winners but do not number them.
"""

from collections.abc import Sequence
from dataclasses import replace

from kemps.api.settings import FREE_SETTINGS
from kemps.evening.names import name_key, stand_in
from kemps.evening.people import Guest, Player, first_face
from kemps.evening.tally import GameEnded, Tally
from kemps.table.entries import Arranged, Entry, GameStarted, SeatGiven
from kemps.table.history import History
from kemps_core.rules import TEAM_NAMES


class Roll:
    """Gives an evening's people their ids. Without one, a name is all that they are known by."""

    def __init__(self, tables: Sequence[Arranged]) -> None:
        """`tables` are the evening's first and last. Give it the games in their order.

        One that counts its guests has the ids that were given here. An older one chose its own.
        """
        tables = () if tables and tables[0].last_guest else tables
        self._ids: dict[str, int] = {}
        self._given: set[int] = set()  # to people of version 1
        self._last = 0
        for table in tables:
            self._last = max([self._last, table.last_guest, *(g.id for g in table.guests)])
            for guest in table.guests:
                self._ids.setdefault(name_key(guest.label), guest.id)

    def upgraded(self, entry: Entry, players: Sequence[Player] = ()) -> Entry:
        """`players` are those of its game so far."""
        match entry:
            case GameStarted():
                seats = enumerate(entry.players)
                return replace(entry, players=tuple(self._player(s, p, None) for s, p in seats))
            case SeatGiven(seat, player):
                return SeatGiven(seat, self._player(seat, player, players[seat]))
            case GameEnded():
                return self._ending(entry)
        return entry

    def _player(self, seat: int, player: Player, before: Player | None) -> Player:
        if player.guest or (player.bot and not before):
            return player
        if player.bot:  # a later release says when it minds the seat for nobody
            minds = before and before.guest in self._given
            return replace(player, guest=before.guest) if before and minds else player
        name = player.name or stand_in(seat + 1)
        if before and before.guest and before.handset == player.handset:
            self._ids[name_key(name)] = before.guest  # they were renamed
        number = self._id(name)
        self._given.add(number)
        return replace(player, name=name, guest=number, face=first_face(number))

    def _ending(self, ending: GameEnded) -> GameEnded:
        people = [replace(one, guest=one.guest or self._id(one.name)) for one in ending.people]
        ids = {one.name: one.guest for one in people}
        awards = [
            award
            if len(award.guests) == len(award.names)
            else replace(award, guests=tuple(map(ids.get, award.names)))
            for award in ending.awards
        ]
        return replace(ending, people=tuple(people), awards=tuple(awards))

    def _id(self, name: str) -> int:
        if name_key(name) not in self._ids:
            self._ids[name_key(name)] = self._last = self._last + 1
        return self._ids[name_key(name)]


def table_at(game: History, table: Arranged | None) -> Arranged:
    """The table that a game is played at. Its own line may be older than the game's, or missing."""
    start = game.start
    guests = {guest.id: guest for guest in table.guests} if table else {}
    seated = {player.handset: player.guest for player in game.players if not player.bot}
    placed = {player.guest: player for player in game.players if player.guest}
    for one in game.people():
        if one.guest and one.guest not in guests and (one.guest in placed or not table):
            guests[one.guest] = Guest(one.guest, one.name, one.handset, away=True, face=one.face)
    for number, guest in guests.items():
        player = placed.get(number)
        if player and not player.bot:
            guests[number] = replace(guest, name=player.name, handset=player.handset, away=False)
        else:
            handset = None if guest.handset in seated else guest.handset
            guests[number] = replace(guest, handset=handset, away=guest.away and not player)
    free = {key: getattr(table.settings, key) for key in FREE_SETTINGS} if table else {}
    patterns = (
        *start.patterns,
        *(table.patterns if table else [0] * len(TEAM_NAMES))[len(start.patterns) :],
    )
    blank = Arranged(
        start.settings, (), (), None, (), scene="game", bookmark="", paused=False, lan=False
    )
    return replace(
        table or blank,
        settings=start.settings.changed(free),
        guests=tuple(guests.values()),
        players=tuple(game.players),
        dealer=start.dealer + 1,
        patterns=patterns,
    )


def with_everyone(table: Arranged, tally: Tally) -> Arranged:
    """People of version 1 who played only in earlier games are guests who have left."""
    ids, names = {g.id for g in table.guests}, {name_key(g.label) for g in table.guests}
    left = tuple(
        Guest(one.guest, one.name, away=True, known=True, face=first_face(one.guest))
        for one in tally.standings({})
        if one.guest and one.guest not in ids and name_key(one.name) not in names
    )
    return replace(table, guests=table.guests + left)
