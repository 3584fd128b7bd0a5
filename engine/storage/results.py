"""A finished game's rows in the history.

They carry enough of the moves for every chart, so that no chart opens a journal.
"""

from itertools import pairwise

from .. import duet, two_words
from ..duet.game import Ending
from ..journal import Journal, kind_of
from .columns import FORMAT, GUESSERS, Row, mode_of
from .journal_file import variant_of

# A longer wait between moves is a break, not play.
_LONGEST_PAUSE_SECONDS = 20 * 60


def rows_of(journal: Journal) -> list[Row]:
    game = journal.game
    times = [journal.started_at, *(step.at for step in journal.steps)]
    pauses = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    shared = {
        "game_id": journal.id,
        "played_at": journal.started_at,
        "game": kind_of(game),
        "mode": mode_of(kind_of(game), len(game.players)),
        "variant": variant_of(game),
        "minutes": round(sum(min(max(p, 0), _LONGEST_PAUSE_SECONDS) for p in pauses) / 60),
        "mission": journal.mission,
        "source": "tableside",
        "format": FORMAT,
    }
    if isinstance(game, duet.Game):
        return [shared | _duet(game, player) for player in game.players]
    return [shared | _two_words(game, player) for player in game.players]


def _two_words(game: two_words.Game, player: str) -> Row:
    guessers = [go.guesser for go in game.goes if go.setter == player]
    return {
        "player": player,
        "score": game.shared_pile if game.cooperative else game.piles[player],
        "won": player in game.winners,
        "tier": game.tier.title if game.tier else "",
        "set_points": sum(guesser is not None for guesser in guessers),
        "guess_points": sum(go.guesser == player for go in game.goes),
        **dict(zip(GUESSERS, guessers, strict=True)),
    }


def _duet(game: duet.Game, player: str) -> Row:
    assert game.outcome
    late_agents = game.agents_found - sum(turn.agents for turn in game.log)
    return {
        "player": player,
        "side": game.side_of(player) + 1,
        "score": game.score,
        "won": game.outcome.won,
        "turns": game.turns,
        "mistakes": game.mistakes,
        "turns_played": sum(bool(t.agents) or t.ending is not Ending.CUT_SHORT for t in game.log),
        "tokens_left": game.tokens,
        "agents": game.agents_found,
        "sudden_death_agents": late_agents if game.sudden_death else None,
        "ending": str(game.outcome.reason),
    }
