"""`kemps selftest`: the handset runs its own walk, and the terminal asks its questions."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from kemps.flashing import choices, drives
from kemps.flashing.repl import BoardError, Repl, identify, ports
from kemps.flashing.report import Report
from kemps.support.errors import UserError
from kemps_handset.selftest import CHECKS, DONE, FAILED, PASSED, PROMPT, QUESTION, Step

# A handset may have any release of the firmware, so these names must stay. The threshold does
# the work of kemps_handset.heap, which the first release lacks.
_LOAD = """
import gc
gc.threshold(8192)
from kemps_handset.parts import Parts
from kemps_handset.selftest.bench import Bench
from kemps_handset.selftest.walk import walk
from kemps_handset.settings import load
gc.threshold(-1)
settings = load()
"""


def only_port() -> str:
    match ports():
        case [port]:
            return port.device
        case []:
            if drives.find():
                raise UserError("This Pico is in BOOTSEL mode. Run `kemps flash` first.")
            raise UserError(
                "No handset is plugged in. Connect one by USB. If it is in, try another cable: "
                "many carry only power."
            )
        case several:
            listed = ", ".join(map(str, several))
            raise UserError(f"Several boards are plugged in: {listed}. Pick one with --device.")


def chosen(words: Sequence[str]) -> tuple[str, ...]:
    """The checks that someone has named, in the order that they run. None means all."""
    names = {word.strip(" ,").lower() for word in words}
    if unknown := sorted(names - {*CHECKS}):
        raise UserError(f"There is no check of {unknown[0]!r}. Choose from: {', '.join(CHECKS)}.")
    return tuple(check for check in CHECKS if check in names or not names)


def guide(
    device: str, ask: Callable[[str], bool], report: Report, checks: tuple[str, ...] = CHECKS
) -> bool:
    """Returns whether nothing failed."""
    with Repl(device) as repl:
        report.heading(identify(repl)[1])
        _begin(repl, checks)
        if "buttons" in checks:
            report.say("Press each button when it is named. You have ten seconds for each.")
        failures = _walk(repl, ask, report)

    if not failures:
        verdict = "This handset is ready to play." if checks == CHECKS else "Go on building."
        report.heading(f"All good. {verdict}", "bold green")
        return True
    parts = ", ".join(dict.fromkeys(step.part for step in failures))
    report.heading(f"To mend: {parts}.", "bold red")
    if fixes := [f"--set {step.fix}" for step in failures if step.fix]:
        report.say("To change its settings, run")
        report.verbatim(f"kemps flash {' '.join(fixes)}")
    if len(fixes) < len(failures):
        report.say("Unplug it and switch it off before you solder. Then run this again.")
    return False


def _begin(repl: Repl, checks: tuple[str, ...]) -> None:
    try:
        repl.run(_LOAD)
    except BoardError as error:
        if not error.exception.startswith("ImportError"):
            raise
        raise UserError("This board has no Kemps firmware yet. Run `kemps flash`.") from None
    if errors := repl.evaluate("settings.errors"):
        raise choices.bad_setting(errors[0])
    some = "" if checks == CHECKS else f", {checks!r}"
    try:
        repl.run(f"steps = walk(Bench(Parts(settings), settings){some})")
    except BoardError as error:
        if not (some and error.exception.startswith("TypeError")):
            raise
        raise UserError("This firmware can only test everything. Run `kemps flash`.") from None


def _walk(repl: Repl, ask: Callable[[str], bool], report: Report) -> list[Step]:
    failures: list[Step] = []
    answer = prompt = None
    while True:
        with report.waiting(prompt) if prompt else nullcontext():
            step = Step(*repl.evaluate(f"tuple(steps.send({answer}))"))
        answer = prompt = None
        if step.kind == DONE:
            return failures
        if step.kind == PROMPT:
            prompt = step.text
        elif step.kind == QUESTION:
            answer = ask(step.text)
        elif step.kind == PASSED:
            report.good(step.text, step.part)
        elif step.kind == FAILED:
            failures.append(step)
            report.bad(step.text + (f" It needs {step.fix}." if step.fix else ""), step.part)
        else:
            report.note(f"not tested: {step.text}", step.part)
