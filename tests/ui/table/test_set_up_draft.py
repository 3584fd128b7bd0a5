"""Seating players, and what each game's set-up makes of them."""

import pytest
from playing import AWKWARD, PAIR, stored

from engine import duet, two_words
from engine.errors import IllegalMove
from engine.play.games import GAMES
from ui.table.setup import earlier_games
from ui.table.setup.draft import Draft
from ui.table.setup.games import set_up_of


def typed(*texts, known=()):
    draft = Draft()
    for text in texts:
        draft.add(text, known)
    return draft


@pytest.mark.parametrize(
    "text", ["Sam, Tom, Uma", "Sam;Tom;;Uma,", " Sam\nTom\tUma ", "Sam，Tom、Uma"]
)
def test_a_typed_list_seats_each_name(text):
    draft = typed(text)
    assert (draft.seated, draft.refused) == (["Sam", "Tom", "Uma"], {})


def test_a_known_name_keeps_its_spelling_and_its_commas():
    assert typed(*AWKWARD, known=AWKWARD).seated == AWKWARD
    assert typed("mary  jo", known=["Mary Jo"]).seated == ["Mary Jo"]


def test_a_refused_name_stands_until_it_is_answered():
    draft = typed(f"Ann, ann, {'x' * 61}, Bo", "Anna")
    assert draft.seated == ["Ann", "Bo", "Anna"]
    assert list(draft.refused) == ["ann", "x" * 61]
    draft.add("Ann K.", [])
    assert list(draft.refused) == ["x" * 61]
    with pytest.raises(IllegalMove, match="not seated"):
        draft.require_no_refused_name()


def test_sides_last_while_players_come_and_go():
    draft = typed("A, B, C, D")
    assert draft.two_sides() == [["A", "B"], ["C", "D"]]
    draft.change_side("B")
    draft.change_side("A")  # The last of a side stays.
    assert draft.two_sides() == [["A"], ["B", "C", "D"]]
    draft.add("E", [])
    assert draft.two_sides() == [["A", "E"], ["B", "C", "D"]]
    draft.toggle("A")
    draft.toggle("E")
    assert draft.two_sides() == [["B"], ["C", "D"]]


@pytest.mark.parametrize("kind", GAMES)
def test_every_game_starts_with_those_seated_and_refuses_one_alone(kind):
    assert set_up_of(kind).new(typed("Ann, Bo, Cy")).players == ("Ann", "Bo", "Cy")
    with pytest.raises(IllegalMove):
        set_up_of(kind).new(typed("Ann"))


def test_play_again_seats_those_who_are_there_at_the_end(games):
    game = two_words.Game.new(["Ann", "Bo", "Cy"], cheat_code=True)
    journal = games.open(stored(games, game, two_words.Joined("Di"), two_words.Left("Bo")))
    expected = two_words.Game.new(["Ann", "Cy", "Di"], cheat_code=True)
    assert set_up_of("two_words").again(journal, {}) == (expected, "")
    assert earlier_games.last_tables(games, [journal])["two_words"].seated == ["Ann", "Cy", "Di"]


def test_play_again_deals_a_new_key_in_the_city_that_is_wished_for(games):
    old = duet.Game.new(PAIR, two_clues=True, key=duet.Key.deal("old"))
    journal = games.open(stored(games, old, mission="Prague"))
    game, city = set_up_of("duet").again(journal, {"city": "Berlin"})
    assert (city, game.turns, game.mistakes, game.two_clues) == ("Berlin", 11, 2, True)
    assert game.key not in (None, old.key)
    assert set_up_of("duet").again(journal, {"to": "again"})[1] == "Prague"


def test_a_set_up_that_was_never_played_is_not_offered_twice(games):
    for players in (PAIR, PAIR, ["Cy", "Di"]):
        stored(games, duet.Game.new(players))
    offered = earlier_games.resumable(games.home, games.unfinished()[0])
    assert sorted(list(game.colours) for game in offered) == [PAIR, ["Cy", "Di"]]
