"""The self-test with no computer: the display asks, an R button says yes and an H button no."""

from kemps_core.protocol import buttons
from kemps_core.protocol.face import DARK, GREEN, RED
from kemps_handset.parts import Parts
from kemps_handset.selftest import FAILED, QUESTION, Step
from kemps_handset.selftest.bench import Bench
from kemps_handset.selftest.walk import walk
from kemps_handset.settings import HandsetSettings

_YES = sum([1 << button for button in buttons.ROW])
_NO = sum([1 << button for button in buttons.HAND])
_HOLD_MS = 500  # so that a handset that reboots under a tap of READY goes back to its game
_ANSWER_MS = 30_000
_SCROLL_MS = 320
_TITLE_MS, _READ_MS = 1000, 4000
_PASS_MS = 4000


def run(parts: Parts, settings: HandsetSettings) -> None:
    """Returns when the handset should go on to play."""
    bench = Bench(parts, settings)
    if not bench.await_release(_HOLD_MS) >> buttons.READY & 1:
        return
    print("Self-test: READY was held at power-on")
    _tell(bench, ["TEST", "R=YES H=NO"])
    failures = _failures(bench)
    parts.leds.show(bytes([RED if failures else GREEN] * 4))
    if failures:
        while not _tell(bench, ["FAIL"] + failures):
            pass
    else:
        bench.show("PASS")
        bench.await_press(_PASS_MS)
    parts.leds.show(DARK)


def _failures(bench: Bench) -> "list[str]":
    failures: list[str] = []
    answer = None
    steps = walk(bench)
    while True:
        try:
            step = steps.send(answer)
        except StopIteration:
            return failures
        _print(step)
        answer = _answer(bench) if step.kind == QUESTION else None
        if step.kind == FAILED:
            failures.append(step.brief)
            if not bench.parts.display.chip:
                return failures  # nothing can be asked, so the red LEDs have to say it


def _answer(bench: Bench) -> bool:
    """Silence is a no, so that a handset with no working button still gets to its report."""
    while True:
        pressed = bench.await_press(_ANSWER_MS)
        if not pressed or pressed & (_YES | _NO):
            return pressed & _YES != 0


def _tell(bench: Bench, messages: "list[str]") -> bool:
    """The first is a title of four letters. Returns whether a press cut it short."""
    display, title = bench.parts.display, messages[0].encode()
    for number, message in enumerate(messages):
        display.show(title, message if number else "")
        if not display.shows_pages:
            return _scroll(bench, "    ".join(messages))
        if bench.await_press(_READ_MS if number else _TITLE_MS):
            return True
    return False


def _scroll(bench: Bench, message: str) -> bool:
    text = (message + "    ").encode()
    for start in range(len(text) - 3):
        bench.parts.display.show(text[start : start + 4])
        if bench.await_press(_SCROLL_MS if start else 3 * _SCROLL_MS):
            return True
    return False


def _print(step: Step) -> None:
    if step.text:
        print("Self-test:", step.part, step.kind + ":", step.text, step.fix)
