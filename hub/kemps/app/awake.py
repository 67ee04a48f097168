"""Keeps the computer and its screen awake: in a game, nobody touches it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from wakepy import keep

from kemps.support.desktop import has_desktop

_MAY_SLEEP = (
    "Kemps cannot keep this computer awake. If it sleeps when it is left alone, switch that off "
    "in its power settings for the evening."
)


@contextmanager
def stay_awake(warn: Callable[[str], None]) -> Iterator[None]:
    """On a thread, since a desktop may be slow to answer. `warn` is called from there."""
    done = threading.Event()

    def hold() -> None:
        # Some of Linux's desktops grant only one of the two.
        with (
            suppress(RuntimeError),  # from letting go, if the desktop has gone first
            keep.running(on_fail="pass") as system,
            keep.presenting(on_fail="pass") as screen,
        ):
            # A computer with no desktop does not sleep by itself.
            if has_desktop() and not (system.active or screen.active or done.is_set()):
                warn(_MAY_SLEEP)
            done.wait()

    thread = threading.Thread(target=hold, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=2)  # each system also lets go when the process ends
