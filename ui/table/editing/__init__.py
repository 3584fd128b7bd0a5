"""Changing the record, in both editions: a result, a name, and Recent changes."""
