import pytest
from app_testing import errors, opened, press, widget
from playing import party_game, won_duet

from engine import history


def test_a_game_is_entered_corrected_deleted_and_restored(home):
    app = opened("mend")
    assert "at least two" in errors(press(app, "Add to the history"))
    app.multiselect[0].set_value(["Ann", "Bo"]).run()
    widget(app.number_input, "Shared pile").set_value(14)
    assert "cannot be 14" in errors(press(app, "Add to the history"))
    widget(app.number_input, "Shared pile").set_value(8)
    press(app, "Add to the history")
    assert history.load(home)["tier"].tolist() == ["RARE ACHIEVEMENT"] * 2

    app = opened("mend", game=history.load(home)["game_id"][0])
    widget(app.number_input, "Shared pile").set_value(12)
    press(app, "Save the correction")
    assert history.load(home)["score"].tolist() == [12, 12]
    press(app, "Delete this game")
    assert history.load(home).empty
    app.button_group[0].set_value("Way back").run()
    press(app, "Deleted a game")
    assert history.load(home)["score"].tolist() == [12, 12]


@pytest.mark.parametrize("play", [won_duet, party_game])
def test_saving_a_game_uncorrected_changes_nothing(games, home, play):
    game_id = play(games)
    before = history.load(home)
    assert "Corrected" in press(opened("mend", game=game_id), "Save").success[0].value
    assert history.load(home).equals(before)
