"""Which rows make one game, where the players' column holds one name a row."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ...players import names
from ...record.columns import mode_of
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from .. import limits
from . import cell_text, checks, words
from .mapping import LogMapping, Parting, Role, worded
from .reader import GameReader
from .table import Column, Line, Table

Plays = list[list[Line]]


class Parter:
    def __init__(self, table: Table, mapping: LogMapping, lines: list[Line]) -> None:
        self._table, self._mapping, self._lines = table, mapping, lines
        self._names = {line: names.key(table.text(Role.PLAYERS, line)) for line in lines}
        probe = replace(mapping, answers={}, settings=dict(mapping.settings))
        probe.propose("parted_by", "", {}, Parting.NAMES)
        self._reader, self._plays_in_pairs = GameReader(table, probe), False

    def plays(self) -> Plays:
        table, mapping, lines = self._table, self._mapping, self._lines
        seats = table.by_role[Role.PLAYERS]
        if len(seats) != 1 or any(len(cell_text.people(cell)) > 1 for cell in seats[0].sample):
            return self._cut([lines], Parting.ROW)
        counters = list(filter(self._numbers_games, table.by_role[Role.PLAY_ID]))
        sittings = self._sittings(counters)
        proposed = Parting.ROW if words.has(seats[0].heading, "companions") else self._way(sittings)
        how = mapping.propose("parted_by", _("Where a game ends"), worded(*Parting), proposed)
        plays = self._cut(sittings, how)
        if seats[0].mostly(lambda cell: " " in cell) and 2 * len(plays) > len(lines):
            mapping.ask("parted_by", _("“{name}” may be several names.", name=seats[0].sample[0]))
        if proposed is Parting.NAMES and (rows := next(filter(self._is_unclear, sittings), None)):
            why = _("{where}: it is not clear where one game ends and the next begins.")
            mapping.ask("parted_by", why.format(where=rows[0].where))
        for column in table.by_role[Role.LEFT_OUT] if len(plays) < len(lines) else ():
            parts = self._cut(self._sittings([*counters, column]), how)
            if min(map(len, parts)) > 1 and {*map(tuple, parts)} != {*map(tuple, plays)}:
                mapping.ask(column.key, _("“{name}” may number the games.", name=column.name))
        place = {line: at for at, line in enumerate(lines)}
        return sorted(plays, key=lambda play: place[play[0]])

    def _sittings(self, counters: list[Column]) -> Plays:
        """Rows of one game, time and number. The number may stand in a game's first row alone."""
        found: dict[object, list[Line]] = {}
        numbers = dict.fromkeys(counters, "")
        for line in self._lines:
            numbers = {column: line.cells[column.place] or last for column, last in numbers.items()}
            found.setdefault((line.game, line.played_at, *numbers.values()), []).append(line)
        return list(found.values())

    def _table_of(self, play: list[Line]) -> frozenset[str]:
        return frozenset(self._names[line] for line in play)

    def _numbers_games(self, column: Column) -> bool:
        """Rather than rows or seats."""
        parts = self._sittings([column])
        return 2 * sum(len(self._table_of(part)) > 1 for part in parts) > len(parts)

    def _way(self, sittings: Plays) -> Parting:
        if all(len(self._table_of(sitting)) < 2 for sitting in sittings):
            return Parting.ROW
        plays, by_gaps = self._cut(sittings, Parting.NAMES), self._cut(sittings, Parting.EMPTY_ROWS)
        sizes = Counter(len(play) for play in plays if mode_of(play[0].game, 4) == COOPERATIVE)
        self._plays_in_pairs = 2 * sizes[2] >= sizes.total() > sizes[4]
        most_have_one = 2 * sum(play[0].follows_a_gap for play in plays) > len(plays)
        is_by_gaps = most_have_one and len(by_gaps) > len(plays) and all(map(self._fits, by_gaps))
        return Parting.EMPTY_ROWS if is_by_gaps else Parting.NAMES

    def _fits(self, play: list[Line]) -> bool:
        game, seats = play[0].game, self._reader.seats_or_none(play)
        is_two_pairs = self._plays_in_pairs and len(play) > 2 and mode_of(game, 4) == COOPERATIVE
        return checks.fits(game, seats) and not is_two_pairs

    def _is_unclear(self, sitting: list[Line]) -> bool:
        plays = self._cut([sitting], Parting.NAMES)
        all_fit, is_one_table = all(map(self._fits, plays)), len({*map(self._table_of, plays)}) == 1
        if all_fit and is_one_table:
            return False
        return not (all_fit or is_one_table) or self._cut([sitting], Parting.PILES) != plays

    def _cut(self, sittings: Plays, how: str) -> Plays:
        if how in (Parting.ROW, Parting.SPACES):
            return [[line] for line in self._lines]
        plays = []
        for rows in map(self._in_turns, sittings) if how == Parting.TURNS else sittings:
            starts, seated = [], set[str]()
            for at, line in enumerate(rows):
                is_again = self._names[line] and self._names[line] in seated
                if not at or (line.follows_a_gap if how == Parting.EMPTY_ROWS else is_again):
                    starts.append(at)
                    seated.clear()
                seated.add(self._names[line])
            starts = (how == Parting.PILES and self._fewest_that_fit(rows)) or starts
            plays += [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
        return plays

    def _in_turns(self, rows: list[Line]) -> list[Line]:
        """Each player's first row, then each one's second."""
        times, turn = Counter[str](), {}
        for line in rows:
            times[self._names[line]] += 1
            turn[line] = times[self._names[line]]
        return sorted(rows, key=turn.__getitem__)

    def _fewest_that_fit(self, rows: list[Line]) -> list[int]:
        """Where each game starts. Of equal ways, the one whose games end soonest."""
        rest: dict[int, list[int]] = {len(rows): []}
        for start in reversed(range(len(rows))):
            for end in range(start + 2, min(start + limits.MOST_PLAYERS, len(rows)) + 1):
                if len(self._table_of(rows[start:end])) < end - start:
                    break
                is_fewer = end in rest and len(rest[end]) + 1 < len(rest.get(start, rows))
                if is_fewer and self._fits(rows[start:end]):
                    rest[start] = [start, *rest[end]]
        return rest.get(0, [])
