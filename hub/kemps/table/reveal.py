"""After a hand, the replay. After a game, who plays next. After the last, the podium."""

from dataclasses import replace

from kemps.api.seat import (
    Finished,
    HandOver,
    Placed,
    Plain,
    SampleBuzz,
    Scored,
    SeatView,
    TeamGesture,
)
from kemps.api.view import GameOverView, HandsetMove, NextPlayer, PodiumView, RevealView, Story
from kemps.evening.evening import Evening
from kemps.evening.people import Guest, numbered
from kemps.evening.rotation import LineUp, Placing, next_line_up, offer, phones_to_return
from kemps.table.bets import wager_view
from kemps.table.history import History
from kemps.table.match import Match
from kemps.table.scene import UNUSED, Exit, Happenings, Scene, Timers, Whisper
from kemps.table.story import tell
from kemps.table.waiting import ReadyCheck
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import MS, SECOND
from kemps_core.game import GAME_OVER
from kemps_core.protocol import buttons
from kemps_core.rules import TEAM_NAMES

STILL_MASHING = 2 * SECOND
LAST_LOOK = 1500 * MS  # at the replay, once half have seen enough
FEEL_THE_SAMPLE = 3 * SECOND
WAIT_FOR_ABSENT = 10 * SECOND
MOST_SHOWN = 64  # of a hand's sets, signals and races, each; the record has them all


def _shortened(story: Story) -> Story:
    return replace(
        story,
        swaps=story.swaps[-2 * MOST_SHOWN :],
        giveaways=story.giveaways[-MOST_SHOWN:],
        sets=story.sets[-MOST_SHOWN:],
        signals=story.signals[-MOST_SHOWN:],
        races=story.races[-MOST_SHOWN:],
    )


def line_up_after(history: History, evening: Evening) -> LineUp:
    result = history.result()
    worst_first = [TEAM_NAMES.index(rank.team) for rank in reversed(result.ranking)]
    winners = [*map(TEAM_NAMES.index, result.winners)]
    rotation = "final" if evening.cup_games_left == 1 else evening.rotation
    return next_line_up(evening, worst_first, winners, rotation)


class _Interlude(Scene):
    """It listens only once the mashing has died down, and says when that is."""

    def __init__(self, timers: Timers, evening: Evening) -> None:
        self._timers = timers
        self._evening = evening
        self._listening = False
        self.listening_from = timers.present + STILL_MASHING

    def begin(self) -> Happenings:
        def listen() -> Happenings:
            self._listening = True
            return ()

        self._timers.at(self.listening_from, listen)
        return ()


class Reveal(_Interlude):
    needs_everyone = True
    exit = Exit.GO_ON

    def __init__(self, match: Match) -> None:
        super().__init__(match.timers, match.evening)
        self._match = match
        self._ready: set[int] = set()
        self._ends_at = 0

    def begin(self) -> Happenings:
        seconds = self._evening.settings.reveal_seconds
        seconds *= 2 if any(map(self._match.is_first_hand, self._evening.people())) else 1
        self._ends_at = self._timers.present + seconds * SECOND
        self._timers.count_down("reveal", seconds * SECOND, self.proceed)
        return super().begin()

    def bookmark(self) -> str:
        return "last hand" if self._match.game.phase == GAME_OVER else ""

    def too_soon(self, seat: int, press: StampedPress) -> Happenings:
        if press.button in (buttons.KEMPS, buttons.STOP):
            return self._match.call_too_late(seat, press)
        return super().too_soon(seat, press)

    def press(self, seat: int, press: StampedPress) -> Happenings:
        if press.button == buttons.READY and seat not in self._ready:
            self._ready.add(seat)
            self._match.dozing.discard(seat)
            yield from self.evening_changed()
        elif press.button != buttons.SIGNAL:
            yield Whisper(seat, UNUSED)
        elif gesture := self._match.gesture_of(seat):
            yield Whisper(seat, TeamGesture(gesture))

    def evening_changed(self) -> Happenings:
        """Those who are still reading get a last look. A newcomer gets all the time there is."""
        evening, timers = self._evening, self._timers
        people = evening.seated_people().keys()
        reading = people - self._ready
        if self._ready and reading <= self._match.dozing:
            return self.proceed()
        learning = any(map(evening.newcomer_at, reading - self._match.dozing))
        sooner = timers.present + LAST_LOOK
        if (
            self._ready
            and 2 * len(reading) <= len(people)
            and not learning
            and sooner < self._ends_at
        ):
            self._ends_at = sooner
            timers.count_down("reveal", LAST_LOOK, self.proceed)
        return ()

    def unseated_view(self, handset: str) -> SeatView | None:
        return wager_view(self._match, handset)

    def view(self) -> RevealView:
        story, decided = tell(self._match.history), self._match.game.phase == GAME_OVER
        assert story
        ready, cast = numbered(self._ready), self._match.history.hand.cast()
        return RevealView(_shortened(story), ready, self._listening, decided, cast)

    def seat_view(self, seat: int) -> SeatView:
        letters = self._match.game.letters[self._match.rules.team(seat)]
        return SeatView(Scored(letters, seat in self._ready), gesture=self._match.gesture_of(seat))


class GameOver(_Interlude):
    """The seats stay as they were until it ends. The line-up is planned afresh as people come."""

    exit = Exit.REMATCH

    def __init__(self, match: Match) -> None:
        super().__init__(match.timers, match.evening)
        self._history = match.history
        self._planned: tuple[int, LineUp] = -1, []
        self._check = ReadyCheck(
            match.timers, match.evening, WAIT_FOR_ABSENT, self.proceed, self._guest_for
        )

    def press(self, seat: int, press: StampedPress) -> Happenings:
        if press.button == buttons.READY and self._is_asked(press.handset):
            yield from self.press_unseated(press)
        elif press.button == buttons.STOP:
            yield Exit.TO_LOBBY
        elif press.button != buttons.SIGNAL:
            yield Whisper(seat, UNUSED)

    def press_unseated(self, press: StampedPress) -> Happenings:
        if press.button == buttons.READY and self._is_asked(press.handset):
            self._check.say(press.handset, ready=True)
            if sample := self._sample_for(press.handset):
                self._timers.at(self._timers.present + FEEL_THE_SAMPLE, self.evening_changed)
                return [Whisper(press.handset, sample)]
        return self.evening_changed()

    def _sample_for(self, handset: str) -> SampleBuzz | None:
        evening, guest, chair = self._evening, self._guest_for(handset), self._next_seat(handset)
        if guest and chair and evening.is_newcomer(guest) and evening.settings.signals != "gesture":
            return SampleBuzz(evening.patterns[self._team_at(chair - 1)])
        return None

    def _team_at(self, seat: int) -> int:
        """In the next game, which may be a final with fewer seats."""
        return seat % (len(self._line_up()) // 2)

    def evening_changed(self) -> Happenings:
        return self._check.review([turn.handset for turn in self._line_up() if turn])

    def next_holder(self, handset: str) -> Guest | None:
        return self._moves().get(handset)

    def handed_over(self) -> list[Placing]:
        """Those who have said READY on a handset that was someone else's."""
        moves = self._moves().items()
        return [
            Placing(guest, handset) for handset, guest in moves if self._check.is_ready(handset)
        ]

    def view(self) -> GameOverView:
        story, evening = tell(self._history), self._evening
        givers = {handset: evening.holder_of(handset) for handset in self._moves()}
        return GameOverView(
            story and _shortened(story),
            numbered(self._check.seats),
            self._history.result(),
            self._listening,
            tuple(self._next_player(seat, turn) for seat, turn in enumerate(self._line_up())),
            tuple(
                HandsetMove(handset, giver.label if (giver := givers[handset]) else None, to.label)
                for handset, to in self._moves().items()
            ),
            offer(evening),
            self._history.hand.cast(),
        )

    def seat_view(self, seat: int) -> SeatView:
        player = self._evening.players[seat]
        assert player
        if self._listening and (view := self._handing_over(player.handset)):
            return view
        won = TEAM_NAMES[self._evening.rules.team(seat)] in self._history.result().winners
        ready = self._check.is_ready(player.handset)
        return SeatView(Finished(won, ready), next_seat=self._next_seat(player.handset))

    def unseated_view(self, handset: str) -> SeatView | None:
        if view := self._handing_over(handset):
            return view
        if not (chair := self._next_seat(handset)):
            return None
        ready = self._check.is_ready(handset)
        return SeatView(Finished(False, ready) if ready else Plain("up_next"), next_seat=chair)

    def _handing_over(self, handset: str) -> SeatView | None:
        if not (guest := self.next_holder(handset)):
            return None
        prompt = HandOver(guest.label, self._check.is_ready(handset), guest.face)
        return SeatView(prompt, next_seat=self._next_seat(handset))

    def _next_player(self, seat: int, turn: Placing | None) -> NextPlayer:
        team = TEAM_NAMES[self._team_at(seat)]
        if not turn:
            return NextPlayer(seat + 1, team, None, ready=False)
        guest, ready = turn.guest, self._check.is_ready(turn.handset)
        now = self._evening.place_of(guest)
        from_seat = None if now is None else now + 1
        return NextPlayer(seat + 1, team, guest.label, ready, guest.id, guest.face, from_seat)

    def _line_up(self) -> LineUp:
        if self._planned[0] != self._evening.version:
            self._planned = self._evening.version, line_up_after(self._history, self._evening)
        return self._planned[1]

    def _moves(self) -> dict[str, Guest]:
        """The handsets that are to change hands, and to whom."""
        turns = {turn.handset: turn.guest for turn in self._line_up() if turn}
        playing = {guest.id for guest in turns.values()}
        returned = phones_to_return(self._evening, turns)
        moves = turns | {phone: owner for phone, owner in returned if owner.id not in playing}
        return {handset: guest for handset, guest in moves.items() if guest.handset != handset}

    def _next_seat(self, handset: str) -> int | None:
        turns = enumerate(self._line_up(), 1)
        return next((seat for seat, turn in turns if turn and turn.handset == handset), None)

    def _guest_for(self, handset: str) -> Guest | None:
        return next((t.guest for t in self._line_up() if t and t.handset == handset), None)

    def _is_asked(self, handset: str) -> bool:
        return bool(self._next_seat(handset)) and not self._check.is_ready(handset)


class Podium(_Interlude):
    """The end of the evening. Nothing is wiped unless everyone asks for a new one."""

    name = "podium"
    exit = Exit.NEW_EVENING

    def __init__(self, timers: Timers, evening: Evening) -> None:
        super().__init__(timers, evening)
        self._ready: set[int] = set()

    def press(self, seat: int, press: StampedPress) -> Happenings:
        if press.button == buttons.READY and seat not in self._ready:
            self._ready.add(seat)
            yield from self.proceed() if self._ready >= self._still_here() else ()
        elif press.button == buttons.STOP:
            yield Exit.TO_LOBBY
        elif press.button != buttons.SIGNAL:
            yield Whisper(seat, UNUSED)

    def press_unseated(self, press: StampedPress) -> Happenings:
        """The line can play on when those at the table have gone."""
        if press.button == buttons.STOP and not self._evening.people():
            yield Exit.TO_LOBBY

    def _still_here(self) -> set[int]:
        """A handset that is off has been put down. A phone that is locked is in a pocket."""
        presence, seated = self._evening.presence, self._evening.seated_people()
        return {seat for seat, held in seated.items() if held in presence.here | presence.phones}

    def view(self) -> PodiumView:
        tally = self._evening.tally
        awards = tally.awards(self._evening.labels())
        return PodiumView(tally.games, awards, numbered(self._ready), self._listening)

    def seat_view(self, seat: int) -> SeatView:
        place = self._place_of(self._evening.guest_at(seat))
        return SeatView(Placed(place, seat in self._ready))

    def unseated_view(self, handset: str) -> SeatView | None:
        place = self._place_of(self._evening.holder_of(handset))
        return SeatView(Placed(place, ready=False)) if place else None

    def _place_of(self, guest: Guest | None) -> int:
        return next(
            (s.place for s in self._evening.standings() if guest and s.guest == guest.id), 0
        )
