"""Adding, correcting and deleting a game, and taking any change back. Each is one change."""

from dataclasses import replace
from pathlib import Path

from ..errors import IllegalMove, StaleTap
from ..play.games import kind_named
from ..record import best_clues, changes, columns, game_fields, result_check, untracked_games
from ..record.changes import CAMPAIGN, IS_DELETED, NO, YES, Change, setting
from ..record.columns import HistoryRow
from ..record.hashing import digest
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..record.untracked_games import LONGEST_NOTE, UntrackedGame
from ..rules.results import COOPERATIVE
from ..storage import disk, merge_list, store
from ..storage.journals import journals_in
from ..text.catalogue import _

# What a correction changes together.
_PARTS = (("game", "seats", "mission", "variant"), ("founders",), ("played_at",), ("note",))
_LASTING = ("game_id", "minutes", "source")


def _present(record: Record, game_id: str) -> RecordedGame:
    if game_id not in record.games:
        raise IllegalMove(_("That game is no longer in the history."))
    return record.games[game_id]


def game_rows(home: Path, game_id: str) -> list[HistoryRow]:
    record = store.read(home)
    return record.rows_of(_present(record, game_id))


def stored_game(home: Path, game_id: str) -> UntrackedGame:
    """A game of the history, as `correct` takes it."""
    record = store.read(home)
    return _as_entered(record, _present(record, game_id))


def _as_entered(record: Record, game: RecordedGame) -> UntrackedGame:
    play = untracked_games.of_rows(record.rows_of(game))
    return replace(play, founders=list(record.roster.names_at(game.team)))


def enter(home: Path, play: UntrackedGame) -> str:
    """Returns its id. The same `fingerprint` again adds nothing."""
    check_note(play.note)
    rows = _scored(play).rows()
    result_check.require_possible(rows)
    game_id: str = rows[0]["game_id"]
    with disk.locked(home):
        lookup = journals_in(home).name_lookup(store.read(home))
        fields = game_fields.for_new_game(rows, lookup.id_for)
        if play.founders:
            fields.values[CAMPAIGN] = tuple(map(lookup.id_for, play.founders))
        store.write(home, [Change(changes.ADDED, {game_id: fields}, id=digest(game_id))])
    return game_id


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
    with disk.locked(home):
        record = store.read(home)
        game = _present(record, game_id)
        rows = rows_before = record.rows_of(game)
        was = _as_entered(record, game)
        play, clashes = _merged(start or was, typed, was)
        set_up: HistoryRow = {}
        if (play.game, play.mission) != (was.game, was.mission):
            set_up = dict.fromkeys(kind_named(was.game).results.mission_columns(was.mission))
            set_up |= {"mission": ""} | kind_named(play.game).results.mission_columns(play.mission)
        if (play.game, play.seats) != (was.game, was.seats):
            rows = _with_result(rows, _scored(play))
        if play.variant != was.variant:
            set_up["variant"] = play.variant
        if play.note != was.note:
            check_note(play.note)
            set_up["note"] = play.tidy_note
        rows = [row | set_up | {"played_at": play.played_at} for row in rows]
        result_check.require_possible(rows, rows_before)
        lookup = journals_in(home).name_lookup(record)
        fields = game_fields.difference(record, game, rows, lookup.id_for)
        if play.founders and play.founders != was.founders:
            fields.values[CAMPAIGN] = tuple(map(lookup.id_for, play.founders))
        if is_changed := any(fields):
            if clashes and not insist:
                raise StaleTap(
                    _(
                        "Someone has just changed this game on another screen, so your version is "
                        "not saved yet. Save again to keep yours instead."
                    )
                )
            store.write(home, [Change(changes.CORRECTED, sets={game.key: fields})])
    return is_changed


def _merged(
    start: UntrackedGame, typed: UntrackedGame, stored: UntrackedGame
) -> tuple[UntrackedGame, bool]:
    """Also whether a part that was typed has changed meanwhile."""
    clashes = False
    for part in _PARTS:
        first, ours, theirs = ({f: getattr(g, f) for f in part} for g in (start, typed, stored))
        if ours != first:
            clashes |= theirs not in (first, ours)
            stored = replace(stored, **ours)
    return stored, clashes


def _with_result(old: list[HistoryRow], play: UntrackedGame) -> list[HistoryRow]:
    """Figures that came from the moves go when the players or the result change."""
    lasting = _lasting_columns(old, play)
    new_rows = play.rows()
    earlier_rows = _earlier_rows(old, new_rows, play.players)
    rows = []
    for row in new_rows:
        before = earlier_rows[row["player"]]
        kept = {c: v for c, v in before.items() if c in lasting or columns.is_remark(c)}
        if row.get("side"):
            kept.pop("side", None)
        rows.append(row | kept)
    return _with_early_stop(old[0], rows)


def _lasting_columns(old: list[HistoryRow], play: UntrackedGame) -> list[str]:
    """The set-up lasts while the game is the same, and each seat's own while the players are."""
    if play.game != old[0]["game"]:
        return list(_LASTING)
    is_same_table = list(dict.fromkeys(game_fields.players_in(old))) == play.players
    set_up = [column for column in kind_named(play.game).results.COLUMNS if column.is_set_up]
    lasting_set_up = [column.name for column in set_up if is_same_table or column.is_shared]
    return [*_LASTING, "variant", *lasting_set_up]


def _earlier_rows(
    old: list[HistoryRow], new: list[HistoryRow], players: list[str]
) -> dict[str, HistoryRow]:
    """By name, the row whose remarks each player keeps.

    A newcomer has the first row's, but a star only in the place of its owner.
    """
    earlier = {row["player"]: row for row in old}
    gone = (row for row in old if row["player"] not in players)
    star_columns = [column for column in best_clues.COLUMNS if column in old[0]]
    for row in new:
        if row["player"] not in earlier:
            replaced = next(gone, {})
            earlier[row["player"]] = old[0] | {c: replaced.get(c, "") for c in star_columns}
    return earlier


def _with_early_stop(old: HistoryRow, rows: list[HistoryRow]) -> list[HistoryRow]:
    """A team that stopped early has no tier, and its pile neither wins nor loses."""
    is_same_game = rows[0]["game"] == old["game"]
    is_still_a_team = old.get("mode") == rows[0]["mode"] == COOPERATIVE
    if not (old.get("levels") and is_same_game and is_still_a_team):
        return rows
    ending = {"tier": "", "levels": old["levels"]}
    if rows[0]["score"] is not None:
        ending["won"] = None
    return [row | ending for row in rows]


def _scored(play: UntrackedGame) -> UntrackedGame:
    has_score = kind_named(play.game).results.has_score
    seats = [seat if has_score(seat.won) else replace(seat, score=None) for seat in play.seats]
    return replace(play, seats=seats)


def check_note(note: str) -> None:
    if (length := len(" ".join(note.split()))) > LONGEST_NOTE:
        refusal = _("A note holds {most} characters at most, and this one has {length}.")
        raise IllegalMove(refusal.format(most=LONGEST_NOTE, length=length))


def delete(home: Path, *game_ids: str) -> None:
    with disk.locked(home):
        games = [_present(store.read(home), game_id) for game_id in game_ids]
        sets = {game.key: setting({IS_DELETED: YES}) for game in games}
        store.write(home, [Change(changes.DELETED, sets=sets)])


def bring_back(home: Path, game_id: str) -> None:
    with disk.locked(home):
        if (game := store.read(home).game(game_id)).is_deleted:
            sets = {game.key: setting({IS_DELETED: NO})}
            store.write(home, [Change(changes.BROUGHT_BACK, sets=sets)])


def undo(home: Path, change_id: str) -> None:
    """Any change, in any order. One that is undone already stays so."""
    with disk.locked(home):
        record = store.read(home)
        if not (change := record.changes.get(change_id)):
            merge_list.take_back(home, change_id)
        elif change_id not in record.undone:
            # Two copies may each have undone one change. Redo takes back both.
            same = [c.id for c in record.undos_in_force if set(c.undoes) & set(change.undoes)]
            store.write(home, [Change(changes.UNDO, undoes=same or [change_id])])
