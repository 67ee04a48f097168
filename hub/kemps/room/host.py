"""Does what people ask for: by the host's commands, a vote, a menu, or a press with no seat.

Whatever raises UserError or ValueError has changed nothing.
"""

from typing import cast, get_args

from kemps.api import commands
from kemps.api.seat import Denied, Queued
from kemps.api.settings import FREE_SETTINGS, spelling
from kemps.api.view import Pace
from kemps.evening.cup import LEAST_MINUTES, MOST_MINUTES
from kemps.evening.names import tidy_name
from kemps.evening.people import Guest
from kemps.evening.rotation import offer
from kemps.handsets.switchboard import Switchboard
from kemps.room.attendance import Pause
from kemps.support.errors import UserError
from kemps.support.phrases import phrase
from kemps.table.lobby import Lobby
from kemps.table.reveal import GameOver
from kemps.table.scene import Exit, Happenings
from kemps.table.table import Table
from kemps.timing.arbiter import StampedPress
from kemps_core.actions import Action, parse_team


class Host:
    def __init__(self, table: Table, pause: Pause, switchboard: Switchboard) -> None:
        self.switchboard = switchboard
        self._table = table
        self._evening = table.evening
        self._pause = pause

    def obey(self, command: commands.Command) -> Happenings:
        evening, scene = self._evening, self._table.scene
        in_lobby = isinstance(scene, Lobby)
        match command:
            case commands.Proceed():
                yield from scene.proceed()
            case commands.MoveOn():
                yield from scene.move_on()
            case commands.EndGame():
                yield Exit.TO_LOBBY
            case commands.PausePlay() if not scene.needs_everyone:
                raise UserError("Nothing is being played, so there is nothing to pause.")
            case commands.PausePlay() | commands.ResumePlay():
                self._pause.by_host = command == commands.PausePlay()
            case commands.UpholdTableTalk(team):
                yield from self._uphold_table_talk(parse_team(team, evening.rules))
            case commands.GiveSeat(seat, to):
                self._give_away(evening.seat_numbered(seat), None if to == "bot" else to)
            case commands.StandUp() if scene.needs_everyone:
                self._stand_up(self._seat_meant(command))
            case commands.ChangeSetting(key, value) if key in FREE_SETTINGS and not in_lobby:
                evening.configure({key: value})
            case commands.AnswerPairing(code, admit):
                self.switchboard.answer_pairing(code, admit=admit)
            case commands.AddGuest(name):
                evening.add(name)
            case commands.RemoveGuest():
                evening.send_away(self._in_line(command))
            case commands.ForgetRegular(name):
                evening.forget_regular(name)
            case commands.Rename(name):
                self.rename(self._person_meant(command), name)
            case commands.SetPace(value) if spelling(value) in get_args(Pace):
                evening.set_pace(self._person_meant(command), cast(Pace, spelling(value)))
            case commands.SetPace():
                raise UserError("There is no such pace: use normal or relaxed.")
            case commands.AcceptOffer() if isinstance(scene, GameOver) and offer(evening):
                yield Exit.TO_LOBBY
                yield from self.obey(command)
            case commands.EndEvening() if isinstance(scene, GameOver | Lobby):
                yield Exit.TO_PODIUM
            case _ if isinstance(scene, Lobby):
                yield from self._obey_in(scene, command)
            case _:
                raise UserError("That can only be done in the lobby.")

    def _obey_in(self, lobby: Lobby, command: commands.Command) -> Happenings:
        evening, seat_at = self._evening, self._evening.seat_numbered
        match command:
            case commands.ChangeSetting(key, value):
                yield from lobby.change_rule(key, value)
            case commands.ChooseWay(name):
                yield from lobby.choose_way(name)
            case commands.PlanCup(minutes):
                yield from self.plan_cup(lobby, minutes)
            case commands.StartDuel():
                yield Exit.TO_DUEL
            case commands.MoveSeat(seat, to) if seat_at(seat) != seat_at(to):
                yield from lobby.move(seat_at(seat), seat_at(to))
            case commands.Unseat() | commands.StandUp():
                seat = self._seat_meant(command)
                yield from lobby.hold_on()
                if guest := evening.guest_at(seat):
                    evening.send_away(guest)
                if evening.dealer == seat:
                    evening.choose_dealer(None)
            case commands.ToggleDealer(seat):
                lobby.volunteer(seat_at(seat))
            case commands.AcceptOffer():
                yield from lobby.accept()

    def plan_cup(self, lobby: Lobby, minutes: object, by: int | None = None) -> Happenings:
        if spelling(minutes) not in map(str, (0, *range(LEAST_MINUTES, MOST_MINUTES + 1))):
            raise UserError(
                phrase(
                    "A cup takes {least} to {most} minutes. Give a whole number, or 0 for no cup.",
                    least=LEAST_MINUTES,
                    most=MOST_MINUTES,
                )
            )
        self._table.plan_cup(int(spelling(minutes)))
        return lobby.announce("cup", int(spelling(minutes)), by)

    def _uphold_table_talk(self, team: int) -> Happenings:
        match = self._table.match
        if not (match and (yield from match.play(Action("table_talk", team=team)))):
            raise UserError("Table talk can only be upheld during a game, before it is decided.")
        yield Exit.GO_ON

    # Whom a command means

    def _seat_meant(self, command: commands.AboutSomeone) -> int:
        if command.guest is None:
            return self._evening.seat_numbered(command.seat or 0)
        guest = self._person_meant(command)
        if (seat := self._evening.place_of(guest)) is None:
            raise UserError(phrase("{name} has no seat any more.", name=guest.label))
        return seat

    def _person_meant(self, command: commands.AboutSomeone) -> Guest:
        evening = self._evening
        if command.guest is not None:
            if command.guest not in evening.guests:
                raise UserError("There is no such guest: use an id from the view's guests.")
            return evening.guests[command.guest]
        seat = self._seat_meant(command)
        if evening.is_bot(seat) or not (guest := evening.guest_at(seat)):
            raise UserError(
                phrase("No person is in seat {seat}. Choose a seat that has one.", seat=seat + 1)
            )
        return guest

    def _in_line(self, command: commands.RemoveGuest) -> Guest:
        evening = self._evening
        guest = evening.guests.get(command.guest or 0) or evening.called(command.name)
        if not guest or guest.away or evening.place_of(guest) is not None:
            name = guest.label if guest else tidy_name(command.name)
            raise UserError(
                phrase("Nobody called {name} is in the line. Check the name.", name=name)
            )
        return guest

    # Seats

    def greet(self, press: StampedPress) -> Happenings:
        """A press on a handset that has no seat."""
        table, evening, handset = self._table, self._evening, press.handset
        if table.scene.next_holder(handset):  # so this is not whoever held it last
            yield from table.scene.press_unseated(press)
            return
        before, was_in_line = table.seat_view(handset), evening.holder_of(handset) in evening.line()
        try:
            guest = evening.arrive(handset, self.name_of(handset))
        except UserError:
            table.flash(handset, Denied("full"))
            return
        if (minded := evening.place_of(guest)) is not None and evening.may_sit(guest, minded):
            evening.sit(guest, minded)
        else:
            yield from table.scene.press_unseated(press)
        line = [one.id for one in evening.line()]
        if guest.id in line and (table.seat_view(handset) == before or not was_in_line):
            table.flash(handset, Queued(line.index(guest.id) + 1))

    def _give_away(self, seat: int, handset: str | None) -> None:
        evening = self._evening
        if not self._table.scene.needs_everyone or seat in evening.people():
            raise UserError("Only a bot's seat or a missing player's can be given away, in a game.")
        if handset is None:
            evening.give(seat, None)
            return
        spare = handset in evening.presence.here and evening.seat_of(handset) is None
        if not spare or evening.is_a_bots(handset):
            raise UserError(
                "That handset is not a spare. Switch one on, and wait until it is listed."
            )
        guest = evening.holder_of(handset) or evening.arrive(handset, self.name_of(handset))
        evening.give(seat, guest)

    def _stand_up(self, seat: int) -> None:
        evening = self._evening
        substitute, guest = evening.substitute_for(seat), evening.guest_at(seat)
        if guest and seat in evening.people():
            evening.send_away(guest)
        evening.give(seat, substitute)

    def take_over(self, guest: Guest) -> Happenings:
        """The first in line gets their seat, and their handset if need be."""
        return self._leave_seat(guest, with_phone=True)

    def skip(self, guest: Guest) -> Happenings:
        """The game in play if they are in it, or else the next. Asked again, they do play."""
        playing = self._table.scene.needs_everyone and not self._table.decided
        in_play = playing and self._evening.place_of(guest) is not None
        yield from self._leave_seat(guest)
        self._evening.skip(guest, skips=not (in_play or guest.skips))

    def go_home(self, guest: Guest) -> Happenings:
        """A built handset stays behind, and is no longer theirs."""
        yield from self._leave_seat(guest)
        self._evening.send_away(self._evening.guests[guest.id], with_handset=False)

    def _leave_seat(self, guest: Guest, *, with_phone: bool = False) -> Happenings:
        table, evening = self._table, self._evening
        if (seat := evening.seat_of(guest.handset)) is None:
            return
        yield from table.scene.hold_on(seat)
        # After a game, it is the rotation that says who plays next.
        successor = None if table.decided else evening.successor(seat, with_phone=with_phone)
        evening.make_way(seat, successor)
        if table.at_a_game and not successor:
            evening.give(seat, None)
        if not evening.seated_people():
            self._pause.by_host = False  # nobody is left who could vote to play on

    # Names

    def name_of(self, handset: str) -> str:
        """Its own, which a newcomer goes by."""
        remote = self.switchboard.remotes.get(handset)
        return remote.name if remote else ""

    def could_be(self, holder: Guest, guest: Guest) -> bool:
        """In a game, nobody moves from one seat to another."""
        seats = self._evening.seat_of(holder.handset), self._evening.place_of(guest)
        moves = self._table.at_a_game and None not in seats
        return bool(holder.handset) and self._evening.could_be(holder, guest) and not moves

    def claim(self, holder: Guest, guest: Guest) -> None:
        """`holder` says "I am `guest`". A word is not enough to be shown that guest's cards."""
        if self._table.scene.needs_everyone and self._evening.place_of(guest) is not None:
            self._evening.ask_to_be(holder, guest)
        else:
            self._evening.identify(holder, guest)

    def rename(self, guest: Guest, name: str, *, someone_else: bool = False) -> None:
        """The name of a guest whom they could be says that they are that guest."""
        other = self._evening.called(name) if tidy_name(name) else None
        if other and self.could_be(guest, other):
            self.claim(guest, other)
        elif someone_else and guest.known and other != guest:
            self._evening.identify(guest, name)
        else:
            self._evening.rename(guest, name)
