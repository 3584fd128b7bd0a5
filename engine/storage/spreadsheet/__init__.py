"""history.csv, which we write from the record and which people edit in a spreadsheet.

`history_text.py` writes the file, and `history_file.py` reads it back in whatever form it was
saved. `comparison.py`, which is the one to read first, sorts the saved rows into games and returns
`findings.py`'s account of them. `known_game.py` judges one game, with `sheet_rows.py` to compare.
"""
