"""A game's screen, as HTML."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from engine import duet, narration
from engine.duet import missions
from engine.duet import narration as duet_narration
from engine.errors import REFUSALS
from engine.games import kind_of
from engine.journal import Journal
from engine.storage import campaign, pairing
from engine.two_words import pieces

from ..markup import render
from ..server.gate import HALF_PATH


def half_path(home: Path, game_id: str, side: int) -> str:
    return f"{HALF_PATH}{game_id}/{side}/{pairing.half_token(home, game_id, side)}"


def board(game: duet.Game, halves: tuple[int, ...] = ()) -> str:
    """The grid alone, coloured by these halves of the key if any are given."""
    return render("games/duet/grids.html", game=game, halves=halves)


@lru_cache(maxsize=8)
def _other_attempts(home: Path, game_id: str, players: tuple[str, ...]) -> list[missions.Attempt]:
    """Read when a mission first comes on screen, so that its winning tap need not wait for it."""
    return [attempt for attempt in campaign.attempts(home, players) if attempt.game_id != game_id]


def draw(journal: Journal, home: Path, watch: bool = False, trouble: str = "") -> str:
    game = journal.game
    halves, opened = [], []
    if isinstance(game, duet.Game) and not watch:
        with suppress(*REFUSALS):  # The game goes on without these.
            if game.key and journal.running:
                halves = [half_path(home, journal.id, side) for side in (0, 1)]
            if journal.mission in missions.MISSIONS:
                others = _other_attempts(home, journal.id, game.players)
                if game.outcome and game.outcome.won:
                    opened = missions.opened_by(journal.mission, others)
    return render(
        f"games/{kind_of(game).name}/tracker.html",
        journal=journal,
        game=game,
        watch=watch,
        trouble=trouble,
        halves=halves,
        opened=opened,
        narration=narration,
        rules=pieces,
        duet=duet_narration,
    )
