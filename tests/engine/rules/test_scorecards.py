from xml.etree import ElementTree

import pytest
from playing import AWKWARD, DUET_WIN, PAIR, after, party_game

from engine import duet, history, two_words
from engine.play.games import draw_game_scorecard, draw_history_scorecard
from engine.two_words import Guessed, Missed


def read(html):
    """The card's standing, and its words."""
    card = ElementTree.fromstring(html)
    return card.get("data-outcome"), " ".join(" ".join(card.itertext()).split())


def test_a_contest_shows_piles_biggest_first_in_the_players_colours(games):
    party_game(games, ("Cy", "Ann", "Bo"))
    html = draw_history_scorecard(
        history.load().to_dict("records")[::-1], {"Cy": "#123456"}, "19:30"
    )
    assert read(html) == ("contest", "Two Words 19:30 ★ Cy won Cy ★ 6 Bo 3 Ann 3")
    assert html.count("#123456") == 1 + 6


def test_a_tie_names_every_winner():
    level = [Guessed("Ann", "Bo"), Missed("Bo"), Missed("Cy")]
    game = after(two_words.Game.new(["Ann", "Bo", "Cy"]), *level * 3)
    assert "Ann & Bo won Ann ★ 3 Bo ★ 3 Cy 0" in read(draw_game_scorecard(game))[1]


@pytest.mark.parametrize(
    ("game", "standing", "words"),
    [
        (after(duet.Game.new(PAIR), *DUET_WIN), "won", "score 23 Ann Bo Agents 15 Tokens left 7"),
        (duet.Game.new(PAIR, 9, 5).play(duet.Assassin("Bo")), "lost", "9 Met an assassin"),
        (duet.Game.new(PAIR).play(duet.Agent("Bo")), "open", "Agents 1 Tokens left 9"),
        (after(two_words.Game.new(PAIR), *[Missed("Ann"), Missed("Bo")] * 3), "lost", "GAME OVER"),
        (two_words.Game.new(PAIR).play(Guessed("Ann", "Bo")), "open", "Shared pile 2"),
        (two_words.Game.new([*PAIR, "Cy"]).play(Guessed("Cy", "Bo")), "open", "Bo 1 Cy 1 Ann 0"),
    ],
)
def test_a_game_shows_how_it_stands(game, standing, words):
    shown, text = read(draw_game_scorecard(game))
    assert shown == standing and words in text


@pytest.mark.parametrize("game", ["duet", "two_words"])
def test_what_is_unknown_is_left_out(home, game):
    home.mkdir()
    (home / "history.csv").write_text(f"game_id,played_at,game,player\ng,2024-01-05,{game},\n")
    rows = [dict(row) for _, row in history.load().iterrows()]
    standing, text = read(draw_history_scorecard(rows))
    assert standing == "open" and text in ("Duet Result unknown", "Two Words Result unknown")


def test_a_huge_score_draws_a_small_card():
    html = draw_history_scorecard([{"game": "two_words", "player": "Ann", "score": 10**9}])
    assert len(html) < 10_000 and "1000000000" in html


@pytest.mark.parametrize("name", [*AWKWARD, "items", "{name}"])
def test_names_and_notes_stay_text(name):
    row = {"game": "two_words", "player": name, "score": 3, "won": True, "note": name}
    assert read(draw_history_scorecard([row]))[1] == f"Two Words ★ {name} won {name} ★ 3 {name}"
