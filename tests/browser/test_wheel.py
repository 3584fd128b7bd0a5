"""Tableside as a user installs it. One clean environment grows from test to test."""

import os
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from engine import history
from engine.text import catalogue
from scripts import pocket_rig, rig
from scripts.drawn_boards import WORDS, draw_board, encode_jpeg

from .fingers import start, tap

pytestmark = pytest.mark.ci
LIBRARY = """
import tableside.engine
from tableside.engine import clues, history
game = tableside.engine.duet.Game.new(["A", "B"])
print(clues.compare("feet", "foot").ruling, game.tokens, len(history.load()))
"""
READ_BOARD = "from tableside.engine import photo; print(*photo.read_board('board.jpg'), sep='|')"
SHIPPED = ("engine", "ui", "pages", "data", "notebooks", ".streamlit")


class Installation:
    def __init__(self, folder):
        venv.create(folder / "env", with_pip=True)
        self.folder = folder
        self.programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        (folder / "board.jpg").write_bytes(encode_jpeg(draw_board(WORDS["en"])))

    def run(self, program, *arguments, fails=False):
        command = [self.programs / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    def pip(self, *arguments):
        return self.run("python", "-m", "pip", *arguments)

    def serve(self, home, *command):
        command = [str(self.programs / "tableside"), *command, "--home", str(home), "--port"]
        return rig.Server(home.parent / "unused", command, cwd=self.folder)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it is now, committed, whether or not it came as a clone."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    subprocess.run([*git, "init", "--quiet"], check=True)
    subprocess.run([*git, "--work-tree", rig.ROOT, "add", "--all"], check=True)
    subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "-m", "All"], check=True)
    subprocess.run([*git, "reset", "--quiet", "--hard"], check=True)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, repository):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, repository], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(tmp_path_factory, wheel):
    installation = Installation(tmp_path_factory.mktemp("installed"))
    installation.pip("install", "--no-compile", wheel)
    return installation


def plays_in_every_language(installed, page, home):
    with installed.serve(home) as server:
        page.goto(server.url)
        start(page, "Duet", "Ann, Bo")
        tap(page, "Agent", "Assassin")
        theme = "rgb(250, 248, 243)"
        expect(page.locator(".stApp")).to_have_css("background-color", theme)
        for code in catalogue.languages():
            page.goto(f"{server.url}/devices?lang={code}")
            with catalogue.using_language(code):
                expect(page.get_by_role("heading", name=catalogue._("Devices"))).to_be_visible()
        page.goto(f"{server.url}/history?lang=en")
        expect(page.get_by_text("Ann").filter(visible=True).first).to_be_visible()
        page.goto(f"{server.url}/story?game={history.load(home)['game_id'][0]}")
        expect(page.locator(".stVegaLiteChart svg.marks")).to_be_visible(timeout=30_000)
    assert "Traceback" not in server.log.read_text(encoding="utf-8")
    assert history.load(home)["agents"].tolist() == [1, 1]
    assert installed.run("python", "-c", LIBRARY) == "illegal 9 2\n"


def reads_a_photo(installed):
    assert installed.run("python", "-c", READ_BOARD).strip().split("|") == WORDS["en"]


def opens_the_notebook(installed, home, monkeypatch):
    for variable in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(home.parent / variable))
    with installed.serve(home, "notebook"):
        notebook = (home / "notebooks" / "history.ipynb").read_text(encoding="utf-8")
    assert '"execution_count": 1' in notebook and '"output_type": "error"' not in notebook


def test_the_wheel_is_one_typed_package_that_leaves_nothing_out(wheel, repository):
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {name.split("/")[0].split("-")[0] for name in names} == {"tableside"}
    files = [file for top in SHIPPED for file in (repository / top).rglob("*") if file.is_file()]
    wanted = {f"tableside/{file.relative_to(repository).as_posix()}" for file in files}
    assert {"tableside/py.typed", *wanted} - names == set()


def test_the_wheel_writes_a_pocket_edition_that_plays(installed, page, home):
    installed.run("tableside", "pocket", "pocket")
    with pocket_rig.Site(installed.folder / "pocket") as site:
        pocket_rig.install(page, site)
    start(page, "Duet", "Ann, Bo")
    tap(page, "Agent", "Assassin")
    assert history.load(pocket_rig.copy_stored_files(page, home))["agents"].tolist() == [1, 1]


def test_the_wheel_plays_alone_and_then_with_each_extra(installed, wheel, page, home, monkeypatch):
    assert installed.run("tableside", "--version") == f"Tableside {wheel.name.split('-')[1]}\n"
    plays_in_every_language(installed, page, home)
    assert "photo" in installed.run("python", "-c", READ_BOARD, fails=True).splitlines()[-1]
    assert "needs JupyterLab" in installed.run("tableside", "notebook", fails=True)

    installed.pip("install", "--no-compile", f"{wheel}[photo]")
    reads_a_photo(installed)
    installed.pip("install", "--no-compile", f"{wheel}[notebook]")
    opens_the_notebook(installed, home, monkeypatch)


def test_a_git_url_installs_with_both_extras(installed, repository, page, home, monkeypatch):
    # The extras must bring these back.
    installed.pip("uninstall", "--yes", "tableside", "rapidocr", "jupyterlab")
    # Older versions of pip refuse a URL with no host.
    url = repository.as_uri().replace("file://", "git+file://localhost")
    address = f"tableside[photo,notebook] @ {url}"
    installed.pip("install", "--no-compile", address)
    plays_in_every_language(installed, page, home)
    reads_a_photo(installed)
    opens_the_notebook(installed, home, monkeypatch)
