"""Proposing what each column holds: by its heading, the known players, and its cells."""

import re
from collections.abc import Collection
from itertools import pairwise

from ...players import names
from ...sheets import dates
from ...text.catalogue import _
from ..reading import game_of
from . import cell_text, words
from .mapping import LogMapping, Role, worded
from .table import Column, Table

WHICH_GAME_AND_WHEN = (Role.DATE, Role.MONTH, Role.YEAR, Role.GAME, Role.BGG_ID)
_REPEATABLE = (Role.PLAYERS, Role.ONE_PLAYER, Role.WINNER, Role.LOSER, Role.NOTE, Role.PLAY_ID)
_COUNTS = (Role.PLACE, Role.TIMES, Role.HEAD_COUNT)


def of_game_and_date(table: Table, mapping: LogMapping) -> None:
    """These come first, because the other columns are judged by the rows of our games alone."""
    for column in table.columns:
        table.give(words.heading(column.heading).role or Role.LEFT_OUT, [column])
    has = table.by_role
    table.give(Role.PLAY_ID, (c for c in has[Role.GAME] if c.always(is_number)))
    titled = [*has[Role.GAME], *has[Role.LEFT_OUT], *has[Role.PLAYERS]]
    _give_one(table, Role.GAME, [c for c in titled if any(map(game_of, set(c.sample)))])
    days = [column for column in has[Role.DATE] if column.always(is_number)]
    if has[Role.YEAR] and has[Role.MONTH] and days:
        _give_one(table, Role.DATE, days)
    else:
        table.give(Role.LEFT_OUT, [*has[Role.YEAR], *has[Role.MONTH]])
        # A "Day" column may hold weekdays, and the dates may stand under any heading.
        others = [c for c in has[Role.LEFT_OUT] + has[Role.TIME] if not c.mostly(is_number)]
        dated = [c for c in has[Role.DATE] if c.mostly(dates.is_date)]
        _give_one(table, Role.DATE, dated or [c for c in others if c.mostly(dates.is_date)])
    _settle(table, mapping)


def of_the_rest(table: Table, mapping: LogMapping, known: Collection[str]) -> None:
    for column in table.columns:
        if column.role not in WHICH_GAME_AND_WHEN:
            table.give(_by_cells(column, table), [column])
    _settle(table, mapping)
    unused = [c for c in table.by_role[Role.LEFT_OUT] if not words.heading(c.heading).role]
    seated = names_in(table, Role.PLAYERS)
    named = [
        column
        for column in table.columns
        if (column in unused or (column.role is Role.SCORE and "(" in column.heading))
        and (names.key(column.player) in (seated or known) or words.player_in(column.heading))
        and (names.key(column.player) in seated or not seated)
        and (column.place or not _counts_up(column))
        and (not column.sample or any(map(is_score_or_mark, column.sample)))
    ]
    if (
        seated
        or sum(c.mostly(is_score_or_mark) for c in named) + len(table.by_role[Role.ONE_PLAYER]) > 1
    ):
        table.give(Role.ONE_PLAYER, named)
    if not table.by_role[Role.RESULT]:
        said = (c for c in unused if c.role is Role.LEFT_OUT and c.always(is_verdict))
        _give_one(table, Role.RESULT, list(said))
    _settle(table, mapping)


def _by_cells(column: Column, table: Table) -> Role:
    """A known heading can mean two things: "Players" may list them or count them."""
    role, is_team = column.role, words.of(column.heading) in (["team"], ["команда"])
    if role is Role.PLAYERS and is_team and len(table.by_role[role]) > 1:
        return Role.LEFT_OUT
    if role is Role.PLAYERS and column.always(is_number):
        return Role.HEAD_COUNT if not words.heading(column.heading).seat else Role.LEFT_OUT
    if role is Role.TIME and column.always(lambda c: ":" not in c and cell_text.minutes(c)):
        return Role.MINUTES
    if role in _COUNTS and not column.mostly(lambda cell: re.match(r"\W?\d", cell)):
        return Role.LEFT_OUT
    if role is Role.TIMES and _counts_up(column):
        return Role.PLAY_ID
    if role is Role.RESULT and words.has(column.heading, "outcome"):
        scores = filter(cell_text.is_scores, column.sample)
        if not table.by_role[Role.SCORE] and {*map(cell_text.one_score, scores)} - {0, 1}:
            return Role.SCORE
    return role


def _give_one(table: Table, role: Role, likely: list[Column]) -> None:
    if likely:
        table.give(Role.LEFT_OUT, table.by_role[role])
        table.give(role, [min(likely, key=lambda column: words.heading(column.heading).rank)])


def _settle(table: Table, mapping: LogMapping) -> None:
    """The user's word counts first. Most roles have one column, and the others are left out."""
    for column in table.columns:
        if mapping.answers.get(column.key) in list(Role):
            table.give(Role(mapping.answers[column.key]), [column])
    has_seats = len(table.by_role[Role.PLAYERS]) > 1
    for role in {*Role} - {*_REPEATABLE, *(words.OF_A_SEAT if has_seats else ())}:
        filled = [column for column in table.by_role[role] if column.sample]
        _give_one(table, role, [c for c in filled if c.key in mapping.answers] or filled)
    for column in table.columns:
        if column.heading or column.sample:
            subject = _("Column “{name}”", name=column.name[:60])
            mapping.propose(column.key, subject, worded(*Role), column.role)


def names_in(table: Table, role: Role) -> dict[str, str]:
    said = dict.fromkeys(line.cells[c.place] for c in table.by_role[role] for line in table.lines)
    listed = (dict(cell_text.scored_people(cell)) or cell_text.people(cell) for cell in said)
    return {names.key(name): name for people in listed for name in people}


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"#?\d+([.,]\d+)?", cell))


def is_verdict(cell: str) -> bool:
    return bool(words.verdict(words.folded(cell)))


def is_score_or_mark(cell: str) -> bool:
    score, mark = cell_text.score_and_mark(cell)
    is_mark = words.is_in(mark, "either_way", "absent", "doubts") or words.meaning(mark)
    return score is not None or bool(is_mark and " " not in mark)


def _counts_up(column: Column) -> bool:
    numbers = [cell_text.one_score(cell) or 0 for cell in column.sample]
    return len(numbers) > 2 and all(later == number + 1 for number, later in pairwise(numbers))
