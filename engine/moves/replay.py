"""A journal's moves as records of one schema."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, Protocol

import pyarrow as pa

from ..play.games import GAMES, kind_of
from ..play.journal import Journal
from ..players import names
from ..rules.events import Line

SCHEMA = pa.schema(
    {
        "game_id": pa.string(),
        "game": pa.string(),
        "move": pa.int64(),
        "event": pa.string(),
        "player": pa.string(),
        "guesser": pa.string(),
        "seconds": pa.int64(),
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
# As in the history, text that does not apply is empty rather than missing.
_BLANK = {field.name: "" for field in SCHEMA if field.type == pa.string()} | {"sudden_death": False}
_EVENT_OF = {event.move: event for kind in GAMES.values() for event in kind.record.EVENTS}


class MoveFacts(Protocol):
    """A game's move_facts.py."""

    def as_played(self, before: Any, move: Any) -> Any: ...
    def facts(self, before: Any, move: Any) -> dict[str, Any]: ...


def records(journal: Journal) -> Iterator[dict[str, Any]]:
    kind = kind_of(journal.start)
    rules = _move_facts(kind.name)
    players, last = journal.game.players, journal.started_at
    shared = {**_BLANK, "game_id": journal.id, "game": kind.name}
    for number, step in enumerate(journal.moves, 1):
        move = rules.as_played(step.before, step.move)
        line = _line(move)
        record: dict[str, Any] = {
            **shared,
            "move": number,
            "event": line.event,
            "player": line.player,
            "guesser": line.guesser,
            "seconds": max(0, round((step.at - last).total_seconds())),
            **rules.facts(step.before, move),
        }
        for column in ("player", "guesser"):  # A move may spell a name in another case.
            record[column] = record[column] and names.find(record[column], players)
        last = step.at
        yield record


@cache
def _move_facts(game: str) -> MoveFacts:
    module: Any = import_module(f"...{game}.move_facts", __name__)
    rules: MoveFacts = module
    return rules


@lru_cache(maxsize=8192)
def _line(move: Any) -> Line:
    return _EVENT_OF[type(move)].line(move)
