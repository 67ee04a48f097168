"""What is on each handset's menu. A new item is one more `Option` here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from kemps.api.seat import Choice, Motion
from kemps.api.settings import CHOICES, CUP_MINUTES, WAYS
from kemps.evening.names import name_key
from kemps.evening.people import Guest
from kemps.evening.rotation import offer
from kemps.room.attendance import Pause
from kemps.room.host import Host
from kemps.room.menu import MenuPage, Option
from kemps.room.votes import Votes
from kemps.table.lobby import Lobby
from kemps.table.reveal import GameOver, Podium
from kemps.table.scene import UNUSED, Exit, Happenings, Whisper
from kemps.table.table import Table


class Pages:
    """Each takes a handset for which `has_menu` holds."""

    def __init__(self, table: Table, pause: Pause, host: Host, votes: Votes) -> None:
        self._table = table
        self._evening = table.evening
        self._pause = pause
        self._host = host
        self._votes = votes

    def has_menu(self, handset: str) -> bool:
        if self._evening.seat_of(handset) is None or self._pause.holding:
            holder = self._evening.holder_of(handset)
            return bool(holder and not holder.away)
        between_games = isinstance(self._table.scene, Lobby | GameOver | Podium)
        return between_games and not self._evening.is_a_bots(handset)

    def root(self, handset: str) -> MenuPage:
        """The holder's own business comes last, where H1 opens the menu."""
        guest, seat, scene = (
            self._holder(handset),
            self._evening.seat_of(handset),
            self._table.scene,
        )
        own, new = [*self._own_business(guest, seat)], [*self._new_handsets()]
        if seat is not None and self._pause.holding:
            return MenuPage("pause", others=[*new, *self._motions(guest, seat), *own])
        if seat is not None and isinstance(scene, Lobby):
            options = [*new, *self._lobby(scene, handset), *own]
            return MenuPage("lobby", others=options, choose="h3", start=None if new else "players")
        return MenuPage("me", others=[*new, *own], choose="h3")

    def _new_handsets(self) -> Iterator[Option]:
        switchboard = self._host.switchboard
        for code in switchboard.pairing_codes:
            admit = partial(switchboard.answer_pairing, code, admit=True)
            yield _confirmed(Choice(f"admit {code}", "admit", name=code), admit)

    def _holder(self, handset: str) -> Guest:
        guest = self._evening.holder_of(handset)
        assert guest
        return guest

    def _own_business(self, guest: Guest, seat: int | None) -> Iterator[Option]:
        evening, host, table = self._evening, self._host, self._table
        assert guest.handset
        who = partial(self.who, guest.handset)
        # The pause's public menu lists these two as motions that need no vote.
        pace, name = (Motion("pace"), Motion("who")) if self._pause.holding else (None, None)
        yield Option(
            Choice("pace", "pace", value=guest.pace, motion=pace),
            lambda: evening.set_pace(guest, "normal" if guest.pace == "relaxed" else "relaxed"),
            "stay",
        )
        receiver = table.scene.next_holder(guest.handset)
        if receiver and receiver.phone != guest.handset:
            absent = Choice(f"skip {receiver.id}", "skip", name=receiver.label)
            yield Option(absent, partial(host.skip, receiver))
        if seat is not None and not table.decided and not isinstance(table.scene, Podium):
            if successor := evening.successor(seat, with_phone=True):
                choice = Choice(f"take_over {successor.id}", "take_over", "r1", successor.label)
                yield Option(choice, partial(host.take_over, guest))
            else:
                yield Option(Choice("take_over", "take_over", "r1"), opens=who)
        if not isinstance(table.scene, Podium):
            yield Option(
                Choice("skip", "skip", "r2", chosen=guest.skips), partial(host.skip, guest)
            )
        yield Option(Choice("leave", "go_home", "r3"), partial(host.go_home, guest))
        yield Option(Choice("who", "who", "r4", motion=name), opens=who)

    def _motions(self, guest: Guest, seat: int) -> Iterator[Option]:
        votes = self._votes
        for name, motion in votes.motions().items():
            seats = votes.seats_for(name)
            choice = Choice(name, "motion", chosen=seat in seats, motion=motion)
            choice = replace(choice, votes=len(seats), needed=votes.needed(motion))
            if choice.chosen:
                yield Option(choice, lambda: [Whisper(seat, UNUSED)], "stay")
            else:
                yield Option(choice, partial(votes.cast, guest, name), "stay")

    # The lobby. Whatever concerns everyone takes a READY, on a page of its own.

    def _lobby(self, lobby: Lobby, handset: str) -> Iterator[Option]:
        evening, by = self._evening, partial(self._evening.seat_of, handset)
        for key in ("way", *CHOICES, "cup"):
            choice = Choice(key, "setting", setting=key, value=self._value_of(key))
            yield Option(choice, opens=partial(self._values, lobby, handset, key))
        if on_offer := offer(evening):
            choice = Choice("offer", on_offer.kind, value=on_offer.players)
            yield _confirmed(choice, lambda: lobby.accept(by()))
        yield _confirmed(Choice("duel", "duel"), lambda: [Exit.TO_DUEL])
        if evening.tally.games:
            yield _confirmed(Choice("finish", "finish"), lambda: [Exit.TO_PODIUM])
        yield Option(Choice("add_guest", "add_guest"), opens=self._add_guest)

    def _value_of(self, key: str) -> str | int | bool | None:
        settings = self._evening.settings
        if key == "cup":
            return self._evening.cup.minutes if self._evening.cup else 0
        if key == "double" and self._evening.rules.always_double:
            return True
        return settings.way() if key == "way" else settings.to_dict()[key]

    def _values(self, lobby: Lobby, handset: str, key: str) -> MenuPage:
        now, by = self._value_of(key), self._evening.seat_of(handset)

        def change(value: str | int | bool) -> Happenings:
            if value == now:
                return ()
            if key == "cup":
                return self._host.plan_cup(lobby, value, by)
            return (
                lobby.choose_way(str(value), by)
                if key == "way"
                else lobby.change_rule(key, value, by)
            )

        fixed = key == "double" and self._evening.rules.always_double
        options = [
            Option(
                Choice(f"{key} {value}", "value", setting=key, value=value, chosen=value == now),
                partial(change, value),
                "back",
            )
            for value in ((True,) if fixed else {**CHOICES, "way": WAYS, "cup": CUP_MINUTES}[key])
        ]
        return MenuPage("setting", options, start=f"{key} {now}")

    # Names

    def who(self, handset: str) -> MenuPage:
        """The guests whom its holder could be, and the regulars who have not come yet."""
        evening, host, holder = self._evening, self._host, self._holder(handset)
        someone_else = partial(host.rename, holder, someone_else=True)
        guests = [
            Option(
                Choice(f"guest {guest.id}", "guest", name=guest.label, face=guest.face),
                partial(host.claim, holder, guest),
            )
            for guest in evening.guests.values()
            if host.could_be(holder, guest)
        ]
        others = [Option(Choice("new_name", "new_name", "kemps"), takes_name=someone_else)]
        if holder.known:
            choice = Choice("rename", "rename", "h3", holder.label)
            others.append(Option(choice, takes_name=partial(host.rename, holder)))
        if asked := evening.guests.get(holder.asks_to_be or 0):
            choice = Choice("not_me", "not_me", "h4", asked.label)
            others.append(Option(choice, partial(evening.ask_to_be, holder, None)))
        elif evening.claim_on(handset):
            choice = Choice("not_me", "not_me", "h4", holder.label)
            others.append(Option(choice, partial(evening.take_back, handset)))
        return MenuPage("who", _by_name([*guests, *self._regulars(someone_else)]), others)

    def _add_guest(self) -> MenuPage:
        evening = self._evening
        gone = [
            Option(
                Choice(f"guest {guest.id}", "guest", name=guest.label, face=guest.face),
                partial(self._add, guest.label),
            )
            for guest in evening.guests.values()
            if guest.away
        ]
        new = Option(Choice("new_name", "new_name", "kemps"), takes_name=self._add)
        return MenuPage("add_guest", _by_name([*gone, *self._regulars(self._add)]), [new])

    def _add(self, name: str) -> None:
        self._evening.add(name)

    def _regulars(self, take: Callable[[str], None]) -> Iterator[Option]:
        tonight = {name_key(guest.label) for guest in self._evening.guests.values()}
        for regular in self._evening.regulars:
            if name_key(regular.name) not in tonight:
                name, face = regular.name, regular.face
                yield Option(
                    Choice(f"regular {name}", "guest", None, name, face), partial(take, name)
                )


def _confirmed(choice: Choice, does: Callable[[], Happenings | None]) -> Option:
    return Option(choice, opens=lambda: MenuPage("confirm", others=[Option(choice, does)]))


def _by_name(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: name_key(option.choice.name or ""))
