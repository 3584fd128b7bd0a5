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
from .seat_reader import DASH_KEY, SeatReader
from .setting_values import (
    NUMBERS,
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
    table: LogTable, mapping: LogMapping, games: list[GameRows], is_answered_today: bool
) -> None:
    """Propose whether the players' numbers are scores, places or marks, and ask if it is unclear.

    This applies to the players' own columns, and to a column with a vague heading like "Result".
    Numbers under "Score" are always scores.
    """
    score_columns = table.by_type[LogColumnType.SCORE]
    has_vague_heading = any(column.heading_has("result_or_score") for column in score_columns)
    if not (has_vague_heading or table.by_type[LogColumnType.ONE_PLAYER]):
        return
    reader = ResultReader(table, mapping)
    all_numbers: list[_GameNumbers] = []
    contests: list[_GameNumbers] = []
    winners_numbers: set[int] = set()
    for rows in games:
        numbers = reader.read_numbers(rows)
        if numbers:
            all_numbers.append(numbers)
        if mode_for_player_count(rows[0].game_name, len(numbers)) == COMPETITIVE:
            contests.append(numbers)
            winner_key = names.key(table.text(LogColumnType.WINNER, *rows))
            if winner_key in numbers:
                winners_numbers.add(numbers[winner_key])
    if not is_answered_today:
        _forget_impossible_places(mapping, contests)
    if not all_numbers:
        return
    proposal, is_clear = _guess_number_meaning(table, all_numbers, contests, winners_numbers)
    mapping.propose(NUMBERS, _("What do the numbers mean?"), as_options(*NumberMeaning), proposal)
    if not is_clear:
        mapping.ask(NUMBERS, _("Are the players' numbers places or scores?"))


def _forget_impossible_places(mapping: LogMapping, contests: list[_GameNumbers]) -> None:
    """Drop a remembered answer that the numbers are places, if no contest here looks like that.

    The answer must have been about another log with the same headings.
    """
    has_no_ranking = contests and not any(map(_is_ranking, contests))
    if has_no_ranking and mapping.answers.get(NUMBERS) == NumberMeaning.PLACES:
        del mapping.answers[NUMBERS]


def _guess_number_meaning(
    table: LogTable,
    all_numbers: list[_GameNumbers],
    contests: list[_GameNumbers],
    winners_numbers: set[int],
) -> tuple[NumberMeaning, bool]:
    """Return what the players' numbers seem to be, and whether that is clear enough not to ask.

    `winners_numbers` are the numbers of the contests' named winners, which are all 1 for places.
    """
    if all(set(numbers.values()) <= {0, 1} for numbers in all_numbers):
        return NumberMeaning.MARKS, True
    has_ordinals = any("1st" in column.sample for column in table.by_type[LogColumnType.ONE_PLAYER])
    are_all_rankings = len(all_numbers) > 1 and all(map(_is_ranking, all_numbers))
    if has_ordinals or are_all_rankings:
        return NumberMeaning.PLACES, True
    ranking_count = sum(map(_is_ranking, contests))
    are_mostly_rankings = ranking_count > 0 and ranking_count >= len(contests) / 2
    if are_mostly_rankings and (1 in winners_numbers or not winners_numbers):
        return NumberMeaning.PLACES, winners_numbers == {1}
    return NumberMeaning.SCORES, True


def _is_ranking(numbers: _GameNumbers) -> bool:
    """Whether a game's numbers could be places: 1, 2, 3, or with a tie 1, 1, 3 or 1, 1, 2."""
    in_order = sorted(numbers.values())
    return all(1 <= number <= position for position, number in enumerate(in_order, 1))


def propose_mark_meanings(table: LogTable, mapping: LogMapping, rows: list[LogRow]) -> None:
    """Add a setting for each mark, such as W or ✓, that stands in the players' own columns."""
    columns = table.by_type[LogColumnType.ONE_PLAYER]
    if not columns:
        return
    distinct_rows = {tuple(row.cells[column.index] for column in columns) for row in rows}
    texts = {text for row in distinct_rows for text in row}
    if "+" in texts and "-" in texts:
        # Beside a plus, a dash is a mark. This makes the reader return it, and it gets its label
        # below with the other marks.
        mapping.propose(DASH_KEY, "", {}, ValueMeaning.LOST)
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
    """Return what each mark in the players' columns seems to mean, or None if it is unknown."""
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
    """Whether a log's ticks say who came, rather than who won.

    They do if every row has several, and either another column gives the result or no mark is a
    loss.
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
    """Return what a mark means in this log, where it may say that a player was present or away."""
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
