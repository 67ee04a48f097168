"""The coach: the next useful thing for a newcomer to do, until they have done it.

It goes by their own cards and the public table. It never reads a signal, sent or felt, so a display
says the same with and without one.
"""

from kemps.api.seat import Lesson, Topic
from kemps.table.match import Match
from kemps_core.cards import HAND_SIZE, ROW_SIZE, rank
from kemps_core.game import OPEN


def lesson(match: Match, seat: int, *, done_with_row: bool) -> Lesson | None:
    if not (newcomer := match.evening.newcomer_at(seat)):
        return None
    game, done = match.game, match.history.done[newcomer.id]
    hand = [*map(rank, game.hands[seat])]
    swapped = bool(done & {"give", "pass"})
    if touches := game.touches[seat]:
        return None if swapped else Lesson("give", _least_use(hand, rank(touches[0])))
    if hand.count(hand[0]) == HAND_SIZE:
        return None if "signal" in done else Lesson("signal")
    if game.phase == OPEN and not done_with_row:
        wanted = _wanted(match, hand)
        if wanted is not None and not swapped:
            return Lesson("take", wanted)
        if wanted is None and "ready" not in done:
            return Lesson("ready")
    topics = [topic for topic in _topics(match) if topic not in done]
    if not (topics and match.is_first_hand(seat)):
        return None
    return Lesson(topics[len(game.swept) // ROW_SIZE % len(topics)])


def _topics(match: Match) -> list[Topic]:
    """Each row of a first hand brings the next. A buzz can come at any time, so KEMPS recurs."""
    topics: list[Topic] = ["kemps", "stop"]
    if match.rules.pass_and_show:
        topics += ["pass", "kemps", "show"]
    return [*topics, "double"] if match.rules.double else topics


def _wanted(match: Match, hand: list[str]) -> int | None:
    """The slot of a free card that adds to what they hold most of."""
    game, most = match.game, max(map(hand.count, hand))
    useful = (
        slot
        for slot, card in enumerate(game.row)
        if hand.count(rank(card)) == most and not game.touchers(card)
    )
    return next(useful, None)


def _least_use(hand: list[str], taken: str) -> int:
    return min(range(HAND_SIZE), key=lambda slot: (hand[slot] == taken, hand.count(hand[slot])))
