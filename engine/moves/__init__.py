"""The moves of a history's tracked games, as a DataFrame. docs/notebook.md lists its columns."""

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
from ..storage import journal_file, store
from ..storage.journal_folders import FOLDERS_WITH_RESULTS
from ..storage.journal_names import as_shown
from ..storage.journals import journals_in
from . import cache, fingerprints, replay

# Called with the journals read so far, and the number to read.
Progress = Callable[[int, int], None]
# Fewer new journals than this are read again sooner than the cache is written.
WORTH_CACHING = 10
_JOURNALS_A_BATCH = 250
_DTYPES = {pa.int64(): pd.Int64Dtype()}


class Loaded(NamedTuple):
    moves: pd.DataFrame
    # A sentence about each journal that cannot be read.
    problems: list[str]


def load(home: Path, history: pd.DataFrame, progress: Progress | None = None) -> Loaded:
    """The moves of the games in `history`, which may be any part of this home's."""
    stamps = _journal_stamps(home, set(history["game_id"].unique().tolist()))
    known = cache.read(home)
    unread = {
        game_id: found for game_id, found in stamps.items() if known.stamps.get(game_id) != found[1]
    }
    problems: list[str] = []
    if unread:
        known = _caught_up(home, known, unread, problems, progress)
    results = {game_id: known.results[game_id] for game_id in stamps if game_id in known.results}
    return Loaded(_joined(known.moves, results, history), problems)


def of_journals(journals: Iterable[Journal], history: pd.DataFrame) -> pd.DataFrame:
    """The same for finished games that are not on disk."""
    wanted = set(history["game_id"].tolist())
    return _joined(*_replayed(journal for journal in journals if journal.id in wanted), history)


def _replayed(journals: Iterable[Journal]) -> tuple[pa.Table, dict[str, int]]:
    """Their moves and fingerprints. None is held on to, which spares the garbage collector."""
    moves: list[dict[str, Any]] = []
    seats = []
    for journal in journals:
        moves += replay.records(journal)
        seats += fingerprints.seats(journal)
    return pa.Table.from_pylist(moves, replay.SCHEMA), fingerprints.of_seats(seats)


def _journal_stamps(home: Path, wanted: set[str]) -> dict[str, tuple[str, str]]:
    """Each journal's folder and stamp. A rename changes the stamp, though not the file."""
    stamps, record = {}, store.read(home)
    for folder in reversed(FOLDERS_WITH_RESULTS):  # Of a journal in two, the likelier counts.
        for game_id in wanted.intersection(journals_in(home).ids(folder)):
            try:
                status = os.stat(f"{home}/games/{folder}/{game_id}.csv")  # noqa: PTH116  # 3× quicker
            except OSError:
                continue
            game = record.game(game_id)
            named = [*game.every(GIVEN_TO).items(), *map(record.roster.name_of, game.everyone)]
            stamps[game_id] = (
                folder,
                f"{status.st_mtime_ns} {status.st_size} {status.st_ino} {named}",
            )
    return stamps


def _caught_up(
    home: Path,
    known: cache.Replayed,
    unread: Mapping[str, tuple[str, str]],
    problems: list[str],
    progress: Progress | None,
) -> cache.Replayed:
    stamps = {game_id: stamp for game_id, stamp in known.stamps.items() if game_id not in unread}
    results = {game_id: known.results[game_id] for game_id in stamps}
    kept = len(stamps)
    batches = [known.moves if kept == len(known.stamps) else _only(known.moves, stamps)]
    ids = sorted(unread)
    try:
        for start in range(0, len(ids), _JOURNALS_A_BATCH):
            if progress:
                progress(start, len(ids))
            batch = ids[start : start + _JOURNALS_A_BATCH]
            finished = _finished(home, {game_id: unread[game_id][0] for game_id in batch}, problems)
            moves, found = _replayed(finished)
            batches.append(moves)
            results |= found
            stamps |= {game_id: unread[game_id][1] for game_id in found}
    finally:  # Someone who leaves the page, or interrupts the cell, keeps what was read.
        known = cache.Replayed(pa.concat_tables(batches), stamps, results)
        if len(stamps) - kept >= WORTH_CACHING:
            cache.write(home, known)
    return known


def _finished(home: Path, folders: Mapping[str, str], problems: list[str]) -> Iterator[Journal]:
    record = store.read(home)
    for game_id, folder in folders.items():
        try:
            journal = journal_file.read(game_id, journals_in(home).file(folder, game_id).data)
        except (BadFile, DiskTrouble) as trouble:
            problems.append(str(trouble))
        else:
            if journal.game.over:
                yield as_shown(record, journal)


def _only(moves: pa.Table, ids: Iterable[str]) -> pa.Table:
    return moves.filter(compute.is_in(moves["game_id"], pa.array(list(ids), pa.string())))


def _joined(moves: pa.Table, results: Mapping[str, int], history: pd.DataFrame) -> pd.DataFrame:
    """The moves of the games with `results`, in order of play, with what the history says now."""
    once = history[["game_id", "played_at"]].drop_duplicates("game_id")
    once = once.sort_values("played_at", kind="stable")
    once = once.loc[[game_id in results for game_id in once["game_id"].tolist()]]
    ids = once["game_id"].tolist()
    place = compute.index_in(moves["game_id"], pa.array(ids, pa.string()))
    # The sort is stable, and leaves the moves of other games at the end.
    order = compute.sort_indices(place)[: len(place) - place.null_count]
    joined: pd.DataFrame = moves.take(order).to_pandas(types_mapper=_DTYPES.get)
    game = place.take(order).to_numpy()
    recorded = fingerprints.of_history(history)
    corrected = pd.Series([recorded[game_id] != results[game_id] for game_id in ids], dtype=bool)
    joined.insert(1, "played_at", once["played_at"].to_numpy()[game])
    joined["corrected"] = corrected.to_numpy()[game]
    return joined
