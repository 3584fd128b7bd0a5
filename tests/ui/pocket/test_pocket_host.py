import json
import os
import subprocess
import sys

import pytest

from engine.clues import english, word_data
from scripts.rig import ROOT
from ui.pocket import host


def command(*words, **env):
    line = [sys.executable, str(ROOT / "launcher.py"), *map(str, words)]
    return subprocess.run(
        line, capture_output=True, text=True, env=os.environ | {"LANGUAGE": "en"} | env
    )


def test_without_npm_the_command_says_so_and_writes_nothing(tmp_path):
    done = command("pocket", tmp_path / "site", PATH=str(tmp_path))
    assert done.returncode == 1
    assert "npm is not installed" in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["index.html", "edition.json"])
def test_a_folder_with_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("[]")
    done = command("pocket", tmp_path)
    assert "holds something else already" in done.stderr
    assert (tmp_path / name).read_text() == "[]"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["pocket"], "takes a folder"),
        (["notebook", "site"], "takes a folder"),
        (["pocket", "site", "--lan"], "needs HTTPS"),
    ],
)
def test_a_wrong_command_line_names_its_fault(words, said):
    done = command(*words)
    assert done.returncode == 2
    assert said in done.stderr


def test_the_host_speaks_the_page_s_language(home):
    said = json.loads(host.answer_json('{"address": "./", "whole": true}', "ru", str(home)))
    assert said["frame"]["texts"]["language"] == "ru"


def test_a_screen_that_lacks_the_word_data_has_the_worker_load_it(home, monkeypatch, tmp_path):
    # A new loader, since this process may have read the data already.
    monkeypatch.setattr(english, "kinship", lambda a, b: word_data.load_once(list)())
    monkeypatch.setattr(word_data, "FOLDER", tmp_path / "words")
    lesson = json.dumps({"address": "rules?of=two_words&page=clue", "whole": True})
    assert host.answer_json(lesson, "en", str(home)) is None
    assert "html" in json.loads(
        host.answer_json('{"address": "./", "whole": true}', "en", str(home))
    )


def test_opening_the_clue_check_loads_the_word_data_before_a_key(home, monkeypatch, tmp_path):
    nothing_typed = json.dumps({"address": "check", "typed": {"kind": "duet"}})
    assert "html" in json.loads(host.answer_json(nothing_typed, "en", str(home)))
    monkeypatch.setattr(word_data, "FOLDER", tmp_path / "words")
    assert host.answer_json(nothing_typed, "en", str(home)) is None


def test_a_fault_of_our_own_frees_the_outbox_and_shows_no_traceback(home, monkeypatch):
    monkeypatch.setattr(host, "answer", lambda request, host: 1 / 0)
    tap = json.dumps({"tap": {"do": "start", "id": "a", "device": "b"}})
    assert "fault of its own" in json.loads(host.answer_json(tap, "en", str(home)))["notice"]
    assert "fault of its own" in json.loads(host.answer_json("{}", "en", str(home)))["trouble"]
