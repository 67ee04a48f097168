"""How long real Linux takes to bring handsets in, and back. The computer is an emulated one."""

import argparse
import statistics
import time

from tests.bluez.computer import Linux
from tests.bluez.guest import RELEASES
from tests.realstack.bench import new_rig
from tests.support.party import NAMES
from tests.support.waiting import until

FADES = 8


def measure(rig, linux):
    """Yields what happened, and how many seconds passed until the handsets were heard again."""
    boards = [rig.board(name) for name in NAMES]
    until(lambda: all(board.advertising for board in boards))
    links, missed = dict.fromkeys(boards), set()

    def is_back(board):
        link, remote = hub.link(board), hub.remote(board)
        if not (remote and remote.present):
            missed.add(board)
        return link not in (None, links[board]) and not remote.quiet

    def seconds_until_back(cause, *lost):
        began = time.monotonic()
        missed.clear()
        cause()
        for board in lost:
            until(lambda board=board: is_back(board), 120)
            links[board] = hub.link(board)
        return time.monotonic() - began

    with linux.busy():
        hub = rig.listen()
        yield "four new handsets, on a busy computer", seconds_until_back(lambda: None, *boards)
    for number in range(FADES):
        time.sleep(0.5)
        board = boards[number % len(boards)]
        seconds = seconds_until_back(lambda board=board: linux.fade(board, 0.5), board)
        yield f"a fade of 0.5 s that {'pauses' if missed else 'does not pause'} a game", seconds
    linux.stop_service()
    yield "bluetoothd is started again", seconds_until_back(linux.start_service, *boards)


def main():
    parser = argparse.ArgumentParser("scripts/bench-bluez", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    for name, release in RELEASES.items():
        times = {}
        with Linux(release) as linux:
            for _ in range(rounds):
                with new_rig() as rig:
                    rig.use_bluetooth(linux).start_afresh()
                    for what, seconds in measure(rig, linux):
                        times.setdefault(what, []).append(seconds)
        for what, each in times.items():
            spread = f"median {statistics.median(each):.1f} s, most {max(each):.1f} s"
            print(f"{name:11}{what:44}{len(each):3} times, {spread}", flush=True)


if __name__ == "__main__":
    main()
