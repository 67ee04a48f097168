"""A seat's private view, as a page of words."""

from collections.abc import Sequence

from kemps.api import seat
from kemps.api.view import GameOverView, HandView, TableView
from kemps.display.hand_page import hand_page
from kemps.display.layout import (
    LINE,
    Items,
    button_labels,
    large,
    private_sentence,
    sentence,
    shortened,
    title,
)
from kemps.display.menu_page import menu_page, motion_text
from kemps.display.words import Words
from kemps_core.rules import TEAM_NAMES, WORD


def page_of(own: seat.SeatView, table: TableView, handset: str) -> Items:
    say = Words(own.language, {guest.name: guest.face for guest in table.guests})
    place = table.place_of(handset)
    number = place.seat if place else None
    in_play = isinstance(table.scene, HandView)
    if own.prompt == seat.Plain("play") and in_play:
        return hand_page(own, table, number, say)
    heading = say.with_face(own.holder.name, own.holder.face) if own.holder else "Kemps"
    if own.cup and not own.cup.over and isinstance(table.scene, GameOverView):
        final = own.cup.game == own.cup.games
        heading = say("cup.final" if final else "cup.game", game=own.cup.game, games=own.cup.games)
    if news := _news(own, say):
        return (title(heading), *news)
    if own.menu and own.menu.cursor is not None:
        return menu_page(own.menu, table, say)
    labels = button_labels(_labels(own, say))
    knocking = own.menu and any(choice.kind == "admit" for choice in own.menu.items)
    figure, words = ("", say("knocking")) if knocking else _prompt(own, table, number, say)
    if figure:
        below = sentence(words, 3, 1 if labels else 2)
        return (title(heading), large(figure, LINE), *below, *labels)
    return (title(heading), *sentence(words, 1, 3 if labels else 4), *labels)


def _news(own: seat.SeatView, say: Words) -> Items:
    """A stray press, or a change of rules, does not cover a menu."""
    in_a_menu = own.menu and own.menu.cursor is not None
    for flash in reversed(own.flashes):
        match flash:
            case seat.Denied("void" | "late" | "full" as why):
                return sentence(say(f"denied.{why}"))
            case seat.TeamPattern(pattern):
                return private_sentence(say("pattern", pattern=say(f"pattern.{pattern}")))
            case seat.SampleBuzz():
                return sentence(say("sample_buzz"))
            case seat.Suggested(gesture) | seat.TeamGesture(gesture):
                words = say.screens(f"suggestion.{gesture}")
                return private_sentence(say(flash.type, gesture=words))
            case seat.RuleChanged(by, setting, value) if not in_a_menu:
                name = say("host") if by is None else say.name(by)
                rule, chosen = say.setting(setting), say.value(setting, value)
                return sentence(say("rule_changed", name=name, rule=rule, value=chosen))
    return ()


def _labels(own: seat.SeatView, say: Words) -> list[str]:
    if not own.menu or (own.wager and own.wager.teams):
        return []
    if own.menu.title != "lobby":
        return ["", say("key.menu")]
    me = say("key.me" if own.holder and own.holder.named else "key.name")
    on_offer = any(choice.kind in ("grow", "team_up") for choice in own.menu.items)
    game = "" if on_offer else say("key.game")
    return [me, say("key.rules"), game, say("key.signal") if own.prompt.type == "lobby" else ""]


def _prompt(
    own: seat.SeatView, table: TableView, number: int | None, say: Words
) -> tuple[str, str]:
    """A large figure, if it has one, and what to do now."""
    match own.prompt:
        case seat.InLobby(_, team, ready):
            if table.countdown:
                return "", say("starting")
            partner = say.name(own.partner) if own.partner else say("a_bot")
            where = say("lobby", seat=number, team=team, partner=partner)
            return "", f"{where}\n{say('waiting' if ready else 'lobby.ready')}"
        case seat.Reacted(ms, quickest):
            return str(ms), say("reacted.quickest" if quickest else "reacted")
        case seat.NameTeam(teams):
            return "", _teams(say("name_team"), teams, table, say)
        case seat.Scored(letters, ready):
            return WORD[:letters].ljust(len(WORD), "-"), say("waiting" if ready else "scored")
        case seat.Finished() as prompt:
            return "", _after_a_game(own, prompt, table, number, say)
        case seat.HandOver(to, ready, face):
            handing = say("hand_over", name=say.with_face(to, face))
            then = say("waiting") if ready else _chair(own, number, "hand_over", say)
            return "", f"{handing}\n{then}"
        case seat.Placed(place, ready):
            return str(place), say("waiting" if ready else "placed")
        case seat.Plain("wait") if own.wager:
            return _wager(own.wager, table, say)
        case seat.Plain("join" | "wait"):
            return "", _unseated(own, table, say)
        case seat.Plain("up_next"):
            return "", f"{say('up_next')}\n{_chair(own, number, 'up_next', say)}"
        case seat.Plain("deal"):
            opens = isinstance(table.scene, HandView) and table.scene.waiting_for_go
            return "", f"{say('deal')}\n{say('deal.go' if opens else 'deal.sweep')}"
        case seat.Plain("duel" | "false_start" as word):
            return "", say(word)
        case seat.Plain("paused") | seat.Voting():
            return "", _in_a_pause(own, table, say)
    return "", say("look")


def _in_a_pause(own: seat.SeatView, table: TableView, say: Words) -> str:
    moved = [item for item in (own.menu.items if own.menu else ()) if item.votes]
    if len(moved) == 1 and moved[0].motion and not moved[0].chosen:
        return say("vote", motion=motion_text(moved[0].motion, table, say))
    missing = table.pause.missing if table.pause else ()
    names = [player.name for number in missing if (player := table.seats[number - 1].player)]
    return say("paused.for", name=say.name(names[0])) if names else say("paused")


def _wager(wager: seat.Wager, table: TableView, say: Words) -> tuple[str, str]:
    if wager.points is not None:
        return "", say("bet.right" if wager.points > 0 else "bet.wrong", points=abs(wager.points))
    if not wager.teams:
        return "", say("bet.placed")
    return "", _teams(say("bet"), wager.teams, table, say)


def _teams(question: str, teams: Sequence[str], table: TableView, say: Words) -> str:
    """Each with its R button. Four have no room for their players' names."""
    if len(teams) == len(TEAM_NAMES):
        return f"{question}\nR1: A    R2: B\nR3: C    R4: D"
    keys = (f"R{TEAM_NAMES.index(team) + 1}: {_members(table, team, say)}" for team in teams)
    return "\n".join([question, *map(shortened, keys)])


def _after_a_game(
    own: seat.SeatView, prompt: seat.Finished, table: TableView, number: int | None, say: Words
) -> str:
    if number is None:
        return f"{say('up_next')}\n{say('waiting')}"
    result = say("won" if prompt.won else "lost")
    if isinstance(table.scene, GameOverView) and not table.scene.listening:
        return result
    if prompt.ready:
        return f"{result}\n{say('waiting')}"
    return f"{result}\n{_chair(own, number, 'again', say)}"


def _chair(own: seat.SeatView, number: int | None, key: str, say: Words) -> str:
    moves = own.next_seat not in (None, number)
    return say("chair", seat=own.next_seat) if moves else say(f"{key}.ready")


def _unseated(own: seat.SeatView, table: TableView, say: Words) -> str:
    if own.prompt.type == "join":
        free = any(not place.player or place.player.bot for place in table.seats)
        return say("sit" if free else "queue")
    if not own.place_in_line:
        return say("no_seat")
    games = own.games_to_wait
    when = "" if games is None else say("plays.next" if games == 1 else "plays.later", games=games)
    return f"{say('in_line', place=own.place_in_line)}\n{when}".strip()


def _members(table: TableView, team: str, say: Words) -> str:
    players = (place.player for place in table.seats if place.team == team)
    return ", ".join(say.name(player.name) for player in players if player)
