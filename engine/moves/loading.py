"""Loading the moves of a history's games, replaying only the journals that the cache lacks.

Each journal has a stamp, which changes when its file or its players' names do. A journal is
replayed again only if its stamp differs from the one in the cache.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
from pyarrow import compute

from ..errors import BadFile, DiskTrouble
from ..play.journal import Journal
from ..record.changes import GIVEN_TO
from ..record.record import Record
from ..storage import journal_file, store
from ..storage.journal_folders import FOLDERS_WITH_RESULTS
from ..storage.journal_names import with_todays_names
from ..storage.journals import get_journals
from . import cache, fingerprints, replay

# Called with the number of journals read so far, and the number to read.
ReportProgress = Callable[[int, int], None]
# Fewer new journals than this are read again sooner than the cache is written.
WORTH_CACHING = 10
_JOURNALS_A_BATCH = 250
# Whole numbers stay whole in pandas, even in a column where some are missing.
_PANDAS_TYPES = {pa.int64(): pd.Int64Dtype()}


class LoadedMoves(NamedTuple):
    """The moves that were loaded, and what went wrong."""

    moves: pd.DataFrame
    # A sentence about each journal that cannot be read.
    problems: list[str]


class _StampedJournal(NamedTuple):
    """Which folder a journal is in, and a text that changes whenever its moves could have."""

    folder: str
    stamp: str


def load(home: Path, history: pd.DataFrame, progress: ReportProgress | None = None) -> LoadedMoves:
    """Load the moves of the finished, tracked games in `history`, which may be filtered.

    Moves come from the home's cache. A journal is replayed only if it is new there, or if its stamp
    (a text that changes with its file and its players' names) differs.
    """
    journals = _stamp_journals(home, set(history["game_id"].unique().tolist()))
    replayed = cache.read(home)
    uncached = {
        game_id: journal
        for game_id, journal in journals.items()
        if replayed.stamps.get(game_id) != journal.stamp
    }
    problems: list[str] = []
    if uncached:
        replayed = _update_cache(home, replayed, uncached, problems, progress)
    # Only a journal that could be read, and reaches a result, has a hash of that result.
    result_hashes = {
        game_id: replayed.fingerprints[game_id]
        for game_id in journals
        if game_id in replayed.fingerprints
    }
    return LoadedMoves(_join_with_history(replayed.moves, result_hashes, history), problems)


def from_journals(journals: Iterable[Journal], history: pd.DataFrame) -> pd.DataFrame:
    """Return the same table as `load` for finished games that are not on disk, such as samples."""
    game_ids = set(history["game_id"].tolist())
    moves, result_hashes = _tabulate(journal for journal in journals if journal.id in game_ids)
    return _join_with_history(moves, result_hashes, history)


def _stamp_journals(home: Path, game_ids: set[str]) -> dict[str, _StampedJournal]:
    """Return the folder and the stamp of each of these games' journals, by game id.

    A stamp is a text that changes whenever the journal's cached moves would be out of date. A game
    that was not tracked has no journal, and is left out.
    """
    record = store.read(home)
    journals = {}
    # In reverse, so that if two folders hold a journal, the one that is listed first wins.
    for folder in reversed(FOLDERS_WITH_RESULTS):
        for game_id in game_ids.intersection(get_journals(home).ids(folder)):
            path = f"{home}/games/{folder}/{game_id}.csv"
            try:
                status = os.stat(path)  # noqa: PTH116  # This is three times as quick as `Path`.
            except OSError:
                continue
            journals[game_id] = _StampedJournal(folder, _stamp(status, record, game_id))
    return journals


def _stamp(status: os.stat_result, record: Record, game_id: str) -> str:
    """Return a text that changes whenever a journal's cached moves would be out of date.

    It holds the file's time, size and inode. It also holds the players' names today, and any seats
    that a correction gave to another player: the cached moves show names, and neither change
    touches the file.
    """
    game = record.game(game_id)
    reassigned_seats = game.fields_of_kind(GIVEN_TO).items()
    todays_names = map(record.roster.player_name, game.all_player_ids)
    seats_and_names = [*reassigned_seats, *todays_names]
    return f"{status.st_mtime_ns} {status.st_size} {status.st_ino} {seats_and_names}"


def _update_cache(
    home: Path,
    cached: cache.ReplayedMoves,
    uncached: Mapping[str, _StampedJournal],
    problems: list[str],
    progress: ReportProgress | None,
) -> cache.ReplayedMoves:
    """Replay the uncached journals, and return their moves together with the cached ones.

    The cache's file is rewritten if enough were added. Unreadable journals go into `problems`.
    """
    current = _without_games(cached, uncached)
    tables = [current.moves]
    stamps = dict(current.stamps)
    result_hashes = dict(current.fingerprints)
    game_ids = sorted(uncached)
    try:
        for start in range(0, len(game_ids), _JOURNALS_A_BATCH):
            if progress:
                progress(start, len(game_ids))
            batch = game_ids[start : start + _JOURNALS_A_BATCH]
            folders = {game_id: uncached[game_id].folder for game_id in batch}
            moves, batch_hashes = _tabulate(_read_finished(home, folders, problems))
            tables.append(moves)
            result_hashes |= batch_hashes
            stamps |= {game_id: uncached[game_id].stamp for game_id in batch_hashes}
    finally:  # Someone who leaves the page, or interrupts the cell, keeps what was read.
        updated = cache.ReplayedMoves(pa.concat_tables(tables), stamps, result_hashes)
        games_added = len(stamps) - len(current.stamps)
        if games_added >= WORTH_CACHING:
            cache.write(home, updated)
    return updated


def _without_games(cached: cache.ReplayedMoves, game_ids: Iterable[str]) -> cache.ReplayedMoves:
    """Return the cache's contents without these games, whose journals have changed."""
    outdated = cached.stamps.keys() & game_ids
    if not outdated:
        return cached
    stamps = {game_id: stamp for game_id, stamp in cached.stamps.items() if game_id not in outdated}
    is_current = compute.is_in(cached.moves["game_id"], pa.array(list(stamps), pa.string()))
    result_hashes = {game_id: cached.fingerprints[game_id] for game_id in stamps}
    return cache.ReplayedMoves(cached.moves.filter(is_current), stamps, result_hashes)


def _read_finished(
    home: Path, folders: Mapping[str, str], problems: list[str]
) -> Iterator[Journal]:
    """Yield the journals that reach a result, with today's names, given each game's folder.

    For a journal that cannot be read, a sentence is added to `problems` instead.
    """
    record = store.read(home)
    for game_id, folder in folders.items():
        try:
            journal = journal_file.read(game_id, get_journals(home).file(folder, game_id).data)
        except (BadFile, DiskTrouble) as trouble:
            problems.append(str(trouble))
        else:
            if journal.game.over:
                yield with_todays_names(record, journal)


def _tabulate(journals: Iterable[Journal]) -> tuple[pa.Table, dict[str, int]]:
    """Return a table of the journals' moves, and a hash of each one's result by game id.

    The hashes later show which results were corrected in the history. This goes through the
    journals once and holds on to none, which spares the garbage collector.
    """
    move_rows: list[dict[str, Any]] = []
    seat_rows = []
    for journal in journals:
        move_rows += replay.move_rows(journal)
        seat_rows += fingerprints.seat_rows(journal)
    return pa.Table.from_pylist(move_rows, replay.SCHEMA), fingerprints.hash_seat_rows(seat_rows)


def _join_with_history(
    moves: pa.Table, result_hashes: Mapping[str, int], history: pd.DataFrame
) -> pd.DataFrame:
    """Return the moves of the games in `result_hashes`, in order of play, as a DataFrame.

    `result_hashes` has, by game id, a hash of the result that the game's moves give. Two columns
    come from the history as it is now: `played_at`, and `corrected`, which is true where the
    recorded result has a different hash.
    """
    games = history[["game_id", "played_at"]].drop_duplicates("game_id")
    games = games.sort_values("played_at", kind="stable")
    is_wanted = [game_id in result_hashes for game_id in games["game_id"].tolist()]
    games = games.loc[is_wanted]
    game_ids = games["game_id"].tolist()

    # For each move, the index of its game in `games`, or null if its game is not wanted.
    game_index = compute.index_in(moves["game_id"], pa.array(game_ids, pa.string()))
    wanted_count = len(game_index) - game_index.null_count
    # The sort is stable, and leaves the nulls at the end.
    order = compute.sort_indices(game_index)[:wanted_count]
    joined: pd.DataFrame = moves.take(order).to_pandas(types_mapper=_PANDAS_TYPES.get)
    game_index_by_row = game_index.take(order).to_numpy()

    recorded_hashes = fingerprints.hash_results(history)
    is_corrected = [recorded_hashes[game_id] != result_hashes[game_id] for game_id in game_ids]
    joined.insert(1, "played_at", games["played_at"].to_numpy()[game_index_by_row])
    joined["corrected"] = pd.Series(is_corrected, dtype=bool).to_numpy()[game_index_by_row]
    return joined
