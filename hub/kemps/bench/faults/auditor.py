"""Holds the hub to a plain game of its own: what each press did, and what each person is shown.

The times here are the manual's promises, and not the hub's constants, which a bug could change.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from kemps.api.seat import PartnersHand, SeatView
from kemps.api.view import TableView
from kemps.bench.faults.plain_game import Illegal, PlainGame
from kemps.evening.people import Player
from kemps.table.entries import Dealt, Entry, GameStarted, Halted, Played, SeatGiven, Signalled
from kemps.timing.scheduler import MS, SECOND, Scheduler
from kemps_core.cards import card_names
from kemps_core.protocol import buttons

_NOTHING_BARS_AFTER = 3200 * MS  # a lapse and its bar, since a seat's last R
_ROW_SETTLES_IN = 2500 * MS  # a slap's bar, or the dealer's wait
_CARD_IS_SEEN_IN = SECOND
_BUZZ_COMES_IN = 2 * SECOND
_STALE_FOR = 15 * SECOND  # the longest that a bad link keeps a handset behind the hub


@dataclass
class _Seat:
    """What its player has lately pressed, and been given."""

    row_pressed_at: int = -_NOTHING_BARS_AFTER
    hand_slot: int | None = None
    stop: bool = False
    signal_presses: int = 0
    signalled_to: bool = False
    buzz_due: int | None = None  # in play time
    shown: set[str] = field(default_factory=set)  # the partner's ranks


class Auditor:
    def __init__(self, scheduler: Scheduler) -> None:
        self.counts: Counter[str] = Counter()
        self._scheduler = scheduler
        self._game: PlainGame | None = None
        self._players: list[Player] = []
        self._seats: defaultdict[int, _Seat] = defaultdict(_Seat)
        self._pressing: tuple[int, int] | None = None  # the seat and button being ruled on
        self._must_touch = False  # that press, beyond any doubt
        self._now = 0  # in play time
        self._opened_at = 0
        self._laid_at: dict[str, int] = {}
        self._gestures = False
        self._took_part: set[int] = set()
        self._games: Counter[int] = Counter()  # by guest
        self._wins: Counter[int] = Counter()
        self._may_buzz: dict[str, int] = {}  # by handset, until when

    # Presses

    def ruling(self, handset: str, button: int, now: int) -> None:
        game, seat, self._now = self._game, self._seat_of(handset), now
        if not (game and game.in_hand and seat is not None):
            return
        self._pressing, fingers = (seat, button), self._seats[seat]
        halted = any(other.stop for other in self._seats.values())
        if button in buttons.ROW:
            self._must_touch = not halted and self._is_there_for_the_taking(game, seat, button)
            fingers.row_pressed_at = now
        elif button == buttons.SIGNAL:
            fingers.signal_presses += 1

    def ruled(self) -> None:
        """An H gives its card a moment later. One given meanwhile was for the H before it."""
        if self._pressing and self._pressing[1] in buttons.HAND:
            self._seats[self._pressing[0]].hand_slot = buttons.HAND.index(self._pressing[1])
        self.counts["wrong_effects"] += self._must_touch
        self._pressing, self._must_touch = None, False

    def hub_killed(self) -> None:
        """Play time starts again, and a buzz that was on its way is gone."""
        self._opened_at, self._laid_at = 0, {}
        for seat in self._seats.values():
            seat.row_pressed_at, seat.buzz_due = 0, None

    def _is_there_for_the_taking(self, game: PlainGame, seat: int, slot: int) -> bool:
        if slot >= len(game.row) or game.touches or not game.may_touch(seat, game.row[slot]):
            return False
        return self._now > max(
            self._opened_at + _ROW_SETTLES_IN,
            self._laid_at.get(game.row[slot], 0) + _CARD_IS_SEEN_IN,
            self._seats[seat].row_pressed_at + _NOTHING_BARS_AFTER,
        )

    # What the hub says they did

    def entered(self, entry: Entry, now: int) -> None:
        """`now` is in play time, and is the present: a change cannot be seen any sooner."""
        game = self._game
        try:
            match entry:
                case GameStarted(settings, players):
                    self._game = PlainGame(settings.rules == "cass", len(players))
                    self._game.letters = [entry.letters] * self._game.teams
                    self._players, self._took_part = [*players], set()
                    self._gestures = settings.signals == "gesture"
                case SeatGiven(seat, player) if game:
                    self._players[seat] = player
                    self._take_part(game)
                case Dealt(deck) if game:
                    game.deal(card_names(deck))
                    self._seats.clear()
                    self._take_part(game)
                case Halted(_, seat):
                    self._seats[seat].stop = True
                case Signalled(_, seat, real) if game:
                    self._signal(game, seat, real, now)
                case Played(_, action) if game:
                    self._play(game, str(action), action.verb, action.seat, now)
        except (Illegal, ValueError):
            self.counts["wrong_effects"] += 1

    def _play(self, game: PlainGame, action: str, verb: str, seat: int | None, now: int) -> None:
        card = action.split()[-1]
        if seat is not None:
            self.counts["wrong_effects"] += not self._was_asked_for(game, seat, verb, card)
        self._must_touch &= verb != "touch"
        game.play(action)
        if verb == "open":
            self._opened_at = now
        elif verb in ("give", "pass"):
            self._laid_at[card] = now
        elif verb == "show" and seat is not None:
            self._seats[game.partner(seat)].shown.add(game.ranks(seat))
        if game.winners:
            winners = (p for s, p in enumerate(self._players) if s % game.teams in game.winners)
            self._games.update(self._took_part)
            self._wins.update(player.guest for player in winners if player.guest and not player.bot)

    def _was_asked_for(self, game: PlainGame, seat: int, verb: str, card: str) -> bool:
        fingers = self._seats[seat]
        match verb:
            case "touch":
                return card in game.row and self._pressing == (seat, game.row.index(card))
            case "give" | "pass":
                return fingers.hand_slot is not None and game.hands[seat][fingers.hand_slot] == card
            case "kemps" | "double":
                return self._pressing == (seat, buttons.KEMPS)
            case "stop":
                return self._pressing == (seat, buttons.STOP) or fingers.stop
            case "show":
                return self._pressing == (seat, buttons.READY)
        return True  # the table's timers do the rest too

    def _signal(self, game: PlainGame, seat: int, real: bool, now: int) -> None:
        self.counts["signals_astray"] += not self._seats[seat].signal_presses
        if real and not self._gestures:
            partner = self._seats[game.partner(seat)]
            partner.signalled_to, partner.buzz_due = True, now + _BUZZ_COMES_IN

    def _take_part(self, game: PlainGame) -> None:
        if game.in_hand:
            self._took_part |= {p.guest for p in self._players if p.guest and not p.bot}

    def _seat_of(self, handset: str) -> int | None:
        return next(
            (n for n, player in enumerate(self._players) if player.handset == handset), None
        )

    # What people are shown

    def screen_shows(self, view: TableView) -> None:
        game, scene = self._game, view.scene
        if not game or scene.scene == "lobby":
            return
        right = [*view.letters.values()] == game.letters
        right &= (scene.scene == "hand") == game.in_hand
        if scene.scene == "hand":
            right &= {*scene.ready} == {seat + 1 for seat in game.ready}
            for laid, card in zip(scene.row, game.row, strict=False):
                touchers = sorted(seat + 1 for seat, touched in game.touches if touched == card)
                right &= laid.card in (None, card) and sorted(laid.touched_by) == touchers
        elif scene.scene == "reveal":
            right &= [*map(list, scene.story.hands)] == game.hands
        elif scene.scene == "game_over":
            counted = {one.guest: (one.games, one.wins) for one in view.standings if one.games}
            due = {guest: (games, self._wins[guest]) for guest, games in self._games.items()}
            self.counts["wrong_standings"] += counted != due or not game.winners
        self.counts["wrong_effects"] += not right

    def handset_is_told(self, handset: str, view: SeatView, now: int) -> None:
        """`now` is the play time of the latest ruling."""
        game, seat = self._game, self._seat_of(handset)
        mine = self._seats[seat] if seat is not None else _Seat()
        ranks = game.ranks(seat) if game and game.hands and seat is not None else None
        shown = (flash.ranks for flash in view.flashes if isinstance(flash, PartnersHand))
        leaked = [view.hand] * (view.hand != ranks) + [
            each for each in shown if each not in mine.shown
        ]
        self.counts["cards_leaked"] += sum(len(hand or "") for hand in leaked)
        if mine.signalled_to:
            self._may_buzz[handset] = self._scheduler.now + _STALE_FOR
        if view.signal is not None:
            self.counts["signals_astray"] += not mine.signalled_to
            mine.buzz_due = None
        elif mine.buzz_due is not None and now > mine.buzz_due and game and game.in_hand:
            self.counts["signals_astray"] += 1
            mine.buzz_due = None

    def motor_runs(self, handset: str) -> None:
        self.counts["signals_astray"] += self._scheduler.now > self._may_buzz.get(handset, 0)
