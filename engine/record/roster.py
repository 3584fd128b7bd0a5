"""Players' ids, and who is called what today.

A player's id is the name that was first typed for them and a random tag: "Ann #bcdfghjkmn". The id
holds a name, so a new player needs no change of their own. Ids are compared by `names.key`.

Ids that a merge has joined form a *group*. Its *head* is the member who was last renamed or merged
into, and the group has the head's name:

    Anne is merged into Ann    the group {Anne, Ann} is called Ann
    Ann is renamed Ann K       the rename refers to the head, and the group is called Ann K
    the merge is undone        Anne is Anne again, and Ann is Ann K

Groups with equal names are shown as one *person*, since two copies may each have typed "Ann". But
two who sat together are never one: a merge of them does not count, and if their names are equal,
the later is "Sam (2)".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain

from ..players import names
from . import old_releases
from .changes import Change
from .hashing import LETTERS, digest, random_letters

# The ids of one game's players, or of one campaign's team. An unknown player's id is "".
Lineup = tuple[str, ...]

_TAG_LENGTH = 10
_TAGGED_ID = re.compile(rf"(.*) #[{LETTERS}]{{{_TAG_LENGTH}}}", re.DOTALL)


def new_player_id(name: str, seed: str = "") -> str:
    """Return an id for a new player. Its tag is random, unless a `seed` fixes it."""
    tag = digest(seed, name, length=_TAG_LENGTH) if seed else random_letters(_TAG_LENGTH)
    return f"{name} #{tag}"


# Measured: 2,500 lineups are given their names in 5 ms with this cache, and in 9 ms without.
@lru_cache(maxsize=4096)
def original_name(player_id: str) -> str:
    """Return the name that was first typed for a player, which is their id without its tag."""
    match = _TAGGED_ID.fullmatch(player_id)
    return match[1] if match else player_id


def has_tag(player_id: str) -> bool:
    """Whether an id ends in a random tag, as "Ann #bcdfghjkmn" does.

    An id from release 0.4.0 or earlier is a bare name, which may since have passed to someone else.
    So callers trust it less when they decide whether two ids are one player.
    """
    return original_name(player_id) != player_id


@dataclass(frozen=True)
class RosterFacts:
    """Everything that a roster is worked out from."""

    # The renames and merges that are not undone, the oldest first.
    changes: Sequence[Change] = ()
    # The players of each game that counts, and each campaign's team. Two ids in one lineup are
    # known to be different people.
    lineups: Sequence[Lineup] = ()
    # Every id in order of first appearance, even if it is only in a deleted or undone game.
    ids_in_games: Sequence[str] = ()
    # For each game that two copies added with different ids for its players, the two lineups.
    added_twice: Sequence[tuple[Lineup, Lineup]] = ()

    def all_ids(self) -> list[str]:
        """Return every player id in any game, team, rename or merge, each once."""
        ids = [*chain.from_iterable(self.lineups), *self.ids_in_games]
        for lineup, other_lineup in self.added_twice:
            ids += [*lineup, *other_lineup]
        for change in self.changes:
            ids += [player_id for player_id, _name in change.new_names]
            ids += chain.from_iterable(change.merges)
        return [player_id for player_id in dict.fromkeys(ids) if player_id]


@dataclass
class Person:
    """One player as the screens show them: one or more groups of ids that have the same name."""

    name: str
    # The id of each group's head, to which later games, renames and merges refer.
    heads: list[str]
    # The keys of all the ids in the groups.
    members: set[str]


class Roster:
    """Today's name for each player id, after all renames and merges.

    In its private parts, `player` is always the `names.key` of an id.
    """

    def __init__(self, facts: RosterFacts) -> None:
        """Start with each id as a player of its own, then apply the renames and merges in order."""
        self.facts = facts
        # Each player's id, spelt as it first is in the history.
        self._ids: dict[str, str] = {}
        for player_id in facts.all_ids():
            self._ids.setdefault(names.key(player_id), player_id)
        # The name last given to each player. Merged players go by the name of one of them.
        self._given_names = {
            player: original_name(player_id) for player, player_id in self._ids.items()
        }
        # For each player, all who are merged with them, themselves included.
        self._groups = {player: {player} for player in self._ids}
        # For a player who was renamed or merged into, the index of the last change that did so.
        self._last_naming_index: dict[str, int] = {}
        # By the key of a name that was given up, the player who had it last.
        self._last_bearers: dict[str, str] = {}
        self._other_names = self._collect_other_names()

        # Two copies that each added one game may have made up different ids for its players.
        for lineup, other_lineup in facts.added_twice:
            for player_id, other_id in self._pair_same_players(lineup, other_lineup):
                self._join_groups(names.key(player_id), names.key(other_id))
        for index, change in enumerate(facts.changes):
            self._apply_change(change, index)

        self._person_by_name = self._gather_people()
        self._person_by_player = {
            player: person for person in self._person_by_name.values() for player in person.members
        }
        # Measured: a rename in 2,000 games takes 38 ms with this cache, and 46 ms without.
        self._names_by_lineup: dict[Lineup, tuple[str, ...]] = {}

    def person_called(self, name: str) -> Person | None:
        """Return the person who is shown under this name today, in any letter case."""
        return self._person_by_name.get(names.key(name))

    def knows(self, player_id: str) -> bool:
        """Whether the record mentions this player's id. If not, an import treats them as new.

        An id that is only in a running game is not in the record yet.
        """
        return names.key(player_id) in self._ids

    def player_name(self, player_id: str) -> str:
        """Return today's name for one player, even one who has finished no game yet.

        For the players of one game use `lineup_names`, which never gives two of them one name.
        """
        typed_name = original_name(player_id)
        person = self._person_by_player.get(names.key(player_id)) or self.person_called(typed_name)
        return person.name if person else typed_name

    def lineup_names(self, lineup: Lineup) -> tuple[str, ...]:
        """Return today's name for each of a game's players.

        A running or deleted game may seat two who are otherwise shown as one. They then get the
        names that they would have if the game counted, such as "Sam" and "Sam (2)".
        """
        if lineup not in self._names_by_lineup:
            shown_names = tuple(map(self.player_name, lineup))
            two_share_a_name = _count_distinct(shown_names) < _count_distinct(lineup)
            if two_share_a_name:
                if_it_counted = Roster(replace(self.facts, lineups=[*self.facts.lineups, lineup]))
                shown_names = tuple(map(if_it_counted.player_name, lineup))
            self._names_by_lineup[lineup] = shown_names
        return self._names_by_lineup[lineup]

    def group_members(self, player_id: str) -> set[str]:
        """Return this id and all that were merged with it, each in the form of `names.key`.

        An id that merely has the same name is not among them.

        This finds what was stored for a player, such as a cell in a user column, under any of their
        ids.
        """
        player = names.key(player_id)
        return self._groups.get(player, {player})

    def last_bearer(self, name: str) -> str:
        """Return the id of the player who last gave up this name, in a rename or a merge, or "".

        So "Sam" in an old log still finds the player who is now Samuel.
        """
        player = self._last_bearers.get(names.key(name), "")
        return self._ids.get(player, "")

    def names_given_up(self) -> dict[str, str]:
        """Map the key of each name that was given up to today's name of the player who last had it.

        After Sam is renamed Samuel, this is {"sam": "Samuel"}.
        """
        bearers = {name: self.last_bearer(name) for name in self._last_bearers}
        return {name: self.player_name(bearer) for name, bearer in bearers.items() if bearer}

    def all_name_keys(self, player_id: str) -> set[str]:
        """Return every name that this id has had, in the form of `names.key`.

        Two ids may be one player if they have had a name in common.
        """
        other_names = self._other_names.get(names.key(player_id), ())
        return {names.key(original_name(player_id)), *other_names}

    def name_keys_by_person(self) -> dict[str, set[str]]:
        """Map each player's name today to every name that they have had, in `names.key` form.

        An import uses these to recognise a renamed player in an old log: {"Samuel": {"sam",
        "samuel"}}.
        """
        return {
            person.name: set().union(*map(self.all_name_keys, person.members))
            for person in self._person_by_name.values()
        }

    def naming_recency(self, name: str) -> int:
        """Rank a person by how lately they were renamed or merged into. It is -1 if never.

        If merging a copy leaves one player with two names, the user is offered the one with the
        higher rank.
        """
        person = self.person_called(name)
        members = person.members if person else ()
        return max((self._last_naming_index.get(player, -1) for player in members), default=-1)

    def _collect_other_names(self) -> dict[str, set[str]]:
        """Map each player's id to the names that renames have given them, all as `names.key`.

        With these, two ids can be recognised as one player by any name that both have had.
        """
        other_names = defaultdict[str, set[str]](set)
        for change in self.facts.changes:
            for player_id, name in change.new_names:
                other_names[names.key(player_id)].add(names.key(name))
            # In release 0.4.0 a name was its own id, so the new one inherits the old one's names.
            for old, new in old_releases.renames_by_name(change):
                other_names[new] |= {old, *other_names[old]}
        return other_names

    # Measured: ten merges among 2,500 lineups take 4 ms with this cache, and 31 ms without.
    @cached_property
    def _companions(self) -> dict[str, set[str]]:
        """For each player, the others with whom they have shared a game or a campaign."""
        companions = defaultdict[str, set[str]](set)
        for lineup in self.facts.lineups:
            players = set(map(names.key, lineup))
            for player in players:
                companions[player] |= players - {player}
        return companions

    def _sat_together(self, group: set[str], other_group: set[str]) -> bool:
        """Whether members of two groups have shared a game or campaign, and so are two people."""
        return any(self._companions[player] & other_group for player in group)

    def _pair_same_players(self, lineup: Lineup, other_lineup: Lineup) -> Iterator[tuple[str, str]]:
        """Yield the pairs of ids that are one player, in a game that two copies each added.

        Two copies that import one log each make up an id for its "Ann". Ids in the same seat are
        tried first, and then any two, since a file's rows may have been sorted.
        """
        # The ids that only one of the two lineups has. An unknown player's id is empty.
        unpaired = set(filter(None, lineup)) ^ set(filter(None, other_lineup))
        in_the_same_seat = zip(lineup, other_lineup, strict=False)
        in_any_seat = ((player_id, other_id) for player_id in lineup for other_id in other_lineup)
        for player_id, other_id in chain(in_the_same_seat, in_any_seat):
            pair = {player_id, other_id}
            if pair <= unpaired and self._may_be_same_player(player_id, other_id):
                unpaired -= pair
                yield player_id, other_id

    def _may_be_same_player(self, player_id: str, other_id: str) -> bool:
        """Whether two ids in two copies of one game have had a name in common, so can be joined.

        Otherwise one copy may have corrected who played. Two ids from release 0.4.0, which lack the
        random tag of "Ann #bcdfghjkmn", are never joined: each is only a name, which may be
        somebody else's by now.
        """
        if not has_tag(player_id) and not has_tag(other_id):
            return False
        return not self.all_name_keys(player_id).isdisjoint(self.all_name_keys(other_id))

    def _join_groups(self, player: str, other_player: str) -> bool:
        """Make two ids, and all that are merged with either, one player, and return True.

        Return False, changing nothing, if any of them have sat in one game, and so are two people.
        """
        group = self._groups[player]
        other_group = self._groups[other_player]
        if group is other_group:
            return True
        if self._sat_together(group, other_group):
            return False
        joined = group | other_group
        for member in joined:
            self._groups[member] = joined
        return True

    def _apply_change(self, change: Change, index: int) -> None:
        """Apply one change's renames and merges. `index` is its place among `facts.changes`."""
        for player_id, name in change.new_names:
            player = names.key(player_id)
            self._remember_former_name(player)
            self._given_names[player] = name
            self._last_naming_index[player] = index
        for source_id, target_id in change.merges:
            source = names.key(source_id)
            target = names.key(target_id)
            if self._join_groups(source, target):
                self._remember_former_name(source)
                self._last_naming_index[target] = index
        for old, new in old_releases.renames_by_name(change):
            self._pass_on_former_names(old, new)

    def _remember_former_name(self, player: str) -> None:
        """Note that a player gives up their name, so that a log which uses it still finds them."""
        self._last_bearers[names.key(self._given_names[player])] = player

    def _pass_on_former_names(self, old: str, new: str) -> None:
        """Note that an earlier release renamed `old` to `new`, so that old logs still find them.

        Such a rename replaced one player by another. So the name `old`, and every former name that
        led to it, must now lead to `new`.
        """
        for name, bearer in self._last_bearers.items():
            if bearer == old:
                self._last_bearers[name] = new
        self._last_bearers[old] = new

    def _find_heads(self) -> list[str]:
        """Return one id for each group of merged ids: the member whose name the group goes by.

        That is the member who was last renamed or merged into. Failing that it is an id from
        release 0.4.0 or earlier (one with no random tag), whose name the user already knows, and
        then the first to appear.
        """
        in_games = [names.key(player_id) for player_id in self.facts.ids_in_games if player_id]
        players = dict.fromkeys([*in_games, *self._ids])
        positions = {player: position for position, player in enumerate(players)}

        def claim_to_be_head(player: str) -> tuple[int, bool, int]:
            return self._last_naming_index.get(player, -1), not has_tag(player), -positions[player]

        return [
            player
            for player in players
            if player == max(self._groups[player], key=claim_to_be_head)
        ]

    def _gather_people(self) -> dict[str, Person]:
        """Work out the people whom the screens show, by the `names.key` of their names.

        Ids with equal names become one person, since two copies may each have typed "Sam". But if
        they have sat in one game, the later becomes a person of their own, "Sam (2)".
        """
        heads = self._find_heads()
        taken_names = {names.key(self._given_names[head]) for head in heads}
        people_by_given_name = defaultdict[str, list[Person]](list)
        for head in heads:
            name = self._given_names[head]
            group = self._groups[head]
            namesakes = people_by_given_name[names.key(name)]
            person = self._first_who_never_met(group, namesakes)
            if person is None:
                shown_name = names.with_free_number(name, taken_names) if namesakes else name
                taken_names.add(names.key(shown_name))
                person = Person(shown_name, heads=[], members=set())
                namesakes.append(person)
            person.heads.append(self._ids[head])
            person.members |= group
        people = chain.from_iterable(people_by_given_name.values())
        return {names.key(person.name): person for person in people}

    def _first_who_never_met(self, group: set[str], namesakes: list[Person]) -> Person | None:
        """Return the first person of the same name who never sat in a game with these ids.

        The ids can then be shown as that person. With None, they need a name of their own.
        """
        for person in namesakes:
            if not self._sat_together(group, person.members):
                return person
        return None


def _count_distinct(names_or_ids: Iterable[str]) -> int:
    """Count how many different names, or ids, there are. Letter case makes no difference.

    A game with fewer distinct names than ids would show two of its players as one.
    """
    return len(set(map(names.key, names_or_ids)))
