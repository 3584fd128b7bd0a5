"""What an evening's poster shows: the piles, each game's teams and its highlight, and the clues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from ..duet.game import AGENTS
from ..play import scorecards
from ..play.games import GAMES, title_of
from ..record.best_clues import BestClue
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..rules.scorecard import Summary
from ..text.catalogue import _, ngettext
from ..two_words.pieces import TIERS
from .standings import Evening, GameRows, Standing, Team

# A chat shrinks a tall picture until nobody can read it.
MOST_PILES = 12
MOST_TEAMS = 4
MOST_CLUES = 2
MOST_CARDS_DRAWN = 24


@dataclass(frozen=True)
class Pile:
    """One player's cards of the whole evening."""

    standing: Standing
    is_winner: bool
    # How many cards to draw. If any pile is too tall for that, all shrink alike.
    height: int


@dataclass(frozen=True)
class Highlight:
    """The cooperative game that the table will talk about."""

    summary: Summary
    # Why it was chosen. Empty if there was no choice.
    heading: str = ""
    # How near it came to ending the other way.
    margin: str = ""
    city: str = ""
    # The place of a pair's tier among the tiers, the lowest first.
    tier: int | None = None


@dataclass(frozen=True)
class Panel:
    """All the evening's plays of one game."""

    game: str
    plays: int
    piles: Sequence[Pile]
    more_players: int
    # Empty if the highlight is the only cooperative game, and so says it all.
    teams: Sequence[Team]
    more_teams: int
    highlight: Highlight | None

    @property
    def title(self) -> str:
        return title_of(self.game)


@dataclass(frozen=True)
class Poster:
    evening: Evening
    # The game that was played for the evening's title comes first, or else the most played.
    panels: Sequence[Panel]
    # The latest to be starred.
    clues: Sequence[BestClue]


def for_evening(evening: Evening) -> Poster:
    played = {game[0]["game"] for game in evening.games}
    panels = [_panel(evening, name) for name in GAMES if name in played]
    panels.sort(key=lambda panel: (not panel.piles, -panel.plays))
    return Poster(evening, panels, evening.best_clues[-MOST_CLUES:])


def _panel(evening: Evening, name: str) -> Panel:
    games = [game for game in evening.games if game[0]["game"] == name]
    together = [game for game in games if game[0]["mode"] == COOPERATIVE]
    has_contests = any(game[0]["mode"] == COMPETITIVE for game in games)
    standings = evening.standings if has_contests else ()
    highlight = _HIGHLIGHTS[name](together)
    teams = [team for team in evening.teams if team.game == name and len(together) > 1]
    return Panel(
        game=name,
        plays=len(games),
        piles=_piles(standings[:MOST_PILES], evening.winners),
        more_players=len(standings[MOST_PILES:]),
        teams=teams[:MOST_TEAMS],
        more_teams=len(teams[MOST_TEAMS:]),
        highlight=highlight,
    )


def _piles(standings: Sequence[Standing], winners: Sequence[str]) -> list[Pile]:
    sizes = [max(standing.cards or 0, 0) for standing in standings]
    tallest = max([MOST_CARDS_DRAWN, *sizes])
    return [
        Pile(standing, standing.player in winners, ceil(size * MOST_CARDS_DRAWN / tallest))
        for standing, size in zip(standings, sizes, strict=True)
    ]


def _narrowest_duet(games: Sequence[GameRows]) -> Highlight | None:
    """The Duet that came nearest to ending the other way. Of equals a win, and then the later."""
    measured = [game for game in reversed(games) if _margin(game[0]) is not None]
    if not measured:
        return _only_game(games)
    narrowest = min(measured, key=lambda game: (_margin(game[0]), not game[0]["won"]))
    heading = _("The narrowest Duet") if len(measured) > 1 else ""
    margin = _margin_in_words(narrowest[0])
    return Highlight(scorecards.summary_of(narrowest), heading, margin, _(narrowest[0]["mission"]))


def _margin(row: HistoryRow) -> int | None:
    """The tokens that a win had to spare, or the agents that a loss lacked. None if unknown."""
    tokens: int | None = row["tokens_left"]
    agents: int | None = row["agents"]
    if row["won"] and tokens is not None and tokens >= 0:
        return tokens
    if row["won"] is False and agents is not None and 0 <= agents < AGENTS:
        return AGENTS - agents
    return None


def _margin_in_words(row: HistoryRow) -> str:
    margin = _margin(row) or 0
    if not row["won"]:
        return ngettext("{n} agent short", "{n} agents short", margin)
    if margin:
        return ngettext("{n} token to spare", "{n} tokens to spare", margin)
    return _("Not a token to spare")


def _biggest_shared_pile(games: Sequence[GameRows]) -> Highlight | None:
    """Of equal piles, the later."""
    counted = [game for game in reversed(games) if game[0]["score"] is not None]
    if not counted:
        return _only_game(games)
    best = max(counted, key=lambda game: game[0]["score"])
    heading = _("The biggest shared pile") if len(counted) > 1 else ""
    places = {tier.title: place for place, tier in enumerate(TIERS)}
    return Highlight(scorecards.summary_of(best), heading, tier=places.get(best[0]["tier"]))


def _only_game(games: Sequence[GameRows]) -> Highlight | None:
    """Of several games with no figures to compare, none stands out."""
    if len(games) != 1:
        return None
    return Highlight(scorecards.summary_of(games[0]), city=_(games[0][0]["mission"]))


_HIGHLIGHTS: dict[str, Callable[[Sequence[GameRows]], Highlight | None]] = {
    "duet": _narrowest_duet,
    "two_words": _biggest_shared_pile,
}
