"""The ruling that a player shows to the table, so that the TV can show it too.

It is no part of the game, so it stays in memory. The player's device sends it again and again
while it is shown, and it expires soon after the last time. So the TV drops it even if that device
is simply switched off.
"""

from pathlib import Path
from time import monotonic
from typing import NamedTuple

_LIFETIME_SECONDS = 1.5


class ShownRuling(NamedTuple):
    """A ruling as everyone may read it. It must hold nothing that gives a secret away."""

    clue: str
    # "legal", "doubtful" or "illegal".
    status: str
    # The status in the players' language.
    title: str
    reasons: tuple[str, ...]


class _Broadcast(NamedTuple):
    """A ruling that is being shown, the game that it is about, and when it expires."""

    ruling: ShownRuling
    # Empty if the check was opened outside a game.
    game_id: str
    expires_at: float


_broadcast_by_home: dict[Path, _Broadcast] = {}


def show_on_tv(home: Path, game_id: str, ruling: ShownRuling) -> None:
    """Have this home's TVs show a ruling of the clue check, for the next second or two.

    The player's device repeats the call for as long as the ruling is shown. So it leaves the TV
    even if that device is simply switched off.
    """
    _broadcast_by_home[home] = _Broadcast(ruling, game_id, monotonic() + _LIFETIME_SECONDS)


def ruling_for_tv(home: Path, game_id: str) -> ShownRuling | None:
    """Return the clue check's ruling that a player is showing now, for a TV to lay over its game.

    Returns None if there is none, or if it is about another game. `game_id` is empty if the TV
    shows no game.
    """
    broadcast = _broadcast_by_home.get(home)
    if broadcast is None or monotonic() > broadcast.expires_at:
        return None
    is_about_another_game = broadcast.game_id and game_id and broadcast.game_id != game_id
    return None if is_about_another_game else broadcast.ruling
