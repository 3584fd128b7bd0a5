"""Which rows make one game, where the players' column holds one name a row."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ...players import names
from ...record.columns import mode_of
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from .. import limits
from . import cell_text, keeper
from .mapping import LogMapping, Parting, Role, worded
from .seats import SeatReader, could_be_a_game
from .table import Column, Line, Play, Table

# Rows of one game's title, one time and one number. They may still be several games.
_Sitting = list[Line]
# A share that leaves room for games that were miscounted.
_MOST_GAMES = 0.75


def group_rows(table: Table, mapping: LogMapping, lines: list[Line]) -> list[Play]:
    """The lines of each game, in the file's order."""
    seats = table.by_role[Role.PLAYERS]
    if len(seats) != 1 or _holds_lists(seats[0]):
        return [[line] for line in lines]
    return _Grouping(table, mapping, lines).plays()


def _holds_lists(column: Column) -> bool:
    """Whether more than a stray cell or two names several players."""
    return 5 * sum(map(cell_text.is_list, column.sample)) > len(column.sample)


def _without_strays(plays: list[Play]) -> list[Play]:
    """The plays of several rows, or none if single rows are too many to be strays."""
    groups = [play for play in plays if len(play) > 1]
    return groups if 2 * (len(plays) - len(groups)) <= len(groups) else []


class _Grouping:
    def __init__(self, table: Table, mapping: LogMapping, lines: list[Line]) -> None:
        self._table = table
        self._mapping = mapping
        self._lines = lines
        self._column = table.by_role[Role.PLAYERS][0]
        self._names = {line: names.key(table.text(Role.PLAYERS, line)) for line in lines}
        by_rows = replace(mapping, answers={}, settings=dict(mapping.settings))
        by_rows.propose("parted_by", "", {}, Parting.NAMES)
        self._reader = SeatReader(table, by_rows)
        self._counters = list(filter(self._numbers_games, table.by_role[Role.PLAY_ID]))
        self._plays_in_pairs = False

    def plays(self) -> list[Play]:
        sittings = self._sittings(self._counters)
        proposed = self._likeliest_parting(sittings)
        how = self._mapping.propose(
            "parted_by", _("Where does a game end?"), worded(*Parting), proposed
        )
        plays = self._cut(sittings, how)
        self._ask_about_spaces(plays)
        if proposed is Parting.NAMES:
            self._ask_where_games_end(sittings)
        if len(plays) < len(self._lines):
            self._ask_about_counters(plays, how)
        place = {line: at for at, line in enumerate(self._lines)}
        return sorted(plays, key=lambda play: place[play[0]])

    def _ask_about_spaces(self, plays: list[Play]) -> None:
        """Ask whether spaces divide the names.

        Players
        Ann Bo Cy      one long name, or three
        """
        are_mostly_single = 2 * len(plays) > len(self._lines)
        if are_mostly_single and self._column.mostly(lambda cell: " " in cell):
            why = _("Is “{name}” one name, or several?", name=self._column.sample[0])
            self._mapping.ask("parted_by", why)

    def _ask_where_games_end(self, sittings: list[_Sitting]) -> None:
        """Ask where names and piles part the rows differently.

        Bo 6, Ann 5, Cy 3, Di 7, Bo 4, Cy 3      a row each: Di may end a game or begin one
        """
        if unclear := next(filter(self._is_unclear, sittings), None):
            why = _("{where}: it is not clear where one game ends and the next begins.")
            self._mapping.ask("parted_by", why.format(where=unclear[0].where))

    def _ask_about_counters(self, plays: list[Play], how: str) -> None:
        """Ask about a column that would part the rows otherwise, and no worse.

        Heat, Player
        1,    Ida      and Olaf and Uma
        2,    Piet     and Runa and Sven: two games of three, or one of six
        """
        groups = [play for play in plays if len(play) > 1]
        for column in self._table.by_role[Role.LEFT_OUT]:
            if not column.sample or column.key in self._mapping.answers:
                continue
            parts = _without_strays(self._cut(self._sittings([*self._counters, column]), how))
            differs = parts and set(map(tuple, parts)) != set(map(tuple, groups))
            if differs and self._fit_well_enough(parts, groups):
                why = _("Does “{name}” number the games?", name=column.name)
                self._mapping.ask(column.key, why)

    def _fit_well_enough(self, plays: list[Play], rivals: list[Play]) -> bool:
        share = self._share_that_fits(plays)
        return share >= _MOST_GAMES or share >= self._share_that_fits(rivals)

    def _share_that_fits(self, plays: list[Play]) -> float:
        return sum(map(self._fits, plays)) / len(plays)

    def _sittings(self, counters: list[Column]) -> list[_Sitting]:
        """Group the rows. A number may stand in a game's first row alone."""
        found: dict[object, _Sitting] = {}
        numbers = dict.fromkeys(counters, "")
        for line in self._lines:
            numbers = {column: line.cells[column.place] or last for column, last in numbers.items()}
            if cell_text.is_list(line.cells[self._column.place]):
                found[line] = [line]
            else:
                found.setdefault((line.game, line.played_at, *numbers.values()), []).append(line)
        return list(found.values())

    def _players(self, play: Play) -> frozenset[str]:
        return frozenset(self._names[line] for line in play)

    def _numbers_games(self, column: Column) -> bool:
        """Whether a column numbers the games, rather than the rows or the seats."""
        parts = self._sittings([column])
        return 2 * sum(len(self._players(part)) > 1 for part in parts) > len(parts)

    def _likeliest_parting(self, sittings: list[_Sitting]) -> Parting:
        if keeper.lists_others(self._column):
            return Parting.ROW
        if all(len(self._players(sitting)) < 2 for sitting in sittings):
            return Parting.ROW
        plays = self._cut(sittings, Parting.NAMES)
        sizes = Counter(len(play) for play in plays if mode_of(play[0].game, 4) == COOPERATIVE)
        self._plays_in_pairs = 2 * sizes[2] >= sizes.total() > sizes[4]
        if 2 * sum(play[0].follows_a_gap for play in plays) <= len(plays):
            return Parting.NAMES
        by_gaps = self._cut(sittings, Parting.EMPTY_ROWS)
        groups = _without_strays(by_gaps)
        has_more_games = len(groups) > sum(len(play) > 1 for play in plays)
        if has_more_games and all(map(self._fits, groups)):
            return Parting.EMPTY_ROWS
        return Parting.NAMES

    def _fits(self, play: Play) -> bool:
        game = play[0].game
        is_two_pairs = self._plays_in_pairs and len(play) > 2 and mode_of(game, 4) == COOPERATIVE
        return not is_two_pairs and could_be_a_game(game, self._reader.seats_or_none(play))

    def _is_unclear(self, sitting: _Sitting) -> bool:
        plays = self._cut([sitting], Parting.NAMES)
        all_fit = all(map(self._fits, plays))
        is_one_table = len(set(map(self._players, plays))) == 1
        if all_fit == is_one_table:
            return not all_fit
        return self._cut([sitting], Parting.PILES) != plays

    def _cut(self, sittings: list[_Sitting], how: str) -> list[Play]:
        if how in (Parting.ROW, Parting.SPACES):
            return [[line] for line in self._lines]
        plays = []
        for sitting in sittings:
            rows = self._in_turns(sitting) if how == Parting.TURNS else sitting
            starts = self._starts(rows, how)
            plays += [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
        return plays

    def _starts(self, rows: _Sitting, how: str) -> list[int]:
        """Where each game starts."""
        if how == Parting.EMPTY_ROWS:
            return [at for at, line in enumerate(rows) if at == 0 or line.follows_a_gap]
        if how == Parting.PILES and (starts := self._fewest_that_fit(rows)):
            return starts
        starts = [0]
        seated: set[str] = set()
        for at, line in enumerate(rows):
            name = self._names[line]
            if name and name in seated:
                starts.append(at)
                seated.clear()
            seated.add(name)
        return starts

    def _in_turns(self, rows: _Sitting) -> _Sitting:
        """Each player's first row, then each one's second."""
        times: Counter[str] = Counter()
        turn = {}
        for line in rows:
            times[self._names[line]] += 1
            turn[line] = times[self._names[line]]
        return sorted(rows, key=turn.__getitem__)

    def _fewest_that_fit(self, rows: _Sitting) -> list[int]:
        """Where each game starts. Of equal ways, the one whose games end soonest."""
        rest: dict[int, list[int]] = {len(rows): []}
        for start in reversed(range(len(rows))):
            for end in range(start + 2, min(start + limits.MOST_PLAYERS, len(rows)) + 1):
                if len(self._players(rows[start:end])) < end - start:
                    break
                is_fewer = end in rest and len(rest[end]) + 1 < len(rest.get(start, rows))
                if is_fewer and self._fits(rows[start:end]):
                    rest[start] = [start, *rest[end]]
        return rest.get(0, [])
