"""The history, folded from a set of changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from functools import cached_property, wraps
from itertools import chain
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ..players import names
from . import linked_games, withheld_notes
from .changes import PAPER_WIN, SECOND_OF, YES, Change, timed, undone_by
from .columns import HistoryRow, own_heading, parse_cell
from .game_cells import cells_by_column, cells_of
from .linked_games import TYPED
from .recorded_game import Fact, RecordedGame, fold
from .roster import Roster, RosterFacts, Table

_Given = ParamSpec("_Given")
_Answer = TypeVar("_Answer")
_in_order_of_time = attrgetter("at", "id")


class _FormattedGame(NamedTuple):
    names: tuple[str, ...]
    own_columns: Sequence[str]
    rows: list[list[str]]


class Record:
    """Once it is made, nothing in it may be altered: `plus` gives the next record.

    The two share the games that no new change touches. So a game is always folded afresh before
    `linked_games` sets its id or lets it count.
    """

    def __init__(self, changes: Iterable[Change] = (), earlier: "Record | None" = None) -> None:
        """With `earlier`, the changes all follow its own, and only their games are folded."""
        new_changes = _each_once(changes)
        # By id, the oldest first.
        self.changes: dict[str, Change] = (earlier.changes if earlier else {}) | new_changes
        self.undos: list[Change] = list(earlier.undos) if earlier else []
        self.undos += [change for change in new_changes.values() if change.undoes]
        self.undone = undone_by(self.undos)
        # The changes that rename or merge players, whether or not they are undone.
        self.renames: list[Change] = list(earlier.renames) if earlier else []
        self.renames += filter(_renames_or_merges, new_changes.values())

        # By key. Also the games that are deleted or unfinished, and the paper wins.
        self.all_games: dict[str, RecordedGame] = dict(earlier.all_games) if earlier else {}
        self._fact_count: int = earlier._fact_count if earlier else 0
        self._second_ways: set[str] = set(earlier._second_ways) if earlier else set()
        new_facts = self._facts_in(new_changes.values())
        undone_or_redone = self.undone ^ earlier.undone if earlier else set()
        self._fold_games(new_facts, undone_or_redone)

        # What the earlier record worked out, for as much of it as still holds.
        self._earlier_roster: Roster | None = earlier._any_roster() if earlier else None
        self._formatted: dict[RecordedGame, _FormattedGame] = earlier._formatted if earlier else {}
        # What `derived` functions have answered.
        self.answers: dict[Hashable, Any] = {}
        # To remember which record something was worked out from, without keeping all of it.
        self.identity = object()

    def _facts_in(self, changes: Iterable[Change]) -> dict[str, list[Fact]]:
        facts = defaultdict[str, list[Fact]](list)
        for change in changes:
            for key, fields in change.adds.items():
                facts[key].append(Fact(change, fields, True, self._fact_count))
                self._fact_count += 1
            for key, fields in change.sets.items():
                facts[key].append(Fact(change, fields, False, self._fact_count))
                self._fact_count += 1
        return facts

    def _fold_games(self, new_facts: dict[str, list[Fact]], undone_or_redone: set[str]) -> None:
        touched = dict.fromkeys(new_facts)
        for change_id in undone_or_redone & self.changes.keys():
            touched |= dict.fromkeys(self.changes[change_id].game_keys)
        typed_keys = []
        if any(key.startswith(TYPED) for key in touched):
            typed_keys = [key for key in self.all_games | touched if key.startswith(TYPED)]
        touched |= dict.fromkeys([*typed_keys, *self._second_ways])
        for key in touched:
            facts = new_facts.get(key, [])
            if key in self.all_games:
                facts = [*self.all_games[key].facts, *facts]
            game = self.all_games[key] = fold(key, facts, self.undone)
            if SECOND_OF in game.values:
                self._second_ways.add(key)
        self._fold_second_ways()
        linked_games.give_typed_ids(self.all_games[key] for key in typed_keys)

    def _fold_second_ways(self) -> None:
        keys_by_first_way = defaultdict[str, list[str]](list)
        for key in sorted(self._second_ways):
            keys_by_first_way[self.all_games[key].value(SECOND_OF)].append(key)
        for first_key, keys in keys_by_first_way.items():
            first = self.game_by_key(first_key)
            for key in keys:
                second = self.all_games[key]
                self.all_games[key] = linked_games.fold_second_way(second, first, self.undone)
            linked_games.let_one_way_count(first, [self.all_games[key] for key in keys])

    @property
    def latest(self) -> str:
        """The time of the latest change."""
        return next((change.at for change in reversed(self.changes.values())), "")

    @cached_property
    def in_force(self) -> list[Change]:
        return [change for change in self.changes.values() if change.id not in self.undone]

    @property
    def undos_in_force(self) -> list[Change]:
        return [undo for undo in self.undos if undo.id not in self.undone]

    def target_of(self, change: Change) -> Change | None:
        """The earlier change that this one takes back, if it is an undo."""
        target = self.changes.get(change.undoes[0]) if change.undoes else None
        return target if target and target.at < change.at else None

    def plus(self, changes: Iterable[Change]) -> "Record":
        """The record with these changes too. It is the same record if they bring nothing new."""
        new_changes = timed(filter(self.would_gain, changes), self.latest)
        if not new_changes:
            return self
        if all(change.at > self.latest and change.id not in self.changes for change in new_changes):
            return Record(new_changes, earlier=self)
        return Record([*self.changes.values(), *new_changes])

    def would_gain(self, change: Change) -> bool:
        """Whether it lacks a change, has it with a later time, or lacks one of its notes."""
        ours = self.changes.get(change.id)
        if ours is None:
            return True
        if ours is change or not change.at:
            return False
        return change.at < ours.at or withheld_notes.filled_in(ours, change) is not ours

    @cached_property
    def games(self) -> dict[str, RecordedGame]:
        """Those that count, by id, in the order in which they were added."""
        counting = filter(attrgetter("counts"), self.all_games.values())
        return {game.id: game for game in sorted(counting, key=attrgetter("place"))}

    @cached_property
    def _by_id(self) -> dict[str, RecordedGame]:
        return {game.id: game for game in self.all_games.values()}

    def game(self, game_id: str) -> RecordedGame:
        """Any game, whether or not it counts. One of which nothing is said has no values."""
        game = self.all_games.get(game_id) or self._by_id.get(game_id)
        return game or RecordedGame(game_id, game_id)

    def game_by_key(self, key: str) -> RecordedGame:
        return self.all_games.get(key) or RecordedGame(key, key)

    @property
    def second_ways(self) -> list[RecordedGame]:
        return [self.all_games[key] for key in sorted(self._second_ways)]

    @cached_property
    def tables(self) -> Counter[Table]:
        """How many games each table has played, in the order in which they first did."""
        return Counter(map(attrgetter("players"), self.games.values()))

    @cached_property
    def paper_marks(self) -> list[RecordedGame]:
        """The marks of a win on paper that stand. Of one team's for one city, the latest counts."""
        latest: dict[tuple[str, frozenset[str]], RecordedGame] = {}
        for mark in filter(attrgetter("team"), self.all_games.values()):
            if PAPER_WIN in mark.values:
                latest[mark.value(PAPER_WIN), frozenset(map(names.key, mark.team))] = mark
        return [mark for mark in latest.values() if mark.values[PAPER_WIN][1] == YES]

    @cached_property
    def teams(self) -> list[Table]:
        """Those who began a campaign that a game counts for, or who have won a city on paper."""
        teams = map(attrgetter("team"), [*self.games.values(), *self.paper_marks])
        return list(dict.fromkeys(filter(None, teams)))

    @cached_property
    def roster(self) -> Roster:
        every_table = dict.fromkeys(map(attrgetter("everyone"), self.all_games.values()))
        added_twice = chain.from_iterable(map(attrgetter("added_twice"), self.all_games.values()))
        facts = RosterFacts(
            changes=[change for change in self.renames if change.id not in self.undone],
            tables=[*self.tables, *self.teams],
            everyone=list(dict.fromkeys(chain.from_iterable(every_table))),
            added_twice=list(dict.fromkeys(added_twice)),
        )
        if self._earlier_roster and self._earlier_roster.facts == facts:
            return self._earlier_roster
        return Roster(facts)

    def _any_roster(self) -> Roster | None:
        """Its roster if that has been worked out, and otherwise an earlier record's."""
        return vars(self).get("roster", self._earlier_roster)

    def names_in(self, game: RecordedGame) -> tuple[str, ...]:
        """Today's name for each of a game's seats."""
        return self.roster.names_at(game.players)

    @cached_property
    def games_played(self) -> Counter[str]:
        """By today's name, in the order in which the players first stand in the history."""
        played = Counter[str]()
        for table, games in self.tables.items():
            for name in dict.fromkeys(filter(None, self.roster.names_at(table))):
                played[name] += games
        return played

    @cached_property
    def own_columns(self) -> tuple[str, ...]:
        """The user's own columns that hold something."""
        columns = chain.from_iterable(map(attrgetter("own_columns"), self.games.values()))
        return tuple(dict.fromkeys(map(own_heading, dict.fromkeys(columns))))

    @cached_property
    def cells(self) -> dict[str, list[list[str]]]:
        """By id, every game's rows of cells, under COLUMNS and then `own_columns`.

        A game that is as it was in the earlier record has the very same list.
        """
        formatted = {}
        for game in self.games.values():
            shown_names = self.roster.names_at(game.players)
            known = self._formatted.get(game)
            if not known or known.names != shown_names or known.own_columns != self.own_columns:
                rows = cells_of(game, self.roster, self.own_columns)
                known = _FormattedGame(shown_names, self.own_columns, rows)
            formatted[game] = known
        self._formatted = formatted
        return {game.id: known.rows for game, known in formatted.items()}

    def rows_of(
        self, game: RecordedGame, wanted: Iterable[str] = (), roster: Roster | None = None
    ) -> list[HistoryRow]:
        """A game's rows as values, in the `wanted` columns or else in all.

        They have today's names, unless another roster is given.
        """
        return [
            {column: parse_cell(column, row[column]) for column in wanted or row}
            for row in cells_by_column(game, roster or self.roster, self.own_columns)
        ]

    def rows(
        self, game_ids: Iterable[str], wanted: Iterable[str] = ()
    ) -> dict[str, list[HistoryRow]]:
        """The rows of those of these games that count."""
        return {g: self.rows_of(self.games[g], wanted) for g in game_ids if g in self.games}

    @cached_property
    def clocks(self) -> dict[str, datetime]:
        """When each game began, by the clock at the table."""
        return {game_id: game.clock for game_id, game in self.games.items()}

    @cached_property
    def by_clock(self) -> list[str]:
        """The games' ids, the earliest first. Those of one moment stay as they were added."""
        return sorted(self.clocks, key=self.clocks.__getitem__)


def _each_once(changes: Iterable[Change]) -> dict[str, Change]:
    """By id, the oldest first. Of two with one id, the earlier counts."""
    by_id: dict[str, Change] = {}
    for change in sorted(changes, key=_in_order_of_time):
        earlier = by_id.get(change.id)
        by_id[change.id] = withheld_notes.filled_in(earlier, change) if earlier else change
    return by_id


def _renames_or_merges(change: Change) -> bool:
    return bool(change.namings or change.merges or (change.about and change.details("renamed")))


def derived(
    work: Callable[Concatenate[Record, _Given], _Answer],
) -> Callable[Concatenate[Record, _Given], _Answer]:
    """Keep on a record the answers of a pure function of it."""

    @wraps(work)
    def once(record: Record, /, *given: _Given.args, **named: _Given.kwargs) -> _Answer:
        question = (work, *given, *named.items())
        if question not in record.answers:
            record.answers[question] = work(record, *given, **named)
        answer: _Answer = record.answers[question]
        return answer

    return once
