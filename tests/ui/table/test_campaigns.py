"""A campaign belongs to those who began it, whoever sits in."""

from dataclasses import replace
from datetime import datetime

import folders
import pytest
from at_the_table import Device
from copies import correct, undo_latest
from playing import AWKWARD, DUET_WIN, PAIR, party_game, stored, won_duet

from engine import duet, history
from engine.duet import missions
from engine.editing import edits
from engine.play.journal import Rename, Undo
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage import journal_file
from engine.storage.journals import Journals
from engine.who_plays import duet_campaign


def progress(home):
    known = duet_campaign.load_campaigns(home, Journals(home).settle_and_list_running()[0])
    return {" & ".join(own.founders): (own.share_won, own.next_city) for own in known}


def win(device):
    for _ in range(15):
        device.tap("agent")
    return device.address.partition("game=")[2]


def berlin_begun(games, *toggled):
    """Ann and Bo have won Prague, and Cy sits in."""
    won_duet(games, mission="Prague")
    device = Device()
    device.send(do="add", value="Cy")
    for name in toggled:
        device.tap("seat", name=name)
    assert "Ann & Bo · 1 of 26 · next: Berlin" in device.text
    device.tap("go-on")
    return device


AFTER_BERLIN = ("2 of 26", "London")


@pytest.mark.parametrize("away", [[], ["Bo"]])
def test_a_guests_win_counts_for_the_campaign_and_so_does_the_next_city(games, home, away):
    device = berlin_begun(games, *away)
    win(device)
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN}
    device.tap("again", city="London")
    assert "Cy" in games.open(win(device)).game.players
    assert progress(home) == {"Ann & Bo": ("3 of 26", "Montreal")}


@pytest.mark.parametrize("is_running", [True, False])
@pytest.mark.parametrize("away", [[], ["Bo"]])
def test_it_follows_a_rename_and_its_undo(games, home, away, is_running):
    device = berlin_begun(games, *away)
    if not is_running:
        win(device)
    history.rename("Bo", "Boris", home)
    assert list(progress(home)) == ["Ann & Boris"]
    if is_running:
        win(device)
    assert progress(home) == {"Ann & Boris": AFTER_BERLIN}
    undo_latest(home)
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN}


def test_merging_two_players_joins_their_campaigns(games, home):
    win(berlin_begun(games, "Bo"))
    won_duet(games, ["Ann", "Bob"], "Cairo")
    history.rename("Bo", "Bob", home)
    assert [share for share, _city in progress(home).values()] == ["3 of 26"]
    undo_latest(home)
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN, "Ann & Bob": ("1 of 26", "Baghdad")}


def test_another_player_in_one_game_leaves_it_in_its_campaign(games, home):
    game_id = win(berlin_begun(games))
    games.play(game_id, Rename("Bo", "Di"))
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN}
    correct(home, game_id, seats=[Seat("Eve", 20, True), Seat("Cy", 20, True)])
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN}


def test_a_name_that_is_mended_in_the_first_game_is_the_campaigns(games, home):
    device = Device("campaign")
    device.send(do="add", value="Ann, Bp")
    device.tap("start", name="Prague")
    games.play(win(device), Rename("Bp", "Bo"))
    assert list(progress(home)) == ["Ann & Bo"]


def test_it_outlasts_undo_and_the_deletion_of_any_game(games, home):
    berlin = win(berlin_begun(games, "Bo"))
    prague = next(game_id for game_id in games.ids("played") if game_id != berlin)
    games.play(berlin, Undo())
    assert progress(home) == {"Ann & Bo": ("1 of 26", "Berlin")}
    games.play(berlin, duet.Agent(games.open(berlin).game.sides[0][0]))
    history.delete(prague, home)
    assert progress(home) == {"Ann & Bo": ("1 of 26", "London")}
    undo_latest(home)
    history.delete(berlin, home)
    assert progress(home) == {"Ann & Bo": ("1 of 26", "Berlin")}


def test_a_backup_takes_it_to_another_home_with_its_running_game(games, home, tmp_path):
    device = berlin_begun(games, "Bo")
    win(device)
    device.tap("again", city="London")
    history.rename("Bo", "Boris", home)
    history.backup(tmp_path / "backup.zip", home)
    history.import_file(tmp_path / "backup.zip", home=(other := tmp_path / "other"))
    assert progress(other) == progress(home) == {"Ann & Boris": AFTER_BERLIN}


def test_any_founders_name_comes_back_as_it_went_in(games, home):
    game_id = games.start(duet.Game.new(PAIR), "Prague", campaign=AWKWARD).id
    for move in DUET_WIN:
        games.play(game_id, move)
    assert list(Journals(home).open(game_id).campaign) == AWKWARD
    assert list(duet_campaign.load_campaigns(home)[0].founders) == AWKWARD


def test_the_stored_journal_of_format_4_opens():
    data = (folders.FIXTURES / "format-4/campaign-guest.csv").read_bytes()
    journal = journal_file.read("guest", data)
    assert (journal.founders, journal.game.players) == (("Ann", "Bo"), ("Ann", "Cy"))
    assert (journal.mission, journal.format, journal.game.agents_found) == ("Berlin", 4, 1)


def test_games_that_name_no_campaign_count_for_those_who_played_them(games, home):
    stored(games, duet.Game.new(PAIR), duet.Assassin("Bo"), mission="Prague")
    won_duet(games, ["bo", "Ann"], "Prague")
    won_duet(games, ["Ann", "Cy"], "Moscow")
    assert progress(home) == {"Ann & Bo": ("1 of 26", "Berlin"), "Ann & Cy": ("1 of 26", "Yakutsk")}
    prague = missions.progress(
        duet_campaign.find_by_founders(PAIR, duet_campaign.load_campaigns(home)).attempts
    )["Prague"]
    assert (prague.status, prague.attempts, prague.best) == ("won", 2, 23)


def test_a_win_of_the_standard_game_is_prague_however_it_came(games, home, tmp_path):
    won_duet(games)
    stored(games, duet.Game.new(["Ann", "Di"]), duet.Assassin("Di"))
    stored(
        games, duet.Game.new(["Eve", "Bo"], 10), *[duet.Agent("Bo")] * 9, *[duet.Agent("Eve")] * 6
    )
    seats = [Seat("Cy", won=True), Seat("Di", won=True)]
    typed = UntrackedGame("1", "entered", datetime(2025, 1, 3, 12), "duet", seats, mission="Prague")
    edits.enter(home, typed)
    edits.enter(home, replace(typed, fingerprint="2", mission="", seats=[*seats, Seat("Eve")]))
    (file := tmp_path / "old.csv").write_text(
        "game_id,played_at,game,player,won,turns,mistakes\n"
        "1,2025-01-04,duet,Sam,true,9,9\n1,2025-01-04,duet,Tom,true,9,9\n"
    )
    history.import_file(file, home=home)
    teams = ("Ann & Bo", "Cy & Di", "Sam & Tom")
    assert progress(home) == dict.fromkeys(teams, ("1 of 26", "Berlin"))


def test_a_standard_game_in_between_changes_neither_the_route_nor_the_campaign(games):
    won_duet(games, mission="Prague")
    won_duet(games, mission="Moscow")
    assert "Play again Map 2 of 26" in Device(f"play?game={won_duet(games)}").text
    device = Device()
    device.send(do="add", value="Cy")
    device.tap("start", name="duet")
    win(device)
    assert "Play again" in device.text
    assert "Ann & Bo · 2 of 26 · next: Yakutsk" in Device().text


def test_a_result_has_one_primary_button(games):
    lost = duet.Game.new(PAIR), duet.Assassin("Bo")
    for game_id, row in (
        (stored(games, *lost), "Play again"),
        (won_duet(games), "Play again Campaign: Berlin 11 turns, 2 mistakes Map 1 of 26"),
        (stored(games, *lost, mission="Berlin"), "Retry Berlin Map"),
    ):
        result = Device(f"play?game={game_id}")
        assert result.html.count("main-choice") == 1
        assert row in result.text
        assert ("campaign?game=" in result.html) == ("Map" in row)


@pytest.mark.parametrize("seated", ["Cy, Di", "Ann"])
def test_the_card_seats_the_campaigns_own_table_in_place_of_strangers_or_one_alone(games, seated):
    won_duet(games, mission="Prague")
    device = Device()
    for name in PAIR:
        device.tap("seat", name=name)
    device.send(do="add", value=seated)
    device.tap("go-on")
    assert games.settle_and_list_running()[0][0].game.players == ("Ann", "Bo")


def test_the_card_offers_each_team_its_own(games):
    won_duet(games, mission="Prague")
    won_duet(games, ["Ann", "Cy"], "Moscow")
    device = Device()
    assert "Ann & Cy · 1 of 26 · next: Yakutsk" in device.text
    device.tap("seat", name="Cy")
    device.tap("seat", name="Bo")
    assert "Ann & Bo · 1 of 26 · next: Berlin" in device.text


def test_a_city_that_was_only_set_up_gives_way_to_a_guest_and_one_in_play_resumes(games):
    Device(f"play?game={won_duet(games)}").tap("again", city="Berlin")
    device = Device()
    device.send(do="add", value="Cy")
    device.tap("go-on")
    assert [journal.game.players for journal in games.settle_and_list_running()[0]] == [
        ("Ann", "Cy", "Bo")
    ]
    device.tap("agent")
    other = Device()
    other.tap("seat", name="Cy")
    other.tap("go-on")
    assert other.address == device.address


def test_the_map_keeps_its_campaign_while_seats_change_until_another_is_chosen(games, home):
    won_duet(games, mission="Prague")
    device = Device("campaign")
    device.tap("fold", name="players")
    assert "Whose campaign?" not in device.text
    device.send(do="add", value="Cy")
    assert "1 of 26 cities won Ann Bo Cy Campaign of Ann & Bo" in device.text
    device.tap("paper", name="Berlin")
    device.tap("choose", name=duet_campaign.Campaign((*PAIR, "Cy")).id)
    assert "0 of 26 cities won" in device.text
    device.tap("start", name="Prague")
    win(device)
    assert progress(home) == {"Ann & Bo": AFTER_BERLIN, "Ann & Cy & Bo": ("1 of 26", "Berlin")}


def test_a_seat_on_play_follows_its_player_through_a_merge(games, home):
    won_duet(games, ["Jon", "Bo"]), won_duet(games, ["John", "Cy"]), won_duet(games)
    device = Device()
    device.tap("seat", name="Jon")
    history.rename("Jon", "John", home), history.rename("Ann", "Jon", home)
    device.tap("start", name="two_words")
    assert games.settle_and_list_running()[0][0].game.players == ("Jon", "Bo", "John")
    device.open("./")
    history.rename("John", "Johnny", home)
    device.tap("seat", name="John")
    assert device.kept["home"]["seated"] == ["Jon", "Bo"] and "John " not in device.text


def test_a_correction_that_was_begun_before_a_rename_keeps_its_player(games, home):
    game_id = party_game(games)
    device = Device(f"edit?game={game_id}")
    device.send(do="answer", name="pile", value="4")
    history.rename("Ann", "Annie", home)
    device.send(do="save")
    first, *_others = edits.read_game_rows(home, game_id)
    assert (first["player"], first["score"]) == ("Annie", 4)


def test_the_options_of_the_map_hold_for_the_card(games):
    won_duet(games, mission="Prague")
    device = Device("campaign")
    device.send(do="option", name="referee", value="on")
    device.open("./")
    device.tap("go-on")
    assert games.settle_and_list_running()[0][0].game.key
