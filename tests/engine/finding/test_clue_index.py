"""The index replays each journal once, and nothing depends on its file."""

import json
import shutil

import pytest

from engine.finding import clue_index
from engine.finding.clue_index import FILE, ClueIndex
from engine.play import starred_clue
from engine.samples import simulation
from engine.storage import cache_folder, disk, journal_file
from scripts import scenes

GAMES = 30


@pytest.fixture
def ids(home, monkeypatch):
    monkeypatch.setattr(clue_index, "REPLAY_SECONDS_PER_REQUEST", 3600)
    return scenes.fill_history(home, GAMES)


@pytest.fixture
def replayed(monkeypatch):
    """The ids of the journals that have been replayed."""
    game_ids, real = [], journal_file.read

    def read(game_id, data):
        game_ids.append(game_id)
        return real(game_id, data)

    monkeypatch.setattr(journal_file, "read", read)
    return game_ids


def with_clues():
    return [
        journal.id
        for journal in simulation.simulate_games(GAMES)
        if starred_clue.given_clues(journal)
    ]


def test_it_has_the_clues_that_a_story_tells(home, ids):
    look = ClueIndex(home).fetch(ids)
    for journal in simulation.simulate_games(GAMES):
        assert starred_clue.given_clues(journal) == [
            (clue.number, tuple(clue.givers), clue.text, ", ".join(clue.answers))
            for clue in look.journals[journal.id].clues
        ]


def test_only_journals_with_clues_are_replayed_and_only_once(home, ids, replayed, tmp_path):
    first = ClueIndex(home).fetch(ids)
    assert replayed == with_clues() and 0 < len(replayed) < GAMES
    # A copy has other inodes, as the pocket's files have at each start.
    again = ClueIndex(shutil.copytree(home, tmp_path / "copy")).fetch(ids)
    assert replayed == with_clues()
    assert json.dumps(again) == json.dumps(first)
    assert json.loads((home / FILE).read_bytes())["games"].keys() == set(ids)


def test_a_look_stops_when_its_time_is_up_and_the_next_goes_on(home, ids, monkeypatch):
    monkeypatch.setattr(clue_index, "REPLAY_SECONDS_PER_REQUEST", 0)
    index = ClueIndex(home)
    for done in range(1, GAMES + 1):
        look = index.fetch(ids[::-1])
        assert (list(look.journals), look.unread) == (ids[::-1][:done], GAMES - done)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Wren", b"Wran"),
        lambda data: b"[]\n\xff\n",
    ],
)
def test_a_damaged_file_is_made_anew(home, ids, damage):
    right = ClueIndex(home).fetch(ids)
    whole = (home / FILE).read_bytes()
    (home / FILE).write_bytes(damage(whole))
    assert ClueIndex(home).fetch(ids) == right
    assert (home / FILE).read_bytes() == whole


def test_other_code_starts_afresh(home, ids, replayed, monkeypatch):
    ClueIndex(home).fetch(ids)
    monkeypatch.setattr(cache_folder, "code_digest", lambda package: "another release")
    ClueIndex(home).fetch(ids)
    assert replayed == with_clues() * 2


def test_it_needs_neither_the_lock_nor_a_folder_to_write_in(home, ids, monkeypatch):
    (home / FILE).parent.write_text("a file where the folder should be", encoding="utf-8")
    monkeypatch.delattr(disk, "locked")
    assert list(ClueIndex(home).fetch(ids).journals) == ids


def test_a_journal_that_is_edited_damaged_or_lost_is_noticed(games, home, ids):
    index = ClueIndex(home)
    edited, damaged, lost = with_clues()[:3]
    old_text = index.fetch(ids).journals[edited].clues[0].text.split()[0]
    path = games.path("played", edited)
    saved_by_a_spreadsheet = path.read_bytes().replace(old_text.encode(), b"respelt")
    path.write_bytes(saved_by_a_spreadsheet.replace(b"\r\n", b"\n"))
    games.path("played", damaged).write_bytes(b"nonsense")
    games.path("played", lost).unlink()
    look = index.fetch(ids)
    assert look.journals[edited].clues[0].text.startswith("respelt")
    assert (set(ids) - set(look.journals), look.unreadable) == ({damaged, lost}, 1)
