"""Recent changes says what changed, and every screen gives a game the date of its evening."""

from dataclasses import replace
from datetime import datetime

import pytest
from at_the_table import Device
from copies import correct
from playing import stored, won_duet

from engine import duet
from engine.editing import edits, renames
from engine.errors import IllegalMove
from engine.play.journal import Star
from engine.record.result_rows import Seat, UntrackedGame
from engine.storage import store
from ui.table.setup import resuming

SMALL_HOURS = datetime(2024, 1, 14, 2, 16)


def entered(home, players=("Ann", "Bo"), fingerprint="one"):
    seats = [Seat(name, won=True, side=1 + place % 2) for place, name in enumerate(players)]
    play = UntrackedGame(fingerprint, "entered", SMALL_HOURS, "duet", seats, mission="Prague")
    return edits.enter(home, play)


def newest_change():
    """The first entry of Recent changes, as a device that shows nothing else."""
    device = Device("edit?task=changes")
    device.html = device.html.split('<section class="panel change">')[1]
    return device


def cards_on(device):
    return device.html.count('class="scorecard')


def test_a_game_of_the_small_hours_has_its_evening_s_date_everywhere(home):
    game_id = entered(home)
    screens = [Device(a) for a in ("history", "edit?task=changes", f"story?game={game_id}")]
    campaign = Device("campaign")
    campaign.tap("one-off", name="city", value="Prague")
    for device in [*screens, campaign]:
        assert "13 Jan" in device.text and "14 Jan" not in device.text
    with pytest.raises(IllegalMove, match="on 13 Jan 2024,"):
        renames.rename(home, "Ann", "Bo")


@pytest.mark.parametrize(("hour", "shown"), [(5, "23:30"), (7, "13 Jan 23:30")])
def test_a_game_to_resume_is_tonight_s_until_six(games, home, monkeypatch, hour, shown):
    journal = games.open(stored(games, duet.Game.new(["Ann", "Bo"])))
    journal = replace(journal, started_at=datetime(2024, 1, 13, 23, 30).astimezone())
    monkeypatch.setattr(resuming, "now", lambda: datetime(2024, 1, 14, hour).astimezone())
    assert resuming.resume_buttons(home, [journal])[0].last_played == shown


def test_a_star_is_said_in_words_over_one_card(games):
    moves = [duet.Clue("Ann", "sea", 2), duet.Agent("Bo"), duet.Stop("Bo")]
    moves += [duet.Clue("Bo", "<b>", 1), duet.Assassin("Ann")]
    game_id = stored(games, duet.Game.new(["Ann", "Bo"]), *moves, Star(0, "sea 2"))
    change = newest_change()
    assert "The best clue is now “sea 2” (Ann)." in change.text
    assert cards_on(change) == 1 and "Before" not in change.text
    games.play(game_id, Star(1, "<b> 1"))
    assert "now “<b> 1” (Bo). The star is taken off “sea 2” (Ann)." in newest_change().text
    games.play(game_id, Star())
    assert "The star is taken off “<b> 1” (Bo)." in newest_change().text


def test_other_sides_and_another_campaign_are_said_in_words(home):
    game_id = entered(home, ("Ann", "Bo", "Cy"))
    play = edits.read_editable_game(home, game_id)
    seats = [replace(seat, side=side) for seat, side in zip(play.seats, (1, 2, 2), strict=True)]
    edits.correct(home, game_id, replace(play, seats=seats))
    assert "The sides are now Ann | Bo & Cy." in newest_change().text
    edits.correct(
        home, game_id, replace(edits.read_editable_game(home, game_id), founders=["Ann", "Bo"])
    )
    assert "It now counts for the campaign of Ann & Bo." in newest_change().text
    assert cards_on(newest_change()) == 1


def test_a_spreadsheet_s_own_column_is_said_in_words_for_each_game(home):
    for fingerprint in ("one", "two"):
        entered(home, fingerprint=fingerprint)
    header, *rows = (home / "history.csv").read_text(encoding="utf-8-sig").splitlines()
    lines = [f"{header},Snack", *(f"{row},figs" for row in rows)]
    (home / "history.csv").write_text("\n".join(lines), encoding="utf-8")
    store.catch_up(home)
    assert Device("edit?task=changes").text.count("“Snack” now says figs.") == 2


def test_what_the_cards_show_is_not_said_again(games, home):
    correct(home, won_duet(games), note="A loud night")
    change = newest_change()
    assert cards_on(change) == 2 and "Before" in change.text and "After" in change.text
    assert 'class="unseen"' not in change.html
