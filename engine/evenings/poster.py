"""What an evening's poster shows: a panel for each kind of game, and the best clues.

A panel has the players' piles, the teams' results, and one highlight. ui/table/history draws it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from ..play.games import GAMES, game_title
from ..record.best_clues import BestClue
from ..rules.highlights import Highlight
from ..rules.results import COOPERATIVE
from .standings import Evening, Standing, Team, score_evening

# A chat app shrinks a tall picture until nobody can read it, so a poster is kept short.
_MOST_PILES = 12
_MOST_TEAMS = 4
_MOST_CLUES = 2
_MOST_CARDS_DRAWN = 24


@dataclass(frozen=True)
class PosterPile:
    """One player's cards from the evening's plays of one kind of game, as a pile to draw."""

    standing: Standing
    is_winner: bool
    # How many cards to draw. If any pile is too tall for the poster, all shrink alike.
    height: int


@dataclass(frozen=True)
class Panel:
    """The part of a poster that covers all the evening's plays of one kind of game."""

    # The game's stored name, such as "duet".
    game: str
    plays: int
    # Empty if none of the plays was competitive.
    piles: Sequence[PosterPile]
    # How many players there was no room for.
    more_players: int
    # Empty if there was only one cooperative game, since the highlight then says it all.
    teams: Sequence[Team]
    more_teams: int
    highlight: Highlight | None

    @property
    def title(self) -> str:
        """The game's title in the reader's language."""
        return game_title(self.game)


@dataclass(frozen=True)
class Poster:
    """All that the poster of one evening shows."""

    evening: Evening
    # The game that decided the evening's winner comes first, or else the most played.
    panels: Sequence[Panel]
    # The last clues to be starred.
    clues: Sequence[BestClue]


def plan_poster(evening: Evening) -> Poster:
    """Choose what goes on the picture that sums up an evening: a part for each game, and clues.

    Competitive games come first, since they decide who won the evening, and then the most played.
    """
    played = {game[0]["game"] for game in evening.games}
    panels = [_plan_panel(evening, game_name) for game_name in GAMES if game_name in played]
    # Only a panel of competitive games has piles.
    panels.sort(key=lambda panel: (not panel.piles, -panel.plays))
    return Poster(evening, panels, evening.best_clues[-_MOST_CLUES:])


def _plan_panel(evening: Evening, game_name: str) -> Panel:
    """Choose what an evening's poster shows of one kind of game, cutting long lists short.

    Competitive games give the players' piles. Of the cooperative ones, the game's rules pick one to
    highlight, such as Duet's narrowest win. If there were several, the teams' results are listed
    too.
    """
    games = [game for game in evening.games if game[0]["game"] == game_name]
    cooperative_games = [game for game in games if game[0]["mode"] == COOPERATIVE]
    result = score_evening(evening.day, games)
    standings = result.standings
    teams = []
    if len(cooperative_games) > 1:
        teams = [team for team in evening.teams if team.game == game_name]
    return Panel(
        game=game_name,
        plays=len(games),
        piles=_scale_piles(standings[:_MOST_PILES], result.winners),
        more_players=len(standings[_MOST_PILES:]),
        teams=teams[:_MOST_TEAMS],
        more_teams=len(teams[_MOST_TEAMS:]),
        highlight=GAMES[game_name].choose_highlight(cooperative_games),
    )


def _scale_piles(standings: Sequence[Standing], winners: Sequence[str]) -> list[PosterPile]:
    """Return a pile for each player, all shrunk alike if the tallest would not fit the poster.

    Heights are rounded up, so that a single card stays visible.
    """
    cards = [max(standing.cards or 0, 0) for standing in standings]
    # Never below the limit, so that piles which fit are drawn card for card.
    tallest = max([_MOST_CARDS_DRAWN, *cards])
    return [
        PosterPile(
            standing,
            is_winner=standing.player in winners,
            height=ceil(count * _MOST_CARDS_DRAWN / tallest),
        )
        for standing, count in zip(standings, cards, strict=True)
    ]
