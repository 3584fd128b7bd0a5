"""Parsing a home-made log: a spreadsheet of games in whatever layout its author chose.

Nothing about the layout is guessed in secret. Each guess becomes a *setting* in a `LogMapping`
(log_mapping.py), which the preview shows and the user can change. Where a wrong guess could give a
game a wrong player or winner, the setting gets a *question*, and the import waits for the answer.
After each answer, the log is parsed again from the start.

Read `LogParser.parse` in log_parser.py first. It takes this log through the steps below.

    Day,        Game, Who, Won
    2025-03-01, Duet, Ann, yes
              ,     , Bo,  yes

    log_table.py         makes the sheet four columns and two rows
    column_types.py      sets Day to the date, Who to the players, and Won to the result
    row_dates.py         fills in the second row's date and game, and parses both rows' dates
    result_values.py     sets "yes" under Won to mean a win
    row_grouping.py      finds that the two rows are one game
    seat_reader.py       reads that game's players by those settings: Ann and Bo
    result_reader.py     reads its result: they won
    column_questions.py  finds no column to ask about
    sanity_check.py      finds that the games make sense, so there is nothing to ask

Some logs need more settings: player_cells.py is for those with a column for each player,
log_author.py for those that say "Played with", and after_midnight.py for those with late games.
All steps recognise words with vocabulary.py, and split cells with cell_text.py.
"""
