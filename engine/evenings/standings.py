"""The rule of an evening: most competitive wins, then most cards. Teams are counted apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from ..play.games import title_of
from ..record import best_clues
from ..record.columns import HistoryRow, mode_of
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..sheets.dates import day_of

GameRows = Sequence[HistoryRow]
# A player in a competitive game, whether they won, and their pile if it is known.
Seat = tuple[str, bool, int | None]


@dataclass(frozen=True)
class Standing:
    """One player's competitive games. Equal players share a `place`."""

    place: int
    player: str
    games: int
    wins: int
    # The sum of their piles, or None if one of those was not recorded.
    cards: int | None


@dataclass(frozen=True)
class Team:
    """Those who played one game together. An unknown result is neither won nor lost."""

    game: str
    players: tuple[str, ...]
    won: int
    lost: int

    @property
    def title(self) -> str:
        return title_of(self.game)


@dataclass(frozen=True)
class Outcome:
    """How an evening came out. It is all that a calendar and a season need of one."""

    day: date
    game_count: int
    standings: tuple[Standing, ...]
    teams: tuple[Team, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        return winners_of(self.standings)


@dataclass(frozen=True)
class Evening(Outcome):
    # The earliest first.
    games: tuple[GameRows, ...]

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for game in self.games for name in _named(game)))

    @property
    def best_clues(self) -> list[best_clues.BestClue]:
        return best_clues.of_rows(row for game in self.games for row in game)

    @property
    def minutes(self) -> int:
        return sum(game[0]["minutes"] or 0 for game in self.games)


def of_rows(rows: Iterable[HistoryRow]) -> Evening:
    """`rows` are all the rows of one evening, and there is at least one."""
    by_id: defaultdict[str, list[HistoryRow]] = defaultdict(list)
    for row in rows:
        by_id[row["game_id"]].append(row)
    games = sorted(
        map(with_mode, by_id.values()), key=lambda game: game[0]["played_at"].replace(tzinfo=None)
    )
    outcome = outcome_of(day_of(games[0][0]["played_at"]), games)
    return Evening(**vars(outcome), games=tuple(games))


def outcome_of(day: date, games: Sequence[GameRows]) -> Outcome:
    standings = ranked(seat for game in games for seat in seats_of(game))
    return Outcome(day, len(games), standings, teams_of(games))


def with_mode(game: GameRows) -> GameRows:
    """Rows typed into the file may lack one."""
    return [row | {"mode": row["mode"] or mode_of(row["game"], len(game))} for row in game]


def _named(game: GameRows) -> list[str]:
    return [row["player"] for row in game if row["player"]]


def seats_of(game: GameRows) -> list[Seat]:
    if game[0]["mode"] != COMPETITIVE:
        return []
    return [(row["player"], bool(row["won"]), row["score"]) for row in game if row["player"]]


def ranked(seats: Iterable[Seat]) -> tuple[Standing, ...]:
    """The table of one evening."""
    games: dict[str, int] = {}
    wins: dict[str, int] = {}
    cards: dict[str, int | None] = {}
    for player, won, pile in seats:
        games[player] = games.get(player, 0) + 1
        wins[player] = wins.get(player, 0) + won
        so_far = cards.get(player, 0)
        cards[player] = None if pile is None or so_far is None else so_far + pile
    # Cards part those with equal wins only if all of their cards are known.
    unparted = {wins[player] for player in games if cards[player] is None}
    merit = {p: (wins[p], 0 if wins[p] in unparted else cards[p] or 0) for p in games}
    places: dict[tuple[int, int], int] = {}
    return tuple(
        Standing(places.setdefault(merit[p], place), p, games[p], wins[p], cards[p])
        for place, p in enumerate(sorted(games, key=merit.__getitem__, reverse=True), 1)
    )


def winners_of(standings: Iterable[Standing]) -> tuple[str, ...]:
    return tuple(line.player for line in standings if line.place == 1 and line.wins)


def teams_of(games: Iterable[GameRows]) -> tuple[Team, ...]:
    results: defaultdict[tuple[str, tuple[str, ...]], list[bool]] = defaultdict(list)
    for game in games:
        if game[0]["mode"] == COOPERATIVE and game[0]["won"] is not None:
            results[game[0]["game"], tuple(sorted(_named(game)))].append(game[0]["won"])
    teams = (Team(*team, own.count(True), own.count(False)) for team, own in results.items())
    return tuple(sorted(teams, key=lambda team: (team.game, -team.won, team.lost)))
