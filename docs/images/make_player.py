"""Take the screenshots of docs/playing.md. It needs Playwright and Chromium.

Run: PYTHONPATH=tests/helpers python docs/images/make_player.py
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playing import STILL, Hand, chromium, serving

HERE = Path(__file__).parent
DESKTOP = {"viewport": {"width": 1160, "height": 740}, "device_scale_factor": 1.5}
PHONE = {"viewport": {"width": 400, "height": 800}, "device_scale_factor": 1.5, "has_touch": True}
GAP = 24


def begin(hand, genre, number, hints):
    hand.choose(genre)
    hand.page.fill("#number", str(number))
    hand.press("Go")
    for _ in range(2 * hints):
        hand.type("?")


def shot(hand):
    hand.page.evaluate("scrollTo(0, 0)")
    return Image.open(BytesIO(hand.page.screenshot(animations="disabled"))).convert("RGB")


with TemporaryDirectory() as saves, serving(saves) as server, chromium() as browser:
    hand = Hand(browser.new_page(**DESKTOP, **STILL), server.address)
    begin(hand, "targets", 560, hints=6)
    hand.type("?")
    shot(hand).save(HERE / "player.png", optimize=True)

    hand.press("Set")
    hand.open((HERE.parent.parent / "examples" / "drafts" / "ambiguous.toml").read_text())
    hand.verdict()
    hand.page.mouse.move(0, 0)
    shot(hand).save(HERE / "player-set.png", optimize=True)
    hand.press("Play")
    hand.page.close()

    hand = Hand(browser.new_page(**PHONE, **STILL), server.address)
    phones = []
    for genre, number, hints, scheme in (
        ("totally-rooked", 4, 5, "light"),
        ("ariadnes-lament", 5, 6, "dark"),
        ("light-maze", 1, 5, "light"),
    ):
        hand.page.emulate_media(color_scheme=scheme)
        begin(hand, genre, number, hints)
        hand.type("?")
        phones.append(shot(hand))
    width, height = phones[0].size
    row = Image.new("RGB", (3 * (width + GAP) + GAP, height + 2 * GAP), "#c9ccd4")
    for index, phone in enumerate(phones):
        row.paste(phone, (GAP + index * (width + GAP), GAP))
    row.save(HERE / "player-phones.png", optimize=True)
