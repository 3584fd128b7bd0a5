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
class _GameTraits:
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
_CandidatePair = tuple[_GameTraits, _GameTraits]
# For each game of the file that is paired, its stored games.
_Pairings = dict[_GameTraits, list[_GameTraits]]


class Lookalikes(NamedTuple):
    """The result of `find_lookalikes`."""

    matches: dict[ParsedGame, GameMatch]
    # Games left unpaired although an unpaired stored game has their day and players.
    almost_matched: list[ParsedGame]


def find_lookalikes(
    record: Record, unmatched: list[ParsedGame], matched_keys: Collection[str]
) -> Lookalikes:
    """Pair a file's games with stored games that have other ids, but seem to be the same games.

    A game may have been tracked and also written in a log, and must not count twice. `unmatched`
    are the file's games that no id matched. `matched_keys` are the keys of the stored games that an
    id did match, which are not paired again.
    """
    if len(matched_keys) == len(record.all_games):
        return Lookalikes({}, [])
    file_games = {_traits_of_file_game(game): game for game in unmatched}
    reimported = _ReimportedLogs(record.game_by_key(key) for key in matched_keys)
    stored_games = _find_candidates(record, file_games, matched_keys, reimported)

    same_day_pairs = list(_pairs_sharing_a_key(list(file_games), list(stored_games), _day_keys))
    possible_pairs = [pair for pair in same_day_pairs if _could_be_same_game(*pair, reimported)]
    # The sort is stable, so equally likely games are paired in their order.
    possible_pairs.sort(key=lambda pair: _mismatch_rank(*pair))
    pairings = _pair_greedily(possible_pairs)
    pairings |= _pair_edited_dates(file_games, stored_games, _paired_games(pairings), reimported)

    matches = {}
    for in_file, paired_with in pairings.items():
        games = [stored_games[stored] for stored in paired_with]
        matches[file_games[in_file]] = GameMatch(games, is_lookalike=True)
    almost_matched = _find_almost_matched(same_day_pairs, _paired_games(pairings))
    return Lookalikes(matches, [file_games[in_file] for in_file in almost_matched])


def _traits_of_file_game(game: ParsedGame) -> _GameTraits:
    """Collect the day, players and results by which a file's game is compared with stored ones."""
    first_row = game.rows[0]
    played_at = first_row["played_at"].replace(tzinfo=None)
    # A date that comes without a time is stored as noon.
    has_time = played_at.time() != time(NOON)
    sources = {first_row["source"]}
    is_also_on_bgg = len(extract_hashes(game.id)) > 1
    if is_also_on_bgg:
        sources.add(BGG_SOURCE)
    return _GameTraits(
        game_name=first_row["game"],
        results={names.key(row["player"]): (row.get("won"), row.get("score")) for row in game.rows},
        played_at=played_at if has_time else None,
        minutes=first_row.get("minutes") or 0,
        # A log may list a game after midnight under the evening before.
        days={played_at.date(), evening_date(played_at)},
        sources=sources,
        logs={game.headings_hash} - {""},
    )


def _traits_of_stored_game(record: Record, game: RecordedGame) -> _GameTraits:
    """Collect what a stored game is compared by, to tell if a file has it under another id.

    Besides its rows, that is which logs and apps it was imported from.
    """
    rows = record.game_rows(game)
    traits = _traits_of_file_game(ParsedGame(where="", rows=rows))
    traits.days = _possible_days(game)
    traits.sources |= {origin[0] for origin in game.fields_of_kind(KNOWN_AS).values()}
    traits.logs = _source_logs(game)
    traits.is_deleted = game.is_deleted
    traits.is_from_old_log_reader = old_imports.came_from_old_log_reader(game, rows[0]["source"])
    return traits


def _possible_days(game: RecordedGame) -> set[date]:
    """Return each day under which a file may list a stored game.

    Its date may have been edited here, so the date that it had in a log counts too.
    """
    days = {game.clock.date(), evening_date(game.clock)}
    for (file_id,), origin in game.fields_of_kind(KNOWN_AS).items():
        if origin[0] == LOG_SOURCE:  # The id of a log's row starts with the row's date.
            days.add(date.fromisoformat(file_id[: len("2000-01-01")]))
    return days


def _source_logs(game: RecordedGame) -> set[str]:
    """Return the logs that a stored game was imported from, each as the hash of its headings.

    When such a log is imported again, a row that was edited since can be matched to the game.
    """
    # Each import that held the game noted an origin: [source, hash of headings]. The hash may be
    # missing.
    origins = game.fields_of_kind(KNOWN_AS).values()
    return {"".join(origin[1:]) for origin in origins if origin[0] == LOG_SOURCE} - {""}


class _ReimportedLogs:
    """The logs that this file is a later version of, as shown by rows that matched by id.

    If a game of such a log is missing from the file, its row was probably edited, and is now one
    of the file's unmatched games.
    """

    def __init__(self, matched_games: Iterable[RecordedGame]) -> None:
        """Find the logs from which these stored games came, which the file matches by id."""
        days_by_log = defaultdict[str, list[date]](list)
        for game in matched_games:
            for log in _source_logs(game):
                days_by_log[log].append(game.clock.date())
        # For each log, the first and last day of its unchanged rows.
        self._day_range_by_log = {log: (min(days), max(days)) for log, days in days_by_log.items()}

    def include_any(self, logs: Iterable[str]) -> bool:
        """Whether the file is a later version of one of these logs, given as hashes of headings.

        If so, a stored game from that log which no id matched may be a row that the user has
        edited, so it is matched more loosely.
        """
        return any(log in self._day_range_by_log for log in logs)

    def could_be_edited_date(self, in_file: _GameTraits, stored: _GameTraits) -> bool:
        """Whether an unmatched row could be a stored game's row, with its date edited in the log.

        If so, the row is matched to that game instead of being added. The exception is a rolling
        log, which drops old rows as it gains new ones: if the stored game is as old as all of the
        unchanged rows and this row is as new, they are two games.
        """
        for log in stored.logs & in_file.logs & self._day_range_by_log.keys():
            first_day, last_day = self._day_range_by_log[log]
            is_rolling_log = max(stored.days) <= first_day and max(in_file.days) >= last_day
            if not is_rolling_log:
                return True
        return False


def _find_candidates(
    record: Record,
    file_games: Iterable[_GameTraits],
    matched_keys: Collection[str],
    reimported: _ReimportedLogs,
) -> dict[_GameTraits, RecordedGame]:
    """Return the stored games that a file may hold under another id, the oldest first.

    They are those that no id matched, from one of the file's days or from a log that it is a later
    version of. Deleted games count too, so that the import does not bring them back.
    """
    file_days = {day for game in file_games for day in game.days}
    if not file_days:
        return {}
    candidates = {}
    for game in sorted(record.all_games.values(), key=lambda game: game.position_added):
        is_deleted_result = game.is_deleted and game.is_added and game.seats
        if game.key in matched_keys or not (game.counts or is_deleted_result):
            continue
        if file_days & _possible_days(game) or reimported.include_any(_source_logs(game)):
            candidates[_traits_of_stored_game(record, game)] = game
    return candidates


def _day_keys(game: _GameTraits) -> list[Hashable]:
    """Return (day, kind of game) for each day that a game may be listed under, the latest first.

    Games that share such a key are compared, to see if they are one game.
    """
    return [(day, game.game_name) for day in sorted(game.days, reverse=True)]


def _result_keys(game: _GameTraits) -> list[Hashable]:
    """Return a key that two games share if they have the same kind, players and results.

    It finds a log's row whose date was edited. It is in a list, as `_pairs_sharing_a_key` expects.
    """
    return [(game.game_name, frozenset(game.results.items()))]


def _pairs_sharing_a_key(
    file_games: list[_GameTraits],
    stored_games: list[_GameTraits],
    make_keys: Callable[[_GameTraits], list[Hashable]],
) -> Iterator[_CandidatePair]:
    """Yield each game of the file with each stored game that shares a key, such as its day.

    The file's nth game with a key is paired only with stored games near the nth with that key.
    Otherwise thousands of games on one day would take quadratic time.
    """
    if not stored_games:
        return
    stored_by_key = defaultdict[Hashable, list[_GameTraits]](list)
    for stored in stored_games:
        for key in make_keys(stored):
            stored_by_key[key].append(stored)
    positions = Counter[Hashable]()
    for in_file in file_games:
        for key in make_keys(in_file):
            positions[key] += 1
            start = max(positions[key] - _MAX_POSITIONS_APART, 0)
            end = positions[key] + _MAX_POSITIONS_APART
            for stored in stored_by_key[key][start:end]:
                yield in_file, stored


def _pair_greedily(likeliest_first: list[_CandidatePair]) -> _Pairings:
    """Decide which stored game each game of the file is, from candidates, the likeliest first.

    A candidate is accepted if both of its games are still free. A game is paired twice only where
    an earlier release, reading the same log, split one game into several or joined two.
    """
    pairings: _Pairings = {}
    paired: set[_GameTraits] = set()
    split_and_joined = old_imports.SplitAndJoinedGames()
    for in_file, stored in likeliest_first:
        are_both_taken = in_file in paired and stored in paired
        if in_file not in paired and stored not in paired:
            is_accepted = True
        elif are_both_taken or not stored.is_from_old_log_reader:
            is_accepted = False
        elif in_file in paired:
            is_accepted = split_and_joined.has_room(paired=in_file, single=stored)
        else:
            is_accepted = split_and_joined.has_room(paired=stored, single=in_file)
        if is_accepted:
            pairings.setdefault(in_file, []).append(stored)
            paired.update((in_file, stored))
            split_and_joined.note_pair(in_file, stored)
    return pairings


def _pair_edited_dates(
    file_games: Iterable[_GameTraits],
    stored_games: Iterable[_GameTraits],
    paired: set[_GameTraits],
    reimported: _ReimportedLogs,
) -> _Pairings:
    """Pair a log's rows whose date the user has edited with the games that they were stored as.

    Such a row has the players and result of a game that came from this log and is now missing from
    it. Games in `paired` are accounted for already.
    """
    unpaired = [in_file for in_file in file_games if in_file not in paired]
    missing_from_log = [
        stored
        for stored in stored_games
        if stored not in paired and reimported.include_any(stored.logs)
    ]
    pairings = {}
    taken = set()
    for in_file, stored in _pairs_sharing_a_key(unpaired, missing_from_log, _result_keys):
        are_both_free = in_file not in pairings and stored not in taken
        if are_both_free and reimported.could_be_edited_date(in_file, stored):
            pairings[in_file] = [stored]
            taken.add(stored)
    return pairings


def _paired_games(pairings: _Pairings) -> set[_GameTraits]:
    """Return the games on both sides of these pairings: the file's, and the stored ones.

    They are accounted for, so the import's later searches for a match pass over them.
    """
    paired = set(pairings)
    for stored_games in pairings.values():
        paired.update(stored_games)
    return paired


def _find_almost_matched(
    same_day_pairs: list[_CandidatePair], paired: set[_GameTraits]
) -> list[_GameTraits]:
    """Return the file's unpaired games that have an unpaired stored game's day and players.

    They are added as new games, with a warning that they may be duplicates.
    """
    almost_matched = [
        in_file
        for in_file, stored in same_day_pairs
        if in_file not in paired and stored not in paired and _have_same_players(in_file, stored)
    ]
    return list(dict.fromkeys(almost_matched))


def _could_be_same_game(
    in_file: _GameTraits, stored: _GameTraits, reimported: _ReimportedLogs
) -> bool:
    """Whether a game of the file could be a stored game of the same day and kind."""
    # An app gives each play an id, so two ids from one app are two games.
    are_from_one_app = bool((in_file.sources & stored.sources) - {LOG_SOURCE})
    if are_from_one_app or _are_too_far_apart(in_file, stored, reimported):
        return False
    results_agree = _do_results_agree(in_file, stored)
    if stored.is_deleted and not results_agree:
        return False
    if results_agree and _have_same_players(in_file, stored):
        return True
    if _could_be_edited_row(in_file, stored, reimported):
        return True
    is_row_of_a_log = bool(in_file.logs)
    if is_row_of_a_log and stored.is_from_old_log_reader:
        return old_imports.could_have_misread_players(stored, in_file)
    return False


def _are_too_far_apart(
    in_file: _GameTraits, stored: _GameTraits, reimported: _ReimportedLogs
) -> bool:
    """Whether two games' times of day are so far apart that the import must not match them.

    The gap is excused if an earlier release may have misread the time, or if the user may have
    edited it in a log that is being imported again.
    """
    minutes_apart = _minutes_apart(in_file, stored) or 0
    if minutes_apart <= _MAX_MINUTES_APART + max(in_file.minutes, stored.minutes):
        return False
    if stored.is_from_old_log_reader and old_imports.could_have_misread_time(stored, in_file):
        return False
    is_from_same_log = reimported.include_any(in_file.logs & stored.logs)
    could_be_edited_time = is_from_same_log and in_file.results == stored.results
    return not could_be_edited_time


def _could_be_edited_row(
    in_file: _GameTraits, stored: _GameTraits, reimported: _ReimportedLogs
) -> bool:
    """Whether a log's row could be the one that a stored game came from, edited since.

    Both are of the same day. The user may have changed the result, a player or a spelling.
    """
    if in_file.logs.isdisjoint(stored.logs):
        return False
    # The result was edited, or a player was added or removed.
    if in_file.players <= stored.players or stored.players <= in_file.players:
        return True
    # A name was edited, and the scores still identify the game.
    has_scores = any(score is not None for _won, score in in_file.results.values())
    if has_scores and Counter(in_file.results.values()) == Counter(stored.results.values()):
        return True
    have_a_common_player = bool(in_file.players & stored.players)
    return have_a_common_player and reimported.include_any(stored.logs)


def _mismatch_rank(in_file: _GameTraits, stored: _GameTraits) -> tuple[float, ...]:
    """Return a sort key that is lower, the likelier it is that two games are the same game."""
    minutes_apart = _minutes_apart(in_file, stored)
    differences = sum(one != other for one, other in _shared_players_values(in_file, stored))
    return (
        not _have_same_players(in_file, stored),
        not _do_results_agree(in_file, stored),
        minutes_apart is None,
        minutes_apart or 0,
        differences,
    )


def _have_same_players(in_file: _GameTraits, stored: _GameTraits) -> bool:
    """Whether two games have the same players, in any order and letter case."""
    return in_file.results.keys() == stored.results.keys()


def _do_results_agree(in_file: _GameTraits, stored: _GameTraits) -> bool:
    """Whether no player has conflicting results or scores. An unknown value agrees with any.

    It is one sign that a game of the file is a stored game, and should not be added again.
    """
    return all(
        one == other or one is None or other is None
        for one, other in _shared_players_values(in_file, stored)
    )


def _shared_players_values(
    in_file: _GameTraits, stored: _GameTraits
) -> list[tuple[int | None, int | None]]:
    """Pair up what a file's game and a stored game say of each player who is in both.

    Each player gives two pairs: (won in the file, won as stored), and the same for the score. The
    pairs that differ show how unlikely the two are to be one game.
    """
    values: list[tuple[int | None, int | None]] = []
    for player in in_file.results.keys() & stored.results.keys():
        file_won, file_score = in_file.results[player]
        stored_won, stored_score = stored.results[player]
        values += [(file_won, stored_won), (file_score, stored_score)]
    return values


def _minutes_apart(in_file: _GameTraits, stored: _GameTraits) -> float | None:
    """Return the minutes between two games, or None if either has no time of day."""
    if in_file.played_at is None or stored.played_at is None:
        return None
    return abs(in_file.played_at - stored.played_at) / timedelta(minutes=1)
