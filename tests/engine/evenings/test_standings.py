"""Every expected table here was worked out from the rows below, not from the code."""

import subprocess
import sys
from dataclasses import astuple
from datetime import date

import pytest

from engine import evenings, history, stats
from engine.evenings import from_record, seasons
from engine.evenings.message import format_chat_message
from engine.storage import store
from scripts.rig import ROOT

HEADER = "game_id,played_at,game,player,score,won,note\n"
# Di goes home after one game, and Ed comes for the last. Game c begins after midnight.
FRIDAY = """\
a,2024-01-05 19:00,two_words,Ann,6,yes
a,2024-01-05 19:00,two_words,Bo,4,no
a,2024-01-05 19:00,two_words,Cy,2,no
a,2024-01-05 19:00,two_words,Di,4,no
b,2024-01-05 20:00,two_words,Ann,1,no
b,2024-01-05 20:00,two_words,Bo,5,yes
b,2024-01-05 20:00,two_words,Cy,5,yes
d,2024-01-05 21:00,duet,Bo,,no
d,2024-01-05 21:00,duet,Ann,,no
e,2024-01-05 22:00,two_words,Ann,8,yes
e,2024-01-05 22:00,two_words,Bo,8,yes
f,2024-01-05 23:00,duet,Cy,,
f,2024-01-05 23:00,duet,Bo,,
c,2024-01-06 05:59,two_words,Ann,3,no
c,2024-01-06 05:59,two_words,Bo,1,no
c,2024-01-06 05:59,two_words,Ed,4,yes
"""
SATURDAY = """\
g,2024-01-06 06:00,duet,Ann,9,yes
g,2024-01-06 06:00,duet,Cy,9,yes
"""
# Place, player, games, wins, cards.
FRIDAYS_TABLE = [
    (1, "Ann", 3, 1, 10),
    (1, "Bo", 3, 1, 10),
    (3, "Cy", 2, 1, 7),
    (4, "Ed", 1, 1, 4),
    (5, "Di", 1, 0, 4),
]


def evening_in(home, text, game_id):
    home.mkdir(exist_ok=True)
    (home / "history.csv").write_text(text, encoding="utf-8", newline="")
    return evenings.load_evening_with_game(home, game_id)


def lines(evening):
    return list(map(astuple, evening.standings))


@pytest.mark.filterwarnings("ignore:Left out of")
@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text,
        lambda text: text.replace(",", ";").replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("2024-01-05", "05.01.2024"),
        lambda text: text.replace("2024-01-06 05:59", '"2024-1-6 5:59"'),
        lambda text: text.replace("Cy,2,no", 'Cy,2,no,"two\nlines, 2024-01-05"'),
        lambda text: "Our games\n\n" + text + "\nbroken,row\n",
    ],
)
def test_the_table_of_an_evening_with_ties_and_guests(home, respell):
    evening = evening_in(home, respell(HEADER + SATURDAY + FRIDAY), "c")
    assert evening.day == date(2024, 1, 5)
    assert [game[0]["game_id"] for game in evening.games] == list("abdefc")
    assert lines(evening) == FRIDAYS_TABLE
    in_history = stats.evening_standings(history.load(home), evening.day)
    assert list(in_history.itertuples(index=False)) == FRIDAYS_TABLE
    assert list(map(astuple, evening.teams)) == [
        ("duet", ("Ann", "Bo"), 0, 1),
        ("two_words", ("Ann", "Bo"), 1, 0),
    ]
    assert evenings.headline(evening) == "Ann and Bo shared the evening"
    assert evenings.summary_facts(evening) == ["6 games", "equal wins, so cards decide"]


def test_a_corrected_pile_changes_the_winner(home):
    evening_in(home, HEADER + FRIDAY, "a")
    evening = evening_in(home, HEADER + FRIDAY.replace("Bo,1,no", "Bo,2,no,recounted"), "a")
    assert lines(evening)[:2] == [(1, "Bo", 3, 1, 11), (2, "Ann", 3, 1, 10)]
    assert evenings.headline(evening, so_far=True) == "Bo leads tonight"


def test_cards_part_nobody_when_a_pile_is_unknown(home):
    evening = evening_in(home, HEADER + FRIDAY.replace("Ed,4", "Ed,"), "a")
    assert evening.winners == ("Ann", "Bo", "Cy", "Ed")
    assert lines(evening)[3:] == [(1, "Ed", 1, 1, None), (5, "Di", 1, 0, 4)]
    assert "not every pile was recorded" in evenings.summary_facts(evening)[-1]


def test_the_message_for_a_chat(home):
    assert format_chat_message(
        evening_in(home, HEADER + FRIDAY.replace("Bo,1", "Bo,2"), "a")
    ).startswith(
        "Friday 5 January 2024\n🏆 Bo won the evening\n6 games · equal wins, so cards decide\n\n"
        "1. Bo: won 1 of 3 games, 11 cards\n2. Ann: won 1 of 3 games, 10 cards\n"
        "3. Cy: won 1 of 2 games, 7 cards\n4. Ed: won 1 of 1 game, 4 cards\n"
        "5. Di: won 0 of 1 game, 4 cards\n\n"
        "Duet · Ann & Bo: won 0, lost 1\nTwo Words · Ann & Bo: won 1, lost 0\n\n"
        "⭐ Two Words · Ann won · Ann 6, Bo 4, Di 4, Cy 2\n"
    )


def test_a_cooperative_evening_has_no_winner(home):
    evening = evening_in(home, HEADER + FRIDAY + SATURDAY, "g")
    assert (evening.winners, evenings.headline(evening)) == ((), "Won together")


def test_an_evening_of_both_games_together_counts_them_apart(home):
    together = "".join(row + "\n" for row in FRIDAY.splitlines() if row[0] in "de")
    evening = evening_in(home, HEADER + together, "d")
    assert evenings.headline(evening) == "Duet: won 0 of 1 · Two Words: won 1 of 1"


def test_the_standings_of_a_year_and_of_all_time(home):
    # Begun after midnight on New Year's Eve, so it is 2024's. Then Cy wins twice in one evening.
    later = """\
h,2025-01-01 01:00,two_words,Di,5,yes
h,2025-01-01 01:00,two_words,Bo,,no
h,2025-01-01 01:00,two_words,,3,no
i,2025-03-01 19:00,two_words,Cy,4,yes
i,2025-03-01 19:00,two_words,Ann,3,no
i,2025-03-01 19:00,two_words,Bo,3,no
j,2025-03-01 20:00,two_words,Cy,4,yes
j,2025-03-01 20:00,two_words,Ann,4,yes
j,2025-03-01 20:00,two_words,Bo,0,no
"""
    evening_in(home, HEADER + FRIDAY + SATURDAY + later, "a")
    outcomes = list(from_record.results_by_evening(store.read(home)).values())
    year = seasons.build_season([outcome for outcome in outcomes if outcome.day.year == 2025])
    # Place, player, evenings won, wins, games.
    assert list(map(astuple, year.standings)) == [
        (1, "Cy", 1, 2, 2),
        (2, "Ann", 0, 1, 2),
        (3, "Bo", 0, 0, 2),
    ]
    assert list(map(astuple, seasons.build_season(outcomes).standings)) == [
        (1, "Cy", 1, 3, 4),
        (2, "Ann", 1, 2, 5),
        (3, "Bo", 1, 1, 6),
        (3, "Di", 1, 1, 2),
        (5, "Ed", 0, 1, 1),
    ]


def test_a_game_that_is_not_there_has_no_evening(home):
    assert evening_in(home, HEADER + FRIDAY, "zz") is None
    assert evening_in(home, "no,header\n", "a") is None


def test_the_rule_needs_no_pandas():
    program = "import sys, engine.evenings; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
