"""A minute of practice on the real controls, with a stacked deck and no letters."""

from dataclasses import replace
from random import Random

from kemps.api.events import PracticeCallEvent, ShowEvent, SwapEvent
from kemps.api.seat import SeatView
from kemps.api.view import Demonstration, Step, TutorialView
from kemps.evening.evening import Evening
from kemps.evening.people import numbered
from kemps.table.entries import GameStarted
from kemps.table.hand import Hand
from kemps.table.history import History
from kemps.table.match import Match
from kemps.table.scene import (
    UNUSED,
    Buzz,
    Exit,
    Happening,
    Happenings,
    Scene,
    Timers,
    Whisper,
)
from kemps.table.signals import Signals
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import MS, SECOND
from kemps_core.cards import four_of_a_rank, parse_deck
from kemps_core.protocol import buttons
from kemps_core.rules import Rules

PATIENCE = 25 * SECOND
WELL_DONE = 2500 * MS
NO_SKIPPING_FOR = 2 * SECOND  # the READY that started it may come again

BETWEEN_TAKES = 1500 * MS
READ_THE_HAND = 5 * SECOND

# They look alike but for what was swept away, and that is the lesson.
_DEMONSTRATIONS = {
    "watch": Demonstration(("3H", "9C", "KD", "5S"), ("7S", "7H", "7D"), ("7S", "7H", "7D", "7C")),
    "decoy": Demonstration(("3H", "QC", "KD", "5S"), ("QS", "QH", "QD"), ("QS", "QH", "QD", "4C")),
}
_WITHOUT_A_SET = ("swap", "pass", "show")
_RANKS = "AKQJT987"  # by seat
_ODD_ONES = ("2S", "3H", "4D", "5C", "2H", "3D", "4C", "5S")


def steps_for(rules: Rules) -> tuple[Step, ...]:
    steps: list[Step] = ["swap", "pass", "show"] if rules.pass_and_show else ["swap"]
    steps += ["signal", "fake", "kemps"]
    steps += ["double", "stop"] if rules.double else ["stop"]
    return (*steps, "watch", "decoy")


class Tutorial(Scene):
    name = "tutorial"
    needs_everyone = True
    exit = Exit.PRACTISED

    def __init__(
        self, timers: Timers, evening: Evening, start: GameStarted, rng: Random, step: str = ""
    ) -> None:
        self._timers = timers
        self._evening = evening
        self._start = replace(start, settings=replace(start.settings, opening="fourth_card"))
        self._rng = rng
        self._steps = steps_for(evening.rules)
        self._step = next((known for known in self._steps if known == step), self._steps[0])
        self._skip_from = timers.present + NO_SKIPPING_FOR
        self._skipping: set[int] = set()
        self._done: set[int] = set()
        self._passed: list[Step] = []
        self._shown: Demonstration | None = None

    def begin(self) -> Happenings:
        yield from self._deal()
        self._begin_step()

    def bookmark(self) -> str:
        return self._step

    def listens_from(self, button: int) -> int:
        return max(self.listening_from, self._skip_from * (button == buttons.READY))

    def press(self, seat: int, press: StampedPress) -> Happenings:
        button, step = press.button, self._step
        showing = step == "show" and any(map(press.holding, buttons.HAND))
        if button == buttons.READY and not showing:
            yield from self._press_skip(seat)
        elif button in (buttons.KEMPS, buttons.STOP):
            doubled = step == "double" and press.holding(buttons.SIGNAL)
            call = "double" if doubled and button == buttons.KEMPS else buttons.NAMES[button]
            earned = step == "watch" and call == "stop" and self._has_seen_enough()
            if (step == call or earned) and seat not in self._done:
                yield PracticeCallEvent(seat + 1, call)
                self._did(seat, step)
            else:
                yield Whisper(seat, UNUSED)
        elif button == buttons.SIGNAL or step in _WITHOUT_A_SET:
            yield from self._hand.press(seat, press)
        else:
            yield Whisper(seat, UNUSED)  # a swap now would spoil the set that the lesson is about

    def notice(self, happening: Happening) -> None:
        game = self._match.game
        match happening:
            case SwapEvent(seat, slot):
                self._did(seat - 1, "swap")
                if game.row[slot] in game.passed:
                    self._did(seat - 1, "pass")
            case ShowEvent(seat):
                self._did(seat - 1, "show")

    def paused(self) -> Happenings:
        return self._hand.paused()

    def view(self) -> TutorialView:
        play = replace(self._hand.view(), ready=numbered(self._skipping))
        done, passed = numbered(self._done), tuple(self._passed)
        return TutorialView(play, self._step, self._steps, done, passed, self._shown)

    def seat_view(self, seat: int) -> SeatView:
        return self._hand.seat_view(seat)

    def _deal(self) -> Happenings:
        """One swap from a set, or with a set, as the step needs."""
        self._timers.stop_all()
        history = History(self._start)
        self._match = match = Match(self._timers, self._evening, history, self._rng, recorded=False)
        ranks = _RANKS[: len(self._evening.players)]
        if self._step in _WITHOUT_A_SET:
            hands = [f"{r}S {r}H {r}D {odd}" for r, odd in zip(ranks, _ODD_ONES, strict=False)]
            yield from match.deal(parse_deck(" ".join(hands) + " AC KC QC JC"))
        else:
            yield from match.deal(parse_deck(" ".join(f"{r}S {r}H {r}D {r}C" for r in ranks)))
        self._hand = Hand(match, Signals(match, self._signalled), practice=True)
        yield from self._hand.begin()

    def _press_skip(self, seat: int) -> Happenings:
        self._skipping ^= {seat}
        if self._skipping >= self._evening.people():
            yield from self.proceed()

    def _signalled(self, seat: int, real: bool) -> Happenings:
        answered_by_bot = real and self._evening.is_bot(self._match.rules.partner(seat))
        if answered_by_bot and self._evening.settings.signals != "gesture":
            yield Buzz(seat)  # or nobody would get to feel it
        self._did(seat, "signal" if real else "fake")

    def _did(self, seat: int, step: str) -> None:
        if step == self._step and seat not in self._done:
            self._done.add(seat)
            if self._done >= self._evening.people():
                self._finish_step()

    def _finish_step(self) -> None:
        self._passed.append(self._step)
        self._shown = _DEMONSTRATIONS.get(self._step)
        self._move_on.cancelled = True
        self._move_on_after(READ_THE_HAND if self._shown else WELL_DONE)

    def _begin_step(self) -> None:
        whole = _DEMONSTRATIONS.get(self._step)
        self._shown = Demonstration(whole.swept) if whole else None
        self._move_on_after(PATIENCE)
        if whole:
            self._timers.at(self._timers.present + 2 * BETWEEN_TAKES, self._demonstrate)

    def _has_seen_enough(self) -> bool:
        return bool(self._shown and self._shown.taken == _DEMONSTRATIONS[self._step].taken)

    def _demonstrate(self) -> Happenings:
        """One more take. After the last, "watch" waits for STOP, and "decoy" draws one itself."""
        whole = _DEMONSTRATIONS[self._step]
        if self._shown and not self._has_seen_enough():
            self._shown = replace(self._shown, taken=whole.taken[: len(self._shown.taken) + 1])
            if self._step == "decoy" or not self._has_seen_enough():
                self._timers.at(self._timers.present + BETWEEN_TAKES, self._demonstrate)
        else:
            self._finish_step()
        return ()

    def _next_step(self) -> Happenings:
        if self._step == self._steps[-1]:
            yield from self.proceed()
            return
        self._step = self._steps[self._steps.index(self._step) + 1]
        self._done.clear()
        sets = {four_of_a_rank(self._match.game.hands[seat]) for seat in self._evening.people()}
        if self._step != "pass" and (self._step in _WITHOUT_A_SET) in sets:
            yield from self._deal()
        self._begin_step()

    def _move_on_after(self, wait: int) -> None:
        self._move_on = self._timers.at(self._timers.present + wait, self._next_step)
