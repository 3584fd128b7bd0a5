import shutil

import pytest
from app_testing import errors, opened, press
from copies import Copy
from playing import party_game, stored

from engine import duet, history
from ui.desk.review import showing

# Rows as a person might type them: no players, no result, and numbers that no game gives.
ODD_ROWS = """\
game_id,played_at,game,player,score,won,turns,mistakes,turns_played,tokens_left,agents,levels,\
set_points,guess_points
a,2024-01-05,duet,
b,2024-01-06,duet,,,yes,0,0,0,-4,900
c,2024-01-06,two_words,<i>Ann,999,yes
c,2024-01-06,two_words,items,999,yes
d,2024-01-07,two_words,<i>Ann,-3,no
d,2024-01-07,two_words,items,-3,no
e,2024-01-07,two_words,<i>Ann,,yes,,,,,,none,0,0
e,2024-01-07,two_words,,,,,,,,,9,0,0
e,2024-01-07,two_words,items,,,,,,,,2,1,1
f,2024-01-08,two_words,items
g,2024-01-08,duet,items,,no,1,1,1,0,0
"""


@pytest.fixture
def drawn(monkeypatch):
    """The HTML of each part, by its key."""
    parts = {}

    monkeypatch.setattr(showing, "show_html", lambda html, key, *rest: parts.update({key: html}))
    return parts


def test_an_empty_history_offers_marked_samples_and_stores_none(home, drawn):
    app = opened("history")
    app.toggle(key="samples").set_value(True).run()
    assert "Sample games" in app.warning[0].value
    assert "story?game=sample-" in drawn["evening"]
    assert history.load(home).empty


def test_every_view_stands_odd_rows_and_odd_addresses(home, drawn):
    home.mkdir()
    (home / "history.csv").write_text(ODD_ROWS)
    app = opened("history")
    views = [{"section": name} for name in ("two_words", "duet", "players", "trends", "chess")]
    views += [{"evening": f"2024-01-0{day}", "list": "-9", "games": "x"} for day in range(4, 9)]
    views += [{"evening": "soon", "with": "Nobody", "since": "never"}]
    for query in [*views, *({"game": game} for game in "abcdefg")]:
        app.switch_page("pages/story.py" if "game" in query else "pages/history.py")
        app.query_params = query
        drawn.clear()
        assert errors(app.run()) == "", query
        drawn.update(
            (n, part.proto.body)
            for n, part in enumerate(app.get("html"))
            if 'asked"' in part.proto.body
        )
        assert len(drawn) > 1, query
        assert not any(raw in html for html in drawn.values() for raw in ("<i>Ann", "None")), query


def test_a_corrected_games_story_leads_with_the_correction(games, home, drawn):
    game_id = party_game(games)
    assert not opened("story", game=game_id).info
    assert "Winner: Ann" in drawn["final"]

    path = home / "history.csv"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("Ann,6,True", "Ann,3,False").replace("Bo,3,False", "Bo,6,True"))
    app = opened("story", game=game_id)
    assert "was corrected on" in app.info[0].value
    assert "Winner: Bo" in drawn["final"] and "Winner: Ann" in drawn["tapped"]
    opened("history")
    assert "Bo won the evening" in drawn["evening"]


def test_a_game_that_is_not_over_has_a_story_so_far(games, drawn):
    game_id = stored(games, duet.Game.new(["Ann", "Bo"]), duet.Agent("Bo"))
    assert errors(opened("story", game=game_id)) == ""
    assert "Still being played" in drawn["final"] and "needed 2" in drawn["chapters"]


def test_a_game_without_its_journal_has_a_story(games, home):
    games.path("played", game_id := party_game(games)).unlink()
    page = opened("story", game=game_id)
    assert not page.error
    assert [link.proto.label for link in page.get("page_link")] == ["Edit"]


def test_games_that_the_file_has_lost_stand_and_can_be_deleted(games, home):
    kept, older = party_game(games), (home / "history.csv").read_bytes()
    party_game(games)
    (home / "history.csv").write_bytes(older)
    page = opened("history")
    assert "rows of 1 game missing" in page.warning[0].value.replace("\\", "")
    assert not press(page, "Delete 1 game").warning
    assert set(history.load(home)["game_id"]) == {kept}


def test_a_conflict_copy_is_taken_in_and_history_asks_which_way_counts(home, tmp_path):
    desk, other = Copy(home), Copy(tmp_path / "other")
    game = desk.begin()
    other.takes(desk), desk.finish(game), other.finish(game, guessed=False)
    shutil.copy(other.games.path("played", game), desk.games.path("played", f"{game} (1)"))
    page = press(opened("history"), "Take it in")
    assert "Which way counts?" in page.warning[0].value
    assert not press(page, "as two games").warning and len(desk.rows()) == 2
