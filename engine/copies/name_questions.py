"""Finding players of two copies who may be one person. They stay two unless the user says so."""

from collections.abc import Iterable, Iterator

from ..players import names
from ..record.changes import Change
from ..record.name_lookup import NameLookup, companion_keys, find_similar_name
from ..storage.upgrades import old_copies


def find_possible_matches(
    before: NameLookup, after: NameLookup, new_changes: Iterable[Change]
) -> dict[str, str]:
    """Map each name that a merge should ask about to the name of the player whom it may mean.

    `before` and `after` know the players without and with the merge, which adds `new_changes`.
    """
    candidates = [
        *_players_split_by_merge(before, after),
        *old_copies.names_split_by_old_renames(before, after, new_changes),
        *_newcomers_with_familiar_names(before, after),
    ]
    matches: dict[str, str] = {}
    for name, known_as in candidates:
        if name == known_as or names.key(known_as) not in after.names_in_use:
            continue
        sat_together = names.key(known_as) in companion_keys(name, after.name_lineups)
        if not sat_together:
            matches.setdefault(name, known_as)
    return matches


def _players_split_by_merge(before: NameLookup, after: NameLookup) -> Iterator[tuple[str, str]]:
    """Yield (name, name to keep) for each player who is one before a merge, and two after.

    Two ids were both "Ann", and the other copy renamed one of them "Annie": ("Ann", "Annie"). The
    name to keep is the one that was given last, or failing that the one that has not changed.
    """
    new_names_by_old: dict[str, list[str]] = {}
    for player, old_name in before.names_by_id.items():
        if player in after.names_by_id:
            new_names_by_old.setdefault(old_name, []).append(after.names_by_id[player])
    for old_name, new_names in new_names_by_old.items():
        unchanged_first = sorted(dict.fromkeys(new_names), key=lambda name: name != old_name)
        name_to_keep = max(unchanged_first, key=after.record.roster.naming_recency)
        for name in unchanged_first:
            if name != name_to_keep:
                yield name, name_to_keep


def _newcomers_with_familiar_names(
    before: NameLookup, after: NameLookup
) -> Iterator[tuple[str, str]]:
    """Yield (newcomer's name, our player's name) wherever a merge's new player may be one of ours.

    They may be if their name is one that our player gave up, or is spelt nearly like our player's.
    """
    our_names = {}
    for player in before.names_by_id:
        name = after.names_by_id.get(player)
        if name:
            our_names[names.key(name)] = name
    for key, name in after.names_in_use.items():
        if key in our_names:
            continue
        last_bearer = before.record.roster.last_bearer(name)
        if last_bearer:
            yield name, after.record.roster.player_name(last_bearer)
        similar_name = find_similar_name(name, our_names, after.name_lineups)
        if similar_name:
            yield name, similar_name
