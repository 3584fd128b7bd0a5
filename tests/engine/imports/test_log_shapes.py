"""Home-made logs, each with the games that a person would read in it."""

import pytest

from engine.imports import formats
from engine.imports.options import ImportOptions
from engine.record import game_wording


def read(log, answers=(), **more):
    """In a log, " // " parts the rows, and D1 to D9 are days."""
    for day in range(1, 10):
        log = log.replace(f"D{day}", f"2024-01-1{day}")
    return formats.parse_file(
        log.replace(" // ", "\n").encode(), ImportOptions(answers=dict(answers, **more))
    )


def games(log, answers=(), **more):
    parsed = read(log, answers, **more)
    assert list(parsed.questions) == []
    found = parsed.games
    return [
        f"{game_wording.describe_players(game.rows)}: {game_wording.describe_result(game.rows)}"
        for game in found
    ]


PAIR_WON, PAIR_LOST, PAIR_UNKNOWN = (f"Ann, Bo: {r}" for r in ("Won", "Lost", "Result unknown"))
BO_WON = "Ann 4, Bo 7, Cy 3: Bo won"


@pytest.mark.parametrize(
    "log",
    [
        "Date,Game,Players,Score // D1,Two Words,Ann | Bo | Cy,4/7/3",
        'Date,Game,Players // D1,Two Words,"Ann (4), Bo (7), Cy (3)"',
        'Date,Game,Players,Scores // D1,Two Words,"Ann, Bo, and Cy","Bo: 7, Cy: 3, Ann: 4"',
        'Date,Game,Scores // D1,Two Words,"Ann 4, Bo 7, Cy 3"',
        'Date,Game,Result // D1,Two Words,"Ann 4, Bo 7, Cy 3"',
        "Date,Game,Players,Result // D1,Two Words,Ann+Bo+Cy,4-7-3",
        """Date,Game,Players,Score // D1,Two Words,"['Ann', 'Bo', 'Cy']","[4, 7, 3]" """.strip(),
        "No.,Date,Game,Ann,Bo,Cy,Total,Rating // 1,D1,Two Words,4,7,3,14,9",
        ",Date,Game,Round,Ann,Bo,Cy,Di,Winner // 0,D1,Two Words,2,4,7,3,DNP,Bo",
        "Date,Game,Ann,Bo,Cy,Di // D1,Two Words,4.0,7*,3.0,x",
        "Date,Game,Ann's score,Bo points,Score (Cy) // D1,Two Words,4,7,3",
        "Date,Game,Players,Ann,Bo,Cy // D1,Two Words,3,4,7,3",
        "Date,Game,Players,Ann,Bo,Cy // D1,Two Words,Ann+Bo+Cy,4,7,3",
        "Date,Game,Ann,Bo,Cy // D1,Two Words,4,7,3 // D2,Azul,104,87,93 // D3,Azul,110,120,101",
        "Date,Game,P1,P2,P3,P1 pts,P2 pts,P3 pts // D1,Two Words,Ann,Bo,Cy,4,7,3",
        "Date,Game,Player,Score,Player,Score,Player,Score // D1,Two Words,Ann,4,Bo,7,Cy,3",
        "Date,Game,Player,Score,Player.1,Score.1,Player.2,Score.2 // D1,Two Words,Ann,4,Bo,7,Cy,3",
        "date,game name,player 1 username,player 1 name,player 1 score,player 1 win,player 2 name,"
        "player 2 score,player 2 win,player 3 name,player 3 score,player 3 win"
        " // D1,Two Words,a99,Ann,4,0,Bo,7,1,Cy,3,0",
        "Date,Game,Name,Points,Winner // D1,Two Words,Ann,4, // D1,Two Words,Bo,7,x // "
        "D1,Two Words,Cy,3,",
        "Date,Game,Player,Score // D1,Two Words,Ann,4 // ,,Bo,7 // ,,Cy,3",
        "Date,Game,Team,Player,Score,Rank // D1,Two Words,Red,Ann,4,2 // "
        "D1,Two Words,Tan,Bo,7,1 // D1,Two Words,Sky,Cy,3,3",
        "game_id,date,game,player,score // 9,D1,Two Words,Ann,4 // 9,D1,Two Words,Bo,7 // "
        "9,D1,Two Words,Cy,3",
        "Год;Месяц;День;Игра;Игроки;Очки // 2024;1;11;Два слова;Ann, Bo и Cy;4, 7, 3",
    ],
)
def test_one_game_in_many_shapes(log):
    assert games(log) == [BO_WON]
    assert f"{read(log).games[0].rows[0]['played_at']:%F}" == "2024-01-11"


@pytest.mark.parametrize(
    ("heading", "won", "lost"),
    [
        ("Result", "Narrow win", "Close loss"),
        ("Result", "We won!", "Didn't win"),
        ("Result", "Won, avoided the assassin", "Hit the assassin"),
        ("Result", "Nearly lost, but won", "Almost won"),
        ("Result", "Beat it", "Ran out of time"),
        ("Result", "W", "L"),
        ("Result", "Победа!", "не выиграли"),
        ("Result", "👍", "💀"),
        ("Won?", "✔️", "x"),
        ("Won?", "x", ""),
        ("Won?", "✓", ""),
        ("Won?", "1.0", "0.0"),
        ("Lost?", "no", "yes"),
        ("Winner", "Both of us", "The game won"),
        ("Winner", "bo", "-"),
        ("Winner", "Ann and Bo", "x"),
        ("Winner", "Co-op win", "None"),
        ("How it went", "won", "lost"),
        ("Co-op outcome", "Easy win", "Lost to the assassin"),
    ],
)
def test_words_and_signs_for_a_result(heading, won, lost):
    log = f'Date,Game,Players,{heading} // D1,Duet,Ann+Bo,"{won}" // D2,Duet,Ann+Bo,"{lost}"'
    assert games(log) == [PAIR_WON, PAIR_LOST]


@pytest.mark.parametrize(
    ("log", "right"),
    [
        ("Date,Game,Ann,Bo,Cy // D1,Duet,W,W, // D2,Duet,L,L,-", [PAIR_WON, PAIR_LOST]),
        ("Date,Game,Ann,Bo,Cy // D1,Duet,✓,✓, // D2,Duet,X,X,", [PAIR_WON, PAIR_LOST]),
        ("Date,Game,Ann,Bo,Cy,Won // D1,Duet,x,x,,y // D2,Duet,x,x,,n", [PAIR_WON, PAIR_LOST]),
        ("Date,Game,Ann,Bo,Cy,Won // D1,Duet,1,1,0,1 // D2,Duet,1,1,0,0", [PAIR_WON, PAIR_LOST]),
        ("Date,Game,Ann,Bo,Cy // D1,Duet,x,x,", [PAIR_UNKNOWN]),
        ("Date,Game,Ann,Bo,Turns,Mistakes // D1,Duet,7,7,9,2", ["Ann, Bo: Won, score 7"]),
        ("Date,Game,Ann,Bo,Cy // D1,Two Words,0,1,0", ["Ann, Bo, Cy: Bo won"]),
        (
            "Date,Game,Ann,Bo,Cy // D1,Two Words,2,1,3 // D2,Two Words,1,3,2",
            ["Ann, Bo, Cy: Bo won", "Ann, Bo, Cy: Ann won"],
        ),
        ("Date,Game,Ann,Bo,Cy // D1,Two Words,2nd,1st,3rd", ["Ann, Bo, Cy: Bo won"]),
        ("Date,Game,Ann,Bo,Cy // D1,Two Words,?,7,3", ["Ann, Bo 7, Cy 3: Result unknown"]),
        (
            "Date,Game,Ann B,Ann C,Cy // D1,Two Words,6,4,2",
            ["Ann B 6, Ann C 4, Cy 2: Ann B won"],
        ),
        ("Date,Game,1st,2nd,3rd // D1,Two Words,Bo,Ann,Cy", ["Bo, Ann, Cy: Bo won"]),
        ("Date,Game,Winner,Losers // D1,Two Words,Bo,Ann & Cy", ["Bo, Ann, Cy: Bo won"]),
        ("Date,Game,Winners,Losers // D1,Duet,Ann+Bo, // D2,Duet,,Ann+Bo", [PAIR_WON, PAIR_LOST]),
        ("Date,Game,Winner // D1,Two Words,Bo & Cy", ["Bo, Cy: Bo & Cy won"]),
        ("Date,Game,# Players,Winner // D1,Two Words,4,Bo", ["Bo: Bo won"]),
        ("Date,Game,Players,Wins,Losses // D1,Duet,Ann+Bo,2,1", [PAIR_UNKNOWN]),
        ("Date,Game,Players,Wins // D1,Duet,Ann+Bo,2", [PAIR_UNKNOWN]),
        (
            "Date,Game,Players,Result // D1,Duet,Ann+Bo,won // D2,Duet,Ann+Bo,",
            [PAIR_WON, PAIR_UNKNOWN],
        ),
        ("Date,Game,Players,Result // D1,Duet,Ann+Bo,gave us fits", [PAIR_UNKNOWN]),
        ("Date,Game,Players,Result // D1,Duet,Ann+Bo,7", ["Ann, Bo: Won, score 7"]),
        ("Date,Game,Players,Result // D1,Duet,Ann+Bo,Won (7 points)", [PAIR_WON]),
        ("Date,Game,Players,Result,Score // D1,Duet,Ann+Bo,lost,7", ["Ann, Bo: Lost, score 7"]),
        ("Date,Game,Players,Winner // D1,Duet,Ann+Bo, // D2,Hanabi,Ann+Bo,us", [PAIR_LOST]),
        ("Date,Game,Players,Winner // D1,Duet,Ann+Bo, // D2,Pandemic,Ann+Bo,Bo", [PAIR_LOST]),
        ("Date,Game,Players,Winner // D1,Duet,Ann+Bo, // D2,Chess,Ann+Bo,Ann+Bo", [PAIR_UNKNOWN]),
        ("Date,Game,Players,Winner // D1,Two Words,Ann+Bo+Cy,Bo won", ["Ann, Bo, Cy: Bo won"]),
        ("Date,Game,Players,Result // D1,Two Words,Ann+Bo+Cy,Bo wins", ["Ann, Bo, Cy: Bo won"]),
        ("Date,Game,Players,Result // D1,Two Words,Ann+Bo+Cy,Won", ["Ann, Bo, Cy: Result unknown"]),
        (
            "Date,Game,Players,Winner // D1,Two Words,Ann+Bo+Cy,Tie: Ann & Bo",
            ["Ann, Bo, Cy: Ann & Bo won"],
        ),
        ("Date,Game,Players,Winner // D1,Two Words,Win+Bo+Cy,Win", ["Win, Bo, Cy: Win won"]),
        ("Date,Game,Players,Result // D1,Duet x2,Ann+Bo,won", [PAIR_WON, PAIR_WON]),
        (
            "Date,Game,Name,Won // D1,Duet,Ann,1 // D1,Duet,Bo,1 // D1,Duet,Ann,0 // D1,Duet,Bo,0",
            [PAIR_WON, PAIR_LOST],
        ),
        (
            "Date,Game,Player,Winner // D1,Duet,Ann,TRUE // D1,Duet,Bo,TRUE // D2,Duet,Ann, // "
            "D2,Duet,Bo,",
            [PAIR_WON, PAIR_LOST],
        ),
        (
            "Date,Game,Player,Won // D1,Duet,Ann,x // D1,Duet,Bo,x // D2,Duet,Ann, // D2,Duet,Bo,",
            [PAIR_WON, PAIR_LOST],
        ),
        (
            "Date,Game,Player 1,Player 2,Score 1,Score 2 // D1,Two Words,Ann,Bo,8,8",
            ["Ann, Bo: RARE ACHIEVEMENT (8 cards)"],
        ),
        (
            "Date,Game,Players,Rating,Beers // D1,Duet,2,8,3",
            ["Players unknown: Result unknown"],
        ),
    ],
)
def test_what_a_row_says(log, right):
    assert games(log) == right


def test_a_row_that_cannot_be_read_whole_is_skipped_by_its_number():
    log = (
        "Date,Game,Player 1,Score 1,Player 2,Score 2,Result // D1,Two Words,Ann,4,,7, //  // "
        "D2,Duet,Ann,,Bo,,abandoned // ,Duet,Ann,,Bo,,"
    )
    assert [str(skipped)[:30] for skipped in read(log).skipped] == [
        "Row 2: It has a score, but no ",
        "Row 4: It is marked as unfinis",
        "Row 5: It has no date.",
    ]


def test_the_reading_is_told_in_words():
    [log] = read(
        "#,Date,Game,Players,Won? // 1,D1,Duet,Ann+Bo,✓ // 2,D2,Duet,Ann+Bo,X"
    ).log_mappings
    assert log.describe() == [
        "Column “#”: The game's number in the log",
        "Column “Date”: The date",
        "Column “Game”: Which game",
        "Column “Players”: Who played",
        "Column “Won?”: Won or lost",
        "“✓” under “Won?”: A win",
        "“X” under “Won?”: A loss",
    ]


def test_every_part_of_the_reading_can_be_changed():
    scores = "Date,Game,Ann,Bo,Cy,Pretzels // D1,Two Words,2,1,3,9"
    left_out = {"column:Pretzels": "left_out"}
    assert games(scores, left_out, numbers="scores") == ["Ann 2, Bo 1, Cy 3: Cy won"]
    assert games(scores, left_out, numbers="places") == ["Ann, Bo, Cy: Bo won"]

    log = "Date,Game,Players,Winner // D1,Duet,Ann+Bo,Grandma // ,,Ann+Bo,"
    meanings = {"winner:grandma": "lost", "winner:": "won"}
    assert games(log) == []
    assert games(log, meanings, empty_cells="as_above") == [PAIR_LOST, PAIR_WON]

    rows = "Date,Game,Player // D1,Duet,Ann // D1,Duet,Bo"
    assert len(games(rows)) == 1
    assert len(games(rows, parted_by="row")) == 2


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [("Time", "25", 25), ("Duration", "1:05", 65), ("Length", "1h 5m", 65), ("Hours", "0.5", 30)],
)
def test_how_long_it_took(heading, cell, minutes):
    assert read(f"Date,Game,{heading} // D1,Duet,{cell}").games[0].rows[0]["minutes"] == minutes


@pytest.mark.parametrize(
    ("cell", "first_game"),
    [
        ("9E+00", "Ann 9, Bo 5, Cy 4: Ann won"),
        ("about 9", "Ann, Bo 5, Cy 4: Result unknown"),
        ("8.5", "Ann, Bo 5, Cy 4: Result unknown"),
    ],
)
def test_one_odd_score_does_not_drop_its_player(cell, first_game):
    log = f"Date,Ann,Bo,Cy // D1,{cell},5,4 // D2,4E+00,7,3"
    assert games(log, game="two_words") == [first_game, BO_WON]
