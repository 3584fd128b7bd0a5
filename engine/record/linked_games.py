"""Games that cannot be folded by themselves: the second way of a game, and one with a typed id."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from .changes import IS_DELETED, Cells, Field, GameFields
from .hashing import digest
from .recorded_game import Fact, RecordedGame, fold

# The key of a game whose id was typed is "typed DAY ID".
TYPED = "typed "


def fold_second_way(
    second: RecordedGame, first: RecordedGame, undone: Collection[str]
) -> RecordedGame:
    """Fold the second way that a game went, with what was said of the game while it was one.

    Once somebody has chosen between the ways, each has its own note, date and corrections.
    """
    choices = (
        fact.change.at
        for fact in second.facts
        if IS_DELETED in fact.fields.values and fact.change.id not in undone
    )
    chosen_at = next(choices, None)
    inherited = [
        _without_deletion(fact)
        for fact in first.facts
        if not fact.is_addition and (chosen_at is None or fact.change.at < chosen_at)
    ]
    game = fold(second.key, sorted([*inherited, *second.facts], key=attrgetter("place")), undone)
    game.facts = second.facts
    return game


def _without_deletion(fact: Fact) -> Fact:
    values: dict[Field, Cells] = dict(fact.fields.values)
    values.pop(IS_DELETED, None)
    return fact._replace(fields=GameFields(values, fact.fields.seats))


def let_one_way_count(first: RecordedGame, second_ways: Iterable[RecordedGame]) -> None:
    """Until somebody chooses, a finished way stands in for a first way that has no result."""
    if first.seats or first.is_deleted:
        return
    finished = [way for way in second_ways if way.is_in_doubt and way.is_added and way.seats]
    if finished:
        min(finished, key=attrgetter("key")).counts = True


def give_typed_ids(games: Iterable[RecordedGame]) -> None:
    """The first that counts keeps the id that was typed, and any other gets one like ours."""
    taken_ids = set()
    for game in sorted(games, key=lambda game: (not game.counts, not game.is_added, game.place)):
        day, _space, typed_id = game.key.removeprefix(TYPED).partition(" ")
        game.id = f"{day}-{digest(game.key, length=14)}" if typed_id in taken_ids else typed_id
        taken_ids.add(typed_id)
