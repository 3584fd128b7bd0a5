"""A game that each of two copies has under an id of its own, as when one imported it from a log.

One of the two is deleted. Every copy picks the same one, so that they never delete both.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..copies.merge import Merge
from ..record import game_wording
from ..record.changes import DELETED, IS_DELETED, KNOWN_AS, NOTE, YES, Change, GameFields, setting
from ..record.columns import SEAT_COLUMNS, identity
from ..record.hashing import digest
from ..record.record import Record
from ..record.recorded_game import RecordedGame
from . import matching
from .reading import DIGEST_LENGTH, FoundGame, sent_as
from .report import Answer, Comparison

_SOURCE = SEAT_COLUMNS.index("source")
# A game from one of these knows more than an imported one, and the first knows most.
_OUR_SOURCES = ("tableside", "entered")


class Doubles(NamedTuple):
    changes: list[Change]
    compared: list[Comparison]


def find(merge: Merge, answers: Mapping[str, Answer]) -> Doubles:
    """The games that a merge would count twice. `answers` may say that one is another game."""
    record = merge.after
    doubles = Doubles([], [])
    echoes = dict(_echoes(record))
    doubles.changes.extend(_replacing(echo, game) for echo, game in echoes.items())
    for arriving, ours in _lookalikes(merge, {*echoes, *echoes.values()}):
        staying, going = sorted((arriving, ours), key=_precedence)
        if not going.counts:
            continue
        answer = Answer.ADD if answers.get(arriving.id) is Answer.ADD else Answer.KEEP
        doubles.compared.append(_comparison(record, arriving, ours, answer))
        if answer is Answer.KEEP:
            doubles.changes.append(_replacing(going, staying))
    return doubles


def _echoes(record: Record) -> Iterator[tuple[RecordedGame, RecordedGame]]:
    """Each game that came by way of BG Stats, with the game of ours that it is."""
    imported = {
        identity(game.id)[:DIGEST_LENGTH]: game
        for game in record.games.values()
        if game.every(KNOWN_AS)
    }
    for game in record.games.values() if imported else ():
        if echo := imported.get(sent_as(game.id)):
            yield echo, game


def _lookalikes(
    merge: Merge, settled: set[RecordedGame]
) -> Iterator[tuple[RecordedGame, RecordedGame]]:
    """Each arriving game with one of ours that it looks like, and that the other copy lacks."""
    record = merge.after
    our_keys = {game.key for game in merge.before.all_games.values() if game.is_added}
    only_ours = our_keys - merge.other.added_keys - {game.key for game in settled}
    if not only_ours:
        return
    arriving = {
        FoundGame("", record.rows_of(game)): game
        for game in record.games.values()
        if game.key not in our_keys and game not in settled
    }
    pairs = matching.lookalikes(record, list(arriving), record.all_games.keys() - only_ours).pairs
    for found, match in pairs.items():
        yield arriving[found], match.games[0]


def _precedence(game: RecordedGame) -> tuple[int, str]:
    """Of two that are one game, the lower stays."""
    source = game.seats[0][_SOURCE]
    return _OUR_SOURCES.index(source) if source in _OUR_SOURCES else len(_OUR_SOURCES), game.key


def _replacing(going: RecordedGame, staying: RecordedGame) -> Change:
    """Delete a double. The game that stays takes over its outside ids, and its note."""
    inherited = GameFields(
        {(KNOWN_AS, *row): one for row, one in going.every(KNOWN_AS).items()}, []
    )
    if going.value(NOTE) and not staying.value(NOTE):
        inherited.values[NOTE] = going.values[NOTE]
    sets = {going.key: setting({IS_DELETED: YES})}
    if inherited.values:
        sets[staying.key] = inherited
    return Change(DELETED, sets=sets, id=digest("echo", going.key))


def _comparison(
    record: Record, arriving: RecordedGame, ours: RecordedGame, answer: Answer
) -> Comparison:
    rows = record.rows_of(arriving)
    here = game_wording.in_full(record.rows_of(ours))
    options = (Answer.KEEP, Answer.ADD)
    title = game_wording.title(rows[0])
    return Comparison(arriving.id, title, here, game_wording.state(rows), options, answer)
