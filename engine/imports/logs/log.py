"""One log, from its table to its games: propose a mapping, read by it, and judge the outcome."""

import random
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from itertools import pairwise

from ...errors import BadFile
from ...play.games import GAMES, kind_named, title_of
from ...players import names
from ...record.hashing import bracketed, digest
from ...record.untracked_games import Seat, UntrackedGame
from ...rules.results import COMPETITIVE
from ...sheets import cells, dates
from ...text.catalogue import _, spell_date
from .. import limits
from ..reading import (
    LOG,
    AnotherGame,
    Choices,
    Reading,
    Skip,
    game_of,
    mission_in,
    numbered,
    our_game,
    repeats_in,
)
from . import (
    cell_text,
    column_questions,
    keeper,
    meanings,
    outcome,
    parting,
    roles,
    small_hours,
    words,
)
from .mapping import LogMapping, Role, Use, worded
from .reader import GameReader, Result
from .seats import could_be_a_game, has_row_per_player
from .table import Column, Line, Play, Table, quoted

_DITTO = {'"', "''", "〃", "”", "“", "same", "ditto", "-//-", '-"-'}
_FIRST_ROWS = 8
_LINES_TRIED_FIRST = 1000


class Log:
    def __init__(self, table: Table, choices: Choices) -> None:
        headings = digest(*table.labels)
        answers = _all_answers(table, choices, headings)
        header = [column.name for column in table.columns]
        first_rows = [header, *(line.cells[: len(header)] for line in table.lines[:_FIRST_ROWS])]
        sheets = ", ".join(table.titles)
        self.mapping = LogMapping(headings, sheets, first_rows, answers, choices.players)
        self.reading = Reading(logs=[self.mapping])
        self._table = table
        self._choices = replace(choices, answers=answers)
        self._given_now = choices.answers
        self._faults: list[tuple[Line, ValueError]] = []
        self._games: list[outcome.ReadGame] = []
        self._alike: Counter[str] = Counter()
        self._repeats = 0
        roles.propose_game_and_date(table, self.mapping)
        self.has_dates = bool(table.by_role[Role.DATE]) or all(map(dates.is_date, table.titles))

    def read(self) -> Reading:
        table = self._table
        mapping = self.mapping
        self._ask_for_date_and_game()
        if mapping.has_questions:
            return self.reading
        self._fill_down()
        lines = self._our_lines()
        table.take_samples(lines)
        roles.propose_the_rest(table, mapping, self._choices.players)
        lines = self._without_totals(lines)
        keeper.ask(table, mapping, self._choices.columns.get(Role.PLAYERS, ()))
        small_hours.propose(mapping, lines)

        needed = self._needed_columns()
        sound_lines = [line for line in lines if not _broken_cell(line, needed)]
        meanings.propose_results(table, mapping, sound_lines)
        plays = parting.group_rows(table, mapping, lines)
        unread_rows = self._unread_rows() if len(plays) < len(lines) else set()
        plays = self._without_broken_cells(plays)
        meanings.propose_numbers(table, mapping, plays, "numbers" not in self._given_now)
        meanings.propose_marks(table, mapping, sound_lines)
        meanings.propose_blank_winner(table, mapping, plays)
        meanings.ask_about_lone_winners(table, mapping, plays)

        self._add_games(plays, unread_rows)
        column_questions.ask(table, mapping, sound_lines)
        outcome.judge(table, mapping, self._games)
        self._report()
        return self.reading

    def _ask_for_date_and_game(self) -> None:
        """Ask for what no heading gives.

        Soirée, Ann, Bo
        Friday, 4,   7      no date, and no game
        """
        table = self._table
        headings = [column.heading for column in table.columns if column.heading]
        if any(not heading.isdecimal() and dates.is_date(heading) for heading in headings):
            raise BadFile(_("The first row holds a date. Put headings there, and the dates below."))
        first_headings = quoted(headings[:12])
        if not self.has_dates:
            options = {column.name: column.name for column in table.columns}
            self.mapping.propose("date", _(Role.DATE.wording), options, "")
            why = _("No column seems to have the date. The headings are {headings}.")
            self.mapping.ask("date", why.format(headings=first_headings))
        if not table.having(Role.GAME, Role.BGG_ID):
            self._propose_game(first_headings)

    def _propose_game(self, headings: str) -> None:
        by_sheet = next(filter(None, map(game_of, self._table.titles)), "")
        titles = {name: title_of(name) for name in GAMES}
        if game := self.mapping.propose(
            "game", _("Which game is this log about?"), titles, by_sheet
        ):
            remark = _(
                "The log does not say which game was played, so every row counts as {game}.",
                game=titles[game],
            )
            self.reading.assume(remark)
        else:
            why = _("No column seems to say which game was played. The headings are {headings}.")
            self.mapping.ask("game", why.format(headings=headings))

    def _fill_down(self) -> None:
        """Copy dates and games downwards, since a row for each player often has them only once."""
        table = self._table
        carried = [column.place for column in table.having(*roles.WHICH_GAME_AND_WHEN)]
        times = [column.place for column in table.by_role[Role.TIME]]
        fills_blanks = self._fills_blanks(carried)
        repeated = _DITTO | {""} if fills_blanks else _DITTO
        for above, line in pairwise(table.lines):
            is_undated = fills_blanks and not table.date_in(line)
            for place in carried + times if is_undated else carried:
                if line.cells[place] in repeated:
                    line.cells[place] = above.cells[place]

    def _fills_blanks(self, places: list[int]) -> bool:
        if all(line.cells[place] for line in self._table.lines[1:] for place in places):
            return False
        seats = self._table.by_role[Role.PLAYERS]
        by_rows = len(seats) == 1 and seats[0].always(lambda c: len(cell_text.people(c)) == 1)
        proposed = Use.AS_ABOVE if by_rows else Use.SKIP
        options = worded(Use.SKIP, Use.AS_ABOVE)
        use = self.mapping.propose(
            "empty_cells", _("What about rows with no date or game?"), options, proposed
        )
        return use == Use.AS_ABOVE

    def _our_lines(self) -> list[Line]:
        """The lines of our games, each with its game and its time. The others are skipped."""
        days = [self._table.date_in(line) for line in self._table.lines]
        read_day = cache(partial(dates.require, day_first=self._is_day_first(days)))
        self._refuse_if_far_too_faulty(read_day)
        ours = []
        unread = 0
        for line, day in zip(self._table.lines, days, strict=True):
            if fault := self._place_line(line, day, read_day):
                self._faults.append((line, fault))
                unread += not isinstance(fault, AnotherGame)
                limits.require_few_faults(unread, fault)
                continue
            ours.append(line)
            if self._choices.day_first is not None:
                self.reading.check_order(line.where, day, self._choices.day_first)
            if not self.reading.swappable_date and dates.could_be_swapped(day):
                self.reading.swappable_date = day, dates.read(day, day_first=True) == read_day(day)
                remark = _("Dates such as “{cell}” are read as {date}.")
                date = spell_date(line.played_at, "d MMMM y")
                self.reading.assume(remark.format(cell=day, date=date))
        return ours

    def _is_day_first(self, days: list[str]) -> bool | None:
        """The user's word, else what the file's dates show, else an earlier answer."""
        answers = self.mapping.answers
        if self._choices.day_first is not None:
            answers["day_first"] = str(self._choices.day_first)
            return self._choices.day_first
        by_the_dates = dates.order_of(set(days))
        if by_the_dates is None and "day_first" in answers:
            return answers["day_first"] == "True"
        return by_the_dates

    def _refuse_if_far_too_faulty(self, read_day: Callable[[str], datetime]) -> None:
        """Refuse by a sample, since it takes seconds to fail on as many dates as the limit."""
        lines = self._table.lines
        if len(lines) <= limits.MOST_FAULTS:
            return
        tried = random.Random(0).sample(lines, _LINES_TRIED_FIRST)
        results = (self._place_line(line, self._table.date_in(line), read_day) for line in tried)
        faults = [fault for fault in results if fault and not isinstance(fault, AnotherGame)]
        if faults:
            # Four fifths of the estimate, which leaves room for the sample's error.
            at_least = 4 * len(lines) * len(faults) // (5 * len(tried))
            limits.require_few_faults(at_least, faults[0])

    def _place_line(
        self, line: Line, day: str, read_day: Callable[[str], datetime]
    ) -> ValueError | None:
        """Give a line its game and its time, or return why it has none."""
        table = self._table
        title = cell_text.title_and_times(table.text(Role.GAME, line))[0]
        if game := self.mapping.value("game"):
            title = (len(table.titles) > 1 and game_of(line.sheet)) or game
        if any(line.cells[len(table.columns) :]):
            return Skip(
                _(
                    "It has more cells than there are headings. Put quotes round any text "
                    "with a comma in it."
                )
            )
        if line.broken and (column := _broken_cell(line, table.having(Role.GAME))):
            return _broken_fault(line, column)
        try:
            bgg_id = table.text(Role.BGG_ID, line)
            line.game = our_game(title or bgg_id, bgg_id, self._choices)
            if line.broken and (column := _broken_cell(line, table.having(Role.DATE))):
                return _broken_fault(line, column)
            line.played_at = _at_time(read_day(day), table.text(Role.TIME, line))
        except BadFile:
            raise
        except ValueError as fault:
            return fault.with_traceback(None)
        return None

    def _without_totals(self, lines: list[Line]) -> list[Line]:
        others = []
        for line in lines:
            if words.is_total(self._table.text(Role.PLAYERS, line)):
                self._faults.append((line, _Total(_("It is a total of other rows."))))
            else:
                others.append(line)
        return others

    def _needed_columns(self) -> list[Column]:
        """The columns without which a game's players, time or result may be wrong."""
        table = self._table
        spare = {Role.LEFT_OUT, Role.NOTE, Role.MINUTES, Role.COOPERATIVE, Role.BGG_ID}
        if table.having(Role.PLAYERS, Role.ONE_PLAYER):
            spare.add(Role.HEAD_COUNT)
        if not has_row_per_player(self.mapping):
            spare.add(Role.PLAY_ID)
        needed = [column for column in table.columns if column.role not in spare]
        if table.by_role[Role.ONE_PLAYER]:
            return [column for column in needed if not words.is_total(column.heading)]
        return needed

    def _without_broken_cells(self, plays: list[Play]) -> list[Play]:
        """Skip each game that has a spreadsheet's error, or a bare formula, in a needed column."""
        needed = self._needed_columns()
        sound = []
        for play in plays:
            faults = [_broken_fault(line, c) for line in play if (c := _broken_cell(line, needed))]
            if faults:
                self._faults += [(line, faults[0]) for line in play]
            else:
                sound.append(play)
        return sound

    def _unread_rows(self) -> set[tuple[str, int]]:
        """The sheet and number of each row that may be ours. A lone title may be a slip."""
        titles = Counter(self._table.text(Role.GAME, line) for line in self._table.lines)
        unread = set()
        for line, fault in self._faults:
            is_lone_title = titles[self._table.text(Role.GAME, line)] == 1
            is_another_game = isinstance(fault, AnotherGame) and not is_lone_title
            if not (is_another_game or isinstance(fault, _Total)):
                unread.add((line.sheet, line.number))
        return unread

    def _add_games(self, plays: list[Play], unread_rows: set[tuple[str, int]]) -> None:
        reader = GameReader(self._table, self.mapping)
        for play in plays:
            try:
                may_lack_a_row = unread_rows and not unread_rows.isdisjoint(_rows_beside(play))
                if may_lack_a_row and not could_be_a_game(play[0].game, reader.seats(play)):
                    raise Skip(_("A row beside it cannot be read, and may belong to its game."))
                if words.is_yes(self._table.text(Role.UNFINISHED, play[0])):
                    raise Skip(_("It is marked as incomplete."))
                self._add(play, reader.result(play))
            except BadFile:
                raise
            except ValueError as fault:
                self._faults += [(line, fault.with_traceback(None)) for line in play]

    def _add(self, play: Play, result: Result) -> None:
        first = play[0]
        where = first.where
        repeats = self._times_played(first)
        minutes = self._minutes(first)
        city = self._table.text(Role.MISSION, *play)
        mission = city and mission_in(city)
        note = self._note(play, result, mission)
        seats: list[Seat] = list(result.seats)
        content = _spelling_for_id(first, seats)
        if result.mode == COMPETITIVE and len(seats) == 2:
            seats.append(Seat(""))
        minutes_each = minutes and minutes // repeats
        true_time = small_hours.true_time(self.mapping, first.played_at)
        for _repeat in range(repeats):
            fingerprint = numbered(content, self._alike)
            game = UntrackedGame(
                fingerprint, LOG, first.played_at, first.game, seats, minutes_each, mission, note
            )
            found = self.reading.add(where, game)
            found.headings = self.mapping.headings
            for row in found.rows:  # Only now, since the id has the date as it is written.
                row["played_at"] = true_time
                # Without their losses, a keeper would seem to win every game.
                if result.lone_loser and row["player"] == result.lone_loser:
                    row["won"] = False
        self._games.append(outcome.ReadGame(play, result.seats, found.rows))
        if true_time != first.played_at:
            self.reading.assume(
                _(
                    "A game after midnight counts as the end of the evening that it is listed "
                    "under."
                ),
                where,
            )
        if len(seats) == 1 and seats[0].name:
            self.reading.assume(_("Only one player is named."), where)
        if repeats > 1:
            self.reading.assume(
                _("A row that was played several times counts as that many games."), where
            )

    def _times_played(self, line: Line) -> int:
        times = words.folded(self._table.text(Role.TIMES, line))
        after_title = cell_text.title_and_times(self._table.text(Role.GAME, line))[1]
        repeats = repeats_in(times or after_title)
        self._repeats += repeats - 1
        limits.require_few_repeats(self._repeats)
        return repeats

    def _minutes(self, line: Line) -> int | None:
        columns = self._table.by_role[Role.MINUTES]
        if not columns:
            return None
        in_hours = any(words.has(column.heading, "hours") for column in columns)
        return cell_text.minutes(self._table.text(Role.MINUTES, line), in_hours)

    def _note(self, play: Play, result: Result, mission: str) -> str:
        remarks = [self._table.text(Role.NOTE, *play), *result.remarks]
        if mission and not kind_named(play[0].game).results.mission_columns(mission):
            remarks.append(mission)
        remarks = [remark for remark in remarks if remark != cell_text.UNCALCULATED]
        return "; ".join(remark for remark in remarks if not cells.is_blank(remark))

    def _report(self) -> None:
        """List the skipped rows in the file's order, and what was left unclear."""
        order = {title: at for at, title in enumerate(self._table.titles)}
        self._faults.sort(key=lambda fault: (order[fault[0].sheet], fault[0].number))
        for line, fault in self._faults:
            self.reading.skip(line.where, fault)
        if name := keeper.name_in(self.mapping):
            self.reading.assume(_("{name} keeps the log, and plays in every game.", name=name))
        for setting in self.mapping.settings.values():
            if setting.is_open and not setting.question:
                self.reading.assume(setting.warning)


class _Total(Skip):
    """A row that sums up others, and so is part of no game."""


def _all_answers(table: Table, choices: Choices, headings: str) -> dict[str, str]:
    """Earlier answers for these headings, then today's, then the library's `columns`."""
    answers = {**choices.remembered.get(headings, {}), **choices.answers}
    for column in table.columns:
        if words.heading(column.heading).role in choices.columns:
            answers[column.key] = Role.LEFT_OUT
    for role, named in choices.columns.items():
        answers |= {f"column:{heading}": role for heading in named}
    if "date" in answers:
        answers[f"column:{answers['date']}"] = Role.DATE
    return answers


def _spelling_for_id(line: Line, seats: list[Seat]) -> str:
    """A game's content as text. Stored ids rest on this spelling."""
    results = sorted((names.key(seat.name), str(seat.won), str(seat.score)) for seat in seats)
    return f"{line.played_at.replace(tzinfo=None)} {line.game} {bracketed(results)}"


def _rows_beside(play: Play) -> set[tuple[str, int]]:
    return {(line.sheet, line.number + step) for line in play for step in (-1, 1)}


def _broken_cell(line: Line, columns: list[Column]) -> Column | None:
    if not line.broken:
        return None
    return next((column for column in columns if column.place in line.broken), None)


def _broken_fault(line: Line, column: Column) -> Skip:
    cell = line.cells[column.place]
    if cell.startswith("="):
        why = _(
            "“{column}” holds a formula without its value. "
            "Open the file in a spreadsheet, and save it again."
        )
        return Skip(why.format(column=column.name))
    return Skip(_("“{column}” holds the error {error}", column=column.name, error=cell))


def _at_time(day: datetime, time: str) -> datetime:
    if time and re.search(r"(?i):|\d ?[ap]\.?m", time):
        with suppress(ValueError):
            return dates.read(f"{day:%F} " + re.sub(r"^(\d\d?)(?= ?[apAP])", r"\1:00", time))
    return day
