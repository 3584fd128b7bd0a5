"""The campaign's cities, and how far a team has come."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..text.catalogue import N_, _, ngettext


@dataclass(frozen=True)
class Mission:
    # In English, as it is stored. It is shown through the catalogue.
    city: str
    turns: int
    mistakes: int
    # The city on the route back to Prague.
    after: str | None

    @property
    def numbers(self) -> str:
        return spell_numbers(self.turns, self.mistakes)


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


def city_of(mission: str, turns: int | None, mistakes: int | None, won: bool) -> str:
    """The city that a game counts for, if any. Ruling: a win of the standard game is Prague."""
    if mission in MISSIONS:
        return mission
    is_standard = (turns, mistakes) == (STANDARD.turns, STANDARD.mistakes)
    return STANDARD.city if won and is_standard else ""


def spell_turns(turns: int) -> str:
    return ngettext("{n} turn", "{n} turns", turns)


def spell_mistakes(mistakes: int) -> str:
    return ngettext("{n} mistake", "{n} mistakes", mistakes)


def spell_numbers(turns: int, mistakes: int) -> str:
    """In words, because "11–2" reads as a match score."""
    return _("{turns}, {mistakes}", turns=spell_turns(turns), mistakes=spell_mistakes(mistakes))


def spell_won(won: int) -> str:
    return ngettext("{won} of {n} city won", "{won} of {n} cities won", len(MISSIONS), won=won)


def beyond(city: str) -> list[str]:
    """The next cities on the routes that lead away from Prague."""
    return [mission.city for mission in _ROUTES if mission.after == city]


@dataclass(frozen=True)
class Attempt:
    # Empty for a win that was only marked on the paper map.
    game_id: str
    city: str
    won: bool
    score: int | None
    # When the game began, by the clock at the table.
    at: datetime | None = None

    @classmethod
    def on_paper(cls, city: str) -> "Attempt":
        return cls("", city, True, None)


@dataclass(frozen=True)
class Progress:
    mission: Mission
    status: Literal["won", "open", "locked"]
    # Recorded games, and the best score among them.
    attempts: int
    best: int | None
    # Won by a mark on the paper map, and by no recorded game.
    on_paper: bool


def progress(attempts: Iterable[Attempt]) -> dict[str, Progress]:
    """A win opens the neighbours both ways, since a locked city may be played too."""
    recorded: dict[str, list[Attempt]] = {city: [] for city in MISSIONS}
    won = set()
    for attempt in attempts:
        if attempt.game_id:
            recorded[attempt.city].append(attempt)
        if attempt.won:
            won.add(attempt.city)
    behind_a_win = {MISSIONS[city].after for city in won}
    cities = {}
    for city, mission in MISSIONS.items():
        scores = [attempt.score for attempt in recorded[city] if attempt.won]
        reached = mission.after is None or mission.after in won or city in behind_a_win
        cities[city] = Progress(
            mission,
            "won" if city in won else "open" if reached else "locked",
            attempts=len(recorded[city]),
            best=max((score for score in scores if score is not None), default=None),
            on_paper=city in won and not scores,
        )
    return cities


def likeliest_next(attempts: Sequence[Attempt]) -> str:
    """The city just lost, or an open one beyond the latest win that has any, or any open one.

    Empty when every city is won. A standard game in between does not turn a team off its route.
    """
    cities = progress(attempts)
    played = [a for a in attempts if a.game_id and not (a.won and a.city == STANDARD.city)]
    if played and cities[played[-1].city].status != "won":
        return played[-1].city
    wins = [attempt.city for attempt in [*reversed(played), *reversed(attempts)] if attempt.won]
    candidates = [*(city for won in wins for city in beyond(won)), *MISSIONS]
    return next((city for city in candidates if cities[city].status == "open"), "")
