"""Starting one game, however often the request for it arrives.

A tap is sent again until it is answered, and two screens may both tap Play again. So a new game's
id is derived from a *start key*, which is the same for all of those requests. The journals then
return the game that this key has started already, for as long as that game runs.
"""

from collections.abc import Sequence

from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.record.hashing import digest
from engine.record.paper_wins import team_key
from engine.rules.states import GameState

from ..protocol import Host, address


def start(host: Host, game: GameState, visit_id: str) -> str:
    """Start the game that was set up during this visit to Play, and return its address."""
    journal = host.journals.start(game, request_id=start_key(visit_id, game))
    return address("play", game=journal.id)


def start_after(host: Host, game: GameState, finished: Journal) -> str:
    """Start the game that follows a finished one, for Play again, and return its address."""
    key = start_key(finished.id, game, founders=finished.founders)
    journal = host.journals.start(game, request_id=key)
    return address("play", game=journal.id)


def start_key(
    origin_id: str, game: GameState, mission: str = "", founders: Sequence[str] = ()
) -> str:
    """Return a text that is the same for every request to start this one game.

    `origin_id` says where the request came from: a visit to a set-up screen, or a finished game.
    `mission` and `founders` are those of the game's journal, if it has them.
    """
    founders_hash = digest(*sorted(team_key(founders)))
    return f"{origin_id} {kind_of(game).name} {mission} {game.players} {founders_hash}"
