"""Renaming a player, or merging two, in the history, the journals and the campaign."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from ..errors import BadFile, IllegalMove
from ..players import names
from ..sheets import cells
from ..text.catalogue import _
from . import change_file, changes, paper_wins
from .pending_change import PendingChange
from .renamings import IN_HISTORY, Renaming, SameTable
from .shelves import ABANDONED, PLAYING, SHELVES
from .transaction import Progress, unwatched


def rename(home: Path, old: str, new: str, progress: Progress = unwatched) -> int:
    """Give a player another name, or that of another player. Returns how many games changed."""
    new = names.typed(new)
    if new == old:
        raise IllegalMove(_("{name} has that name already.", name=old))

    renaming = Renaming(old, new)

    def plan(draft: PendingChange) -> int:
        is_merge = new in _players_by_row(draft)
        games = plan_renaming(draft, renaming)
        if not draft.renamed:
            raise IllegalMove(_("No game has a player called {name}.", name=old))
        action = change_file.MERGED if is_merge else change_file.RENAMED
        draft.describe(action, old=old, new=new, games=games)
        return games

    return changes.make(home, plan, progress)


def plan_renaming(draft: PendingChange, renaming: Renaming) -> int:
    """Returns in how many games that can be seen, finished or not, the name was found."""
    renaming.found = set()
    players = _players_by_row(draft)
    sat_in = [g for g, at in draft.indexes.items() if any(players[i] == renaming.old for i in at)]
    renamed = {}
    for game_id, rows in draft.stored_rows(sat_in).items():
        try:
            renamed[game_id] = renaming.of_rows(game_id, rows)
        except SameTable:
            refusal = _(
                "{old} and {new} sat in the same game on {date}, so they cannot be one player."
            )
            day = rows[0].get("played_at", "")[: len("2000-01-01")]
            raise IllegalMove(
                refusal.format(old=renaming.old, new=renaming.new, date=day)
            ) from None
    draft.set_stored_rows(renamed)
    games = {game_id for _place, game_id in renaming.found} | _plan_journals(draft, renaming)
    for name in paper_wins.FILES:
        with suppress(BadFile):
            data = draft.read(draft.home / name)
            if (marks := renaming.of_paper_wins(data)) != data:
                draft.set_file(name, marks)
    draft.renamed = renaming.found | (renaming.only or set())
    return len(games)


def _players_by_row(draft: PendingChange) -> list[str]:
    return list(map(cache(cells.text), draft.history.column("player")))


def _plan_journals(draft: PendingChange, renaming: Renaming) -> set[str]:
    """Returns the unfinished games among those renamed."""
    draft.watch(draft.home / "games" / PLAYING)  # A game may be started under the old name.
    # Those being played are read last, so that a tap has the least time to overtake the plan.
    game_ids = list(dict.fromkeys(g for shelf in SHELVES[::-1] for g in draft.journals.ids(shelf)))
    unfinished = set()
    for done, game_id in enumerate(game_ids):
        draft.progress(done / len(game_ids))
        shelf, data = draft.journal(game_id)
        try:
            renamed = renaming.of_journal(game_id, data)
        except SameTable:
            if shelf != PLAYING:
                continue  # No screen counts this game's players, so they stay two in it.
            refusal = _(
                "{old} and {new} are both in an unfinished game. Finish or abandon it first."
            )
            raise IllegalMove(refusal.format(old=renaming.old, new=renaming.new)) from None
        if renamed == data:
            draft.disregard(draft.journals.path(shelf, game_id))
            continue
        draft.set_journal(game_id, shelf, renamed)
        if shelf in (PLAYING, ABANDONED):
            # The rows that it may yet get will have the new name.
            renaming.found.add((IN_HISTORY, game_id))
        if shelf == PLAYING:
            unfinished.add(game_id)
    return unfinished
