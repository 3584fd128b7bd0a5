"""Pairing a file's games with stored games that look the same, where no id ties them together.

Ann tracks a game at the table, and also writes it in her log. When she imports the log, that row
has a new id, but the same day, game and players as a stored game that no other row accounts for.
The same people play several games in most evenings, so the times and results must not conflict.

Two kinds of row are paired although they differ from the stored game: a row that the user has
edited in the log since it was imported, and one that an earlier release misread (`old_imports`).
Deleted games are paired too, so that none comes back because its row is now read differently.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter
from typing import NamedTuple

from ..players import names
from ..record.changes import KNOWN_AS
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..sheets.dates import NOON, evening_date
from ..storage.upgrades import old_imports
from .game_ids import BGG_SOURCE, LOG_SOURCE, extract_hashes
from .matching import GameMatch
from .parsed_file import ParsedGame

# One app notes when a game began and another when it ended, so its length is allowed besides.
_MAX_MINUTES_APART = 30
# A game is compared with so many on either side of its own position in the day. Otherwise a file
# that has thousands of games on one day would take quadratic time.
_MAX_POSITIONS_APART = 40


@dataclass(eq=False)
class _Profile:
    """The facts by which a game of a file and a stored game are compared."""

    game_name: str
    # Each player's (won, score), by the key of the name.
    results: dict[str, tuple[bool | None, int | None]]
    # None if only the day is known.
    played_at: datetime | None
    minutes: int
    # Each day that the game may be listed under.
    days: set[date]
    # Each source in which the game has an id, such as "bgg".
    sources: set[str]
    # Each log that has had the game, as the hash of its headings.
    logs: set[str]
    is_deleted: bool = False
    is_from_old_log_reader: bool = False

    @property
    def players(self) -> set[str]:
        """The keys of the players' names."""
        return set(self.results)


# A game of the file, and a stored game.
_Pair = tuple[_Profile, _Profile]
# For each game of the file that is paired, its stored games.
_Partners = dict[_Profile, list[_Profile]]


class Lookalikes(NamedTuple):
    """The result of `find_lookalikes`."""

    matches: dict[ParsedGame, GameMatch]
    # Games left unpaired although an unpaired stored game has their day and players.
    near_misses: list[ParsedGame]


def find_lookalikes(
    record: Record, unmatched: list[ParsedGame], matched_keys: Collection[str]
) -> Lookalikes:
    """Pair a file's `unmatched` games with the stored games that they seem to be.

    `matched_keys` are the keys of the stored games that the file is known to have. These are not
    paired again.
    """
    if len(matched_keys) == len(record.all_games):
        return Lookalikes({}, [])
    file_games = {_profile_file_game(game): game for game in unmatched}
    known_logs = _ReimportedLogs(record.game_by_key(key) for key in matched_keys)
    stored_games = _find_candidates(record, file_games, matched_keys, known_logs)

    same_day_pairs = list(_pairs_sharing_a_key(list(file_games), list(stored_games), _day_keys))
    possible_pairs = [pair for pair in same_day_pairs if _could_be_same_game(*pair, known_logs)]
    # The sort is stable, so equally likely games are paired in their order.
    possible_pairs.sort(key=lambda pair: _distance(*pair))
    partners = _pair_greedily(possible_pairs)
    partners |= _pair_edited_dates(file_games, stored_games, _paired_games(partners), known_logs)

    matches = {}
    for new, its_partners in partners.items():
        games = [stored_games[stored] for stored in its_partners]
        matches[file_games[new]] = GameMatch(games, is_lookalike=True)
    near_misses = _find_near_misses(same_day_pairs, _paired_games(partners))
    return Lookalikes(matches, [file_games[new] for new in near_misses])


def _profile_file_game(game: ParsedGame) -> _Profile:
    """Collect the facts by which a game of a file is compared."""
    first_row = game.rows[0]
    played_at = first_row["played_at"].replace(tzinfo=None)
    # A date that comes without a time is stored as noon.
    has_time = played_at.time() != time(NOON)
    sources = {first_row["source"]}
    is_also_on_bgg = len(extract_hashes(game.id)) > 1
    if is_also_on_bgg:
        sources.add(BGG_SOURCE)
    return _Profile(
        game_name=first_row["game"],
        results={names.key(row["player"]): (row.get("won"), row.get("score")) for row in game.rows},
        played_at=played_at if has_time else None,
        minutes=first_row.get("minutes") or 0,
        # A log may list a game after midnight under the evening before.
        days={played_at.date(), evening_date(played_at)},
        sources=sources,
        logs={game.headings_hash} - {""},
    )


def _profile_stored_game(record: Record, game: RecordedGame) -> _Profile:
    """Collect the facts by which a stored game is compared: its rows, and its earlier imports."""
    rows = record.game_rows(game)
    profile = _profile_file_game(ParsedGame("", rows))
    profile.days = _possible_days(game)
    profile.sources |= {origin[0] for origin in game.fields_of_kind(KNOWN_AS).values()}
    profile.logs = _source_logs(game)
    profile.is_deleted = game.is_deleted
    profile.is_from_old_log_reader = old_imports.came_from_old_log_reader(game, rows[0]["source"])
    return profile


def _possible_days(game: RecordedGame) -> set[date]:
    """Return each day under which a file may list a stored game.

    Its date may have been edited here, so the date that it had in a log counts too.
    """
    days = {game.clock.date(), evening_date(game.clock)}
    for (file_id,), origin in game.fields_of_kind(KNOWN_AS).items():
        if origin[0] == LOG_SOURCE:
            days.add(date.fromisoformat(file_id[: len("2000-01-01")]))
    return days


def _source_logs(game: RecordedGame) -> set[str]:
    """Return the logs that a stored game was imported from, each as the hash of its headings."""
    origins = game.fields_of_kind(KNOWN_AS).values()
    return {"".join(origin[1:]) for origin in origins if origin[0] == LOG_SOURCE} - {""}


class _ReimportedLogs:
    """The logs that this file is a later version of, as shown by rows that matched by id.

    If a game of such a log is missing from the file, its row was probably edited, and is now one
    of the file's unmatched games.
    """

    def __init__(self, matched_games: Iterable[RecordedGame]) -> None:
        days_by_log = defaultdict[str, list[date]](list)
        for game in matched_games:
            for log in _source_logs(game):
                days_by_log[log].append(game.clock.date())
        # For each log, the first and last day of its unchanged rows.
        self._spans = {log: (min(days), max(days)) for log, days in days_by_log.items()}

    def include_any(self, logs: Iterable[str]) -> bool:
        """Whether any of these logs is being imported again."""
        return any(log in self._spans for log in logs)

    def could_be_edited_date(self, new: _Profile, stored: _Profile) -> bool:
        """Whether a new row could be a missing game's row with its date edited.

        It is not, if the missing game is the log's oldest and the new row its newest. That is a log
        which drops old rows as it gains new ones.
        """
        for log in stored.logs & new.logs & self._spans.keys():
            first_day, last_day = self._spans[log]
            is_rolling_log = max(stored.days) <= first_day and max(new.days) >= last_day
            if not is_rolling_log:
                return True
        return False


def _find_candidates(
    record: Record,
    file_games: Iterable[_Profile],
    matched_keys: Collection[str],
    known_logs: _ReimportedLogs,
) -> dict[_Profile, RecordedGame]:
    """Return the unmatched stored games from the file's days or from its logs, the oldest first."""
    file_days = {day for game in file_games for day in game.days}
    if not file_days:
        return {}
    candidates = {}
    for game in sorted(record.all_games.values(), key=attrgetter("place")):
        is_deleted_result = game.is_deleted and game.is_added and game.seats
        if game.key in matched_keys or not (game.counts or is_deleted_result):
            continue
        if file_days & _possible_days(game) or known_logs.include_any(_source_logs(game)):
            candidates[_profile_stored_game(record, game)] = game
    return candidates


def _day_keys(game: _Profile) -> list[Hashable]:
    """Return keys that two games share if they are of one kind and may be from one day."""
    return [(day, game.game_name) for day in sorted(game.days, reverse=True)]


def _result_keys(game: _Profile) -> list[Hashable]:
    """Return a key that two games share if they have the same kind, players and results."""
    return [(game.game_name, frozenset(game.results.items()))]


def _pairs_sharing_a_key(
    file_games: list[_Profile],
    stored_games: list[_Profile],
    make_keys: Callable[[_Profile], list[Hashable]],
) -> Iterator[_Pair]:
    """Yield the pairs worth comparing: each game of the file with stored games that share a key.

    The file's nth game with a key is paired only with stored games near the nth with that key.
    """
    if not stored_games:
        return
    stored_by_key = defaultdict[Hashable, list[_Profile]](list)
    for stored in stored_games:
        for key in make_keys(stored):
            stored_by_key[key].append(stored)
    positions = Counter[Hashable]()
    for new in file_games:
        for key in make_keys(new):
            positions[key] += 1
            start = max(positions[key] - _MAX_POSITIONS_APART, 0)
            end = positions[key] + _MAX_POSITIONS_APART
            for stored in stored_by_key[key][start:end]:
                yield new, stored


def _pair_greedily(likeliest_first: list[_Pair]) -> _Partners:
    """Accept each pair in turn whose two games are still free.

    A game is paired twice only where an old log reader split one game or joined two.
    """
    partners: _Partners = {}
    paired: set[_Profile] = set()
    split_and_joined = old_imports.SplitAndJoinedGames()
    for new, stored in likeliest_first:
        if new not in paired and stored not in paired:
            is_accepted = True
        elif not stored.is_from_old_log_reader or (new in paired and stored in paired):
            is_accepted = False
        elif new in paired:
            is_accepted = split_and_joined.has_room(paired=new, single=stored)
        else:
            is_accepted = split_and_joined.has_room(paired=stored, single=new)
        if is_accepted:
            partners.setdefault(new, []).append(stored)
            paired.update((new, stored))
            split_and_joined.note_pair(new, stored)
    return partners


def _pair_edited_dates(
    file_games: Iterable[_Profile],
    stored_games: Iterable[_Profile],
    paired: set[_Profile],
    known_logs: _ReimportedLogs,
) -> _Partners:
    """Pair rows whose date was edited: each has the result of a game now missing from its log."""
    unpaired = [new for new in file_games if new not in paired]
    missing_from_log = [
        stored
        for stored in stored_games
        if stored not in paired and known_logs.include_any(stored.logs)
    ]
    partners = {}
    taken = set()
    for new, stored in _pairs_sharing_a_key(unpaired, missing_from_log, _result_keys):
        are_both_free = new not in partners and stored not in taken
        if are_both_free and known_logs.could_be_edited_date(new, stored):
            partners[new] = [stored]
            taken.add(stored)
    return partners


def _paired_games(partners: _Partners) -> set[_Profile]:
    """Return every game that has a partner, whether it is the file's or a stored one."""
    paired = set(partners)
    for stored_games in partners.values():
        paired.update(stored_games)
    return paired


def _find_near_misses(same_day_pairs: list[_Pair], paired: set[_Profile]) -> list[_Profile]:
    """Return the file's unpaired games that have an unpaired stored game's day and players."""
    near_misses = [
        new
        for new, stored in same_day_pairs
        if new not in paired and stored not in paired and _have_same_players(new, stored)
    ]
    return list(dict.fromkeys(near_misses))


def _could_be_same_game(new: _Profile, stored: _Profile, known_logs: _ReimportedLogs) -> bool:
    """Whether a game of the file could be a stored game of the same day and kind."""
    # An app gives each play an id, so two ids from one app are two games.
    are_from_one_app = bool((new.sources & stored.sources) - {LOG_SOURCE})
    if are_from_one_app or _are_too_far_apart(new, stored, known_logs):
        return False
    results_agree = _do_results_agree(new, stored)
    if stored.is_deleted and not results_agree:
        return False
    if results_agree and _have_same_players(new, stored):
        return True
    if _could_be_edited_row(new, stored, known_logs):
        return True
    is_row_of_a_log = bool(new.logs)
    if is_row_of_a_log and stored.is_from_old_log_reader:
        return old_imports.could_have_misread_players(stored, new)
    return False


def _are_too_far_apart(new: _Profile, stored: _Profile, known_logs: _ReimportedLogs) -> bool:
    """Whether two games' times show that they are different games."""
    minutes_apart = _minutes_apart(new, stored) or 0
    if minutes_apart <= _MAX_MINUTES_APART + max(new.minutes, stored.minutes):
        return False
    if stored.is_from_old_log_reader and old_imports.could_have_misread_time(stored, new):
        return False
    is_from_same_log = known_logs.include_any(new.logs & stored.logs)
    could_be_edited_time = is_from_same_log and new.results == stored.results
    return not could_be_edited_time


def _could_be_edited_row(new: _Profile, stored: _Profile, known_logs: _ReimportedLogs) -> bool:
    """Whether a log's row could be a stored game's row with another result, player or spelling."""
    if new.logs.isdisjoint(stored.logs):
        return False
    # The result was edited, or a player was added or removed.
    if new.players <= stored.players or stored.players <= new.players:
        return True
    # A name was edited, and the scores still identify the game.
    has_scores = any(score is not None for _won, score in new.results.values())
    if has_scores and Counter(new.results.values()) == Counter(stored.results.values()):
        return True
    have_a_common_player = bool(new.players & stored.players)
    return have_a_common_player and known_logs.include_any(stored.logs)


def _distance(new: _Profile, stored: _Profile) -> tuple[float, ...]:
    """Return a sort key that is lower, the likelier it is that two games are the same game."""
    minutes_apart = _minutes_apart(new, stored)
    differences = sum(one != other for one, other in _comparable_values(new, stored))
    return (
        not _have_same_players(new, stored),
        not _do_results_agree(new, stored),
        minutes_apart is None,
        minutes_apart or 0,
        differences,
    )


def _have_same_players(new: _Profile, stored: _Profile) -> bool:
    """Whether two games have the same players, in any order and letter case."""
    return new.results.keys() == stored.results.keys()


def _do_results_agree(new: _Profile, stored: _Profile) -> bool:
    """Whether no player has conflicting results or scores. An unknown value agrees with any."""
    return all(
        one == other or one is None or other is None
        for one, other in _comparable_values(new, stored)
    )


def _comparable_values(new: _Profile, stored: _Profile) -> list[tuple[int | None, int | None]]:
    """Return, for each player who is in both games, their two results and their two scores."""
    values: list[tuple[int | None, int | None]] = []
    for player in new.results.keys() & stored.results.keys():
        new_won, new_score = new.results[player]
        stored_won, stored_score = stored.results[player]
        values += [(new_won, stored_won), (new_score, stored_score)]
    return values


def _minutes_apart(new: _Profile, stored: _Profile) -> float | None:
    """Return the minutes between two games, or None if either has no time of day."""
    if new.played_at is None or stored.played_at is None:
        return None
    return abs(new.played_at - stored.played_at) / timedelta(minutes=1)
