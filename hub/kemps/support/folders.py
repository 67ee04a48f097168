"""Where the hub keeps things. KEMPS_HOME puts all of it in one folder."""

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from kemps.support.errors import UserError
from kemps.support.phrases import phrase

_LOCK_SECONDS = 2


def config_dir() -> Path:
    return _override() or platformdirs.user_config_path("kemps", appauthor=False)


def records_dir() -> Path:
    return (_override() or platformdirs.user_data_path("kemps", appauthor=False)) / "records"


def cache_dir() -> Path:
    override = _override()
    return override / "cache" if override else platformdirs.user_cache_path("kemps", False)


def make_durable(descriptor: int) -> None:
    """So that it survives a power cut."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some file systems cannot, and fsync is then the best there is
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # fsync leaves it in the drive's cache
            return
    os.fsync(descriptor)


def make_name_durable(path: Path) -> None:
    """A new or renamed file is on the disk only once its folder is. Windows opens no folder."""
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            make_durable(descriptor)
        finally:
            os.close(descriptor)


def write_private(path: Path, text: str, *, keep_the_old: bool = False) -> None:
    """Replaces the file whole or not at all. Only its owner can read it.

    An old one that is kept, since someone may yet mend it, gets `.damaged-1` after its name.
    """
    path = Path(os.path.realpath(path))  # a link stays a link
    scratch = path.with_name(f"{path.name}.{os.getpid()}.new")
    with _saving(path):
        try:
            descriptor = os.open(scratch, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            with open(
                descriptor, "w", encoding="utf-8", errors="surrogateescape", newline="\n"
            ) as file:
                file.write(text)
                file.flush()
                make_durable(descriptor)
            if keep_the_old:
                _set_aside(path)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    make_name_durable(path)


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """Hold it from reading a file until it is written, or another process's change may be lost."""
    with _saving(path), filelock.FileLock(f"{path}.lock", _LOCK_SECONDS):
        yield


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    path.chmod(0o600)
    path.rename(next(name for name in names if not name.exists()))


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise UserError(
            phrase(
                "Cannot save {path}: {cause}. Free some space, or set KEMPS_HOME to a folder "
                "that you can write to.",
                path=path,
                cause=error.strerror or error,
            )
        ) from None


def _override() -> Path | None:
    folder = os.environ.get("KEMPS_HOME")
    return Path(folder).expanduser() if folder else None
