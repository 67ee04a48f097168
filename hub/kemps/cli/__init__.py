"""The command line. Each command imports what is heavy only when it runs."""

import errno
import sys

import typer

from kemps.cli import (
    bench,
    doctor,
    flash,
    judge,
    play,
    replay,
    selftest,
    tournament,
)
from kemps.cli.console import out, print_error, silence
from kemps.support.errors import UserError

app = typer.Typer(
    help="Kemps: the card game, on handsets. Try `kemps sim`.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"max_content_width": 100, "help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # its tracebacks print locals, and hands are secret
)
benchmarks = typer.Typer(help="Measure fairness and robustness.", no_args_is_help=True)

app.command()(play.play)
app.command()(play.sim)
app.command()(tournament.tournament)
app.command()(replay.replay)
app.command()(replay.stats)
app.command()(flash.flash)
app.command()(selftest.selftest)
app.command()(doctor.doctor)
app.command()(judge.judge)
benchmarks.command()(bench.timing)
benchmarks.command()(bench.clocks)
benchmarks.command()(bench.fairness)
benchmarks.command()(bench.faults)
benchmarks.command()(bench.display)
benchmarks.command()(bench.memory)
benchmarks.command()(bench.party)
benchmarks.command()(tournament.bots)
app.add_typer(benchmarks, name="bench")


def main() -> None:
    try:
        app(prog_name="kemps")
    except UserError as error:
        print_error(str(error))
        sys.exit(2)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        silence(out)
        print_error("The output cannot be written: the disk is full. Free some space.")
        sys.exit(2)
