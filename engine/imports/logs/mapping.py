"""How a log is read, as plain data: settings that we propose and that the user can change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from ...players import names
from ...text.catalogue import N_, _


class Term(StrEnum):
    """The values are those that `import_file` takes, and that the record remembers."""

    wording: str

    def __new__(cls, value: str, wording: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_ = value
        term.wording = wording
        return term


class Role(Term):
    LEFT_OUT = "left_out", N_("Left out")
    ONE_PLAYER = "one_player", N_("A player of this name")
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
    TIMES = "times", N_("How many games")
    COOPERATIVE = "cooperative", N_("Cooperative or not")
    UNFINISHED = "unfinished", N_("Unfinished or not")
    MINUTES = "minutes", N_("How long it took")
    MISSION = "mission", N_("The mission")
    NOTE = "note", N_("A note")


class Parting(Term):
    ROW = "row", N_("Each row is a game")
    SPACES = "spaces", N_("Each row is a game, with spaces between the names")
    NAMES = "names", N_("A new game begins when a name repeats")
    PILES = "piles", N_("A game ends where its results add up")
    EMPTY_ROWS = "empty_rows", N_("An empty row ends a game")
    TURNS = "turns", N_("The rows are sorted by player")


class Numbers(Term):
    SCORES = "scores", N_("Scores")
    PLACES = "places", N_("Places, with 1 for the winner")
    MARKS = "marks", N_("Marks for yes and no")


class Meaning(Term):
    WON = "won", N_("A win")
    LOST = "lost", N_("A loss")
    UNKNOWN = "unknown", N_("It is not a result")
    UNFINISHED = "unfinished", N_("Unfinished, so skip it")
    ABSENT = "absent", N_("Did not play")


class Use(Term):
    READ = "read", N_("Read")
    SKIP = "skip", N_("Left out")
    AS_ABOVE = "as_above", N_("Same as the row above")


class SmallHours(Term):
    AS_WRITTEN = "as_written", N_("Early on the date in its row")
    NEXT_DAY = "next_day", N_("In the night after that date")


class Acceptance(Term):
    DOUBTED = "doubted", N_("I am not sure")
    ACCEPTED = "accepted", N_("Yes, it is right")


KEEPER = "log_keeper"
OUTCOME = "outcome"
# The answer to KEEPER that is no name.
EVERYONE_IS_LISTED = "everyone_is_listed"
# With a column's name after it, this is the meaning of a value such as H for Home.
SEAT = "seat:"
MEANINGS = frozenset(Meaning)


def worded(*terms: Term) -> dict[str, str]:
    return {term.value: _(term.wording) for term in terms}


@dataclass
class Setting:
    subject: str
    # Each value that it can have, in words.
    options: dict[str, str]
    value: str
    is_answered: bool
    # Why the import waits for an answer.
    question: str = ""
    # What follows from leaving it, if it is unclear but no reason to wait.
    warning: str = ""
    # Whether the user's answer has settled a question.
    is_confirmed: bool = False

    @property
    def is_open(self) -> bool:
        return bool(self.question) or (bool(self.warning) and not self.is_answered)

    @property
    def in_words(self) -> str:
        """Its subject and its value. A subject that is a question needs no colon."""
        colon = "" if self.subject.endswith("?") else ":"
        return f"{self.subject}{colon} {self.options.get(self.value)}"

    def warn_of_no_result(self) -> None:
        self.warning = _("{value} is unclear, so it gives no result.", value=self.subject)


@dataclass(frozen=True)
class FailedRow:
    where: str
    cells: list[str]
    # What is wrong with its game. Only a game's first row has this.
    fault: str


@dataclass
class LogMapping:
    # A digest of the log's headings, its sheets' names, and its first rows under the headings.
    headings: str
    sheet: str
    first_rows: list[list[str]]
    # The user's, and those remembered for these headings.
    answers: dict[str, str]
    # As `Choices.players`.
    known_names: Mapping[str, Collection[str]]
    settings: dict[str, Setting] = field(default_factory=dict)
    # With the question about the outcome: some rows that failed, and the columns to look at.
    failed_rows: list[FailedRow] = field(default_factory=list)
    suspect_columns: list[str] = field(default_factory=list)

    def seats_called(self, name: str, seated: Collection[str]) -> list[str]:
        """Which of the `seated` a name may mean: itself, or else another name of its player."""
        if names.key(name) in seated:
            return [names.key(name)]
        return [other for other in self.known_names.get(names.key(name), ()) if other in seated]

    def propose(self, key: str, subject: str, options: dict[str, str], value: str) -> str:
        """Add a setting, and return its value: the user's answer, or else the one proposed."""
        is_answered = self.answers.get(key) in options
        value = self.answers[key] if is_answered else value
        self.settings[key] = Setting(subject, options, value, is_answered)
        return value

    def ask(self, key: str, why: str) -> None:
        """Make the import wait for this setting, unless the user has given it."""
        setting = self.settings[key]
        if setting.is_answered:
            setting.is_confirmed = True
        elif not setting.question:
            setting.question = why

    @property
    def has_questions(self) -> bool:
        return any(setting.question for setting in self.settings.values())

    def value(self, key: str) -> str:
        return self.settings[key].value if key in self.settings else ""

    def lines(self) -> list[str]:
        title = [_("Sheet “{sheet}”", sheet=self.sheet)] if self.sheet else []
        return title + [setting.in_words for setting in self.settings.values()]
