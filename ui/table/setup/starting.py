"""Starting one game, however often the request for it arrives."""

from collections.abc import Sequence

from engine.play.games import Game, kind_of
from engine.play.journal import Abandon, Journal
from engine.storage import disk
from engine.who_plays import campaign

from ..asking import Answer, Host, Tap, address
from .games import set_up_of


def start(
    host: Host, game: Game, request_id: str, mission: str = "", founders: Sequence[str] = ()
) -> str:
    """The game's address. A mission that is under way in the campaign of `founders` resumes."""
    journals = host.journals
    with disk.locked(host.home):
        known = campaign.every(host.home, journals.unfinished()[0]) if mission else []
        chosen = campaign.begun_by(founders, known)
        for journal in (old for old in chosen.under_way if old.mission == mission):
            if resumes(journal, game.players):
                return address("play", game=journal.id)
            journals.play(journal.id, Abandon())
        request_id = f"{request_id} {kind_of(game).name} {mission} {game.players} {chosen.id}"
        # A campaign that begins with this game is its players', so their names can still be mended.
        is_theirs = not mission or (not chosen.sides and set(founders) == set(game.players))
        journal = journals.start(game, mission, request_id, () if is_theirs else founders)
    return address("play", game=journal.id)


def resumes(journal: Journal, players: Sequence[str]) -> bool:
    """A mission that was only set up gives way when the table changes."""
    return bool(journal.entries) or set(journal.game.players) == set(players)


def again(host: Host, journal: Journal, tap: Tap) -> Answer:
    """Play again. The game's own set-up knows what else the tap may ask for."""
    game, mission = set_up_of(kind_of(journal.game).name).again(journal, tap)
    return {"go": start(host, game, journal.id, mission, journal.founders)}
