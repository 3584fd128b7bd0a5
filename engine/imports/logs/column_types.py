"""Guessing what each column of a log holds, from its heading, its cells and the known players."""

import re
from itertools import pairwise

from ...players import names
from ...sheets import dates
from ...text.catalogue import _
from ..entry_values import recognise_game
from . import cell_text, vocabulary
from .cell_text import is_number, is_score_or_mark
from .log_mapping import LogMapping
from .log_table import LogColumn, LogTable
from .setting_values import GAME_AND_DATE_TYPES, PER_SEAT_TYPES, LogColumnType, as_options

# A log may have several columns of each of these types.
_REPEATABLE_TYPES = (
    LogColumnType.LEFT_OUT,
    LogColumnType.PLAYERS,
    LogColumnType.ONE_PLAYER,
    LogColumnType.WINNER,
    LogColumnType.LOSER,
    LogColumnType.NOTE,
    LogColumnType.PLAY_ID,
)
_NUMERIC_TYPES = (LogColumnType.PLACE, LogColumnType.QUANTITY, LogColumnType.HEAD_COUNT)


def propose_game_and_date_columns(table: LogTable, mapping: LogMapping) -> None:
    """Give every column the type that its heading suggests, and find the game's and the date's.

    These two come first, because the other columns are judged by the rows of our games alone.
    """
    for column in table.columns:
        table.set_type(column.type_by_heading or LogColumnType.LEFT_OUT, [column])
    _find_game_column(table)
    _find_date_column(table)
    _apply_answers_and_propose(table, mapping)


def propose_other_columns(table: LogTable, mapping: LogMapping) -> None:
    """Settle the type of every column but the game's and the date's, by what its cells hold.

    Each type goes into `mapping` as a guess that the user can change. The user's answers are
    applied after each stage, since the next one builds on the types so far.
    """
    for column in table.columns:
        if column.type not in GAME_AND_DATE_TYPES:
            table.set_type(_guess_type_from_cells(column, table), [column])
    _apply_answers_and_propose(table, mapping)
    _find_one_player_columns(table, mapping)
    if not table.by_type[LogColumnType.RESULT]:
        candidates = [
            column
            for column in table.columns
            if _has_no_type(column) and column.all_cells(cell_text.is_result_phrase)
        ]
        _pick_one_column(table, LogColumnType.RESULT, candidates)
    _apply_answers_and_propose(table, mapping)


def _find_game_column(table: LogTable) -> None:
    """Pick the column that names our games. A "Game" column that holds numbers only counts them."""
    counters = [
        column for column in table.by_type[LogColumnType.GAME] if column.all_cells(is_number)
    ]
    table.set_type(LogColumnType.PLAY_ID, counters)
    # A "Name" column may hold titles rather than players.
    possible_types = (LogColumnType.GAME, LogColumnType.LEFT_OUT, LogColumnType.PLAYERS)
    candidates = [
        column
        for column_type in possible_types
        for column in table.by_type[column_type]
        if any(map(recognise_game, set(column.sampled_cells)))
    ]
    _pick_one_column(table, LogColumnType.GAME, candidates)


def _find_date_column(table: LogTable) -> None:
    """Pick the column that holds the dates, or the days beside a year's and a month's columns."""
    headed_as_date = table.by_type[LogColumnType.DATE]
    day_numbers = [column for column in headed_as_date if column.all_cells(is_number)]
    if day_numbers and table.by_type[LogColumnType.YEAR] and table.by_type[LogColumnType.MONTH]:
        _pick_one_column(table, LogColumnType.DATE, day_numbers)
        return
    # A "Day" column may hold weekdays, and the dates may stand under any heading.
    other_columns = table.by_type[LogColumnType.LEFT_OUT] + table.by_type[LogColumnType.TIME]
    year_and_month = table.find_columns(LogColumnType.YEAR, LogColumnType.MONTH)
    table.set_type(LogColumnType.LEFT_OUT, year_and_month)
    candidates = [column for column in headed_as_date if column.most_cells(dates.is_date)]
    if not candidates:
        candidates = [
            column
            for column in other_columns
            if not column.most_cells(is_number) and column.most_cells(dates.is_date)
        ]
    _pick_one_column(table, LogColumnType.DATE, candidates)


def _guess_type_from_cells(column: LogColumn, table: LogTable) -> LogColumnType:
    """Return a column's type where its heading has two meanings: "Time" may be a length of time."""
    if column.type is LogColumnType.PLAYERS:
        return _guess_type_under_players(column, table)
    if column.type is LogColumnType.TIME and column.all_cells(_is_length_of_time):
        return LogColumnType.MINUTES
    # "Place" may be where the game was played.
    should_hold_numbers = column.type in _NUMERIC_TYPES and bool(column.sampled_cells)
    if should_hold_numbers and not column.most_cells(_starts_with_digit):
        return LogColumnType.LEFT_OUT
    if column.type is LogColumnType.QUANTITY and _counts_up(column):
        return LogColumnType.PLAY_ID
    if column.type is LogColumnType.RESULT and _result_column_holds_scores(column, table):
        return LogColumnType.SCORE
    return column.type


def _guess_type_under_players(column: LogColumn, table: LogTable) -> LogColumnType:
    """Return the type of a column with a heading like "Players": it may list them or count them.

    "Team" beside another column of players holds teams' names, and is left out.
    """
    is_team = vocabulary.split_words(column.heading) in (["team"], ["команда"])
    if is_team and len(table.by_type[LogColumnType.PLAYERS]) > 1:
        return LogColumnType.LEFT_OUT
    if not column.all_cells(is_number):
        return LogColumnType.PLAYERS
    if vocabulary.parse_heading(column.heading).seat:  # Numbers under "Player 2" are no count.
        return LogColumnType.LEFT_OUT
    return LogColumnType.HEAD_COUNT


def _is_length_of_time(cell: str) -> bool:
    """Whether a cell is a length of time such as "45 min", and cannot be a time of day.

    A "Time" column of such cells is read as how long the games took, not when they began.
    """
    return ":" not in cell and bool(cell_text.parse_minutes(cell))


def _starts_with_digit(cell: str) -> bool:
    """Whether a cell starts with a digit, perhaps after one sign, as "2nd" and "#2" do.

    A column that should hold numbers is left out if most of its cells do not, as when "Place" says
    where the game was played.
    """
    return bool(re.match(r"\W?\d", cell))


def _counts_up(column: LogColumn) -> bool:
    """Whether a column runs like 1, 2, 3, and so numbers the rows.

    Such a column is not read as a player's scores, or as how many times a game was played.
    """
    numbers = [cell_text.parse_score(cell) or 0 for cell in column.sampled_cells]
    return len(numbers) > 2 and all(later == number + 1 for number, later in pairwise(numbers))


def _result_column_holds_scores(column: LogColumn, table: LogTable) -> bool:
    """Whether a column headed "Result" or the like is to be read as the scores.

    It is if it has numbers, and no other column has the scores. But 0 and 1 mean lost and won, and
    beside "Player 1" to "Player 3", a 2 may say that the second player won.
    """
    if table.by_type[LogColumnType.SCORE] or not column.heading_has("result_or_score"):
        return False
    numbers = {
        cell_text.parse_score(cell) for cell in column.sampled_cells if cell_text.has_scores(cell)
    }
    seat_count = len(table.by_type[LogColumnType.PLAYERS])
    are_seat_numbers = seat_count > 2 and numbers <= set(range(1, seat_count + 1))
    return not (numbers <= {0, 1} or are_seat_numbers)


def _find_one_player_columns(table: LogTable, mapping: LogMapping) -> None:
    """Find the columns that are each headed by a player, as in `Date, Ann, Bo, Cy`.

    If another column lists the players, only their names count. Otherwise any heading that looks
    like a name does, provided that there are at least two.
    """
    candidates = [column for column in table.columns if _could_be_one_player(column)]
    listed_players = table.collect_name_keys(LogColumnType.PLAYERS)
    if listed_players:
        listed = [
            column for column in candidates if names.key(column.player_name) in listed_players
        ]
        table.set_type(LogColumnType.ONE_PLAYER, listed)
        return
    headed_by_a_name = [
        column
        for column in candidates
        if names.key(column.player_name) in mapping.known_names
        or vocabulary.extract_player_name(column.heading)
    ]
    filled_count = sum(column.most_cells(is_score_or_mark) for column in headed_by_a_name)
    if filled_count + len(table.by_type[LogColumnType.ONE_PLAYER]) > 1:
        table.set_type(LogColumnType.ONE_PLAYER, headed_by_a_name)


def _could_be_one_player(column: LogColumn) -> bool:
    """Whether a column has no other use, and could hold one player's scores, or signs such as W.

    If so, and its heading is a name, it is read as that player's, as in `Date, Ann, Bo, Cy`.
    """
    is_named_score = column.type is LogColumnType.SCORE and "(" in column.heading  # "Score (Ann)"
    if not (_has_no_type(column) or is_named_score):
        return False
    numbers_the_rows = column.index == 0 and _counts_up(column)
    if numbers_the_rows or holds_ratios(column):
        return False
    return not column.sampled_cells or any(map(is_score_or_mark, column.sampled_cells))


def _has_no_type(column: LogColumn) -> bool:
    """Whether a column is left out, and its heading suggests no type either.

    Such a column is free to be given a type by what its cells hold.
    """
    return column.type is LogColumnType.LEFT_OUT and not column.type_by_heading


def holds_ratios(column: LogColumn) -> bool:
    """Whether a column holds ratios such as 0, 0.5 and 0.33, which cannot be a player's scores.

    Among other whole numbers, a rare fraction is taken for a mistyped score.
    """
    fraction_count = sum(map(cell_text.is_fraction, column.sampled_cells))
    other_values = {
        cell_text.parse_score(cell)
        for cell in column.sampled_cells
        if not cell_text.is_fraction(cell)
    }
    if other_values <= {0, 1}:
        return fraction_count > 0
    return fraction_count > 1 and fraction_count > len(column.sampled_cells) / 5


def _pick_one_column(
    table: LogTable, column_type: LogColumnType, candidates: list[LogColumn]
) -> None:
    """Give a type, such as the date, to the one candidate whose heading suits best.

    Any other column that had this type is left out of the import.
    """
    if not candidates:
        return
    best = min(candidates, key=lambda column: vocabulary.parse_heading(column.heading).rank)
    table.set_type(LogColumnType.LEFT_OUT, table.by_type[column_type])
    table.set_type(column_type, [best])


def _apply_answers_and_propose(table: LogTable, mapping: LogMapping) -> None:
    """Let the user's answers override the columns' guessed types, and list the types in `mapping`.

    The preview shows each as a drop-down list, where the user can change it.
    """
    for column in table.columns:
        answer = mapping.answers.get(column.setting_key, "")
        if answer in list(LogColumnType):
            table.set_type(LogColumnType(answer), [column])
    _leave_out_surplus_columns(table, mapping)
    for column in table.columns:
        if column.heading or column.sampled_cells:
            label = _("Column “{name}”", name=column.name[:60])
            mapping.propose(column.setting_key, label, as_options(*LogColumnType), column.type)


def _leave_out_surplus_columns(table: LogTable, mapping: LogMapping) -> None:
    """Where several columns have a type that only one can have, such as the date, keep one.

    The user's choice comes first. Beside "Player 1" and "Player 2", each seat may have a score, a
    result and a place of its own.
    """
    single_types = set(LogColumnType) - set(_REPEATABLE_TYPES)
    has_numbered_seats = len(table.by_type[LogColumnType.PLAYERS]) > 1
    if has_numbered_seats:
        single_types -= set(PER_SEAT_TYPES)
    for column_type in single_types:
        filled = [column for column in table.by_type[column_type] if column.sampled_cells]
        chosen = [column for column in filled if column.setting_key in mapping.answers]
        _pick_one_column(table, column_type, chosen or filled)
