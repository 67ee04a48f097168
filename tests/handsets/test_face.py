"""An open menu, on four characters."""

from kemps.handsets.face import face_of
from kemps_handset.drivers import segments
from tests.display import sheet


def test_segments_can_show_every_face():
    unknown = segments.glyph(ord("?"))
    for name, (own, *_) in sheet.looks().items():
        text = face_of(own).text
        assert len(text) <= 4, name
        assert unknown not in [segments.glyph(code) for code in text.encode("ascii")], name


def test_a_menu_shows_its_marked_item_and_spelling_the_first_letter_of_each_r_button():
    shown = {name: face_of(own).text for name, (own, *_) in sheet.looks().items()}
    names = ("menu lobby", "menu double", "menu duel", "menu who", "menu spell narrowed")
    assert [shown[name] for name in names] == ["SEAT", "OFF", "DUEL", "ANN", "KNPR"]
