"""A recorded game in words, for the terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kemps.api.settings import Settings
from kemps.api.view import Award, ByTeam, Story, ToldRace
from kemps.records.reader import PlayedGame
from kemps.support.text import isolated
from kemps.table.history import by_team
from kemps_core.cards import RANKS
from kemps_core.rules import TEAM_NAMES, WORD

_RANK_WORDS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_PLURALS = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_CALLS = {"kemps": "KEMPS", "double": "Double KEMPS", "stop": "STOP KEMPS"}


@dataclass(frozen=True)
class GameSummary:
    game: int
    settings: Settings
    names: tuple[str, ...]
    hands: int
    letters: ByTeam
    losers: tuple[str, ...]
    table_talk: str | None
    winners: tuple[str, ...]
    abandoned: bool
    date: str | None
    id: str | None


def summary(number: int, game: PlayedGame) -> GameSummary:
    history, result = game.history, game.history.result()
    return GameSummary(
        number,
        history.start.settings,
        tuple(player.name for player in history.players),
        len(game.hands),
        by_team(history.game.letters),
        result.losers,
        result.table_talk,
        result.winners if result.losers else (),
        history.abandoned,
        history.start.date,
        history.start.id,
    )


def narrate(number: int, game: PlayedGame) -> Iterator[str]:
    """Headings start at the margin, and the rest is indented."""
    facts, rules = summary(number, game), game.history.game.rules
    names = _names(facts.names)
    teams = (
        f"{TEAM_NAMES[team]}: {' and '.join(names[seat + 1] for seat in rules.seats_of(team))}"
        for team in range(rules.teams)
    )
    when = f", {facts.date[:16].replace('T', ' ')}" if facts.date else ""
    yield f"Game {number}, {rules.preset} rules{when}. {'. '.join(teams)}."
    calls = _CALLS | {"stop": "Counter KEMPS"} if rules.stop_is_counter else _CALLS
    for hand in game.hands:
        yield from _narrate_hand(hand, calls)
    if facts.losers:
        cause = ", for table talk" if facts.table_talk else ""
        winners, losers = (" and ".join(teams) for teams in (facts.winners, facts.losers))
        yield f"Won by team {winners}. Lost by team {losers}{cause}."
    else:
        yield "The game was abandoned." if facts.abandoned else "The game was not finished."


def _narrate_hand(hand: Story, calls: dict[str, str]) -> Iterator[str]:
    names = _names(hand.names)
    letters = ", ".join(f"{team} {WORD[:count] or '-'}" for team, count in hand.letters.items())
    yield f"Hand {hand.hand}"
    for ms, what in sorted(_moments(hand, names, calls), key=lambda moment: moment[0]):
        yield f"  {ms / 1000:5.1f} s  {what}"
    yield "  Hands: " + "; ".join(
        f"{names[seat]} {' '.join(cards)}" for seat, cards in enumerate(hand.hands, 1)
    )
    yield f"  Letters: {letters}"


def _moments(
    hand: Story, names: dict[int, str], calls: dict[str, str]
) -> Iterator[tuple[int, str]]:
    for swap in hand.swaps:
        yield (
            swap.ms,
            f"{names[swap.seat]} takes {swap.took} for {swap.gave}" + ", a decoy" * swap.decoy,
        )
    for held in hand.sets:
        seconds = (held.to_ms - held.from_ms) / 1000
        yield (
            held.from_ms,
            f"{names[held.seat]} holds {_PLURALS[held.rank]} for {seconds:.1f} s",
        )
    for known in hand.giveaways:
        seen = f"{known.seen} {_PLURALS[known.rank]}"
        yield known.ms, f"The table could have known: {names[known.seat]} was seen to take {seen}"
    for bet in hand.bets:
        yield bet.ms, f"{bet.name}, in line, bets on team {bet.team}: {bet.points:+}"
    for signal in hand.signals:
        what = "signals" if signal.with_set else "signals without a set"
        yield signal.ms, f"{names[signal.seat]} {what if signal.real else 'fakes'}"
    if hand.caller is None:
        yield hand.ms, "Nobody calls"
    else:
        target = f" on team {hand.target}" if hand.target else ""
        verdict = "right" if hand.right else "wrong"
        yield hand.ms, f"{names[hand.caller]} calls {calls[hand.call]}{target}: {verdict}"
    for race in hand.races:
        yield max(race.ms, hand.ms * (race.over in calls)), _race(race, names, calls)


def _race(race: ToldRace, names: dict[int, str], calls: dict[str, str]) -> str:
    winner, loser, over, margin = names[race.winner], names[race.loser], race.over, race.margin_ms
    beaten = f"{loser}'s {calls[over]}" if over in calls else f"{loser} to {over}"
    if margin is None:
        return f"{winner} beats {beaten} in a photo finish"
    if margin < 0:
        return f"{winner} beats {beaten}: {loser} was first, but the press came in too late"
    return f"{winner} beats {beaten} by {margin:g} ms"


def award_in_words(award: Award) -> str:
    names = [*map(isolated, award.names)]
    first, *others = names or [""]
    seconds = f"{(award.ms or 0) / 1000:.1f} s"
    if award.kind == "quickest_hand":
        return f"Quickest hand: {' and '.join(names)}, in {seconds}"
    if award.kind == "best_reader":
        return f"Best reader: {first}, with {award.points} points from bets"
    if award.kind == "best_stop":
        return f"Best STOP: {first}, {seconds} after the set was made"
    margin = "in a photo finish" if award.ms is None else f"by {award.ms:g} ms"
    return f"Closest race: {first} beat {' and '.join(others)} {margin}"


def _names(names: Iterable[str]) -> dict[int, str]:
    return {seat: isolated(name) or f"Player {seat}" for seat, name in enumerate(names, 1)}
