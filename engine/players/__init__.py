"""What a player has in every game: a name and a colour. Read `names.py` first.

Players' ids, renames and merges belong to the history, and are in `record/roster.py`.
"""
