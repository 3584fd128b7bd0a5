"""Each game on Play has its own table, and Play shows how the evening stands."""

import re
from datetime import timedelta

import pytest
from at_the_table import Device, asked, text_of
from playing import PAIR, party_game, stored, won_duet

from engine import duet, history, two_words
from engine.editing import edits
from engine.play.journal import Abandon, now
from engine.record.result_rows import Seat, UntrackedGame

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def cards(device):
    """The names on the card of Two Words, and on that of Duet."""
    found = re.findall(r'id="at-\w+">(.*?)<svg', device.html, re.DOTALL)
    return [re.findall("<bdi>(.*?)</bdi>", names) for names in found]


def start(device, games, kind):
    """Start a game and come back to Play. Returns the game."""
    device.tap("start", name=kind)
    game = games.open(device.address.partition("game=")[2]).game
    device.open("./")
    return game


def reload(device):
    device.take(asked("./", whole=True, reloaded=True, kept=device.kept))


@pytest.fixture
def device(games):
    """Five have played Two Words, and then two of them Duet."""
    device = Device()
    device.send(do="add", value=", ".join(FIVE))
    assert cards(device) == [FIVE, FIVE]
    start(device, games, "two_words")
    for name in FIVE[2:]:
        device.tap("seat", name=name)
    start(device, games, "duet")
    return device


def test_five_then_a_pair_then_the_five_again_take_one_tap_each(device, games):
    assert cards(device) == [FIVE, PAIR]
    for kind, players in [("two_words", FIVE), ("duet", PAIR), ("two_words", FIVE)]:
        assert list(start(device, games, kind).players) == players


def test_a_second_device_has_the_same_tables(device):
    assert cards(Device()) == [FIVE, PAIR]


def test_the_names_change_the_game_that_was_played_last_until_another_is_chosen(device):
    assert "Who is playing Duet?" in device.text
    device.tap("seat", name="Cy")
    assert cards(device) == [FIVE, ["Ann", "Cy", "Bo"]]
    device.tap("table", name="two_words")
    assert "Who is playing Two Words?" in device.text
    device.tap("seat", name="Ed")
    assert cards(device) == [FIVE[:4], ["Ann", "Cy", "Bo"]]


def test_a_table_that_was_changed_outlasts_a_reload_and_a_game_of_the_other_kind(device, games):
    device.tap("table", name="two_words")
    device.send(do="add", value="Fay")
    reload(device)
    assert list(start(device, games, "duet").players) == PAIR
    assert list(start(device, games, "two_words").players) == [*FIVE, "Fay"]


def test_a_changed_table_gives_way_to_a_later_game_on_another_device(device, games):
    device.tap("table", name="two_words")
    device.tap("seat", name="Ed")
    party_game(games, ["Cy", "Di", "Ed"])
    reload(device)
    assert cards(device) == [["Cy", "Di", "Ed"], PAIR]


def test_a_game_that_was_never_played_follows_the_last_table_until_it_has_its_own(games):
    party_game(games)
    device = Device()
    device.send(do="add", value="Di")
    start(device, games, "two_words")
    assert cards(device) == [FIVE[:4], FIVE[:4]]
    device.tap("table", name="duet")
    device.tap("seat", name="Ann")
    device.tap("seat", name="Bo")
    start(device, games, "two_words")
    assert cards(device) == [FIVE[:4], ["Cy", "Di"]]


def test_a_guest_of_a_table_that_plays_both_games_stays_only_at_the_one_played(games):
    stored(games, duet.Game.new(PAIR))
    stored(games, two_words.Game.new(PAIR))
    device = Device()
    device.send(do="add", value="Cy")
    reload(device)
    assert cards(device) == [["Ann", "Bo", "Cy"], ["Ann", "Cy", "Bo"]]
    start(device, games, "two_words")
    assert cards(device) == [["Ann", "Bo", "Cy"], PAIR]


def test_one_tap_seats_the_other_games_players(device):
    device.tap("same-players", name="two_words")
    assert [sorted(names) for names in cards(device)] == [FIVE, FIVE]
    assert "disabled>Same as Two Words" in device.html


def test_a_name_left_in_the_field_joins_the_game_that_is_tapped(device, games):
    device.send(do="add", name="two_words", value="Fay")
    assert list(start(device, games, "two_words").players) == [*FIVE, "Fay"]
    assert cards(device)[1] == PAIR


@pytest.mark.parametrize("others", [FIVE[:4], FIVE])
def test_duet_keeps_its_sides_through_a_game_of_two_words(games, others):
    stored(games, duet.Game.new([["Di"], ["Ann", "Cy", "Bo"]]))
    stored(games, two_words.Game.new(others))
    device = Device()
    reload(device)
    device.tap("fold", name="duet")
    device.tap("side", name="Cy")
    reload(device)
    sides = start(device, games, "duet").sides
    assert list(map(sorted, sides)) == [["Cy", "Di"], ["Ann", "Bo"]]


def test_the_campaign_goes_on_with_duets_table(games):
    won_duet(games, mission="Prague")
    party_game(games)
    Device().tap("go-on")
    (journal,) = games.settle_and_list_running()[0]
    assert (journal.mission, list(journal.game.players)) == ("Berlin", PAIR)


def test_the_map_seats_duets_table_whatever_is_done_to_the_other(games):
    stored(games, duet.Game.new(PAIR), duet.Assassin("Bo"))
    party_game(games)
    device = Device()
    device.send(do="add", value="Di")
    device.open("campaign")
    assert "cities won Ann Bo Players" in device.text
    device.open("./")
    device.tap("table", name="duet")
    device.tap("seat", name="Di")
    device.open("campaign")
    assert "cities won Ann Di Bo Players" in device.text


def test_every_table_follows_renames_and_merges(device, games, home):
    won_duet(games, ["Eddy", "Fay"])
    device.open("./")
    device.tap("table", name="two_words")
    device.tap("seat", name="Di")
    device.tap("table", name="duet")
    history.rename("Cy", "Cyril", home)
    history.rename("Ed", "Eddy", home)
    reload(device)
    assert cards(device) == [["Ann", "Bo", "Cyril", "Eddy"], ["Eddy", "Fay"]]


def test_abandoned_games_are_remembered_too(games):
    for game in (duet.Game.new(PAIR), two_words.Game.new(FIVE), two_words.Game.new(FIVE[1:])):
        games.play(stored(games, game), Abandon())
    assert cards(Device()) == [FIVE[1:], PAIR]


@pytest.mark.parametrize(
    ("seated", "expected"),
    [(["Ann", "Di"], [["Ann", "Di"]] * 2), (FIVE[:3], [FIVE[:3], PAIR])],
)
def test_the_seating_that_an_earlier_release_kept_is_honoured(games, seated, expected):
    won_duet(games)
    last = party_game(games)
    kept = {"began_after": last, "began_with": [FIVE[:3]], "offered": FIVE[:4], "seated": seated}
    device = Device()
    device.kept = {"home": kept | {"side_of": {}, "options": {"cheat_code": "on"}}}
    reload(device)
    reload(device)
    assert cards(device) == expected
    assert "Cheat Code" in device.text


def standings(device):
    found = re.search(r'<section class="evening".*?</section>', device.html, re.DOTALL)
    return text_of(found[0]) if found else ""


def test_play_shows_tonights_standings_once_a_game_is_over(games, home):
    seats = [Seat("Cy", won=True), Seat("Di", won=True)]
    edits.enter(home, UntrackedGame("1", "entered", now() - timedelta(days=1), "duet", seats))
    stored(games, two_words.Game.new(FIVE))
    assert standings(Device()) == ""
    party_game(games)
    assert standings(Device()).startswith("Ann leads tonight 1 Ann 1 win 6 cards 2 Bo 0 wins")
    won_duet(games)
    assert standings(Device()).endswith("Ann Bo won 1, lost 0 Duet")
