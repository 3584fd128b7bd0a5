import shutil

from app_testing import errors, opened, press
from at_the_table import Device
from copies import Copy
from playing import ODD_ROWS, party_game, won_duet

from engine import history
from ui.desk.review.games import GAME_REVIEWS


def test_every_view_stands_odd_rows_and_odd_addresses(home):
    home.mkdir()
    (home / "history.csv").write_text(ODD_ROWS)
    app = opened("history")
    views = [{"section": name} for name in ("two_words", "duet", "players", "trends", "chess")]
    views += [{"section": "players", "player": "Nobody", "with": "Nobody", "since": "never"}]
    for query in [*views, *({"game": game} for game in "abcdefg")]:
        app.switch_page("pages/story.py" if "game" in query else "pages/history.py")
        app.query_params = query
        assert errors(app.run()) == "", query
        assert not any("<i>Ann" in part.proto.body for part in app.get("html")), query


def test_games_that_the_file_has_lost_stand_and_can_be_deleted(games, home):
    kept, older = party_game(games), (home / "history.csv").read_bytes()
    party_game(games)
    (home / "history.csv").write_bytes(older)
    page = opened("history")
    assert "1 game has rows missing" in page.warning[0].value.replace("\\", "")
    assert not press(page, "Delete 1 game").warning
    assert set(history.load(home)["game_id"]) == {kept}


def test_a_conflict_copy_is_taken_in_and_history_asks_which_way_counts(home, tmp_path):
    desk, other = Copy(home), Copy(tmp_path / "other")
    game = desk.begin()
    other.takes(desk), desk.finish(game), other.finish(game, guessed=False)
    shutil.copy(other.games.path("played", game), desk.games.path("played", f"{game} (1)"))
    press(opened("history"), "Add it to the history")
    device = Device("history")
    assert "Which version counts?" in device.text
    device.tap("choose", answer="both")
    assert "Which version counts?" not in device.text and len(desk.rows()) == 2


def test_a_game_with_no_charts_of_its_own_gets_trends_and_a_story(games, monkeypatch):
    monkeypatch.delitem(GAME_REVIEWS, "duet")
    party_game(games)
    game_id = won_duet(games)
    section = opened("history", section="duet")
    assert errors(section) == ""
    [chart] = [part.proto.body for part in section.get("html") if "asked" in part.proto.body[:30]]
    assert "getting better at Duet?" in chart
    story = opened("story", game=game_id)
    assert errors(story) == "" and story.slider[0].value > 0
