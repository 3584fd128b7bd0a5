"""One player's career: their record in each way to play, their partners and their rivals.

The player's page shows these, and `stats` offers them as DataFrames. Cooperative and competitive
games are never added together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..play.games import GAMES
from ..record.columns import HistoryRow
from ..rules.results import COMPETITIVE, COOPERATIVE
from .standings import GameRows

# A win rate means something once it rests on this many games. With fewer it may be mere luck.
ENOUGH_GAMES = 3
# The columns of the history that this module reads.
COLUMNS = ("game", "mode", "player", "won", "score")

# Where a player finished in a competitive game, compared with one rival.
_AHEAD = 1
_LEVEL = 0
_BEHIND = -1


class CareerRecord(NamedTuple):
    """A player's totals in one way to play. The fields are the columns of `stats.records`."""

    # The way to play, in English: see `way_to_play`.
    kind: str
    games: int
    # How many of the games have a known result.
    decided: int
    wins: int
    best_score: int | None
    # Wins in a row: up to the latest game, and the most ever.
    streak: int
    longest_streak: int


class Partner(NamedTuple):
    """A player's cooperative games with one partner."""

    partner: str
    games: int
    wins: int
    win_rate: float


class Rival(NamedTuple):
    """How often a player finished ahead of one rival, level with them, and behind them."""

    rival: str
    games: int
    ahead: int
    level: int
    behind: int


def way_to_play(game_name: str, mode: str) -> str:
    """Return the English heading under which a game counts in a player's totals.

    That is the game's title, unless the game has a name for this mode (cooperative or competitive),
    like "Two Words for two". So wins together are not added to wins against others.
    """
    kind = GAMES[game_name]
    return kind.results.named_modes.get(mode, kind.english_title)


def _all_ways_to_play() -> Iterator[str]:
    """Yield the headings under which a player's totals are listed, in the order of their page.

    Those are each game's English title, and then its named modes, such as "Two Words for two".
    """
    for kind in GAMES.values():
        yield kind.english_title
        yield from kind.results.named_modes.values()


def career_records(games: Sequence[GameRows], player: str) -> list[CareerRecord]:
    """Return the player's totals under each heading, such as "Duet" or "Two Words for two".

    `games` are in order of play, which the runs of wins depend on.
    """
    rows_by_way = defaultdict[str, list[HistoryRow]](list)
    for game in games:
        for row in game:
            if row["player"] == player:
                rows_by_way[way_to_play(row["game"], row["mode"])].append(row)
    return [_add_up(way, rows_by_way[way]) for way in _all_ways_to_play() if way in rows_by_way]


def _add_up(way: str, rows: Sequence[HistoryRow]) -> CareerRecord:
    """Return one player's games, wins, best score and runs of wins, from rows in order of play.

    `way` is the heading that the rows share, such as "Duet" or "Two Words for two".
    """
    results = [bool(row["won"]) for row in rows if row["won"] is not None]
    scores = [row["score"] for row in rows if row["score"] is not None]
    streak = 0
    longest_streak = 0
    for won in results:
        streak = streak + 1 if won else 0
        longest_streak = max(longest_streak, streak)
    return CareerRecord(
        kind=way,
        games=len(rows),
        decided=len(results),
        wins=sum(results),
        best_score=max(scores, default=None),
        streak=streak,
        longest_streak=longest_streak,
    )


def rank_partners(games: Iterable[GameRows], player: str) -> list[Partner]:
    """Return the player's partners in cooperative games, the highest win rate first.

    Partners without enough games come last, so that one lucky win does not top the list.
    """
    results_by_partner = defaultdict[str, list[bool]](list)
    for _player_row, partner_row in _rows_with_each_other_player(games, player, COOPERATIVE):
        if partner_row["won"] is not None:
            results_by_partner[partner_row["player"]].append(bool(partner_row["won"]))
    partners = [
        Partner(name, games=len(results), wins=sum(results), win_rate=sum(results) / len(results))
        for name, results in sorted(results_by_partner.items())
    ]
    partners.sort(
        key=lambda partner: (partner.games < ENOUGH_GAMES, -partner.win_rate, -partner.games)
    )
    return partners


def rank_rivals(games: Iterable[GameRows], player: str) -> list[Rival]:
    """Return the player's opponents in competitive games, the closest rivalry first."""
    finishes_by_rival = defaultdict[str, Counter[int]](Counter)
    for player_row, rival_row in _rows_with_each_other_player(games, player, COMPETITIVE):
        finish = _compare_finish(player_row, rival_row)
        if finish is not None:
            finishes_by_rival[rival_row["player"]][finish] += 1
    rivals = [
        Rival(
            name,
            games=finishes.total(),
            ahead=finishes[_AHEAD],
            level=finishes[_LEVEL],
            behind=finishes[_BEHIND],
        )
        for name, finishes in sorted(finishes_by_rival.items())
    ]
    return sorted(rivals, key=_one_sidedness)


def _one_sidedness(rival: Rival) -> float:
    """Return how uneven a rivalry is: 1 if one player always finishes ahead, and near 0 if even.

    A player's page lists their rivals by this, the closest first. 1 is added above and below the
    line so that a long rivalry is closer than a short one: 5–5 gives 1/11, and 1–1 gives 1/3.
    """
    return (abs(rival.ahead - rival.behind) + 1) / (rival.games + 1)


def _rows_with_each_other_player(
    games: Iterable[GameRows], player: str, mode: str
) -> Iterator[tuple[HistoryRow, HistoryRow]]:
    """Yield the player's row beside each other named player's row, for every game of that mode.

    The others are partners if the mode is cooperative, and rivals if it is competitive.
    """
    for game in games:
        for player_row in game:
            if player_row["player"] != player or player_row["mode"] != mode:
                continue
            for other_row in game:
                if other_row["player"] not in (player, ""):
                    yield player_row, other_row


def _compare_finish(player_row: HistoryRow, rival_row: HistoryRow) -> int | None:
    """Return `_AHEAD`, `_LEVEL` or `_BEHIND`: how a player finished against a rival in one game.

    The player's page counts these for each rival. A winner is ahead of those who lost. Between two
    who lost, the higher score is ahead, and if either score is unknown the answer is None.
    """
    if player_row["won"] and rival_row["won"]:
        return _LEVEL
    if player_row["won"]:
        return _AHEAD
    if rival_row["won"]:
        return _BEHIND
    if player_row["score"] is None or rival_row["score"] is None:
        return None
    if player_row["score"] == rival_row["score"]:
        return _LEVEL
    return _AHEAD if player_row["score"] > rival_row["score"] else _BEHIND
