"""Working out which player of the history each name in a file means.

Say that a log was imported, its Sam was renamed Samuel, and later another Sam joined. When the log
is imported again, its "Sam" must still mean Samuel. So a name means, in this order:

1. whoever sits under that name in those of the file's games that the history has already
2. whoever has the name today
3. whoever had it last
4. a new player
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ..players import names
from ..record.game_fields import known_players
from ..record.name_lookup import NameLookup, NameQuestion, find_similar_name
from ..record.recorded_game import RecordedGame, read_seat_ids
from ..record.roster import Roster
from ..storage.upgrades import old_imports
from .parsed_file import ParsedGame

# The names of one game's players, as the file has them.
_Lineup = tuple[str, ...]
# For one seat of a stored game: each id whose names a file may use for it, and the player whom such
# a name then means.
_SeatAliases = dict[str, str]


class PlayerMatcher:
    """Gives each name in a file a player's id, and collects the names to ask the user about."""

    def __init__(
        self,
        lookup: NameLookup,
        games: Sequence[ParsedGame],
        known_games: Mapping[ParsedGame, RecordedGame],
        answers: Mapping[str, bool],
    ) -> None:
        """Give a player's id to every name in the file's `games`.

        `known_games` maps those that the history has already to their stored games, whose seats
        show whom a name means. `answers` say, by a name in the file, whether the user agrees that
        it means the player whom we propose.
        """
        self._lookup = lookup
        self._roster = lookup.record.roster
        self._answers = answers
        self._lineups = Counter(tuple(known_players(game.rows)) for game in games)
        # Players' ids, by the key of a name in the file.
        self._ids: dict[str, str] = {}
        # A cache. Measured: planning 5,000 games takes 220 ms with it, and 240 ms without.
        self._seatings: dict[_Lineup, dict[str, str]] = {}
        self.questions: list[NameQuestion] = []
        # (new player, known player) for each misspelling that the user confirms. A merge, unlike
        # a changed name in the rows, can be undone.
        self.merges: list[tuple[str, str]] = []

        spellings = self._commonest_spellings()
        seated_ids = _match_names_by_seat(self._roster, known_games)
        for name_key, name in spellings.items():
            self._ids[name_key] = seated_ids.get(name_key) or self._find_id_by_name(name)
        self._separate_players_of_one_game()
        self._ask_about_names(spellings)

    def _commonest_spellings(self) -> dict[str, str]:
        """Return each name as the file mostly spells it, the most used first: {"ann": "Ann"}."""
        game_counts = Counter[str]()
        for lineup, times in self._lineups.items():
            for name in dict.fromkeys(lineup):
                game_counts[name] += times
        spellings: dict[str, str] = {}
        for name, _count in game_counts.most_common():
            spellings.setdefault(names.key(name), name)
        return spellings

    def _find_id_by_name(self, name: str) -> str:
        """Return the id of who has this name today, else of who had it last, else a new id."""
        ids_today = self._lookup.ids_called(name)
        if ids_today:
            return ids_today[0]
        return self._roster.last_bearer(name) or self._lookup.new_player_id(name)

    def _separate_players_of_one_game(self) -> None:
        """Where two names in one game got the same id, give each to whoever has that name today.

        After Sam is renamed Samuel, both names lead to him. But a game that has both has two
        players.
        """
        for lineup in self._lineups:
            name_keys = {names.key(name) for name in lineup}
            seats_by_id = Counter(self._ids[name_key] for name_key in name_keys)
            for name in lineup:
                if seats_by_id[self._ids[names.key(name)]] > 1:
                    self._ids[names.key(name)] = self._lookup.id_for_name(name)

    def _ask_about_names(self, spellings: Mapping[str, str]) -> None:
        """Collect a question for each name whose player has been renamed, or that may be misspelt.

        `spellings` are the file's names, the most used first, as {"ann": "Ann"}.
        """
        usual_names = dict(self._lookup.names_in_use)
        for name_key, name in spellings.items():
            name_today = self._roster.player_name(self._ids[name_key])
            is_renamed = names.key(name_today) != name_key
            if is_renamed:
                self._ask_about_renamed_player(name, name_today)
            is_new = not self._roster.knows(self._ids[name_key]) and name_key not in usual_names
            if is_new and not is_renamed:
                self._ask_about_misspelling(name, usual_names)
            if is_new:
                # The file's rarer names may be misspellings of this one.
                usual_names[name_key] = name

    def _ask_about_renamed_player(self, name: str, name_today: str) -> None:
        """Ask whether an old name still means its renamed player. By default it does."""
        is_same = self._answers.get(name, True)
        self.questions.append(NameQuestion(name, name_today, is_same))
        if not is_same:
            self._ids[names.key(name)] = self._lookup.id_for_name(name)

    def _ask_about_misspelling(self, name: str, usual_names: Mapping[str, str]) -> None:
        """Ask whether a new name such as Pryia is a misspelling of one of `usual_names`, Priya.

        By default it is not. If the user has said that it is, the two players are merged.
        """
        similar_name = find_similar_name(name, usual_names, self._lineups)
        if not similar_name:
            return
        is_same = self._answers.get(name, False)
        self.questions.append(NameQuestion(name, similar_name, is_same))
        if is_same:
            self.merges.append((self._ids[names.key(name)], self._lookup.id_for_name(similar_name)))

    def seating(self, game: ParsedGame) -> dict[str, str]:
        """Map today's name of each player in a file's game to their id, in seating order."""
        lineup = tuple(dict.fromkeys(known_players(game.rows)))
        if lineup not in self._seatings:
            self._seatings[lineup] = self._work_out_seating(lineup)
        return self._seatings[lineup]

    def _work_out_seating(self, lineup: _Lineup) -> dict[str, str]:
        """Map today's name of each player to their id, given one game's names as the file has them.

        If two of them have one name today, the file's names are used, so that neither drops out.
        """
        ids = [self._ids[names.key(name)] for name in lineup]
        merged_into = dict(self.merges)
        ids_after_merges = tuple(merged_into.get(player_id, player_id) for player_id in ids)
        shown_names = self._roster.lineup_names(ids_after_merges)
        if len(set(shown_names)) < len(lineup):
            shown_names = lineup
        return dict(zip(shown_names, ids, strict=True))

    def find_separated_players(self, games: Iterable[ParsedGame]) -> list[tuple[str, str]]:
        """Return each two names that count as one player today, but sit together in these games.

        Importing such a game makes them two players again, which the report must say.
        """
        pairs = {}
        for game in games:
            first_by_name_today: dict[str, str] = {}
            for name, player_id in self.seating(game).items():
                first = first_by_name_today.setdefault(self._roster.player_name(player_id), name)
                if first != name:
                    pairs[frozenset((first, name))] = (first, name)
        return list(pairs.values())


def _match_names_by_seat(
    roster: Roster, known_games: Mapping[ParsedGame, RecordedGame]
) -> dict[str, str]:
    """Return the id of the player whom each normalised name in a file means, by its known games.

    `known_games` maps the file's games to the stored games that they are. If "Sam" has mostly the
    seat of a player who is now Samuel, it means him, even if another Sam has joined since.
    """
    votes = defaultdict[str, Counter[str]](Counter)
    names_given_up = roster.names_given_up()
    for file_game, game in known_games.items():
        seats = [_seat_aliases(game, seat, names_given_up) for seat in _original_seat_ids(game)]
        for position, row in enumerate(file_game.rows):
            name_key = names.key(row["player"])
            if not name_key:
                continue
            same_position_first = seats[position : position + 1] + seats
            player_id = _find_seated_player(name_key, same_position_first, roster)
            if player_id:
                votes[name_key][player_id] += 1
    return {name_key: tally.most_common(1)[0][0] for name_key, tally in votes.items()}


def _original_seat_ids(game: RecordedGame) -> tuple[str, ...]:
    """Return the ids of a stored game's players as it was first added, before any correction.

    A file that is imported again still lists those players, so its names are matched to these
    seats, even if the user has since corrected who played.
    """
    return read_seat_ids(game.additions[0].fields.seats) or game.seat_ids


def _seat_aliases(
    game: RecordedGame, seat_id: str, names_given_up: Mapping[str, str]
) -> _SeatAliases:
    """Return {id whose names a file may use for this seat: id of the player whom they mean}.

    A file may name the seat's present player, or its first one if the seat was given to somebody
    else. An earlier release renamed players by giving their seats away, and then both mean the
    present one. `names_given_up`, from the roster, shows whether that happened.
    """
    present_player = game.player_in_seat(seat_id)
    if old_imports.was_renamed_by_giving_seat(seat_id, names_given_up):
        return {present_player: present_player, seat_id: present_player}
    return {present_player: present_player, seat_id: seat_id}


def _find_seated_player(name_key: str, seats: Iterable[_SeatAliases], roster: Roster) -> str:
    """Return the id of the player whom a file's name means in a stored game, or "" if nobody.

    That is the first in these seats who has ever had the name `name_key`. Each seat is {id whose
    names to look through: id to return}. The two ids differ only where an earlier release renamed a
    player by giving their seats to a new id.
    """
    for aliases in seats:
        for alias_id, player_id in aliases.items():
            if name_key in roster.all_name_keys(alias_id):
                return player_id
    return ""
