"""Importing games from a file: a home-made log, another app's export, or one of our own files.

Read importer.py first. It takes a file through three stages. Follow this log:

    Date,       Game, Players,  Result
    2025-03-01, Duet, Ann & Bo, won

1. Parse. formats.py sees a CSV that is not ours, and hands it to logs/. (The other parsers are
   bgg.py, bgstats.py, tableside_csv.py, workbook.py and backups.py.) The result is a `ParsedFile`
   with one game: a history row for Ann and one for Bo, under an id that is a hash of the log's row.
   If the log were unclear, the `ParsedFile` would hold questions. The user's answers go into
   `ImportOptions`, and the file is parsed again.
2. Plan. games_import.py works out whether the history has this game already: by its id
   (matching.py), or as a game of Duet that Ann and Bo won on that day (lookalikes.py).
   player_matching.py works out which players "Ann" and "Bo" are. The plan's report (report.py) is
   what the preview shows.
3. Carry out. The plan is made again under the home folder's lock, and written as one change, which
   can be undone.

A backup holds changes rather than games, so backups.py merges it instead of stages 2 and 3.
"""
