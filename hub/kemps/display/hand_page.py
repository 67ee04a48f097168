"""The page of a hand in play: the row, a line of news, and the cards.

Its glow must give nothing away, so it never reads `signal`, and no word depends on the cards held,
but for the coach's to a newcomer, which light as much as its others.
"""

from collections.abc import Iterator

from kemps.api import seat
from kemps.api.view import HandView, TableView
from kemps.display import drawings
from kemps.display.fonts import CARD_WIDTH, ROW_WIDTH
from kemps.display.layout import Items, box, fits
from kemps.display.words import Words
from kemps_core.cards import HAND_SIZE
from kemps_core.protocol.page import CARD, COLUMN, INVERSE, PRIVATE, ROW, VEILED, WIDTH, item

_NEWS_Y, _CARDS_Y = 14, 27
_FINGER_WIDTH = (COLUMN - ROW_WIDTH) // 2
_TIPS = ("swap", "ready", "signal", "kemps", "stop")


def hand_page(own: seat.SeatView, table: TableView, number: int | None, say: Words) -> Items:
    """`number` is the holder's seat."""
    play = table.scene
    assert isinstance(play, HandView)
    news = _news(own, say)
    words = news or _advice(own, table, play, number, say)
    stands_out = bool(news) and seat.Denied("holds_set") not in own.flashes
    line = box(words, 0, _NEWS_Y, WIDTH, PRIVATE | INVERSE * stands_out)
    return (*_cards(own), *_row(own, play), line)


def _cards(own: seat.SeatView) -> Iterator[bytes]:
    shown = [flash.ranks for flash in own.flashes if isinstance(flash, seat.PartnersHand)]
    for slot, rank in enumerate(shown[-1] if shown else own.hand or ""):
        # A partner's are private, or those that match one's own would not be sent.
        style = CARD | (PRIVATE if shown else INVERSE * (slot == own.armed))
        yield item(_left(slot, CARD_WIDTH), _CARDS_Y, CARD_WIDTH, style, rank)


def _left(slot: int, width: int) -> int:
    return COLUMN * slot + (COLUMN - width) // 2


def _row(own: seat.SeatView, play: HandView) -> Iterator[bytes]:
    for slot, laid in enumerate(play.row):
        # The suit is not drawn, but it makes a card of the same rank a new item, veiled like any.
        text = laid.card[0] + laid.card[1:].lower() if laid.card else drawings.FACE_DOWN
        yield item(_left(slot, ROW_WIDTH), 0, ROW_WIDTH, ROW | VEILED, text)
        to_me = own.slots[slot] if slot < len(own.slots) else "plain"
        finger = {"touched": drawings.MINE, "passed": drawings.PASSED}.get(to_me)
        if finger or laid.touched_by or laid.kept_for:
            yield item(COLUMN * slot, 0, _FINGER_WIDTH, ROW, finger or drawings.THEIRS)


def _news(own: seat.SeatView, say: Words) -> str | None:
    """What the latest press did."""
    for flash in reversed(own.flashes):
        match flash:
            case seat.Missed() if "touched" in own.slots:
                continue  # they have reached for another since
            case seat.Missed(by=str(by), margin_ms=margin):
                name = say.name(by)
                if margin is not None and margin >= 1:
                    ms = round(margin)
                    return _first_fit(
                        say("beaten.by", name=name, ms=ms), say("beaten.ms", name=name, ms=ms)
                    )
                return _first_fit(say("beaten", name=name), say("missed.beaten"))
            case seat.Missed(beaten=beaten):
                return say("missed.beaten" if beaten else "missed")
            case seat.Denied(why) if why != "unused":  # which passes too soon to be read
                return say(f"denied.{why}")
            case seat.PartnersHand():
                name = say.name(own.partner or "")
                return _first_fit(say("partners_hand", name=name), say("partners_hand.short"))
            case seat.TeamGesture(gesture):
                return say("gesture.short", gesture=say.screens(f"suggestion.{gesture}"))
    return None


def _advice(
    own: seat.SeatView, table: TableView, play: HandView, number: int | None, say: Words
) -> str:
    if table.pause:
        return say("get_set")
    if play.halted_by:
        return say("halted")
    lesson = own.lesson
    if lesson and lesson.slot is not None:
        return say(f"lesson.{lesson.topic}", slot=lesson.slot + 1)
    if "touched" in own.slots:
        return say("give")
    if own.armed is not None:
        return say("armed")
    if play.waiting_for_go and number == table.dealer and table.guest_dealer is None:
        return say("deal.go")
    if play.phase == "closed":
        return say("closed")
    if play.head_start:
        return say("head_start" if number in play.head_start else "hold_back")
    if own.may_sweep:
        return say("deal.sweep")
    winks = table.settings.signals == "gesture" and not own.gesture
    if lesson:
        by_eye = table.settings.signals == "gesture" and lesson.topic == "kemps"
        by_eye |= winks and lesson.topic == "signal"
        return say(f"tip.{lesson.topic}.wink" if by_eye else f"lesson.{lesson.topic}")
    if number in (*play.ready, *play.standing):
        return say("row.done")
    if play.phase == "last_call":
        return say("last_call")
    if table.waiting and number in table.waiting.seats:
        return say("waited_for")
    return _tip(table, play, winks=winks, say=say)


def _tip(table: TableView, play: HandView, *, winks: bool, say: Words) -> str:
    """Each row brings the next."""
    swept = (52 - HAND_SIZE * (len(table.seats) + 1) - play.stock) // HAND_SIZE
    tip = _TIPS[swept % len(_TIPS)]
    return say(f"tip.{tip}.wink" if winks and tip in ("signal", "kemps") else f"tip.{tip}")


def _first_fit(*texts: str) -> str:
    return next(filter(fits, texts), texts[-1])
