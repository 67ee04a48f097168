"""Knows every card that is really held, and counts those that turn up where they should not."""

import re
from collections import Counter
from collections.abc import Iterator

from kemps.api.codec import encode
from kemps.api.seat import Panel
from kemps.api.view import TableView
from kemps.handsets.face import all_leds
from kemps.room.room import Room
from kemps.timing.scheduler import SECOND, Scheduler
from kemps_core.cards import DECK_SIZE, HAND_SIZE, RANKS, card_names, rank
from kemps_core.game import CLOSED
from kemps_core.protocol.face import PURPLE

_LONGEST_STALE_FACE = 15 * SECOND


class Secrets:
    def __init__(self, scheduler: Scheduler) -> None:
        self.cards_leaked = 0
        self._scheduler = scheduler
        self._dealt: list[list[int]] = []
        self._face_up: set[str] = set()
        self._face_down: list[str] = []
        self._hands: dict[str, str] = {}  # by handset
        self._may_show: dict[tuple[str, str, bool], int] = {}  # until when
        self._in_the_clear: Counter[str] = Counter()

    def screen_shows(self, room: Room, view: TableView) -> None:
        match = room.table.match
        if not match:
            return
        game = match.game
        if match.history.hand.dealt != self._dealt:
            self._dealt, self._face_up, self._face_down = match.history.hand.dealt, set(), []
        if any(event.type == "open" for event in view.events):
            self._face_up.update(self._face_down)  # after a stall, one may be gone already
        if game.phase == CLOSED and game.rules.opening == "cash":
            self._face_down = card_names(game.row)
        else:
            self._face_up.update(card_names(game.row))
        ranks = ["".join(map(rank, cards)) for cards in game.hands]
        if game.verdict is None:
            words = set(re.findall(r"\w+", " ".join(_texts(encode(view)))))
            hidden = set(card_names([*range(DECK_SIZE)])) - self._face_up
            self.cards_leaked += len(words & hidden) + HAND_SIZE * len(words & {*ranks})

        until = self._scheduler.now + _LONGEST_STALE_FACE
        showing = {event.seat - 1 for event in view.events if event.type == "show"}
        for seat, player in enumerate(match.history.players):
            handset, partner = player.handset, game.rules.partner(seat)
            self._may_show[handset, self._hands.get(handset, ""), False] = until
            self._hands[handset] = ranks[seat]
            if partner in showing:
                self._may_show[handset, ranks[partner], True] = until

    def handset_shows(self, holder: str, panel: Panel) -> None:
        if not all(character in RANKS for character in panel.text):
            return
        shown_by_partner = panel.leds == all_leds(PURPLE)
        allowed = self._may_show.get((holder, panel.text, False), 0)
        if shown_by_partner or not allowed:
            allowed = max(allowed, self._may_show.get((holder, panel.text, True), 0))
        if panel.text != self._hands.get(holder) and allowed < self._scheduler.now:
            self.cards_leaked += len(panel.text)

    def air_carries(self, handset: str, frame: bytes) -> None:
        """Ciphertext spells a hand now and then by chance, but not twice running."""
        hand = self._hands.get(handset)
        self._in_the_clear[handset] = (
            self._in_the_clear[handset] + 1 if hand and hand.encode() in frame else 0
        )
        if hand and self._in_the_clear[handset] == 2:
            self.cards_leaked += len(hand)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
