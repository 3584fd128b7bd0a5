"""The players in a home folder's history.

A game must go on even if the history cannot be read, so such a history counts as empty here.
"""

import heapq
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..players import colours
from ..record.columns import SEAT_COLUMNS
from ..record.record import Record, cached_on_record
from ..storage import store

# The regulars are the players of this many latest games.
_RECENT_GAMES = 300
_GAME_NAME_CELL = SEAT_COLUMNS.index("game")


def list_players(home: Path) -> list[str]:
    """Return every player's name, in the order in which they first appear in the history.

    That order decides the players' colours. The tracker also looks a typed name up in this list.
    """
    game_count_by_player = store.read_or_empty(home).games_played
    return list(game_count_by_player)


def assign_colours(home: Path, shown: Iterable[str]) -> dict[str, str]:
    """Return a colour for each of the `shown` players.

    A colour follows from a player's place in the history, so it is the same on every screen.
    """
    return colours.assign_colours(shown, list_players(home))


def regulars(home: Path) -> list[str]:
    """Return the players of the last few hundred games, the most frequent first.

    The Start cards and the tracker offer these names to tap, so that few need typing.
    """
    return _find_regulars(store.read_or_empty(home))


# Measured with 10,000 games: 5 ms, which every tap on the set-up screen would otherwise pay.
@cached_on_record
def _find_regulars(record: Record) -> list[str]:
    """Return the named players of the record's latest games, the most frequent first.

    Screens that ask who is playing offer these names to tap.
    """
    recent_ids = heapq.nlargest(
        _RECENT_GAMES, record.start_times, key=record.start_times.__getitem__
    )
    appearances = Counter[str]()
    for game_id in recent_ids:
        appearances.update(record.player_names(record.games[game_id]))
    return [name for name, _count in appearances.most_common() if name]


def finished_game_names(home: Path) -> set[str]:
    """Return the names of the kinds of game that the history has, such as {"duet"}.

    The first screen offers a game's lesson on its Start card only until that game is among them.
    """
    return _find_game_names(store.read_or_empty(home))


# Measured with 10,000 games: 1.3 ms, a tenth of a tap.
@cached_on_record
def _find_game_names(record: Record) -> set[str]:
    """Return the name of each kind of game that the record has, such as {"duet"}.

    A Start card stops offering its lesson once its game is among them.
    """
    # A seat is a tuple of cells, and each seat of a game has the game's name.
    return {game.seats[0][_GAME_NAME_CELL] for game in record.games.values()}
