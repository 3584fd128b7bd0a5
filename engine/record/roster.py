"""Who is called what today.

Players whom a merge has joined are a group. Its head is the member who was last renamed or merged
into, and the group has the head's name. Groups with equal names are shown as one person.

    Anne is merged into Ann    the group {Anne, Ann} is called Ann
    Ann is renamed Ann K       the rename refers to the head, and the group is called Ann K
    the merge is undone        Anne is Anne again, and Ann is Ann K

Two who sat together are never one: a merge of them does not count, and if their names are equal,
the later is "Sam (2)".
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from ..players import names
from .changes import Change
from .player_ids import first_name, has_tag

# The ids of one game's players. A player whose name is unknown has an empty one.
Table = tuple[str, ...]


@dataclass(frozen=True)
class RosterFacts:
    """All that a roster is worked out from."""

    # The changes in force that rename or merge, the oldest first.
    changes: Sequence[Change] = ()
    # Those who are known to be different people: the players of each game that counts, and each
    # campaign's team.
    tables: Sequence[Table] = ()
    # Also those who are only in a deleted or undone game, in the order in which they first appear.
    everyone: Sequence[str] = ()
    # The two tables of a game that two copies each added.
    added_twice: Sequence[tuple[Table, Table]] = ()


@dataclass
class Person:
    """One or more groups that are shown under one name."""

    name: str
    # The ids that later games, renames and merges refer to.
    heads: list[str]
    # The keys of all their ids.
    members: set[str]


class Roster:
    """Inside it, a player goes by the key of their id."""

    def __init__(self, facts: RosterFacts) -> None:
        self.facts = facts
        # Each id as it is first spelt in the history.
        self._ids: dict[str, str] = {}
        for player_id in _all_ids(facts):
            self._ids.setdefault(names.key(player_id), player_id)
        self._own_names = {player: first_name(id) for player, id in self._ids.items()}
        self._groups = {player: {player} for player in self._ids}
        # For a player who was renamed or merged into, the place of the last change that did so.
        self._last_named: dict[str, int] = {}
        # By the key of a name that was given up, who had it last.
        self._last_bearers: dict[str, str] = {}

        for one_table, other_table in facts.added_twice:
            for one, other in self._same_seats(one_table, other_table):
                self._join(names.key(one), names.key(other))
        for place, change in enumerate(facts.changes):
            self._apply(change, place)

        self._by_name = self._people()
        self._by_player = {
            player: person for person in self._by_name.values() for player in person.members
        }
        self._names_at: dict[Table, tuple[str, ...]] = {}

    def person_called(self, name: str) -> Person | None:
        return self._by_name.get(names.key(name))

    def knows(self, player_id: str) -> bool:
        return names.key(player_id) in self._ids

    def name_of(self, player_id: str) -> str:
        """Today's name for one player, also for one who has finished no game yet.

        For the players of one game, use `names_at`.
        """
        typed_name = first_name(player_id)
        person = self._by_player.get(names.key(player_id)) or self.person_called(typed_name)
        return person.name if person else typed_name

    def names_at(self, table: Table) -> tuple[str, ...]:
        """Today's name for each of a game's players.

        A running or deleted game may seat two who are otherwise shown as one. They then get the
        names that they would have if the game counted.
        """
        if table not in self._names_at:
            shown = tuple(map(self.name_of, table))
            if _count_distinct(shown) < _count_distinct(table):
                if_it_counted = Roster(replace(self.facts, tables=[*self.facts.tables, table]))
                shown = tuple(map(if_it_counted.name_of, table))
            self._names_at[table] = shown
        return self._names_at[table]

    def group_of(self, player_id: str) -> set[str]:
        """The keys of the ids that are joined to this one, which is more than having its name."""
        return self._groups.get(names.key(player_id), {names.key(player_id)})

    def last_bearer(self, name: str) -> str:
        """The id of the player who last gave this name up, or nothing."""
        return self._ids.get(self._last_bearers.get(names.key(name), ""), "")

    def names_given_up(self) -> dict[str, str]:
        """By the key of each name that was given up, today's name of who had it last."""
        bearers = {name: self.last_bearer(name) for name in self._last_bearers}
        return {name: self.name_of(bearer) for name, bearer in bearers.items() if bearer}

    def names_ever_of(self, player_id: str) -> set[str]:
        """The keys of the name first typed for a player, and of all others that they have had."""
        other_names = self._other_names.get(names.key(player_id), ())
        return {names.key(first_name(player_id)), *other_names}

    def names_ever(self) -> dict[str, set[str]]:
        """By today's name, the keys of every name that a person or any member of theirs has had."""
        return {
            person.name: set().union(*map(self.names_ever_of, person.members))
            for person in self._by_name.values()
        }

    def last_named(self, name: str) -> int:
        """Higher for the person whom a later change renamed, and -1 if none did."""
        person = self.person_called(name)
        members = person.members if person else ()
        return max((self._last_named.get(player, -1) for player in members), default=-1)

    @cached_property
    def _other_names(self) -> dict[str, set[str]]:
        other_names = defaultdict[str, set[str]](set)
        for change in self.facts.changes:
            for player_id, name in change.namings:
                other_names[names.key(player_id)].add(names.key(name))
            for old, new in _untagged_renames(change):
                other_names[new] |= {old, *other_names[old]}
        return other_names

    @cached_property
    def _companions(self) -> dict[str, set[str]]:
        """For each player, the others with whom they sat."""
        companions = defaultdict[str, set[str]](set)
        for table in self.facts.tables:
            seated = set(map(names.key, table))
            for player in seated:
                companions[player] |= seated - {player}
        return companions

    def _sat_together(self, group: set[str], other_group: set[str]) -> bool:
        return any(self._companions[player] & other_group for player in group)

    def _same_seats(self, table: Table, other_table: Table) -> Iterator[tuple[str, str]]:
        """Pair the seats of a game that was added twice.

        Only players who have had a name in common are paired, since one copy may have corrected who
        played. The same place goes first, and a file's rows may have been sorted. Two untagged
        players are never paired: each is only a name, which may be somebody else's by now.
        """
        unpaired = set(filter(None, table)) ^ set(filter(None, other_table))
        in_the_same_place = zip(table, other_table, strict=False)
        in_any_place = ((one, other) for one in table for other in other_table)
        for one, other in chain(in_the_same_place, in_any_place):
            may_be_paired = {one, other} <= unpaired and (has_tag(one) or has_tag(other))
            if may_be_paired and self.names_ever_of(one) & self.names_ever_of(other):
                unpaired -= {one, other}
                yield one, other

    def _join(self, one: str, other: str) -> bool:
        """Put two players into one group. Returns False if their groups sat together."""
        group = self._groups[one]
        other_group = self._groups[other]
        if group is not other_group:
            if self._sat_together(group, other_group):
                return False
            joined = group | other_group
            self._groups.update(dict.fromkeys(joined, joined))
        return True

    def _apply(self, change: Change, place: int) -> None:
        for player_id, name in change.namings:
            player = names.key(player_id)
            self._give_up_name(player)
            self._own_names[player] = name
            self._last_named[player] = place
        for source_id, target_id in change.merges:
            if self._join(names.key(source_id), names.key(target_id)):
                self._give_up_name(names.key(source_id))
                self._last_named[names.key(target_id)] = place
        for old, new in _untagged_renames(change):
            self._follow_untagged_rename(old, new)

    def _give_up_name(self, player: str) -> None:
        self._last_bearers[names.key(self._own_names[player])] = player

    def _follow_untagged_rename(self, old: str, new: str) -> None:
        for name, bearer in self._last_bearers.items():
            if bearer == old:
                self._last_bearers[name] = new
        self._last_bearers[old] = new

    def _heads(self) -> list[str]:
        """Each group's head, in the order in which they first appear.

        Where nobody was named, an untagged member goes first, since a release showed their name.
        """
        in_order = dict.fromkeys([*map(names.key, filter(None, self.facts.everyone)), *self._ids])
        places = {player: place for place, player in enumerate(in_order)}

        def claim(player: str) -> tuple[int, bool, int]:
            return self._last_named.get(player, -1), not has_tag(player), -places[player]

        return [player for player in in_order if player == max(self._groups[player], key=claim)]

    def _people(self) -> dict[str, Person]:
        """Everyone, by the key of the name that they are shown under."""
        heads = self._heads()
        taken_names = {names.key(self._own_names[head]) for head in heads}
        namesakes = defaultdict[str, list[Person]](list)
        for head in heads:
            name = self._own_names[head]
            group = self._groups[head]
            earlier = namesakes[names.key(name)]
            person = next((p for p in earlier if not self._sat_together(group, p.members)), None)
            if person is None:
                person = Person(names.numbered(name, taken_names) if earlier else name, [], set())
                taken_names.add(names.key(person.name))
                earlier.append(person)
            person.heads.append(self._ids[head])
            person.members |= group
        return {names.key(person.name): person for person in chain(*namesakes.values())}


def _untagged_renames(change: Change) -> list[tuple[str, str]]:
    """The keys of the old and the new name in each rename that release 0.4.0 or an earlier made.

    A player was a name then, so such a rename made another player of them.
    """
    if change.namings or change.merges:
        return []
    return [(names.key(old), names.key(new)) for old, new in change.details("renamed")]


def _all_ids(facts: RosterFacts) -> Iterable[str]:
    found = [*chain.from_iterable(facts.tables), *facts.everyone]
    for one_table, other_table in facts.added_twice:
        found += [*one_table, *other_table]
    for change in facts.changes:
        found += [player_id for player_id, _name in change.namings]
        found += chain.from_iterable(change.merges)
    return filter(None, dict.fromkeys(found))


def _count_distinct(texts: Iterable[str]) -> int:
    return len(set(map(names.key, texts)))
