from collections import defaultdict

from kemps.bench import display
from kemps.room.seat_views import SeatViews
from kemps.sim import profiles
from kemps.timing.scheduler import MS


def test_a_planted_delay_shows(monkeypatch):
    monkeypatch.setattr(display, "_SYNC_SECONDS", 3)
    monkeypatch.setattr(display, "SETUPS", {"short": 20})
    fast = profiles.built_in()["fast"]
    sound = display.run(fast, 0.2, 0, id)["short"]

    lay_out = SeatViews._page

    def a_moment_ago(views, handset):
        """The page as it was 150 ms ago."""
        now, past = views._scheduler.now, history[handset]
        if not past or past[-1][1] != lay_out(views, handset):
            past.append((now, lay_out(views, handset)))
            views._scheduler.after(150 * MS, views._remotes[handset].pager.update)
        return next((page for at, page in reversed(past) if at <= now - 150 * MS), ())

    history = defaultdict(list)
    monkeypatch.setattr(SeatViews, "_page", a_moment_ago)
    late = display.run(fast, 0.2, 0, id)["short"]
    for figure in ("swap", "new_page"):
        assert sound[figure][0] < 100 < late[figure][0]
