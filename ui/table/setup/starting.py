"""Starting one game, however often the request for it arrives."""

from collections.abc import Sequence

from engine.play.games import Game, kind_of
from engine.play.journal import Journal
from engine.players import names
from engine.storage import disk

from ..asking import Answer, Host, Tap, address
from .games import set_up_of


def missions_under_way(running: list[Journal], players: Sequence[str]) -> dict[str, Journal]:
    """These players' latest unfinished game of each mission."""
    team = set(map(names.key, players))
    return {
        journal.mission: journal
        for journal in reversed(running)
        if journal.mission and set(map(names.key, journal.game.players)) == team
    }


def start(host: Host, game: Game, mission: str, request_id: str) -> str:
    """The game's address. A mission that is under way resumes."""
    journals = host.journals
    with disk.locked(host.home):
        under_way = missions_under_way(journals.unfinished()[0], game.players) if mission else {}
        request_id = f"{request_id} {kind_of(game).name} {mission} {game.players}"
        journal = under_way.get(mission) or journals.start(game, mission, request_id)
    return address("play", game=journal.id)


def again(host: Host, journal: Journal, tap: Tap) -> Answer:
    """Play again. The game's own set-up knows what else the tap may ask for."""
    game, mission = set_up_of(kind_of(journal.game).name).again(journal, tap)
    return {"go": start(host, game, mission, journal.id)}
