"""The last check of a log: do its games, as they were read, make sense?

This catches the misreadings that no other question foresaw. If most games lack players, break the
rules or lack a result, the user is shown some of them and asked whether the log was read correctly.
A game that cannot be checked, or a single stray one, counts neither for a reading nor against it.
"""

from typing import NamedTuple

from ...players import names
from ...record.columns import HistoryRow
from ...record.result_check import find_contradictions
from ...rules.results import COOPERATIVE
from ...text.catalogue import _, format_number
from . import cell_text, column_questions
from .log_mapping import FailedRow, LogMapping
from .log_table import GameRows, LogColumn, LogTable, format_headings
from .seat_reader import LoggedSeat, have_same_result, scores_add_up
from .setting_values import (
    GROUPING_SETTING,
    NUMBERS_SETTING,
    SANITY_CHECK_SETTING,
    Acceptance,
    LogColumnType,
    as_options,
)

_MAX_ROWS_SHOWN = 8
_MAX_COLUMNS_NAMED = 6


class CheckedGame(NamedTuple):
    """One game of a log: as it is written, as it was read, and as it would be stored."""

    log_rows: GameRows
    seats: list[LoggedSeat]
    history_rows: list[HistoryRow]

    @property
    def is_cooperative(self) -> bool:
        return self.history_rows[0].get("mode") == COOPERATIVE


class _FailedCheck(NamedTuple):
    """What to ask and to show when a log fails a check."""

    question: str
    # Each game that failed, and how.
    faults: list[tuple[CheckedGame, str]]
    # The columns whose type may be the cause.
    suspects: list[LogColumn]


def check_games(table: LogTable, mapping: LogMapping, games: list[CheckedGame]) -> None:
    """Ask the user whether a log was read correctly, if most of its games make no sense.

    They may lack players, break the rules or lack a result, and only the first of those is raised.
    Nothing is asked while another question is open, since its answer may put the games right.
    """
    if mapping.has_questions:
        return
    for check in (_check_players, _check_rules, _check_results):
        failure = check(table, mapping, games)
        if failure:
            _ask_about_failure(table, mapping, failure)
            return


def _ask_about_failure(table: LogTable, mapping: LogMapping, failure: _FailedCheck) -> None:
    """Ask whether the log was read correctly, with some failed rows, unless that is answered."""
    label = _("Was the file read correctly?")
    answer = mapping.propose(
        SANITY_CHECK_SETTING, label, as_options(*Acceptance), Acceptance.DOUBTED
    )
    if answer == Acceptance.ACCEPTED:
        return
    # `mapping.ask` would take "I am not sure" for an answer, and let the import go on.
    mapping.settings[SANITY_CHECK_SETTING].question = failure.question
    mapping.suspect_columns = [column.name for column in failure.suspects]
    for game, fault in failure.faults:
        if len(mapping.failed_rows) >= _MAX_ROWS_SHOWN:
            break
        for row in game.log_rows:
            cells = row.cells[: len(table.columns)]
            is_first_row = row is game.log_rows[0]
            mapping.failed_rows.append(FailedRow(row.where, cells, fault if is_first_row else ""))


def _check_players(
    table: LogTable, mapping: LogMapping, games: list[CheckedGame]
) -> _FailedCheck | None:
    """Fail if most games have fewer than two named players, while a left-out column holds names.

    Date,  Nickname, Score
    3 Feb, Ida,      3
    """
    failed = [game for game in games if sum(bool(seat.name) for seat in game.seats) < 2]
    if len(failed) <= len(games) / 2:
        return None
    player_keys = table.collect_name_keys(LogColumnType.PLAYERS, LogColumnType.WINNER)
    left_out = _only_unconfirmed(mapping, table.by_type[LogColumnType.LEFT_OUT])
    suspects = [column for column in left_out if _could_name_players(column, player_keys)]
    if not suspects:
        return None
    question = _(
        "Read this way, most games are missing players. Are they under {columns}?",
        columns=_format_columns(suspects),
    )
    return _FailedCheck(question, [(game, _("Players are missing.")) for game in failed], suspects)


def _could_name_players(column: LogColumn, player_keys: set[str]) -> bool:
    """Whether an unused column could list players. `player_keys` are the log's normalised names.

    If most games lack players, the user is asked whether they are in such a column.
    """
    if not (column.has_unknown_heading or column.heading_has("people")):
        return False
    if any(_names_a_player(cell, player_keys) for cell in column.sampled_cells):
        return True
    return column.most_cells(cell_text.could_be_names)


def _check_rules(
    table: LogTable, mapping: LogMapping, games: list[CheckedGame]
) -> _FailedCheck | None:
    """Fail if most of the games that can be checked, and at least two, break their game's rules.

    Player, Position, Score
    Ida,    1,        3         first with the lower score: the position is only her seat
    Olaf,   2,        7
    """
    checkable = [game for game in games if _has_enough_scores(game)]
    columns_named_for_players = table.by_type[LogColumnType.ONE_PLAYER]
    score_columns = columns_named_for_players or table.by_type[LogColumnType.SCORE]
    winner_types = (LogColumnType.PLACE, LogColumnType.WINNER, LogColumnType.RESULT)
    winner_columns = _only_unconfirmed(mapping, table.find_columns(*winner_types))
    if not _has_user_confirmed_scores(table, mapping, score_columns):
        games_to_check = checkable
    elif winner_columns and not columns_named_for_players:
        # The scores stand, however odd. Only the winners may still come from a wrong column.
        games_to_check = [game for game in checkable if _has_winner_with_lower_score(game)]
    else:
        return None
    faults = []
    for game in games_to_check:
        fault = _find_broken_rule(game)
        if fault:
            faults.append((game, fault))
    if len(faults) < 2 or len(faults) <= len(checkable) / 2:
        return None
    first_game, first_fault = faults[0]
    question = _(
        "Read this way, {failed} of {checked} games break the rules. {where}: {fault}",
        failed=format_number(len(faults)),
        checked=format_number(len(checkable)),
        where=first_game.log_rows[0].where,
        fault=first_fault,
    )
    return _FailedCheck(
        question, faults, winner_columns + _only_unconfirmed(mapping, score_columns)
    )


def _has_enough_scores(game: CheckedGame) -> bool:
    """Whether a game has enough scores to be checked against the rules.

    Partners need one. A contest needs everyone's, or a winner's and one other.
    """
    scored_seats = [seat for seat in game.seats if seat.score is not None]
    if game.is_cooperative:
        return bool(scored_seats)
    if len(scored_seats) < 2:
        return False
    return len(scored_seats) == len(game.seats) or any(seat.won for seat in scored_seats)


def _find_broken_rule(game: CheckedGame) -> str:
    """Return a sentence on how a game breaks the rules, or "" if it does not."""
    # Partners' history rows all get the highest of their scores, so only the seats show this.
    if game.is_cooperative and not have_same_result(game.seats):
        return _("Partners share their score, but these have different ones.")
    # Scores that add up were read correctly, even if a house rule let one outgrow all the others.
    if not game.is_cooperative and scores_add_up(game.log_rows[0].game_name, game.seats):
        return ""
    contradictions = find_contradictions(game.history_rows)
    # The last one is about the winner, if any is, and that is the easiest to see in the rows.
    return contradictions[-1] if contradictions else ""


def _has_winner_with_lower_score(game: CheckedGame) -> bool:
    """Whether a game has a winner whose score is below the highest.

    If most games have, the winners may be read from the wrong column, and the user is asked.
    """
    highest = max(seat.score or 0 for seat in game.seats)
    return any(seat.won and seat.score not in (None, highest) for seat in game.seats)


def _has_user_confirmed_scores(
    table: LogTable, mapping: LogMapping, score_columns: list[LogColumn]
) -> bool:
    """Whether the user's answers already vouch for the scores, so that odd ones need no question.

    They do if the user was asked what the numbers mean or where a game ends. They also do if the
    user gave a score column its type, and any other is certainly a player's.
    """
    for key in (NUMBERS_SETTING, GROUPING_SETTING):
        if key in mapping.settings and mapping.settings[key].is_confirmed:
            return True
    unconfirmed = set(_only_unconfirmed(mapping, score_columns))
    certain = set(column_questions.find_certain_players(table, mapping.known_names))
    return len(unconfirmed) < len(score_columns) and unconfirmed <= certain


def _check_results(
    table: LogTable, mapping: LogMapping, games: list[CheckedGame]
) -> _FailedCheck | None:
    """Fail if most games have no result, while a left-out column could give it.

    Date,  Player, Haul
    3 Feb, Ida,    3
    """
    failed = [game for game in games if all(row.get("won") is None for row in game.history_rows)]
    if len(failed) <= len(games) / 2:
        return None
    player_keys = {names.key(seat.name) for game in games for seat in game.seats}
    suspects = [
        column
        for column in _only_unconfirmed(mapping, table.by_type[LogColumnType.LEFT_OUT])
        if _could_give_results(column, player_keys, mapping.has_row_per_player)
    ]
    if not suspects:
        return None
    question = _(
        "Read this way, most games have no result. Is it under {columns}?",
        columns=_format_columns(suspects),
    )
    faults = [(game, _("The result is missing.")) for game in failed]
    return _FailedCheck(question, faults, suspects)


def _could_give_results(column: LogColumn, player_keys: set[str], has_row_per_player: bool) -> bool:
    """Whether a column that the import ignores could say who won, in words, names or scores.

    If most games have no result, the user is asked about such columns. `player_keys` are the
    normalised names of the log's players.
    """

    def could_be_finishing_order(cell: str) -> bool:
        """Whether a cell lists players, perhaps in the order that they finished."""
        return cell_text.has_several_names(cell) and _names_a_player(cell, player_keys)

    if column.heading_has("about_results") or column.most_cells(cell_text.is_result_phrase):
        return True
    if column.most_cells(could_be_finishing_order):
        return True
    could_name_winners = column.has_unknown_heading and column.most_cells(
        lambda cell: _names_a_player(cell, player_keys)
    )
    if could_name_winners:
        return True
    if has_row_per_player and column.heading_has("score"):
        return True
    if has_row_per_player and not column.type_by_heading:
        return column.most_cells(cell_text.is_score_or_mark)
    is_constant = len(set(column.sampled_cells)) < 2
    if not column.heading or not column.has_unknown_heading or is_constant:
        return False
    return column.most_cells(cell_text.has_scores) or column.most_cells(cell_text.is_score_or_mark)


def _names_a_player(cell: str, player_keys: set[str]) -> bool:
    """Whether a cell names any of these players, who are given by their normalised names.

    An unused column of such cells may hold the players or the winners that the games lack.
    """
    return any(names.key(name) in player_keys for name in cell_text.split_names(cell))


def _only_unconfirmed(mapping: LogMapping, columns: list[LogColumn]) -> list[LogColumn]:
    """Return those of the columns that hold something, and whose type the user has not given.

    Their types are only our guesses, so they are the ones to ask about if the games make no sense.
    """
    return [
        column
        for column in columns
        if column.sampled_cells and column.setting_key not in mapping.answers
    ]


def _format_columns(columns: list[LogColumn]) -> str:
    """List the first few of these columns by name, for a question."""
    return format_headings([column.name for column in columns[:_MAX_COLUMNS_NAMED]])
