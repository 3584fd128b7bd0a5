"""Plays that go to BG Stats, and come back. No link is ever followed."""

import json
import uuid
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from urllib.parse import parse_qs, urlsplit

import pytest
from playing import PAIR, party_game, stored, won_duet

from engine import duet, history
from engine.editing import edits, renames
from engine.exports import bgstats
from engine.record import result_rows
from engine.record.changes import Change
from engine.record.game_fields import for_new_game
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage import store

THEN = datetime(2024, 1, 13, 23, 50, tzinfo=timezone(timedelta(hours=3)))
WON = ("duet", [Seat("Ann", 0, True), Seat("Юля", 0, True)])
LOST = ("duet", [Seat("Ann", None, False), Seat("Bo", None, False)])
UNKNOWN = ("duet", [Seat("Ann"), Seat("Bo")])
ODD = [
    ("two_words", [Seat("Ann", 5, True), Seat("=1+1", 5, True), Seat("Cy", 2, False)]),
    ("two_words", [Seat("Ann", 3, False), Seat("Bo", 4, False), Seat("", 9, True)]),
    ("two_words", [Seat("Ann"), Seat("Bo"), Seat("Cy")]),
    ("two_words", [Seat("Ann", 2), Seat("", 2)]),
    ("two_words", [Seat("Ann", 4, True)]),
    ("two_words", [Seat("")] * 4),
    ("duet", [Seat("", 12, True)]),
]


def on_paper(home, *games):
    rows = [
        UntrackedGame(str(n), "log", THEN, game, seats, 25, "Cairo", "a & b #1?").rows()
        for n, (game, seats) in enumerate(games)
    ]
    store.write(
        home, [Change("imported", {own[0]["game_id"]: for_new_game(own, str) for own in rows})]
    )
    return [own[0]["game_id"] for own in rows]


def exported(home):
    history.export_bgstats(path := home.parent / "plays.bgsplay", home)
    return json.loads(path.read_bytes())


def imported(file, home):
    (path := home.parent / "back.json").write_text(json.dumps(file), encoding="utf-8")
    return history.import_file(path, home)


def in_link(home, game_id):
    address = urlsplit(bgstats.link(home, game_id))
    assert address[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    return json.loads(parse_qs(address.query)["data"][0])


def as_the_app_keeps(file):
    """With nothing of ours around the plays, and its own spelling of their ids."""
    plays = [play | {"uuid": play["uuid"].upper(), "bggId": 0} for play in file["plays"]]
    return {"games": file["games"], "players": file["players"], "plays": plays}


def as_if_by_link(file):
    plays = [play | {"uuid": str(uuid.uuid4())} for play in file["plays"]]
    return as_the_app_keeps(file | {"plays": plays})


def without_comments(file):
    return as_the_app_keeps(file | {"plays": [play | {"comments": ""} for play in file["plays"]]})


@pytest.mark.parametrize("back", [dict, as_the_app_keeps, as_if_by_link])
@pytest.mark.parametrize("played", [[LOST, LOST], [UNKNOWN], [WON, LOST, UNKNOWN], ODD])
def test_an_empty_home_gets_the_same_games_and_winners(home, tmp_path, played, back):
    on_paper(home, *played)
    file = exported(home)
    report = imported(back(file), empty := tmp_path / "empty")
    assert (len(report.added), report.skipped, report.assumed) == (len(played), (), ())
    ours, theirs = (history.load(at).drop(columns=["game_id", "source"]) for at in (home, empty))
    assert theirs.equals(ours)
    assert exported(empty)["plays"] == file["plays"]


@pytest.mark.parametrize("back", [dict, as_if_by_link, without_comments])
def test_our_plays_add_nothing_whatever_has_become_of_them(games, home, back):
    tracked, party = won_duet(games), party_game(games)
    edited, deleted = on_paper(home, LOST, UNKNOWN)
    file = back(exported(home))
    assert len(imported(file, home).known) == 4

    was = result_rows.untracked_game_from_rows(edits.read_game_rows(home, edited))
    edits.correct(home, edited, replace(was, played_at=THEN - timedelta(9), seats=WON[1]), was)
    renames.rename(home, "Ann", "Anna")
    edits.delete(home, deleted), edits.delete(home, tracked)
    before = history.load(home)
    report = imported(file, home)
    assert (report.added, set(report.known)) == ((), {party, edited})
    assert history.load(home).equals(before)


def test_a_play_that_was_logged_there_too_is_not_added_when_ours_comes_back(home):
    on_paper(home, WON)
    file = exported(home)
    by_hand = file["plays"][0] | {"uuid": str(uuid.uuid4()), "comments": ""}
    assert len(imported(file | {"plays": [by_hand]}, home).compared) == 1
    assert imported(file | {"plays": [by_hand, *file["plays"]]}, home).added == ()
    assert exported(home) == file


def test_a_game_from_bg_stats_goes_back_under_its_own_id_and_has_no_link(home, tmp_path):
    on_paper(other := tmp_path / "other", WON)
    file, theirs = exported(other), str(uuid.uuid4()).upper()
    file["plays"][0] |= {"uuid": theirs, "comments": ""}
    (game_id,) = imported(file, home).added
    assert (exported(home)["plays"][0]["uuid"], bgstats.link(home, game_id)) == (theirs, "")
    assert imported(exported(home), home).known == (game_id,)


def test_a_winner_marked_in_bg_stats_outranks_our_unknown_result(home, tmp_path):
    on_paper(home, UNKNOWN)
    file = exported(home)
    file["plays"][0]["playerScores"][0]["winner"] = True
    imported(file, tmp_path / "empty")
    assert history.load(tmp_path / "empty")["won"].tolist() == [True, True]


def test_the_link_has_the_files_id_and_the_games_end_in_utc(home):
    (game_id,) = on_paper(home, WON)
    sent, (play,) = in_link(home, game_id), exported(home)["plays"]
    # People's logs hold these ids, so they must stay the same in every release.
    assert sent["sourcePlayId"] == play["uuid"] == "f9bff5c6-766a-5ed6-b4a3-80d812e87715"
    assert (sent["playDate"], play["playDate"]) == ("2024-01-13 21:15:00", "2024-01-13 23:50:00")
    assert (sent["game"]["bggId"], sent["board"], sent["durationMin"]) == (224037, "Cairo", 25)
    assert sent["comments"] == f"a & b #1?\nTableside {play['uuid']}"
    assert [(p["name"], p["score"], p["winner"]) for p in sent["players"]] == [
        ("Ann", 0, True),
        ("Юля", 0, True),
    ]


def test_the_link_says_what_the_history_says(games, home):
    was = result_rows.untracked_game_from_rows(
        edits.read_game_rows(home, game_id := won_duet(games))
    )
    edits.correct(home, game_id, replace(was, seats=LOST[1]), was)
    assert [player["winner"] for player in in_link(home, game_id)["players"]] == [False, False]
    assert bgstats.link(home, stored(games, duet.Game.new(PAIR))) == ""


def test_a_game_with_a_row_that_cannot_be_read_goes_as_it_was_with_a_warning(home):
    on_paper(home, WON, LOST)
    path = home / "history.csv"
    path.write_bytes(path.read_bytes().replace(b"True", b"perhaps", 1))
    with pytest.warns(UserWarning, match="perhaps"):
        assert len(exported(home)["plays"]) == 2
