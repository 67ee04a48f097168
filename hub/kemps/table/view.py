"""Puts the public view together, for a live table and for a recorded hand alike."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from kemps.api.seat import Menu, Naming
from kemps.api.view import (
    Allowed,
    Countdown,
    GuestView,
    Introduction,
    Occupant,
    OpenMenu,
    PauseView,
    Place,
    SceneView,
    Status,
    TableView,
    Waiting,
)
from kemps.evening.company import Company
from kemps.support.phrases import parts_of
from kemps.table.history import History, by_team
from kemps_core.rules import TEAM_NAMES


def naming(menu: Menu | None) -> Naming | None:
    """The name that an open menu has come to, if it is about names."""
    if not menu or menu.cursor is None or menu.title not in ("who", "add_guest", "spell"):
        return None
    marked = menu.items[menu.cursor]
    return Naming(marked.name or "", False) if marked.kind == "guest" else Naming(menu.text, True)


class Viewer:
    """A view is made at every ruling, so the parts that seldom change are kept."""

    def __init__(self, evening: Company) -> None:
        self._evening = evening
        self._made_from: tuple[object, ...] = ()
        self._kept: dict[str, Any] = {}
        self._took: Mapping[int, tuple[str, ...]] | None = None  # as the kept seats have it

    def look(
        self,
        scene: SceneView,
        history: History | None,
        *,
        statuses: Mapping[str, Status] = {},
        countdown: Countdown | None = None,
        waiting: Waiting | None = None,
        menus: tuple[OpenMenu, ...] = (),
        pause: PauseView | None = None,
        notices: Mapping[str, str] = {},
        pairing: tuple[str, ...] = (),
    ) -> TableView:
        evening = self._evening
        letters = history.game.letters if history else [0] * evening.rules.teams
        source = (evening.version, statuses, *letters, *notices.items())
        if source != self._made_from:
            self._made_from, self._kept = source, self._look_at_people(statuses)
            self._took = None
            self._kept |= {
                "letters": by_team(letters),
                "notices": MappingProxyType(dict(notices)),
                "notice_parts": MappingProxyType({c: parts_of(t) for c, t in notices.items()}),
            }
        took = history.hand.took if history and scene.scene == "hand" else None
        if (took or None) is not self._took:
            self._took = took or None
            self._kept["seats"] = tuple(
                replace(place, took=(took or {}).get(place.seat - 1, ()))
                for place in self._kept["seats"]
            )
        return TableView(
            scene=scene,
            dealer=None if evening.dealer is None else evening.dealer + 1,
            hand=history.hand.number if history else 0,
            countdown=countdown,
            waiting=waiting,
            introductions=tuple(
                Introduction(one.handset, name) for one in menus if (name := naming(one.menu))
            ),
            menus=menus,
            pause=pause,
            pairing=pairing,
            **self._kept,
        )

    def _look_at_people(self, statuses: Mapping[str, Status]) -> dict[str, Any]:
        evening, rules = self._evening, self._evening.rules
        here = [guest for guest in evening.guests.values() if not guest.away]
        unseated = (s for s in statuses.values() if evening.seat_of(s.id) is None)
        return {
            "settings": evening.settings,
            "allows": Allowed(
                double=rules.double,
                always_double=rules.always_double,
                pass_and_show=rules.pass_and_show,
                shared_touches=not rules.touch_claims_card,
                dealer_sweeps=rules.dealer_sweeps,
                stop_is_counter=rules.stop_is_counter,
            ),
            "letters_win": rules.letters_win,
            "seats": tuple(
                Place(seat + 1, TEAM_NAMES[rules.team(seat)], self._occupant(seat, statuses))
                for seat in range(len(evening.players))
            ),
            "spares": tuple(s for s in unseated if s.present and not evening.is_a_bots(s.id)),
            "guests": tuple(
                GuestView(g.id, g.label, g.pace, g.handset, g.face, g.skips) for g in here
            ),
            "line": tuple(guest.label for guest in evening.line()),
            "guest_dealer": next((guest.label for guest in evening.equipped()), None),
            "standings": evening.standings(),
            "regulars": evening.regulars,
            "cup": evening.cup_view,
        }

    def _occupant(self, seat: int, statuses: Mapping[str, Status]) -> Occupant | None:
        player, guest = self._evening.players[seat], self._evening.guest_at(seat)
        if not player:
            return None
        return Occupant(
            statuses.get(player.handset) or Status(player.handset),
            player.name,
            player.bot,
            player.guest,
            pace="relaxed" if self._evening.is_relaxed(seat) else "normal",
            own_phone=bool(guest and guest.phone == player.handset),
            face=player.face,
        )
