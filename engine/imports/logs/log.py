"""A home-made log, from its sheets to its games and an account of how it was read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from ...errors import BadFile
from ...play.games import kind_named, title_of
from ...players import names
from ...rules.results import COOPERATIVE
from ...sheets import cells, dates
from ...sheets.csv_sheet import Sheet
from ...storage.changes import digest
from ...storage.columns import COLUMNS, mode_of
from ...storage.untracked_games import Seat, UntrackedGame
from ...text.catalogue import _, spell_date
from .. import limits
from ..log_terms import Numbers, Role, Shape
from ..pages import Page
from ..reading import AnotherGame, Choices, FoundGame, Reading, Skip, game_of, numbered, repeats_in
from . import cell_text, entries, headings, lines, result_words
from .entries import LoggedGame, Seating
from .layout import LogLayout, NumbersNeeded
from .lines import Gap, LogRow
from .meanings import Meanings
from .results import Result, ResultReader

SOURCE = "log"
_MOST_CELLS = 1_000_000
_MOST_NAMED = 20


def read(pages: list[Page], choices: Choices) -> Reading:
    """The first page must be a log. Another is read if it is one too, and of other games."""
    if choices.game and not game_of(choices.game):
        kind_named(choices.game)
    rows = [row for page in pages for row in page.sheet.rows]
    limits.require(len(rows), limits.MOST_GAMES, limits.TOO_MANY_ROWS)
    limits.require(sum(map(len, rows)), _MOST_CELLS, limits.TOO_MANY_CELLS)
    reading = _read(pages[0], choices)
    for page in pages[1:]:
        try:
            other = _read(page, replace(choices, columns={}))
        except (dates.AmbiguousDate, NumbersNeeded):
            raise
        except BadFile:
            reading.skipped += page.unread(pages[0])
            continue
        if _days(other) & _days(reading):
            why = _("It has other columns for days that were read already, and may be a summary.")
            reading.skipped += page.left_out(why)
        else:
            _join(reading, other)
    return reading


def _read(page: Page, choices: Choices) -> Reading:
    reading = _Log(page, choices).read()
    for found in reading.games:
        found.headings = digest(*filter(None, page.sheet.labels))
    return reading


def _days(reading: Reading) -> set[object]:
    return {(found.rows[0]["game"], found.rows[0]["played_at"].date()) for found in reading.games}


def _join(reading: Reading, other: Reading) -> None:
    reading.games += other.games
    reading.skipped += other.skipped
    reading.logs += other.logs
    reading.other_titles += other.other_titles
    for sentence, places in other.assumed.items():
        reading.assumed.setdefault(sentence, []).extend(places)


def _with_header(page: Page) -> Page:
    """A log with no header has a game in the row that was taken for one."""
    sheet = page.sheet
    if not any(not cell.strip().isdecimal() and dates.is_date(cell) for cell in sheet.header):
        return page
    if sum(map(dates.is_date, sheet.header)) > 2:
        raise BadFile(_("The dates run across the top. Turn the sheet so that they run down."))
    first = Page(Sheet([""] * max(map(len, [sheet.header, *sheet.above]))))
    first.take(page.titles[0], [*sheet.above, sheet.header], 1)
    first.sheet.rows += sheet.rows
    return Page(first.sheet, page.titles, first.origins + page.origins)


class _Log:
    def __init__(self, page: Page, choices: Choices) -> None:
        self._page = _with_header(page)
        self._layout = LogLayout(self._page, choices)
        self._layout.require_date_and_game()
        self._told = self._layout.told()
        self._reading = Reading(logs=[self._told])
        self._faults: list[tuple[int, ValueError]] = []
        self._alike: Counter[str] = Counter()

    def read(self) -> Reading:
        layout, told = self._layout, self._told
        ours, of_others = self._lines()
        shape = entries.shape_of(layout, ours)
        if len(layout.by_role[Role.PLAYERS]) == 1:
            shape = layout.choices.shapes.get(told.sheet, shape)
        told.shape, found = shape, list(self._entries(ours, shape))
        meanings = Meanings(layout, found, of_others)
        self._expect(found)
        for entry in found:
            try:
                self._add(entry, meanings)
            except ValueError as why:
                self._fault(entry.lines, why)
        for index, fault in sorted(self._faults, key=lambda pair: pair[0]):
            self._reading.skip(self._page.where(index), fault)
        told.numbers, told.values = meanings.numbers, list(meanings.used.values())
        self._say_assumptions(ours)
        return self._reading

    def _fault(self, of: list[LogRow], why: ValueError) -> None:
        if isinstance(why, BadFile):
            raise why
        self._faults += [(line.index, why.with_traceback(None)) for line in of]

    def _lines(self) -> tuple[list[LogRow], list[list[str]]]:
        """Those of our games, and the rows of other games."""
        ours, of_others = [], []
        for index, row, line in lines.read(self._layout):
            if isinstance(line, LogRow):
                ours.append(line)
                continue
            if isinstance(line, BadFile):
                raise line
            self._faults.append((index, line.with_traceback(None)))
            self._told.has_gaps |= isinstance(line, Gap) and bool(index)
            if isinstance(line, AnotherGame):
                of_others.append(row)
            else:
                limits.require_few_faults(len(self._faults) - len(of_others), line)
        return ours, of_others

    def _entries(self, ours: list[LogRow], shape: Shape) -> Iterator[LoggedGame]:
        seating = Seating(self._layout, shape, ours)
        if seating.splits_at_spaces:
            self._reading.assume(_("Spaces part the players' names."))
        for play in entries.gathered(ours, shape):
            try:
                yield seating.entry(play)
            except ValueError as why:
                self._fault(play, why)

    def _expect(self, found: list[LoggedGame]) -> None:
        repeats = rows = 0
        for entry in found:
            times = sum(_tally(entry) or ()) or cell_text.one_score(entry.text(Role.TIMES)) or 1
            if 1 < times <= limits.MOST_REPEATS:
                repeats, rows = repeats + times, rows + times * len(entry.players)
        limits.require_few_repeats(repeats, rows)

    def _add(self, entry: LoggedGame, meanings: Meanings) -> FoundGame:
        """Add the entry's games, and return the first."""
        where = self._page.where(entry.lines[0].index)
        if result_words.is_yes(entry.text(Role.UNFINISHED)):
            raise Skip(_("It is marked as incomplete."))
        if tally := _tally(entry):
            entry.by_player |= {Role.RESULT, Role.LOSER}
        result = ResultReader(entry, meanings).result()
        if tally:
            outcomes = [True] * tally[0] + [False] * tally[1]
            seatings = [[replace(seat, won=won) for seat in result.seats] for won in outcomes]
            result.assumed.append(_("Numbers of wins and losses are that many games."))
        else:
            times = entry.text(Role.TIMES)
            seatings = [result.seats] * repeats_in(times if result_words.folded(times) else "")
            if len(seatings) > 1:
                result.assumed.append(_("A row played several times is that many like games."))
        added = [self._add_game(where, entry, result, seats, len(seatings)) for seats in seatings]
        for sentence in result.assumed:
            self._reading.assume(sentence, where)
        return added[0]

    def _add_game(
        self, where: str, entry: LoggedGame, result: Result, seats: list[Seat], repeats: int
    ) -> FoundGame:
        mission = COLUMNS["mission"][1](entry.text(Role.MISSION))
        is_mission = kind_named(entry.game).results.mission_columns(mission)
        remarks = [entry.text(Role.NOTE), *result.remarks, "" if is_mission else mission]
        minutes = None
        for column in self._layout.by_role[Role.MINUTES]:
            in_hours = headings.has_word(column.heading, "hours")
            minutes = cell_text.minutes(entry.lines[0].cell(column), in_hours)
        play = UntrackedGame(
            numbered(_likeness(entry.played_at, entry.game, seats), self._alike),
            SOURCE,
            entry.played_at,
            entry.game,
            seats,
            minutes and minutes // repeats,
            mission,
            "; ".join(remark for remark in remarks if not cells.is_blank(remark)),
        )
        found = self._reading.add(where, play)
        if found.rows[0]["mode"] != result.mode:  # Two winners of an unknown table are no pair.
            for row in found.rows:
                row |= {"mode": result.mode, "won": seats[0].won}
        return found

    def _say_assumptions(self, ours: list[LogRow]) -> None:
        layout, assume = self._layout, self._reading.assume
        if self._told.shape is Shape.ROW_PER_PLAYER:
            assume(_("Rows with the same date and game are one game, until a name comes again."))
        if ours and not (layout.by_role[Role.GAME] or layout.by_role[Role.BGG_ID]):
            for game in dict.fromkeys(line.game for line in ours):
                assume(_("The log has no game column, and is read as {game}.", game=title_of(game)))
        for column in self._told.columns:
            if column.is_open:
                said = _("The column “{name}” may bear on the results, and is not used for them.")
                assume(said.format(name=column.name))
        for value in [value for value in self._told.values if value.is_open][:_MOST_NAMED]:
            assume(_("{value} is not understood, and gives no result.", value=value.subject))
        if self._told.numbers is Numbers.PLACES and not layout.choices.numbers:
            assume(_("The players' numbers are read as places, and 1 wins."))
        if (day_first := layout.choices.day_first) is not None:
            for row in ours:
                where = self._page.where(row.index)
                self._reading.check_order(where, row.text(Role.DATE), day_first)
        doubtful = (line for line in ours if dates.could_be_swapped(line.text(Role.DATE)))
        if line := next(doubtful, None):
            cell = line.text(Role.DATE)
            self._reading.swappable_date = cell, dates.read(cell, day_first=True) == line.day
            assume(
                _(
                    "Dates such as “{cell}” are read as {date}.",
                    cell=cell,
                    date=spell_date(line.played_at, "d MMMM y"),
                )
            )


def _likeness(played_at: datetime, game: str, seats: list[Seat]) -> str:
    """What a log's game is known by. Stored ids rest on this spelling."""
    sat = sorted((names.key(seat.name), str(seat.won), str(seat.score)) for seat in seats)
    return f"{played_at.replace(tzinfo=None)} {game} {sat!r}"


def _tally(entry: LoggedGame) -> tuple[int, int] | None:
    """The wins and losses of a row that sums up an evening of a cooperative game."""
    by_role = entry.lines[0].layout.by_role
    if not (by_role[Role.RESULT] and by_role[Role.LOSER]):
        return None
    wins, losses = (result_words.folded(entry.text(r)) or "0" for r in (Role.RESULT, Role.LOSER))
    if not (wins.isdecimal() and losses.isdecimal()) or not int(wins) + int(losses):
        return None
    if mode_of(entry.game, len(entry.players)) != COOPERATIVE:
        return None
    return (int(wins), int(losses)) if int(wins) + int(losses) <= limits.MOST_REPEATS else None
