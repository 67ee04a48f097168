"""A game as the sum of its entries. Live play, `--resume` and `kemps replay` all go through it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import NamedTuple

from kemps.api.view import Award, Bettor, ByTeam, Cast, GameResult, TeamRank
from kemps.evening.people import Player
from kemps.evening.tally import GameEnded, Participant, best_awards
from kemps.table.entries import (
    Abandoned,
    Arranged,
    Bet,
    Dealt,
    Entry,
    GameStarted,
    Halted,
    Played,
    Raced,
    SeatGiven,
    Signalled,
)
from kemps.timing.scheduler import MS, SECOND
from kemps_core.cards import card_name, four_of_a_rank, rank
from kemps_core.game import IN_PLAY, Game, Refused
from kemps_core.rules import TEAM_NAMES

# A bet made so long before the end wins so much. It loses as much, so that a guess gains nothing.
STAKES = ((10 * SECOND, 3), (4 * SECOND, 2), (0, 1))
MOST_TOOK = 12  # cards of one seat and one row; the story has them all


@dataclass
class HeldSet:
    seat: int
    rank: str
    since: int
    until: int | None = None

    def covers(self, seat: int, at: int) -> bool:
        return seat == self.seat and self.since <= at and (self.until is None or at < self.until)


class Swapped(NamedTuple):
    at: int
    seat: int
    took: int
    gave: int
    hopeless: bool  # a card of the rank that was taken had been swept away


@dataclass
class HandHistory:
    number: int
    players: list[Player]  # a seat that is given away once it has ended stays the old player's
    letters_before: tuple[int, ...] = ()
    dealt: list[list[int]] = field(default_factory=list)
    swaps: list[Swapped] = field(default_factory=list)
    length: int = 0  # so far; it stops at the call
    halted_by: int | None = None
    late_presses: int = 0
    sets: list[HeldSet] = field(default_factory=list)
    signals: list[Signalled] = field(default_factory=list)
    races: list[Raced] = field(default_factory=list)
    seen_by: list[tuple[int, Player]] = field(default_factory=list)  # people, with their seats
    bets: dict[int, Bet] = field(default_factory=dict)  # by guest
    took: dict[int, tuple[str, ...]] = field(default_factory=dict)  # by seat, from this row

    def cast(self) -> tuple[Cast, ...]:
        return tuple(Cast(p.name, p.bot, None if p.bot else p.guest, p.face) for p in self.players)


def by_team(counts: Iterable[int]) -> ByTeam:
    return MappingProxyType(dict(zip(TEAM_NAMES, counts, strict=False)))


class History:
    """Keeps the game and its latest hand, and no more."""

    def __init__(self, start: GameStarted) -> None:
        self.start = start
        self.players = list(start.players)
        rules = start.settings.to_rules()
        self.game = Game(rules, [start.letters] * rules.teams)
        self.done: defaultdict[int | None, set[str]] = defaultdict(set)  # each guest's verbs
        self.first_hands: dict[int, int] = {}  # by guest
        self._bettors: dict[int, Bettor] = {}
        self.hand = HandHistory(0, [*start.players])
        self.table_talk: int | None = None
        self.abandoned = False
        self._took_part: dict[int, tuple[int, Player]] = {}  # by guest, with their last seat
        self._awards: tuple[Award, ...] = ()

    def add(self, entry: Entry) -> None:
        """Raises Refused, and changes nothing, if the rules do not allow it."""
        if not self.hand.number and not isinstance(entry, Dealt | SeatGiven | Abandoned | Arranged):
            raise Refused("not_dealt")
        match entry:
            case Played():
                self._play(entry)
            case Signalled():
                self.hand.signals.append(entry)
            case Bet(guest=guest):
                self.hand.bets[guest] = entry
            case Raced():
                self.hand.races.append(entry)
                if entry.margin is None or entry.margin >= 0:
                    self._award(
                        Award("closest_race", (), entry.margin_ms), entry.winner, entry.loser
                    )
            case Dealt(deck):
                self.game.deal(deck)
                for signal in self.hand.signals:  # not sooner, or a display would give it away
                    if signal.real:
                        self.done[self.hand.players[signal.seat].guest].add("signal")
                self.hand = HandHistory(
                    self.hand.number + 1,
                    [*self.players],
                    tuple(self.game.letters),
                    [[*cards] for cards in self.game.hands],
                )
                for seat, player in enumerate(self.players):
                    self._take_part(seat, player)
                    self._follow_set(seat)
            case Halted(at, seat):
                self.hand.length, self.hand.halted_by = at, seat
            case SeatGiven(seat, player):
                self.players[seat] = player
                played = self.hand.players[seat]
                renamed = (player.guest, player.bot) == (played.guest, played.bot)
                if self.hand.number and (renamed or self.game.phase in IN_PLAY):
                    self._take_part(seat, player)
            case Abandoned():
                self.abandoned = True

    def result(self) -> GameResult:
        """The teams ranked by their letters, with those that lost the game last."""
        game, teams = self.game, range(self.game.rules.teams)

        def demerit(team: int) -> tuple[bool, int]:
            return team in game.losers, game.letters[team] * (-1 if game.rules.letters_win else 1)

        ranking = tuple(
            TeamRank(
                TEAM_NAMES[t], 1 + sum(demerit(o) < demerit(t) for o in teams), game.letters[t]
            )
            for t in sorted(teams, key=demerit)
        )
        return GameResult(
            tuple(rank.team for rank in ranking if rank.place == 1),
            tuple(TEAM_NAMES[team] for team in game.losers),
            None if self.table_talk is None else TEAM_NAMES[self.table_talk],
            ranking,
        )

    def ending(self) -> GameEnded:
        """Everyone who held cards has played. Those who ended in the winners' seats have won."""
        winners, people = self.result().winners, []
        for guest, (seat, player) in self._took_part.items():
            team = TEAM_NAMES[self.game.rules.team(seat)]
            won = team in winners and self.hand.players[seat] == player
            people.append(Participant(guest, player.label, team, won))
        return GameEnded(tuple(people), self._awards, tuple(self._bettors.values()))

    def points(self, bet: Bet) -> int:
        """Once the hand has ended."""
        assert self.game.verdict
        stake = next(won for early, won in STAKES if max(0, self.hand.length - bet.at) >= early)
        sets = self.game.verdict.sets
        return stake if any(sets[seat] for seat in self.game.rules.seats_of(bet.team)) else -stake

    def people(self) -> list[Player]:
        """Everyone who has had a seat in it."""
        seated = [player for player in (*self.start.players, *self.players) if not player.bot]
        return [*(player for _, player in self._took_part.values()), *seated]

    def _take_part(self, seat: int, player: Player) -> None:
        self.hand.players[seat] = player
        if player.guest and not player.bot:
            self.hand.seen_by.append((seat, player))
            self._took_part[player.guest] = seat, player
            self.first_hands.setdefault(player.guest, self.hand.number)
            self.hand.bets.pop(player.guest, None)  # nobody bets on a hand that they can see

    def _award(self, award: Award, *seats: int) -> None:
        """A bot gets none, though it may share one."""
        players = [self.hand.players[seat] for seat in seats]
        if not players[0].bot:
            guests = tuple(None if player.bot else player.guest for player in players)
            award = replace(award, names=tuple(one.label for one in players), guests=guests)
            self._awards = best_awards((*self._awards, award))

    def _award_the_call(self) -> None:
        verdict, rules, hand = self.game.verdict, self.game.rules, self.hand
        if not (verdict and verdict.right and verdict.seat is not None):
            return
        if verdict.target is None:
            team = sorted(
                (verdict.seat, rules.partner(verdict.seat)), key=lambda s: bool(self.players[s].bot)
            )
            self._award(Award("quickest_hand", (), hand.length // MS), *team)
        else:
            held = (
                s for s in hand.sets if s.until is None and rules.team(s.seat) == verdict.target
            )
            since = min(one.since for one in held)
            self._award(Award("best_stop", (), (hand.length - since) // MS), verdict.seat)

    def _play(self, played: Played) -> None:
        action, hand = played.action, self.hand
        in_play = self.game.phase in IN_PLAY
        touched = [] if action.seat is None else self.game.touches[action.seat][:1]
        swept = len(self.game.swept)
        action.apply(self.game)
        if len(self.game.swept) != swept:
            hand.took = {}
        if action.seat is not None and not (played.unasked or hand.players[action.seat].bot):
            self.done[hand.players[action.seat].guest].add(action.verb)
        hand.late_presses += played.late
        if in_play and hand.halted_by is None:
            hand.length = max(hand.length, played.at)
        if action.verb == "table_talk":
            self.table_talk = action.team
        elif (
            action.verb in ("give", "pass") and action.seat is not None and action.card is not None
        ):
            hopeless = rank(touched[0]) in map(rank, self.game.swept)
            hand.swaps.append(Swapped(hand.length, action.seat, touched[0], action.card, hopeless))
            took = (*hand.took.get(action.seat, ()), card_name(touched[0]))
            hand.took = hand.took | {action.seat: took[-MOST_TOOK:]}
            self._follow_set(action.seat)
        elif in_play and self.game.verdict:
            self._award_the_call()
            for guest, bet in hand.bets.items():
                so_far = self._bettors[guest].points if guest in self._bettors else 0
                self._bettors[guest] = Bettor(guest, bet.name, so_far + self.points(bet))

    def _follow_set(self, seat: int) -> None:
        hand, cards = self.hand, self.game.hands[seat]
        for held in hand.sets:
            if held.seat == seat and held.until is None:
                held.until = hand.length
        if four_of_a_rank(cards):
            hand.sets.append(HeldSet(seat, rank(cards[0]), hand.length))
