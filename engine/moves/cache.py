"""The file that keeps the moves of every journal that was replayed before.

It may be deleted, or damaged, at any time. The journals are then replayed again.
"""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from ..storage import cache_folder, disk
from .replay import SCHEMA

FILE = Path("cache") / "moves.parquet"


class ReplayedMoves(NamedTuple):
    """The moves of some journals, and what is needed to tell whether they are out of date."""

    moves: pa.Table
    # By game id: the stamp that its journal had, and the fingerprint of the result that it gave.
    stamps: dict[str, str]
    fingerprints: dict[str, int]


EMPTY = ReplayedMoves(SCHEMA.empty_table(), {}, {})


def _code_digest() -> bytes:
    """Identify the code that fills the cache, so that a file written by other code is ignored.

    The version of pandas counts too, since the cache holds hashes that pandas made.
    """
    return f"{cache_folder.code_digest('moves')} {pd.__version__}".encode()


def read(home: Path) -> ReplayedMoves:
    """Return the moves in a home's cache file, or none if it is missing, damaged or outdated."""
    return parse_file(home / FILE, disk.file_signature(home / FILE))


# Measured: parsing the file of 5,000 games takes 28 ms, which this cache saves on each redraw.
@lru_cache(maxsize=1)
def parse_file(path: Path, file_stamp: object) -> ReplayedMoves:
    """Parse the file of cached moves. One that is damaged, or from other code, counts as empty.

    `file_stamp` is not read. It changes with the file, so that `lru_cache` does not return an old
    result.
    """
    with suppress(OSError, ValueError, KeyError, pa.ArrowException):
        with parquet.ParquetFile(path, page_checksum_verification=True) as file:
            moves = file.read()
            metadata = file.metadata.metadata or {}
        if metadata[b"code"] == _code_digest() and moves.schema.equals(SCHEMA):
            stamps, fingerprints = json.loads(metadata[b"games"])
            return ReplayedMoves(moves, stamps, fingerprints)
    return EMPTY


def write(home: Path, replayed: ReplayedMoves) -> None:
    """Replace a home's file of cached moves. Checksums make any damage show when it is read."""
    games = json.dumps([replayed.stamps, replayed.fingerprints])
    with (
        cache_folder.replacing(home / FILE) as temporary_file,
        parquet.ParquetWriter(
            temporary_file, SCHEMA, write_page_checksum=True, write_statistics=False
        ) as file,
    ):
        file.write_table(replayed.moves)
        file.add_key_value_metadata({"code": _code_digest(), "games": games})
