"""Short ways to play games in tests."""

from functools import reduce

from engine import duet, two_words
from engine.duet import Agent
from engine.two_words import Guessed, Missed

PAIR = ["Ann", "Bo"]
DUET_WIN = [*[Agent("Bo")] * 9, *[Agent("Ann")] * 6]
AWKWARD = [
    "=1+1",
    "007",
    "NA",
    "**x**",
    "<b>",
    ":red[x]",
    "'=x",
    "a,b;c",
    '"Q"',
    "Юля",
    "李",
    "TRUE",
]
AWKWARD += ["-", "@me", "1e5", "May 5", "'Tis", "nan", "3/4", "Zoë 🎲", '="x"', "null"]


def after(game, *moves):
    return reduce(lambda game, move: game.play(move), moves, game)


def stored(games, game, *moves, mission=""):
    game_id = games.start(game, mission).id
    for move in moves:
        games.play(game_id, move)
    return game_id


def won_duet(games, players=PAIR, mission=""):
    first, second = players
    moves = [*[Agent(second)] * 9, *[Agent(first)] * 6]
    return stored(games, duet.Game.new(players), *moves, mission=mission)


def party_game(games, players=("Ann", "Bo", "Cy")):
    """Ends 6, 3, 3: the first player guesses the second's quests, and the third guesses theirs."""
    a, b, c = players
    level = [Guessed(a, c), Guessed(b, a), Missed(c)]
    return stored(games, two_words.Game.new(players), *level * 3)


# Rows as a person might type them: no players, no result, and numbers that no game gives.
ODD_ROWS = """\
game_id,played_at,game,player,score,won,turns,mistakes,turns_played,tokens_left,agents,levels,\
set_points,guess_points
a,2024-01-05,duet,
b,2024-01-06,duet,,,yes,0,0,0,-4,900
c,2024-01-06,two_words,<i>Ann,999,yes
c,2024-01-06,two_words,items,999,yes
d,2024-01-07,two_words,<i>Ann,-3,no
d,2024-01-07,two_words,items,-3,no
e,2024-01-07,two_words,<i>Ann,,yes,,,,,,none,0,0
e,2024-01-07,two_words,,,,,,,,,9,0,0
e,2024-01-07,two_words,items,,,,,,,,2,1,1
f,2024-01-08,two_words,items
g,2024-01-08,duet,items,,no,1,1,1,0,0
"""
