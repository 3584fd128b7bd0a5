"""A log is judged by the games that come of it."""

import pytest
from test_asking import asked_about
from test_log_shapes import BO_WON, PAIR_LOST, PAIR_WON, games, read

from engine import history

SEAT_ORDER = "Date,Game,Player,Position,Score" + "".join(
    f" // D{day},Two Words,{seat}" for day in (1, 6) for seat in ("Ann,1,4", "Bo,2,7", "Cy,3,3")
)
HUNDREDS = "Date,Game,Ann,Bo,Cy" + "".join(f" // D{day},Two Words,40,70,30" for day in (1, 2, 3))


@pytest.fixture
def bring(tmp_path, home):
    def bring(text, **choices):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return history.import_file(tmp_path / "log.csv", home, **choices)

    return bring


def as_file(log):
    return log.replace(" // ", "\n").replace("\nD", "\n2024-01-1")


def test_games_that_contradict_themselves_are_shown_with_their_rows():
    parsed = read(SEAT_ORDER)
    assert list(parsed.questions) == ["outcome"]
    assert [
        (row.where, row.cells[2], row.fault) for row in parsed.log_mappings[0].failed_rows[:3]
    ] == [
        ("Row 2", "Ann", "Ann cannot have won with a smaller pile."),
        ("Row 3", "Bo", ""),
        ("Row 4", "Cy", ""),
    ]
    assert games(SEAT_ORDER, {"column:Position": "left_out"}) == [BO_WON] * 2
    assert games(SEAT_ORDER, outcome="accepted") == ["Ann 4, Bo 7, Cy 3: Ann won"] * 2


def test_stray_rows_and_games_without_piles_do_not_switch_the_check_off():
    strays = "".join(f" // D{day},Two Words,Ann,1," for day in (2, 3, 4))
    no_piles = "".join(f" // D5,Two Words,{seat}," for seat in ("Ann,1", "Bo,2", "Cy,3"))
    question = read(SEAT_ORDER + strays + no_piles).questions["outcome"].question
    assert "2 of 2" in question


def test_a_missing_pile_does_not_hide_a_winner_with_a_smaller_one():
    assert list(read(SEAT_ORDER.removesuffix("3")).questions) == ["outcome"]


def test_naming_the_scores_does_not_vouch_for_the_places():
    assert list(read(SEAT_ORDER, {"column:Score": "score"}).questions) == ["outcome"]


def test_one_odd_game_among_sound_ones_is_no_question():
    log = "Date,Game,Players,Score // D1,Two Words,Ann+Bo+Cy,4-7-3 // D2,Two Words,Ann+Bo+Cy,4-7-2"
    assert games(log) == [BO_WON, "Ann 4, Bo 7, Cy 2: Bo won"]
    assert games("Date,Game,Ann,Bo,Cy // D1,Two Words,4,7,2") == ["Ann 4, Bo 7, Cy 2: Bo won"]


@pytest.mark.parametrize(
    "answer",
    [{"answers": {"outcome": "accepted"}}, {"columns": {"one_player": ["Ann", "Bo", "Cy"]}}],
)
def test_one_answer_settles_piles_that_no_reading_mends(bring, answer):
    assert list(read(HUNDREDS).questions) == ["outcome"]
    with pytest.raises(ValueError, match=r'columns=.*"Ann".*answers={"outcome": "accepted"}'):
        bring(as_file(HUNDREDS))
    added = bring(as_file(HUNDREDS), **answer).added
    assert (len(added), bring(as_file(HUNDREDS)).known) == (3, added)


@pytest.mark.parametrize(
    "log",
    [
        "Date,Game,Result // D1,Duet,won",
        "Date,Game,Location,Rating // D1,Duet,Attic,7 // D2,Duet,Pub,9",
        "Date,Game,Players,Weather // D1,Duet,Ann+Bo,rain // D2,Duet,Ann+Bo,sun",
    ],
)
def test_a_log_may_simply_have_no_players_or_no_results(log):
    assert read(log).questions == {}


def test_a_column_that_the_user_has_left_out_is_no_reason_to_ask():
    log = "Date,Game,Crew,Result // D1,Duet,Ann+Bo,won"
    assert asked_about(log) == {"outcome", "column:Crew"}
    assert games(log, {"column:Crew": "left_out"}) == ["Players unknown: Won"]


def test_a_seat_that_is_still_left_out_is_asked_about():
    log = (
        "Date,Game,North,East,West,Won // D1,Duet,Ann,Bo,Cy,yes // D2,Duet,Cy,Ann,Bo,no // "
        "D3,Duet,Bo,Cy,Ann,no"
    )
    two_seats = {"column:North": "players", "column:East": "players"}
    assert list(read(log, two_seats).questions) == ["column:West"]


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [("Form", "0", "0.5"), ("Bo Form", "25%", "50%"), ("Pace", "1.25", "3.5")],
)
def test_a_column_of_ratios_is_no_player(heading, first, second):
    log = f"Date,Ann,Bo,Cy,{heading} // D1,4,7,3,{first} // D2,4,7,3,{second}"
    assert games(log, game="two_words") == [BO_WON] * 2


@pytest.mark.parametrize("pattern", ["{}Score", "Score{}", "{}points", "{}Pts"])
def test_a_name_may_be_joined_to_its_heading(pattern):
    headings = ",".join(map(pattern.format, ("McKay", "Bo", "Cy")))
    assert games(f"Date,{headings} // D1,4,7,3", game="two_words") == [
        "McKay 4, Bo 7, Cy 3: Bo won"
    ]


def test_a_stray_row_does_not_hide_that_empty_rows_part_the_games():
    tables = ["Ann,4 Bo,7 Cy,3", "Di,2 Ed,4 Flo,6", "Gus,"]
    blocks = [" // ".join(f"D1,Two Words,{seat}" for seat in table.split()) for table in tables]
    found = read("Date,Game,Player,Score // " + " //  // ".join(blocks)).games
    assert [len(game.rows) for game in found] == [3, 3, 1]


def test_a_stray_list_of_names_does_not_make_each_row_a_game():
    rows = [f"D{day},Two Words,{seat}" for day in (1, 2) for seat in ("Ann,4", "Bo,7", "Cy,3")]
    log = " // ".join(["Date,Game,Player,Score", *rows, "D3,Duet,Ann & Bo,7"])
    assert games(log) == [BO_WON, BO_WON, "Ann, Bo: Won, score 7"]


@pytest.mark.parametrize(
    ("heading", "cell", "answers"),
    [
        ("Rank", "2;1;3", {}),
        ("Place", "Bo 1; Ann 2; Cy 3", {"column:Place": "place"}),
        ("Order", "Bo;Cy;Ann", {"column:Order": "place"}),
        ("Result", "2-1-3", {"numbers": "places"}),
    ],
)
def test_places_in_one_cell(heading, cell, answers):
    log = f"Date,Game,Players,{heading} // D1,Two Words,Ann+Bo+Cy,{cell}"
    assert bool(read(log).questions) == bool(answers)
    assert games(log, answers) == ["Ann, Bo, Cy: Bo won"]


@pytest.mark.parametrize("heading", ["Winner", "Result"])
@pytest.mark.parametrize("seats", ["2 1", "2E+00 1.0", "P2 P1", "Player2 Player1"])
def test_a_winner_may_be_a_seat(heading, seats):
    rows = (f"D1,Two Words,Ann,Bo,Cy,{seat}" for seat in seats.split())
    log = " // ".join([f"Date,Game,Player 1,Player 2,Player 3,{heading}", *rows])
    assert games(log) == ["Ann, Bo, Cy: Bo won", "Ann, Bo, Cy: Ann won"]


def test_a_winner_may_be_a_side():
    log = "Date,Game,Home,Away,Result // D1,Two Words,Ann+Bo,Cy,H // D2,Two Words,Ann,Bo+Cy,A"
    sides = {"column:Home": "players", "column:Away": "players"}
    assert games(log, sides) == ["Ann, Bo, Cy: Ann & Bo won", "Ann, Bo, Cy: Bo & Cy won"]


def test_a_seat_is_offered_for_a_value_that_matches_none():
    log = "Date,Game,Player 1,Player 2,Player 3,Result // D1,Two Words,Ann,Bo,Cy,sofa"
    assert read(log).log_mappings[0].settings["result:sofa"].is_unresolved
    assert games(log, {"result:sofa": "seat:Player 2"}) == ["Ann, Bo, Cy: Bo won"]


def test_one_stray_value_does_not_hide_the_seats():
    rows = (f"D1,Two Words,Ann,Bo,Cy,{seat}" for seat in ("2", "2", "3", "2", "sofa"))
    found = games(" // ".join(["Date,Game,Player 1,Player 2,Player 3,Result", *rows]))
    assert found[2:] == [f"Ann, Bo, Cy: {end}" for end in ("Cy won", "Bo won", "Result unknown")]


def test_a_dozen_players_with_odd_piles_are_one_question():
    club = ",".join(f"Ann {initial}" for initial in "BCDEFGHJKLMO")
    log = f"Date,{club}" + "".join(f" // D{day}{',50' * 12}" for day in (1, 2, 3))
    assert list(read(log, game="two_words").questions) == ["outcome"]


def test_a_column_that_would_spoil_sound_games_does_not_number_them():
    seats = ["red,Ann,4", "red,Bo,7", "tan,Cy,3", "tan,Di,2"]
    log = " // ".join(["Date,Game,Sofa,Player,Score", *(f"D1,Two Words,{seat}" for seat in seats)])
    assert games(log) == ["Ann 4, Bo 7, Cy 3, Di 2: Bo won"]


def test_ones_beside_numbered_seats_are_still_wins():
    log = "Date,Game,Player 1,Player 2,Result // D1,Duet,Ann,Bo,1 // D2,Duet,Ann,Bo,0"
    assert games(log) == [PAIR_WON, PAIR_LOST]


def test_an_unknown_winner_is_said_to_skip_its_games():
    parsed = read("Date,Game,Players,Winner // D1,Two Words,Ann+Bo+Cy,Bob")
    assert list(parsed.warnings) == [
        "“Bob” under “Winner” is not one of the players, so those games are skipped."
    ]


@pytest.mark.parametrize(
    ("columns", "row", "right"),
    [
        ("Result", "Two Words,Bo+Cy,Won", "Ann, Bo, Cy: Ann won"),
        ("Result,Score", "Two Words,Bo+Cy,Won,7", "Ann 7, Bo, Cy: Ann won"),
        ("Place", "Two Words,Bo+Cy,1st", "Ann, Bo, Cy: Ann won"),
        ("Winner", "Two Words,Bo+Cy,me", "Ann, Bo, Cy: Ann won"),
        ("Winner", "Two Words,Bo+Cy,Cy", "Ann, Bo, Cy: Cy won"),
        ("Result", "Duet,Bo,lost", PAIR_LOST),
        ("Result", "Duet,ann+Bo,won", "ann, Bo: Won"),
    ],
)
def test_whoever_keeps_the_log_plays_in_every_game(columns, row, right):
    log = f"Date,Game,Played with,{columns} // D1,{row}"
    assert list(read(log).questions) == ["log_keeper"]
    assert games(log, log_keeper="Ann") == [right]


def test_the_keepers_loss_is_kept_though_it_names_no_winner():
    log = "Date,Game,Played with,Result // D1,Two Words,Bo+Cy,Lost"
    (game,) = read(log, log_keeper="Ann").games
    assert [row.get("won") for row in game.rows] == [False, None, None]


def test_a_keeper_s_loss_says_nothing_of_the_others(bring, home):
    log = "Date,Game,Played with,Result // D1,Two Words,Bo+Cy,Won // D2,Two Words,Bo+Cy,Lost"
    added = bring(as_file(log), answers={"log_keeper": "Ann"}).added
    loaded = history.load(home)
    assert set(loaded["mode"]) == {"competitive"}
    won = loaded["won"].astype(object).fillna("unknown").tolist()
    assert won == [True, False, False, False, "unknown", "unknown"]
    assert bring(as_file(log)).known == added


def test_a_column_of_partners_may_list_everyone():
    log = "Date,Game,Partners,Result // D1,Duet,Ann+Bo,won"
    assert games(log, log_keeper="everyone_is_listed") == [PAIR_WON]
    assert games("Date,Game,Player,Partner,Result // D1,Duet,Ann,Bo,won") == [PAIR_WON]


def test_the_library_takes_the_keeper_and_remembers(bring, home):
    log = as_file("Date,Game,Partner,Result // D1,Duet,Bo,won // D1,Duet,Cy,lost")
    with pytest.raises(ValueError, match=r'answers={"log_keeper": NAME}'):
        bring(log)
    with pytest.raises(ValueError, match="too long"):
        bring(log, answers={"log_keeper": "A" * 99})
    assert bring(log, answers={"log_keeper": "Ann"}).added == bring(log).known
    assert sorted(history.load(home).query("won")["player"]) == ["Ann", "Bo"]


def test_opponents_leave_out_the_keeper_too(bring):
    log = "Date,Game,Opponents,Result // D1,Two Words,Bo+Cy,won"
    assert list(read(log, {"column:Opponents": "players"}).questions) == ["log_keeper"]
    report = bring(as_file(log), columns={"players": "Opponents"})
    assert "“Opponents” may leave out whoever keeps the log." in report.assumed


def times_of(stamps, **answers):
    rows = (f"{stamp.replace(' ', ',')},Duet" for stamp in stamps.split(", "))
    found = read(" // ".join(["Date,Time,Game", *rows]), answers).games
    return ", ".join(f"D{game.rows[0]['played_at']:%d %H:%M}".replace("D1", "D") for game in found)


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("D1 22:30, D1 23:30, D1 00:20", "D1 22:30, D1 23:30, D2 00:20"),
        ("D1 00:20, D1 23:30, D1 22:30", "D2 00:20, D1 23:30, D1 22:30"),
        ("D1 23:30, D1 00:20, D5 01:00", "D1 23:30, D2 00:20, D6 01:00"),
        ("D1 23:30, D2 00:20", "D1 23:30, D2 00:20"),
        ("D1 23:30, D2 00:20, D2 21:00", "D1 23:30, D2 00:20, D2 21:00"),
        ("D2 21:00, D2 00:20, D1 23:30", "D2 21:00, D2 00:20, D1 23:30"),
        ("D2 00:20, D2 19:00, D2 20:00", "D2 00:20, D2 19:00, D2 20:00"),
    ],
)
def test_the_small_hours_end_the_evening_of_their_date(written, right):
    assert times_of(written) == right


def test_the_small_hours_can_be_changed_and_no_id_changes_with_them():
    assert times_of("D1 00:20", small_hours="next_day") == "D2 00:20"
    log = "Date,Game // D1 23:30,Duet // D1 00:20,Duet"
    moved = read(log).games[1]
    as_written = read(log, small_hours="as_written").games[1]
    assert (moved.rows[0]["played_at"].day, as_written.rows[0]["played_at"].day) == (12, 11)
    assert moved.id == as_written.id


def test_the_history_has_a_game_after_midnight_on_the_next_day(bring, home):
    log = as_file("Date,Time,Game // D1,23:30,Duet // D1,00:20,Duet")
    added = bring(log).added
    assert sorted(history.load(home)["played_at"].dt.strftime("%d %R")) == ["11 23:30", "12 00:20"]
    assert (bring(log).known, bring(log).differing) == (added, [])


def test_confirmed_scores_under_players_names_stand_although_a_lower_one_won():
    log = (
        "Date,Game,Ann,Bo,Cy,Winner // 2024-01-13,Two Words,2,1,3,Bo // "
        "2024-01-14,Two Words,1,2,3,Bo // 2024-01-15,Two Words,5,4,3,Cy"
    )
    assert "numbers" in read(log).questions
    assert list(read(log, numbers="scores").questions) == []
