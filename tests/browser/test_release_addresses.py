"""The page addresses of release 07cafa9, on the home folder that it wrote."""

import json
import re
import shutil

from playwright.sync_api import expect

from scripts import rig

RELEASE = rig.ROOT / "tests" / "fixtures" / "release-07cafa9"
IDS = json.loads((RELEASE / "scenes.json").read_text(encoding="utf-8"))
# Each address, and something that only its page shows.
ADDRESSES = {
    "/": "Resume",
    f"/play?game={IDS['board']}": "woodlouse",
    f"/play?game={IDS['pair']}": "One attempt left",
    f"/play?game={IDS['referee-sudden-death']}": "Sudden death",
    f"/play?game={IDS['platinum']}": "100, COMPLETION",
    f"/watch?game={IDS['seven']}": "Board Games",
    "/watch": re.compile("agents|Level"),
    "/clue": "quest",
    f"/keys?game={IDS['referee']}": "--lan",
    "/campaign": "Vatican City",
    f"/campaign?game={IDS['won']}": "best 23",
    "/history": "Two Words",
    f"/story?game={IDS['corrected']}": "recounted",
    "/edit": "Rename",
    f"/edit?game={IDS['party']}": "Save",
    "/import": "Export",
    "/rules": "Cheat Code",
    f"/rules?game={IDS['duet']}": "sudden death",
    "/devices": "scoreboard",
}


def test_every_released_address_opens_its_page(browser, page, home):
    shutil.copytree(RELEASE / "home", home)
    with rig.Server(home) as server:
        for address, text in ADDRESSES.items():
            page.goto(server.url + address)
            expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()
            expect(page.get_by_text("Page not found")).to_have_count(0)
            expect(page.get_by_text("fault of its own")).to_have_count(0)

        secret = (home / "pairing.csv").read_text(encoding="utf-8").split(",")[-1].strip()
        there = f"http://{rig.OTHER_DEVICE}:{server.port}"
        page.context.add_cookies([{"name": "tableside_pairing", "value": secret, "url": there}])
        assert page.goto(f"{there}/rules").status == 200
        page.context.clear_cookies()
        assert page.goto(f"{there}/rules").status == 403
        assert page.goto(f"{there}/?pair={secret}").status == 200
