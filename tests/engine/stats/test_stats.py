"""Every expected figure here was worked out from the rows below, not from the code."""

from datetime import date

import pytest

from engine import charts, history, stats

TWO_WORDS = """\
game_id,played_at,game,player,score,won,set_points,guess_points,guesser_1,guesser_2,guesser_3
a,2024-01-05 20:00,two_words,Ann,4,yes,3,1,Bo,Bo,Cy
a,2024-01-05 20:00,two_words,Bo,3,no,1,2,Ann,,
a,2024-01-05 20:00,two_words,Cy,1,no,0,1,,,
b,2024-01-06 01:00,two_words,Ann,2,yes,1,1,,Bo,
b,2024-01-06 01:00,two_words,Bo,2,yes,1,1,,,Ann
b,2024-01-06 01:00,two_words,Cy,0,no,0,0,,,
c,2024-01-06 20:00,two_words,Ann,1,no
c,2024-01-06 20:00,two_words,Bo,5,yes
c,2024-01-06 20:00,two_words,Di,2,no
d,2024-01-06 21:00,two_words,Ann,12,yes
d,2024-01-06 21:00,two_words,Cy,12,yes
e,2024-01-06 22:00,two_words,Ann,2,no
e,2024-01-06 22:00,two_words,Di,2,no
"""
DUET = """\
game_id,played_at,game,player,score,won,mission,turns,mistakes,\
turns_played,tokens_left,agents,sudden_death_agents,ending
f,2024-02-01,duet,Ann,9,yes,Prague,9,9,7,2,15,,all_agents
f,2024-02-01,duet,Bo,9,yes,Prague,9,9,7,2,15,,all_agents
g,2024-02-02,duet,Bo,3,yes,,9,9,9,0,15,2,all_agents
g,2024-02-02,duet,Ann,3,yes,,9,9,9,0,15,2,all_agents
h,2024-02-02 20:00,duet,Ann,,no,Prague,9,9,9,0,14,1,sudden_death_miss
h,2024-02-02 20:00,duet,Cy,,no,Prague,9,9,9,0,14,1,sudden_death_miss
i,2024-02-03,duet,
"""


@pytest.fixture
def played(tmp_path, home):
    for text in (TWO_WORDS, DUET):
        (tmp_path / "file.csv").write_text(text)
        history.import_file(tmp_path / "file.csv", home)
    return history.load(home)


def cells(found, *columns):
    return found[list(columns)].values.tolist()


def test_standings_count_shared_wins_and_no_cooperative_game(played):
    assert cells(stats.standings(played), "player", "games", "wins", "shared_wins") == [
        ["Ann", 3, 2, 1],
        ["Bo", 3, 2, 1],
        ["Cy", 2, 0, 0],
        ["Di", 1, 0, 0],
    ]


def test_points_rest_on_tracked_games(played):
    assert stats.points(played).values.tolist() == [
        ["Ann", 2, 2, 1],
        ["Bo", 2, 1, 1.5],
        ["Cy", 2, 0, 0.5],
    ]


def test_strength_by_level(played):
    assert stats.level_strength(played)["cards"].tolist() == [1, 1, 1, 1, 1, 0.5, 0, 0, 0.5]


def test_who_guesses_whom(played):
    found = stats.who_guesses_whom(played).set_index(["setter", "guesser"])
    assert found["guessed"].to_dict() == {
        ("Ann", "Bo"): 3, ("Ann", "Cy"): 1, ("Bo", "Ann"): 2,
        ("Bo", "Cy"): 0, ("Cy", "Ann"): 0, ("Cy", "Bo"): 0,
    }  # fmt: skip
    assert found["share"]["Ann", "Bo"] == 0.5


def test_cooperative_scores_and_tiers(played):
    assert stats.cooperative_scores(played)["score"].tolist() == [12, 2]
    assert stats.tiers(played)["games"].tolist() == [1, 0, 0, 1]


def test_an_evening_runs_past_midnight(played):
    assert cells(stats.evenings(played), "games", "players")[-2:] == [
        [3, "Ann, Bo, Di & Cy"],
        [2, "Ann, Bo & Cy"],
    ]
    days = stats.calendar(played).set_index("day")["games"]
    assert (days["2024-01-05"], days["2024-01-07"], days.sum()) == (2, 0, 9)


def test_results_over_time(played):
    totals = stats.results_over_time(played).groupby("result")["games"].sum().to_dict()
    assert totals == {"Competitive": 3, "Won together": 3, "Lost together": 2, "Unknown": 1}


def test_filters_keep_whole_games(played):
    def ids(**filters):
        return "".join(stats.select(played, **filters)["game_id"])

    assert ids(player="Di") == "cccee"
    assert ids(game="two_words", mode="cooperative") == "ddee"
    assert ids(since=date(2024, 1, 5), until=date(2024, 1, 5)) == "aaabbb"


def test_duet_figures_leave_out_unknown_results(played):
    assert cells(stats.duet_over_time(played), "games", "win_rate") == [[1, 1], [2, 0.5]]
    assert set(stats.duet_endings(played)["ending"]) == {
        "Won",
        "Won in sudden death",
        "Missed in sudden death",
    }
    assert stats.agents_per_turn(played)["per_turn"].tolist() == pytest.approx([15 / 7, 26 / 18])
    assert stats.tokens_left(played).values.tolist() == [[0, 1], [2, 1]]
    assert cells(stats.sudden_death(played), "to_find", "games", "wins") == [[2, 2, 1]]
    assert cells(stats.duet_by_mission(played), "mission", "games", "wins") == [["Prague", 3, 2]]
    assert cells(stats.duet_by_pair(played), "pair", "games", "wins") == [
        ["Ann & Bo", 2, 2],
        ["Ann & Cy", 1, 0],
    ]


def test_a_players_page(played):
    assert cells(
        stats.records(played, "Ann"), "kind", "wins", "best_score", "streak", "longest_streak"
    ) == [
        ["Two Words", 2, 4, 0, 2],
        ["Two Words for two", 1, 12, 0, 1],
        ["Duet", 2, 9, 0, 2],
    ]
    assert cells(stats.partners(played, "Ann"), "partner", "games", "wins") == [
        ["Bo", 2, 2],
        ["Cy", 2, 1],
        ["Di", 1, 0],
    ]
    assert stats.rivals(played, "Ann").values.tolist()[0] == ["Bo", 3, 1, 1, 1]


def all_charts(games, player):
    return [
        *charts.sessions(games),
        *charts.two_words(games),
        *charts.duet(games),
        *charts.player(games, player),
    ]


def test_every_chart_is_valid_and_asks_a_question(played):
    for games, player in ((played, "Ann"), (history.sample(), "Wren")):
        titles = [chart.to_dict()["title"]["text"] for chart in all_charts(games, player)]
        assert len(titles) >= 10
        assert all(title.endswith("?") for title in titles)


def test_any_single_game_and_none_can_be_charted(played):
    assert all_charts(played.iloc[:0], "Ann") == []
    for _, game in played.groupby("game_id"):
        drawn = [chart.to_dict(validate=False) for chart in all_charts(game, "Ann")]
        assert bool(drawn) == game["won"].notna().any()


def test_a_ranking_takes_three_games_as_enough_and_two_as_too_few(home):
    results_by_partner = {"Bo": "yy", "Cy": "ynn", "Di": "nnnn"}
    rows = [
        f"{partner}{day},2024-01-0{day},duet,{player},{won}\n"
        for partner, results in results_by_partner.items()
        for day, won in enumerate(results, 1)
        for player in ("Ann", partner)
    ]
    home.mkdir()
    (home / "history.csv").write_text("game_id,played_at,game,player,won\n" + "".join(rows))
    games = history.load(home)
    assert stats.duet_by_pair(games)["pair"].tolist() == ["Ann & Cy", "Ann & Di", "Ann & Bo"]
    assert stats.partners(games, "Ann")["partner"].tolist() == ["Cy", "Di", "Bo"]
