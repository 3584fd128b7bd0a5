"""Who wins an evening: the player with most competitive wins, and then with most cards.

If Ann and Bo win one game each, and their piles add up to 10 and 11 cards, Bo wins the evening.
Cooperative games crown nobody. They are counted apart, as each team's wins and losses.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from ..play.games import GAMES, game_title
from ..record import best_clues
from ..record.columns import HistoryRow, mode_for_player_count
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..sheets.dates import evening_date

# One game of the history: a row for each player. The first row speaks for the whole game.
GameRows = Sequence[HistoryRow]
# A player in one competitive game: their name, whether they won, and their pile if it is known.
ContestSeat = tuple[str, bool, int | None]
# What tells one team from another: the game's name, and the players' names in alphabetical order.
TeamKey = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class Standing:
    """One player's line in the table of an evening's competitive games."""

    # Counted from 1. Equal players share a place.
    place: int
    player: str
    games: int
    wins: int
    # The sum of the player's piles, or None if one of them was not recorded.
    cards: int | None


@dataclass(frozen=True)
class Team:
    """The wins and losses of some players who played one kind of game cooperatively."""

    # The game's stored name, such as "duet".
    game: str
    players: tuple[str, ...]
    won: int
    lost: int

    @property
    def title(self) -> str:
        """The title of the team's game, in the reader's language."""
        return game_title(self.game)


@dataclass(frozen=True)
class EveningResult:
    """How an evening came out. A calendar and a season need only this, and not its games."""

    day: date
    game_count: int
    standings: tuple[Standing, ...]
    teams: tuple[Team, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        """The players who won the evening. Empty if nobody won a competitive game."""
        return find_winners(self.standings)


@dataclass(frozen=True)
class Evening(EveningResult):
    """An evening in full: its result, and the games that led to it."""

    # The earliest first.
    games: tuple[GameRows, ...]

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who played that evening, in order of their first game."""
        players = (player for game in self.games for player in _named_players(game))
        return tuple(dict.fromkeys(players))

    @property
    def best_clues(self) -> list[best_clues.BestClue]:
        """The clues that the players marked as the best of each game, the earliest first."""
        return best_clues.find_best_clues(row for game in self.games for row in game)

    @property
    def minutes(self) -> int:
        """The total length of the evening's games. A game that was not timed adds nothing."""
        return sum(game[0]["minutes"] or 0 for game in self.games)


def build_evening(rows: Iterable[HistoryRow]) -> Evening:
    """Group the history's rows of one evening into games, and score the evening.

    There must be at least one row.
    """
    rows_by_game = defaultdict[str, list[HistoryRow]](list)
    for row in rows:
        rows_by_game[row["game_id"]].append(row)
    games = [fill_in_mode(game) for game in rows_by_game.values()]
    # By the clock at the table, since only some games have a time zone.
    games.sort(key=lambda game: game[0]["played_at"].replace(tzinfo=None))

    first_game = games[0]
    result = score_evening(evening_date(first_game[0]["played_at"]), games)
    return Evening(result.day, result.game_count, result.standings, result.teams, tuple(games))


def fill_in_mode(game: GameRows) -> GameRows:
    """Return a game's rows with a missing `mode` worked out from the number of players.

    The mode, cooperative or competitive, decides whether the game counts for a team or in the
    players' standings. Rows that someone typed into history.csv may lack it.
    """
    return [
        row | {"mode": row["mode"] or mode_for_player_count(row["game"], len(game))} for row in game
    ]


def score_evening(day: date, games: Sequence[GameRows]) -> EveningResult:
    """Rank the players of an evening's competitive games, and count its teams' results."""
    standings = rank_players(seat for game in games for seat in _contest_seats(game))
    return EveningResult(day, len(games), standings, _count_team_results(games))


def rank_players(seats: Iterable[ContestSeat]) -> tuple[Standing, ...]:
    """Return an evening's standings, the best player first: most wins, and then most cards.

    Each seat is one player's result in one game: their name, whether they won, and their pile.
    Cards break a tie only if all piles of the tied players are known.
    """
    games: dict[str, int] = {}
    wins: dict[str, int] = {}
    cards: dict[str, int | None] = {}
    for player, won, pile in seats:
        games[player] = games.get(player, 0) + 1
        wins[player] = wins.get(player, 0) + won
        cards_so_far = cards.get(player, 0)
        if pile is None or cards_so_far is None:
            cards[player] = None
        else:
            cards[player] = cards_so_far + pile

    # If Ann and Bo have two wins each and Bo's cards are unknown, then nobody with two wins is
    # ranked by cards.
    win_counts_with_unknown_cards = {wins[player] for player in games if cards[player] is None}
    totals_by_player: dict[str, tuple[int, int]] = {}
    for player in games:
        can_cards_decide = wins[player] not in win_counts_with_unknown_cards
        tie_breaker = cards[player] if can_cards_decide else 0
        totals_by_player[player] = wins[player], tie_breaker or 0

    return tuple(
        Standing(place, player, games[player], wins[player], cards[player])
        for place, player in assign_places(totals_by_player)
    )


def assign_places(totals_by_player: dict[str, tuple[int, int]]) -> list[tuple[int, str]]:
    """Return (place, player) for each player, the one with the highest totals first.

    A player's totals are a number to rank by and a tie-breaker, such as wins and cards. Players
    with equal totals share a place and keep their order, so places may run 1, 1, 3.
    """
    place_by_totals: dict[tuple[int, int], int] = {}
    placed = []
    best_first = sorted(totals_by_player, key=totals_by_player.__getitem__, reverse=True)
    for position, player in enumerate(best_first, 1):
        place = place_by_totals.setdefault(totals_by_player[player], position)
        placed.append((place, player))
    return placed


def find_winners(standings: Iterable[Standing]) -> tuple[str, ...]:
    """Return who won an evening: the players in first place, provided that they won a game."""
    return tuple(standing.player for standing in standings if standing.place == 1 and standing.wins)


def _contest_seats(game: GameRows) -> list[ContestSeat]:
    """Return (name, won, pile) for each named player of a competitive game, or [] for another.

    An evening's players are ranked from these, by wins and then by cards.
    """
    if game[0]["mode"] != COMPETITIVE:
        return []
    return [
        (row["player"], bool(row["won"]), count_cards(row["game"], row["score"]))
        for row in game
        if row["player"]
    ]


def count_cards(game_name: str, score: int | None) -> int | None:
    """Return how many cards a game's score adds to the total that breaks an evening's ties.

    Players with equal wins are ranked by their cards. In Two Words the score is a pile of cards, or
    None if it is not known. A game that scores something else adds 0.
    """
    return score if GAMES[game_name].results.scores_are_cards else 0


def _count_team_results(games: Iterable[GameRows]) -> tuple[Team, ...]:
    """Count each team's wins and losses in the cooperative games whose result is known.

    The teams are grouped by game, the most successful first.
    """
    results_by_team = defaultdict[TeamKey, list[bool]](list)
    for game in games:
        first_row = game[0]
        if first_row["mode"] == COOPERATIVE and first_row["won"] is not None:
            players = tuple(sorted(_named_players(game)))
            results_by_team[first_row["game"], players].append(first_row["won"])
    teams = [
        Team(game_name, players, won=results.count(True), lost=results.count(False))
        for (game_name, players), results in results_by_team.items()
    ]
    return tuple(sorted(teams, key=lambda team: (team.game, -team.won, team.lost)))


def _named_players(game: GameRows) -> list[str]:
    """Return a game's players, without the seats whose player nobody wrote down."""
    return [row["player"] for row in game if row["player"]]
