"""The line under a game's result that draws on the history, such as "Ann: 3 wins in a row"."""

from collections.abc import Iterator

from ..play.games import kind_named
from ..players import names
from ..record.columns import HistoryRow
from ..record.record import Record
from ..text.catalogue import _, ngettext


def describe_milestone(record: Record, game_id: str) -> str:
    """Return one line on what was notable about a finished game, or "" if nothing was.

    The tracker and the TV show it with the result. A first win is preferred to a run of wins. With
    neither, the game's own rules may name a player who stood out, such as the best guesser.
    """
    if game_id not in record.games:
        return ""
    rows = record.game_rows(record.games[game_id])
    kind = kind_named(rows[0]["game"])
    winners = names.join_names(row["player"] for row in rows if row["won"])
    if not winners:
        return kind.describe_standout(rows)

    if not any(_earlier_results(record, rows)):
        return _("A first win at {game} for {players}", game=kind.title, players=winners)
    streak = 1
    for won in _earlier_results(record, rows):
        if not won:
            break
        streak += 1
    if streak > 1:
        return ngettext(
            "{players}: {n} win in a row", "{players}: {n} wins in a row", streak, players=winners
        )
    return kind.describe_standout(rows)


def _earlier_results(record: Record, rows: list[HistoryRow]) -> Iterator[bool]:
    """Yield, for each game before the one in `rows`, whether this game's winners all won it too.

    The latest comes first. If none is True, the caller announces a first win, and if the first few
    are, a run of wins. Only games of the same kind count, in which all those winners played and
    have a known result.
    """
    game_name = rows[0]["game"]
    winners = {names.key(row["player"]) for row in rows if row["won"]}
    place_in_history = record.ids_by_start_time.index(rows[0]["game_id"])
    earlier_ids = record.ids_by_start_time[:place_in_history]
    for game_id in reversed(earlier_ids):
        game = record.games[game_id]
        players = set(map(names.key, record.player_names(game)))
        if not winners <= players:
            continue
        winners_rows = [
            row for row in record.game_rows(game) if names.key(row["player"]) in winners
        ]
        if all(row["game"] == game_name and row["won"] is not None for row in winners_rows):
            yield all(row["won"] for row in winners_rows)
