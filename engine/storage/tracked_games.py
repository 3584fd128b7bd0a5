"""What the record holds of a tracked game: enough of its moves that no chart opens a journal."""

from collections.abc import Sequence
from dataclasses import replace

from ..play import remarks
from ..play.journal import Abandon, Entry, Journal, Redo, Remark, Star, Undo
from ..players import names
from ..record import best_clues, game_fields
from ..record.changes import CAMPAIGN, DATE, MOVES, OWN, PLAYED, STAR, Change, GameFields
from ..record.columns import FIRST_COLUMNS, SEAT_COLUMNS, HistoryRow, format_cell
from ..record.hashing import bracketed, digest
from ..record.record import Record
from ..record.recorded_game import OPEN, RecordedGame, in_order_of_play
from ..record.tracked_results import history_rows
from . import journal_file

TAP_LETTERS = 6
# A column that a later release adds must not change an outcome, or corrections would stop holding.
_OUTCOME_PLACES = [SEAT_COLUMNS.index(c) for c in FIRST_COLUMNS if c in SEAT_COLUMNS]


def taps_of(journal: Journal) -> str:
    """A few letters for each tap of play, the same in any copy.

    Notes, stars and names do not count. Nor does abandoning, unless play went on after it.
    """
    entries = _taps(journal)
    return _letters(journal, entries[: _length_of_play(entries)])


def order_among_copies(journal: Journal) -> tuple[str, str]:
    """Of two copies of a journal, the lower counts: that which played on, or else abandoned."""
    every_tap = _letters(journal, _taps(journal))
    return in_order_of_play(taps_of(journal)), in_order_of_play(every_tap)


def _taps(journal: Journal) -> list[Entry]:
    return [entry for entry in journal.entries if not isinstance(entry.action, Remark)]


def _length_of_play(entries: Sequence[Entry]) -> int:
    """How many entries there are before those at the end that only abandon, or take that back."""
    length = 0
    is_abandoned = False
    can_redo_abandoning = False
    for place, entry in enumerate(entries, 1):
        action = entry.action
        if isinstance(action, Abandon) or (isinstance(action, Redo) and can_redo_abandoning):
            is_abandoned = True
            can_redo_abandoning = False
        elif isinstance(action, Undo) and is_abandoned:
            is_abandoned = False
            can_redo_abandoning = True
        else:
            can_redo_abandoning = False
            length = place
    return length


def _letters(journal: Journal, entries: Sequence[Entry]) -> str:
    seats = {names.key(name): str(seat) for seat, name in enumerate(journal.set_up.players)}

    def seat_number(name: str) -> str:
        return seats.setdefault(names.key(name), str(len(seats)))

    letters = []
    for entry in entries:
        tap = entry.tap or str(int(entry.at.timestamp()))
        line = journal_file.line_of(entry.action).renamed(seat_number)
        number = "None" if line.number is None else str(line.number)
        cells = tap, line.event, line.player, line.guesser, number, line.text
        letters.append(digest(*cells, length=TAP_LETTERS))
    return "".join(letters)


def state_of(journal: Journal) -> GameFields:
    """A journal's date and moves, with the result if they give one."""
    outcome = OPEN
    seats = []
    if journal.game.over:
        rows = history_rows(journal)
        outcome = _outcome_of(rows)
        ids = dict(zip(map(names.key, journal.game.players), journal.seat_ids, strict=True))
        seats = game_fields.seats_of(game_fields.with_players(rows, ids))
    state = GameFields({}, seats)
    state.values[DATE] = [format_cell("played_at", journal.started_at)]
    state.values[MOVES] = [taps_of(journal), outcome]
    if journal.campaign:
        state.values[CAMPAIGN] = journal.campaign
    return state


def _outcome_of(rows: Sequence[HistoryRow]) -> str:
    """A digest of a result, under the journal's own names. How long it took does not count."""
    seats = game_fields.seats_of([row | {"minutes": None} for row in rows])
    return digest(bracketed([seat[place] for place in _OUTCOME_PLACES] for seat in seats))


def changes_for(record: Record, journal: Journal) -> list[Change]:
    """What brings the record up to a journal. Any copy makes the same, so a crash loses nothing."""
    game = record.game_by_key(journal.id)
    is_reopened = game.seats and (game.outcome or journal.ever_over)
    if not (journal.game.over or is_reopened):
        return []
    state = state_of(journal)
    taps = state.value(MOVES)
    if game.outcome and in_order_of_play(taps) >= in_order_of_play(game.taps):
        return []
    sets = {}
    if journal.game.over and STAR in game.values:  # A fix may have changed the starred clue.
        star = starring(game, journal, star_of(game))
        if any(game.value(name) != value[0] for name, value in star.values.items()):
            sets[journal.id] = star
    return [Change(PLAYED, {journal.id: state}, sets, id=digest(journal.id, taps))]


def star_of(game: RecordedGame) -> Star:
    text, number = (*game.values.get(STAR, ()), "", "")[:2]
    return Star(int(number) if number.isdecimal() else None, text)


def starring(game: RecordedGame, journal: Journal, star: Star) -> GameFields:
    """The star, and its clue in its givers' rows."""
    fields = GameFields({STAR: [star.text, "" if star.number is None else str(star.number)]}, [])
    best = remarks.best_clue(replace(journal, star=star))
    tracked_seats = list(map(names.key, journal.seat_ids))
    recorded_seats = list(map(names.key, game.seat_ids)) or tracked_seats
    giver_seats = set()
    for place, name in enumerate(journal.game.players):
        if best and name in best.givers:
            giver_seats.add(tracked_seats[place])
            if tracked_seats[place] not in recorded_seats:  # A correction put another in its place.
                giver_seats.update(recorded_seats[place : place + 1])
    for seat in dict.fromkeys([*tracked_seats, *recorded_seats]):
        texts = (best.text, best.answer) if best and seat in giver_seats else ("", "")
        for column, text in zip(best_clues.COLUMNS, texts, strict=True):
            fields.values[OWN, seat, column] = [text]
    return fields
