"""Helper processes that do not outlive the hub."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")


def on_all_cores(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    jobs: int,
    on_progress: Callable[[float], None],
) -> Iterator[Done]:
    """In the tasks' order. Ctrl-C is left to this process, which ends the others."""
    pool, before = None, set(multiprocessing.active_children())
    if min(jobs, len(tasks)) > 1:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(min(jobs, len(tasks)), context, become_a_helper)
    try:
        for number, done in enumerate(pool.map(work, tasks) if pool else map(work, tasks), 1):
            on_progress(number / len(tasks))
            yield done
    except BaseException:
        for worker in set(multiprocessing.active_children()) - before:
            worker.kill()
        raise
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def become_a_helper() -> None:
    """Call it first in the new process. It ends with its parent, even one that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
