"""The history as a value. Nothing here touches a file.

Read `changes.py` first, then `recorded_game.py` and `roster.py`. `record.py` puts them together.
"""
