"""What is wrong with a game's result. Every way into the history asks here.

The form refuses a result with a fault, a spreadsheet's waits, and a log's is reported.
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
from ..rules.results import COOPERATIVE, ResultRules
from ..sheets.dates import NOON
from ..text.catalogue import _, spell_date
from .columns import NAME_COLUMNS, HistoryRow
from .untracked_games import head_count

Rows = Sequence[HistoryRow]


class _Check(NamedTuple):
    # Raises IllegalMove, with a sentence about the fault.
    run: Callable[[Rows], None]
    # An edit is checked only if it changes one of these.
    columns: Sequence[str]


def faults_of(rows: Rows, before: Rows = ()) -> list[str]:
    """A sentence about each fault of a game's rows.

    With the rows as they were `before`, only what has changed is checked. So an imported game with
    odd piles can still get a note.
    """
    return _run([*_RESULT_CHECKS, _TIME_CHECK], rows, before)


def contradictions_in(rows: Rows) -> list[str]:
    """The faults that a game would have on any date."""
    return _run(_RESULT_CHECKS, rows, ())


def require_possible(rows: Rows, before: Rows = ()) -> None:
    """Raise IllegalMove with the first fault, if there is one."""
    if faults := faults_of(rows, before):
        raise IllegalMove(faults[0])


def _run(checks: Sequence[_Check], rows: Rows, before: Rows) -> list[str]:
    faults = []
    for check in checks:
        if not before or _values(rows, check.columns) != _values(before, check.columns):
            try:
                check.run(rows)
            except IllegalMove as fault:
                faults.append(str(fault))
    return faults


def _values(rows: Rows, columns: Sequence[str]) -> Counter[tuple[object, ...]]:
    """What some columns hold, in any order of the rows. Empty text is no value."""
    return Counter(tuple(_value(row, column) for column in columns) for row in rows)


def _value(row: HistoryRow, column: str) -> object:
    return None if row.get(column) == "" else row.get(column)


def _rules_of(rows: Rows) -> ResultRules:
    return GAMES[rows[0]["game"]].results


def _check_one_game(rows: Rows) -> None:
    if any(row["game"] != rows[0]["game"] for row in rows):
        raise IllegalMove(_("Its rows are of two different games."))


def _check_head_count(rows: Rows) -> None:
    """A log may name only one of a game's players, or none."""
    if len(rows) > 1:
        _check_table_size(rows[0]["game"], len(rows))


@lru_cache(maxsize=64)  # Setting a game up would take longer than all the other checks.
def _check_table_size(game: str, players: int) -> None:
    GAMES[game].results.check_players([f"#{seat}" for seat in range(players)])


def _check_names(rows: Rows) -> None:
    seen = set()
    for name in (row["player"] for row in rows if row["player"]):
        if names.key(name) in seen:
            raise IllegalMove(_("{name} is in the game twice.", name=name))
        seen.add(names.key(_clean_name(name)))


_clean_name = lru_cache(maxsize=1024)(names.clean)


def _check_shared_result(rows: Rows) -> None:
    if rows[0].get("mode") != COOPERATIVE:
        return
    if len({row.get("won") for row in rows}) > 1:
        raise IllegalMove(_("Partners win or lose together, but these have different results."))
    if len({row.get("score") for row in rows}) > 1:
        raise IllegalMove(_("Partners share their score, but these have different ones."))


def _check_scores(rows: Rows) -> None:
    rules = _rules_of(rows)
    scores = [row.get("score") if rules.has_score(row.get("won")) else None for row in rows]
    if all(score is None for score in scores):
        return
    scores += [None] * (head_count(rows) - len(rows))
    for score in scores:
        if score is not None:
            rules.check_score(score, len(scores))
    rules.check_result(scores, rows[0])


def _check_winners(rows: Rows) -> None:
    if rows[0].get("mode") == COOPERATIVE:
        return
    with_piles = [row for row in rows if row.get("score") is not None]
    biggest = max((row["score"] for row in with_piles), default=0)
    for row in with_piles:
        if row.get("won") and row["score"] < biggest:
            raise IllegalMove(_("{name} cannot have won with a smaller pile.", name=row["player"]))


def _check_ending(rows: Rows) -> None:
    for row in rows:
        _rules_of(rows).check_ending(row)


def _check_guessers(rows: Rows) -> None:
    guessers = [row[column] for row in rows for column in NAME_COLUMNS[1:] if row.get(column)]
    seated = {names.key(row["player"]) for row in rows} if guessers else set()
    for guesser in guessers:
        if names.key(guesser) not in seated:
            raise IllegalMove(_("{name} guessed a quest, but is not in the game.", name=guesser))


def _check_time(rows: Rows) -> None:
    played_at: datetime = rows[0]["played_at"]
    present = now()
    if played_at.date() > present.date():
        day = spell_date(played_at, "d MMMM y")
        raise IllegalMove(_("{date} has not come yet. Check the date.", date=day))
    moment = played_at.replace(microsecond=0, tzinfo=played_at.tzinfo or present.tzinfo)
    is_time_known = played_at.time() != time(NOON)
    if is_time_known and moment > present:
        clock = f"{moment:%H:%M}"
        raise IllegalMove(_("{time} has not come yet. Check the time.", time=clock))


_RESULT = ("game", "mode", "score", "won")
_ENDING_COLUMNS = [column for kind in GAMES.values() for column in kind.results.ENDING_COLUMNS]
_RESULT_CHECKS = (
    _Check(_check_one_game, ["game"]),
    _Check(_check_head_count, ["game"]),
    _Check(_check_names, ["player"]),
    _Check(_check_shared_result, _RESULT),
    _Check(_check_scores, [*_RESULT, "turns", "mistakes"]),
    _Check(_check_winners, _RESULT),
    _Check(_check_ending, [*_RESULT, *_ENDING_COLUMNS]),
    _Check(_check_guessers, NAME_COLUMNS),
)
_TIME_CHECK = _Check(_check_time, ["played_at"])
