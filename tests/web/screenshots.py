"""Takes the pictures in docs/images. Run it with scripts/screenshots."""

import io
import os
import tempfile
from pathlib import Path

from PIL import Image

from kemps.web.access import phone_id
from tests.support.browser import PHONE, TV, Tab, chromium
from tests.web import gallery

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CASE = Path(__file__).parents[2] / "hardware" / "drawings" / "case.png"
ITS_FRONT = (0, 40, 810, 720)
TABLE_AND_HANDSET = (1440, 690)


def take(browser, shot, size, *, lan=False, drawn=False):
    with gallery.gallery(shot, lan=lan, drawn=drawn, port=None) as hub, Tab(browser, size) as tab:
        page, holder = tab.page, hub.id if drawn else None
        if size == PHONE:
            holder = phone_id(gallery.PHONE_TOKEN)
            page.add_init_script(gallery.AS_SEAT_1)
            page.goto(hub.address + "join")
            page.wait_for_selector("[data-state=joined]")
        else:
            page.goto(hub.host_address)
            page.get_by_role("button", name="Host's menu").wait_for()
            page.locator("h1").click()  # or it asks for a click, for sound
        for language in ("sv", "en"):  # the change shows when the view has been drawn
            hub.show(shot, language, holder)
            page.wait_for_selector(f"html[lang={language}]")
        if holder:
            page.wait_for_selector(f'.display[data-text="{shot.panel.text}"]')
        return Image.open(io.BytesIO(page.screenshot()))


def main():
    shots = gallery.shots()
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["KEMPS_HOME"] = home
        pictures = {
            "table": take(browser, shots["hand"], TABLE_AND_HANDSET, drawn=True),
            "lobby": take(browser, shots["lobby-6"], TV, lan=True),
            "replay": take(browser, shots["reveal-long-4"], TV),
            "evening": take(browser, shots["game-over-rotation"], TV, lan=True),
            "phone": take(browser, shots["hand"], PHONE, lan=True),
        }
    pictures["handset"] = Image.open(CASE).convert("RGB").crop(ITS_FRONT)
    IMAGES.mkdir(exist_ok=True)
    for name, picture in pictures.items():
        path = IMAGES / f"{name}.png"
        picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4).save(path, optimize=True)
        print(f"{path.name:12}{path.stat().st_size // 1024:4} KB")


if __name__ == "__main__":
    main()
