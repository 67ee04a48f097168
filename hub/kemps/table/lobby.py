"""Before a game: seats, rules, each team's signal and the dealer.

H1 to H3 never come here: they work each handset's own menu, which the room keeps.
"""

from random import Random

from kemps.api.events import CalledOffEvent, RuleEvent, SitEvent
from kemps.api.seat import InLobby, RuleChanged, SampleBuzz, SeatView, Suggested, TeamPattern
from kemps.api.settings import CHOICES, CUP_MINUTES, FREE_SETTINGS, WAYS, spelling
from kemps.api.view import LobbyAction, LobbyView, MenuRow, Offer
from kemps.evening.evening import Evening
from kemps.evening.people import numbered
from kemps.evening.rotation import next_line_up, offer
from kemps.support.errors import UserError
from kemps.support.phrases import phrase
from kemps.table.scene import UNUSED, Buzz, Exit, Happenings, Scene, Timers, Whisper
from kemps.table.waiting import ReadyCheck
from kemps.timing.arbiter import StampedPress
from kemps.timing.scheduler import SECOND
from kemps_core.protocol import buttons
from kemps_core.rules import TEAM_NAMES

STARTS_IN = 3 * SECOND
WAIT_FOR_ABSENT = 30 * SECOND
AGREE_SIGNAL = buttons.HAND[3]

SUGGESTIONS = ("wink", "nod", "yawn", "grin", "ear", "nose", "chin", "hair", "sigh", "lips")

_MENU = tuple(MenuRow(key, choices) for key, choices in CHOICES.items())


class Lobby(Scene):
    """Where a method takes `by`, that is the seat that asks, or None for the host."""

    name = "lobby"
    seats_newcomers = True

    def __init__(self, timers: Timers, evening: Evening, rng: Random) -> None:
        self._timers = timers
        self._evening = evening
        self._rng = rng
        self._marked = "way"
        self._suggested: dict[int, str] = {}  # by team
        self._check = ReadyCheck(timers, evening, WAIT_FOR_ABSENT, self.proceed)
        evening.dismiss_bots()

    def has_seat_for_newcomer(self) -> bool:
        return bool(self._seats_to_take())

    def is_ready(self, handset: str) -> bool:
        return self._check.is_ready(handset)

    def press_unseated(self, press: StampedPress) -> Happenings:
        if (guest := self._evening.holder_of(press.handset)) and (seats := self._seats_to_take()):
            yield from self.hold_on()
            self._evening.sit(guest, seats[0])
            self._check.say(press.handset, ready=False)
            yield SitEvent(seats[0] + 1)

    def press(self, seat: int, press: StampedPress) -> Happenings:
        button, evening, starting = press.button, self._evening, self._timers.countdown
        if button == buttons.READY and not starting:
            self._check.say(press.handset, ready=not self.is_ready(press.handset))
            yield from self.evening_changed()
        elif button == buttons.STOP and starting:
            yield from self._ask_again(seat)
        elif button in buttons.ROW:
            to = buttons.ROW.index(button)
            to += len(buttons.ROW) * (seat == to and to + len(buttons.ROW) < len(evening.players))
            yield from self.move(seat, to, by=seat) if to != seat else [Whisper(seat, UNUSED)]
        elif button == AGREE_SIGNAL and self._winks_for_itself(seat):
            yield from self._suggest_a_gesture(seat)
        elif button == AGREE_SIGNAL:
            evening.next_pattern(evening.rules.team(seat))
            yield from self._try_signal(seat)
        elif button == buttons.KEMPS:
            self.volunteer(seat)
        elif button != buttons.SIGNAL:
            yield Whisper(seat, UNUSED)
        elif press.holding(button):
            yield from self._try_signal(seat)

    def evening_changed(self) -> Happenings:
        people = self._evening.seated_people().values()
        return () if self._timers.countdown else self._check.review(people)

    def proceed(self) -> Happenings:
        """Bots sit down now, so that their clocks are mapped by the first deal."""
        self._timers.stop_waiting()
        self._evening.fill_with_bots()
        if self._timers.countdown:
            return ()
        self._timers.count_down("start", STARTS_IN, lambda: [Exit.START])
        evening = self._evening
        learners = filter(evening.newcomer_at, evening.people())
        samples = [Whisper(seat, SampleBuzz(evening.pattern_of(seat))) for seat in learners]
        return () if evening.settings.signals == "gesture" else samples

    def mark(self, row: str) -> None:
        """Someone's cursor has come to it, so the screen turns to its page."""
        self._marked = row

    def view(self) -> LobbyView:
        evening, on_offer = self._evening, offer(self._evening)
        actions: list[LobbyAction] = ["who", "add_guest", "pace", "leave"]
        actions += ["finish"] if evening.tally.games else []
        actions += ["offer"] if on_offer else []
        row = self._marked
        return LobbyView(
            "ways" if row in ("way", "cup") else "rules" if row in CHOICES else "guests",
            tuple(WAYS),
            CUP_MINUTES,
            evening.settings.way(),
            _MENU,
            tuple(actions),
            _MENU[0].key if row == "way" else row,
            numbered(self._check.seats),
            on_offer,
        )

    def seat_view(self, seat: int) -> SeatView:
        team = TEAM_NAMES[self._evening.rules.team(seat)]
        return SeatView(InLobby(seat + 1, team, seat in self._check.seats))

    # Rules

    def change_rule(self, key: str, value: object, by: int | None = None) -> Happenings:
        changed = self._evening.settings.changed({key: value})  # so a refusal comes first
        yield from self.announce(spelling(key), getattr(changed, spelling(key)), by)
        self._evening.configure({key: value})

    def choose_way(self, typed: str, by: int | None = None) -> Happenings:
        if (way := spelling(typed)) not in WAYS:
            raise UserError(
                phrase("There is no such way to play: use one of {ways}.", ways=", ".join(WAYS))
            )
        yield from self.announce("way", way, by)
        self._evening.configure(WAYS[way])

    def announce(self, setting: str, value: str | int | bool, by: int | None) -> Happenings:
        """Before the change, which may move people to other seats."""
        change = RuleChanged(None if by is None else self._evening.label_at(by), setting, value)
        if setting not in FREE_SETTINGS:
            yield from self._ask_again(by)
        yield RuleEvent(None if by is None else by + 1, setting, value, change.by)
        yield from (Whisper(seat, change) for seat in self._evening.people() - {by})

    # Seats and readiness

    def accept(self, by: int | None = None) -> Happenings:
        evening = self._evening
        match offer(evening):
            case Offer("grow", players):
                yield from self.change_rule("players", players, by)
                evening.seat_line_up(next_line_up(evening, (), (), "stay"))
            case Offer("team_up"):
                first, second = evening.seated_people()
                yield from self.move(second, evening.rules.partner(first), by)
            case None:
                raise UserError("The table has nothing to offer just now.")

    def move(self, seat: int, to: int, by: int | None = None) -> Happenings:
        yield from self._ask_again(by)
        self._evening.swap(seat, to)

    def volunteer(self, seat: int) -> None:
        self._evening.choose_dealer(None if self._evening.dealer == seat else seat)

    def hold_on(self, by: int | None = None) -> Happenings:
        """Something has changed, so a start that was counting down is off."""
        if self._timers.countdown:
            yield CalledOffEvent(None if by is None else by + 1)
        self._timers.stop_countdown()
        self._timers.stop_waiting()
        self._evening.dismiss_bots()

    def _ask_again(self, by: int | None) -> Happenings:
        """They said that they were ready for another game than this."""
        yield from self.hold_on(by)
        self._check.ask_again()

    def _seats_to_take(self) -> list[int]:
        """A locked phone keeps its seat for a while, as does anyone who is being waited for."""
        evening, presence = self._evening, self._evening.presence
        held = evening.seated_people()
        return evening.free_seats() or [
            seat
            for seat in sorted(evening.missing())
            if held[seat] in presence.gone
            or not (held[seat] in presence.phones or self._check.seats)
        ]

    # Each team's signal

    def _winks_for_itself(self, seat: int) -> bool:
        evening = self._evening
        return (
            evening.settings.signals == "gesture"
            and evening.rules.partner(seat) in evening.people()
        )

    def _suggest_a_gesture(self, seat: int) -> Happenings:
        rules = self._evening.rules
        unused = [gesture for gesture in SUGGESTIONS if gesture not in self._suggested.values()]
        self._suggested[rules.team(seat)] = gesture = self._rng.choice(unused)
        return [Whisper(member, Suggested(gesture)) for member in (seat, rules.partner(seat))]

    def _try_signal(self, seat: int) -> Happenings:
        evening = self._evening
        for member in evening.rules.seats_of(evening.rules.team(seat)):
            yield Whisper(member, TeamPattern(evening.pattern_of(seat)))
            if evening.settings.signals != "gesture":
                yield Buzz(member)
