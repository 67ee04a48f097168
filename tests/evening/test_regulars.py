"""Next week, the same people."""

import pytest

from kemps.api.view import Regular
from kemps.app import regulars as file
from kemps.evening.regulars import MOST_REGULARS
from kemps.support.errors import UserError
from tests.support.seated import Seated


def regulars(table):
    return {one["name"]: (one["games"], one["wins"]) for one in table.view["regulars"]}


def test_a_regular_comes_back_with_their_face_pace_and_record():
    first = Seated(people=3)
    first.host("rename", seat=2, name="Ada")
    first.host("pace", seat=2, value="relaxed")
    first.start().host("table_talk", team="A")
    face = first.view["seats"][1]["player"]["face"]

    table = Seated(people=0, regulars=first.room.view.regulars)
    handset = table.sit()
    assert [item.name for item in table.shown(handset).menu.items[:3]] == ["Ada", "P1", "P3"]
    table.push(handset, "r1")
    player = table.view["seats"][0]["player"]
    assert (player["name"], player["face"], player["pace"]) == ("Ada", face, "relaxed")
    table.start().host("table_talk", team="A")
    assert (regulars(table)["Ada"], table.scores) == ((2, 1), {"Ada": (1, 0)})


def test_a_face_belongs_to_the_guest_and_no_two_share_one():
    table = Seated(regulars=[Regular("Ada", 0)])
    faces = [place["player"]["face"] for place in table.view["seats"]]
    table.host("move", seat=1, to=2)
    assert [place["player"]["face"] for place in table.view["seats"][:2]] == faces[1::-1]
    assert len({0, *faces}) == 5


def test_a_typo_is_not_remembered_and_costs_no_regular_their_record():
    table = Seated(people=1, regulars=[Regular("Bo", games=9, wins=4)])
    table.host("rename", seat=1, name="Adda")
    table.host("rename", seat=1, name="Bo")
    table.start().host("table_talk", team="B")
    table.host("rename", seat=1, name="Ada")
    assert regulars(table) == {"Bo": (9, 4), "Ada": (1, 1)}


def test_the_host_forgets_one_even_if_they_play_on():
    table = Seated(people=1, regulars=[Regular("Bo"), Regular("Cy")])
    table.host("rename", seat=1, name="Bo")
    for name in ("bo", "CY"):
        table.host("forget", name=name)
    table.start().host("table_talk", team="B")
    assert table.view["regulars"] == []
    with pytest.raises(UserError, match="No regular is called Bo"):
        table.host("forget", name="Bo")


def test_when_the_list_is_full_someone_who_never_played_goes_first():
    table = Seated(
        people=0, regulars=[Regular(f"R{n}", games=n != 5) for n in range(MOST_REGULARS)]
    )
    for name in ("Eve", "Flo"):
        table.host("guest", name=name)
    assert {"R0", "R5", "Eve", "Flo"} & regulars(table).keys() == {"R0", "Flo"}


def test_their_file_opens_as_an_editor_saves_it(home):
    known = [Regular("\u00c5sa", 7, "relaxed", 3, 2)]
    file.save(known)
    text = file.path().read_text("utf-8").replace("\u00c5sa", " A\u030asa ")
    file.path().write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert file.load() == known


@pytest.mark.parametrize(
    "text", ["{oops", "[]", '{"version": 2, "regulars": []}', '{"version": 1, "regulars": [{}]}']
)
def test_a_damaged_file_is_named_with_its_remedy(home, text):
    file.path().parent.mkdir(exist_ok=True)
    file.path().write_text(text)
    with pytest.raises(UserError, match=r"regulars\.json: .*Mend"):
        file.load()
