"""Which players the names in a file of games mean.

A name means whoever sits under it in the file's games that we have already. Failing that it means
whoever has it today, then whoever had it last, and otherwise a new player.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..players import names
from ..record.game_fields import players_in
from ..record.name_lookup import NameLookup, NameQuestion, lookalike
from ..record.player_ids import has_tag
from ..record.recorded_game import RecordedGame, seat_ids_in
from ..record.roster import Roster
from .reading import FoundGame

# The names of one game's players, as the file has them.
FileTable = tuple[str, ...]


class FilePlayers:
    def __init__(
        self,
        lookup: NameLookup,
        games: Sequence[FoundGame],
        known_games: Mapping[FoundGame, RecordedGame],
        answers: Mapping[str, bool],
    ) -> None:
        """`answers` say, by a name in the file, whether it means the player whom we propose."""
        self._lookup = lookup
        self._roster = lookup.record.roster
        self._answers = answers
        self._tables = Counter(tuple(players_in(found.rows)) for found in games)
        self.questions: list[NameQuestion] = []
        # A new player whom the user says we know is merged into them, so it can be undone.
        self.merges: list[tuple[str, str]] = []
        # By the key of a name in the file.
        self._ids: dict[str, str] = {}
        self._seatings: dict[FileTable, dict[str, str]] = {}

        file_names = self._names_most_used_first()
        earlier_bearers = _bearers_in_known_games(self._roster, known_games)
        for key, name in file_names.items():
            self._ids[key] = earlier_bearers.get(key) or self._by_name_alone(name)
        self._keep_companions_apart()
        usual_names = dict(lookup.in_use)
        for key, name in file_names.items():
            self._confirm_renamed(name)
            if not self._roster.knows(self._ids[key]) and key not in usual_names:
                self._ask_if_a_slip(name, usual_names)
                usual_names[key] = name

    def _names_most_used_first(self) -> dict[str, str]:
        """Each name as the file most often spells it, by its key."""
        games = Counter[str]()
        for table, times in self._tables.items():
            games.update(dict.fromkeys(table, times))
        spellings: dict[str, str] = {}
        for name, _games in games.most_common():
            spellings.setdefault(names.key(name), name)
        return spellings

    def _by_name_alone(self, name: str) -> str:
        if found := self._lookup.ids_called(name):
            return found[0]
        return self._roster.last_bearer(name) or self._lookup.new_id_for(name)

    def _keep_companions_apart(self) -> None:
        """Where two names at a table would be one player, each means whoever has it today."""
        for table in self._tables:
            seats_held = Counter(self._ids[key] for key in set(map(names.key, table)))
            for name in table:
                if seats_held[self._ids[names.key(name)]] > 1:
                    self._ids[names.key(name)] = self._lookup.id_for(name)

    def _confirm_renamed(self, name: str) -> None:
        """A name whose player has another by now is theirs, unless the user says otherwise."""
        name_today = self._roster.name_of(self._ids[names.key(name)])
        if names.key(name_today) != names.key(name):
            self.questions.append(NameQuestion(name, name_today, self._answers.get(name, True)))
            if not self.questions[-1].is_same:
                self._ids[names.key(name)] = self._lookup.id_for(name)

    def _ask_if_a_slip(self, name: str, usual_names: Mapping[str, str]) -> None:
        """A new name that is near to a usual one is another player, unless the user says so."""
        is_asked = any(question.name == name for question in self.questions[-1:])
        near_name = "" if is_asked else lookalike(name, usual_names, self._tables)
        if near_name:
            self.questions.append(NameQuestion(name, near_name, self._answers.get(name, False)))
            if self.questions[-1].is_same:
                self.merges.append((self._ids[names.key(name)], self._lookup.id_for(near_name)))

    def seating_of(self, found: FoundGame) -> dict[str, str]:
        """By the name that each will be shown under, the ids of a game's players in their order."""
        table = tuple(dict.fromkeys(players_in(found.rows)))
        if table not in self._seatings:
            ids = tuple(self._ids[names.key(name)] for name in table)
            merged_into = dict(self.merges)
            shown = self._roster.names_at(tuple(merged_into.get(id, id) for id in ids))
            are_distinct = len(set(shown)) == len(table)
            self._seatings[table] = dict(zip(shown if are_distinct else table, ids, strict=True))
        return self._seatings[table]

    def parted_by(self, games: Iterable[FoundGame]) -> list[tuple[str, str]]:
        """The names of each two whom we show as one player, and who sit together in these games."""
        pairs = {}
        for seating in map(self.seating_of, games):
            by_name_today: dict[str, str] = {}
            for name, player_id in seating.items():
                first = by_name_today.setdefault(self._roster.name_of(player_id), name)
                if first != name:
                    pairs[frozenset((first, name))] = first, name
        return list(pairs.values())


def _bearers_in_known_games(
    roster: Roster, known_games: Mapping[FoundGame, RecordedGame]
) -> dict[str, str]:
    """By the key of a name in the file, who most often sits under it in the games that we have."""
    votes = defaultdict[str, Counter[str]](Counter)
    given_up = roster.names_given_up()
    for found, game in known_games.items():
        seats = [_candidates(game, seat_id, given_up) for seat_id in _first_seat_ids(game)]
        for place, row in enumerate(found.rows):
            key = names.key(row["player"])
            in_its_place_first = seats[place : place + 1] + seats
            if key and (bearer := next(_who_had(key, in_its_place_first, roster), "")):
                votes[key][bearer] += 1
    return {key: bearers.most_common(1)[0][0] for key, bearers in votes.items()}


def _first_seat_ids(game: RecordedGame) -> tuple[str, ...]:
    """As the game was added, since a correction changes who played and not what a name means."""
    return seat_ids_in(game.additions[0].fields.seats) or game.seat_ids


def _candidates(game: RecordedGame, seat_id: str, given_up: Mapping[str, str]) -> dict[str, str]:
    """The ids whose names a file may use for a seat, and the player whom each then means.

    Release 0.4.0 renamed a player by giving each of their seats to the new name.
    """
    player_id = game.player_on(seat_id)
    was_renamed = not has_tag(seat_id) and names.key(seat_id) in given_up
    return {player_id: player_id, seat_id: player_id if was_renamed else seat_id}


def _who_had(name_key: str, seats: Iterable[Mapping[str, str]], roster: Roster) -> Iterator[str]:
    for candidates in seats:
        for named_id, player_id in candidates.items():
            if name_key in roster.names_ever_of(named_id):
                yield player_id
