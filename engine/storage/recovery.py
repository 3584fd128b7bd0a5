"""Finished games whose rows history.csv has lost, as when an old copy is saved over it."""

from pathlib import Path

from ..errors import BadFile
from . import change_file, changes, history_file, journal_file, tracked_games
from .columns import CUT_SHORT
from .draft import Draft
from .journals import DELETED, PLAYED, PLAYING, journals_in
from .transaction import Progress, unwatched


def unrecorded(home: Path, recorded: set[str]) -> list[str]:
    return [game_id for game_id in journals_in(home).ids(PLAYED) if game_id not in recorded]


def record_again(home: Path, game_ids: list[str], progress: Progress = unwatched) -> list[str]:
    """Write these games' rows from their journals. Returns a sentence for each that cannot be."""

    def plan(draft: Draft) -> list[str]:
        troubles, games = [], {}
        for done, game_id in enumerate(sorted(set(game_ids))):
            draft.progress(done / len(game_ids))
            shelf, data = draft.journal(game_id)
            if shelf != PLAYED or game_id in draft.indexes:
                continue
            try:
                journal = journal_file.read(game_id, data)
            except BadFile as trouble:
                troubles.append(str(trouble))
                continue
            if journal.game.over:
                games[game_id] = tracked_games.history_rows(journal)
            else:
                draft.set_journal(game_id, PLAYING)
        cut = [marked for marked in draft.indexes if marked.startswith(CUT_SHORT)]
        starts = {marked: marked.removeprefix(CUT_SHORT) for marked in cut}
        mended = [m for m, start in starts.items() if any(g.startswith(start) for g in games)]
        draft.set_rows(games | {marked: [] for marked in mended})
        draft.describe(change_file.RECOVERED, games=len(games), file=history_file.NAME)
        return troubles

    return changes.make(home, plan, progress)


def forget(home: Path, game_ids: list[str]) -> None:
    """Accept that these games were taken out of the history on purpose."""

    def plan(draft: Draft) -> None:
        lost = [g for g in game_ids if g not in draft.indexes and draft.journal(g)[0] == PLAYED]
        for game_id in lost:
            draft.set_journal(game_id, DELETED)
        draft.describe(change_file.FORGOTTEN, games=len(lost))

    changes.make(home, plan)
