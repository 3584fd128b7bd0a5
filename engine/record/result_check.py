"""Finding what is wrong with a game's result. Every way into the history asks here.

The entry form refuses a result with a fault, a spreadsheet's rows wait, and a log's are reported.
Each `_check_…` function raises IllegalMove, with a sentence about the fault that it found.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, time
from functools import lru_cache
from typing import NamedTuple

from ..errors import IllegalMove
from ..play.games import GAMES
from ..play.journal import now
from ..players import names
from ..rules.results import COOPERATIVE
from ..sheets.dates import NOON
from ..text.catalogue import _, format_date
from .columns import NAME_COLUMNS, OTHER_PLAYER_COLUMNS, HistoryRow
from .result_rows import head_count

Rows = Sequence[HistoryRow]


class _Check(NamedTuple):
    """One check of a result, and the columns that it reads."""

    run: Callable[[Rows], None]
    # An edit is put through this check only if it changes one of these.
    columns: Sequence[str]


def find_faults(rows: Rows, before: Rows = ()) -> list[str]:
    """Return a sentence about each fault in a game's rows.

    Given the rows `before` an edit, only what the edit changes is checked. So an imported game with
    odd scores can still get a note.
    """
    return _run_checks([*_RESULT_CHECKS, _TIME_CHECK], rows, before)


def find_contradictions(rows: Rows) -> list[str]:
    """Return a sentence about each way in which a result breaks its game's rules.

    The import uses this to notice that it may have misread a log. Unlike `find_faults`, it does not
    mind a date in the future.
    """
    return _run_checks(_RESULT_CHECKS, rows, before=())


def require_possible(rows: Rows, before: Rows = ()) -> None:
    """Raise IllegalMove with the first fault in a game's rows, if there is one."""
    faults = find_faults(rows, before)
    if faults:
        raise IllegalMove(faults[0])


def _run_checks(checks: Sequence[_Check], rows: Rows, before: Rows) -> list[str]:
    """Return the sentence of each check that fails. Skip any whose columns are as `before`."""
    faults = []
    for check in checks:
        if before and _count_values(rows, check.columns) == _count_values(before, check.columns):
            continue
        try:
            check.run(rows)
        except IllegalMove as fault:
            faults.append(str(fault))
    return faults


def _count_values(rows: Rows, columns: Sequence[str]) -> Counter[tuple[object, ...]]:
    """Return what the rows hold in these columns, in a form that ignores the order of the rows.

    An empty text, None and a missing column are all the same.

    If this is the same before and after an edit, the check of those columns is skipped.
    """
    counts = Counter[tuple[object, ...]]()
    for row in rows:
        values = map(row.get, columns)
        counts[tuple(None if value == "" else value for value in values)] += 1
    return counts


def _check_one_game(rows: Rows) -> None:
    """Refuse rows that have one id but name two different games."""
    if any(row["game"] != rows[0]["game"] for row in rows):
        raise IllegalMove(_("Its rows are of two different games."))


def _check_head_count(rows: Rows) -> None:
    """Refuse a number of players that the game does not allow.

    A single row passes, since a log may name only one of a game's players, or none.
    """
    if len(rows) > 1:
        _check_player_count(rows[0]["game"], len(rows))


# Measured: 2,000 results are checked in 31 ms with this cache, and in 48 ms without.
@lru_cache(maxsize=64)
def _check_player_count(game_name: str, player_count: int) -> None:
    """Ask a game's rules whether so many can play it, by giving them that many made-up names."""
    GAMES[game_name].results.check_players([f"#{seat}" for seat in range(player_count)])


# Measured: 2,000 results are checked in 31 ms with this cache, and in 38 ms without.
_clean_name = lru_cache(maxsize=1024)(names.clean)


def _check_names(rows: Rows) -> None:
    """Refuse a name that is not valid, and a player who has two rows."""
    seen = set()
    for row in rows:
        name = row["player"]
        if not name:
            continue
        if names.key(name) in seen:
            raise IllegalMove(_("{name} is in the game twice.", name=name))
        seen.add(names.key(_clean_name(name)))


def _check_shared_result(rows: Rows) -> None:
    """Refuse a cooperative game whose partners have different results or scores."""
    if rows[0].get("mode") != COOPERATIVE:
        return
    if len({row.get("won") for row in rows}) > 1:
        raise IllegalMove(_("Partners win or lose together, but these have different results."))
    if len({row.get("score") for row in rows}) > 1:
        raise IllegalMove(_("Partners share their score, but these have different ones."))


def _check_scores(rows: Rows) -> None:
    """Refuse scores that the game's rules cannot give, each by itself or all together."""
    rules = GAMES[rows[0]["game"]].results
    scores = [row.get("score") if rules.has_score(row.get("won")) else None for row in rows]
    if all(score is None for score in scores):
        return
    unlisted_players = head_count(rows) - len(rows)
    scores += [None] * unlisted_players
    for score in scores:
        if score is not None:
            rules.check_score(score, len(scores))
    rules.check_result(scores, rows[0])


def _check_winners(rows: Rows) -> None:
    """Refuse a competitive game whose winner has a lower score than another player."""
    if rows[0].get("mode") == COOPERATIVE:
        return
    scored_rows = [row for row in rows if row.get("score") is not None]
    top_score = max((row["score"] for row in scored_rows), default=0)
    for row in scored_rows:
        if row.get("won") and row["score"] < top_score:
            raise IllegalMove(_("{name} cannot have won with a smaller pile.", name=row["player"]))


def _check_ending(rows: Rows) -> None:
    """Refuse a row whose columns, by the game's own rules, disagree about how it ended."""
    rules = GAMES[rows[0]["game"]].results
    for row in rows:
        rules.check_ending(row)


def _check_other_players(rows: Rows) -> None:
    """Refuse a row that names another player, such as a guesser, who is not in the game."""
    mentioned = [row[column] for row in rows for column in OTHER_PLAYER_COLUMNS if row.get(column)]
    if not mentioned:
        return
    seated = {names.key(row["player"]) for row in rows}
    for name in mentioned:
        if names.key(name) not in seated:
            raise IllegalMove(_("{name} guessed a quest, but is not in the game.", name=name))


def _check_time(rows: Rows) -> None:
    """Refuse a game that was played in the future. Noon stands for an unknown time of day."""
    played_at: datetime = rows[0]["played_at"]
    present = now()
    if played_at.date() > present.date():
        day = format_date(played_at, "d MMMM y")
        raise IllegalMove(_("{date} has not come yet. Check the date.", date=day))
    moment = played_at.replace(microsecond=0, tzinfo=played_at.tzinfo or present.tzinfo)
    is_time_known = played_at.time() != time(NOON)
    if is_time_known and moment > present:
        clock = f"{moment:%H:%M}"
        raise IllegalMove(_("{time} has not come yet. Check the time.", time=clock))


_RESULT_COLUMNS = ("game", "mode", "score", "won")
_SCORE_COLUMNS = [column for kind in GAMES.values() for column in kind.results.score_check_columns]
_ENDING_COLUMNS = [column for kind in GAMES.values() for column in kind.results.ending_columns]
_RESULT_CHECKS = (
    _Check(_check_one_game, ["game"]),
    _Check(_check_head_count, ["game"]),
    _Check(_check_names, ["player"]),
    _Check(_check_shared_result, _RESULT_COLUMNS),
    _Check(_check_scores, [*_RESULT_COLUMNS, *_SCORE_COLUMNS]),
    _Check(_check_winners, _RESULT_COLUMNS),
    _Check(_check_ending, [*_RESULT_COLUMNS, *_ENDING_COLUMNS]),
    _Check(_check_other_players, NAME_COLUMNS),
)
_TIME_CHECK = _Check(_check_time, ["played_at"])
