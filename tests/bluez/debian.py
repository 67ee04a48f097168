"""Debian's packages, unpacked into the git-ignored .tools folder. It needs apt, but not root."""

import fcntl
import os
import platform
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.conda import ROOT

TOOLS = ROOT / ".tools" / "debian"
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_KERNEL = "linux-image-amd64"


@contextmanager
def made_once(folder):
    """Gives whether the folder is still to be filled. Other test runs wait for whoever fills it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        finished = folder / "finished"
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        yield not finished.exists()
        finished.touch()


def unpack(release, packages, root, *, architecture=None, kernel=False):
    """With all that they depend on. The architecture is this computer's unless it is given."""
    scratch = root / "apt"
    for folder in ("lists/partial", "archives/partial", "empty"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()
    (scratch / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {_mirror()} {release} main")
    architecture = architecture or _run("dpkg", "--print-architecture").strip()
    settings = {
        "Dir::State": scratch,
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch,
        "Dir::Etc::sourcelist": scratch / "sources.list",
        "Dir::Etc::sourceparts": scratch / "empty",
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "APT::Install-Recommends": "false",
        "Debug::NoLocking": "true",
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    _run("apt-get", *options, "update", "--error-on=any")
    _run("apt-get", *options, "install", "--download-only", "--yes", *packages)
    if kernel:  # alone, since it depends on all that boots a real computer
        image = _run("apt-cache", *options, "depends", _KERNEL).partition("Depends:")[2].split()[0]
        _run("apt-get", *options, "download", image, cwd=scratch / "archives")
    for package in (scratch / "archives").glob("*.deb"):
        _run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(scratch)


def _mirror():
    """The one that this computer uses."""
    if mirror := os.environ.get("DEBIAN_MIRROR"):
        return mirror
    system = platform.freedesktop_os_release()
    if system["ID"] != "debian":
        pytest.skip("it needs Debian, or else apt, Debian's keyring and DEBIAN_MIRROR")
    sources = ("--no-release-info", f"Release: {system['VERSION_CODENAME']}")
    return _run("apt-get", "indextargets", "--format", "$(REPO_URI)", *sources).split()[0]


def _run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
