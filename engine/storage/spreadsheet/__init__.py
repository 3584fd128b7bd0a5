"""history.csv, which is written from the record and which people edit. See `working_copy.py`."""
