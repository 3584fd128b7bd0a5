"""Adding, correcting and deleting a game. Each is one change: see `changes`."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from ..errors import BadFile, IllegalMove, StaleTap
from ..play.games import kind_named
from ..play.journal import now
from ..players import names
from ..text.catalogue import _, spell_date
from . import best_clues, change_file, changes, columns, history_file, untracked_games
from .columns import HistoryRow
from .pending_change import PendingChange
from .shelves import DELETED
from .untracked_games import LONGEST_NOTE, UntrackedGame

# What a correction changes together.
_PARTS = (("game", "seats", "mission"), ("played_at",), ("note",))
_LASTING = ("game_id", "minutes", "source")


def game_rows(home: Path, game_id: str) -> list[HistoryRow]:
    return _rows_in(PendingChange(home), game_id)


def _rows_in(draft: PendingChange, game_id: str) -> list[HistoryRow]:
    found = draft.rows([game_id]).get(game_id, [])
    if not found:
        raise IllegalMove(_("That game is no longer in the history."))
    for row in found:
        if isinstance(row, BadFile):
            refusal = _("A row of this game cannot be read. {cause} Mend it in {file}.")
            raise BadFile(refusal.format(cause=row, file=history_file.NAME))
    return [row for row in found if isinstance(row, dict)]


def enter(home: Path, play: UntrackedGame) -> None:
    _check_date(play)
    check_note(play.note)
    rows = _checked(play).rows()
    _check_result(play, rows)

    def plan(draft: PendingChange) -> None:
        if rows[0]["game_id"] not in draft.indexes:
            draft.set_rows({rows[0]["game_id"]: rows})
            draft.describe(change_file.ADDED, **change_file.about_game(rows))

    changes.make(home, plan)


def correct(
    home: Path,
    game_id: str,
    typed: UntrackedGame,
    start: UntrackedGame | None = None,
    insist: bool = False,
) -> bool:
    """Only what differs is checked and changed. Returns whether anything did.

    `start` is the game as it stood when the typing began. What has changed since is kept, and
    where `typed` changes the same part, the correction is refused unless we `insist`.
    """

    def plan(draft: PendingChange) -> bool:
        old = _rows_in(draft, game_id)
        was, rows = untracked_games.of_rows(old), old
        play = _merged(start or was, typed, was, insist)
        if (play.game, play.seats) != (was.game, was.seats):
            rows = _with_result(old, _checked(play, was))
        if play.mission != was.mission or play.game != was.game:
            results = kind_named(play.game).results
            cleared = dict.fromkeys(kind_named(was.game).results.mission_columns(was.mission))
            cleared |= {"mission": ""}
            rows = [row | cleared | results.mission_columns(play.mission) for row in rows]
        if _scoring(play) != _scoring(was):
            _check_result(play, rows)
        if play.played_at != was.played_at:
            _check_date(play)
            rows = [row | {"played_at": play.played_at} for row in rows]
        if play.note != was.note:
            check_note(play.note)
            rows = [row | {"note": play.tidy_note} for row in rows]
        if rows != old:
            draft.set_rows({game_id: rows})
            draft.describe(change_file.CORRECTED, **change_file.about_game(rows))
        return rows != old

    return changes.make(home, plan)


def _merged(
    start: UntrackedGame, typed: UntrackedGame, stored: UntrackedGame, insist: bool
) -> UntrackedGame:
    for part in _PARTS:
        first, ours, theirs = ({f: getattr(g, f) for f in part} for g in (start, typed, stored))
        if ours == first:
            continue
        if theirs not in (first, ours) and not insist:
            raise StaleTap(
                _(
                    "Another screen changed this game meanwhile, so yours is not saved yet. "
                    "Save again to put yours in its place."
                )
            )
        stored = replace(stored, **ours)
    return stored


def _with_result(old: list[HistoryRow], play: UntrackedGame) -> list[HistoryRow]:
    """Figures that came from the moves go when the players or the result change."""
    first, seated = old[0], {row["player"]: row for row in old}
    same_game = play.game == first["game"]
    same_table = same_game and [name for name in seated if name] == play.players
    lasting = [*_LASTING, "played_at", *(["variant"] if same_game else [])]
    if same_game:
        results = kind_named(play.game).results
        lasting += [c.name for c in results.COLUMNS if c.is_set_up and (same_table or c.is_shared)]
    rows = []
    # A newcomer has the first row's remarks, but a star only in the place of its owner.
    gone = (row for row in old if row["player"] not in play.players)
    for row in play.rows():
        if not (before := seated.get(row["player"])):
            replaced = next(gone, {})
            before = first | {c: replaced.get(c, "") for c in best_clues.COLUMNS if c in first}
        rows.append(row | {c: v for c, v in before.items() if c in lasting or columns.is_remark(c)})
    return rows


def _check_date(play: UntrackedGame) -> None:
    if play.played_at.date() > now().date():
        day = spell_date(play.played_at, "d MMMM y")
        raise IllegalMove(_("{date} has not come yet. Check the date.", date=day))


def check_note(note: str) -> None:
    if (length := len(" ".join(note.split()))) > LONGEST_NOTE:
        refusal = _("A note holds {most} characters at most, and this one has {length}.")
        raise IllegalMove(refusal.format(most=LONGEST_NOTE, length=length))


def _scoring(play: UntrackedGame) -> object:
    """Another app's odd scores must not stand in the way of mending a name."""
    return play.game, play.mission, Counter(seat.score for seat in play.seats)


def _check_result(play: UntrackedGame, rows: list[HistoryRow]) -> None:
    results = kind_named(play.game).results
    scores = [seat.score if results.has_score(seat.won) else None for seat in play.seats]
    results.check_result(scores, rows[0])


def _checked(play: UntrackedGame, was: UntrackedGame | None = None) -> UntrackedGame:
    results = kind_named(play.game).results
    players = [seat.name or f"#{at}" for at, seat in enumerate(play.seats, 1)]
    # People come and go, so a game may have had more players than can sit at once.
    if not was or (play.game, len(play.seats)) != (was.game, len(was.seats)):
        results.check_players(players)
    elif play.players != was.players:
        names.clean_all(players)
    seats = [replace(s, score=s.score if results.has_score(s.won) else None) for s in play.seats]
    for seat in seats:
        if seat.score is not None:
            results.check_score(seat.score, len(seats))
    return replace(play, seats=seats)


def delete(home: Path, game_id: str) -> None:
    def plan(draft: PendingChange) -> None:
        rows = _rows_in(draft, game_id)
        draft.set_rows({game_id: []})
        draft.set_journal(game_id, DELETED)
        draft.describe(change_file.DELETED, **change_file.about_game(rows))

    changes.make(home, plan)
