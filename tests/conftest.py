import os
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own keys, settings or records, or the computer's D-Bus."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KEMPS_HOME", str(folder))
    for bus in ("SYSTEM", "SESSION"):
        monkeypatch.setenv(f"DBUS_{bus}_BUS_ADDRESS", f"unix:path={folder}/no-bus")
    for desktop in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(desktop, raising=False)
    return folder


@pytest.fixture
def rig(tmp_path, monkeypatch):
    """Stand-in boards, and a computer for them to talk to."""
    from tests.support.rig import Rig

    with Rig(tmp_path, monkeypatch) as rig:
        yield rig


@pytest.fixture
def kemps(monkeypatch, capsys):
    """Runs the command line, and returns its output, or its errors if it is to fail."""
    from kemps.cli import main

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["kemps", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        assert not (status and printed.out)
        return printed.err if status else printed.out

    return run


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since many tests wait. But each would boot its own Linux."""
    return 0 if config.option.markexpr == "bluez" else (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, under --no-skips: {report.longrepr}"
    return report
