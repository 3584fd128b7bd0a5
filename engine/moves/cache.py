"""The moves of every journal that was read before. It may be deleted, or damaged, at any time."""

import hashlib
import json
import secrets
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from ..play.games import GAMES
from ..storage import disk
from .replay import SCHEMA

FILE = Path("cache") / "moves.parquet"
_ENGINE = Path(__file__).resolve().parent.parent


class Replayed(NamedTuple):
    moves: pa.Table
    # By game id: the stamp that its journal had, and the fingerprint of the result that it gave.
    stamps: dict[str, str]
    results: dict[str, int]


NOTHING = Replayed(SCHEMA.empty_table(), {}, {})


@cache
def _code_digest() -> bytes:
    """Other code may replay a journal otherwise, so it starts a cache of its own."""
    sources = [path for part in ("moves", *GAMES) for path in (_ENGINE / part).glob("*.py")]
    sources += [
        _ENGINE / name
        for name in (
            "rules/events.py",
            "rules/states.py",
            "play/journal.py",
            "storage/journal_file.py",
            "storage/journal_names.py",
        )
    ]
    code = b"".join(path.read_bytes() for path in sorted(sources))
    return hashlib.sha256(code + pd.__version__.encode()).hexdigest().encode()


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
    """Takes no lock, so that it never holds up a tap. Where it cannot write, it does not."""
    path = home / FILE
    draft = path.with_name(f".{secrets.token_hex(4)}.new")
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        try:
            with parquet.ParquetWriter(
                draft, SCHEMA, write_page_checksum=True, write_statistics=False
            ) as file:
                file.write_table(replayed.moves)
                about = {"code": _code_digest(), "games": json.dumps(replayed[1:])}
                file.add_key_value_metadata(about)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
