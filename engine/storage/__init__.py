"""The home folder: journals, history.csv, and the ways to change them safely."""
