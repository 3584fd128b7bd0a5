"""Proposing what each column holds: by its heading, the known players, and its cells."""

import re
from collections.abc import Collection
from itertools import pairwise

from ...players import names
from ...sheets import dates
from ...text.catalogue import _
from ..reading import game_of
from . import cell_text, words
from .cell_text import is_number, is_score_or_mark
from .mapping import LogMapping, Role, worded
from .table import Column, Table

WHICH_GAME_AND_WHEN = (Role.DATE, Role.MONTH, Role.YEAR, Role.GAME, Role.BGG_ID)
_REPEATABLE = (Role.PLAYERS, Role.ONE_PLAYER, Role.WINNER, Role.LOSER, Role.NOTE, Role.PLAY_ID)
_COUNTS = (Role.PLACE, Role.TIMES, Role.HEAD_COUNT)


def propose_game_and_date(table: Table, mapping: LogMapping) -> None:
    """Find these first, because the other columns are judged by the rows of our games alone."""
    for column in table.columns:
        table.give(words.heading(column.heading).role or Role.LEFT_OUT, [column])
    _find_game(table)
    _find_date(table)
    _settle(table, mapping)


def _find_game(table: Table) -> None:
    table.give(Role.PLAY_ID, (c for c in table.by_role[Role.GAME] if c.always(is_number)))
    roles = (Role.GAME, Role.LEFT_OUT, Role.PLAYERS)
    candidates = [column for role in roles for column in table.by_role[role]]
    _give_one(table, Role.GAME, [c for c in candidates if any(map(game_of, set(c.sample)))])


def _find_date(table: Table) -> None:
    days = [column for column in table.by_role[Role.DATE] if column.always(is_number)]
    if table.by_role[Role.YEAR] and table.by_role[Role.MONTH] and days:
        _give_one(table, Role.DATE, days)
        return
    # A "Day" column may hold weekdays, and the dates may stand under any heading.
    others = table.by_role[Role.LEFT_OUT] + table.by_role[Role.TIME]
    table.give(Role.LEFT_OUT, table.having(Role.YEAR, Role.MONTH))
    dated = [column for column in table.by_role[Role.DATE] if column.mostly(dates.is_date)]
    if not dated:
        dated = [c for c in others if not c.mostly(is_number) and c.mostly(dates.is_date)]
    _give_one(table, Role.DATE, dated)


def propose_the_rest(table: Table, mapping: LogMapping, known: Collection[str]) -> None:
    """Give a role to every other column. `known` has the names of the history's players."""
    for column in table.columns:
        if column.role not in WHICH_GAME_AND_WHEN:
            table.give(_role_by_cells(column, table), [column])
    _settle(table, mapping)
    _find_player_columns(table, known)
    if not table.by_role[Role.RESULT]:
        unused = filter(_is_unused, table.columns)
        _give_one(table, Role.RESULT, [c for c in unused if c.always(cell_text.is_verdict)])
    _settle(table, mapping)


def _is_unused(column: Column) -> bool:
    return column.role is Role.LEFT_OUT and not words.heading(column.heading).role


def _find_player_columns(table: Table, known: Collection[str]) -> None:
    """Find Ann, Bo and Cy in `Date, Ann, Bo, Cy`. One such column alone is no table of players."""
    seated = names_in(table, Role.PLAYERS)
    candidates = [column for column in table.columns if _could_be_a_player(column)]
    if seated:
        table.give(Role.ONE_PLAYER, (c for c in candidates if names.key(c.player) in seated))
        return
    named = [c for c in candidates if names.key(c.player) in known or words.player_in(c.heading)]
    filled = sum(column.mostly(is_score_or_mark) for column in named)
    if filled + len(table.by_role[Role.ONE_PLAYER]) > 1:
        table.give(Role.ONE_PLAYER, named)


def _could_be_a_player(column: Column) -> bool:
    is_named_score = column.role is Role.SCORE and "(" in column.heading  # "Score (Ann)"
    if not (_is_unused(column) or is_named_score):
        return False
    numbers_the_rows = column.place == 0 and _counts_up(column)
    if numbers_the_rows or holds_ratios(column):
        return False
    return not column.sample or any(map(is_score_or_mark, column.sample))


def holds_ratios(column: Column) -> bool:
    """Whether it is like 0, 0.5, 0.33. Piles are whole, though one may be mistyped."""
    fractions = sum(map(cell_text.is_fraction, column.sample))
    others = {cell_text.one_score(c) for c in column.sample if not cell_text.is_fraction(c)}
    if others <= {0, 1}:
        return fractions > 0
    return fractions > 1 and 5 * fractions > len(column.sample)


def _role_by_cells(column: Column, table: Table) -> Role:
    """Choose between a heading's two meanings: "Players" may list them or count them."""
    role = column.role
    if role is Role.PLAYERS:
        return _role_under_players(column, table)
    if role is Role.TIME and column.always(_is_length_of_time):
        return Role.MINUTES
    if role in _COUNTS and column.sample and not column.mostly(_starts_with_number):
        return Role.LEFT_OUT
    if role is Role.TIMES and _counts_up(column):
        return Role.PLAY_ID
    if role is Role.RESULT and _holds_scores(column, table):
        return Role.SCORE
    return role


def _role_under_players(column: Column, table: Table) -> Role:
    is_team = words.of(column.heading) in (["team"], ["команда"])
    if is_team and len(table.by_role[Role.PLAYERS]) > 1:
        return Role.LEFT_OUT
    if not column.always(is_number):
        return Role.PLAYERS
    return Role.LEFT_OUT if words.heading(column.heading).seat else Role.HEAD_COUNT


def _is_length_of_time(cell: str) -> bool:
    return ":" not in cell and bool(cell_text.minutes(cell))


def _starts_with_number(cell: str) -> bool:
    return bool(re.match(r"\W?\d", cell))


def _holds_scores(column: Column, table: Table) -> bool:
    """Whether the numbers under "Result" are more than 0 and 1, and more than seats' numbers."""
    if table.by_role[Role.SCORE] or not words.has(column.heading, "outcome"):
        return False
    numbers = set(map(cell_text.one_score, filter(cell_text.is_scores, column.sample)))
    seats = len(table.by_role[Role.PLAYERS])
    are_seats = seats > 2 and numbers <= set(range(1, seats + 1))
    return not (numbers <= {0, 1} or are_seats)


def _give_one(table: Table, role: Role, likely: list[Column]) -> None:
    """Give the role to the likeliest of these columns, and to no other."""
    if likely:
        table.give(Role.LEFT_OUT, table.by_role[role])
        table.give(role, [min(likely, key=lambda column: words.heading(column.heading).rank)])


def _settle(table: Table, mapping: LogMapping) -> None:
    """Apply the user's answers, and make each column a setting."""
    for column in table.columns:
        if mapping.answers.get(column.key) in list(Role):
            table.give(Role(mapping.answers[column.key]), [column])
    _leave_out_rivals(table, mapping)
    for column in table.columns:
        if column.heading or column.sample:
            subject = _("Column “{name}”", name=column.name[:60])
            mapping.propose(column.key, subject, worded(*Role), column.role)


def _leave_out_rivals(table: Table, mapping: LogMapping) -> None:
    """Leave one column to each role that cannot have several."""
    single = set(Role) - {Role.LEFT_OUT, *_REPEATABLE}
    if len(table.by_role[Role.PLAYERS]) > 1:
        single -= set(words.OF_A_SEAT)
    for role in single:
        filled = [column for column in table.by_role[role] if column.sample]
        chosen = [column for column in filled if column.key in mapping.answers]
        _give_one(table, role, chosen or filled)


def names_in(table: Table, *roles: Role) -> set[str]:
    """The key of each name in these roles' columns."""
    texts = {line.cells[column.place] for column in table.having(*roles) for line in table.lines}
    lists = (dict(cell_text.scored_people(cell)) or cell_text.people(cell) for cell in texts)
    return {names.key(name) for people in lists for name in people}


def _counts_up(column: Column) -> bool:
    numbers = [cell_text.one_score(cell) or 0 for cell in column.sample]
    return len(numbers) > 2 and all(later == number + 1 for number, later in pairwise(numbers))
