import os
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from engine import history
from scripts import rig

from .fingers import button, choose, seat, tap

LIBRARY = """
import tableside.engine
from tableside.engine import clues, history
game = tableside.engine.duet.Game.new(["A", "B"])
print(clues.compare("feet", "foot").ruling, game.tokens, len(history.load()))
"""


@pytest.mark.skipif(
    not os.environ.get("CI"), reason="installs every dependency; set CI=1 to run it"
)
def test_the_wheel_plays_a_game_in_a_clean_environment(page, tmp_path, home):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, rig.ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {
        "tableside"
    }
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(program, *arguments):
        return subprocess.check_output([scripts / program, *arguments], cwd=tmp_path, text=True)

    run("python", "-m", "pip", "install", "--quiet", "--no-compile", wheel)
    assert run("tableside", "--version") == f"Tableside {wheel.name.split('-')[1]}\n"
    command = [str(scripts / "tableside"), "--home", str(home), "--port"]
    with rig.Server(tmp_path / "unused", command, cwd=tmp_path) as server:
        page.goto(server.url)
        seat(page, "Ann", "Bo")
        choose(page, "Duet")
        button(page, "Start").click()
        tap(page, "Agent", "Assassin")
        expect(page.locator(".pad")).to_have_css("background-color", "rgb(250, 248, 243)")
    assert history.load(home)["agents"].tolist() == [1, 1]
    assert run("python", "-c", LIBRARY) == "illegal 9 2\n"
