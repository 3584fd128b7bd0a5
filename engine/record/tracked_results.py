"""The result that a tracked game's moves give, as rows for the history."""

from collections.abc import Sequence
from itertools import pairwise

from ..play.games import kind_of
from ..play.journal import Journal
from ..players import names
from .columns import FORMAT, HistoryRow

# A longer wait between moves is a break, not play.
_LONGEST_PAUSE_SECONDS = 20 * 60


def history_rows(journal: Journal) -> list[HistoryRow]:
    game, kind = journal.game, kind_of(journal.game)
    times = [journal.started_at, *(step.at for step in journal.steps)]
    pauses = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    shared = {
        "game_id": journal.id,
        "played_at": journal.started_at,
        "game": kind.name,
        "mode": kind.results.mode(len(game.players)),
        "variant": kind.record.variant(game),
        "minutes": round(sum(min(max(p, 0), _LONGEST_PAUSE_SECONDS) for p in pauses) / 60),
        "mission": journal.mission,
        "source": "tableside",
        "format": FORMAT,
    }
    return [shared | {"player": name} | kind.record.result(game, name) for name in game.players]


def agree(rows: Sequence[HistoryRow], journal: Journal) -> bool:
    """Whether the history says nothing of the result but what the moves do."""
    if not journal.game.over:
        return False
    record = kind_of(journal.game).record
    played = {names.key(name): record.result(journal.game, name) for name in journal.game.players}
    return set(played) == {names.key(row["player"]) for row in rows} and all(
        row.get(column) in (None, "", value)
        for row in rows
        for column, value in played[names.key(row["player"])].items()
    )
