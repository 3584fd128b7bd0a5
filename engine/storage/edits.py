"""Changing the past: entering, correcting, deleting and restoring games, and renaming players."""

from pathlib import Path

from .. import names
from ..errors import BadFile, IllegalMove
from ..sheets import cells, encoding
from ..sheets.csv_sheet import Sheet, cell_at
from . import columns, disk, history_file, journal_file, tracked_games, versions
from .columns import HistoryRow
from .journals import DELETED, PLAYED, PLAYING, SHELVES, journals_in
from .paper_games import PaperGame


def game_rows(home: Path, game_id: str) -> list[HistoryRow]:
    sheet = history_file.read(home / history_file.NAME)
    found = [row for _, row in history_file.values(sheet, history_file.indexes_of(sheet, game_id))]
    for row in found:
        if isinstance(row, BadFile):
            raise BadFile(
                f"A row of this game cannot be read. {row} Mend it in {history_file.NAME}."
            )
    return [row for row in found if isinstance(row, dict)]


def enter(home: Path, play: PaperGame) -> None:
    rows = play.rows()
    history_file.record(home, rows[0]["game_id"], rows)


def correct(home: Path, game_id: str, play: PaperGame) -> None:
    """Figures that came from the moves stay only while the players and the result do."""
    with disk.locked(home):
        old = {row["player"]: row for row in game_rows(home, game_id)}
        rows = play.rows()
        same_game = old.keys() == {row["player"] for row in rows} and all(
            row.get(column) == old[row["player"]][column]
            for row in rows
            for column in ("game", "score", "won")
        )
        corrected = []
        for row in rows:
            before = old.get(row["player"]) or next(iter(old.values()), {})
            if (row["mission"] or "") == before.get("mission"):
                row |= {column: before[column] for column in ("turns", "mistakes")}
            kept = {c: v for c, v in before.items() if same_game or c not in columns.COLUMNS}
            lasting = {c: before.get(c) for c in ("variant", "minutes", "source")}
            corrected.append(kept | row | lasting | {"game_id": game_id})
        versions.replace(home, game_id, corrected, "corrected")


def delete(home: Path, game_id: str) -> None:
    with disk.locked(home):
        versions.replace(home, game_id, [], "deleted")
        journals_in(home).shelve(game_id, DELETED)


def restore(home: Path, version: versions.Version) -> None:
    """Bring a version back. What it replaces is put aside in its turn."""
    game_id, games = version.rows[0]["game_id"], journals_in(home)
    with disk.locked(home):
        versions.replace(home, game_id, version.rows, "replaced")
        if games.shelf_of(game_id) == DELETED:
            games.shelve(game_id, PLAYED)
        version.path.unlink(missing_ok=True)


def unrecorded(home: Path, recorded: set[str]) -> list[str]:
    """Finished games with no rows, as when a spreadsheet saves an old copy over the history."""
    return [game_id for game_id in journals_in(home).ids(PLAYED) if game_id not in recorded]


def record_again(home: Path, game_ids: list[str]) -> list[str]:
    """Write these games' rows from their journals. Returns a sentence for each that cannot be."""
    troubles, rows = [], []
    with disk.locked(home):
        sheet = history_file.read(home / history_file.NAME)
        for game_id in sorted(set(game_ids) - set(history_file.ids(sheet))):
            try:
                journal = journals_in(home).open(game_id)
            except BadFile as trouble:
                troubles.append(str(trouble))
                continue
            if journal.game.over:
                rows += tracked_games.history_rows(journal)
            else:
                journals_in(home).shelve(game_id, PLAYING)
        sheet.rows += history_file.spelled(sheet, rows)
        history_file.write(home / history_file.NAME, sheet)
    return troubles


def forget(home: Path, game_ids: list[str]) -> None:
    """Accept that these games were taken out of the history on purpose."""
    with disk.locked(home):
        for game_id in game_ids:
            journals_in(home).shelve(game_id, DELETED)


def rename(home: Path, old: str, new: str) -> int:
    """Give a player another name, or that of another player. Returns how many games changed."""
    new = names.clean(new)
    if new == old:
        raise IllegalMove(f"{old} has that name already.")
    with disk.locked(home):
        writes, changed = _renamed_journals(home, old, new)
        for path in [*versions.files(home), home / history_file.NAME]:
            sheet = history_file.read(path)
            if game_ids := _rename_in(sheet, old, new):
                writes[path] = disk.encode(sheet.text())
                changed |= game_ids
        disk.replace_all(writes)
    return len(changed)


def _one_table(old: str, new: str) -> IllegalMove:
    return IllegalMove(f"{old} and {new} sat in the same game, so they cannot be one player.")


def _rename_in(sheet: Sheet, old: str, new: str) -> set[str]:
    ids, at_player = history_file.ids(sheet), sheet.place("player")
    players = [cells.text(cell_at(row, at_player)) for row in sheet.rows]
    seats = list(zip(ids, players, strict=True))
    changed = {game_id for game_id, player in seats if player == old}
    if any(g in changed and p != old and names.key(p) == names.key(new) for g, p in seats):
        raise _one_table(old, new)
    for place in map(sheet.place, columns.NAME_COLUMNS):
        for row in sheet.rows:
            if place is not None and cells.text(cell_at(row, place)) == old:
                row[place] = cells.guard(new)
    return changed


def _renamed_journals(home: Path, old: str, new: str) -> tuple[dict[Path, bytes], set[str]]:
    games, writes = journals_in(home), {}
    for path in (games.path(shelf, game_id) for shelf in SHELVES for game_id in games.ids(shelf)):
        data = disk.read(path)
        try:
            if old.replace('"', '""') not in encoding.decode(data):
                continue
            players = journal_file.read(path.stem, data).start.players
        except BadFile:
            continue  # A damaged journal is left as it is.
        if old in players:
            if any(player != old and names.key(player) == names.key(new) for player in players):
                raise _one_table(old, new)
            journal = journal_file.read(
                path.stem, data, lambda name: new if names.key(name) == names.key(old) else name
            )
            writes[path] = journal_file.write(journal)
    return writes, {path.stem for path in writes}
