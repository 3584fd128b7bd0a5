"""How the files in a home's `cache/` are written, and how they are tied to the code that made them.

They hold what was replayed from the journals, and may be deleted or damaged at any time.
"""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from ..play.games import GAMES

_ENGINE = Path(__file__).resolve().parent.parent
# Patterns for the modules that replay a journal.
_REPLAYING_MODULES = (
    *(f"{game_name}/*" for game_name in GAMES),
    "rules/*",
    "play/*",
    "storage/journal_*",
    "storage/upgrades/*",
)


# Cached so that the digest stays that of the running code, should an upgrade replace the files.
@cache
def code_digest(package: str) -> str:
    """Hash the code of one package of the engine, and the code that replays a journal.

    Another release may replay a journal differently, so a cache file holds this digest, and is
    used only by code that has the same one.
    """
    files: list[Path] = []
    for pattern in (*_REPLAYING_MODULES, f"{package}/*"):
        files += _ENGINE.glob(f"{pattern}.py*")  # The pocket has only .pyc files.
    code = b"".join(file.read_bytes() for file in sorted(files))
    return hashlib.sha256(code).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces the cache file `path` when the block ends.

    No lock is taken, so that a tap never waits for a cache. A failed write is ignored, since a
    cache can be built again.
    """
    temporary_file = path.with_name(f".{secrets.token_hex(4)}.new")
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
    with suppress(OSError):
        try:
            yield temporary_file
            temporary_file.replace(path)
        finally:
            temporary_file.unlink(missing_ok=True)
