"""The history in other programs' formats.

`bgstats.py` writes plays for the app BG Stats, and `workbook_export.py` an Excel workbook for
people to read. Each stands alone. Our own CSV and the backup are made in `copies/backup.py`.
"""
