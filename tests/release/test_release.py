"""What release 07cafa9 promised. Later releases may add to its answers, and change none."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from released_program import columns, observations

import launcher
from engine import history

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "tests" / "fixtures" / "release-07cafa9"
THEN = json.loads((RELEASE / "observations.json").read_text(encoding="utf-8"))


def as_released(now, then):
    """`now` without the columns that were added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then}
    return now


def test_a_program_sees_what_it_saw_in_the_home_that_the_release_wrote(home, tmp_path):
    shutil.copytree(RELEASE / "home", home)
    assert as_released(observations(home, tmp_path), THEN) == THEN


def test_its_backup_restores_to_the_same_values_and_journals(home):
    assert not history.import_file(RELEASE / "backup.zip", home).skipped
    assert as_released(columns(history.load(home)), THEN["load"]) == THEN["load"]
    for journal in (RELEASE / "home" / "games").rglob("*.csv"):
        assert (home / journal.relative_to(RELEASE / "home")).read_bytes() == journal.read_bytes()


@pytest.mark.parametrize(("name", "games"), [("log.csv", 3), ("backup.zip", 13)])
def test_what_it_imported_is_still_known(home, name, games):
    shutil.copytree(RELEASE / "home", home)
    report = history.import_file(RELEASE / name, home)
    assert (len(report.added), len(report.known)) == (0, games)


def test_its_flags_are_accepted(home):
    options = launcher.read_options(["--port", "8600", "--home", str(home), "--lan"])
    assert (options.port, options.home, options.lan) == (8600, str(home), True)
    said = subprocess.check_output([sys.executable, ROOT / "launcher.py", "--version"], text=True)
    assert said.startswith("Tableside ")
