"""A game that was played on in two places. The second way counts nowhere until somebody chooses."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import REFUSALS
from ..record import game_wording
from ..record.changes import CHOSEN, IS_DELETED, NO, SECOND_OF, YES, Change, setting
from ..storage import disk, store
from ..storage.journals import journals_in
from ..text.catalogue import _

FIRST, SECOND, BOTH = "first", "second", "both"


class Question(NamedTuple):
    # That of the second way.
    id: str
    text: str
    # The label of each answer.
    answers: dict[str, str]


def questions(home: Path) -> list[Question]:
    text = _("A game was played on in two places. Which way counts?")
    return [
        Question(
            game.id,
            text,
            {
                FIRST: _in_words(home, game.value(SECOND_OF)),
                SECOND: _in_words(home, game.id),
                BOTH: _("Both, as two games"),
            },
        )
        for game in store.read(home).subjects.values()
        if game.is_in_doubt
    ]


def _in_words(home: Path, game_id: str) -> str:
    record = store.read(home)
    if (game := record.game(game_id)).seats:
        return game_wording.in_full(record.rows_of(game))
    with suppress(*REFUSALS):
        return game_wording.of_journal(journals_in(home).open(game_id))
    return game_id


def choose(home: Path, second_id: str, answer: str) -> None:
    """Each answer is about both ways, so that two copies' differing answers never delete both."""
    with disk.locked(home):
        if (second := store.read(home).game(second_id)).is_in_doubt:
            ways = {second.value(SECOND_OF): answer == SECOND, second_id: answer == FIRST}
            sets = {way: setting({IS_DELETED: YES if goes else NO}) for way, goes in ways.items()}
            store.write(home, [Change(CHOSEN, sets=sets)])
