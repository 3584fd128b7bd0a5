import json
import re
from datetime import date, datetime, time

import pytest
from app_testing import errors, opened, press, widget
from copies import undo_latest
from playing import party_game, won_duet

from engine import history
from engine.sheets.dates import day_of
from engine.storage import changes, edits, renames, store
from engine.storage.recorded_game import first_values
from engine.storage.untracked_games import Seat, UntrackedGame

THEN = datetime(2024, 1, 13, 12)


def on_paper(home, game, *seats):
    rows = UntrackedGame("x", "log", THEN, game, list(seats)).rows()
    store.write(home, [changes.Change("imported", {rows[0]["game_id"]: first_values(rows)})])
    return rows[0]["game_id"]


def seat(app, *players):
    for player in players:
        widget(app.text_input, "Another player").set_value(player).run()


def choose(app, label, value):
    return widget(app.button_group, label).set_value(value).run()


def cards(app, key="listed"):
    """The HTML of the scorecards under that key."""
    (part,) = [part for part in app.get("bidi_component") if part.proto.id.endswith(key)]
    return json.loads(part.proto.json)["html"]


def listed(app):
    return re.findall(r'href="mend\?game=([^"]+)"', cards(app))


def edit_listed(place=0):
    return opened("mend", game=listed(opened("mend"))[place])


def test_a_game_is_added_corrected_deleted_and_brought_back(home):
    app = opened("mend")
    assert "at least two" in errors(press(app, "Add to the history"))
    seat(app, "Ann", "Bo")
    assert "Choose the shared pile" in errors(press(app, "Add to the history"))
    assert "7" not in widget(app.button_group, "Shared pile").options
    choose(app, "Shared pile", "8")
    widget(app.date_input, "Date").set_value(date(2162, 1, 1))
    assert "has not come yet" in errors(press(app, "Add to the history"))
    widget(app.date_input, "Date").set_value(THEN.date())
    press(app, "Add to the history")
    assert "Choose the shared pile" in errors(press(app, "Add to the history"))
    assert history.load(home)["tier"].tolist() == ["RARE ACHIEVEMENT"] * 2

    app = edit_listed()
    press(choose(app, "Shared pile", "12"), "Save")
    assert history.load(home)["score"].tolist() == [12, 12]
    press(edit_listed(), "Delete this game")
    assert history.load(home).empty
    app = opened("mend", task="changes")
    deleted, corrected, _added = (cards(app, made) for made in history.changes(home)["change_id"])
    assert re.search("(?s)Before.*>8<.*After.*>12<", corrected)
    assert ">12<" in deleted
    press(app, "Undo")
    assert history.load(home)["score"].tolist() == [12, 12]
    press(app, "Redo")
    assert history.load(home).empty


def test_adding_remembers_the_game_and_the_table(home):
    app = choose(opened("mend"), "Game", "duet")
    seat(app, "Ann", "Bo")
    for result in ("won", "lost"):
        press(choose(app, "Result", result), "Add to the history")
    assert history.load(home)[["game", "won"]].values.tolist()[::2] == [
        ["duet", True],
        ["duet", False],
    ]
    assert widget(opened("mend", task="add").button_group, "Game").value == "duet"


@pytest.mark.parametrize("button", ["Save", "Delete this game"])
@pytest.mark.parametrize("piles", [(7, 3, 4), (6, 4, 2)])
def test_of_two_games_that_look_alike_the_chosen_one_changes(home, button, piles):
    for number, scores in enumerate([(6, 4, 2), piles]):
        seats = [Seat(n, s, n == "Ann") for n, s in zip(["Ann", "Bo", "Cy"], scores, strict=True)]
        edits.enter(home, UntrackedGame(str(number), "entered", THEN, "two_words", seats))
    before = history.load(home)
    app = edit_listed()
    widget(app.number_input, "Bo").set_value(7)
    widget(app.number_input, "Ann").set_value(5)
    widget(app.number_input, "Cy").set_value(4)
    press(app, button)
    after = history.load(home)
    assert after[:3].equals(before[:3])
    assert after["won"].tolist()[3:] == ([False, True, False] if button == "Save" else [])


@pytest.mark.parametrize("play", [won_duet, party_game])
def test_saving_a_game_uncorrected_changes_nothing(games, home, play):
    game_id = play(games)
    before = (home / "history.csv").read_bytes()
    assert "Nothing" in press(opened("mend", game=game_id), "Save").success[0].value
    assert ((home / "history.csv").read_bytes(), len(history.changes(home))) == (before, 0)


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("two_words", [Seat("", 8), Seat("", 8)]),
        ("two_words", [Seat("Ann", 7), Seat("", 7)]),
        ("two_words", [Seat("Ann", 3, False), Seat("Bo", 4, False), Seat("", 9, True)]),
        ("two_words", [Seat("Ann", 5, False), Seat("Bo", 5, True), Seat("Cy", 2, False)]),
        ("two_words", [Seat("Ann", None, True), Seat("Bo"), Seat("Cy")]),
        ("two_words", [Seat("")] * 4),
        ("two_words", [Seat("Ann", 4, True)]),
        ("duet", [Seat("", 12, True)]),
        ("duet", [Seat("Ann", 120, False), Seat("Bo", 120, False)]),
    ],
)
def test_a_note_on_an_imported_game_changes_only_the_note(home, game, seats):
    app = opened("mend", game=on_paper(home, game, *seats))
    before = history.load(home)
    widget(app.text_input, "Note").set_value("close")
    assert not errors(press(app, "Save"))
    assert "close" in cards(opened("mend", task="changes"), history.changes(home)["change_id"][0])
    assert history.load(home).equals(before.assign(note="close"))


def test_naming_one_of_a_head_count_keeps_the_result(home):
    app = opened("mend", game=on_paper(home, "two_words", Seat("", 8), Seat("", 8)))
    seat(app, "Ann")
    press(app, "Save")
    assert history.load(home)[["player", "score", "won", "mode"]].values.tolist() == [
        ["Ann", 8, True, "cooperative"]
    ]


def test_a_duet_corrected_to_lost_has_no_score(games, home):
    press(choose(opened("mend", game=won_duet(games)), "Result", "lost"), "Save")
    after = history.load(home)
    assert (after["score"].isna().all(), after["ending"][0], after["turns"][0]) == (True, "", 9)


def test_a_player_is_merged_and_parted_again(games, home):
    won_duet(games, ["Annie", "Bo"]), won_duet(games)
    app = opened("mend", task="rename", player="Annie")
    widget(app.text_input, "New name").set_value("ann").run()
    press(app, "Merge")
    assert history.load(home)["player"].tolist() == ["Ann", "Bo"] * 2
    press(opened("mend", task="changes"), "Undo")
    assert history.load(home)["player"].tolist() == ["Annie", "Bo", "Ann", "Bo"]


def test_an_imports_skipped_rows_can_be_found_afterwards(home):
    log = home.with_name("log.csv")
    log.write_text("Date,Game,Players\n2024-01-13,Duet,Ann+Bo\n,Duet,Ann+Bo\n")
    history.import_file(log, home)
    app = opened("mend", task="changes")
    app.session_state[f"skipped-{history.changes(home)['change_id'][0]}"] = True
    assert app.run().text[-1].value == "Row 3: It has no date."


def note_elsewhere(game_id, note):
    app = opened("mend", game=game_id)
    widget(app.text_input, "Note").set_value(note)
    press(app, "Save")


def test_a_correction_outlasts_edits_on_another_screen(games, home):
    ours, other = won_duet(games), won_duet(games)
    app = choose(opened("mend", game=ours), "Result", "lost")
    edits.delete(home, other)
    note_elsewhere(ours, "theirs")
    press(app, "Save")
    assert history.load(home)[["won", "note"]].values.tolist() == [[False, "theirs"]] * 2


def test_two_screens_that_change_the_same_thing_are_told(games, home):
    app = opened("mend", game=(game_id := won_duet(games)))
    widget(app.text_input, "Note").set_value("ours").run()
    note_elsewhere(game_id, "theirs")
    assert "Another screen" in errors(press(app, "Save"))
    assert history.load(home)["note"][0] == "theirs"
    press(app, "Save")
    assert history.load(home)["note"][0] == "ours"


def test_a_note_typed_during_a_rename_keeps_the_new_name(games, home):
    app = opened("mend", game=won_duet(games))
    widget(app.text_input, "Note").set_value("close").run()
    renames.rename(home, "Ann", "Anna")
    press(app, "Save")
    assert history.load(home)[["player", "note"]].values.tolist()[0] == ["Anna", "close"]


def test_a_form_with_nothing_typed_follows_the_game(games, home):
    app = opened("mend", game=(game_id := won_duet(games)))
    note_elsewhere(game_id, "theirs")
    assert widget(app.run().text_input, "Note").value == "theirs"
    undo_latest(home)
    assert widget(app.run().text_input, "Note").value == ""


def test_a_game_after_midnight_has_the_date_of_its_evening(home):
    app = choose(opened("mend"), "Game", "duet")
    seat(app, "Ann", "Bo")
    widget(app.date_input, "Date").set_value(THEN.date())
    widget(app.time_input, "Time").set_value(time(0, 30))
    press(choose(app, "Result", "won"), "Add to the history")
    assert day_of(history.load(home)["played_at"][0]) == THEN.date()
    assert re.search("(?s)13 Jan 2024.*00:30", cards(opened("mend")))
    app = edit_listed()
    assert widget(app.date_input, "Date").value == THEN.date()
    assert "Nothing" in press(app, "Save").success[0].value


def test_a_game_is_found_by_its_date_in_any_usual_spelling(home):
    for day in (datetime(2024, 1, 14, 0, 30), datetime(2024, 1, 1, 20), datetime(2013, 3, 14, 20)):
        edits.enter(home, UntrackedGame("", "entered", day, "duet", [Seat("Ann"), Seat("Bo")]))
    app = opened("mend")

    def found(words):
        widget(app.text_input, "Find a game").set_value(words).run()
        return [game_id[:10] for game_id in listed(app)]

    spellings = ["13 Jan 2024,", "january 13", "13.01.2024", "13/1/24", "1/13/2024", "2024-01-13"]
    for words in [*spellings, "ann duet 13", "00:30"]:
        assert found(words) == ["2024-01-14"], words
    assert (found("1 Jan"), found("14 Jan"), len(found("2024-01"))) == (["2024-01-01"], [], 2)
