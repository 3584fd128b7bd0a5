"""history.csv, which we write from the record and which people edit in a spreadsheet.

`history_text.py` writes the file, and `history_file.py` reads it back in whatever form it was
saved. Read `comparison.py` first: it sorts the saved rows into games, and returns its findings
(`findings.py`). `known_game.py` judges each game, and `sheet_rows.py` compares rows cell by cell.
"""
