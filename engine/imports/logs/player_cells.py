"""Guessing what the numbers and marks mean in a log that has a column for each player.

Ann, Bo, Cy
2,   1,  3      scores, so Cy won, or places, so Bo did
W,   L,  L      marks for who won
x,   x,         marks only for who came
"""

from ...players import names
from ...record.columns import mode_for_player_count
from ...rules.results import COMPETITIVE
from ...text.catalogue import _
from . import vocabulary
from .log_mapping import LogMapping
from .log_table import GameRows, LogRow, LogTable
from .result_reader import ResultReader
from .result_values import MAX_DISTINCT_VALUES, guess_meaning
from .seat_reader import DASH_SETTING, SeatReader
from .setting_values import (
    NUMBERS_SETTING,
    LogColumnType,
    NumberMeaning,
    ValueMeaning,
    as_options,
    value_key,
)

# Each player's number in one game, by the key of the name.
_GameNumbers = dict[str, int]
# The number and the mark in each player's cell of one row.
_PlayerCells = list[tuple[int | None, str]]


def propose_number_meaning(
    table: LogTable, mapping: LogMapping, games: list[GameRows], is_answered_in_this_import: bool
) -> None:
    """Guess whether the numbers beside a log's players are scores, places, or 1 and 0 for won.

    The guess goes into `mapping`, with a question if it is unclear. This applies to the players'
    own columns, and to one with a vague heading like "Result". Numbers under "Score" are always
    scores. An answer from an earlier import is dropped if it cannot fit, but not one from this
    import.
    """
    score_columns = table.by_type[LogColumnType.SCORE]
    has_vague_heading = any(column.heading_has("result_or_score") for column in score_columns)
    if not (has_vague_heading or table.by_type[LogColumnType.ONE_PLAYER]):
        return
    reader = ResultReader(table, mapping)
    all_games: list[_GameNumbers] = []
    competitive_games: list[_GameNumbers] = []
    numbers_of_winners: set[int] = set()
    for rows in games:
        numbers = reader.read_numbers(rows)
        if numbers:
            all_games.append(numbers)
        if mode_for_player_count(rows[0].game_name, len(numbers)) == COMPETITIVE:
            competitive_games.append(numbers)
            winner_key = names.key(table.text(LogColumnType.WINNER, *rows))
            if winner_key in numbers:
                numbers_of_winners.add(numbers[winner_key])
    if not is_answered_in_this_import:
        _forget_impossible_places(mapping, competitive_games)
    if not all_games:
        return
    proposal, is_clear = _guess_number_meaning(
        table, all_games, competitive_games, numbers_of_winners
    )
    label = _("What do the numbers mean?")
    mapping.propose(NUMBERS_SETTING, label, as_options(*NumberMeaning), proposal)
    if not is_clear:
        mapping.ask(NUMBERS_SETTING, _("Are the players' numbers places or scores?"))


def _forget_impossible_places(mapping: LogMapping, competitive_games: list[_GameNumbers]) -> None:
    """Drop an earlier import's answer that the numbers are finishing places, if they cannot be.

    `competitive_games` has each player's number in each such game. If none runs like 1, 2, 3, the
    answer must have been about another log with the same headings.
    """
    none_look_like_places = competitive_games and not any(map(_could_be_places, competitive_games))
    if none_look_like_places and mapping.answers.get(NUMBERS_SETTING) == NumberMeaning.PLACES:
        del mapping.answers[NUMBERS_SETTING]


def _guess_number_meaning(
    table: LogTable,
    all_games: list[_GameNumbers],
    competitive_games: list[_GameNumbers],
    numbers_of_winners: set[int],
) -> tuple[NumberMeaning, bool]:
    """Guess if a log's numbers are scores, finishing places, or 1 and 0 for won and lost.

    Return the guess, and whether it is sure enough not to ask the user. A game is given as its
    players' numbers: {"ann": 2, "bo": 1, "cy": 3}. `competitive_games` are those of `all_games` in
    which the players did not play as partners. `numbers_of_winners` are the numbers that their
    named winners have, which are all 1 if the numbers are places.
    """
    has_only_ones_and_zeros = all(set(numbers.values()) <= {0, 1} for numbers in all_games)
    if has_only_ones_and_zeros:
        return NumberMeaning.MARKS, True

    player_columns = table.by_type[LogColumnType.ONE_PLAYER]
    has_ordinals = any("1st" in column.sampled_cells for column in player_columns)
    all_look_like_places = len(all_games) > 1 and all(map(_could_be_places, all_games))
    if has_ordinals or all_look_like_places:
        return NumberMeaning.PLACES, True

    # Low scores can look like places by chance, so only the named winners make this guess sure.
    place_like_count = sum(map(_could_be_places, competitive_games))
    most_look_like_places = place_like_count > 0 and place_like_count >= len(competitive_games) / 2
    winners_rule_out_places = bool(numbers_of_winners) and 1 not in numbers_of_winners
    if most_look_like_places and not winners_rule_out_places:
        every_winner_has_one = numbers_of_winners == {1}
        return NumberMeaning.PLACES, every_winner_has_one
    return NumberMeaning.SCORES, True


def _could_be_places(numbers: _GameNumbers) -> bool:
    """Whether a game's numbers could be places: 1, 2, 3, or with a tie 1, 1, 3 or 1, 1, 2.

    If most of a log's games pass, its numbers are guessed to be finishing places, not scores.
    """
    in_order = sorted(numbers.values())
    return all(1 <= number <= position for position, number in enumerate(in_order, 1))


def propose_mark_meanings(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Guess what each mark under a player's name, such as W or ✓, means: won, lost or absent.

    Each guess goes into `mapping`, where the user can change it.
    """
    columns = table.by_type[LogColumnType.ONE_PLAYER]
    if not columns:
        return
    distinct_rows = {tuple(row.cells[column.index] for column in columns) for row in rows}
    texts = {text for row in distinct_rows for text in row}
    if "+" in texts and "-" in texts:
        # Beside a plus, a dash is a mark. This makes the reader return it, and it gets its label
        # below with the other marks.
        mapping.propose(DASH_SETTING, label="", options={}, proposal=ValueMeaning.LOST)
    reader = SeatReader(table, mapping)
    parsed_rows = [[reader.split_number_and_mark(text) for text in row] for row in distinct_rows]
    for mark, meaning in _guess_mark_meanings(table, parsed_rows).items():
        key = value_key(LogColumnType.ONE_PLAYER, mark)
        label = _("“{value}” under a player's name", value=mark[:60])
        mapping.propose(key, label, as_options(*ValueMeaning), meaning or ValueMeaning.UNKNOWN)
        if meaning is None:
            mapping.settings[key].warn_of_no_result()


def _guess_mark_meanings(
    table: LogTable, rows: list[_PlayerCells]
) -> dict[str, ValueMeaning | None]:
    """Return what each mark under the players' names, such as W or ✓, seems to mean, or None.

    Each of `rows` has a (number, mark) for each player's cell.
    """
    cells = {cell for row in rows for cell in row}
    marks = {mark for _number, mark in cells if mark}
    marks_and_blank = marks | {""}
    usual_meanings = {
        mark: guess_meaning(mark, marks_and_blank) for mark in sorted(marks)[:MAX_DISTINCT_VALUES]
    }
    has_scores = any(number is not None for number, _mark in cells)
    show_attendance = not has_scores and _do_marks_show_attendance(table, rows, usual_meanings)
    return {
        mark: _adjust_mark_meaning(mark, usual_meaning, has_scores, show_attendance)
        for mark, usual_meaning in usual_meanings.items()
    }


def _do_marks_show_attendance(
    table: LogTable, rows: list[_PlayerCells], usual_meanings: dict[str, ValueMeaning | None]
) -> bool:
    """Whether a log's ticks say who came, rather than who won. If so, they give nobody a win.

    They do if every row has several, and either another column gives the result or no mark is a
    loss.

    Each of `rows` has a (number, mark) for each player's cell. `usual_meanings` says what each
    mark, such as "✓", means by itself.
    """
    tick_counts = [
        sum(usual_meanings.get(mark) is ValueMeaning.WON for _number, mark in row) for row in rows
    ]
    if min(tick_counts, default=0) < 2:
        return False
    has_result_column = bool(table.find_columns(LogColumnType.WINNER, LogColumnType.RESULT))
    return has_result_column or ValueMeaning.LOST not in usual_meanings.values()


def _adjust_mark_meaning(
    mark: str, usual_meaning: ValueMeaning | None, has_scores: bool, show_attendance: bool
) -> ValueMeaning | None:
    """Return what a mark under a player's name, such as X, means in this log, or None if unknown.

    Beside other players' scores, an X means that the player was away. If the log's marks
    `show_attendance`, a cross means that too, and a tick says nothing of who won.
    """
    if vocabulary.is_in_group(mark, "absent"):
        return ValueMeaning.ABSENT
    if has_scores and vocabulary.is_in_group(mark, "ambiguous_crosses"):
        return ValueMeaning.ABSENT
    if not usual_meaning:
        return ValueMeaning.UNKNOWN if vocabulary.is_in_group(mark, "unknown") else None
    # A tick or a cross may show attendance, but a word such as "won" cannot.
    if show_attendance and not vocabulary.parse_result_phrase(mark):
        return ValueMeaning.ABSENT if usual_meaning is ValueMeaning.LOST else ValueMeaning.UNKNOWN
    return usual_meaning
