"""Forms and refusals, through Streamlit's AppTest. tests/browser plays the games."""

import subprocess
import sys

import pytest
from playing import PAIR, party_game, stored, won_duet
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from engine import duet, history
from scripts.rig import ROOT


@pytest.fixture(autouse=True)
def entry_point_first(monkeypatch):
    """The server always goes through main(). AppTest would run a script in pages/ alone."""
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)


def opened(page, **query):
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=30).run()
    app.query_params.update(query)
    return app.switch_page(f"pages/{page}.py").run()


def press(app, label):
    return next(button for button in app.button if label in button.label).click().run()


def widget(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def errors(app):
    assert not app.exception
    return " ".join(error.value.replace("\\", "") for error in app.error)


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


@pytest.mark.parametrize(
    "page", ["play", "watch", "clue", "words", "keys", "story", "rules", "campaign"]
)
def test_an_unknown_game_in_the_address_is_named(page):
    assert "no game with the id “nothing”" in errors(opened(page, game="nothing"))


def test_an_empty_history_offers_marked_samples_and_stores_none(home):
    app = opened("history")
    app.toggle(key="samples").set_value(True).run()
    assert "Sample games" in app.warning[0].value
    assert "A sample game" in press(app, "Duet").warning[0].value
    assert history.load(home).empty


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
    press(app, "Restore")
    assert history.load(home)["score"].tolist() == [12, 12]


@pytest.mark.parametrize("play", [won_duet, party_game])
def test_saving_a_game_uncorrected_changes_nothing(games, home, play):
    game_id = play(games)
    before = history.load(home)
    assert "Corrected" in press(opened("mend", game=game_id), "Save").success[0].value
    assert history.load(home).equals(before)


def test_pages_that_do_not_chart_import_neither_pandas_nor_altair(games):
    won_duet(games, mission="Prague")
    script = f"""
import sys
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest
PagesManager.is_pages_directory_enabled = False
app = AppTest.from_file("streamlit_app.py", default_timeout=30).run()
for page in ("play", "watch", "clue", "words", "keys", "rules", "devices", "campaign"):
    app.query_params["game"] = "{won_duet(games)}"
    assert not app.switch_page(f"pages/{{page}}.py").run().exception and not app.error, page
print(sorted({{"pandas", "altair"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_a_set_up_that_was_never_played_is_not_offered_twice(games):
    for players in (PAIR, PAIR, ["Cy", "Di"]):
        stored(games, duet.Game.new(players))
    assert sum("Resume" in button.label for button in opened("home").button) == 2
