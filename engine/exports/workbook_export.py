"""The history as an Excel workbook for people to read. The CSV and the backup are for programs.

It has a sheet with a line for each game, a sheet of standings, and, if history.csv has rows that do
not count, a sheet that says why.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ..play.games import GAMES, game_title, summarize_rows
from ..record import best_clues, history_dataframe
from ..record.columns import COLUMNS, HistoryRow
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..sheets.dates import NOON
from ..stats.grouping import sort_best_first, to_evening_dates
from ..storage import store
from ..text.catalogue import _, format_list, pgettext

# Among the workbook's keywords, so that an import can tell that these games are already here.
MARK = "tableside-for-people"
_DAY_FORMAT = "ddd d mmm yyyy"
_TIME_FORMAT = "hh:mm"
_PERCENT_FORMAT = "0%"
_FIRST_EXCEL_YEAR = 1900
_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# What Excel would run, or take for an error, as soon as the cell is edited.
_FORMULA_STARTS = ("=", "+", "-", "@", "#")
_HEADING_FILL = PatternFill("solid", fgColor="3B4FC0")
# We add each game's evening to its rows under this name, which no column of a user's can have.
_EVENING_COLUMN = ""
# By column of the history, the English heading of each figure that only one kind of game has.
_GAME_SPECIFIC_HEADINGS = {
    column: heading
    for kind in GAMES.values()
    for column, heading in kind.results.workbook_columns.items()
}


@dataclass(frozen=True)
class _SheetColumn:
    """The heading and the look of one column of a worksheet."""

    heading: str
    width: int
    number_format: str = ""


class _PlayerOrTeamResult(NamedTuple):
    """How one game went for a player, or for a team if it was cooperative."""

    mode: str
    game: str
    who: str
    won: bool
    # Whether it was a win that somebody else shared.
    shared: bool
    score: int | None


def export_workbook_file(home: Path) -> bytes:
    """Return an .xlsx file of a home folder's history, in the present language."""
    snapshot = store.read_snapshot(home)
    history = history_dataframe.build_dataframe(snapshot.record)
    user_columns = [column for column in history.columns if column not in COLUMNS]
    games = _group_games_latest_first(history)
    book = Workbook(write_only=True)
    book.properties.keywords = MARK
    game_lines = (_game_line(rows, user_columns) for rows in games)
    _add_sheet(book, _("Games"), _game_columns(user_columns), game_lines)
    _add_sheet(book, _("Standings"), _standings_columns(), _standings_lines(games))
    if snapshot.problems:
        column = _SheetColumn(_("Rows of history.csv that cannot be read"), width=110)
        _add_sheet(book, _("Left out"), [column], [[problem] for problem in snapshot.problems])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _group_games_latest_first(history: pd.DataFrame) -> list[list[HistoryRow]]:
    """Return each game's rows, the latest game first. Each row gains its game's evening."""
    with_evenings = history.assign(**{_EVENING_COLUMN: to_evening_dates(history)})
    rows_by_game = defaultdict(list)
    for row in with_evenings.sort_values("played_at", kind="stable").to_dict("records"):
        rows_by_game[row["game_id"]].append({str(column): value for column, value in row.items()})
    return list(reversed(rows_by_game.values()))


def _game_columns(user_columns: list[str]) -> list[_SheetColumn]:
    """Return the columns of the Games sheet, in the order in which `_game_line` fills them."""
    best_clue_headings = {best_clues.CLUE: _("Best clue"), best_clues.ANSWER: _("Its answer")}
    return [
        _SheetColumn(_("Evening"), width=18, number_format=_DAY_FORMAT),
        _SheetColumn(_("Started"), width=11, number_format=_TIME_FORMAT),
        _SheetColumn(_("Game"), width=14),
        _SheetColumn(_("Players"), width=36),
        _SheetColumn(_("Result"), width=30),
        _SheetColumn(_("Piles"), width=40),
        _SheetColumn(_("Team score"), width=11),
        _SheetColumn(_("Set-up"), width=22),
        *(_SheetColumn(_(heading), width=11) for heading in _GAME_SPECIFIC_HEADINGS.values()),
        _SheetColumn(_("How it went"), width=38),
        _SheetColumn(_("Minutes"), width=11),
        _SheetColumn(_("Note"), width=40),
        *(
            _SheetColumn(best_clue_headings.get(column, column), width=18)
            for column in user_columns
        ),
    ]


def _game_line(rows: list[HistoryRow], user_columns: list[str]) -> list[Any]:
    """Return the values of one game's line in the Games sheet."""
    first_row = rows[0]
    summary = summarize_rows(rows)
    started = first_row["played_at"].time()
    is_time_unknown = started == time(NOON)  # A date that came with no time is stored at noon.
    piles = [f"{pile.player} {pile.cards}" for pile in summary.piles if pile.cards is not None]
    return [
        first_row[_EVENING_COLUMN].to_pydatetime(),
        None if is_time_unknown else started,
        game_title(first_row["game"]),
        format_list([row["player"] for row in rows if row["player"]], "&"),
        summary.headline,
        ", ".join(piles),
        first_row["score"] if first_row["mode"] == COOPERATIVE else None,
        ", ".join(summary.set_up),
        *(first_row[column] for column in _GAME_SPECIFIC_HEADINGS),
        " · ".join(summary.remarks),
        first_row["minutes"],
        *(_join_distinct_texts(rows, column) for column in ("note", *user_columns)),
    ]


def _join_distinct_texts(rows: list[HistoryRow], column: str) -> str:
    """Return the different texts that a game's rows have in a column, joined into one cell."""
    return "; ".join(dict.fromkeys(row[column] for row in rows if row[column]))


def _standings_columns() -> list[_SheetColumn]:
    """Return the columns of the Standings sheet, in the order that `_standings_lines` fills."""
    return [
        _SheetColumn(_("Game"), width=14),
        _SheetColumn(_("Mode"), width=14),
        _SheetColumn(_("Player or team"), width=32),
        _SheetColumn(_("Games with a result"), width=13),
        _SheetColumn(_("Wins"), width=10),
        _SheetColumn(_("Of them shared"), width=12),
        _SheetColumn(_("Win rate"), width=10, number_format=_PERCENT_FORMAT),
        _SheetColumn(_("Best score"), width=10),
    ]


def _standings_lines(games: list[list[HistoryRow]]) -> Iterator[list[Any]]:
    """Yield a line of the Standings sheet for each player or team, by mode and game, best first."""
    results = pd.DataFrame(
        [result for rows in games for result in _list_results(rows)],
        columns=list(_PlayerOrTeamResult._fields),
    ).astype({"won": int, "shared": int, "score": float})
    mode_titles = {
        COMPETITIVE: pgettext("mode", "Competitive"),
        COOPERATIVE: pgettext("mode", "Cooperative"),
    }
    for (mode, game_name), group in results.groupby(["mode", "game"]):
        totals = group.groupby("who", as_index=False).agg(
            games=("won", "size"),
            wins=("won", "sum"),
            shared=("shared", "sum"),
            best=("score", "max"),
        )
        ranked = sort_best_first(totals.assign(win_rate=totals["wins"] / totals["games"]))
        for line in ranked.to_dict("records"):
            yield [
                game_title(str(game_name)),
                mode_titles[str(mode)],
                line["who"],
                line["games"],
                line["wins"],
                line["shared"] if mode == COMPETITIVE else None,
                line["win_rate"],
                None if pd.isna(line["best"]) else int(line["best"]),
            ]


def _list_results(rows: list[HistoryRow]) -> list[_PlayerOrTeamResult]:
    """Return how one game counts in the standings: for each player of a contest, or for a team.

    A player whose name or result is unknown is left out.
    """
    mode = rows[0]["mode"]
    game_name = rows[0]["game"]
    known_rows = [row for row in rows if row["player"] and row["won"] is not None]
    if mode == COMPETITIVE:
        is_tie = sum(bool(row["won"]) for row in rows) > 1
        results = []
        for row in known_rows:
            shared = row["won"] and is_tie
            results.append(
                _PlayerOrTeamResult(
                    mode, game_name, row["player"], row["won"], shared, row["score"]
                )
            )
        return results
    if mode == COOPERATIVE and known_rows:
        team = format_list(sorted(row["player"] for row in known_rows), "&")
        row = known_rows[0]
        return [
            _PlayerOrTeamResult(mode, game_name, team, row["won"], shared=False, score=row["score"])
        ]
    return []


def _add_sheet(
    book: Workbook, title: str, columns: Sequence[_SheetColumn], lines: Iterable[list[Any]]
) -> None:
    """Add a worksheet with these lines, under a frozen header that has Excel's filter buttons."""
    worksheet = book.create_sheet(title)
    worksheet.freeze_panes = "A2"
    worksheet.row_dimensions[1].height = 32
    for number, column in enumerate(columns, 1):
        worksheet.column_dimensions[get_column_letter(number)].width = column.width
    worksheet.append([_heading_cell(worksheet, column.heading) for column in columns])
    last_row_number = 1
    for line in lines:
        values_and_columns = zip(line, columns, strict=True)
        worksheet.append([_value_cell(worksheet, *pair) for pair in values_and_columns])
        last_row_number += 1
    worksheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last_row_number}"


def _heading_cell(worksheet: Any, heading: str) -> Any:
    """Return a cell of the header: bold, and white on blue."""
    cell = _text_cell(worksheet, heading)
    cell.font = Font(bold=True, color="FFFFFF")
    cell.fill = _HEADING_FILL
    cell.alignment = Alignment(wrap_text=True, vertical="center")
    return cell


def _value_cell(worksheet: Any, value: Any, column: _SheetColumn) -> Any:
    """Return what openpyxl should write for a value: a formatted cell, or the bare value.

    A date that is too early for Excel becomes text.
    """
    if isinstance(value, datetime) and value.year < _FIRST_EXCEL_YEAR:
        value = value.date().isoformat()
    if isinstance(value, str):
        return _text_cell(worksheet, value) if value else None
    if value is None or not column.number_format:
        return value
    cell = WriteOnlyCell(worksheet, value)
    cell.number_format = column.number_format
    return cell


def _text_cell(worksheet: Any, text: str) -> Any:
    """Return a cell whose text stays text, even if it looks like a formula."""
    cell = WriteOnlyCell(worksheet, _NOT_ALLOWED_IN_XML.sub(" ", text))
    cell.data_type = "s"  # openpyxl takes text that starts with = for a formula.
    if text.startswith(_FORMULA_STARTS):
        cell.quotePrefix = True
    return cell
