"""Leads from scene to scene, and gathers what each yields into an outcome for the room."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import NamedTuple, Self

from kemps.api.events import Event
from kemps.api.seat import Flash, Plain, SeatView
from kemps.api.view import Waiting
from kemps.evening.cup import STARTING_LETTERS
from kemps.evening.evening import Evening
from kemps.evening.people import numbered
from kemps.evening.tally import GameEnded, Tally
from kemps.support.errors import UserError
from kemps.table.duel import Duel
from kemps.table.entries import (
    Abandoned,
    Arranged,
    Entry,
    EveningBegan,
    GameStarted,
    SeatGiven,
    WayIn,
)
from kemps.table.hand import Hand
from kemps.table.history import History
from kemps.table.lobby import Lobby
from kemps.table.match import Match
from kemps.table.reveal import GameOver, Podium, Reveal, line_up_after
from kemps.table.scene import Buzz, Exit, Happenings, OnceShown, Scene, Timers
from kemps.table.signals import GESTURES
from kemps.timing.arbiter import Arbiter
from kemps.timing.scheduler import SECOND
from kemps_core.cards import DECK_SIZE
from kemps_core.game import GAME_OVER, IN_PLAY

REPLAN_EVERY = 30 * SECOND


class Luck(NamedTuple):
    """A generator for each use, so that a seed's deals do not depend on what else is drawn."""

    deals: Random  # the dealer, the gestures and the decks of real games
    coin: Random  # dead heats
    whims: Random  # everything else

    @classmethod
    def from_seed(cls, seed: int | None) -> Self:
        if seed is None:
            return cls(SystemRandom(), Random(), SystemRandom())
        return cls(Random(seed), Random(seed), Random(f"{seed} whims"))


class SavedEvening(NamedTuple):
    """Where a record left off."""

    arranged: Arranged
    game: History | None  # if the table was still at one
    tally: Tally


@dataclass
class Outcome:
    """What has happened since the room last asked."""

    entries: list[Entry] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    flashes: list[tuple[str, Flash]] = field(default_factory=list)  # by handset
    buzzes: list[tuple[int, int]] = field(default_factory=list)  # a seat, and its pattern
    once_shown: list[Callable[[], None]] = field(default_factory=list)
    new_scene: bool = False


class Table:
    def __init__(self, evening: Evening, arbiter: Arbiter, luck: Luck) -> None:
        self.evening = evening
        self.timers = Timers(arbiter, evening, self.perform)
        self.scene: Scene = Lobby(self.timers, evening, luck.whims)
        self.match: Match | None = None
        self.shuffle: Callable[[], list[int]] = lambda: luck.deals.sample(
            range(DECK_SIZE), DECK_SIZE
        )
        self._luck = luck
        self._outcome = Outcome()
        self._followed = evening.version
        self._timed_to = self.timers.wall
        self._exits: dict[Exit, Callable[[], Happenings]] = {
            Exit.TO_LOBBY: self._to_lobby,
            Exit.TO_DUEL: lambda: self._enter(Duel(self.timers, evening, luck.whims)),
            Exit.START: self._start,
            Exit.TO_REVEAL: lambda: self._enter(Reveal(self._match)),
            Exit.GO_ON: self._go_on,
            Exit.REMATCH: self._rematch,
            Exit.TO_PODIUM: self._to_podium,
            Exit.NEW_EVENING: self._new_evening,
        }

    @property
    def at_a_game(self) -> bool:
        """So no seat may be empty."""
        return bool(self.match) or self.scene.needs_everyone

    @property
    def decided(self) -> bool:
        return bool(self.match and self.match.game.phase == GAME_OVER)

    def perform(self, happenings: Happenings) -> None:
        """Runs a scene's generator, and then lets the record and the scene follow the evening."""
        self._sort(happenings)
        while self._followed != self.evening.version:
            self._followed = self.evening.version
            self._sort(self._record_the_seats())
            self._sort(self.scene.evening_changed())

    def _sort(self, happenings: Happenings) -> None:
        outcome, evening = self._outcome, self.evening
        for happening in happenings:
            if isinstance(happening, Entry):
                outcome.entries.append(happening)
                if isinstance(happening, GameEnded):
                    self._keep_time()
                    evening.add_game(happening)
            elif isinstance(happening, Event):
                outcome.events.append(happening)
            elif isinstance(happening, Exit):
                self._sort(self._exits[happening]())
            elif isinstance(happening, OnceShown):
                outcome.once_shown.append(happening.callback)
            elif isinstance(happening, Buzz):
                outcome.buzzes.append((happening.seat, evening.pattern_of(happening.seat)))
            elif isinstance(happening.to, str):
                self.flash(happening.to, happening.flash)
            elif player := evening.players[happening.to]:
                self.flash(player.handset, happening.flash)

    def _record_the_seats(self) -> Happenings:
        for seat, player in enumerate(self.evening.players):
            if self.match and player and player != (before := self.match.history.players[seat]):
                yield from self.match.enter(SeatGiven(seat, player))
                if (player.handset, player.guest) != (before.handset, before.guest):
                    self.scene.seat_given(seat)

    def flash(self, handset: str, flash: Flash) -> None:
        self._outcome.flashes.append((handset, flash))

    @property
    def pending(self) -> Outcome:
        """What has not yet been taken."""
        return self._outcome

    def take_outcome(self) -> Outcome:
        outcome, self._outcome = self._outcome, Outcome()
        return outcome

    # What it shows

    def seat_view(self, handset: str) -> SeatView:
        if (seat := self.evening.seat_of(handset)) is not None:
            return self.scene.seat_view(seat)
        prompt = Plain("join" if self.may_join(handset) else "wait")
        return self.scene.unseated_view(handset) or SeatView(prompt)

    def may_join(self, handset: str) -> bool:
        """Whether a press would get an unseated handset a seat, or a place in the line."""
        guest = self.evening.holder_of(handset)
        if guest and self.evening.place_of(guest) is not None:
            return True
        in_line = guest and not guest.away
        return self.scene.has_seat_for_newcomer() or not (in_line or self.scene.needs_everyone)

    def waiting(self) -> Waiting | None:
        """A handset that is to be handed over stands for whoever gets it."""
        if not (wait := self.timers.waiting):
            return None
        seats, guests = [], []
        for handset in sorted(wait.handsets):
            seat, receiver = self.evening.seat_of(handset), self.scene.next_holder(handset)
            if seat is not None and not receiver:
                seats.append(seat)
            elif guest := receiver or self.evening.holder_of(handset):
                guests.append(guest.label)
        return Waiting(wait.id, wait.ms, numbered(seats), tuple(guests))

    # Resuming

    def arrangement(self, *, paused: bool, way_in: WayIn) -> Arranged:
        scene, fields = self.scene, vars(self.evening.snapshot()) | way_in._asdict()
        return Arranged(scene=scene.name, bookmark=scene.bookmark(), paused=paused, **fields)

    def resume(self, saved: SavedEvening) -> Happenings:
        arranged, history = saved.arranged, saved.game
        self.evening.restore(arranged, saved.tally)
        if history:
            self.match = Match(self.timers, self.evening, history, self._luck.whims)
            was_shown = self.decided and not arranged.bookmark
            if history.game.phase in IN_PLAY:
                yield from self._enter(Hand(self.match))
            else:
                yield Exit.GO_ON if was_shown or not history.game.verdict else Exit.TO_REVEAL
        else:
            exits = {Duel.name: Exit.TO_DUEL, Podium.name: Exit.TO_PODIUM}
            yield exits.get(arranged.scene, Exit.TO_LOBBY)
        self.evening.rehire_bots()

    # The cup's clock. It runs through pauses and breaks, and stands while the hub is down.

    def plan_cup(self, minutes: int) -> None:
        self._keep_time()
        if minutes:
            self.evening.plan_cup(minutes)
        else:
            self.evening.end_cup()

    def _keep_time(self) -> None:
        seconds = (self.timers.wall - self._timed_to) // SECOND
        self._timed_to += seconds * SECOND
        self.evening.spend(seconds, playing=self.scene.needs_everyone)

    def _mind_the_break(self) -> Happenings:
        def replan() -> Happenings:
            self._keep_time()
            self.evening.replan_cup()
            return self._mind_the_break()

        if (self.evening.cup_games_left or 0) > 1:
            self.timers.at(self.timers.present + REPLAN_EVERY, replan)
        return ()

    # From one scene to the next

    @property
    def _match(self) -> Match:
        assert self.match
        return self.match

    def _enter(self, scene: Scene) -> Happenings:
        self.timers.stop_all()
        self._keep_time()
        self.scene = scene
        if scene.in_play:
            self.evening.deal(self._match.history.hand.seen_by)
        else:
            self.evening.reveal()
        self._outcome.new_scene = True
        self._outcome.flashes.clear()
        self._outcome.buzzes.clear()
        return scene.begin()

    def _leave_the_game(self) -> Happenings:
        """One that letters have decided counts, and the seats rotate."""
        self.evening.reveal()
        if self.decided:
            self.evening.seat_line_up(line_up_after(self._match.history, self.evening))
        elif self.match:
            yield from self.match.enter(Abandoned())
        self.match = None

    def _to_lobby(self) -> Happenings:
        if self.match and self.evening.cup_games_left == 0:
            yield Exit.TO_PODIUM
            return
        yield from self._leave_the_game()
        if self.evening.cup_games_left == 0:
            self.evening.end_cup()
        yield from self._enter(Lobby(self.timers, self.evening, self._luck.whims))

    def _to_podium(self) -> Happenings:
        if not self.evening.tally.games:
            raise UserError("No game has been finished yet, so there is no podium.")
        for turn in self.scene.handed_over() if isinstance(self.scene, GameOver) else ():
            self.evening.hand_over(*turn)
        if (cup := self.evening.cup) and not cup.played(self.evening.tally):
            self.evening.end_cup()  # or the podium would go by its games, and be empty
        self.match = None
        self.evening.dismiss_bots()
        return self._enter(Podium(self.timers, self.evening))

    def _new_evening(self) -> Happenings:
        self.evening.start_afresh()
        return [EveningBegan(), Exit.TO_LOBBY]

    def _start(self) -> Happenings:
        evening = self.evening
        evening.begin_game()
        drawn = self._luck.deals.randrange(len(evening.players))  # also after a volunteer
        evening.choose_dealer(drawn if evening.dealer is None else evening.dealer)
        return self._new_game()

    def _rematch(self) -> Happenings:
        yield from self._leave_the_game()
        self.evening.begin_game()
        yield from self._new_game()

    def _new_game(self) -> Happenings:
        evening, teams = self.evening, self.evening.rules.teams
        self._keep_time()
        start = GameStarted(
            evening.settings,
            tuple(player for player in evening.players if player),
            evening.dealer or 0,
            tuple(evening.patterns[:teams]),
            tuple(self._luck.deals.choice(GESTURES) for _ in range(teams)),
            letters=STARTING_LETTERS if evening.cup else 0,
        )
        self.match = Match(self.timers, evening, History(start), self._luck.whims)
        return [start, Exit.GO_ON]

    def _go_on(self) -> Happenings:
        if self.decided and self.evening.cup_games_left == 0:
            yield Exit.TO_PODIUM
        elif self.decided:
            yield from self._enter(GameOver(self._match))
            yield from self._mind_the_break()
        else:
            yield from self._match.deal(self.shuffle())
            yield from self._enter(Hand(self._match))
