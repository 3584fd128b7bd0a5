"""A game that was played on in two places. Only one way counts until somebody chooses."""

from collections.abc import Callable

from ..record.changes import CHOSEN, IS_DELETED, NO, SECOND_OF, YES, Change, setting
from ..record.record import Record
from ..record.recorded_game import RecordedGame

FIRST = "first"
SECOND = "second"
BOTH = "both"


def undecided(record: Record, is_abandoned: Callable[[str], bool]) -> list[RecordedGame]:
    """The second ways about which there is something to choose. Abandoning is no way to play on."""
    found = []
    for second in record.second_ways:
        is_left_out = second.seats and not second.counts
        is_the_only_way = is_abandoned(second.value(SECOND_OF)) and not is_left_out
        if second.is_in_doubt and not (is_abandoned(second.id) or is_the_only_way):
            found.append(second)
    return found


def choosing(second: RecordedGame, answer: str) -> Change:
    """Each answer is about both ways, so that two copies' differing answers never delete both."""
    sets = {
        second.value(SECOND_OF): setting({IS_DELETED: YES if answer == SECOND else NO}),
        second.key: setting({IS_DELETED: YES if answer == FIRST else NO}),
    }
    return Change(CHOSEN, sets=sets)
