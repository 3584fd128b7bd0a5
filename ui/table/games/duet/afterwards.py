"""Where a finished game of Duet leads."""

from dataclasses import replace
from pathlib import Path

from engine import duet
from engine.duet import missions
from engine.play.journal import Journal
from engine.who_plays import campaign


def values(journal: Journal, home: Path) -> dict[str, object]:
    game = journal.game
    assert isinstance(game, duet.Game)
    won = bool(game.outcome and game.outcome.won)
    city = missions.city_of(journal.mission, game.turns, game.mistakes, won)
    if not (won and city):
        return {"next_mission": None, "cities_won": ""}
    known = campaign.every(home)
    own = campaign.begun_by(journal.founders, known)
    others = [attempt for attempt in own.attempts if attempt.game_id != journal.id]
    # A table that chose the standard game although it has a campaign wants that game again.
    is_first_win = not any(attempt.won for attempt in others)
    leads_on = journal.mission or (
        is_first_win and campaign.offered_to(game.players, known) in (own, None)
    )
    own = replace(own, attempts=[*others, missions.Attempt(journal.id, city, True, None)])
    onward = missions.MISSIONS.get(own.next_city) if leads_on else None
    return {"next_mission": onward, "cities_won": own.share_won}
