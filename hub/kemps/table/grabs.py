"""The R, H and READY buttons: from what people press, mashing and all, to what they meant.

A press made for one situation is never spent on the next: an H whose card has gone is dropped, not
armed, and whoever made it is told.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from kemps.api.events import EarlyEvent, LapseEvent, ShowEvent, SlapEvent, SwapEvent, TouchEvent
from kemps.api.seat import Denied, Missed, PartnersHand
from kemps.table.match import Attempt, Match, SeatPress
from kemps.table.row import Row
from kemps.table.scene import EARLY, UNUSED, Happenings, Whisper, nothing
from kemps.timing.arbiter import StampedPress, Ticket
from kemps.timing.scheduler import MS, SECOND
from kemps_core.actions import Action
from kemps_core.cards import card_name, rank
from kemps_core.game import LAST_CALL, OPEN
from kemps_core.protocol import buttons

LAPSE, RELAXED_LAPSE = 2 * SECOND, 5 * SECOND
BARRED_AFTER_LAPSE = SECOND
BARRED_AFTER_SLAP = 2 * SECOND
STILL_CHOOSING = 3 * SECOND  # for so long after a card has gone, an H was meant for it
LOCKOUT = 300 * MS
ARMED_FOR, RELAXED_ARMED_FOR = SECOND, 3 * SECOND
MASHING = 400 * MS
CHORD_SPREAD = 40 * MS  # a second H within this makes the first a part of the pause chord
HOLD_TO_PASS = 250 * MS
STUCK_AFTER = 10 * SECOND  # held for longer than this, a button modifies nothing
SECOND_THOUGHTS = SECOND  # a dealer's READY, repeated any sooner, is no order to sweep


@dataclass
class _Claim:
    """The press that took a card, or has it under a finger."""

    by: SeatPress
    card: int
    beaten: set[int] = field(default_factory=set)


# What a seat's next H would mean. It is always in one of these states.


@dataclass(frozen=True)
class _Idle:
    """An H gives a card for a touch, or else arms."""


@dataclass(frozen=True)
class _Armed:
    """An H came with no R before it. The next R on that row swaps its card."""

    press: StampedPress
    row: int


@dataclass(frozen=True)
class _Giving:
    """An H is about to give its card, unless it turns out to begin the pause chord."""

    press: StampedPress


@dataclass(frozen=True)
class _Chording:
    """Two H are down together, and more that join them give nothing."""


@dataclass(frozen=True)
class _Thwarted:
    """A reach has failed or a touch has ended, and every H that was meant for it is dropped."""

    until: int
    unaware_until: int = 0  # so soon that even an H for another touch is in doubt
    snatched: _Claim | None = None  # someone finished the swap that this player had begun


_State = _Idle | _Armed | _Giving | _Chording | _Thwarted


@dataclass
class _Fingers:
    state: _State = field(default_factory=_Idle)
    last_h: StampedPress | None = None
    last_ready: int = 0
    locked_until: int = 0
    barred_until: dict[int, int] = field(default_factory=dict)  # by card
    lapses: dict[int, Ticket] = field(default_factory=dict)  # by card


class Grabs:
    def __init__(self, match: Match, row: Row) -> None:
        self._match = match
        self._timers = match.timers
        self._game = match.game
        self._row = row
        self._fingers = [_Fingers() for _ in range(match.rules.players)]
        self._claims: dict[int, _Claim] = {}  # by slot

    def armed(self, seat: int) -> int | None:
        """The hand slot that an R would give now."""
        armed = self._armed(seat)
        if armed and self._timers.now < armed.at + self._armed_for(seat):
            return buttons.HAND.index(armed.button)
        return None

    def disarm(self, seats: Iterable[int]) -> None:
        for seat in seats:
            if isinstance(self._fingers[seat].state, _Armed):
                self._fingers[seat].state = _Idle()

    def before(self, seat: int, press: StampedPress) -> Happenings:
        """Finishes any give that this press could be affected by, so that their order stands."""
        touches, button = self._game.touches, press.button
        for giver, fingers in enumerate(self._fingers):
            if not isinstance(fingers.state, _Giving) or button == buttons.SIGNAL:
                continue
            if button in buttons.HAND:
                chord = giver == seat and press.holding(fingers.state.press.button)
                affected = touches[giver][0] in touches[seat] and not chord
            elif button in buttons.ROW and giver != seat:
                affected = self._game.row[buttons.ROW.index(button)] == touches[giver][0]
            else:
                affected = True
            if affected:
                yield from self._finish_giving(giver)

    def row_button(self, seat: int, press: StampedPress) -> Happenings:
        armed, slot = self._armed(seat), buttons.ROW.index(press.button)
        verb = self._verb(seat, armed, press) if armed else None
        self.disarm([seat])
        if (yield from self._touch(seat, press, slot)) and armed and verb:
            yield from self._give(seat, press, armed.button, verb)
        elif verb:
            self._fingers[seat].state = _Idle()  # this R has had its H

    def hand_button(self, seat: int, press: StampedPress) -> Happenings:
        fingers, touching = self._fingers[seat], self._game.touches[seat]
        previous, fingers.last_h = fingers.last_h, press
        quickly = previous is not None and press.at - previous.at <= MASHING
        same = previous is not None and quickly and previous.button == press.button
        together = previous is not None and quickly and not same and press.holding(previous.button)
        match fingers.state:
            case _Giving() if same:
                pass
            case state if together and (isinstance(state, _Giving | _Chording) or not touching):
                fingers.state = _Chording()
                yield Whisper(seat, UNUSED)
            case _Thwarted(until, unaware, snatched) if press.at < (unaware if touching else until):
                fingers.state = _Thwarted(until)
                race = [*self._lose(seat, press, snatched)] if snatched else []
                yield from race or [Whisper(seat, Denied("card_gone"))]
            case state if same and not isinstance(state, _Armed):
                yield Whisper(seat, UNUSED)  # a repeat of a spent H is spent too
            case _ if touching:
                fingers.state = _Giving(press)
                self._timers.at(press.at + CHORD_SPREAD, lambda: self._finish_giving(seat, press))
            case _ if self._timers.stopped:
                yield Whisper(seat, Denied("void"))  # it would stay armed through the pause
            case _:
                fingers.state = _Armed(press, self._row.number)
                self._timers.at(press.at + self._armed_for(seat), nothing)  # shows it run out

    def ready_button(self, seat: int, press: StampedPress) -> Happenings:
        match, game, row, fingers = self._match, self._game, self._row, self._fingers[seat]
        armed = self._armed(seat)
        self.disarm([seat])
        meant_again, fingers.last_ready = press.at - fingers.last_ready > SECOND_THOUGHTS, press.at
        deals = press.handset in match.dealers()
        if armed and self._modifies(armed, press):
            yield from self._show(seat, press)
        elif deals and row.waiting_for_go:
            yield from row.dealers_word(seat)
        elif seat in game.ready_seats:
            sweeps = deals and row.unwanted and meant_again
            yield from row.dealers_word(seat) if sweeps else [Whisper(seat, UNUSED)]
        else:
            yield from self._let_go(seat, press)
            seen = press.at >= max(row.opened_at, *row.seen_at)
            if not (seen and (yield from self.say_ready(seat, press))):
                yield Whisper(seat, EARLY)

    def move_on(self) -> Happenings:
        """Everyone is taken to be done with the row."""
        seats, number = range(self._match.rules.players), self._row.number
        for seat in seats:
            yield from self._finish_giving(seat)
        for seat in seats:
            yield from self._let_go(seat)
        for seat in seats:
            if seat not in self._game.ready_seats and number == self._row.number:
                yield from self.say_ready(seat)

    def say_ready(self, seat: int, press: StampedPress | None = None) -> Attempt:
        was_open = self._game.phase == OPEN
        if not (yield from self._match.play(Action("ready", seat), press)):
            return False
        if self._game.phase == OPEN:
            self._row.has_chosen(seat)
            self._row.patience.note(seat, content=True)
        elif was_open:
            yield from self._row.swept()
        return True

    def _armed(self, seat: int) -> StampedPress | None:
        state = self._fingers[seat].state
        return state.press if isinstance(state, _Armed) and state.row == self._row.number else None

    def _armed_for(self, seat: int) -> int:
        return RELAXED_ARMED_FOR if self._match.is_unhurried(seat) else ARMED_FOR

    def _verb(self, seat: int, armed: StampedPress, press: StampedPress) -> str | None:
        """What an H means by the time of the R that follows it."""
        gap = press.at - armed.at
        if self._modifies(armed, press) and gap >= HOLD_TO_PASS:
            return "pass"
        return "give" if gap < self._armed_for(seat) else None

    def _modifies(self, armed: StampedPress, press: StampedPress) -> bool:
        held = press.holding(armed.button) and press.at - armed.at < STUCK_AFTER
        return held and self._match.rules.pass_and_show

    def _touch(self, seat: int, press: StampedPress, slot: int) -> Attempt:
        game, fingers = self._game, self._fingers[seat]
        if game.phase == LAST_CALL:
            yield Whisper(seat, UNUSED)
            return False
        if not self._row.is_open_to(seat, press.at):
            yield from self._too_early(seat, press, slot)
            return False
        card = game.row[slot]
        if card in game.touches[seat]:
            return False  # its LED is green already
        barred = press.at < max(fingers.locked_until, fingers.barred_until.get(card, 0))
        if barred or self._is_left_to_another(seat, card):
            yield from self._miss(seat, press, slot)
            return False
        meant_the_old_card = press.at < self._row.seen_at[slot]
        if meant_the_old_card or (game.rules.touch_claims_card and game.touchers(card)):
            claim = self._claims[slot]
            if claim.by[0] == seat:
                yield Whisper(seat, UNUSED)
            else:
                yield from self._miss(seat, press, slot, claim)
                yield from self._lose(seat, press, claim)
            return False
        if not (yield from self._match.play(Action("touch", seat, card), press)):
            yield Whisper(seat, Missed(slot, beaten=False))
            return False
        self._claims[slot] = _Claim((seat, press), card)
        fingers.state = _Idle()
        fingers.last_h = None  # so the same H again is for this card, however soon
        lapse = RELAXED_LAPSE if self._match.is_unhurried(seat) else LAPSE
        fingers.lapses[card] = self._timers.at(
            self._timers.now + lapse, lambda: self._lapse(seat, card)
        )
        yield TouchEvent(seat + 1, slot)
        self._row.has_chosen(seat)
        self._row.touched()
        self._row.patience.note(seat, content=False)
        return True

    def _is_left_to_another(self, seat: int, card: int) -> bool:
        """The quick keep off a card that is kept for the relaxed, and snatch none from them."""
        is_relaxed, game = self._match.evening.is_relaxed, self._game
        snatched = [] if game.rules.touch_claims_card else game.touchers(card)
        return not is_relaxed(seat) and (card in self._row.kept or any(map(is_relaxed, snatched)))

    def _finish_giving(self, seat: int, only: StampedPress | None = None) -> Happenings:
        fingers = self._fingers[seat]
        if isinstance(fingers.state, _Giving) and only in (None, fingers.state.press):
            press, fingers.state = fingers.state.press, _Idle()
            yield from self._give(seat, press, press.button, "give")

    def _give(self, seat: int, press: StampedPress, button: int, verb: str) -> Happenings:
        game = self._game
        taken, given = game.touches[seat][0], game.hands[seat][buttons.HAND.index(button)]
        slot, touchers = game.row.index(taken), game.touchers(taken)
        yield from self._match.play(Action(verb, seat, given), press, grace=CHORD_SPREAD)
        if not game.rules.touch_claims_card:
            self._claims[slot] = _Claim((seat, press), taken)
        for toucher in touchers:
            self._fingers[toucher].lapses.pop(taken).cancelled = True
            if toucher != seat:
                yield Whisper(toucher, Missed(slot, True, self._match.evening.label_at(seat)))
                yield from self._cut_short(toucher, self._claims[slot])
        self._fingers[seat].last_h = replace(press, button=button)
        yield SwapEvent(seat + 1, slot, took=card_name(taken), gave=card_name(given))
        yield from self._row.swapped(seat, slot)

    def _too_early(self, seat: int, press: StampedPress, slot: int) -> Happenings:
        self._fingers[seat].locked_until = press.at + LOCKOUT
        yield from self._miss(seat, press, slot)
        if press.at >= self._row.seen_at[slot]:  # otherwise it was meant for the swept row
            yield EarlyEvent(seat + 1)

    def _miss(
        self, seat: int, press: StampedPress, slot: int, to: _Claim | None = None
    ) -> Happenings:
        """The H that is already on its way was meant for this card, and must not arm."""
        self._fingers[seat].state = _Thwarted(press.at + STILL_CHOOSING)
        if to:
            race = self._match.raced(to.by, (seat, press), card_name(to.card))
            winner = self._match.evening.label_at(to.by[0])
            yield Whisper(seat, Missed(slot, True, winner, race.margin_ms if race else None))
        else:
            yield Whisper(seat, Missed(slot, beaten=False))

    def _cut_short(self, seat: int, snatched: _Claim | None = None) -> Happenings:
        """A touch has ended under their finger."""
        timers = self._timers
        if self._game.touches[seat]:
            yield from self._finish_giving(seat)
        unaware_until = timers.seen + LOCKOUT
        self._fingers[seat].state = _Thwarted(timers.now + STILL_CHOOSING, unaware_until, snatched)

    def _lose(self, seat: int, press: StampedPress, claim: _Claim) -> Happenings:
        if seat not in claim.beaten:
            claim.beaten.add(seat)
            yield from self._match.race(claim.by, (seat, press), card_name(claim.card))

    def _let_go(self, seat: int, press: StampedPress | None = None) -> Happenings:
        """Hogging several cards and swapping for none is a slap, and costs the next chance."""
        fingers, cards = self._fingers[seat], len(self._game.touches[seat])
        if not cards:
            return
        while fingers.lapses:
            fingers.lapses.popitem()[1].cancelled = True
        yield from self._match.play(Action("release", seat), press)
        if press is None:
            yield from self._cut_short(seat)
        if cards > 1:
            self._row.bar(seat, BARRED_AFTER_SLAP)
            yield SlapEvent(seat + 1)
        self._row.touched()

    def _lapse(self, seat: int, card: int) -> Happenings:
        for giver in self._game.touchers(card):
            yield from self._finish_giving(giver)
        fingers, touches = self._fingers[seat], self._game.touches[seat]
        if card not in touches:
            return
        slot = self._game.row.index(card)
        if len(touches) > 1:
            yield from self._let_go(seat)
        else:
            del fingers.lapses[card]
            yield from self._match.play(Action("lapse", seat, card))
            yield from self._cut_short(seat)
            self._row.touched()
        fingers.barred_until[card] = self._timers.now + BARRED_AFTER_LAPSE
        yield Whisper(seat, Missed(slot, beaten=False))
        yield LapseEvent(seat + 1, slot)

    def _show(self, seat: int, press: StampedPress) -> Happenings:
        if (yield from self._match.play(Action("show", seat), press)):
            ranks = "".join(map(rank, self._game.hands[seat]))
            yield Whisper(self._match.rules.partner(seat), PartnersHand(ranks))
            yield ShowEvent(seat + 1)
        else:
            yield Whisper(seat, Denied("holds_set"))
