"""The record: the whole history, folded from a set of changes.

    record = Record(changes)
    later = record.plus([Change(RENAMED, new_names=[("Sam #bcdfghjkmn", "Samuel")])])

`later.games` now shows Samuel, and `record` is as it was.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from functools import cached_property, wraps
from itertools import chain
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ..players import names
from . import withheld_notes
from .changes import (
    BRANCH_OF,
    PAPER_WIN,
    TYPED_KEY_PREFIX,
    YES,
    Change,
    assign_times,
    find_undone_ids,
)
from .columns import HistoryRow, parse_cell, user_column_heading
from .game_cells import cells_by_column, format_rows
from .hashing import digest
from .recorded_game import Fact, RecordedGame, fold, fold_branch
from .roster import Lineup, Roster, RosterFacts

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _FormattedGame(NamedTuple):
    """A game's rows of cells, with the names and the user columns that they were formatted with."""

    names: tuple[str, ...]
    user_columns: Sequence[str]
    rows: list[list[str]]


class Record:
    """All the changes that one copy knows, and the games and names that follow from them.

    Nothing in a record may be altered: `plus` gives the next one. The two share the games that no
    new change touches, so a game is always folded afresh before anything is set on it.

    Its cached properties are read inside loops over all games. Measured: 2,000 games are read in
    0.12 s, and in 1.8 s if `roster` alone is not cached.
    """

    def __init__(self, changes: Iterable[Change] = (), earlier: "Record | None" = None) -> None:
        """Fold these changes. With `earlier`, add them to that record's, which they must follow."""
        # By id, the oldest first.
        self.changes: dict[str, Change] = {}
        # The undos, and the renames and merges, whether or not they are undone themselves.
        self.undos: list[Change] = []
        self.renames: list[Change] = []
        # The ids of the changes that are undone.
        self.undone: set[str] = set()
        # By key. It includes deleted and unfinished games, and the marks of paper wins.
        self.all_games: dict[str, RecordedGame] = {}
        self._branch_keys: set[str] = set()
        self._fact_count = 0
        # What an earlier record worked out, to be used again if it still holds.
        self._earlier_roster: Roster | None = None
        self._formatted_games: dict[RecordedGame, _FormattedGame] = {}
        # The results of the functions that are decorated with `cached_on_record`.
        self._cached_results: dict[Hashable, Any] = {}
        # Lets a cache remember which record it was made from, without keeping that record alive.
        self.identity = object()

        if earlier:
            self._continue_from(earlier)
        self._add_changes(_sort_and_deduplicate(changes))

    def _continue_from(self, earlier: "Record") -> None:
        """Start from an earlier record's state, so that only what changes is worked out again."""
        self.changes = dict(earlier.changes)
        self.undos = list(earlier.undos)
        self.renames = list(earlier.renames)
        self.undone = earlier.undone
        self.all_games = dict(earlier.all_games)
        self._branch_keys = set(earlier._branch_keys)
        self._fact_count = earlier._fact_count
        self._formatted_games = earlier._formatted_games
        # Take its roster only if it has built one. `earlier.roster` would build it just for this.
        self._earlier_roster = vars(earlier).get("roster", earlier._earlier_roster)

    def _add_changes(self, new_changes: dict[str, Change]) -> None:
        """Take in changes that follow ours, and fold each game that they touch, undo or redo."""
        self.changes |= new_changes
        self.undos += [change for change in new_changes.values() if change.undoes]
        self.renames += filter(_is_rename_or_merge, new_changes.values())
        undone_before = self.undone
        self.undone = find_undone_ids(self.undos)

        new_facts = self._split_into_facts(new_changes.values())
        touched_keys = list(new_facts)
        undone_or_redone = self.undone ^ undone_before
        for change_id in undone_or_redone & self.changes.keys():
            touched_keys += self.changes[change_id].game_keys
        self._fold_games(touched_keys, new_facts)

    def _split_into_facts(self, changes: Iterable[Change]) -> dict[str, list[Fact]]:
        """Split changes into what each says about each game, and return those facts by game.

        Each fact is numbered, on from the record's last, so that games can be listed in order.
        """
        facts = defaultdict[str, list[Fact]](list)
        for change in changes:
            for is_addition, games in ((True, change.adds), (False, change.sets)):
                for key, fields in games.items():
                    facts[key].append(Fact(change, fields, is_addition, self._fact_count))
                    self._fact_count += 1
        return facts

    def _fold_games(self, touched_keys: list[str], new_facts: dict[str, list[Fact]]) -> None:
        """Fold the games that new changes touch, and those that may depend on them.

        A branch depends on its original. Games whose ids were typed into a spreadsheet depend on
        each other, since only one of them can keep each id.
        """
        typed_keys = []
        if any(key.startswith(TYPED_KEY_PREFIX) for key in touched_keys):
            every_key = dict.fromkeys([*self.all_games, *touched_keys])
            typed_keys = [key for key in every_key if key.startswith(TYPED_KEY_PREFIX)]

        for key in dict.fromkeys([*touched_keys, *typed_keys, *self._branch_keys]):
            facts = new_facts.get(key, [])
            if key in self.all_games:
                facts = [*self.all_games[key].facts, *facts]
            game = fold(key, facts, self.undone)
            self.all_games[key] = game
            if BRANCH_OF in game.values:
                self._branch_keys.add(key)
        self._fold_branches()
        _assign_typed_ids(self.all_games[key] for key in typed_keys)

    def _fold_branches(self) -> None:
        """Bring each branch, the second version of a game, into line with its original game.

        It gets the original's edits, and counts in its place for now if the original is unfinished.
        """
        keys_by_original = defaultdict[str, list[str]](list)
        for branch in self.branches:
            keys_by_original[branch.value(BRANCH_OF)].append(branch.key)
        for original_key, keys in keys_by_original.items():
            original = self.game_by_key(original_key)
            for key in keys:
                self.all_games[key] = fold_branch(self.all_games[key], original, self.undone)
            _let_a_branch_stand_in(original, [self.all_games[key] for key in keys])

    def plus(self, changes: Iterable[Change]) -> "Record":
        """Return the record that also has these changes, or this one if they add nothing.

        A change with no time yet is timed after all the others. One from the past, as from another
        copy, has to be sorted in among ours, so then the whole record is folded again.
        """
        new_changes = assign_times(filter(self.would_gain, changes), self.latest_time)
        if not new_changes:
            return self
        all_follow_ours = all(
            change.at > self.latest_time and change.id not in self.changes for change in new_changes
        )
        if all_follow_ours:
            return Record(new_changes, earlier=self)
        return Record([*self.changes.values(), *new_changes])

    def would_gain(self, change: Change) -> bool:
        """Whether adding a change would alter the record, so that a repeated one can be skipped.

        It would if the change is new, or has an earlier time than our copy of it. It also would if
        it has the text of a note that our copy, which came from a backup, was left without.
        """
        known = self.changes.get(change.id)
        if known is None:
            return True
        if known is change or not change.at:
            return False
        return change.at < known.at or withheld_notes.fill_in(known, change) is not known

    @property
    def latest_time(self) -> str:
        """The time of the latest change, or "" if there is none. A new change is timed after it."""
        if not self.changes:
            return ""
        return next(reversed(self.changes.values())).at

    @property
    def changes_in_force(self) -> list[Change]:
        """The changes that are not undone, the oldest first."""
        return [change for change in self.changes.values() if change.id not in self.undone]

    @property
    def undos_in_force(self) -> list[Change]:
        """The undos that no redo has taken back. A Redo button works by undoing one of these."""
        return [undo for undo in self.undos if undo.id not in self.undone]

    def undo_target(self, change: Change) -> Change | None:
        """Return the change that this one takes back, or None if it is no undo of a known change.

        The target must be the earlier of the two, so following targets always comes to an end.
        """
        if not change.undoes:
            return None
        target = self.changes.get(change.undoes[0])
        return target if target and target.at < change.at else None

    @cached_property
    def games(self) -> dict[str, RecordedGame]:
        """The games that count, by id, in the order in which they were added."""
        counting = [game for game in self.all_games.values() if game.counts]
        counting.sort(key=lambda game: game.position_added)
        return {game.id: game for game in counting}

    @cached_property
    def _all_games_by_id(self) -> dict[str, RecordedGame]:
        """Every game by its id, deleted ones too.

        `all_games` is by key, which differs from the id if the user typed that id into a
        spreadsheet. This finds those games.
        """
        return {game.id: game for game in self.all_games.values()}

    def game(self, game_id: str) -> RecordedGame:
        """Return the game with this id, whether or not it counts, or else an empty game."""
        game = self.all_games.get(game_id) or self._all_games_by_id.get(game_id)
        return game or RecordedGame(game_id, game_id)

    def game_by_key(self, key: str) -> RecordedGame:
        """Return the game that changes refer to by this key, or else an empty game.

        The key is the game's id, unless that was typed into a spreadsheet. The game may be deleted
        or unfinished.
        """
        return self.all_games.get(key) or RecordedGame(key, key)

    @property
    def branches(self) -> list[RecordedGame]:
        """The branches of the games that were played on in two places, sorted by key."""
        return [self.all_games[key] for key in sorted(self._branch_keys)]

    @cached_property
    def games_by_lineup(self) -> Counter[Lineup]:
        """How many games each list of players' ids has played, in order of first appearance.

        The same few people play most games, so the roster and the count of each player's games go
        through these instead of through every game.
        """
        return Counter([game.players for game in self.games.values()])

    @cached_property
    def paper_marks(self) -> list[RecordedGame]:
        """The entries that say a team has won a city on paper, leaving out those taken back.

        The record stores each like a game with no seats, whose field PAPER_WIN holds the city, then
        YES or NO (taken back), then the team. A team's latest entry for a city counts.
        """
        latest_marks: dict[tuple[str, frozenset[str]], RecordedGame] = {}
        for mark in self.all_games.values():
            if mark.team and PAPER_WIN in mark.values:
                city = mark.value(PAPER_WIN)
                team = frozenset(map(names.key, mark.team))
                latest_marks[city, team] = mark
        return [mark for mark in latest_marks.values() if mark.values[PAPER_WIN][1] == YES]

    @property
    def campaign_teams(self) -> list[Lineup]:
        """Each team that has a campaign game in the history, or a city won on paper.

        From these the roster knows that a team's members are different people, even if they share
        no game.
        """
        games_and_marks = [*self.games.values(), *self.paper_marks]
        return list(dict.fromkeys([game.team for game in games_and_marks if game.team]))

    @cached_property
    def roster(self) -> Roster:
        """The roster, which says what each player's id is called after all renames and merges."""
        games = self.all_games.values()
        id_lists = dict.fromkeys([game.all_player_ids for game in games])
        added_twice = [lineups for game in games for lineups in game.added_twice]
        facts = RosterFacts(
            changes=[change for change in self.renames if change.id not in self.undone],
            lineups=[*self.games_by_lineup, *self.campaign_teams],
            ids_in_games=list(dict.fromkeys(chain.from_iterable(id_lists))),
            added_twice=list(dict.fromkeys(added_twice)),
        )
        # Most changes affect no name, so the earlier record's roster is used again. Measured: a
        # change to a history of 2,500 lineups then takes 3 ms instead of 9 ms.
        if self._earlier_roster and self._earlier_roster.facts == facts:
            return self._earlier_roster
        return Roster(facts)

    def player_names(self, game: RecordedGame) -> tuple[str, ...]:
        """Return today's name for each of a game's seats."""
        return self.roster.lineup_names(game.players)

    @cached_property
    def games_played(self) -> Counter[str]:
        """How many games each player has, by today's name, in order of first appearance."""
        played = Counter[str]()
        for lineup, game_count in self.games_by_lineup.items():
            for name in dict.fromkeys(self.roster.lineup_names(lineup)):
                if name:
                    played[name] += game_count
        return played

    @cached_property
    def user_columns(self) -> tuple[str, ...]:
        """The headings of the user columns in which some game has a filled cell."""
        columns = [column for game in self.games.values() for column in game.user_columns]
        headings = map(user_column_heading, dict.fromkeys(columns))
        return tuple(dict.fromkeys(headings))

    @cached_property
    def cells(self) -> dict[str, list[list[str]]]:
        """Each game's rows as history.csv has them, by id: under COLUMNS, then the user columns.

        An unchanged game keeps the very same list as in the earlier record, so the writer of
        history.csv can tell with `is` that its lines need not be made again. Measured: an edit
        among 2,000 games takes 22 ms with this reuse, and 59 ms without.
        """
        user_columns = self.user_columns
        formatted_games = {}
        for game in self.games.values():
            shown_names = self.roster.lineup_names(game.players)
            formatted = self._formatted_games.get(game)
            if (
                formatted is None
                or formatted.names != shown_names
                or formatted.user_columns != user_columns
            ):
                rows = format_rows(game, self.roster, user_columns)
                formatted = _FormattedGame(shown_names, user_columns, rows)
            formatted_games[game] = formatted
        self._formatted_games = formatted_games
        return {game.id: formatted.rows for game, formatted in formatted_games.items()}

    def game_rows(
        self, game: RecordedGame, columns: Iterable[str] = (), roster: Roster | None = None
    ) -> list[HistoryRow]:
        """Return a game's rows as parsed values, with only these `columns` if any are given.

        The players have today's names, unless another `roster` is given.
        """
        return [
            {column: parse_cell(column, row[column]) for column in columns or row}
            for row in cells_by_column(game, roster or self.roster, self.user_columns)
        ]

    def rows(
        self, game_ids: Iterable[str], columns: Iterable[str] = ()
    ) -> dict[str, list[HistoryRow]]:
        """Return the rows of each of these games, by id. A game that does not count is left out."""
        return {
            game_id: self.game_rows(self.games[game_id], columns)
            for game_id in game_ids
            if game_id in self.games
        }

    @cached_property
    def start_times(self) -> dict[str, datetime]:
        """When each game began, by the clock at the table, by game id."""
        return {game_id: game.clock for game_id, game in self.games.items()}

    @cached_property
    def ids_by_start_time(self) -> list[str]:
        """The games' ids, the earliest played first. Games of one moment keep their order."""
        return sorted(self.start_times, key=self.start_times.__getitem__)


def _sort_and_deduplicate(changes: Iterable[Change]) -> dict[str, Change]:
    """Return changes by id, the oldest first, as when two copies' changes are put together.

    Of two with one id the earlier counts. If a backup left out its note, the later may supply the
    text.
    """
    by_id: dict[str, Change] = {}
    for change in sorted(changes, key=lambda change: (change.at, change.id)):
        if change.id in by_id:
            by_id[change.id] = withheld_notes.fill_in(by_id[change.id], change)
        else:
            by_id[change.id] = change
    return by_id


def _is_rename_or_merge(change: Change) -> bool:
    """Whether a change affects who is called what, so that the roster needs it.

    A rename by release 0.4.0 names no ids, and is known only by its details.
    """
    if change.new_names or change.merges:
        return True
    return bool(change.detail_rows and change.details("renamed"))


def _let_a_branch_stand_in(original: RecordedGame, branches: Iterable[RecordedGame]) -> None:
    """Count a finished second version of a game, if the original has no result.

    A game that was finished on only one of two copies is then in the history while the user has
    still to choose between them.
    """
    if original.seats or original.is_deleted:
        return
    finished = [
        branch
        for branch in branches
        if branch.is_undecided_branch and branch.is_added and branch.seats
    ]
    if finished:
        stand_in = min(finished, key=lambda branch: branch.key)
        stand_in.counts = True


def _assign_typed_ids(games: Iterable[RecordedGame]) -> None:
    """Give each game whose id was typed into a spreadsheet a unique id.

    Of two that were both typed as "1", the first that counts keeps "1". The other gets an id like
    those that Tableside generates.
    """

    def priority(game: RecordedGame) -> tuple[bool, bool, int]:
        return not game.counts, not game.is_added, game.position_added

    taken_ids = set()
    for game in sorted(games, key=priority):
        day, _space, typed_id = game.key.removeprefix(TYPED_KEY_PREFIX).partition(" ")
        if typed_id in taken_ids:
            game.id = f"{day}-{digest(game.key, length=14)}"
        else:
            game.id = typed_id
            taken_ids.add(typed_id)


def cached_on_record(
    function: Callable[Concatenate[Record, _Arguments], _Result],
) -> Callable[Concatenate[Record, _Arguments], _Result]:
    """Decorate a pure function of a record, so that it runs once for each record and arguments.

    The results are kept on the record, so they go when the history changes.
    """

    @wraps(function)
    def cached(record: Record, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        call = (function, *args, *kwargs.items())
        if call not in record._cached_results:
            record._cached_results[call] = function(record, *args, **kwargs)
        result: _Result = record._cached_results[call]
        return result

    return cached
