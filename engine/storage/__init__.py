"""The home folder: the record of changes, history.csv as its working copy, and the journals."""
