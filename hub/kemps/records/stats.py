"""Evenings added up from their records, for `kemps stats`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from kemps.api.view import Award, Standing
from kemps.evening.names import is_stand_in, name_key
from kemps.evening.tally import best_awards, ranked
from kemps.records.reader import Damage, Record, RecordedEvening
from kemps.support.errors import UserError


@dataclass(frozen=True)
class EveningStats:
    date: str | None  # a version 1 record has none
    games: int
    people: tuple[Standing, ...]
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class Stats:
    games: int
    people: tuple[Standing, ...]
    awards: tuple[Award, ...]
    evenings: tuple[EveningStats, ...]
    damage: tuple[str, ...]


def read_stats(paths: Iterable[Path], *, last: bool, lenient: bool) -> Stats:
    """`lenient` passes over a file that is no record, as in a folder that nobody chose it from."""
    evenings: list[EveningStats] = []
    damage: list[UserError] = []
    counted: set[str] = set()
    for path in {path.resolve(): path for path in paths}.values():
        try:
            for evening in Record(path).evenings:
                evenings.append(_add_up(_without_copies(evening, counted), damage))
        except UserError as error:
            if not lenient:
                raise
            damage.append(error)
    evenings = [evening for evening in evenings if evening.games]
    if not lenient:  # those that the hub keeps are in order already, whatever its clock has said
        evenings.sort(key=lambda evening: evening.date or "")
    evenings = evenings[-1:] if last else evenings
    return Stats(
        sum(evening.games for evening in evenings),
        _over_all(evenings),
        best_awards(award for evening in evenings for award in evening.awards),
        tuple(evenings),
        tuple(map(str, damage)),
    )


def _over_all(evenings: Iterable[EveningStats]) -> tuple[Standing, ...]:
    """One name is one person. Someone who gave none is a stranger to every other evening."""
    people: dict[object, Standing] = {}
    for number, evening in enumerate(evenings):
        for one in evening.people:
            key = (number, one.guest) if is_stand_in(one.name) else name_key(one.name)
            so_far = people.get(key) or Standing(one.name, 0, 0, 0)
            people[key] = Standing(so_far.name, so_far.games + one.games, so_far.wins + one.wins, 0)
    return ranked(people.values())


def _without_copies(evening: RecordedEvening, counted: set[str]) -> RecordedEvening:
    """Adds its finished games' ids to `counted`."""
    games = [game for game in evening.games if game.id not in counted]
    counted.update(game.id for game in games if game.id and game.end_line)
    return replace(evening, games=games)


def _add_up(evening: RecordedEvening, damage: list[UserError]) -> EveningStats:
    tally = evening.tally(damage)
    try:
        arranged = evening.arranged()
    except Damage as found:
        damage.append(found)
        arranged = None
    guests = arranged.guests if arranged else ()
    names = {guest.id: guest.label for guest in guests if tally.played[guest.id]}
    return EveningStats(evening.date, tally.games, tally.standings(names), tally.awards(names))
