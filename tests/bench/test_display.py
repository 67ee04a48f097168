from kemps.bench import display
from kemps.handsets.pager import Pager
from kemps.sim import profiles
from kemps.timing.scheduler import MS


def test_a_planted_delay_shows(monkeypatch):
    monkeypatch.setattr(display, "_SYNC_SECONDS", 3)
    monkeypatch.setattr(display, "SETUPS", {"short": 20})
    fast = profiles.built_in()["fast"]
    sound = display.run(fast, 0.2, 0, id)["short"]

    update = Pager.update
    monkeypatch.setattr(Pager, "update", lambda it: it._scheduler.after(150 * MS, update, it))
    late = display.run(fast, 0.2, 0, id)["short"]
    for figure in ("swap", "new_page"):
        assert sound[figure][0] < 100 < late[figure][0]
