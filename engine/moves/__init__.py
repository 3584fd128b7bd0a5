"""The moves of a history's tracked games, as a DataFrame. docs/notebook.md lists its columns.

Read loading.py first. It replays journals into rows (replay.py), keeps those rows in a file
(cache.py), and marks the games whose results were edited afterwards (fingerprints.py).
"""

from .loading import WORTH_CACHING, LoadedMoves, from_journals, load

__all__ = ["WORTH_CACHING", "LoadedMoves", "from_journals", "load"]
