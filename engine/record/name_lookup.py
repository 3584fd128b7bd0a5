"""Finding the player whom a name means, and making the changes that rename and merge players."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..players import names
from .changes import MERGED, RENAMED, Cells, Change
from .record import Record
from .roster import new_player_id

# A name of five letters with two of them swapped is this similar to the right one.
_LEAST_SIMILARITY = 0.8
# With so many known names, none is compared.
_MOST_NAMES_COMPARED = 300
# The players of a game that is not over: each one's id, by today's name.
Seating = Mapping[str, str]


class NameQuestion(NamedTuple):
    """A question for the user: does a name in an imported file mean a player whom we know?"""

    name: str
    # Our name for the player whom it may mean.
    known_as: str
    # The user's answer, or else what we propose.
    is_same: bool


class NameLookup:
    """Finds players by name, in a record and in the unfinished games, which no record holds.

    A player is *in use* if they are in a finished or running game, or in a campaign's team.

    Its cached properties each walk every lineup, and are read for one name after another. Measured:
    with 2,500 lineups, counting each player's games takes 0.6 ms, and 5.6 ms without the caches.
    """

    def __init__(
        self,
        record: Record,
        running: Sequence[Seating] = (),
        running_teams: Sequence[Seating] = (),
        abandoned: Sequence[Seating] = (),
        seed: str = "",
    ) -> None:
        """Take the players of the running games, of their campaigns, and of the abandoned games.

        With a `seed`, new players get the same ids each time.
        """
        self.record = record
        self.running = running
        self._running_and_teams = [*running, *running_teams]
        self._abandoned = abandoned
        self._seed = seed
        # The ids that `new_player_id` has handed out, by the key of the name.
        self._new_ids: dict[str, str] = {}

    @cached_property
    def names_by_id(self) -> dict[str, str]:
        """Today's name for each player of a game or campaign, by the `names.key` of their id.

        A merge compares this before and after, to find the names that it should ask about.
        """
        roster = self.record.roster
        names_by_id = {}
        for player_id in dict.fromkeys(chain.from_iterable(roster.facts.lineups)):
            if player_id:
                names_by_id[names.key(player_id)] = roster.player_name(player_id)
        for seating in self._running_and_teams:
            for name, player_id in seating.items():
                names_by_id[names.key(player_id)] = name
        return names_by_id

    @cached_property
    def name_lineups(self) -> list[Collection[str]]:
        """The names in each finished or running game, and in each campaign's team.

        Two names that stand together in one of these cannot be the same person.
        """
        roster = self.record.roster
        return [*map(roster.lineup_names, roster.facts.lineups), *self._running_and_teams]

    @cached_property
    def names_in_use(self) -> dict[str, str]:
        """The name of each player of a game or campaign, by its lower-case form: {"ann": "Ann"}."""
        spellings: dict[str, str] = {}
        for name in dict.fromkeys(chain.from_iterable(self.name_lineups)):
            if name:
                spellings.setdefault(names.key(name), name)
        return spellings

    def ids_called(self, name: str) -> list[str]:
        """Return the ids that have this name today, even in a deleted, undone or abandoned game.

        There are two if two copies each typed "Ann". A new game seats the first, and a rename must
        cover them all.
        """
        roster = self.record.roster
        person = roster.person_called(name)
        # Of ids that were merged, one stands for them all: their head.
        ids = list(person.heads) if person else []
        # Add the players of unfinished games, whom the record may not know yet.
        for seating in (*self._running_and_teams, *self._abandoned):
            for seated_name, player_id in seating.items():
                is_covered_by_heads = person is not None and roster.knows(player_id)
                if names.key(seated_name) == names.key(name) and not is_covered_by_heads:
                    ids.append(player_id)
        return list(dict.fromkeys(ids))

    def id_for_name(self, name: str) -> str:
        """Return the id that a typed name means: whoever has it today, or else a new player."""
        ids = self.ids_called(name)
        return ids[0] if ids else self.new_player_id(name)

    def new_player_id(self, name: str) -> str:
        """Return the id of a new player with this name. Asked again, it returns the same id."""
        if names.key(name) not in self._new_ids:
            player_id = new_player_id(name, self._seed)
            # The same seed may have given this id to an earlier player of the name.
            while self.record.roster.knows(player_id):
                player_id = new_player_id(name, seed=player_id)
            self._new_ids[names.key(name)] = player_id
        return self._new_ids[names.key(name)]

    def name_today(self, name: str) -> str:
        """Return today's name for whoever has this name, or else had it last: Samuel, for "sam".

        A name that nobody has had comes back as it is.
        """
        roster = self.record.roster
        ids = self.ids_called(name)
        player_id = ids[0] if ids else roster.last_bearer(name)
        return roster.player_name(player_id) if player_id else name

    def count_games(self, name: str) -> int:
        """Count the finished and the running games of the player with this name."""
        name = self.names_in_use.get(names.key(name), name)
        running_count = sum(name in seating for seating in self.running)
        return self.record.games_played[name] + running_count

    def make_rename(self, old: str, new: str) -> Change:
        """Return the change that gives everyone called `old` the name `new`, which must be free."""
        namings = [(player_id, new) for player_id in self.ids_called(old)]
        return Change(RENAMED, new_names=namings, detail_rows=self._rename_details(old, new))

    def make_merge(self, old: str, new: str) -> Change:
        """Return the change that merges everyone called `old` into the player called `new`."""
        merges = [(player_id, self.id_for_name(new)) for player_id in self.ids_called(old)]
        return Change(MERGED, merges=merges, detail_rows=self._rename_details(old, new))

    def _rename_details(self, old: str, new: str) -> list[Cells]:
        """Return what the list of changes shows of a rename: both names, and how many games."""
        return [("renamed", old, new), ("games", str(self.count_games(old)))]


def companion_keys(name: str, name_lineups: Iterable[Collection[str]]) -> set[str]:
    """Return the keys of all names that share a game or a team with this one, itself included.

    None of them can be another name for the same player.
    """
    return {names.key(other) for lineup in name_lineups if name in lineup for other in lineup}


def find_similar_name(
    name: str, known_names: Mapping[str, str], name_lineups: Iterable[Collection[str]]
) -> str:
    """Return a known name of which this one may be a misspelling, or "".

    `known_names` are by their key. A name that shares a lineup with this one is another player's.
    """
    if len(known_names) >= _MOST_NAMES_COMPARED:
        return ""
    similar_keys = get_close_matches(names.key(name), known_names, cutoff=_LEAST_SIMILARITY)
    if not similar_keys:
        return ""
    companions = companion_keys(name, name_lineups)
    for key in similar_keys:
        if key not in companions:
            return known_names[key]
    return ""
