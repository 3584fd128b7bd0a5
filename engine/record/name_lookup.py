"""From a name to the player whom it means, and the changes that rename and merge players."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..players import names
from .changes import MERGED, RENAMED, Cells, Change
from .player_ids import new_id
from .record import Record

# Two swapped letters in a name of five are this near.
_NEAR = 0.8
_MOST_COMPARED = 300
# The players of a game that is not over: each one's id, by today's name.
Seating = Mapping[str, str]


class NameQuestion(NamedTuple):
    """Whether a name that arrives in a file means a player whom we know by another."""

    name: str
    known_as: str
    # The user's answer, or else what we propose.
    is_same: bool


class NameLookup:
    """Knows the players of a record, and those of the games that are not over.

    A player is *in use* if they are in a finished or running game, or in a campaign's team.
    `ids_called` also finds those who are only in a deleted, undone or abandoned game.
    """

    def __init__(
        self,
        record: Record,
        running: Sequence[Seating] = (),
        running_teams: Sequence[Seating] = (),
        abandoned: Sequence[Seating] = (),
        seed: str = "",
    ) -> None:
        """With a `seed`, new players get the same ids each time."""
        self.record = record
        self.running = running
        self._unrecorded = [*running, *running_teams]
        self._abandoned = abandoned
        self._seed = seed
        self._new_ids: dict[str, str] = {}

    @cached_property
    def names_by_id(self) -> dict[str, str]:
        """Today's name for each player in use, by the key of their id."""
        roster = self.record.roster
        recorded = dict.fromkeys(filter(None, chain.from_iterable(roster.facts.tables)))
        found = {names.key(player_id): roster.name_of(player_id) for player_id in recorded}
        for seating in self._unrecorded:
            found |= {names.key(player_id): name for name, player_id in seating.items()}
        return found

    @cached_property
    def tables(self) -> list[Collection[str]]:
        """The names in use, as they sit together in a game or a team."""
        roster = self.record.roster
        return [*map(roster.names_at, roster.facts.tables), *self._unrecorded]

    @cached_property
    def in_use(self) -> dict[str, str]:
        """The names in use, by their key."""
        found: dict[str, str] = {}
        for name in dict.fromkeys(filter(None, chain.from_iterable(self.tables))):
            found.setdefault(names.key(name), name)
        return found

    def ids_called(self, name: str) -> list[str]:
        """The players who have this name today. Two copies that each typed "Ann" have two."""
        roster = self.record.roster
        person = roster.person_called(name)
        found = list(person.heads) if person else []
        for seating in (*self._unrecorded, *self._abandoned):
            for seated_name, player_id in seating.items():
                is_listed = person and roster.knows(player_id)
                if names.key(seated_name) == names.key(name) and not is_listed:
                    found.append(player_id)
        return list(dict.fromkeys(found))

    def id_for(self, name: str) -> str:
        """The player whom a typed name means: whoever has it today, or else a new one."""
        if found := self.ids_called(name):
            return found[0]
        return self.new_id_for(name)

    def new_id_for(self, name: str) -> str:
        """A new player of this name. Asked again, it gives the same one."""
        if names.key(name) not in self._new_ids:
            player_id = new_id(name, self._seed)
            while self.record.roster.knows(player_id):  # The seed gave it to an earlier bearer.
                player_id = new_id(name, seed=player_id)
            self._new_ids[names.key(name)] = player_id
        return self._new_ids[names.key(name)]

    def name_today(self, name: str) -> str:
        """Today's name of whoever has this one, or else of whoever had it last."""
        roster = self.record.roster
        player_id = next(iter(self.ids_called(name)), roster.last_bearer(name))
        return roster.name_of(player_id) if player_id else name

    def games_of(self, name: str) -> int:
        """How many finished and running games a player is in."""
        name = self.in_use.get(names.key(name), name)
        return self.record.games_played[name] + sum(name in seating for seating in self.running)

    def renaming(self, old: str, new: str) -> Change:
        """The change that gives everyone who is called `old` a name that is not in use."""
        namings = [(player_id, new) for player_id in self.ids_called(old)]
        return Change(RENAMED, namings=namings, about=self._about(old, new))

    def merging(self, old: str, new: str) -> Change:
        """The change that joins everyone who is called `old` to the player who is called `new`."""
        merges = [(player_id, self.id_for(new)) for player_id in self.ids_called(old)]
        return Change(MERGED, merges=merges, about=self._about(old, new))

    def _about(self, old: str, new: str) -> list[Cells]:
        return [("renamed", old, new), ("games", str(self.games_of(old)))]


def companions_of(name: str, tables: Iterable[Collection[str]]) -> set[str]:
    """The keys of the names that stand at a table with this one."""
    return {names.key(other) for table in tables if name in table for other in table}


def lookalike(name: str, known: Mapping[str, str], tables: Iterable[Collection[str]]) -> str:
    """A known name of which this one may be a slip of the pen, or nothing.

    `known` are by their key. Two names that stand at one of the `tables` are two players.
    """
    if len(known) >= _MOST_COMPARED:
        return ""
    near = get_close_matches(names.key(name), known, cutoff=_NEAR)
    companions = companions_of(name, tables) if near else set()
    return next((known[other] for other in near if other not in companions), "")
