"""Reading the shipped word data, once and only when a check needs it."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from ..errors import WordDataMissing
from ..text import shipped

FOLDER = shipped.DATA / "words"

T = TypeVar("T")


def require() -> None:
    """Raise WordDataMissing in a pocket that has not unpacked the data and its libraries yet."""
    if not FOLDER.is_dir():
        raise WordDataMissing(FOLDER)


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Cache a loader of word data. A second thread waits for the first instead of loading again."""
    lock = threading.Lock()
    loaded: list[T] = []

    def get() -> T:
        if not loaded:
            require()
            with lock:
                if not loaded:
                    loaded.append(load())
        return loaded[0]

    return get


def read_lines(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and line[0] != "#"]


def read_yaml(name: str) -> Any:
    return shipped.read(f"words/{name}")
