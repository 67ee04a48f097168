from kemps.records.narrate import narrate
from kemps.records.writer import RecordFile
from tests.support.records import read_games
from tests.support.seated import Seated


def test_a_name_that_runs_from_right_to_left_is_isolated(tmp_path):
    table = Seated()
    table.host("rename", seat=1, name="דנה")
    table.start().tap(1, "kemps")
    RecordFile(tmp_path / "record").append(table.entries)
    told = "\n".join(narrate(1, *read_games(tmp_path / "record")))
    assert told.count("דנה") == told.count("\u2068דנה\u2069") > 1
