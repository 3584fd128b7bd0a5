"""A journal's moves as rows of one table, which has the same columns for every game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pyarrow as pa

from ..play.games import kind_of
from ..play.journal import Journal
from ..players import names
from ..storage import journal_file

SCHEMA = pa.schema(
    {
        "game_id": pa.string(),
        "game": pa.string(),
        "move": pa.int64(),
        "event": pa.string(),
        "player": pa.string(),
        "guesser": pa.string(),
        "seconds": pa.int64(),
        # A game's `MoveFacts` fill whichever of the rest apply to it.
        "level": pa.int64(),
        "giver": pa.string(),
        "turn": pa.int64(),
        "guess": pa.int64(),
        "clue": pa.string(),
        "clue_number": pa.int64(),
        "card": pa.int64(),
        "word": pa.string(),
        "agents": pa.int64(),
        "tokens": pa.int64(),
        "sudden_death": pa.bool_(),
        "quest": pa.string(),
    }
)
# As in the history, text that does not apply is empty rather than missing. A flag is false.
_BLANK_BY_TYPE = {pa.string(): "", pa.bool_(): False}
_BLANK_ROW = {
    field.name: _BLANK_BY_TYPE[field.type] for field in SCHEMA if field.type in _BLANK_BY_TYPE
}
# Measured: the rows of 300 games take 25 ms with this cache, and 27 ms without.
_cached_line = lru_cache(maxsize=8192)(journal_file.to_line)


def move_rows(journal: Journal) -> Iterator[dict[str, Any]]:
    """Yield a row of `history.moves` for each of a journal's moves, with its fixes worked in.

    Undone moves have no row. `seconds` is the time since the move before.
    """
    kind = kind_of(journal.start)
    players = journal.game.players
    blank_row = {**_BLANK_ROW, "game_id": journal.id, "game": kind.name}
    previous_time = journal.started_at
    for number, step in enumerate(journal.moves, 1):
        move = kind.move_facts.as_played(step.before, step.move)
        line = _cached_line(move)
        row: dict[str, Any] = {
            **blank_row,
            "move": number,
            "event": line.event,
            "player": line.player,
            "guesser": line.guesser,
            "seconds": max(0, round((step.at - previous_time).total_seconds())),
            **kind.move_facts.columns(step.before, move),
        }
        for column in ("player", "guesser"):
            if row[column]:  # A move may spell a name in another letter case.
                row[column] = names.find(row[column], players)
        previous_time = step.at
        yield row
