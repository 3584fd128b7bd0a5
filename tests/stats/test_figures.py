"""What the charts and a game's story say. Expected figures come from the moves written here."""

import json

import pytest
from playing import party_game, stored, won_duet
from sizes import sized

from engine import charts, duet, history, stats, two_words
from engine.charts import answers, duet_charts, two_words_charts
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
    return {chart.title["text"]: chart.description or chart.usermeta["note"] for chart in drawn}


def marks(chart, *fields):
    return [tuple(row[field] for field in fields) for row in chart.layer[0].data["values"]]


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
    race = two_words_charts.of_story(told, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], "red"))
    assert race.description == "Ann: 5; Bo: 3; Cy: 2; Di: 2"
    assert [round(pile) for (pile,) in marks(race, "value")[-9:]] == [0, 0, 0, 0, 0, 0, 1, 2, 2]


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
    assert marks(duet_charts.of_story(told, 5), "when", "value")[-2:] == [(0, 0), (5, 15)]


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
    assert told["Who is pulling ahead?"] == "Ann: 2; Bo: 1"
    assert told["Do we win together more often?"] == (
        "8 Jan 2024: Won 1 of 3 games. 15 Jan 2024: Won 1 of 1 game."
    )
    assert told["Which partner brings wins in Duet?"] == "Bo 50% 1 of 2; Cy 0% 0 of 1"
    assert "Which partner brings wins in Two Words?" not in told
    rates = [c.layer[1].to_dict() for c in drawn if "% 0 of" in c.description]
    assert [spec["encoding"]["x"]["scale"]["domain"] for spec in rates] == [[0, 1]] * 3


def test_each_setter_is_shown_with_all_who_guess_them_best(with_guests, home):
    assert told_by(charts.two_words(history.load(home)))["Who guesses whose clues?"] == (
        "Ann → Cy and Di 100%; Cy → Ann 100%; Di → Bo 100%; Bo → Ann 33%"
    )


def test_one_point_or_one_bar_is_a_sentence(games, home):
    won_duet(games)
    drawn = all_charts(history.load(home))
    assert not any(chart.description for chart in drawn)
    assert told_by(drawn)["How do games end?"] == "Won, in 1 game so far."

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
    assert said.count("'9 Mar 2024: ") == 3
    assert "10 Mar" not in said and "20 Mar" not in said


def test_each_section_has_a_sentence_that_its_games_bear_out(games, home):
    def said():
        played = history.load(home)
        return [answer(played) for answer in (answers.two_words, answers.duet, answers.trends)]

    assert said() == ["", "", ""]
    won_duet(games)
    assert said() == ["", "You have won 1 of 1 game.", "You have won 1 of 1 game."]
    party_game(games)
    for last in (duet.Assassin("Bo"), duet.Assassin("Bo"), duet.Bystander("Bo")):
        stored(games, duet.Game.new(["Ann", "Bo"], 1, 0), last)
    assert said() == [
        "Ann won 1 of 1 game, more than anyone.",
        "Assassins ended 2 of your 3 losses.",
        "Lately: Ann won 1 of 1 game, more than anyone.",
    ]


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


def test_names_stay_whole_and_are_never_bare_keys_in_a_chart(games, home):
    names = ["constructor", *(f"Maximiliana {n} Wolfeschlegelsteinhausen" for n in "AB")]
    for order in (names, names[::-1]):
        party_game(games, order)
    for chart in charts.two_words(history.load(home)):
        spec = chart.to_dict()
        printed = json.dumps(spec.pop("datasets")).replace("\\n", "").replace(" ", "")
        assert all(name.replace(" ", "") in printed for name in names)
        assert '"constructor"' not in json.dumps(spec)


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
    with catalogue.speaking("de"):
        assert all(ask(played).equals(then) for ask, then in zip(asked, in_english, strict=True))
        told = told_by(all_charts(played, "Wren"))
    assert all(question.startswith("«") for question in told)
    assert "Mai 2026" in repr(told)
    assert all(pair.startswith("«") for pair in told["«Which pairs win?»"].split("; "))
