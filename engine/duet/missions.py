"""Duet's campaign: the cities on its map, and how far a team has come.

Each city is a mission, which is a game with its own numbers of turns and mistakes. The routes
form a tree that begins at Prague, and winning a city opens its neighbours.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..text.catalogue import N_, _, ngettext

Status = Literal["won", "open", "locked"]


@dataclass(frozen=True)
class Mission:
    """A city on the map, with the timer tokens that its game is played with."""

    # In English, as it is stored. It is shown through the catalogue.
    city: str
    turns: int
    mistakes: int
    # The city on the route back to Prague.
    after: str | None

    @property
    def numbers(self) -> str:
        """The mission's allowance in words, shown beside its city: "11 turns, 2 mistakes"."""
        return format_turns_and_mistakes(self.turns, self.mistakes)


# From one fan transcription that was not checked against a printed map.
_ROUTES = (
    Mission(N_("Prague"), 9, 9, after=None),
    Mission(N_("Berlin"), 11, 2, after="Prague"),
    Mission(N_("London"), 10, 2, after="Berlin"),
    Mission(N_("Montreal"), 9, 2, after="London"),
    Mission(N_("Los Alamos"), 8, 2, after="Montreal"),
    Mission(N_("Washington"), 7, 2, after="Los Alamos"),
    Mission(N_("Paris"), 11, 0, after="Berlin"),
    Mission(N_("Madrid"), 10, 0, after="Paris"),
    Mission(N_("Monte Carlo"), 9, 0, after="Madrid"),
    Mission(N_("Vatican City"), 8, 0, after="Monte Carlo"),
    Mission(N_("Cairo"), 9, 5, after="Prague"),
    Mission(N_("Baghdad"), 8, 5, after="Cairo"),
    Mission(N_("Dubai"), 7, 5, after="Baghdad"),
    Mission(N_("Mumbai"), 6, 5, after="Dubai"),
    Mission(N_("Casablanca"), 9, 3, after="Cairo"),
    Mission(N_("Bogota"), 8, 3, after="Casablanca"),
    Mission(N_("Rio de Janeiro"), 7, 3, after="Bogota"),
    Mission(N_("Cape Town"), 10, 1, after="Cairo"),
    Mission(N_("Sydney"), 9, 1, after="Cape Town"),
    Mission(N_("Tokyo"), 8, 1, after="Sydney"),
    Mission(N_("Moscow"), 8, 8, after="Prague"),
    Mission(N_("Yakutsk"), 8, 4, after="Moscow"),
    Mission(N_("Shanghai"), 7, 4, after="Yakutsk"),
    Mission(N_("Hong Kong"), 6, 4, after="Shanghai"),
    Mission(N_("Bangkok"), 7, 7, after="Moscow"),
    Mission(N_("Singapore"), 6, 6, after="Bangkok"),
)
MISSIONS = {mission.city: mission for mission in _ROUTES}
STANDARD = _ROUTES[0]
# By turns and mistakes, which no two cities have alike.
CITY_BY_BANK = {(mission.turns, mission.mistakes): mission.city for mission in _ROUTES}


def city_counted_for(mission: str, turns: int | None, mistakes: int | None, won: bool) -> str:
    """Return the city on the campaign's map that a game counts for, or "".

    That is the city of its mission. Ruling: a win of the standard game, with no mission, counts for
    Prague, which has the same turns and mistakes.
    """
    if mission in MISSIONS:
        return mission
    is_standard = (turns, mistakes) == (STANDARD.turns, STANDARD.mistakes)
    return STANDARD.city if won and is_standard else ""


def format_turns(turns: int) -> str:
    return ngettext("{n} turn", "{n} turns", turns)


def format_mistakes(mistakes: int) -> str:
    return ngettext("{n} mistake", "{n} mistakes", mistakes)


def format_turns_and_mistakes(turns: int, mistakes: int) -> str:
    """Return "11 turns, 2 mistakes". It is in words, because "11–2" reads as a match score."""
    return _("{turns}, {mistakes}", turns=format_turns(turns), mistakes=format_mistakes(mistakes))


def format_cities_won(won: int) -> str:
    """Return a campaign's progress in words: "3 of 26 cities won"."""
    return ngettext("{won} of {n} city won", "{won} of {n} cities won", len(MISSIONS), won=won)


def cities_beyond(city: str) -> list[str]:
    """Return the cities that directly follow this one on the campaign's map, away from Prague.

    Winning this city unlocks them, so the map names them, and one is suggested as the next game.
    """
    return [mission.city for mission in _ROUTES if mission.after == city]


@dataclass(frozen=True)
class Attempt:
    """One try at a city: a recorded game, or a win that was marked on the team's paper map."""

    # Empty for a win that was only marked on the paper map.
    game_id: str
    city: str
    won: bool
    score: int | None
    # When the game began, by the clock at the table.
    at: datetime | None = None

    @classmethod
    def on_paper(cls, city: str) -> "Attempt":
        """Return a win that the team marked on its paper map. It has no game, and so no score."""
        return cls(game_id="", city=city, won=True, score=None)


@dataclass(frozen=True)
class CityProgress:
    """How a team stands with one city."""

    mission: Mission
    status: Status
    # Recorded games, and the best score among them.
    attempts: int
    best: int | None
    # Won by a mark on the paper map, and by no recorded game.
    on_paper: bool


def progress(attempts: Iterable[Attempt]) -> dict[str, CityProgress]:
    """Return how a team stands with each city of the campaign, given all its attempts.

    A city is "won", "open" if it is the start or lies next to a won city, or else "locked".
    """
    games: dict[str, list[Attempt]] = {city: [] for city in MISSIONS}
    won = set()
    for attempt in attempts:
        if attempt.game_id:  # A win that was only marked on the paper map has none.
            games[attempt.city].append(attempt)
        if attempt.won:
            won.add(attempt.city)
    unlocked = _unlocked_cities(won)
    cities = {}
    for city, mission in MISSIONS.items():
        wins = [game for game in games[city] if game.won]
        status: Status = "locked"
        if city in won:
            status = "won"
        elif city in unlocked:
            status = "open"
        cities[city] = CityProgress(
            mission,
            status,
            attempts=len(games[city]),
            best=max((win.score for win in wins if win.score is not None), default=None),
            on_paper=city in won and not wins,
        )
    return cities


def _unlocked_cities(won: set[str]) -> set[str]:
    """Return the cities that a campaign has reached: Prague, and each neighbour of a won city.

    A win unlocks its neighbours both ways along the route, even the one before it, since a team may
    play a city that it has not reached.
    """
    cities = {STANDARD.city}
    for mission in _ROUTES:
        if mission.after in won:
            cities.add(mission.city)
        if mission.city in won and mission.after:
            cities.add(mission.after)
    return cities


def likeliest_next(attempts: Sequence[Attempt]) -> str:
    """Return the city to suggest for a team's next game, or "" when every city is won.

    That is the city last played, until it is won. Then it is a city that is unlocked and not yet
    won ("open"), preferably one that follows a recent win on the map. `attempts` are in order of
    play.
    """
    cities = progress(attempts)
    games = [attempt for attempt in attempts if _shows_place_on_map(attempt)]
    last_city = games[-1].city if games else ""
    if last_city and cities[last_city].status != "won":
        return last_city
    # Wins on paper or in Prague say less about where the team is, so they are tried last.
    other_attempts = [attempt for attempt in attempts if not _shows_place_on_map(attempt)]
    latest_first = [*reversed(games), *reversed(other_attempts)]
    beyond_wins = [
        city for attempt in latest_first if attempt.won for city in cities_beyond(attempt.city)
    ]
    for city in [*beyond_wins, *MISSIONS]:
        if cities[city].status == "open":
            return city
    return ""


def _shows_place_on_map(attempt: Attempt) -> bool:
    """Whether an attempt at a city shows where on the campaign's map its team has got to.

    The next city is suggested from the latest attempt that does. A win that was only marked on the
    paper map does not, as it has no date. Nor does a win in Prague, since any won standard game
    counts as one, however far the team has come.
    """
    is_standard_win = attempt.won and attempt.city == STANDARD.city
    return bool(attempt.game_id) and not is_standard_win
