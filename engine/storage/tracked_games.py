"""From a journal to the changes that put its game in the record.

The record holds a tracked game's date and result, so that no chart of results opens a journal. It
also holds the game's *tap digests*: six letters for each tap, joined into one text. If one copy's
text begins with another's, it has played the same game further.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..play import starred_clue
from ..play.journal import Abandon, Entry, Journal, Redo, Remark, Star, Undo
from ..players import names
from ..record import best_clues, game_fields
from ..record.changes import CAMPAIGN, DATE, MOVES, PLAYED, STAR, USER_CELL, Change, GameFields
from ..record.columns import COLUMNS_OF_0_4_0, SEAT_COLUMNS, HistoryRow, format_cell
from ..record.hashing import digest, format_for_hashing
from ..record.record import Record
from ..record.recorded_game import OPEN, RecordedGame, taps_sort_key
from ..record.result_rows import rows_from_journal
from ..sheets.csv_sheet import cell_at
from . import journal_file

TAP_LETTERS = 6
# The cells of a seat that a result's digest takes. A column that a later release adds must not
# change that digest, or corrections of the result would stop holding.
_HASHED_PLACES = [
    SEAT_COLUMNS.index(column) for column in COLUMNS_OF_0_4_0 if column in SEAT_COLUMNS
]


def tap_digests(journal: Journal) -> str:
    """Return a text of six letters for each tap in a journal, by which copies of it are compared.

    If one copy's text begins with another's, it has played the same game further. Notes and stars
    do not count. Nor does abandoning, unless play went on after it.
    """
    entries = _entries_without_remarks(journal)
    return _digest_taps(journal, _without_final_abandoning(entries))


def order_among_copies(journal: Journal) -> tuple[str, str]:
    """Return a sort key by which, of several copies of one journal, the one that counts is first.

    That is the copy that has played further. If they have played equally far, it is the one that
    went on to abandon the game, or to take that back.
    """
    every_tap = _digest_taps(journal, _entries_without_remarks(journal))
    return taps_sort_key(tap_digests(journal)), taps_sort_key(every_tap)


def _entries_without_remarks(journal: Journal) -> list[Entry]:
    """Return a journal's entries without notes and stars, which earlier releases stored there.

    Copies of a game are compared by their taps, and a note must not make one seem further played.
    """
    return [entry for entry in journal.entries if not isinstance(entry.action, Remark)]


def _without_final_abandoning(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Drop the entries at the end that only abandon the game, or undo or redo that.

    For example, [Guess, Abandon, Undo, Redo] becomes [Guess]. A copy that only abandoned a game
    then does not seem to have played it further.
    """
    length_of_play = 0
    is_abandoned = False
    can_redo_abandoning = False
    for position, entry in enumerate(entries, 1):
        action = entry.action
        if isinstance(action, Abandon) or (isinstance(action, Redo) and can_redo_abandoning):
            is_abandoned = True
            can_redo_abandoning = False
        elif isinstance(action, Undo) and is_abandoned:
            is_abandoned = False
            can_redo_abandoning = True
        else:
            can_redo_abandoning = False
            length_of_play = position
    return entries[:length_of_play]


def _digest_taps(journal: Journal, entries: Sequence[Entry]) -> str:
    """Hash each entry to six letters, and join them, so that two copies' taps can be compared.

    Players are hashed by the number of their seat, so the letters do not depend on their names.
    """
    seat_numbers = {names.key(name): str(seat) for seat, name in enumerate(journal.set_up.players)}

    def number_seat(name: str) -> str:
        """Return the number of a player's seat. One who joined later gets the next number."""
        return seat_numbers.setdefault(names.key(name), str(len(seat_numbers)))

    digests = []
    for entry in entries:
        tap_id = entry.tap or str(int(entry.at.timestamp()))
        line = journal_file.to_line(entry.action).renamed(number_seat)
        cells = (tap_id, line.event, line.player, line.guesser, str(line.number), line.text)
        digests.append(digest(*cells, length=TAP_LETTERS))
    return "".join(digests)


def fields_from_journal(journal: Journal) -> GameFields:
    """Return the fields by which a tracked game is stored in the record.

    They are its date, its campaign, its result if it is over, and hashes of its taps and of that
    result. The hashes show which of two copies has played further, and whether a correction still
    fits.
    """
    result_digest = OPEN  # It stands for "no result yet".
    seats = []
    if journal.game.over:
        rows = rows_from_journal(journal)
        result_digest = _digest_result(rows)
        seat_ids = dict(zip(map(names.key, journal.game.players), journal.seat_ids, strict=True))
        seats = game_fields.format_seats(game_fields.replace_players(rows, seat_ids))
    fields = GameFields({}, seats)
    fields.values[DATE] = [format_cell("played_at", journal.started_at)]
    fields.values[MOVES] = [tap_digests(journal), result_digest]
    if journal.campaign:
        fields.values[CAMPAIGN] = journal.campaign
    return fields


def _digest_result(rows: Sequence[HistoryRow]) -> str:
    """Hash a tracked game's result, so that a correction can say which result it corrects.

    If the game is later reopened and ends differently, the hash differs, and the correction lapses.
    `rows` have the names that the journal uses. How long the game took is left out.
    """
    seats = game_fields.format_seats([row | {"minutes": None} for row in rows])
    hashed_cells = [[seat[place] for place in _HASHED_PLACES] for seat in seats]
    return digest(format_for_hashing(hashed_cells))


def changes_to_record(record: Record, journal: Journal) -> list[Change]:
    """Return the change that brings the record up to a journal, or none if it needs none.

    A game enters the record when it ends, and is updated if it is then reopened or fixed. The
    change's id follows from the taps, so any copy makes the same one, also after a crash.
    """
    game = record.game_by_key(journal.id)
    # If the game is not over, a result in the record must be from before it was reopened.
    has_result_from_moves = bool(game.result_digest)
    is_reopened = game.seats and (has_result_from_moves or journal.ever_over)
    if not (journal.game.over or is_reopened):
        return []
    fields = fields_from_journal(journal)
    taps = fields.value(MOVES)
    # A journal with more taps, undos included, has the lower sort key.
    is_journal_further = taps_sort_key(taps) < taps_sort_key(game.taps)
    if has_result_from_moves and not is_journal_further:
        return []
    sets = {}
    if journal.game.over and STAR in game.values:  # A fix may have changed the starred clue.
        star_fields = fields_for_star(game, journal, recorded_star(game))
        differs = any(game.value(name) != cells[0] for name, cells in star_fields.values.items())
        if differs:
            sets[journal.id] = star_fields
    return [Change(PLAYED, adds={journal.id: fields}, sets=sets, id=digest(journal.id, taps))]


def recorded_star(game: RecordedGame) -> Star:
    """Return the clue that is starred as a game's best. Its text is empty if there is none."""
    cells = game.values.get(STAR, ())
    text = cell_at(cells, 0)
    number = cell_at(cells, 1)
    return Star(int(number) if number.isdecimal() else None, text)


def fields_for_star(game: RecordedGame, journal: Journal, star: Star) -> GameFields:
    """Return the fields that star a clue as a game's best, and show it in the game's rows.

    The clue's givers get its text and its answer in their best-clue columns. Everyone else's are
    emptied, in case another clue was starred before.
    """
    number = "" if star.number is None else str(star.number)
    fields = GameFields({STAR: [star.text, number]}, seats=[])
    tracked_seats = list(map(names.key, journal.seat_ids))
    recorded_seats = list(map(names.key, game.seat_ids)) or tracked_seats
    best = starred_clue.best_clue(replace(journal, star=star))
    texts_by_seat = dict.fromkeys([*tracked_seats, *recorded_seats], ("", ""))
    for place, name in enumerate(journal.game.players):
        if not best or name not in best.givers:
            continue
        texts_by_seat[tracked_seats[place]] = (best.text, best.answer)
        was_replaced_by_correction = tracked_seats[place] not in recorded_seats
        if was_replaced_by_correction and place < len(recorded_seats):
            texts_by_seat[recorded_seats[place]] = (best.text, best.answer)
    for seat, texts in texts_by_seat.items():
        for column, text in zip(best_clues.COLUMNS, texts, strict=True):
            fields.values[USER_CELL, seat, column] = [text]
    return fields
