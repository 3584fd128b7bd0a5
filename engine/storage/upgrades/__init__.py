"""What earlier releases stored, read as today's changes. See `earlier_formats.py`."""
