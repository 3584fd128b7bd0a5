"""Reading and writing CSV as spreadsheets save it. Nothing here knows of games or of the record.

`encoding.py` turns bytes into text, and `csv_sheet.py`, which is the one to read first, turns text
into rows. `cells.py` and `dates.py` turn cells into values.
"""
