"""Backups, and taking in another copy of the history. Read `merge.py` first."""
