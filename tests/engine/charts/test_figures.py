"""What the charts and a game's story say. Expected figures come from the moves written here."""

import pytest
from playing import party_game, stored, won_duet
from sizes import sized

from engine import charts, duet, history, stats, two_words
from engine.charts.duet_headline import duet_headline
from engine.charts.two_words_headline import two_words_headline
from engine.duet import Agent, Assassin, Bystander, InvalidClue, Stop
from engine.duet import story as duet_story
from engine.text import catalogue
from engine.two_words import Guessed, Joined, Left, Missed
from engine.two_words import story as two_words_story

# Cy plays level 1 and goes home. Di comes for level 3. The piles end Ann 5, Bo 3, Cy 2, Di 2.
COMING_AND_GOING = [
    *(Guessed("Ann", "Cy"), Guessed("Cy", "Ann"), Missed("Bo"), Left("Cy")),
    *(Guessed("Ann", "Bo"), Guessed("Bo", "Ann"), Joined("Di")),
    *(Guessed("Ann", "Di"), Guessed("Di", "Bo"), Missed("Bo")),
]


def loaded(home, rows):
    home.mkdir(exist_ok=True)
    (home / "history.csv").write_text(f"game_id,played_at,game,player,score,won\n{rows}")
    return history.load(home)


def all_charts(games, player="Ann"):
    sections = (charts.sessions(games), charts.two_words(games), charts.duet(games))
    return [chart for section in (*sections, charts.player(games, player)) for chart in section]


def told_by(drawn):
    """What each chart prints, or else its sentence, by its question."""
    return {chart.title["text"]: chart.description or note(chart) for chart in drawn}


def note(chart):
    return " ".join(chart.title["subtitle"])


def states(journal):
    return [journal.start, *(step.after for step in journal.moves)]


@pytest.fixture
def with_guests(games):
    return stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]), *COMING_AND_GOING)


def test_a_guest_is_measured_on_the_levels_that_they_sat_through(with_guests, home):
    played = history.load(home)
    assert stats.points(played).round(6).values.tolist() == [
        ["Ann", 1, 3, 2],
        ["Bo", 1, 1, 2],
        ["Cy", 1, 3, 3],
        ["Di", 1, 3, 3],
    ]
    strength = stats.level_strength(played)
    assert strength[strength["player"].isin(["Cy", "Di"])].values.tolist() == [
        ["Cy", "Video Games", 2, 1],
        ["Di", "Board Games", 2, 1],
    ]
    shares = stats.who_guesses_whom(played).set_index(["setter", "guesser"])["share"]
    assert shares["Ann"].to_dict() == pytest.approx({"Bo": 1 / 3, "Cy": 1, "Di": 1})
    assert ("Cy", "Di") not in shares


def test_a_guests_pile_counts_in_the_evening(with_guests, games, home):
    party_game(games, ["Bo", "Ann", "Ed"])
    assert stats.evening_standings(history.load(home)).values.tolist() == [
        [1, "Bo", 2, 1, 9],
        [2, "Ann", 2, 1, 8],
        [3, "Ed", 1, 0, 3],
        [4, "Cy", 1, 0, 2],
        [4, "Di", 1, 0, 2],
    ]


def test_a_story_has_each_go_and_who_came_and_went(with_guests, games):
    told = two_words_story.chapters(states(games.open(with_guests)))
    assert [getattr(chapter.played, "move", chapter.played) for chapter in told] == COMING_AND_GOING
    assert [chapter.level for chapter in told] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("ending", "last_rows"),
    [
        ([Agent("Bo"), Assassin("Bo")], [(4, 2, 4, 12)]),
        (
            [InvalidClue("Ann"), Agent("Bo"), Stop("Bo"), Agent("Ann")],
            [(4, 0, 5, 15), (5, 0, 5, 15)],
        ),
    ],
)
def test_duets_pace_goes_by_tokens(games, ending, last_rows):
    # With no mistakes in the bank, the bystander costs two of the five tokens.
    opening = [Agent("Bo"), Agent("Bo"), Stop("Bo"), Agent("Ann"), Bystander("Ann")]
    game_id = stored(games, duet.Game.new(["Ann", "Bo"], 5, 0), *opening, *ending)
    told = duet_story.chapters(states(games.open(game_id)))
    rows = [(c.agents, c.tokens, c.spent, c.needed) for c in told]
    assert rows == [(2, 4, 1, 3), (3, 2, 3, 9), *last_rows]


def test_charts_print_what_happened_and_rates_share_one_scale(home):
    piles = {"01": (6, 3, 1), "08": (2, 5, 1), "15": (7, 2, 2)}
    rows = [
        f"w{day},2024-01-{day},two_words,{name},{pile},{pile == max(three)}\n"
        for day, three in piles.items()
        for name, pile in zip(("Ann", "Bo", "Cy"), three, strict=True)
    ]
    for n, (partner, won) in enumerate([("Bo", "y"), ("Bo", "n"), ("Cy", "n")]):
        rows += [f"d{n},2024-01-08,duet,{name},,{won}\n" for name in ("Ann", partner)]
    rows += [f"p,2024-01-15,two_words,{name},9,y\n" for name in ("Ann", "Cy")]
    drawn = all_charts(loaded(home, "".join(rows)))
    told = told_by(drawn)
    assert told["Who wins most often?"] == "Ann 67% 2 of 3; Bo 33% 1 of 3; Cy 0% 0 of 3"
    assert told["Which pairs win?"] == "Ann & Bo 50% 1 of 2; Ann & Cy 0% 0 of 1"
    rates = [chart.to_dict() for chart in drawn if "% 0 of" in chart.description]
    assert [spec["layer"][1]["encoding"]["x"]["scale"]["domain"] for spec in rates] == [[0, 1]] * 2


def test_a_players_charts_are_of_time_and_keep_contests_apart_from_teams(home):
    rows = [
        f"{game}{day},2024-01-{day},{game},{name},,{name == 'Ann' and day in days_won}\n"
        for game, names, days_won in (
            ("two_words", ["Ann", "Bo", "Cy"], ["08"]),
            ("duet", ["Ann"], ["01"]),
        )
        for day in ("01", "08")
        for name in names
    ]
    against, together = charts.player(loaded(home, "".join(rows)), "Ann")
    assert against.title["text"] == "Is Ann beating the others more often?"
    assert against.data["wins"].tolist() == [0, 1]
    assert together.title["text"] == "Is Ann winning more often in a team?"
    assert together.data["wins"].tolist() == [1, 0]


def test_each_setter_is_shown_with_all_who_guess_them_best(with_guests, home):
    assert told_by(charts.two_words(history.load(home)))["Who guesses whose clues?"] == (
        "Cy and Di get Ann’s clues best 100%; Ann gets Cy’s clues best 100%;"
        " Bo gets Di’s clues best 100%; Ann gets Bo’s clues best 33%"
    )


def test_a_caption_reads_one_row_aloud(with_guests, home):
    assert [note(chart) for chart in charts.two_words(history.load(home))] == [
        "Ann has the only win so far.",
        "Cy takes 6.0 cards a game: 3.0 by guessing and 3.0 by setting.",
        "Ann takes 2.0 cards a game on Video Games.",
        "Cy guesses 100% of Ann’s quests.",
    ]


def test_a_guests_one_good_game_heads_no_chart(games, home):
    for _game in range(3):
        one_quest = [Guessed("Ann", "Bo"), *map(Missed, ["Bo", "Cy", *["Ann", "Bo", "Cy"] * 2])]
        stored(games, two_words.Game.new(["Ann", "Bo", "Cy"]), *one_quest)
    every_quest = [Guessed("Al", "Ed"), Guessed("Ed", "Al"), Guessed("Fay", "Al")] * 3
    stored(games, two_words.Game.new(["Al", "Ed", "Fay"]), *every_quest)
    _wins, points, levels, guessers = charts.two_words(history.load(home))
    assert points.data["player"].tolist() == ["Ann", "Bo", "Cy", "Al", "Ed", "Fay"]
    assert levels.data["player"].unique().tolist() == ["Ann", "Bo", "Cy", "Al", "Ed", "Fay"]
    assert note(points).endswith("Those with fewer than 3 games come last.")
    assert note(levels) == "Ann takes 1.0 cards a game on Video Games."
    assert note(guessers).startswith("Bo guesses 33% of Ann’s quests.")


def test_a_game_in_which_nobody_guesses_has_no_best_guesser(games, home):
    names = ["Ann", "Bo", "Cy"]
    stored(games, two_words.Game.new(names), *map(Missed, names * 3))
    guessers = charts.two_words(history.load(home))[-1]
    assert note(guessers) == "No quest has been guessed yet."
    assert guessers.description.startswith("Nobody gets Ann’s clues 0%; ")


def test_the_standard_game_is_one_bar_with_or_without_its_city(home):
    home.mkdir()
    (home / "history.csv").write_text(
        "game_id,played_at,game,player,won,mission,turns,mistakes\n"
        "a,2024-01-01,duet,Ann,y,Prague,9,9\n"
        "b,2024-01-02,duet,Ann,n,,9,9\n"
        "c,2024-01-03,duet,Ann,n,,11,11\n"
    )
    assert told_by(charts.duet(history.load(home)))["Which missions do we win?"] == (
        "Prague 50% 1 of 2; 11 turns, 11 mistakes 0% 0 of 1"
    )


def test_one_point_or_one_bar_is_a_sentence(games, home):
    won_duet(games)
    drawn = all_charts(history.load(home))
    assert not any(chart.description for chart in drawn)
    assert told_by(drawn)["How do games end?"] == "Won. That is the only game."

    for _, game in list(history.sample().groupby("game_id"))[: sized(3, in_ci=8)]:
        for chart in all_charts(game, game["player"].iloc[0]):
            assert not chart.description or ";" in chart.description


def test_a_game_at_one_in_the_morning_has_its_evenings_date_in_every_chart(home):
    rows = "".join(
        f"{game}{day},2024-03-{day} 01:00,{game},{player},8,yes\n"
        for game in ("two_words", "duet")
        for day in (10, 20)
        for player in ("Ann", "Bo")
    )
    played = loaded(home, rows)
    for over_time in (stats.cooperative_scores, stats.duet_over_time, stats.results_over_time):
        assert over_time(played)["when"].tolist() == ["9 Mar 2024", "19 Mar 2024"]
    said = repr(told_by(all_charts(played)))
    assert "9 Mar 2024: " in told_by(charts.two_words(played))["Is the shared pile growing?"]
    assert "9 Mar 2024: " in told_by(charts.duet(played))["Are we winning more often?"]
    assert "10 Mar" not in said and "20 Mar" not in said


def test_two_words_opens_with_its_leaders_or_else_its_best_pile(games, home):
    assert two_words_headline(history.load(home)) == "There is no result of Two Words here yet."
    stored(games, two_words.Game.new(["Di", "Ed"]), *[Guessed("Di", "Ed"), Missed("Ed")] * 3)
    assert two_words_headline(history.load(home)) == "Di & Ed made the best shared pile: 6 cards."
    party_game(games)
    assert two_words_headline(history.load(home)) == "Ann has won 1 game, more than anyone."
    party_game(games, ["Bo", "Ann", "Cy"])
    assert two_words_headline(history.load(home)) == "Ann and Bo have each won 1 game."


def test_duets_sentence_says_whom_it_counts(games, home):
    assert duet_headline(history.load(home)) == "There is no result of Duet here yet."
    won_duet(games, ["Cy", "Di"])
    assert duet_headline(history.load(home)) == "You won your only game."
    assert duet_headline(history.load(home), ["Cy", "Di"]) == "Cy & Di won their only game."

    for last in (duet.Assassin("Bo"), duet.Assassin("Bo"), duet.Bystander("Bo")):
        stored(games, duet.Game.new(["Ann", "Bo"], 1, 0), last)
    stored(games, duet.Game.new(["Cy", "Di"]), duet.Assassin("Di"))
    played = history.load(home)
    assert (
        duet_headline(played) == "Counting every pair, you lost 4 games, 3 of them to an assassin."
    )
    assert duet_headline(stats.select(played, player="Ann"), ["Ann", "Bo"]) == (
        "Ann & Bo lost 3 games, 2 of them to an assassin."
    )


def test_one_lucky_win_makes_no_best_partner(home):
    def duets(partner, results):
        return "".join(
            f"{partner}{n},2024-01-0{n},duet,{player},,{won}\n"
            for n, won in enumerate(results, 1)
            for player in ("Ann", partner)
        )

    def partners(rows):
        return stats.partners(loaded(home, rows), "Ann")["partner"].tolist()

    assert partners(duets("Bo", "nny") + duets("Cy", "y")) == ["Bo", "Cy"]


def test_dataframes_stay_english_while_charts_speak_the_readers_language(monkeypatch):
    class Shouting:
        gettext = staticmethod(lambda message: f"«{message}»")
        pgettext = staticmethod(lambda context, message: f"«{message}»")
        ngettext = staticmethod(lambda one, many, n: f"«{many}»")

    played = history.sample()
    asked = [getattr(stats, name) for name in ("games", "evenings", "duet_by_pair", "duet_endings")]
    in_english = [ask(played) for ask in asked]
    english = catalogue._translations
    monkeypatch.setattr(catalogue, "_translations", lambda c: Shouting if c == "de" else english(c))
    with catalogue.using_language("de"):
        assert all(ask(played).equals(then) for ask, then in zip(asked, in_english, strict=True))
        told = told_by(all_charts(played, "Wren"))
    assert all(question.startswith("«") for question in told)
    assert "Mai 2026" in repr(told)
    assert all(pair.startswith("«") for pair in told["«Which pairs win?»"].split("; "))


@pytest.mark.parametrize(("games_played", "has_form"), [(2, False), (3, True)])
def test_form_is_charted_from_the_third_game(home, games_played, has_form):
    rows = "".join(
        f"d{day},2024-01-0{day},duet,{player},,y\n"
        for day in range(1, games_played + 1)
        for player in ("Ann", "Bo")
    )
    questions = told_by(charts.sessions(loaded(home, rows)))
    assert ("How has it gone lately?" in questions) is has_form
