"""One true line about a game, which only a table that keeps its history can know."""

from collections.abc import Iterator
from itertools import takewhile

from ..play.games import title_of
from ..players import names
from ..record.columns import HistoryRow
from ..record.record import Record
from ..rules.results import COMPETITIVE
from ..text.catalogue import _, ngettext


def of_game(record: Record, game_id: str) -> str:
    if game_id not in record.games:
        return ""
    rows = record.rows_of(record.games[game_id])
    winners = names.listed(row["player"] for row in rows if row["won"])
    if winners and not any(_earlier_wins(record, rows)):
        return _(
            "A first win at {game} for {players}", game=title_of(rows[0]["game"]), players=winners
        )
    if winners and (run := sum(takewhile(bool, _earlier_wins(record, rows)))):
        return ngettext(
            "{players}: {n} win in a row", "{players}: {n} wins in a row", run + 1, players=winners
        )
    guessed = {row["player"]: row["guess_points"] or 0 for row in rows}
    if rows[0]["mode"] == COMPETITIVE and (most := max(guessed.values())):
        best = names.listed(player for player in guessed if guessed[player] == most)
        return ngettext(
            "Best at guessing: {players}, with {n} quest",
            "Best at guessing: {players}, with {n} quests",
            most,
            players=best,
        )
    return ""


def _earlier_wins(record: Record, rows: list[HistoryRow]) -> Iterator[bool]:
    """For each such game that its winners played together before, the latest first."""
    winners = {names.key(row["player"]) for row in rows if row["won"]}
    in_order = record.by_clock
    for game_id in reversed(in_order[: in_order.index(rows[0]["game_id"])]):
        game = record.games[game_id]
        if winners <= set(map(names.key, record.names_in(game))):
            theirs = [row for row in record.rows_of(game) if names.key(row["player"]) in winners]
            if all(row["game"] == rows[0]["game"] and row["won"] is not None for row in theirs):
                yield all(row["won"] for row in theirs)
