"""Working out which rows make one game, in a log that has a row for each player.

Rows with the same game, time and game number form a *block*. A block may still hold several games,
if the log gives only the day, and the `Grouping` setting says where to split it:

    Date,  Player, Score
    3 May, Ann,    4
    3 May, Bo,     7
    3 May, Cy,     3
    3 May, Ann,    5      Ann is here again, so by default a new game begins
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ...players import names
from ...record.columns import mode_for_player_count
from ...rules.results import COOPERATIVE
from ...text.catalogue import _
from .. import limits
from . import cell_text, log_author
from .log_mapping import LogMapping
from .log_table import GameRows, LogColumn, LogRow, LogTable
from .seat_reader import SeatReader, could_be_a_game
from .setting_values import GROUPING_SETTING, Grouping, LogColumnType, as_options

_Block = list[LogRow]
# A grouping is plausible if this share of its games is. The rest may have been miscounted.
_PLAUSIBLE_SHARE = 0.75


def group_rows(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> list[GameRows]:
    """Return the rows of each game, in the file's order. In most logs each row is a game."""
    player_columns = table.by_type[LogColumnType.PLAYERS]
    if len(player_columns) != 1 or _holds_lists_of_names(player_columns[0]):
        return [[row] for row in rows]
    return _RowGrouper(table, mapping, rows).group()


def _holds_lists_of_names(column: LogColumn) -> bool:
    """Whether a column's cells are lists such as "Ann & Bo", so that each row is a whole game.

    More than a fifth must be. Fewer are exceptions in a log with a row for each player.
    """
    list_count = sum(map(cell_text.has_several_names, column.sampled_cells))
    return list_count > len(column.sampled_cells) / 5


def _drop_stray_rows(games: list[GameRows]) -> list[GameRows]:
    """Return the games of a trial grouping of a log's rows, less those with a single row.

    Each row is one player, so a single row is no game. A few are tolerated as slips. With more, the
    grouping is wrong, and [] tells the caller to pass over it.
    """
    full_games = [rows for rows in games if len(rows) > 1]
    stray_count = len(games) - len(full_games)
    return full_games if stray_count <= len(full_games) / 2 else []


class _RowGrouper:
    """Groups the rows of a log whose only column of players holds one name a row."""

    def __init__(self, table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
        """Prepare to try ways to group these rows into games. The choice goes into `mapping`."""
        self._table = table
        self._mapping = mapping
        self._rows = rows
        self._player_column = table.by_type[LogColumnType.PLAYERS][0]
        self._name_keys = {row: names.key(table.text(LogColumnType.PLAYERS, row)) for row in rows}
        # Groupings are tried out with a reader that takes each row for one player.
        trial_mapping = replace(mapping, answers={}, settings=dict(mapping.settings))
        trial_mapping.propose(GROUPING_SETTING, label="", options={}, proposal=Grouping.NAMES)
        self._reader = SeatReader(table, trial_mapping)
        self._game_number_columns = [
            column
            for column in table.by_type[LogColumnType.PLAY_ID]
            if self._holds_game_numbers(column)
        ]
        # Whether the log's cooperative games mostly have two players. `_guess_grouping` sets it.
        self._usually_plays_in_pairs = False

    def group(self) -> list[GameRows]:
        """Return each game's rows, in order, in a log that may have a row for each player.

        Where one game ends is our guess, unless the user has said. If it is unclear, the user is
        asked.
        """
        blocks = self._make_blocks(self._game_number_columns)
        proposal = self._guess_grouping(blocks)
        label = _("Where does a game end?")
        grouping = self._mapping.propose(GROUPING_SETTING, label, as_options(*Grouping), proposal)
        games = self._split_blocks(blocks, grouping)
        self._ask_about_spaces(games)
        if proposal is Grouping.NAMES:
            self._ask_where_games_end(blocks)
        if len(games) < len(self._rows):
            self._ask_about_game_numbers(games, grouping)
        positions = {row: position for position, row in enumerate(self._rows)}
        return sorted(games, key=lambda rows: positions[rows[0]])

    def _make_blocks(self, game_number_columns: list[LogColumn]) -> list[_Block]:
        """Group the rows that have the same game, time and numbers in these columns into blocks.

        A block may still hold several games, if the log gives only the day. An empty number repeats
        the one above. A row that lists several players is its own block.
        """
        blocks: dict[object, _Block] = {}
        numbers = dict.fromkeys(game_number_columns, "")
        for row in self._rows:
            for column in game_number_columns:
                numbers[column] = row.cells[column.index] or numbers[column]
            if cell_text.has_several_names(row.cells[self._player_column.index]):
                blocks[row] = [row]
            else:
                key = (row.game_name, row.played_at, *numbers.values())
                blocks.setdefault(key, []).append(row)
        return list(blocks.values())

    def _players_in(self, rows: list[LogRow]) -> frozenset[str]:
        """Return the different players in these rows, as normalised names."""
        return frozenset(self._name_keys[row] for row in rows)

    def _holds_game_numbers(self, column: LogColumn) -> bool:
        """Whether a column such as "#" numbers the games: most numbers have several players.

        If so, rows with different numbers are kept in different games. A column that only numbers
        the rows or the seats is no help with that.
        """
        blocks = self._make_blocks([column])
        shared_count = sum(len(self._players_in(block)) > 1 for block in blocks)
        return shared_count > len(blocks) / 2

    def _guess_grouping(self, blocks: list[_Block]) -> Grouping:
        """Guess where games end in a log: after each row, where a name repeats, or at an empty row.

        Each of `blocks` is the rows with one game and time, which may be several games' players.
        """
        if log_author.omits_author(self._player_column):
            return Grouping.ROW
        if all(len(self._players_in(block)) < 2 for block in blocks):
            return Grouping.ROW
        games_by_names = self._split_blocks(blocks, Grouping.NAMES)
        self._usually_plays_in_pairs = _are_mostly_pairs(games_by_names)
        after_a_gap_count = sum(rows[0].follows_a_gap for rows in games_by_names)
        if after_a_gap_count <= len(games_by_names) / 2:
            return Grouping.NAMES
        games_by_gaps = _drop_stray_rows(self._split_blocks(blocks, Grouping.EMPTY_ROWS))
        gaps_find_more = len(games_by_gaps) > sum(len(rows) > 1 for rows in games_by_names)
        if gaps_find_more and all(map(self._is_plausible, games_by_gaps)):
            return Grouping.EMPTY_ROWS
        return Grouping.NAMES

    def _is_plausible(self, rows: GameRows) -> bool:
        """Whether these rows, one for each player, could be one whole game.

        Ways to split a log into games are judged by this. The scores must fit the rules. And if the
        log's cooperative games mostly have two players, more than two rows are taken for several
        games.
        """
        game_name = rows[0].game_name
        is_several_pairs = (
            self._usually_plays_in_pairs and len(rows) > 2 and _is_cooperative_for_four(game_name)
        )
        if is_several_pairs:
            return False
        return could_be_a_game(game_name, self._reader.seats_or_empty(rows))

    def _plausible_share(self, games: list[GameRows]) -> float:
        """Return the share of these games, from 0 to 1, that could each be one whole game.

        It rates one way to group a log's rows into games, to compare it with another.
        """
        return sum(map(self._is_plausible, games)) / len(games)

    def _ask_about_spaces(self, games: list[GameRows]) -> None:
        """Ask whether "Ann Bo Cy" is one name or three, if most games would have a single row."""
        are_mostly_single_rows = len(games) > len(self._rows) / 2
        if are_mostly_single_rows and self._player_column.most_cells(lambda cell: " " in cell):
            question = _(
                "Is “{name}” one name, or several?", name=self._player_column.sampled_cells[0]
            )
            self._mapping.ask(GROUPING_SETTING, question)

    def _ask_where_games_end(self, blocks: list[_Block]) -> None:
        """Ask the user where games end, if starting a new one where a name repeats may be wrong.

        In the rows Bo 6, Ann 5, Cy 3, Di 7, Bo 4, Cy 3, Di may end one game or begin the next.
        """
        for block in blocks:
            if self._has_unclear_games(block):
                question = _("{where}: it is not clear where one game ends and the next begins.")
                self._mapping.ask(GROUPING_SETTING, question.format(where=block[0].where))
                return

    def _has_unclear_games(self, block: _Block) -> bool:
        """Whether to ask the user where games end, among a log's rows of one day or time.

        Our guess is that a new game starts where a name repeats. Two signs speak for it: the games
        that it gives are all plausible, and all have the same players. With only one of the signs,
        the guess is trusted if splitting by the scores gives the same games.
        """
        games = self._split_blocks([block], Grouping.NAMES)
        are_all_plausible = all(map(self._is_plausible, games))
        have_same_players = len(set(map(self._players_in, games))) == 1
        if are_all_plausible and have_same_players:
            return False
        if not are_all_plausible and not have_same_players:
            return True
        return self._split_blocks([block], Grouping.SCORES) != games

    def _ask_about_game_numbers(self, games: list[GameRows], grouping: str) -> None:
        """Ask about a left-out column that would group the rows differently, and plausibly.

        If Ida, Olaf and Uma have 1 under "Heat", and three others have 2, that may be two games of
        three rather than one of six.
        """
        current_games = [rows for rows in games if len(rows) > 1]
        for column in self._table.by_type[LogColumnType.LEFT_OUT]:
            if not column.sampled_cells or column.setting_key in self._mapping.answers:
                continue
            blocks = self._make_blocks([*self._game_number_columns, column])
            other_games = _drop_stray_rows(self._split_blocks(blocks, grouping))
            if not other_games or set(map(tuple, other_games)) == set(map(tuple, current_games)):
                continue
            share = self._plausible_share(other_games)
            if share >= _PLAUSIBLE_SHARE or share >= self._plausible_share(current_games):
                question = _("Does “{name}” number the games?", name=column.name)
                self._mapping.ask(column.setting_key, question)

    def _split_blocks(self, blocks: list[_Block], grouping: str) -> list[GameRows]:
        """Split blocks of rows, each with one game and time, into the rows of single games.

        `grouping` is a `Grouping` value, which says where a game ends: at an empty row, for
        example.
        """
        if grouping in (Grouping.ROW, Grouping.SPACES):
            return [[row] for row in self._rows]
        games = []
        for block in blocks:
            rows = self._interleave(block) if grouping == Grouping.SORTED_BY_PLAYER else block
            boundaries = [*self._find_game_starts(rows, grouping), len(rows)]
            games += [rows[start:end] for start, end in pairwise(boundaries)]
        return games

    def _interleave(self, block: _Block) -> _Block:
        """Reorder rows that are sorted by player: Ann, Ann, Bo, Bo becomes Ann, Bo, Ann, Bo."""
        times_seen: Counter[str] = Counter()
        game_numbers = {}
        for row in block:
            times_seen[self._name_keys[row]] += 1
            game_numbers[row] = times_seen[self._name_keys[row]]
        return sorted(block, key=lambda row: game_numbers[row])

    def _find_game_starts(self, block: _Block, grouping: str) -> list[int]:
        """Return the index of each game's first row, among rows that each hold one player.

        `grouping` says where a game ends: at an empty row, where its scores add up, or where a name
        repeats. The last is also the fallback if no split makes the scores add up.
        """
        if grouping == Grouping.EMPTY_ROWS:
            return [index for index, row in enumerate(block) if index == 0 or row.follows_a_gap]
        if grouping == Grouping.SCORES:
            return self._find_starts_by_scores(block) or self._find_starts_by_names(block)
        return self._find_starts_by_names(block)

    def _find_starts_by_names(self, block: _Block) -> list[int]:
        """Return where each game starts, if a new one starts whenever a player comes up again."""
        starts = [0]
        seated: set[str] = set()
        for index, row in enumerate(block):
            name_key = self._name_keys[row]
            if name_key and name_key in seated:
                starts.append(index)
                seated.clear()
            seated.add(name_key)
        return starts

    def _find_starts_by_scores(self, block: _Block) -> list[int]:
        """Split rows of one player each into the fewest games whose scores fit the rules.

        Return the index of each game's first row, or [] if there is no such split. Of equally short
        splits, the one whose games end soonest is chosen. This is dynamic programming, from the
        last row backwards.
        """
        # For each index from which the rest of the block can be split, the best split's starts.
        best_from: dict[int, list[int]] = {len(block): []}
        for start in reversed(range(len(block))):
            last_end = min(start + limits.MAX_PLAYERS, len(block))
            for end in range(start + 2, last_end + 1):
                rows = block[start:end]
                has_repeated_player = len(self._players_in(rows)) < len(rows)
                if has_repeated_player:
                    break
                if end not in best_from:
                    continue
                game_count = 1 + len(best_from[end])
                is_better = start not in best_from or game_count < len(best_from[start])
                if is_better and self._is_plausible(rows):
                    best_from[start] = [start, *best_from[end]]
        return best_from.get(0, [])


def _is_cooperative_for_four(game_name: str) -> bool:
    """Whether four people play this game as partners, with one result, as they do Duet.

    If so, the scores cannot show whether a log's four rows are one game or two games of two. The
    import then goes by whether the log's other games mostly have two players.
    """
    return mode_for_player_count(game_name, 4) == COOPERATIVE


def _are_mostly_pairs(games: list[GameRows]) -> bool:
    """Whether at least half of the games that four could play as partners have just two players.

    If so, four rows of such a game are likelier two games of two than one of four.
    """
    sizes = [len(rows) for rows in games if _is_cooperative_for_four(rows[0].game_name)]
    return bool(sizes) and sizes.count(2) >= len(sizes) / 2
