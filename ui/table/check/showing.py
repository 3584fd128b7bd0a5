"""The ruling that a device has turned to the table, for the TV to show too.

It is no part of the game, so it is kept in memory alone. The device repeats it for as long as it
shows it. So the TV drops it soon after, even if that device is switched off.
"""

from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from ..tv.shown_ruling import ShownRuling

_LASTS_SECONDS = 1.5


@dataclass(frozen=True)
class _Showing:
    ruling: ShownRuling
    # Empty if the check was opened outside a game.
    game_id: str
    until: float


_by_home: dict[Path, _Showing] = {}


def show(home: Path, game_id: str, ruling: ShownRuling) -> None:
    _by_home[home] = _Showing(ruling, game_id, monotonic() + _LASTS_SECONDS)


def shown_now(home: Path, game_id: str) -> ShownRuling | None:
    """What a TV that shows this game, or with no id shows none, should lay over it."""
    showing = _by_home.get(home)
    if showing is None or monotonic() > showing.until:
        return None
    is_of_another_game = showing.game_id and game_id and showing.game_id != game_id
    return None if is_of_another_game else showing.ruling
