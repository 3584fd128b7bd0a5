"""What the files in a home's `cache/` share. They may be deleted, or damaged, at any time."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from ..play.games import GAMES

_ENGINE = Path(__file__).resolve().parent.parent
# The modules that replay a journal. The pocket has them as .pyc, and without their sources.
_REPLAYING = (
    *(f"{game}/*" for game in GAMES),
    "rules/events",
    "rules/states",
    "play/journal",
    "storage/journal_file",
    "storage/journal_names",
)


@cache
def code_digest(package: str) -> str:
    """A digest of that package of the engine, and of the code that replays a journal.

    Other code may replay a journal otherwise, so a cache counts only for the digest that it bears.
    """
    modules = (*_REPLAYING, f"{package}/*")
    files = sorted(file for module in modules for file in _ENGINE.glob(f"{module}.py*"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a file to write, which then takes the place of `path`.

    It takes no lock, so that it never holds up a tap. A write that fails is passed over.
    """
    draft = path.with_name(f".{secrets.token_hex(4)}.new")
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
    with suppress(OSError):
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
