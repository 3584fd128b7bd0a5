"""The moves of every journal that was read before. It may be deleted, or damaged, at any time."""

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


class Replayed(NamedTuple):
    moves: pa.Table
    # By game id: the stamp that its journal had, and the fingerprint of the result that it gave.
    stamps: dict[str, str]
    results: dict[str, int]


NOTHING = Replayed(SCHEMA.empty_table(), {}, {})


def _code_digest() -> bytes:
    return f"{cache_folder.code_digest('moves')} {pd.__version__}".encode()


def read(home: Path) -> Replayed:
    return parsed(home / FILE, disk.stamp(home / FILE))


@lru_cache(maxsize=1)
def parsed(path: Path, stamp: object) -> Replayed:
    with suppress(OSError, ValueError, KeyError, pa.ArrowException):
        with parquet.ParquetFile(path, page_checksum_verification=True) as file:
            moves, about = file.read(), file.metadata.metadata or {}
        if about[b"code"] == _code_digest() and moves.schema.equals(SCHEMA):
            return Replayed(moves, *json.loads(about[b"games"]))
    return NOTHING


def write(home: Path, replayed: Replayed) -> None:
    with (
        cache_folder.drafting(home / FILE) as draft,
        parquet.ParquetWriter(
            draft, SCHEMA, write_page_checksum=True, write_statistics=False
        ) as file,
    ):
        file.write_table(replayed.moves)
        about = {"code": _code_digest(), "games": json.dumps(replayed[1:])}
        file.add_key_value_metadata(about)
