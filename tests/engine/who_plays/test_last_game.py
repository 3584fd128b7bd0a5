from playing import party_game, stored

from engine import duet
from engine.play.journal import Abandon
from engine.who_plays import last_game

HEADER = "game_id,played_at,game,player,side\n"


def found(games):
    return next(
        iter(last_game.find_last_games(games, games.settle_and_list_running()[0]).values()), None
    )


def write_history(home, text):
    home.mkdir(exist_ok=True)
    (home / "history.csv").write_text(text, encoding="utf-8")


def test_a_new_or_damaged_home_has_no_last_game(games, home):
    assert found(games) is None
    write_history(home, "not,a\nhistory,file\n")
    assert found(games) is None


def test_the_latest_date_counts_wherever_it_stands_unless_it_is_yet_to_come(games, home):
    rows = [
        *(f"old{n},2020-01-01,duet,Old {side},{side}" for n in range(900) for side in (1, 2)),
        "late,2021-05-02,duet,Bo,2",
        "late,2021-05-02,duet,Ann,1",
        "early,2021-05-01,duet,Cy,1",
        "typo,2199-01-01,duet,Di,1",
        "torn,someday,duet,Ed,1",
    ]
    write_history(home, HEADER + "\n".join(rows))
    assert found(games) == last_game.LastGame("late", None, [["Ann"], ["Bo"]])


def test_a_game_counts_whether_it_is_finished_running_or_abandoned(games):
    finished = party_game(games)
    assert (found(games).id, found(games).recorded_sides) == (finished, [["Ann", "Bo", "Cy"]])
    running = stored(games, duet.Game.new(["Di", "Ed"]))
    assert found(games).id == running
    games.play(running, Abandon())
    assert found(games).game.players == ("Di", "Ed")
