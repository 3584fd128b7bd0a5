"""Reading the word lists in `data/words/`, once and only when a check needs them."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from ..errors import WordDataMissing
from ..text import shipped

FOLDER = shipped.DATA / "words"

T = TypeVar("T")


def require_unpacked() -> None:
    """Raise WordDataMissing if the clue check's dictionaries are not there to be loaded.

    That happens only in a pocket that has not unpacked them and their libraries yet.
    """
    if not FOLDER.is_dir():
        raise WordDataMissing(FOLDER)


def load_once(load: Callable[[], T]) -> Callable[[], T]:
    """Cache the result of a function that loads word data.

    Unlike with `functools.cache`, a check that arrives while the warm-up thread is loading waits
    for it instead of loading again (test_threads_share_one_load).
    """
    lock = threading.Lock()
    result: list[T] = []

    def load_unless_loaded() -> T:
        """Return the word data, loading it on the first call."""
        if not result:
            require_unpacked()
            with lock:
                # Another thread may have loaded it while this one waited for the lock.
                if not result:
                    result.append(load())
        return result[0]

    return load_unless_loaded


def read_lines(file_name: str) -> list[str]:
    """Return the lines of a file in `data/words/`, without blank lines and comments."""
    lines = (FOLDER / file_name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and line[0] != "#"]


def read_yaml(file_name: str) -> Any:
    """Parse a YAML file in `data/words/`."""
    return shipped.read_yaml(f"words/{file_name}")
