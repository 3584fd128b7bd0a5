"""One log, from its table to its games: propose a mapping, read by it, and check the outcome."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from ...errors import BadFile
from ...play.games import GAMES, kind_named, title_of
from ...players import names
from ...record.hashing import bracketed, digest
from ...record.untracked_games import Seat, UntrackedGame
from ...rules.results import COMPETITIVE
from ...sheets import cells, dates
from ...text.catalogue import _, listed, spell_date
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
from . import cell_text, checks, meanings, roles, words
from .mapping import LogMapping, Role, Use, worded
from .parting import Parter
from .reader import GameReader
from .table import Line, Table

_DITTO = {'"', "''", "〃", "”", "“", "same", "ditto", "-//-", '-"-'}
_FIRST_ROWS = 8


class Log:
    def __init__(self, table: Table, choices: Choices) -> None:
        headings, names_shown = digest(*table.labels), [column.name for column in table.columns]
        answers = {**choices.remembered.get(headings, {}), **choices.answers}
        replaced = (c for c in table.columns if words.heading(c.heading).role in choices.columns)
        answers |= {column.key: Role.LEFT_OUT for column in replaced}
        answers |= {f"column:{h}": role for role, named in choices.columns.items() for h in named}
        if "date" in answers:
            answers[f"column:{answers['date']}"] = Role.DATE
        shown = [
            names_shown,
            *(line.cells[: len(names_shown)] for line in table.lines[:_FIRST_ROWS]),
        ]
        self.mapping = LogMapping(
            headings, ", ".join(table.titles), shown, answers, choices.players
        )
        self._table, self._choices = table, replace(choices, answers=answers)
        self._given = choices.answers
        self.reading = Reading(logs=[self.mapping])
        self._faults: list[tuple[Line, ValueError]] = []
        self._alike, self._repeats = Counter[str](), 0
        roles.of_game_and_date(table, self.mapping)
        self.has_dates = bool(table.by_role[Role.DATE]) or all(map(dates.is_date, table.titles))

    def read(self) -> Reading:
        table, mapping = self._table, self.mapping
        if not self._knows_game_and_date():
            return self.reading
        lines = self._our_lines()
        table.take_samples(lines)
        roles.of_the_rest(table, mapping, self._choices.players)
        sums = {line for line in lines if words.is_total(table.text(Role.PLAYERS, line))}
        lines = [line for line in lines if line not in sums]
        meanings.of_results(table, mapping, lines)
        plays = Parter(table, mapping, lines).plays()
        meanings.of_numbers(table, mapping, plays, "numbers" not in self._given)
        meanings.of_marks(table, mapping, lines)
        meanings.of_blank_winner(table, mapping, plays)
        meanings.of_lone_winners(table, mapping, plays)
        reader = GameReader(table, mapping)
        titles = Counter(table.text(Role.GAME, line) for line in table.lines)
        lost = {
            (line.sheet, line.number)
            for line, why in self._faults
            if not isinstance(why, AnotherGame) or titles[table.text(Role.GAME, line)] == 1
        }
        for play in plays:
            try:
                beside = {(line.sheet, line.number + step) for line in play for step in (-1, 1)}
                is_part = lost & beside and len(plays) < len(lines)
                if is_part and not checks.fits(play[0].game, reader.seats(play)):
                    raise Skip(_("A row beside it cannot be read, and may belong to its game."))
                self._add(play, reader)
            except BadFile:
                raise
            except ValueError as why:
                self._faults += [(line, why.with_traceback(None)) for line in play]
        self._faults += [(line, Skip(_("It sums up other rows."))) for line in sums]
        order = {title: at for at, title in enumerate(table.titles)}
        for line, fault in sorted(self._faults, key=lambda f: (order[f[0].sheet], f[0].number)):
            self.reading.skip(line.where, fault)
        checks.of_player_columns(table, mapping, lines, self._choices.players)
        unknown = sum(found.rows[0].get("won") is None for found in self.reading.games)
        checks.of_unused_columns(table, mapping, unknown / (len(self.reading.games) or 1))
        for setting in mapping.settings.values():
            if setting.is_open and not setting.question:
                said = _("{value} is not understood, and gives no result.", value=setting.subject)
                self.reading.assume(said)
        return self.reading

    def _knows_game_and_date(self) -> bool:
        table, mapping = self._table, self.mapping
        headings = [column.heading for column in table.columns if column.heading]
        if any(not heading.isdecimal() and dates.is_date(heading) for heading in headings):
            raise BadFile(_("The first row holds a date. Put headings there, and the dates below."))
        seen = listed(f"“{heading[:30]}”" for heading in headings[:12])
        if not self.has_dates:
            mapping.propose(
                "date", _(Role.DATE.wording), {c.name: c.name for c in table.columns}, ""
            )
            why = _("No column was recognised as the date. The headings are {headings}.")
            mapping.ask("date", why.format(headings=seen))
        if not (table.by_role[Role.GAME] or table.by_role[Role.BGG_ID]):
            game = next(filter(None, map(game_of, table.titles)), "")
            titles = {name: title_of(name) for name in GAMES}
            if game := mapping.propose("game", _("Every row is a game of"), titles, game):
                said = _("The log has no game column, and is read as {game}.", game=titles[game])
                self.reading.assume(said)
            else:
                why = _("No column was recognised as the game. The headings are {headings}.")
                mapping.ask("game", why.format(headings=seen))
        return not self.reading.questions

    def _fill_down(self) -> None:
        """A log with a row for each player often gives the date and the game only once."""
        table, seats = self._table, self._table.by_role[Role.PLAYERS]
        carried = [c.place for role in roles.WHICH_GAME_AND_WHEN for c in table.by_role[role]]
        fills = False
        if any(not line.cells[place] for line in table.lines[1:] for place in carried):
            by_rows = len(seats) == 1 and seats[0].always(lambda c: len(cell_text.people(c)) == 1)
            subject, options = _("An empty date or game"), worded(Use.SKIP, Use.AS_ABOVE)
            proposed = Use.AS_ABOVE if by_rows else Use.SKIP
            fills = self.mapping.propose("empty_cells", subject, options, proposed) == Use.AS_ABOVE
        times = [column.place for column in table.by_role[Role.TIME]]
        for above, line in zip(table.lines, table.lines[1:], strict=False):
            for place in carried + (times if fills and not table.date_in(line) else []):
                if line.cells[place] in _DITTO or (fills and not line.cells[place]):
                    line.cells[place] = above.cells[place]

    def _our_lines(self) -> list[Line]:
        self._fill_down()
        table, day_first, ours, unread = self._table, self._choices.day_first, [], 0
        spelled = [table.date_in(line) for line in table.lines]
        day_first = dates.order_of(set(spelled)) if day_first is None else day_first
        if day_first is None and "day_first" in self.mapping.answers:
            day_first = self.mapping.answers["day_first"] == "True"
        if self._choices.day_first is not None:
            self.mapping.answers["day_first"] = str(day_first)
        day_of = cache(partial(dates.require, day_first=day_first))
        for line, day in zip(table.lines, spelled, strict=True):
            title = cell_text.title_and_times(table.text(Role.GAME, line))[0]
            if game := self.mapping.value("game"):
                title = (len(table.titles) > 1 and game_of(line.sheet)) or game
            try:
                if any(line.cells[len(table.columns) :]):
                    raise Skip(_("It has more cells than the header. Put quotes round a comma."))
                bgg_id = table.text(Role.BGG_ID, line)
                line.game = our_game(title or bgg_id, bgg_id, self._choices)
                line.played_at = _at_time(day_of(day), table.text(Role.TIME, line))
            except BadFile:
                raise
            except ValueError as why:
                self._faults.append((line, why.with_traceback(None)))
                unread += not isinstance(why, AnotherGame)
                limits.require_few_faults(unread, why)
                continue
            ours.append(line)
            self.reading.check_order(line.where, day, self._choices.day_first)
            if not self.reading.swappable_date and dates.could_be_swapped(day):
                self.reading.swappable_date = day, dates.read(day, day_first=True) == day_of(day)
                said, read = _("Dates such as “{cell}” are read as {date}."), line.played_at
                self.reading.assume(said.format(cell=day, date=spell_date(read, "d MMMM y")))
        return ours

    def _add(self, play: list[Line], reader: GameReader) -> None:
        table, first = self._table, play[0]
        if words.is_yes(table.text(Role.UNFINISHED, first)):
            raise Skip(_("It is marked as incomplete."))
        result = reader.result(play)
        times = words.folded(table.text(Role.TIMES, first))
        repeats = repeats_in(times or cell_text.title_and_times(table.text(Role.GAME, first))[1])
        in_hours = any(words.has(column.heading, "hours") for column in table.by_role[Role.MINUTES])
        minutes = cell_text.minutes(table.text(Role.MINUTES, first), in_hours)
        mission = mission_in(table.text(Role.MISSION, *play))
        is_mission = kind_named(first.game).results.mission_columns(mission)
        remarks = [table.text(Role.NOTE, *play), *result.remarks, "" if is_mission else mission]
        note = "; ".join(remark for remark in remarks if not cells.is_blank(remark))
        seats: list[Seat] = list(result.seats)
        # Stored ids rest on this spelling.
        sat = sorted((names.key(seat.name), str(seat.won), str(seat.score)) for seat in seats)
        alike = f"{first.played_at.replace(tzinfo=None)} {first.game} {bracketed(sat)}"
        if result.mode == COMPETITIVE and len(seats) == 2:
            seats.append(Seat(""))
        minutes = minutes and minutes // repeats
        self._repeats += repeats - 1
        limits.require_few_repeats(self._repeats)
        for _repeat in range(repeats):
            own = numbered(alike, self._alike)
            game = UntrackedGame(
                own, LOG, first.played_at, first.game, seats, minutes, mission, note
            )
            self.reading.add(first.where, game).headings = self.mapping.headings
        if len(seats) == 1 and seats[0].name:
            self.reading.assume(_("Only one player is named."), first.where)
        if repeats > 1:
            self.reading.assume(
                _("A row played several times is that many like games."), first.where
            )


def _at_time(day: datetime, time: str) -> datetime:
    with suppress(ValueError):
        if re.search(r"(?i):|\d ?[ap]\.?m", time):
            return dates.read(f"{day:%F} " + re.sub(r"^(\d\d?)(?= ?[apAP])", r"\1:00", time))
    return day
