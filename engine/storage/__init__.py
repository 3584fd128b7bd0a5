"""The home folder: its lock, each file's format, and the one reader and writer.

Read `store.py` first for the history, and `journals.py` for a game's moves.
"""
