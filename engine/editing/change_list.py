"""The list of changes that a person made, each put into words so that they can choose one to undo.

An entry has a heading ("Corrected a game") and says which game, or how many. It can also show a
game's scorecards before and after, with a sentence about any difference that the cards do not show.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..play import games
from ..record import best_clues, changes, columns, game_wording, result_rows
from ..record.changes import DATE, IS_DELETED, PAPER_WIN, Change
from ..record.columns import HistoryRow
from ..record.record import Record
from ..record.recorded_game import Fact, fold, paper_win_team
from ..storage import merge_list, store
from ..text.catalogue import N_, _, format_list, ngettext

_HEADINGS = {
    changes.ADDED: N_("Added a game"),
    changes.CORRECTED: N_("Corrected a game"),
    changes.DELETED: N_("Deleted a game"),
    changes.UNDELETED: N_("Brought back a game"),
    changes.NOTED: N_("Changed a note"),
    changes.STARRED: N_("Changed the best clue"),
    changes.RENAMED: N_("Renamed {old} to {new}"),
    changes.RENAMED_IN_GAME: N_("Renamed {old} to {new} in one game"),
    changes.MERGED: N_("Merged {old} into {new}"),
    changes.IMPORTED: N_("Imported {file}"),
    changes.COPY_TAKEN: N_("Took in {file}"),
    changes.EDITED: N_("Edited in a spreadsheet"),
    changes.MARKED: N_("Marked a city as won on paper"),
    changes.UNMARKED: N_("Took back a win on paper"),
    changes.CHOSEN: N_("Chose which version of a game counts"),
}
# For an undo whose target this copy lacks.
_OTHER_HEADING = N_("Changed the history")
# Every scorecard shows these columns, or they have a sentence of their own.
_SHOWN_ELSEWHERE = {"played_at", "minutes", "note", "player", "side", *best_clues.COLUMNS}
_LONGEST_VALUE = 80


@dataclass(frozen=True)
class GameSnapshot:
    """A game as it stood just before, or just after, a change."""

    # Empty if the game was not in the history then.
    rows: list[HistoryRow]
    # The founders of the campaign that it counted for.
    founders: Sequence[str]


@dataclass(frozen=True)
class GameChange:
    """One game before and after a change."""

    before: GameSnapshot
    after: GameSnapshot

    @property
    def differences_not_on_cards(self) -> list[str]:
        """A sentence about each difference that the two scorecards do not show."""
        before = self.before.rows
        after = self.after.rows
        if not before or not after:
            return []
        sentences = _describe_star_change(before, after) + _describe_seating_change(before, after)
        if self.after.founders and self.after.founders != self.before.founders:
            founders = format_list(self.after.founders, "&")
            sentences.append(_("It now counts for the campaign of {names}.", names=founders))
        return sentences + _describe_column_changes(before, after)


@dataclass(frozen=True)
class ListedChange:
    """One entry in the list of changes: a change, and what the list says about it."""

    change: Change
    # The record that holds the change: the home folder's, or this copy's list of merges.
    record: Record

    @property
    def at(self) -> datetime:
        """When the change was made, in local time."""
        return self.change.made_at

    @property
    def is_undone(self) -> bool:
        return self.change.id in self.record.undone

    @property
    def next_to_undo(self) -> str:
        """The id that this entry's button undoes: the change's own or, for Redo, its undo's."""
        for undo in self.record.undos_in_force:
            if self.change.id in undo.undoes:
                return undo.id
        return self.change.id

    @property
    def heading(self) -> str:
        """What was done: "Deleted a game". For an undo, "Undone: " or "Redone: " comes first."""
        original = self.change
        undo_count = 0
        target = self.record.undo_target(original)
        while target:
            original = target
            undo_count += 1
            target = self.record.undo_target(original)

        action = _describe_action(original)
        if undo_count == 0:
            return action
        if undo_count % 2 == 1:
            return _("Undone: {change}", change=action)
        return _("Redone: {change}", change=action)

    @property
    def particulars(self) -> str:
        """What the change was about: a paper win's city and team, one game, or how many games."""
        paper_win = self._describe_paper_win()
        if paper_win:
            return paper_win
        stored_count = self.change.first_detail("games")
        if stored_count.isdecimal():
            game_count = int(stored_count)
        else:
            game_count = len(_keys_of_games_to_show(self.change))
        if game_count == 0:
            return ""
        shown = self.games(most=1) if game_count == 1 else []
        if shown:
            return game_wording.describe_game(shown[0].after.rows or shown[0].before.rows)
        return ngettext("{n} game", "{n} games", game_count)

    @property
    def one_line(self) -> str:
        """The heading and the particulars on one line: "Imported log.csv: 12 games"."""
        return ": ".join(part for part in (self.heading, self.particulars) if part)

    def _describe_paper_win(self) -> str:
        """Return the city and the team, if the change marks or unmarks a paper win, or ""."""
        for key, fields in self.change.sets.items():
            if fields.values.get(PAPER_WIN):
                city = fields.value(PAPER_WIN)
                stored_ids = paper_win_team(fields.values)
                player_ids = self.record.all_games[key].players_in_seats(stored_ids)
                team = self.record.roster.lineup_names(player_ids)
                return " · ".join([_(city), format_list(team, "&")])
        return ""

    def games(self, most: int) -> list[GameChange]:
        """Return the first few games that the change altered, each as it was before and after.

        A change that stores a count of its games, such as an import or a rename, shows none.
        """
        if self.change.first_detail("games"):
            return []
        keys = sorted(_keys_of_games_to_show(self.change))[:most]
        game_changes = map(self._before_and_after, keys)
        return [game for game in game_changes if game.before.rows or game.after.rows]

    def _before_and_after(self, key: str) -> GameChange:
        """Fold one game up to this change, and then again with it, even if it is undone by now."""
        facts = self.record.all_games[key].facts
        earlier_facts = [fact for fact in facts if self._came_before(fact)]
        new_facts = [fact for fact in facts if fact.change is self.change]
        before = self._snapshot(key, earlier_facts)
        after = self._snapshot(key, earlier_facts + new_facts)
        return GameChange(before, after)

    def _came_before(self, fact: Fact) -> bool:
        """Whether another change to a game is part of what it was before this change.

        An undone one is not. One that adds the game is, whatever its time: a game that was upgraded
        from an earlier release may be timed later than a deletion that was upgraded with it.
        """
        if fact.change is self.change or fact.change.id in self.record.undone:
            return False
        return fact.is_addition or fact.change.at < self.change.at

    def _snapshot(self, key: str, facts: list[Fact]) -> GameSnapshot:
        """Return a game as only these changes to it make it, for a before or after scorecard."""
        game = fold(key, facts)
        if not game.seats or DATE not in game.values or game.is_deleted:
            return GameSnapshot(rows=[], founders=())
        return GameSnapshot(self.record.game_rows(game), self.record.roster.lineup_names(game.team))


def list_changes(home: Path) -> list[ListedChange]:
    """List a home's changes, the newest first, for the screen on which they can be undone.

    These are the record's edits and undos, and each merge of another copy, which is kept in a list
    of its own. Left out are games that the tracker finished, which are taken back there, and the
    upgrade of an earlier release's files.
    """
    entries = [
        ListedChange(change, record)
        for record in (merge_list.read(home), store.read(home))
        for change in record.changes.values()
        if change.action not in (changes.PLAYED, changes.MIGRATED)
    ]
    entries.sort(key=lambda entry: entry.change.at)
    entries.reverse()
    return entries


def _keys_of_games_to_show(change: Change) -> set[str]:
    """Return the keys of the games that a change is about.

    Deleting a duplicate also touches the game that stays, and that one is left out.
    """
    if change.action == changes.DELETED:
        return {key for key, fields in change.sets.items() if IS_DELETED in fields.values}
    return change.game_keys


def _describe_action(change: Change) -> str:
    """Say in a few words what a change did: "Renamed Sam to Samuel", or "Deleted 3 games"."""
    if change.action == changes.DELETED:
        deleted_count = len(_keys_of_games_to_show(change))
        if deleted_count > 1:
            return ngettext("Deleted {n} game", "Deleted {n} games", deleted_count)
    renames = change.details("renamed") + change.details("renamed_here")
    # Only a rename has an old and a new name. The other headings do not use them.
    old_and_new = [name for rename in renames for name in rename]
    old, new = [*old_and_new, "", ""][:2]
    heading = _(_HEADINGS.get(change.action, _OTHER_HEADING))
    return heading.format(file=change.first_detail("file"), old=old, new=new)


def _describe_star_change(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    """Return a sentence about each clue that gained its star between two versions, or lost it."""
    old_clues = _describe_starred_clues(before)
    new_clues = _describe_starred_clues(after)
    gained = [clue for clue in new_clues if clue not in old_clues]
    lost = [clue for clue in old_clues if clue not in new_clues]
    sentences = [_("The best clue is now {clue}.", clue=clue) for clue in gained]
    sentences += [_("The star is taken off {clue}.", clue=clue) for clue in lost]
    return sentences


def _describe_starred_clues(rows: list[HistoryRow]) -> list[str]:
    """Write each starred clue with its answer and its givers: “wooden sheep” → Catan (Ann)."""
    texts = []
    for clue in best_clues.find_best_clues(rows):
        text = _("“{heading}”", heading=clue.text)
        if clue.answer:
            text += f" → {clue.answer}"
        if clue.givers:
            text += f" ({format_list(clue.givers, '&')})"
        texts.append(text)
    return texts


def _describe_seating_change(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    """Return a sentence if the same players have changed sides or order.

    Different players need none, since the scorecards show them.
    """
    old_order = [row["player"] for row in before]
    new_order = [row["player"] for row in after]
    if sorted(old_order) != sorted(new_order):
        return []
    old_sides = {row["player"]: row.get("side") for row in before}
    new_sides = {row["player"]: row.get("side") for row in after}
    if old_sides != new_sides:
        game = result_rows.untracked_game_from_rows(after)
        sides = " | ".join(format_list(side, "&") for side in game.sides)
        return [_("The sides are now {sides}.", sides=sides)]
    if old_order != new_order:
        return [_("The players now sit in this order: {names}.", names=", ".join(new_order))]
    return []


def _describe_column_changes(before: list[HistoryRow], after: list[HistoryRow]) -> list[str]:
    """Return a sentence about each changed column that the scorecards do not show.

    If the result itself changed, the cards show that, and only the user's columns are described.
    """
    is_same_result = games.summarize_rows(before) == games.summarize_rows(after)
    sentences = []
    for column in dict.fromkeys([*before[0], *after[0]]):
        changed_with_the_result = not is_same_result and not columns.is_remark(column)
        if column in _SHOWN_ELSEWHERE or changed_with_the_result:
            continue
        old = _describe_column(before, column)
        new = _describe_column(after, column)
        if old == new:
            continue
        if not new:
            sentence = _("“{column}” no longer says {old}.")
        elif not old:
            sentence = _("“{column}” now says {new}.")
        else:
            sentence = _("“{column}” now says {new} instead of {old}.")
        sentences.append(sentence.format(column=column, old=old, new=new))
    return sentences


def _describe_column(rows: list[HistoryRow], column: str) -> str:
    """Say what a game has in one column: "tea" if all share it, or "tea (Ann), milk (Bo)"."""
    filled_rows = [row for row in rows if row.get(column) not in (None, "")]
    values = {row["player"]: str(row[column])[:_LONGEST_VALUE] for row in filled_rows}
    is_shared = len(filled_rows) == len(rows) and len(set(values.values())) == 1
    if is_shared:
        return values[rows[0]["player"]]
    return ", ".join(f"{value} ({player})" for player, value in sorted(values.items()))
