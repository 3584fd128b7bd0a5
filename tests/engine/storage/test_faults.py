"""Kills, torn writes, a full disk and locked files. No confirmed move is ever lost."""

import errno
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import folders
import pytest
from playing import DUET_WIN, PAIR, stored, won_duet
from sizes import sized

from engine import duet, history
from engine.duet import Agent
from engine.errors import DiskTrouble
from engine.storage import disk
from engine.storage.journals import Journals

# Finishes and reopens one game for ever, so a kill may land in any kind of write.
WRITER = """
import sys
from pathlib import Path
from engine.play.journal import Redo, Undo
from engine.storage.journals import Journals

games = Journals(Path(sys.argv[1]))
while True:
    journal = games.play(sys.argv[2], Redo() if games.open(sys.argv[2]).undone else Undo())
    print(journal.position, flush=True)
"""


def test_a_writer_killed_at_random_moments_loses_no_confirmed_move(tmp_path):
    chance = random.Random(5)
    for kill in range(sized(10, in_ci=100)):
        if kill % 10 == 0:
            home = tmp_path / str(kill)
            other, game_id = won_duet(Journals(home)), won_duet(Journals(home))
        command = [sys.executable, "-c", WRITER, str(home), game_id]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folders.ROOT) as writer:
            said = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            writer.kill()
            confirmed = int((said + writer.stdout.read()).split(b"\n")[-2])

        games = Journals(home)
        assert games.settle_and_list_running()[1] == []
        journal = games.open(game_id)
        assert journal.position in (confirmed, confirmed + 1)
        assert (
            history.load(home)["game_id"].tolist()
            == [other] * 2 + [game_id] * 2 * journal.game.over
        )


def test_a_last_line_torn_at_any_byte_costs_that_move_alone(games, home):
    game_id = stored(games, duet.Game.new(["Юля", "a,b"]), Agent("Юля"))
    path = games.path("playing", game_id)
    before = len(path.read_bytes())
    games.play(game_id, duet.Clue("a,b", "лес, да", 2))
    whole = path.read_bytes()
    for end in range(before, len(whole)):
        for padding in (b"", b"\0" * 40):
            path.write_bytes(whole[:end] + padding)
            Journals(home).play(game_id, Agent("Юля"))
            game = Journals(home).open(game_id).game
            assert game.found_by_side == (2, 0)
            assert len(game.turn.clues) == (end >= len(whole) - len("\r\n"))


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\x00", b"not a journal", b"\0" * 300])
def test_one_damaged_journal_never_hides_the_others(games, home, damage):
    bad, good = (games.start(duet.Game.new(PAIR)).id for _ in range(2))
    games.path("playing", bad).write_bytes(damage)
    journals, (trouble,) = Journals(home).settle_and_list_running()
    assert [journal.id for journal in journals] == [good]
    assert bad in trouble
    assert games.path("playing", bad).read_bytes() == damage


def test_a_full_disk_refuses_the_move_and_leaves_the_journal_whole(games, home, monkeypatch):
    game_id = stored(games, duet.Game.new(PAIR), Agent("Bo"))

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(DiskTrouble, match="disk is full"):
            games.play(game_id, Agent("Bo"), 1, "tablet", "tap")
    assert Journals(home).open(game_id).game.agents_found == 1
    assert games.play(game_id, Agent("Bo"), 1, "tablet", "tap").game.agents_found == 2


def test_a_crash_before_the_history_write_is_repaired(games, home, monkeypatch):
    monkeypatch.setattr(games, "settle", lambda _: "")
    stored(games, duet.Game.new(PAIR), *DUET_WIN)
    assert history.load(home).empty
    assert Journals(home).settle_and_list_running() == ([], [])
    assert history.load(home)["score"].tolist() == [23, 23]


def test_a_home_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(DiskTrouble, match=r"home folder .*file.*a file stands"):
        Journals(tmp_path / "file" / "home").start(duet.Game.new(PAIR))


@pytest.fixture
def held(monkeypatch):
    """Refuses to replace history.csv `held.times` times, as Windows does while it is open."""
    state, replace = SimpleNamespace(times=0, drafts=0), Path.replace

    def as_on_windows(path, target):
        if target.name == "history.csv" and state.times:
            state.times -= 1
            state.drafts += path != target
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    return state


def test_a_file_that_is_held_for_a_moment_is_tried_again(games, home, held, monkeypatch):
    monkeypatch.setattr(disk, "_WAITS_FOR_A_HELD_FILE", (0, 0, 0))
    held.times = 2
    game_id = won_duet(games)
    assert game_id in (home / "history.csv").read_text("utf-8")


def test_no_draft_is_written_while_the_history_is_held(games, home, held):
    won_duet(games)
    held.times = 99
    game_id = won_duet(games)
    assert (games.settle_and_list_running(), held.drafts) == (([], []), 0)
    held.times = 0
    games.settle_and_list_running()
    assert game_id in (home / "history.csv").read_text("utf-8")


def test_a_home_that_cannot_be_locked_is_backed_up(games, home, tmp_path, monkeypatch):
    game_id = won_duet(games)

    def read_only(path, **_):
        if path.is_relative_to(home):
            raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", read_only)
        history.backup(tmp_path / "backup.zip", home)
    assert history.import_file(tmp_path / "backup.zip", tmp_path / "there").added == (game_id,)


def test_a_file_that_was_read_only_is_replaced_by_one_that_is_not(tmp_path):
    (tmp_path / "file").touch(0o440)
    disk.replace(tmp_path / "file", b"new")
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o640


def test_macos_is_asked_to_flush_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda handle, request: asked.append(request))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", fcntl)
        patch.setattr(sys, "platform", "darwin")
        disk.append(tmp_path / "file", b"row")
    assert asked == [51]
