"""The question that catches what no other foresaw: the games, as they are read, make no sense.

A game that cannot be checked, or a stray row, counts neither for a reading nor against it.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...players import names
from ...record.columns import HistoryRow
from ...record.result_check import contradictions_in
from ...rules.results import COOPERATIVE
from ...text.catalogue import _, spell_number
from . import cell_text, column_questions, roles, words
from .mapping import OUTCOME, Acceptance, FailedRow, LogMapping, Role, worded
from .seats import Player, adds_up, has_row_per_player, is_shared
from .table import Column, Play, Table, quoted

_SHOWN_ROWS = 8
_SHOWN_COLUMNS = 6


class ReadGame(NamedTuple):
    lines: Play
    seats: list[Player]
    rows: list[HistoryRow]

    @property
    def is_cooperative(self) -> bool:
        return self.rows[0].get("mode") == COOPERATIVE


class _Failure(NamedTuple):
    question: str
    # Each game that failed, and how.
    faults: list[tuple[ReadGame, str]]
    # The columns whose role may be the cause.
    suspects: list[Column]


def judge(table: Table, mapping: LogMapping, games: list[ReadGame]) -> None:
    """Ask about the outcome if it is bad, unless another question may yet explain it."""
    if mapping.has_questions:
        return
    for find_failure in (_missing_players, _contradictions, _missing_results):
        if failure := find_failure(table, mapping, games):
            _ask(mapping, failure, len(table.columns))
            return


def _ask(mapping: LogMapping, failure: _Failure, width: int) -> None:
    mapping.propose(
        OUTCOME, _("Was the file read correctly?"), worded(*Acceptance), Acceptance.DOUBTED
    )
    if mapping.value(OUTCOME) == Acceptance.ACCEPTED:
        return
    mapping.settings[OUTCOME].question = failure.question
    mapping.suspect_columns = [column.name for column in failure.suspects]
    for game, fault in failure.faults:
        if len(mapping.failed_rows) >= _SHOWN_ROWS:
            break
        for line in game.lines:
            remark = fault if line is game.lines[0] else ""
            mapping.failed_rows.append(FailedRow(line.where, line.cells[:width], remark))


def _contradictions(table: Table, mapping: LogMapping, games: list[ReadGame]) -> _Failure | None:
    """Find that most of the games that can be checked contradict themselves.

    Player, Position, Score
    Ida,    1,        3         first with the smaller pile: the position is only her seat
    Olaf,   2,        7
    """
    checkable = list(filter(_can_be_checked, games))
    pile_columns = table.having(Role.ONE_PLAYER) or table.having(Role.SCORE)
    verdict_columns = _undecided(mapping, table.having(Role.PLACE, Role.WINNER, Role.RESULT))
    if _has_vouched_for_piles(table, mapping, pile_columns):
        is_explained = not verdict_columns or bool(table.by_role[Role.ONE_PLAYER])
        failed = [] if is_explained else list(filter(_has_winner_with_smaller_pile, checkable))
    else:
        failed = checkable
    faults = [(game, fault) for game in failed if (fault := _contradiction_in(game))]
    is_one_slip = len(faults) == 1
    if is_one_slip or 2 * len(faults) <= len(checkable):
        return None
    question = _(
        "Read this way, {failed} of {checked} games break the rules. {where}: {fault}",
        failed=spell_number(len(faults)),
        checked=spell_number(len(checkable)),
        where=faults[0][0].lines[0].where,
        fault=faults[0][1],
    )
    return _Failure(question, faults, verdict_columns + _undecided(mapping, pile_columns))


def _can_be_checked(game: ReadGame) -> bool:
    with_piles = [seat for seat in game.seats if seat.score is not None]
    if game.is_cooperative:
        return bool(with_piles)
    is_complete = len(with_piles) == len(game.seats)
    return len(with_piles) > 1 and (is_complete or any(seat.won for seat in with_piles))


def _contradiction_in(game: ReadGame) -> str:
    # Partners' rows have been given the highest of their scores, so only the seats show this.
    if game.is_cooperative and not is_shared(game.seats):
        return _("Partners share their score, but these have different ones.")
    # Piles that add up were read rightly, even if a house rule let one outgrow all the others.
    if not game.is_cooperative and adds_up(game.lines[0].game, game.seats):
        return ""
    # The last fault is about the winner, if any is, and that is the easiest to see in the rows.
    return next(reversed(contradictions_in(game.rows)), "")


def _has_winner_with_smaller_pile(game: ReadGame) -> bool:
    biggest = max(seat.score or 0 for seat in game.seats)
    return any(seat.won and seat.score not in (None, biggest) for seat in game.seats)


def _has_vouched_for_piles(table: Table, mapping: LogMapping, columns: list[Column]) -> bool:
    """Whether the user has confirmed that these are the piles, or how they make games."""
    for key in ("numbers", "parted_by"):
        if key in mapping.settings and mapping.settings[key].is_confirmed:
            return True
    undecided = set(_undecided(mapping, columns))
    sure = set(column_questions.sure_players(table, mapping.known_names))
    return len(undecided) < len(columns) and undecided <= sure


def _missing_players(table: Table, mapping: LogMapping, games: list[ReadGame]) -> _Failure | None:
    """Find that most games lack players, although a column that is left out holds names.

    Date,  Nickname, Score
    3 Feb, Ida,      3
    """
    failed = [game for game in games if sum(bool(seat.name) for seat in game.seats) < 2]
    if 2 * len(failed) <= len(games):
        return None
    seated = roles.names_in(table, Role.PLAYERS, Role.WINNER)
    suspects = _unused(table, mapping, lambda column: _could_name_players(column, seated))
    if not suspects:
        return None
    question = _(
        "Read this way, most games are missing players. Are they under {columns}?",
        columns=_quoted(suspects),
    )
    return _Failure(question, [(game, _("Players are missing.")) for game in failed], suspects)


def _could_name_players(column: Column, seated: set[str]) -> bool:
    if not (column.has_unknown_heading or words.has(column.heading, "people")):
        return False
    names_a_player = any(_names_any(cell, seated) for cell in column.sample)
    return names_a_player or column.mostly(cell_text.could_be_names)


def _missing_results(table: Table, mapping: LogMapping, games: list[ReadGame]) -> _Failure | None:
    """Find that most games lack a result, although a column that is left out could give it.

    Date,  Player, Haul
    3 Feb, Ida,    3
    """
    failed = [game for game in games if all(row.get("won") is None for row in game.rows)]
    if 2 * len(failed) <= len(games):
        return None
    seated = {names.key(seat.name) for game in games for seat in game.seats}
    by_rows = has_row_per_player(mapping)
    suspects = _unused(table, mapping, lambda column: _could_give_results(column, seated, by_rows))
    if not suspects:
        return None
    question = _(
        "Read this way, most games have no result. Is it under {columns}?",
        columns=_quoted(suspects),
    )
    return _Failure(question, [(game, _("The result is missing.")) for game in failed], suspects)


def _could_give_results(column: Column, seated: set[str], by_rows: bool) -> bool:
    if words.has(column.heading, "bearing") or column.mostly(cell_text.is_verdict):
        return True
    if column.mostly(lambda cell: cell_text.is_list(cell) and _names_any(cell, seated)):
        return True  # It may have the players in the order that they finished.
    if by_rows and words.has(column.heading, "score"):
        return True
    if by_rows and not words.heading(column.heading).role:
        return column.mostly(cell_text.is_score_or_mark) or _mostly_names(column, seated)
    if not column.has_unknown_heading:
        return False
    varies = bool(column.heading) and len(set(column.sample)) > 1
    holds_values = column.mostly(cell_text.is_scores) or column.mostly(cell_text.is_score_or_mark)
    return _mostly_names(column, seated) or (varies and holds_values)


def _mostly_names(column: Column, seated: set[str]) -> bool:
    return column.has_unknown_heading and column.mostly(lambda cell: _names_any(cell, seated))


def _names_any(cell: str, seated: set[str]) -> bool:
    return not seated.isdisjoint(map(names.key, cell_text.people(cell)))


def _undecided(mapping: LogMapping, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.sample and column.key not in mapping.answers]


def _unused(table: Table, mapping: LogMapping, could_do: Callable[[Column], bool]) -> list[Column]:
    return list(filter(could_do, _undecided(mapping, table.by_role[Role.LEFT_OUT])))


def _quoted(columns: list[Column]) -> str:
    return quoted([column.name for column in columns[:_SHOWN_COLUMNS]])
