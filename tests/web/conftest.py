from queue import Queue

import pytest

from kemps.api.codec import encode
from tests.support.browser import chromium
from tests.support.command import Servers
from tests.web import gallery


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright keeps an event loop running, and other tests need theirs."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def shots():
    return gallery.shots()


@pytest.fixture
def kemps(tmp_path):
    with Servers(tmp_path) as start:
        yield start


@pytest.fixture
def given(monkeypatch):
    """The commands that pages give."""
    given = Queue()

    def keep(_, command):
        given.put({key: value for key, value in encode(command).items() if value is not None})

    monkeypatch.setattr("kemps.app.live.LiveRoom.command", keep)
    return given
