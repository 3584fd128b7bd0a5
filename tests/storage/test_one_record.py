"""One snapshot, one transaction and one comparison, under a spreadsheet, a full disk and kills."""

import csv
import errno
import random
from dataclasses import replace
from pathlib import Path

import pytest
from at_the_table import Device
from playing import PAIR, party_game, stored, won_duet

from engine import duet, evenings, history, two_words
from engine.errors import DiskTrouble
from engine.play.journal import Redo, Rename, Undo
from engine.players.colours import PALETTE
from engine.storage import (
    campaign,
    changes,
    disk,
    edits,
    player_edits,
    recovery,
    snapshot,
    transaction,
    undoing,
    untracked_games,
)
from engine.storage.comparing import Copy, Relation, compare
from engine.storage.journals import Journals, journals_in
from engine.two_words import Guessed, Missed
from engine.two_words.fixes import FixGo
from scripts.scenes import fill


def rows_of(home):
    with (home / "history.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(home, rows):
    with (home / "history.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def by_player(rows):
    return sorted(rows, key=lambda row: row["player"])


def correct(home, game_id, scores=(), **values):
    play = untracked_games.of_rows(edits.game_rows(home, game_id))
    if scores:
        seats = zip(play.seats, scores, strict=True)
        values["seats"] = [replace(seat, score=n, won=n == max(scores)) for seat, n in seats]
    edits.correct(home, game_id, replace(play, **values))


def full(*given, **named):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_history_sorted_by_player_has_lost_nothing_and_has_the_same_evenings(home):
    last = fill(home, 60)[-1]
    standings = set(evenings.of_game(home, last).standings)
    save(home, by_player(rows_of(home)))
    assert recovery.unrecorded(home) == []
    assert set(evenings.of_game(home, last).standings) == standings


def test_a_game_that_lost_a_row_comes_back_with_its_remarks_or_goes_whole(games, home):
    game_id, other = party_game(games, ("Cy", "Ann", "Bo")), won_duet(games)
    rows = [row | {"note": "keep", "drink": row["player"]} for row in rows_of(home)]
    save(home, by_player(rows[1:]))
    assert recovery.unrecorded(home) == [game_id]

    recovery.record_again(home, [game_id])
    back = {r["player"]: (r["note"], r["drink"]) for r in rows_of(home) if r["game_id"] == game_id}
    assert back == {"Cy": ("keep", ""), "Ann": ("keep", "Ann"), "Bo": ("keep", "Bo")}

    undoing.undo(home, changes.recent(home)[0].id)
    recovery.forget(home, [game_id])
    assert ({row["game_id"] for row in rows_of(home)}, games.ids("deleted")) == ({other}, [game_id])


def test_own_cells_follow_a_player_through_a_sort_a_reopening_and_a_rename(games, home):
    game_id = party_game(games, ("Cy", "Ann", "Bo"))
    save(home, by_player(row | {"drink": row["player"]} for row in rows_of(home)))
    for tap in (Undo(), Rename("Cy", "Cyril"), Missed("Bo")):
        games.play(game_id, tap)
    assert {row["player"]: row["drink"] for row in rows_of(home)} == {
        "Cyril": "Cy",
        "Ann": "Ann",
        "Bo": "Bo",
    }


def test_a_tap_that_meets_a_full_disk_leaves_a_correction(games, home, monkeypatch):
    games.play(game_id := party_game(games), FixGo(0, "missed"))
    correct(home, game_id, (4, 4, 4))
    with monkeypatch.context() as patch, pytest.raises(DiskTrouble, match="disk is full"):
        patch.setattr(disk, "_sync", full)
        games.play(game_id, Rename("Cy", "Cyril"))
    games.settle(game_id)
    games.play(game_id, Rename("Cy", "Cyril"))
    assert history.load(home)["score"].tolist() == [4, 4, 4]


def test_a_disk_that_fills_after_the_commit_is_no_error_and_the_rest_follows(games, home):
    game_id = won_duet(games)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(transaction.shutil, "move", full)
        edits.delete(home, game_id)
        assert history.load(home).empty
        with pytest.raises(DiskTrouble, match="disk is full"):
            games.open(game_id)
        assert games.play(stored(games, duet.Game.new(PAIR)), duet.Agent("Bo")).position == 1
    assert [change.action for change in changes.recent(home)] == ["deleted"]
    assert games.shelf_of(game_id) == "deleted"


def test_a_reopening_that_is_cut_off_is_listed_once(games, home, monkeypatch):
    correct(home, game_id := won_duet(games), note="fun")
    put_in_place = disk.put_in_place

    def killed(draft, path):
        if path.name == "history.csv":
            raise KeyboardInterrupt
        put_in_place(draft, path)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(disk, "put_in_place", killed)
        games.play(game_id, Undo())
    Journals(home).unfinished()
    assert [change.action for change in changes.recent(home)] == ["reopened", "corrected"]


def test_two_undos_beside_a_held_history_put_nothing_aside(games, home, monkeypatch):
    games.play(game_id := party_game(games), FixGo(0, "missed"))
    rename = disk._rename

    def held(path, target):
        if target.name == "history.csv":
            raise PermissionError(errno.EACCES, "held open")
        rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "_rename", held)
        games.play(game_id, Undo()), games.play(game_id, Undo())
    games.unfinished()
    assert history.load(home).empty and changes.recent(home) == []


def test_a_tap_is_read_under_the_names_that_it_is_played_with(games, home, monkeypatch):
    game_id = stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]), two_words.Setting("Ann"))
    device, play = Device(f"play?game={game_id}"), journals_in(home).play

    def renamed_first(*given):
        player_edits.rename(home, "Cy", "Cyril")
        return play(*given)

    monkeypatch.setattr(journals_in(home), "play", renamed_first)
    device.tap("guessed", seat=2)
    assert games.open(game_id).moves[0].move == Guessed("Ann", "Cyril")


def test_a_game_ends_while_a_long_change_is_prepared(games, home):
    won_duet(games, ["Cy", "Di"])
    ended = []

    def meanwhile(done):
        if not ended:
            ended.append(won_duet(games, ["Cy", "Ed"]))
            assert ended[0] in set(history.load(home)["game_id"])

    player_edits.rename(home, "Cy", "Cyril", meanwhile)
    assert history.load(home)["player"].tolist() == ["Cyril", "Di", "Cyril", "Ed"]


def test_a_home_that_cannot_be_locked_is_backed_up(games, home, tmp_path, monkeypatch):
    game_id = won_duet(games)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", lambda path, **_: path.is_relative_to(home) and full())
        history.backup(tmp_path / "backup.zip", home)
    assert history.import_file(tmp_path / "backup.zip", tmp_path / "there").added == (game_id,)


def test_an_export_keeps_a_row_that_cannot_be_read(games, home, tmp_path):
    won_duet(games)
    first, second = rows_of(home)
    save(home, [first | {"score": "lots"}, second])
    history.export_csv(tmp_path / "history.csv", home)
    assert [row["score"] for row in rows_of(tmp_path)] == ["lots", "23"]


def test_the_campaign_the_colours_and_the_scoreboard_follow_an_edit(games, home):
    earlier = won_duet(games, ["Cy", "Di"])
    first, second = (won_duet(games, mission="Prague") for _ in range(2))
    device = Device(f"play?game={second}")
    assert "now open" not in device.text and PALETTE[2] in device.html
    version = device.version
    edits.delete(home, first), edits.delete(home, earlier)
    device.look(known=version)
    assert len(campaign.attempts(home, PAIR)) == 1
    assert "Berlin now open" in device.text and PALETTE[2] not in device.html


def test_the_snapshot_that_a_write_hands_on_is_what_a_reader_finds(games, home):
    chance, ids = random.Random(3), fill(home, 12)
    with (home / "history.csv").open("a", encoding="utf-8", newline="") as file:
        file.write(',,\r\nodd,someday,duet,"a stray quote\r\n')
    for step in range(30):
        game_id, _ = chance.choice(ids), snapshot.snapshot(home).clocks
        if game_id not in snapshot.snapshot(home).indexes:
            undoing.undo(home, ids_deleted(home)[game_id])
        elif step % 3:
            correct(home, game_id, note=f'", {step}')
        else:
            edits.delete(home, game_id)
        games.play(last := won_duet(games), Undo()), games.play(last, Redo())
        handed, read = snapshot.snapshot(home), snapshot.of_bytes(disk.read(home / "history.csv"))
        assert "sheet" in vars(handed)
        assert (handed.sheet, handed.ids, handed.clocks) == (read.sheet, read.ids, read.clocks)


def ids_deleted(home):
    return {c.details["game_id"]: c.id for c in changes.recent(home)[::-1] if not c.undoes}


def test_two_copies_are_the_same_or_one_continues_the_other_or_they_differ(games, home):
    journal = games.open(game_id := party_game(games))
    *_, earlier, _ = journal.so_far()
    other = earlier.add(replace(journal.entries[-1], action=two_words.Skipped("Cy")))
    rows = edits.game_rows(home, game_id)
    player_edits.rename(home, "Ann", "Anna")
    for theirs, relation in [
        (Copy(rows[::-1], games.open(game_id)), Relation.SAME),
        (Copy(None, earlier), Relation.AHEAD),
        (Copy(rows[1:]), Relation.AHEAD),
        (Copy(rows, other), Relation.DIFFERENT),
        (Copy([row | {"score": 4} for row in rows[1:]]), Relation.DIFFERENT),
        (Copy([row | {"note": "theirs"} for row in rows], journal), Relation.DIFFERENT),
    ]:
        assert compare(Copy(rows, journal), theirs) is relation
    assert compare(Copy(rows[:1]), Copy(rows)) is Relation.BEHIND
