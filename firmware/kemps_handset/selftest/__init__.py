"""The self-test, and the steps in which it speaks.

`walk` and `lights` are the test itself, and `bench` is the handset under it. `alone` puts it to a
person on the handset's own display, and `kemps selftest` in a terminal.
"""

from collections import namedtuple

# `brief` is for the handset's display, and `text` for a terminal. `fix` is a setting that
# mends a failure, as `kemps flash --set` takes it.
Step = namedtuple("Step", ("kind", "part", "brief", "text", "fix"))

CHECKS = ("display", "buttons", "leds", "motor", "battery", "radio")  # each can be run alone

PROMPT = "prompt"  # the walk is about to do something, or to wait for a press
QUESTION = "question"  # the walk expects True or False back
PASSED = "passed"
FAILED = "failed"
SKIPPED = "skipped"
DONE = "done"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    Steps = Generator[Step, "bool | None", None]


def prompt(part: str, text: str) -> Step:
    return Step(PROMPT, part, "", text, "")


def question(part: str, text: str) -> Step:
    return Step(QUESTION, part, "", text, "")


def passed(part: str, text: str) -> Step:
    return Step(PASSED, part, "", text, "")


def failed(part: str, brief: str, text: str, fix: str = "") -> Step:
    return Step(FAILED, part, f"{part} {brief}".upper(), text, fix)


def skipped(part: str, text: str) -> Step:
    return Step(SKIPPED, part, "", text, "")
