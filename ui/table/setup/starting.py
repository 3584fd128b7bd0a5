"""Starting one game, however often the request for it arrives.

A tap is sent again until it is answered, and two screens may both tap Play again. So a new game's
id is derived from a *request id*, which is the same for all of those requests. The journals then
return the game that this id has started already, for as long as that game runs.
"""

from collections.abc import Sequence

from engine.play.games import kind_of
from engine.play.journal import Journal
from engine.record.hashing import digest
from engine.record.paper_wins import team_key
from engine.rules.states import GameState

from ..protocol import Host, address


def start(host: Host, game: GameState, visit_id: str) -> str:
    """Start a game that was set up on the first screen, and return its tracker's address.

    `visit_id` is new each time that screen is opened. With it, a Start that arrives twice begins
    one game.
    """
    journal = host.journals.start(game, request_id=start_request_id(visit_id, game))
    return address("play", game=journal.id)


def start_after(host: Host, game: GameState, finished: Journal) -> str:
    """Start the game that follows a finished one, for Play again, and return its address.

    If two screens both tap Play again, they get the same game.
    """
    request_id = start_request_id(finished.id, game, founders=finished.founders)
    journal = host.journals.start(game, request_id=request_id)
    return address("play", game=journal.id)


def start_request_id(
    origin_id: str, game: GameState, mission: str = "", founders: Sequence[str] = ()
) -> str:
    """Return an id that is the same for every request to start this one game, so it starts once.

    `origin_id` says where the request came from: it is the id of a visit to a set-up screen, or of
    a finished game. A game of a campaign also has its `mission`, and the `founders` who began the
    campaign.
    """
    founders_hash = digest(*sorted(team_key(founders)))
    return f"{origin_id} {kind_of(game).name} {mission} {game.players} {founders_hash}"
