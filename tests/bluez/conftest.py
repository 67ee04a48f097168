import pytest

from tests.bluez.computer import Linux
from tests.bluez.guest import RELEASES


@pytest.fixture(scope="session", params=RELEASES)
def booted(request):
    with Linux(RELEASES[request.param]) as linux:
        yield linux


@pytest.fixture
def linux(booted, rig):
    """A computer that has never met a handset."""
    booted.start_afresh()
    return rig.use_bluetooth(booted)
