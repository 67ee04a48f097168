"""Those in the line bet on which team will hold a set. Nothing public changes until the reveal."""

from kemps.api.seat import Plain, SeatView, Wager
from kemps.evening.people import Guest
from kemps.table.entries import Bet
from kemps.table.match import Match
from kemps.table.scene import Happenings
from kemps.timing.arbiter import StampedPress
from kemps_core.protocol import buttons
from kemps_core.rules import TEAM_NAMES


def place(match: Match, press: StampedPress) -> Happenings:
    """R1 is team A, as it is for STOP. A bet is final."""
    guest = _may_bet(match, press.handset)
    if guest and press.button in buttons.ROW[: match.rules.teams]:
        team = buttons.ROW.index(press.button)
        yield from match.enter(Bet(match.hand_time(match.timers.now), guest.id, guest.label, team))


def wager_view(match: Match, handset: str) -> SeatView | None:
    guest, history = match.evening.holder_of(handset), match.history
    if guest and (bet := history.hand.bets.get(guest.id)):
        wager = Wager(points=history.points(bet) if match.game.verdict else None)
    elif _may_bet(match, handset):
        wager = Wager(tuple(TEAM_NAMES[: match.rules.teams]))
    else:
        return None
    return SeatView(Plain("wait"), wager=wager)


def _may_bet(match: Match, handset: str) -> Guest | None:
    """Someone who waits, has seen no hand of this deal, and has yet to bet."""
    evening, hand = match.evening, match.history.hand
    guest = evening.holder_of(handset)
    if not guest or match.game.verdict or hand.halted_by is not None or match.timers.stopped:
        return None
    waits = not guest.away and evening.place_of(guest) is None
    return guest if waits and evening.may_sit(guest, None) and guest.id not in hand.bets else None
