"""A finished hand, told in full: every swap, and what a watcher could have made of them."""

from collections import Counter
from collections.abc import Iterator

from kemps.api.view import (
    Giveaway,
    NearMiss,
    Story,
    ToldBet,
    ToldRace,
    ToldSet,
    ToldSignal,
    ToldSwap,
)
from kemps.table.history import HandHistory, History, by_team
from kemps.timing.scheduler import MS
from kemps_core.cards import DECK_SIZE, HAND_SIZE, card_name, card_names, rank
from kemps_core.game import Game
from kemps_core.rules import TEAM_NAMES

# Seen to take and keep so many of a rank, a player looks to be collecting it.
TELLING = 2


def tell(history: History) -> Story | None:
    """The latest hand. None until it has ended: till then it is all secret."""
    game, hand, verdict = history.game, history.hand, history.game.verdict
    if verdict is None:
        return None
    swaps = tuple(_swaps(hand))
    return Story(
        hand=hand.number,
        ending=verdict.ending,
        call=verdict.call,
        caller=None if verdict.seat is None else verdict.seat + 1,
        target=None if verdict.target is None else TEAM_NAMES[verdict.target],
        right=verdict.right,
        changes=by_team(verdict.changes),
        letters_before=by_team(hand.letters_before),
        letters=by_team(game.letters),
        names=tuple(player.name for player in hand.players),
        bots=tuple(player.bot for player in hand.players),
        dealt=tuple(tuple(card_names(cards)) for cards in hand.dealt),
        hands=tuple(tuple(card_names(cards)) for cards in game.hands),
        has_set=tuple(verdict.sets),
        ms=hand.length // MS,
        swaps=swaps,
        sets=tuple(_sets(hand)),
        signals=tuple(_signals(hand)),
        races=tuple(
            ToldRace(race.at // MS, race.winner + 1, race.loser + 1, race.over, race.margin_ms)
            for race in hand.races
        ),
        giveaways=tuple(
            Giveaway(swap.ms, swap.seat, swap.took[0], swap.seen)
            for swap in swaps
            if swap.most == HAND_SIZE and swap.seen >= TELLING
        ),
        near_misses=tuple(_near_misses(game)),
        late_presses=hand.late_presses,
        bets=tuple(
            ToldBet(bet.guest, bet.name, history.points(bet), TEAM_NAMES[bet.team], bet.at // MS)
            for bet in hand.bets.values()
        ),
    )


def _swaps(hand: HandHistory) -> Iterator[ToldSwap]:
    """A watcher knows a card by its suit too, so giving away a dealt one tells nothing."""
    held = [set(cards) for cards in hand.dealt]
    taken: list[set[int]] = [set() for _ in held]
    for swap in hand.swaps:
        cards, wanted = held[swap.seat], rank(swap.took)
        cards ^= {swap.took, swap.gave}
        taken[swap.seat].add(swap.took)
        seen = sum(rank(card) == wanted for card in cards & taken[swap.seat])
        most = max(Counter(map(rank, cards)).values())
        decoy = swap.hopeless and seen >= TELLING
        yield ToldSwap(
            swap.at // MS,
            swap.seat + 1,
            card_name(swap.took),
            card_name(swap.gave),
            most,
            seen,
            decoy,
        )


def _sets(hand: HandHistory) -> Iterator[ToldSet]:
    for held in hand.sets:
        until = hand.length if held.until is None else held.until
        yield ToldSet(held.seat + 1, held.rank, held.since // MS, until // MS)


def _signals(hand: HandHistory) -> Iterator[ToldSignal]:
    for signal in hand.signals:
        with_set = any(held.covers(signal.seat, signal.at) for held in hand.sets)
        yield ToldSignal(signal.at // MS, signal.seat + 1, signal.real, with_set)


def _near_misses(game: Game) -> Iterator[NearMiss]:
    for seat, cards in enumerate(game.hands):
        ((wanted, count),) = Counter(map(rank, cards)).most_common(1)
        if count == HAND_SIZE - 1:
            fourth = next(c for c in range(DECK_SIZE) if rank(c) == wanted and c not in cards)
            holder = next((s + 1 for s, theirs in enumerate(game.hands) if fourth in theirs), None)
            if holder:
                yield NearMiss(seat + 1, wanted, "hand", holder)
            elif fourth in game.stock:
                yield NearMiss(seat + 1, wanted, "stock")
            else:
                yield NearMiss(seat + 1, wanted, "swept" if fourth in game.swept else "row")
