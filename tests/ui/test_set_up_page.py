from app_testing import errors, opened, press
from playing import PAIR, stored

from engine import duet


def add(app, name):
    app.text_input(key="new_name").set_value(name)
    return press(app, "Add")


def test_a_bad_table_gets_a_sentence_and_keeps_its_players():
    app = add(opened("home"), "Ann")
    assert "at least two" in errors(press(app, "Start"))
    assert "cannot be empty" in errors(add(app, " "))
    assert "Ann is at the table already" in errors(add(app, " ANN "))
    for name in "BCDEFGH":
        add(app, name)
    assert "too many" in errors(press(app, "Start"))
    assert len(app.session_state["seated"]) == 8


def test_a_home_that_cannot_be_written_is_named_and_the_names_stay(home):
    home.write_text("a file, not a folder")
    app = press(add(add(opened("home"), "Ann"), "Bo"), "Start")
    assert f"Cannot write to the home folder {home}" in errors(app)
    assert app.session_state["seated"] == ["Ann", "Bo"]


def test_a_set_up_that_was_never_played_is_not_offered_twice(games):
    for players in (PAIR, PAIR, ["Cy", "Di"]):
        stored(games, duet.Game.new(players))
    assert sum("Resume" in button.label for button in opened("home").button) == 2
