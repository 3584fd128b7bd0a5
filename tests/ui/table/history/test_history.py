"""Evenings, a player, a story, renaming and Recent changes, in both editions."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from html import unescape

import pytest
from at_the_table import Device
from copies import Copy
from playing import ODD_ROWS, PAIR, party_game, stored, won_duet

from engine import duet, history, stats
from engine.editing import edits
from engine.record import result_rows
from engine.record.result_rows import Seat, UntrackedGame
from ui.table.protocol import Host


@pytest.fixture(params=[True, False], ids=["computer", "pocket"])
def host(home, request):
    return Host(home, has_computer=request.param)


def links(device, start):
    return [unescape(link) for link in re.findall(rf'href="({start}[^"]*)"', device.html)]


def move_back(home, game_id, days):
    was = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    edits.correct(home, game_id, replace(was, played_at=was.played_at - timedelta(days)))


def test_an_empty_history_says_what_to_do_and_only_a_computer_has_samples(host, home):
    assert "No finished games yet" in Device("history", host).text
    device = Device("history?samples=true", host)
    assert ("story?game=sample-" in device.html) == host.has_computer
    for story in links(device, "story")[:1]:
        assert "simulated game" in (text := Device(story, host).text) and "Delete" not in text
    assert history.load(home).empty


def test_the_standings_have_each_team_from_the_first_evening(games, host):
    won_duet(games)
    assert "Duet together Won Lost Ann Bo 1 0" in Device("history", host).text


def test_a_pocket_says_when_a_month_of_games_is_in_no_backup(games, home, host):
    game_id = party_game(games)
    assert "backed up" not in Device("history", host).text
    move_back(home, game_id, 31)
    assert ("1 game is not backed up" in Device("history", host).text) != host.has_computer


def test_every_screen_stands_odd_rows_and_odd_addresses(home, host):
    home.mkdir()
    (home / "history.csv").write_text(ODD_ROWS)
    addresses = [f"history?evening=2024-01-0{day}&list=-9&games=x" for day in range(4, 9)]
    addresses += ["history?evening=soon&with=Nobody&since=never", "history?section=players"]
    addresses += [f"{screen}?game={game}" for game in "abcdefg" for screen in ("story", "edit")]
    for address in [*addresses, "edit", "edit?task=changes", "edit?task=rename&player=<i>Ann"]:
        html = Device(address, host).html
        assert not any(raw in html for raw in ("<i>Ann", "dead-end")), address
        assert ">None" not in html or address.startswith("edit?game"), address  # no mission


def test_a_winner_without_piles_is_ahead_on_the_page_and_in_stats(home, host):
    for day, piles in enumerate([None] * 7 + [(2, 6, 4)] * 3, 1):
        seats = [Seat("Ann", won=True), Seat("Bo", won=False), Seat("Cy", won=False)]
        if piles:
            seats = [Seat(seat.name, n, n == 6) for seat, n in zip(seats, piles, strict=True)]
        edits.enter(home, UntrackedGame("", "entered", datetime(2024, 1, day), "two_words", seats))
    text = Device("history?section=players&player=Ann", host).text
    assert "70% won" in text and "Bo 7 0 3" in text
    assert stats.rivals(history.load(home), "Ann").values.tolist()[0] == ["Bo", 10, 7, 0, 3]
    assert stats.rivals(history.load(home), "Cy").values.tolist()[1] == ["Bo", 3, 0, 0, 3]


def test_a_story_tells_the_game_and_only_a_finished_one_can_be_deleted(games, home, host):
    game_id = party_game(games)
    assert "Level 3" in Device(f"story?game={game_id}", host).text
    running = stored(games, duet.Game.new(PAIR), duet.Agent("Bo"))
    text = Device(f"story?game={running}", host).text
    assert "needed 2" in text and "Open in the tracker" in text and "Delete" not in text
    Copy(home).correct(game_id, [3, 6, 3])
    text = Device(f"story?game={game_id}", host).text
    assert text.index("Bo won") < text.index("was corrected on") < text.index("Ann won")
    games.path("played", game_id).unlink()
    assert "No moves were recorded" in Device(f"story?game={game_id}", host).text
    assert "no game with the id" in Device("story?game=nothing", host).text


def test_a_deleted_game_comes_back_whole_and_each_tap_counts_once(games, home, host):
    device = Device(f"story?game={party_game(games)}", host)
    story = device.html
    for _time in range(2):
        device.tap("delete"), device.send(do="delete")
        assert "was deleted" in device.text and history.load(home).empty
        device.tap("bring_back"), device.send(do="bring_back")
        assert device.html == story
    assert len(history.changes(home)) == 4


def test_a_typed_name_that_is_anothers_is_asked_about_merged_and_parted_again(games, home, host):
    won_duet(games, ["Annie", "Bo"]), won_duet(games)
    device = Device("edit?task=rename&player=Annie", host)
    device.send(do="rename", text="ann")
    assert "All of Annie’s games will go to Ann" in device.text
    again = Device(device.address, host)
    device.tap("merge"), again.tap("merge")
    assert history.load(home)["player"].tolist() == ["Ann", "Bo"] * 2
    device.tap("take_back"), again.tap("take_back")
    assert history.load(home)["player"].tolist() == ["Annie", "Bo", "Ann", "Bo"]


def test_a_name_in_an_unfinished_game_can_be_renamed(games, host):
    game_id = stored(games, duet.Game.new(["Zde", "Bo"]))
    Device("edit?task=rename&player=Zde", host).send(do="rename", text="Zed")
    assert games.open(game_id).game.players == ("Zed", "Bo")


def test_an_imports_skipped_rows_can_be_found_afterwards(home, host):
    Copy(home).imports("Date,Game,Players\n2024-01-13,Duet,Ann+Bo\n,Duet,Ann+Bo\n")
    assert "Row 3: It has no date." in Device("edit?task=changes", host).text
