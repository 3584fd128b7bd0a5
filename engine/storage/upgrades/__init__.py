"""What earlier releases stored, upgraded as it is read. Reading never rewrites an old file.

Live code calls in here with one plain question, and otherwise knows only today's formats. Read
`earlier_formats.py` first.

Releases before 0.4.0 had no record, and changed history.csv in place:

- `earlier_formats.py` turns their homes, pockets, backups and sent files into changes.
- `old_changes.py` reads their lists of changes, under `changes/` and `earlier/`.
- `old_events.py` replays the events that only journals of formats 2 and 3 have.
- `old_layout.py` knows their folder `games/deleted/`.
- `old_copies.py` has what a backup or a merge must know of their notes, rows and renames.
- `old_imports.py` recognises the games that their readers of logs got wrong.
- `conflicting_versions.py` finds the games that two copies upgraded in different versions.

Release 0.4.0 had the first record:

- `earlier_formats.py` adds the changes that its own upgrade of a home left out.
- `old_stamps.py` reads the stamps in its history.csv, which name no version.
- `old_layout.py` removes its lock file, `.lock`.

This file must import nothing, since `disk.py` and `journal_file.py` import from this package.
"""
