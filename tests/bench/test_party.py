"""The modelled people play a game through, and the benchmark sees a table that is kept waiting."""

from kemps.bench import party
from kemps.table import row


def test_a_slower_deal_shows_as_less_time_with_the_row_open(monkeypatch):
    def share():
        sample = party.trial("classic", 0, ("quick", 0))
        assert sample["quick sets"]
        return sample["open"] / sample["seconds"]

    brisk = share()
    monkeypatch.setattr(row, "LAY_A_CARD", 8 * row.LAY_A_CARD)
    assert share() < brisk - 0.1
