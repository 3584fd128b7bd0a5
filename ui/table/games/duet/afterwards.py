"""Where a finished game of Duet leads."""

from contextlib import suppress
from pathlib import Path

from engine import duet
from engine.duet import missions
from engine.errors import REFUSALS
from engine.play.journal import Journal
from engine.storage import campaign


def values(journal: Journal, home: Path, watch: bool) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, duet.Game)
    opened, onward, cities_won = [], None, 0
    with suppress(*REFUSALS):  # The game goes on without them.
        if journal.mission in missions.MISSIONS and game.outcome and game.outcome.won and not watch:
            others = [a for a in campaign.attempts(home, game.players) if a.game_id != journal.id]
            opened = missions.opened_by(journal.mission, others)
            attempts = [*others, missions.Attempt(journal.id, journal.mission, True, None)]
            onward = None if opened else missions.likeliest_next(attempts)
            cities_won = len({attempt.city for attempt in attempts if attempt.won})
    return {
        # A win that opens nothing new still offers a way on.
        "offered": [onward] if onward else opened,
        "newly_opened": bool(opened),
        "cities_won": missions.spell_won(cities_won) if cities_won else "",
    }
