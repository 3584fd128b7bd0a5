"""What release 8413183 promised. Later releases may add to its answers, and change none.

Only public names are imported here, so that this file never has to follow the code.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pytest
from released_program import columns
from released_program_8413183 import IDS, PARTS, RELEASE, observations, state

import launcher
from engine import history

LAUNCHER = [sys.executable, str(Path(__file__).resolve().parents[2] / "launcher.py")]
THEN = json.loads((RELEASE / "observations.json").read_text(encoding="utf-8"))


def as_released(now, then):
    """`now` without the columns that were added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then}
    return now


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.csv")}


def launch(*arguments, **variables):
    english = os.environ | {"LANGUAGE": "en", "PYTHONUTF8": "1"}
    return subprocess.run(
        [*LAUNCHER, *arguments],
        capture_output=True,
        encoding="utf-8",
        env=english | variables,
        timeout=120,
    )


@pytest.fixture
def released_home(home):
    return shutil.copytree(RELEASE / "home", home)


@pytest.mark.parametrize("part", PARTS)
def test_a_program_sees_what_it_saw_in_the_home_that_the_release_wrote(
    part, released_home, tmp_path
):
    if part.endswith("photo") and not find_spec("rapidocr"):
        pytest.skip("needs the extra photo")
    if part == "russian_photo" and not os.environ.get("CI") and not shutil.which("tesseract"):
        pytest.skip("needs Tesseract")
    assert as_released(observations(part, released_home, tmp_path), THEN[part]) == THEN[part]


def test_reading_its_home_changes_no_file_of_it(released_home, tmp_path):
    observations("loaded", released_home, tmp_path)
    then = files_in(RELEASE / "home")
    assert as_released(files_in(released_home), then) == then


def test_its_backup_restores_to_the_same_values_and_journals(home):
    assert not history.import_file(RELEASE / "backup.zip", home).skipped
    then = THEN["loaded"]
    assert as_released(columns(history.load(home)), then["load"]) == then["load"]
    assert as_released(columns(history.moves(home)), then["moves"]) == then["moves"]
    games = {scene: state(history.game(IDS[scene], home)) for scene in then["games"]}
    assert json.loads(json.dumps(games)) == then["games"]
    assert files_in(home / "games") == files_in(RELEASE / "home" / "games")
    city = (RELEASE / "home/paper_wins.csv").read_text("utf-8").splitlines()[1].split(",")[0]
    assert f"paper_win,{city},yes" in (home / "record.csv").read_text("utf-8")


def test_its_export_imports_to_the_same_values(home):
    assert not history.import_file(RELEASE / "export.csv", home).skipped
    then = THEN["loaded"]["load"]
    assert as_released(columns(history.load(home)), then) == then


@pytest.mark.parametrize(
    ("name", "games"), [("log.csv", 34), ("export.csv", 41), ("backup.zip", 41)]
)
def test_what_it_imported_or_wrote_is_still_known(released_home, name, games):
    report = history.import_file(RELEASE / name, released_home)
    assert (len(report.added), len(report.known)) == (0, games)


@pytest.mark.parametrize("flags", [["--lan", "--public-url", "https://games.test"], ["notebook"]])
def test_its_flags_are_accepted(home, flags):
    assert launcher.read_options([*flags, "--port", "8600", "--home", str(home)]).port == 8600
    with pytest.raises(SystemExit, match="2"):
        launcher.read_options([*flags, "--bogus"])


def test_its_help_names_every_flag_in_the_terminals_language():
    said = launch("--help", LANGUAGE="ru").stdout
    for word in ("notebook", "--port", "--home", "--lan", "--public-url", "--version", "игр"):
        assert word in said


def test_the_public_address_is_read_from_its_variable():
    refused = launch(TABLESIDE_PUBLIC_URL="https://games.test/with/a/path")
    assert refused.returncode == 2 and "https://games.test" in refused.stderr


@pytest.mark.ci
def test_the_notebook_command_serves_a_tour_of_the_home_on_the_port(released_home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = ("TABLESIDE_HOME", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR")
    command = [*LAUNCHER, "notebook", "--home", str(released_home), "--port", str(port)]
    env = os.environ | {name: str(tmp_path / name) for name in folders}
    listens, deadline = False, time.monotonic() + 180
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL) as lab:
        try:
            while not listens and lab.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
                with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                    listens = True
        finally:
            lab.kill()
    assert listens
    assert "Dinah" in (released_home / "notebooks" / "history.ipynb").read_text(encoding="utf-8")
