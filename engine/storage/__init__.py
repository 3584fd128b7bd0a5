"""The home folder: its lock, the format of each file, and all reading and writing of them.

Read `store.py` first, for the record and history.csv. Then read `journals.py`, for a game's moves.
Both write through `disk.py`. `spreadsheet/` works out what a user has edited in history.csv, and
`upgrades/` reads what earlier releases stored.
"""
