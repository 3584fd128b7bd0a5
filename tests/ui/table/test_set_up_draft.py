"""Seating players, and what each game's set-up makes of them."""

import pytest
from playing import AWKWARD, PAIR, stored

from engine import duet, two_words
from engine.errors import IllegalMove
from engine.play.games import GAMES
from ui.table.games import screens_for
from ui.table.games.duet.setup import game_after
from ui.table.protocol import Host
from ui.table.setup import card_lineups, resuming
from ui.table.setup.draft import SetUpDraft


def typed(*texts, known=()):
    draft = SetUpDraft()
    for text in texts:
        draft.seat_typed_names(text, known)
    return draft


@pytest.mark.parametrize(
    "text", ["Sam, Tom, Uma", "Sam;Tom;;Uma,", " Sam\nTom\tUma ", "Sam，Tom、Uma"]
)
def test_a_typed_list_seats_each_name(text):
    draft = typed(text)
    assert (draft.seated, draft.refused_names) == (["Sam", "Tom", "Uma"], {})


def test_a_known_name_keeps_its_spelling_and_its_commas():
    assert typed(*AWKWARD, known=AWKWARD).seated == AWKWARD
    assert typed("mary  jo", known=["Mary Jo"]).seated == ["Mary Jo"]


def test_a_refused_name_stands_until_it_is_answered():
    draft = typed(f"Ann, ann, {'x' * 61}, Bo", "Anna")
    assert draft.seated == ["Ann", "Bo", "Anna"]
    assert list(draft.refused_names) == ["ann", "x" * 61]
    draft.seat_typed_names("Ann K.", [])
    assert list(draft.refused_names) == ["x" * 61]
    with pytest.raises(IllegalMove, match="not seated"):
        draft.require_no_refused_name()


def test_sides_last_while_players_come_and_go():
    draft = typed("A, B, C, D")
    assert draft.two_sides() == [["A", "B"], ["C", "D"]]
    draft.change_side("B")
    draft.change_side("A")  # The last of a side stays.
    assert draft.two_sides() == [["A"], ["B", "C", "D"]]
    draft.seat_typed_names("E", [])
    assert draft.two_sides() == [["A", "E"], ["B", "C", "D"]]
    draft.toggle_seat("A")
    draft.toggle_seat("E")
    assert draft.two_sides() == [["B"], ["C", "D"]]


@pytest.mark.parametrize("kind", GAMES)
def test_every_game_starts_with_those_seated_and_refuses_one_alone(kind):
    assert screens_for(kind).set_up.new_game(typed("Ann, Bo, Cy")).players == ("Ann", "Bo", "Cy")
    with pytest.raises(IllegalMove):
        screens_for(kind).set_up.new_game(typed("Ann"))


def test_play_again_seats_those_who_are_there_at_the_end(games):
    game = two_words.Game.new(["Ann", "Bo", "Cy"], cheat_code=True)
    journal = games.open(stored(games, game, two_words.Joined("Di"), two_words.Left("Bo")))
    expected = two_words.Game.new(["Ann", "Cy", "Di"], cheat_code=True)
    address = screens_for("two_words").set_up.play_again(Host(games.home), journal, {})
    started = games.open(address.removeprefix("play?game="))
    assert (started.game, started.mission) == (expected, "")
    assert card_lineups.last_lineups(games, [journal])["two_words"].seated == ["Ann", "Cy", "Di"]


def test_play_again_deals_a_new_key_in_the_city_that_is_wished_for(games):
    old = duet.Game.new(PAIR, two_clues=True, key=duet.Key.deal("old"))
    journal = games.open(stored(games, old, mission="Prague"))
    game, city = game_after(journal, {"city": "Berlin"})
    assert (city, game.turns, game.mistakes, game.two_clues) == ("Berlin", 11, 2, True)
    assert game.key not in (None, old.key)
    assert game_after(journal, {"to": "again"})[1] == "Prague"


def test_a_set_up_that_was_never_played_is_not_offered_twice(games):
    for players in (PAIR, PAIR, ["Cy", "Di"]):
        stored(games, duet.Game.new(players))
    offered = resuming.resume_buttons(games.home, games.settle_and_list_running()[0])
    assert sorted(list(game.colours) for game in offered) == [PAIR, ["Cy", "Di"]]
