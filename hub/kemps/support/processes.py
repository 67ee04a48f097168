"""Helper processes that do not outlive the hub."""

import multiprocessing
import os
import signal
import threading


def become_a_helper() -> None:
    """Call it first in the new process. It ends with its parent, even one that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
