"""Players of two copies who may be one. They stay two, unless the user says that they are."""

from collections.abc import Iterable, Iterator

from ..players import names
from ..record.changes import Change
from ..record.name_lookup import NameLookup, companions_of, lookalike


def possible_matches(
    before: NameLookup, after: NameLookup, arrived: Iterable[Change]
) -> dict[str, str]:
    """For each name to ask about, the name of the player whom it may mean."""
    pairs = [
        *_parted(before, after),
        *_left_behind_by_an_untagged_rename(before, after, arrived),
        *_newcomers_like_ours(before, after),
    ]
    matches: dict[str, str] = {}
    for name, known_as in pairs:
        is_another_player = name != known_as and names.key(known_as) in after.in_use
        if is_another_player and names.key(known_as) not in companions_of(name, after.tables):
            matches.setdefault(name, known_as)
    return matches


def _parted(before: NameLookup, after: NameLookup) -> Iterator[tuple[str, str]]:
    """Two who were shown as one, and no longer are. The name that was given last would stay."""
    new_names: dict[str, list[str]] = {}
    for player, old_name in before.names_by_id.items():
        if player in after.names_by_id:
            new_names.setdefault(old_name, []).append(after.names_by_id[player])
    for old_name, its_new_names in new_names.items():
        unchanged_first = sorted(dict.fromkeys(its_new_names), key=old_name.__ne__)
        staying = max(unchanged_first, key=after.record.roster.last_named)
        yield from ((name, staying) for name in unchanged_first if name != staying)


def _left_behind_by_an_untagged_rename(
    before: NameLookup, after: NameLookup, arrived: Iterable[Change]
) -> Iterator[tuple[str, str]]:
    """An earlier release's rename reaches only the games that it lists, and we may have others."""
    for change in arrived:
        if change.sets and change.id not in after.record.undone:
            for old_name, new_name in change.details("renamed"):
                untagged_id = names.key(old_name)
                if untagged_id in before.names_by_id and untagged_id in after.names_by_id:
                    yield after.names_by_id[untagged_id], after.name_today(new_name)


def _newcomers_like_ours(before: NameLookup, after: NameLookup) -> Iterator[tuple[str, str]]:
    """A player who arrives with a name that we gave up, or with one that is near to one of ours."""
    our_names = (after.names_by_id.get(player) for player in before.names_by_id)
    ours = {names.key(name): name for name in our_names if name}
    for key, name in after.in_use.items():
        if key in ours:
            continue
        if last_bearer := before.record.roster.last_bearer(name):
            yield name, after.record.roster.name_of(last_bearer)
        if near_name := lookalike(name, ours, after.tables):
            yield name, near_name
