"""The keys of a log's settings, and the values that each can have.

`history.import_file` takes these strings, and the record stores them, so none may ever change.
"""

from enum import StrEnum
from typing import Self

from ...text.catalogue import N_, _

# "column:Who" gives the LogColumnType of the column called Who.
COLUMN_PREFIX = "column:"
# "sheet:Nights" gives the Handling of a workbook's sheet called Nights.
SHEET_PREFIX = "sheet:"
# The name of the column with the dates, if none was found.
DATE_COLUMN_SETTING = "date"
# The stored name of the game, if the log has no column for it.
GAME_SETTING = "game"
# A Handling of the rows that have no date or no game.
EMPTY_CELLS_SETTING = "empty_cells"
# A Grouping.
GROUPING_SETTING = "parted_by"
# A NumberMeaning.
NUMBERS_SETTING = "numbers"
# The ValueMeaning of not being named, where only one of two players is named as the winner.
OTHER_OF_TWO_SETTING = "other_of_two"
# An AfterMidnight.
AFTER_MIDNIGHT_SETTING = "small_hours"
# The name of the player who writes the log and is not listed in it, or EVERYONE_IS_LISTED.
AUTHOR_SETTING = "log_keeper"
EVERYONE_IS_LISTED = "everyone_is_listed"
# An Acceptance.
SANITY_CHECK_SETTING = "outcome"
# The value "seat:Home" means whoever is in the column called Home, as a winner "H" may.
SEAT_PREFIX = "seat:"


class SettingValue(StrEnum):
    """A value of a setting: the string that is stored, with the English label that is shown."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        """Make a member from its two-part definition, such as `WON = "won", "A win"`."""
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member


class LogColumnType(SettingValue):
    """What a column of a log holds."""

    LEFT_OUT = "left_out", N_("Left out")
    # The heading is a player's name, and the cells are that player's scores, places or marks.
    ONE_PLAYER = "one_player", N_("A player of this name")
    # The cells are names: one each, or a list.
    PLAYERS = "players", N_("Who played")
    WINNER = "winner", N_("Who won")
    LOSER = "loser", N_("Who lost")
    RESULT = "result", N_("Won or lost")
    SCORE = "score", N_("The score")
    PLACE = "place", N_("Finishing place")
    PLAY_ID = "play_id", N_("The game's number in the log")
    DATE = "date", N_("The date")
    TIME = "time", N_("The time of day")
    YEAR = "year", N_("The year")
    MONTH = "month", N_("The month")
    GAME = "game", N_("Which game")
    BGG_ID = "bgg_id", N_("The game's BoardGameGeek id")
    HEAD_COUNT = "head_count", N_("How many played")
    QUANTITY = "times", N_("How many games")
    COOPERATIVE = "cooperative", N_("Cooperative or not")
    UNFINISHED = "unfinished", N_("Unfinished or not")
    MINUTES = "minutes", N_("How long it took")
    MISSION = "mission", N_("The mission")
    NOTE = "note", N_("A note")


# Together these say which game a row is about, and on which day.
GAME_AND_DATE_TYPES = (
    LogColumnType.DATE,
    LogColumnType.MONTH,
    LogColumnType.YEAR,
    LogColumnType.GAME,
    LogColumnType.BGG_ID,
)
# The cells of these name players, or say in words how the game ended.
RESULT_TYPES = (LogColumnType.RESULT, LogColumnType.WINNER, LogColumnType.LOSER)
# A log may have one of these for each seat, as "Score 2" stands beside "Player 2".
PER_SEAT_TYPES = (LogColumnType.SCORE, LogColumnType.RESULT, LogColumnType.PLACE)


class Grouping(SettingValue):
    """Which rows make one game, in a log whose only column of players holds one name a row."""

    ROW = "row", N_("Each row is a game")
    SPACES = "spaces", N_("Each row is a game, with spaces between the names")
    NAMES = "names", N_("A new game begins when a name repeats")
    SCORES = "piles", N_("A game ends where its results add up")
    EMPTY_ROWS = "empty_rows", N_("An empty row ends a game")
    SORTED_BY_PLAYER = "turns", N_("The rows are sorted by player")


class NumberMeaning(SettingValue):
    """What the players' numbers in a log are."""

    SCORES = "scores", N_("Scores")
    PLACES = "places", N_("Places, with 1 for the winner")
    MARKS = "marks", N_("Marks for yes and no")


class ValueMeaning(SettingValue):
    """What a word or a sign in a cell, such as "yes" or ✓, says about a result."""

    WON = "won", N_("A win")
    LOST = "lost", N_("A loss")
    UNKNOWN = "unknown", N_("It is not a result")
    UNFINISHED = "unfinished", N_("Unfinished, so skip it")
    ABSENT = "absent", N_("Did not play")


class Handling(SettingValue):
    """What to do with a sheet, or with a row that has no date or no game."""

    READ = "read", N_("Read")
    SKIP = "skip", N_("Left out")
    AS_ABOVE = "as_above", N_("Same as the row above")


class AfterMidnight(SettingValue):
    """When a game listed as "3 May 00:20" was played: on 3 May, or on 4 May."""

    AS_WRITTEN = "as_written", N_("Early on the date in its row")
    NEXT_DAY = "next_day", N_("In the night after that date")


class Acceptance(SettingValue):
    """Whether the user accepts a reading of the log that failed the sanity check."""

    DOUBTED = "doubted", N_("I am not sure")
    ACCEPTED = "accepted", N_("Yes, it is right")


def value_key(column_type: LogColumnType, value: str) -> str:
    """Return the key, such as "result:yes", for what a value means in a type of a log's column.

    Our guess and the user's answer are stored under it.
    """
    return f"{column_type}:{value}"


def as_options(*values: SettingValue) -> dict[str, str]:
    """Return the options of a drop-down list: each value's stored string, and translated label."""
    return {value.value: _(value.label) for value in values}
