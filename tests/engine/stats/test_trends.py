"""Trends and a story's chart. Every expected figure comes from the games written here."""

import json
import random
from itertools import pairwise

import pandas as pd
import pytest
from playing import stored

from engine import charts, duet, history, stats, two_words
from engine.charts import duet_story_chart, races, trend_charts, two_words_story_chart
from engine.charts.chart_data import colouring_for
from engine.duet import Agent, Bystander, Stop
from engine.duet import story as duet_story
from engine.evenings import from_record, seasons
from engine.play.games import summarize_rows
from engine.record import game_wording
from engine.stats.grouping import rows_by_game
from engine.storage import store
from engine.text import catalogue
from engine.two_words import Guessed, Joined, Missed
from engine.two_words import story as two_words_story
from scripts import scenes

PLAYERS = {"A": "Ann", "B": "Bo", "C": "Cy"}


def loaded(home, rows, columns="won"):
    home.mkdir(exist_ok=True)
    (home / "history.csv").write_text(f"game_id,played_at,game,player,{columns}\n" + "".join(rows))
    return history.load(home)


def contests(evenings, players=PLAYERS):
    """One evening a month of 2024. "AAB" is an evening in which Ann wins twice and Bo once."""
    return [
        f"{month}-{n},2024-{month:02}-05 20:{n:02},two_words,{name},{letter == winner}\n"
        for month, winners in enumerate(evenings.split(), 1)
        for n, winner in enumerate(winners)
        for letter, name in players.items()
    ]


def duets(results, pair=("Ann", "Bo")):
    """One game a week. "yn" is a win and then a loss."""
    days = pd.date_range("2024-01-05", periods=len(results), freq="7D")
    return [
        f"{pair[1]}{day:%j},{day:%Y-%m-%d} 20:00,duet,{name},{won}\n"
        for day, won in zip(days, results, strict=True)
        for name in pair
    ]


def caption(chart):
    return " ".join(chart.title["subtitle"])


def captions(games, is_over=False):
    """Each caption by its question, and the headline under the empty one."""
    trends = trend_charts.build_trends(games, colouring_for(games), is_over=is_over)
    assert all(chart.to_dict() for chart in trends.charts)
    return {"": trends.headline} | {chart.title["text"]: caption(chart) for chart in trends.charts}


@pytest.mark.parametrize(
    ("evenings", "answer"),
    [
        ("A A B", "Ann has led from the start."),
        ("A A B BB B B", "Ann led until April, and Bo has led since."),
        ("A BB", "Ann led until 5 February, and Bo has led since."),
        ("A A B B C", "Ann and Bo have shared the lead since April."),
        ("A B B C C", "Bo and Cy have shared the lead since 5 May."),
        ("A B B B B", "Bo has led alone since March."),
        ("A BB CCC C C", "Cy has led since March. The lead changed hands twice."),
        ("A BB CCC A A", "Ann has led since April. The lead changed hands 3 times."),
    ],
)
def test_who_led_when(home, evenings, answer):
    assert captions(loaded(home, contests(evenings)))["Who led when?"] == answer


@pytest.mark.parametrize(
    ("evenings", "headline", "margin"),
    [
        ("A A A B", "Ann leads, with 3 evenings won.", "Ann is 2 evenings ahead of Bo."),
        ("A A", "Ann leads, with 2 evenings won.", "Only Ann has won an evening."),
        (
            "A BB",
            "Bo leads, with 1 evening won.",
            "Bo and Ann are level, but Bo has won more games.",
        ),
        (
            "A B",
            "Ann and Bo share the lead, with 1 evening won each.",
            "Ann and Bo are level, on evenings and on games won.",
        ),
        # Bo has won most games, but evenings come first.
        ("A A BBBB", "Ann leads, with 2 evenings won.", "Ann is 1 evening ahead of Bo."),
    ],
)
def test_who_leads_and_by_how_much(home, evenings, headline, margin):
    found = captions(loaded(home, contests(evenings)))
    assert (found[""], found["Who has won the most evenings?"]) == (headline, margin)


def test_the_race_ends_in_the_standings_of_all_time(home):
    scenes.fill_history(home, 60)
    table = seasons.build_season(
        list(from_record.results_by_evening(store.read(home)).values())
    ).standings
    standings = stats.standings_over_time(history.load(home))
    last = standings[standings["evening"] == standings["evening"].max()]
    assert sorted(last[["player", "evenings_won", "wins", "leads"]].values.tolist()) == sorted(
        [line.player, line.evenings_won, line.wins, line.place == 1] for line in table
    )


@pytest.mark.parametrize(
    ("evenings", "headline"),
    [
        ("A A B", "Ann came first, with 2 evenings won."),
        ("A B", "Ann and Bo shared first place, with 1 evening won each."),
    ],
)
def test_nobody_still_leads_a_period_that_is_over(home, evenings, headline):
    games = loaded(home, contests(evenings))
    assert trend_charts.build_trends(games, colouring_for(games), is_over=True).headline == headline


@pytest.mark.parametrize(
    ("evenings", "answer"),
    [
        ("A A B", "Ann led from start to finish."),
        ("A A B BB B B", "Bo led alone from April to the end."),
        ("A A B B C", "Ann and Bo shared the lead from April to the end."),
    ],
)
def test_a_period_that_is_over_is_told_in_the_past(home, evenings, answer):
    found = captions(loaded(home, contests(evenings)), is_over=True)
    assert found["Who led when?"] == answer
    assert "Who finished in form?" in found


def test_one_players_view_has_their_own_team_and_everybodys_standings(home):
    games = loaded(home, contests("A A B") + duets("yyyyyyy") + duets("nnnyyy", ("Cy", "Di")))
    trends = trend_charts.build_trends(games, colouring_for(games), player="Di")
    assert trends.headline == "Ann leads, with 2 evenings won."
    assert trends.charts[-1].title["text"] == "Are Cy & Di getting better at Duet?"


def test_a_spell_in_the_lead_lasts_until_the_next(home):
    spells = stats.leads(loaded(home, contests("A A B B B")))
    assert spells.astype({"since": str, "until": str}).values.tolist() == [
        ["Ann", "2024-01-05", "2024-04-05", 3, False],
        ["Ann", "2024-04-05", "2024-05-05", 1, True],
        ["Bo", "2024-04-05", "2024-05-05", 1, True],
        ["Bo", "2024-05-05", "2024-05-05", 1, False],
    ]


def test_form_is_of_the_last_ten_games_of_those_who_still_play(home):
    guest = [f"g,2023-12-01,two_words,{name},{name == 'Di'}\n" for name in ("Ann", "Bo", "Di")]
    games = loaded(home, guest + contests("AAAAA B B B A B B C B B A"))
    form = stats.form(games)
    assert set(form["player"]) == {"Ann", "Bo", "Cy"}
    assert form.query("player == 'Ann' and won")["games_ago"].tolist() == [6, 0]
    assert captions(games)["Who is in form?"].startswith("Bo won 7 of their last 10 games.")


@pytest.mark.parametrize(
    ("results", "answer"),
    [
        ("nnnnnyyyyy", "It looks that way: 0 wins in the first 5 games, and 5 in the last 5."),
        ("yyyyynnnnn", "Quite the opposite: 5 wins in the first 5 games, and 0 in the last 5."),
        ("nynnynyyyny", "Hard to say: 2 wins in the first 5 games, and 4 in the last 5."),
        ("yyyyyy", "Hard to say: 3 wins in the first 3 games, and 3 in the last 3."),
        ("nyy", "Won 2 of 3 games. It is too soon to tell."),
    ],
)
def test_a_pair_is_getting_better_only_if_luck_would_not_explain_it(home, results, answer):
    assert captions(loaded(home, duets(results)))["Are Ann & Bo getting better at Duet?"] == answer


def test_luck_alone_seldom_makes_a_trend():
    chance = random.Random(1)
    tries = [pd.Series([float(chance.random() < 0.5) for _ in range(30)]) for _ in range(400)]
    assert 5 <= sum(stats.trends.compare_halves(results).is_clear for results in tries) <= 32


def test_other_pairs_games_do_not_count_for_the_busiest_pair(home):
    found = captions(loaded(home, duets("nnnyyy") + duets("yyn", ("Ann", "Cy"))))
    assert found[""] == "Together you have won 5 of 9 games."
    assert "0 wins in the first 3 games, and 3" in found["Are Ann & Bo getting better at Duet?"]
    assert found["Who is in form?"].startswith("Ann & Bo won 3 of their last 6 games.")


def test_a_pairs_two_words_goes_by_its_pile(home):
    rows = [
        f"{n},2024-0{n}-05,two_words,{name},yes,{pile}\n"
        for n, pile in enumerate([4, 4, 6, 10, 12, 12], 1)
        for name in ("Ann", "Bo")
    ]
    found = captions(loaded(home, rows, "won,score"))
    assert found["Are Ann & Bo getting better at Two Words?"] == (
        "It looks that way: the pile averaged 4.7 in the first 3 games, and 11.3 in the last 3."
    )


def test_one_evening_is_told_in_sentences(home):
    games = loaded(home, contests("AB"))
    assert captions(games)[""] == "Ann and Bo shared the evening of 5 January."
    assert [chart.description for chart in charts.sessions(games)] == [""]


def test_no_games_give_empty_tables(home):
    games = history.load(home)
    for figure in (stats.standings_over_time, stats.leads, stats.form, stats.team_form):
        assert figure(games).empty
    assert captions(games) == {"": ""}


def test_a_charts_data_is_a_plain_table_and_it_can_be_restyled(home):
    names = dict(zip("ABC", ["<b>", "constructor", "Max Wolfeschlegelsteinhausen"], strict=True))
    games = loaded(home, contests("A BB CCC C C", names) + duets("nyyyny"))
    race, spells, form, pair = charts.sessions(games)
    assert list(race.data) == ["evening", "player", "evenings_won"]
    assert list(pair.data) == ["period", "when", "games", "wins", "win_rate"]
    for chart in (race, spells, form):
        assert set(chart.data["player"]) == set(names.values())
    for chart in (race, spells, form, pair):
        spec = chart.properties(width=300).configure_axis(labelFontSize=9).to_dict()
        assert (spec["width"], spec["config"]["axis"]["labelFontSize"]) == (300, 9)


def test_time_is_to_scale_and_months_are_in_the_readers_language(home):
    with catalogue.using_language("ru"):
        race = charts.sessions(loaded(home, contests("A A B BB B B")))[0]
    x = race.to_dict()["encoding"]["x"]
    assert x["type"] == "temporal"
    assert "февр." in json.dumps(x, ensure_ascii=False)


def test_labels_keep_their_order_and_their_distance():
    assert races.spread_apart([9, 5, 1], gap=1) == [9, 5, 1]
    chance = random.Random(1)
    for _ in range(200):
        heights = sorted((chance.randint(0, 4) for _ in range(7)), reverse=True)
        spread = races.spread_apart(heights, gap=1)
        assert all(upper - lower >= 1 for upper, lower in pairwise(spread))
        assert spread[-1] >= 0


def states(games, game, moves):
    journal = games.open(stored(games, game, *moves))
    return [journal.start, *(step.after for step in journal.moves)]


MISSES = [Missed("Ann"), Missed("Bo"), Missed("Cy")]
ANN_AHEAD = [Guessed("Ann", "Bo"), Missed("Bo"), Guessed("Cy", "Ann")]


@pytest.mark.parametrize(
    ("moves", "answer", "piles"),
    [
        (MISSES, "Nobody guessed a quest.", "Ann: 0; Bo: 0; Cy: 0"),
        (
            ANN_AHEAD[:2],
            "Ann and Bo are level at the top, with 1 card each.",
            "Ann: 1; Bo: 1; Cy: 0",
        ),
        (ANN_AHEAD + MISSES * 2, "Ann went ahead for good on quest 3.", "Ann: 2; Bo: 1; Cy: 1"),
        (MISSES * 2 + ANN_AHEAD, "Ann went ahead on the very last quest.", "Ann: 2; Bo: 1; Cy: 1"),
        (
            [*ANN_AHEAD, Joined("Di"), Missed("Di")],
            "Ann has been ahead since quest 3.",
            "Ann: 2; Bo: 1; Cy: 1; Di: 0",
        ),
    ],
)
def test_the_story_of_a_contest(games, moves, answer, piles):
    played = states(games, two_words.Game.new(["Ann", "Bo", "Cy"]), moves)
    colours = dict.fromkeys(["Ann", "Bo", "Cy", "Di"], "red")
    chart = two_words_story_chart.piles_chart(two_words_story.chapters(played), colours)
    assert chart.to_dict()
    assert (caption(chart), chart.description) == (answer, piles)


def test_the_story_of_a_shared_pile(games):
    played = states(games, two_words.Game.new(["Ann", "Bo"]), [Guessed("Ann", "Bo"), Missed("Bo")])
    chart = two_words_story_chart.piles_chart(two_words_story.chapters(played), {})
    assert caption(chart) == "We guessed 1 of 2 quests."
    assert chart.data["cards"].tolist() == [0, 2, 2]


@pytest.mark.parametrize(
    ("agents_each_turn", "answer"),
    [
        ([3, 3], "Yes, on every turn."),
        ([1, 2], "No, we were behind from the start."),
        ([1, 5], "Yes, once we had caught up on turn 2."),
        ([3, 3, 1], "Not to the end: we fell behind on turn 3."),
    ],
)
def test_the_story_of_duets_pace(games, agents_each_turn, answer):
    moves = []
    for guesser, agents in zip(["Bo", "Ann", "Bo"], agents_each_turn, strict=False):
        moves += [*[Agent(guesser)] * agents, Stop(guesser)]
    played = states(games, duet.Game.new(["Ann", "Bo"], 5), moves)
    chart = duet_story_chart.pace_chart(duet_story.chapters(played), 5)
    assert caption(chart) == f"{answer} We needed 3 agents for each token."


def test_duets_pace_runs_along_tokens(games):
    # With no mistakes in the bank, the bystander costs two tokens.
    played = states(games, duet.Game.new(["Ann", "Bo"], 5, 0), [Agent("Bo"), Bystander("Bo")])
    chart = duet_story_chart.pace_chart(duet_story.chapters(played), 5)
    assert chart.to_dict()
    assert chart.data.values.tolist() == [
        [0, 0, "Found"],
        [2, 1, "Found"],
        [0, 0, "Needed"],
        [5, 15, "Needed"],
    ]


def test_a_game_with_a_citys_bank_counts_for_that_city(home):
    missions = ["Prague,9,9", ",9,9", "Moscow,8,8", ",8,8", ",11,2", ",10,10"]
    rows = [
        f"{n},2024-01-05,duet,{name},no,{mission}\n"
        for n, mission in enumerate(missions)
        for name in ("Ann", "Bo")
    ]
    found = stats.duet_by_mission(loaded(home, rows, "won,mission,turns,mistakes"))
    assert dict(zip(found["mission"], found["games"], strict=True)) == {
        "Prague": 2,
        "Moscow": 2,
        "Berlin": 1,
        "10–10": 1,
    }


def test_a_result_has_the_same_words_everywhere():
    games = history.sample()
    in_the_table = stats.games(games).set_index("game_id")["result"]
    for game_id, rows in rows_by_game(games).items():
        assert in_the_table[game_id] == game_wording.describe_result(rows)
        assert in_the_table[game_id].startswith(summarize_rows(rows).headline)
