"""The history as a value: a set of changes, and the games and names that follow from them.

Nothing here touches a file. Read `changes.py` first. `recorded_game.py` then folds the changes into
one game, `roster.py` works out who is called what, and `record.py` puts the two together.

A game has two forms. A change stores *fields*, which refer to players by id. Everything else reads
*rows*, one for each player, with today's names (`columns.py`). `game_cells.py` turns fields into
rows, and `game_fields.py` turns rows into fields.
"""
