"""What History asks after a merge, when two copies disagree about a game.

A game that was played on in two places has an original and a branch, and the user says whether one
counts or both. A game of which two copies migrated different versions gets a question too: see
`storage/upgrades/conflicting_versions.py`. A question is stored nowhere. It is open for as long as
the record holds no answer.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS
from ..record import game_wording
from ..record.changes import (
    BRANCH_OF,
    CHOSEN,
    IS_DELETED,
    NO,
    NOTE,
    YES,
    Change,
    GameFields,
    fields_from_texts,
)
from ..record.record import Record
from ..record.recorded_game import RecordedGame, preview_with_fields
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED
from ..storage.journals import get_journals
from ..storage.upgrades import conflicting_versions
from ..text.catalogue import _

# The answers to a question about a branch.
COUNT_ORIGINAL = "first"
COUNT_BRANCH = "second"
COUNT_BOTH = "both"


class VersionQuestion(NamedTuple):
    """A question about which version of a game counts."""

    game_id: str
    text: str
    # The label of each answer, by the value that stands for it when it is chosen.
    answers: dict[str, str]


def list_open_questions(home: Path) -> list[VersionQuestion]:
    """Return the questions that a home's history leaves open."""
    record = store.read(home)
    journals = get_journals(home)

    def is_abandoned(game_id: str) -> bool:
        return journals.find_folder(game_id) == ABANDONED

    questions = []
    for branch in find_undecided_branches(record, is_abandoned):
        text = _("One game was carried on in two places. Which version counts?")
        answers = {
            COUNT_ORIGINAL: _describe_game(home, branch.value(BRANCH_OF)),
            COUNT_BRANCH: _describe_game(home, branch.id),
            COUNT_BOTH: _("Count both, as two games"),
        }
        questions.append(VersionQuestion(branch.id, text, answers))
    for game_id, versions in conflicting_versions.find_versions_to_choose(record).items():
        text = _("Two copies had different versions of a game. Which one counts?")
        answers = {
            change_id: _describe_version(record, record.games[game_id], version)
            for change_id, version in versions.items()
        }
        questions.append(VersionQuestion(game_id, text, answers))
    return questions


def find_undecided_branches(
    record: Record, is_abandoned: Callable[[str], bool]
) -> list[RecordedGame]:
    """Return the second versions of games about which the user has still to choose.

    `is_abandoned` takes a game's id. There is no choice if the second version was abandoned. Nor is
    there if the original was, unless the second has a result that would otherwise stay out of the
    history.
    """
    undecided = []
    for branch in record.branches:
        if not branch.is_undecided_branch or is_abandoned(branch.id):
            continue
        has_uncounted_result = bool(branch.seats) and not branch.counts
        if has_uncounted_result or not is_abandoned(branch.value(BRANCH_OF)):
            undecided.append(branch)
    return undecided


def _describe_game(home: Path, game_id: str) -> str:
    """Describe a game for an answer's label: by its result, else by its journal, else by its id."""
    record = store.read(home)
    game = record.game(game_id)
    if game.seats:
        return game_wording.describe_game(record.game_rows(game))
    with suppress(*REFUSALS):
        return game_wording.describe_journal(get_journals(home).open(game_id))
    return game_id


def _describe_version(record: Record, game: RecordedGame, version: GameFields) -> str:
    """Describe a game as it would be in one version, with its note if the notes are in dispute."""
    rows = record.game_rows(preview_with_fields(game, version))
    description = game_wording.describe_game(rows)
    if NOTE not in version.values:
        return description
    note = version.value(NOTE)
    note_label = _("Note: {note}", note=note) if note else _("No note")
    return f"{description} · {note_label}"


def record_answer(home: Path, game_id: str, chosen: str) -> None:
    """Record the answer to a question about a game. If that is no longer open, nothing changes."""
    with disk.locked(home):
        record = store.read(home)
        game = record.game(game_id)
        versions = conflicting_versions.find_versions_to_choose(record).get(game_id, {})
        if chosen in versions:
            store.write(home, [conflicting_versions.make_choice(game, versions[chosen])])
        elif game.is_undecided_branch:
            store.write(home, [_make_branch_choice(game, chosen)])


def _make_branch_choice(branch: RecordedGame, chosen: str) -> Change:
    """Return the change that deletes whichever of a branch and its original was not chosen.

    It says of both whether they are deleted. So if two copies answer differently, the later answer
    replaces the earlier one whole, and the two together never delete both games.
    """
    is_original_deleted = YES if chosen == COUNT_BRANCH else NO
    is_branch_deleted = YES if chosen == COUNT_ORIGINAL else NO
    sets = {
        branch.value(BRANCH_OF): fields_from_texts({IS_DELETED: is_original_deleted}),
        branch.key: fields_from_texts({IS_DELETED: is_branch_deleted}),
    }
    return Change(CHOSEN, sets=sets)
