"""Everything that knows nothing of the web: rules, the clue check, storage and statistics.

docs/library.md lists what is public. Read `history.py` first for the library, and `duet/game.py`
for a game's rules. docs/architecture.md has a line on each package.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from .errors import IllegalMove

__all__ = ["IllegalMove", "charts", "clues", "duet", "history", "photo", "stats", "two_words"]

if TYPE_CHECKING:
    from . import charts, clues, duet, history, photo, stats, two_words
else:
    # Measured: importing what a tracker needs takes 0.2 s. It would take 2.2 s if this file
    # imported them all, since they bring pandas and Altair.
    def __getattr__(name: str) -> ModuleType:
        """Import a public module on its first use, as in `tableside.charts`."""
        if name in __all__:
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
