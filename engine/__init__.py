"""Rules, clue check, storage and statistics. docs/library.md lists what is public."""

from importlib import import_module
from types import ModuleType

from .errors import IllegalMove

__all__ = ["IllegalMove", "charts", "clues", "duet", "history", "photo", "stats", "two_words"]


def __getattr__(name: str) -> ModuleType:
    # Loaded on first use, so that a tracker never pays for pandas or Altair.
    if name in __all__:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
