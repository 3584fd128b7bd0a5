"""What every parser returns: a file's games, the entries that it skipped, and its warnings.

An *entry* is one row of a log, or one play in another app's file. A fault in an entry raises
ValueError, and only that entry is skipped. A fault in the whole file raises BadFile.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..errors import BadFile
from ..record import result_check
from ..record.columns import HistoryRow
from ..record.result_rows import LONGEST_NOTE, UntrackedGame
from ..rules.results import COOPERATIVE
from ..sheets import dates
from ..text.catalogue import _
from . import limits
from .entry_values import OtherGame, require_few_players
from .logs.log_mapping import LogMapping, LogSetting


@dataclass(frozen=True)
class SkippedEntry:
    """A part of the file that is not imported, as the report lists it."""

    # Its place in the file, such as "Row 7".
    where: str
    why: str
    # Whether it is a play of a game that Tableside does not keep, which is no fault in the file.
    is_other_game: bool = False

    def __str__(self) -> str:
        return f"{self.where}: {self.why}"


@dataclass(eq=False)
class ParsedGame:
    """One game of a file, as history rows: one row for each player."""

    # Its place in the file, such as "Row 7".
    where: str
    rows: list[HistoryRow]
    # Only a game from BG Stats has this.
    bgstats_uuid: str = ""
    # Only a game from a log has this. It tells that log from the user's other logs.
    headings_hash: str = ""

    @property
    def id(self) -> str:
        """The game's id, which all of its rows share."""
        return str(self.rows[0]["game_id"])

    def with_rows(self, rows: Iterable[HistoryRow]) -> "ParsedGame":
        """Return a copy of the game that has these rows instead."""
        return replace(self, rows=list(rows))

    def with_id(self, game_id: str) -> "ParsedGame":
        """Return a copy of the game that has this id in every row."""
        return self.with_rows(row | {"game_id": game_id} for row in self.rows)


@dataclass
class ParsedFile:
    """All that was read from one file. A parser starts with an empty one, and fills it."""

    games: list[ParsedGame] = field(default_factory=list)
    skipped: list[SkippedEntry] = field(default_factory=list)
    # Sentences about what was assumed or looks wrong, each with the places that it applies to.
    warnings: dict[str, list[str]] = field(default_factory=dict)
    # How each home-made log in the file was read. A workbook may hold several logs.
    log_mappings: list[LogMapping] = field(default_factory=list)
    # An example of a date such as 01/02/2024, and whether it was read with the day first.
    ambiguous_date: tuple[str, bool] | None = None
    # The encoding of a text file, if it was guessed or chosen.
    encoding: str | None = None
    # The titles of games that Tableside does not keep, and how many entries each has.
    other_titles: Counter[str] = field(default_factory=Counter)
    # Whether Tableside wrote the file. Its ids and its spellings of names are then taken as given.
    is_from_tableside: bool = False
    # Only a backup has these, and it has no `games`: its files, by their path in a home folder.
    backup_files: dict[str, bytes] = field(default_factory=dict)
    _row_count: int = 0
    _fault_count: int = 0

    @property
    def questions(self) -> dict[str, LogSetting]:
        """The decisions about how to read a log that the import cannot make without the user.

        Each is a setting with a question, under its key, such as "column:Who".
        """
        questions = {}
        for mapping in self.log_mappings:
            for key, setting in mapping.settings.items():
                if setting.question:
                    questions[key] = setting
        return questions

    def extend(self, other: "ParsedFile") -> None:
        """Append what was parsed from another log of the same workbook."""
        self.games += other.games
        self.skipped += other.skipped
        self.log_mappings += other.log_mappings
        self.other_titles += other.other_titles
        self.ambiguous_date = self.ambiguous_date or other.ambiguous_date
        for sentence, places in other.warnings.items():
            self.warnings.setdefault(sentence, []).extend(places)

    def add_game(self, where: str, game: UntrackedGame, id_suffix: str = "") -> ParsedGame:
        """Turn a game into history rows, warn of anything odd in them, and add them to the file.

        `id_suffix` is the game's hash in a second app, for a play that was logged in two. Raises
        ValueError if the game cannot be stored.
        """
        require_few_players(len(game.seats))
        parsed_game = ParsedGame(where, game.rows())
        for row in parsed_game.rows:
            row["game_id"] += id_suffix
        self.warn_of_impossible_result(parsed_game)
        self._warn_of_altered_values(where, game, parsed_game.rows[0])
        self.games.append(parsed_game)
        self._row_count += len(parsed_game.rows)
        limits.require_at_most(len(self.games), limits.MAX_GAMES, limits.TOO_MANY_GAMES)
        limits.require_at_most(self._row_count, limits.MAX_HISTORY_ROWS, limits.TOO_MANY_ROWS)
        return parsed_game

    def skip_entry(self, where: str, fault: ValueError) -> None:
        """List a log's row or an app's play as skipped. `where` is its place, such as "Row 7".

        A BadFile is about the whole file, so it is raised again. The file is also refused once too
        many of its rows or plays are unreadable.
        """
        if isinstance(fault, BadFile):
            raise fault
        entry = SkippedEntry(where, str(fault), is_other_game=isinstance(fault, OtherGame))
        self.skipped.append(entry)
        if isinstance(fault, OtherGame):
            self.other_titles[fault.title] += 1
        else:
            self._fault_count += 1
        limits.require_few_faults(self._fault_count, example=entry)

    def warn(self, sentence: str, where: str = "") -> None:
        """Add a warning for the report. A sentence is listed once, with every row it is about."""
        places = self.warnings.setdefault(sentence, [])
        is_repeat = places and places[-1] == where
        if where and not is_repeat:
            places.append(where)

    def warn_of_swapped_date(self, where: str, cell: str, day_first: bool | None) -> None:
        """Warn if a date cannot be in the file's order, as 03/25/2024 cannot have its day first."""
        if day_first is None:
            return
        has_day_first = dates.detect_day_first([cell])
        if has_day_first is not None and has_day_first != day_first:
            warning = _(
                "A date has its day and month the other way round, so it is read the only "
                "way that makes sense."
            )
            self.warn(warning, where)

    def warn_of_unnamed_players(self, where: str, game: UntrackedGame) -> None:
        """Warn if a game has an anonymous player, who gets no row in the history."""
        if len(game.players) < len(game.seats):
            self.warn(_("A player with no name counts in the game, but is not listed."), where)

    def warn_of_impossible_result(self, game: ParsedGame) -> None:
        """Warn of each rule that a game's result breaks. The game is imported all the same."""
        for fault in result_check.find_faults(game.rows):
            self.warn(_("{fault} It is kept as written.", fault=fault), game.where)

    def _warn_of_altered_values(self, where: str, game: UntrackedGame, row: HistoryRow) -> None:
        """Warn where a game's history row could not keep the note, score or result of the file."""
        if len(game.note) > LONGEST_NOTE:
            self.warn(_("A note is cut at {limit} characters.", limit=LONGEST_NOTE), where)
        if row.get("mode") != COOPERATIVE:
            return
        scores = {seat.score for seat in game.seats} - {None}
        if len(scores) > 1:
            self.warn(_("Partners have different scores, so the highest counts."), where)
        results = {seat.won for seat in game.seats} - {None}
        if results and any(results) != row["won"]:
            self.warn(_("The result and the score disagree, so the score decides."), where)
