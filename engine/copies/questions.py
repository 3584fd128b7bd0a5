"""What History asks after two copies have met: which way, or which version, of a game counts."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS
from ..record import game_wording
from ..record.changes import NOTE, SECOND_OF, GameFields
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from ..storage import disk, store
from ..storage.journal_folders import ABANDONED
from ..storage.journals import journals_in
from ..text.catalogue import _
from . import two_versions, two_ways


class Question(NamedTuple):
    game_id: str
    text: str
    # The label of each answer.
    answers: dict[str, str]


def open_in(home: Path) -> list[Question]:
    record = store.read(home)
    journals = journals_in(home)
    questions = []
    for second in two_ways.undecided(record, lambda id: journals.folder_of(id) == ABANDONED):
        text = _("One game was carried on in two places. Which version counts?")
        answers = {
            two_ways.FIRST: _way_in_words(home, second.value(SECOND_OF)),
            two_ways.SECOND: _way_in_words(home, second.id),
            two_ways.BOTH: _("Count both, as two games"),
        }
        questions.append(Question(second.id, text, answers))
    for game_id, versions in two_versions.undecided(record).items():
        game = record.games[game_id]
        text = _("Two copies had different versions of a game. Which one counts?")
        answers = {id: _version_in_words(record, game, one) for id, one in versions.items()}
        questions.append(Question(game_id, text, answers))
    return questions


def _way_in_words(home: Path, game_id: str) -> str:
    record = store.read(home)
    if (game := record.game(game_id)).seats:
        return game_wording.in_full(record.rows_of(game))
    with suppress(*REFUSALS):
        return game_wording.of_journal(journals_in(home).open(game_id))
    return game_id


def _version_in_words(record: Record, game: RecordedGame, version: GameFields) -> str:
    words = game_wording.in_full(record.rows_of(two_versions.as_chosen(game, version)))
    if NOTE not in version.values:
        return words
    note = version.value(NOTE)
    return f"{words} · " + (_("Note: {note}", note=note) if note else _("No note"))


def answer(home: Path, game_id: str, chosen: str) -> None:
    """Answer a question. An answer to one that is no longer open changes nothing."""
    with disk.locked(home):
        record = store.read(home)
        game = record.game(game_id)
        versions = two_versions.undecided(record).get(game_id, {})
        if chosen in versions:
            store.write(home, [two_versions.choosing(game, versions[chosen])])
        elif game.is_in_doubt:
            store.write(home, [two_ways.choosing(game, chosen)])
