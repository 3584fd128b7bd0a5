"""The games' own rules check a reading. A guess that fails them becomes a question."""

from collections.abc import Collection
from contextlib import suppress
from itertools import combinations

from ...play.games import kind_named
from ...players import names
from ...record.columns import mode_of
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from ..reading import Skip
from . import cell_text, roles, words
from .mapping import LogMapping, Role
from .reader import GameReader, Player, is_shared
from .table import Column, Line, Table

_SAMPLED, _MOST_SUSPECTS, _MOST_WRONG = 100, 12, 3
# A player's pile is odd about half of the time, so the others' alone seldom add up this often.
_ENOUGH_GAMES = 8
# As Min is, who heads a column as minutes do.
_SHORT_NAME = 3


def fits(game: str, seats: list[Player], winners: Collection[str] = ()) -> bool:
    if len(seats) < 2 or mode_of(game, len(seats)) == COOPERATIVE:
        return len(seats) > 1 and is_shared(seats)
    piles = [seat.score for seat in seats if seat.score is not None]
    of_winners = {seat.score for seat in seats if seat.won or names.key(seat.name) in winners}
    if len(piles) < len(seats):
        return True
    return kind_named(game).results.adds_up(piles) and of_winners <= {max(piles)}


def of_player_columns(
    table: Table, mapping: LogMapping, lines: list[Line], known: Collection[str]
) -> None:
    """Any column of numbers beside the players' may be a player, and any of theirs may be none."""
    players = set() if table.by_role[Role.PLAYERS] else set(table.by_role[Role.ONE_PLAYER])
    if not players:
        return
    sure = {*known, *roles.names_in(table, Role.WINNER)}
    first, last = (end(column.place for column in players) for end in (min, max))
    suspects = [
        column
        for column in table.columns
        if column.key not in mapping.answers
        and not (column in players and names.key(column.player) in sure)
        and column.role not in roles.WHICH_GAME_AND_WHEN
        and (column in players or any(map(roles.is_number, column.sample)))
    ]
    reader, rows = GameReader(table, mapping), []
    for line in lines[:: len(lines) // _SAMPLED + 1]:
        with suppress(Skip):
            seats = {c: reader.under(c.player, line.cells[c.place]) for c in {*players, *suspects}}
            won = set(map(names.key, cell_text.winners(table.text(Role.WINNER, line))))
            rows.append((line.game, {c: seat for c, seat in seats.items() if seat}, won))

    def misfits(columns: set[Column]) -> int:
        games = (
            (game, [s for c, s in row.items() if c in columns], won) for game, row, won in rows
        )
        return sum(not fits(*game) for game in games if game[1])

    wrong, asked = misfits(players), list[Column]()
    sizes = range(1, _MOST_WRONG + 1) if wrong else ()
    for changed in (c for size in sizes for c in combinations(suspects[:_MOST_SUSPECTS], size)):
        others = players ^ set(changed)
        is_far = len(changed) > 1 and any(words.has(c.heading, "no_name") for c in changed)
        if len(others) > 1 and not is_far and 4 * misfits(others) < wrong:
            asked += changed if not asked or len(changed) == 1 else ()
    is_hopeless = not asked and wrong >= _MOST_WRONG and 2 * wrong > len(rows)
    for column in players.intersection(suspects) if is_hopeless else asked:
        why = _("With “{name}” read as it is, the games do not add up.", name=column.name)
        mapping.ask(column.key, why)
    strangers = [column for column in players if names.key(column.player) not in known]
    for column in suspects:
        if column in players:
            numbers = sum(row[column].score is not None for _g, row, _won in rows if column in row)
            is_odd = numbers >= _ENOUGH_GAMES or (numbers > 0 and strangers == [column])
            is_odd = is_odd and len(players) > 3 and misfits(players - {column}) <= wrong
            is_odd |= any(word.islower() for word in column.player.split()[1:])
            is_odd |= sum(other.player == column.player for other in players) > 1 and wrong > 0
        else:
            is_odd = not (
                words.heading(column.heading).role or words.has(column.heading, "no_name")
            )
            is_odd &= first - 1 <= column.place <= last + 1 and bool(column.heading)
            is_short = column.role is Role.MINUTES and len(column.heading) <= _SHORT_NAME
            is_odd |= is_short and misfits(players | {column}) <= wrong
            is_odd |= column.role is Role.RESULT and bool({*column.sample} & {*"23456789"})
        if is_odd:
            mapping.ask(column.key, _("“{name}” may be a player, or not.", name=column.name))


def of_unused_columns(table: Table, mapping: LogMapping, without_result: float) -> None:
    """A column that is left out may hold the players, or the results that most games lack."""
    has_players = table.by_role[Role.PLAYERS] or table.by_role[Role.ONE_PLAYER]
    by_rows = mapping.value("parted_by") not in ("", "row", "spaces")
    seated = {*roles.names_in(table, Role.PLAYERS), *roles.names_in(table, Role.WINNER)}
    for column in (c for c in table.by_role[Role.LEFT_OUT] if c.sample):
        said = words.heading(column.heading)
        is_unlisted = not (said.role or words.has(column.heading, "no_name"))
        names_players = column.mostly(
            lambda cell: seated & {*map(names.key, cell_text.people(cell))}
        )
        is_list = column.mostly(lambda c: len(cell_text.people(c)) > 1 and not c[0].isdecimal())
        if (
            is_unlisted
            and not has_players
            and (is_list or names_players or seated & {*map(names.key, column.sample)})
        ):
            mapping.ask(column.key, _("“{name}” may say who played.", name=column.name))
        is_result = words.has(column.heading, "bearing") or column.mostly(roles.is_verdict)
        is_result |= is_unlisted and names_players
        is_result |= by_rows and not said.role and column.mostly(roles.is_score_or_mark)
        is_result |= by_rows and words.has(column.heading, "score")
        is_a_rival = by_rows and said.role is Role.SCORE and not words.is_total(column.heading)
        if is_a_rival or (is_result and without_result > 0.5):
            mapping.ask(column.key, _("“{name}” may hold the results.", name=column.name))
    for column in table.by_role[Role.NOTE]:  # A note gives no result, unless the user says so.
        mapping.settings[column.key].is_unclear = column.mostly(roles.is_verdict)
