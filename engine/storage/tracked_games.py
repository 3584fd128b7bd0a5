"""What the record holds of a tracked game: enough of its moves that no chart opens a journal."""

from dataclasses import replace

from ..play import remarks
from ..play.journal import Journal, Remark, Star
from ..players import names
from ..record import best_clues
from ..record.changes import CAMPAIGN, DATE, MOVES, OWN, PLAYED, STAR, Change, Parts, digest
from ..record.columns import spell
from ..record.record import Record
from ..record.recorded_game import OPEN, RecordedGame, in_order_of_play, seats_of
from ..record.tracked_results import history_rows
from . import journal_file

TAP_LETTERS = 6


def taps_of(journal: Journal) -> str:
    """A few letters for each tap, the same in any copy. Notes, stars and names do not count."""
    seats = {names.key(name): str(seat) for seat, name in enumerate(journal.set_up.players)}

    def numbered(name: str) -> str:
        return seats.setdefault(names.key(name), str(len(seats)))

    said = (
        (
            entry.tap or int(entry.at.timestamp()),
            *journal_file.line_of(entry.action).renamed(numbered),
        )
        for entry in journal.entries
        if not isinstance(entry.action, Remark)
    )
    return "".join(digest(*tap, length=TAP_LETTERS) for tap in said)


def state_of(journal: Journal) -> Parts:
    """Its date and its moves, with the result if they give one."""
    rows = history_rows(journal) if journal.game.over else []
    outcome = digest(seats_of([row | {"minutes": None} for row in rows])) if rows else OPEN
    date = spell("played_at", journal.started_at)
    state = Parts(
        {DATE: [date], MOVES: [taps_of(journal), outcome]}, seats_of(rows) if rows else []
    )
    if journal.campaign:
        state.values[CAMPAIGN] = journal.campaign
    return state


def changes_for(record: Record, journal: Journal) -> list[Change]:
    """What brings the record up to a journal. Any copy makes the same, so a crash loses nothing."""
    game = record.game(journal.id)
    is_reopened = game.seats and (game.outcome or journal.ever_over)
    if not (journal.game.over or is_reopened):
        return []
    state = state_of(journal)
    taps = state.values[MOVES][0]
    if game.outcome and in_order_of_play(taps) >= in_order_of_play(game.taps):
        return []
    sets = {}
    if journal.game.over and STAR in game.values:  # A fix may have changed the starred clue.
        star = starring(game, journal, star_of(game))
        if any(game.value(part) != value[0] for part, value in star.values.items()):
            sets[journal.id] = star
    return [Change(PLAYED, {journal.id: state}, sets, id=digest(journal.id, taps))]


def star_of(game: RecordedGame) -> Star:
    text, number = (*game.values.get(STAR, ()), "", "")[:2]
    return Star(int(number) if number.isdecimal() else None, text)


def starring(game: RecordedGame, journal: Journal, star: Star) -> Parts:
    """The star, and its clue in its givers' rows. One whom Edit replaced is known by the seat."""
    parts = Parts({STAR: [star.text, "" if star.number is None else str(star.number)]}, [])
    best = remarks.best_clue(replace(journal, star=star))
    seated = list(map(names.key, journal.game.players))
    players = list(map(names.key, game.players)) or seated
    givers = set(map(names.key, best.givers)) if best else set()
    givers |= {new for old, new in zip(seated, players, strict=False) if old in givers - {*players}}
    for player in dict.fromkeys([*seated, *players]):
        said = (best.text, best.answer) if best and player in givers else ("", "")
        for column, text in zip(best_clues.COLUMNS, said, strict=True):
            parts.values[OWN, player, column] = [text]
    return parts
