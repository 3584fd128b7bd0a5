"""How one log is read, as plain data: settings that we propose and that the user can change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ...players import names
from ...text.catalogue import _
from .setting_values import GROUPING_SETTING, Grouping


@dataclass
class LogSetting:
    """One decision about how a log is read. The preview shows it as a drop-down list."""

    # What is being decided, such as "Column “Who”" or "Where does a game end?".
    label: str
    # Each value that the setting can have, with its label.
    options: dict[str, str]
    value: str
    # Whether the value is the user's answer, rather than our proposal.
    is_answered: bool
    # If the import must wait for an answer, the question to ask.
    question: str = ""
    # If the value is unclear but no reason to wait, what follows from leaving it.
    warning: str = ""
    # Whether the setting would have had a question, had the user not answered it.
    is_confirmed: bool = False

    @property
    def is_unresolved(self) -> bool:
        """Whether the user should still look at this guess about how to read a log.

        It has a question, which holds up the import, or a warning that is not yet answered.
        """
        return bool(self.question) or (bool(self.warning) and not self.is_answered)

    def describe(self) -> str:
        """Return a line for the report, such as "Column “Who”: Who played"."""
        colon = "" if self.label.endswith("?") else ":"
        return f"{self.label}{colon} {self.options.get(self.value)}"

    def warn_of_no_result(self) -> None:
        """Warn that a log's value or column is not understood, so it gives no game a result."""
        self.warning = _("{value} is unclear, so it gives no result.", value=self.label)


@dataclass(frozen=True)
class FailedRow:
    """A row of a game that failed the sanity check, as the preview shows it."""

    where: str
    cells: list[str]
    # What is wrong with the game. Only a game's first row has this.
    fault: str


@dataclass
class LogMapping:
    """All the settings of one log, with the user's answers and the rows that the preview shows."""

    # Answers are remembered under this, for the next file with the same headings.
    headings_hash: str
    # The titles of the log's sheets, joined by commas. A CSV has none.
    sheet: str
    # The column names and the first few rows, to show beside a question.
    first_rows: list[list[str]]
    # The user's answers, today's and remembered ones, by the key of a setting.
    answers: dict[str, str]
    # See `ImportOptions.known_names`.
    known_names: Mapping[str, Collection[str]]
    settings: dict[str, LogSetting] = field(default_factory=dict)
    # If the sanity check fails: some of the rows that failed, and the columns that may be why.
    failed_rows: list[FailedRow] = field(default_factory=list)
    suspect_columns: list[str] = field(default_factory=list)

    def propose(self, key: str, label: str, options: dict[str, str], proposal: str) -> str:
        """Add a setting: one decision about how to read the log, which the user can change.

        The preview shows it as a drop-down list of `options`, which map values to their labels.
        Return its value: the user's answer under `key`, such as "column:Who", or else our guess,
        `proposal`.
        """
        is_answered = self.answers.get(key) in options
        value = self.answers[key] if is_answered else proposal
        self.settings[key] = LogSetting(label, options, value, is_answered)
        return value

    def ask(self, key: str, question: str) -> None:
        """Make the import wait until the user confirms or changes a guess that `propose` added.

        If the user has answered already, the setting is marked as confirmed instead. `sanity_check`
        does not question odd scores that follow from a confirmed answer.
        """
        setting = self.settings[key]
        if setting.is_answered:
            setting.is_confirmed = True
        elif not setting.question:
            setting.question = question

    def value(self, key: str) -> str:
        """Return the user's answer, or else our guess, for one decision about the log, or ""."""
        return self.settings[key].value if key in self.settings else ""

    @property
    def has_questions(self) -> bool:
        """Whether the import must wait for an answer about this log."""
        return any(setting.question for setting in self.settings.values())

    @property
    def has_row_per_player(self) -> bool:
        """Whether the log gives each player of a game a row of their own."""
        grouping = self.value(GROUPING_SETTING)
        return bool(grouping) and grouping not in (Grouping.ROW, Grouping.SPACES)

    def match_name(self, name: str, player_keys: Collection[str]) -> list[str]:
        """Return those of `player_keys`, which are normalised names, that a name in a log may mean.

        That is the player of that name, or else any whom the history also knows by it: the winner
        "Sam" may be the player "Samuel" after a rename.
        """
        name_key = names.key(name)
        if name_key in player_keys:
            return [name_key]
        return [other for other in self.known_names.get(name_key, ()) if other in player_keys]

    def describe(self) -> list[str]:
        """Return the report's lines on how the log was read: its sheet, and then each decision."""
        lines = [setting.describe() for setting in self.settings.values()]
        if self.sheet:
            lines.insert(0, _("Sheet “{sheet}”", sheet=self.sheet))
        return lines
