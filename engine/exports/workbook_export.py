"""The history as an Excel workbook for people to read. The CSV and the backup are for programs."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ..play import scorecards
from ..play.games import title_of
from ..record import best_clues, history_dataframe
from ..record.columns import COLUMNS, HistoryRow
from ..rules.results import COMPETITIVE, COOPERATIVE
from ..sheets.dates import NOON
from ..stats.grouping import best_first, evening_of
from ..storage import store
from ..text.catalogue import _, listed, pgettext

# Among the workbook's keywords, so that an import can tell that these games are already here.
MARK = "tableside-for-people"
_DAY, _CLOCK, _PERCENT = "ddd d mmm yyyy", "hh:mm", "0%"
_FIRST_EXCEL_YEAR = 1900
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# What Excel would run, or take for an error, as soon as the cell is edited.
_ACTIVE_STARTS = ("=", "+", "-", "@", "#")
_HEADING_FILL = PatternFill("solid", fgColor="3B4FC0")


@dataclass(frozen=True)
class _Column:
    heading: str
    width: int
    number_format: str = ""


def as_workbook(home: Path) -> bytes:
    stored = store.stored(home)
    history, problems = history_dataframe.of(stored.record), stored.problems
    own = [column for column in history.columns if column not in COLUMNS]
    games = _games_latest_first(history)
    book = Workbook(write_only=True)
    book.properties.keywords = MARK
    _add(book, _("Games"), _game_columns(own), (_game_line(rows, own) for rows in games))
    _add(book, _("Standings"), _standings_columns(), _standings(games))
    if problems:
        heading = _("Rows of history.csv that cannot be read")
        _add(book, _("Left out"), [_Column(heading, 110)], ([problem] for problem in problems))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _games_latest_first(history: pd.DataFrame) -> list[list[HistoryRow]]:
    # No column of a user's own has an empty name.
    dated = history.assign(**{"": evening_of(history)}).sort_values("played_at", kind="stable")
    games = defaultdict(list)
    for row in dated.to_dict("records"):
        games[row["game_id"]].append({str(column): value for column, value in row.items()})
    return list(games.values())[::-1]


def _game_columns(own: list[str]) -> list[_Column]:
    starred = {best_clues.CLUE: _("Best clue"), best_clues.ANSWER: _("Its answer")}
    return [
        _Column(_("Evening"), 18, _DAY),
        _Column(_("Started"), 11, _CLOCK),
        _Column(_("Game"), 14),
        _Column(_("Players"), 36),
        _Column(_("Result"), 30),
        _Column(_("Piles"), 40),
        _Column(_("Team score"), 11),
        _Column(_("Set-up"), 22),
        _Column(_("Agents found"), 11),
        _Column(_("Tokens left"), 11),
        _Column(_("How it went"), 38),
        _Column(_("Minutes"), 11),
        _Column(_("Note"), 40),
        *(_Column(starred.get(column, column), 18) for column in own),
    ]


def _game_line(rows: list[HistoryRow], own: list[str]) -> list[Any]:
    first, summary = rows[0], scorecards.summary_of(rows)
    started = first["played_at"].time()
    return [
        first[""].to_pydatetime(),
        None if started == time(NOON) else started,
        title_of(first["game"]),
        listed([row["player"] for row in rows if row["player"]], "&"),
        summary.headline,
        ", ".join(f"{p.player} {p.cards}" for p in summary.piles if p.cards is not None),
        first["score"] if first["mode"] == COOPERATIVE else None,
        ", ".join(summary.set_up),
        first["agents"],
        first["tokens_left"],
        " · ".join(summary.remarks),
        first["minutes"],
        *(_all_said(rows, column) for column in ("note", *own)),
    ]


def _all_said(rows: list[HistoryRow], column: str) -> str:
    return "; ".join(dict.fromkeys(row[column] for row in rows if row[column]))


def _standings_columns() -> list[_Column]:
    return [
        _Column(_("Game"), 14),
        _Column(_("Mode"), 14),
        _Column(_("Player or team"), 32),
        _Column(_("Games with a result"), 13),
        _Column(_("Wins"), 10),
        _Column(_("Of them shared"), 12),
        _Column(_("Win rate"), 10, _PERCENT),
        _Column(_("Best score"), 10),
    ]


def _standings(games: list[list[HistoryRow]]) -> Iterator[list[Any]]:
    """Rivals stand one by one, and those who played together stand as a team."""
    results = pd.DataFrame(
        [result for rows in games for result in _results(rows)],
        columns=["mode", "game", "who", "won", "shared", "score"],
    ).astype({"won": int, "shared": int, "score": float})
    modes = {
        COMPETITIVE: pgettext("mode", "Competitive"),
        COOPERATIVE: pgettext("mode", "Cooperative"),
    }
    for (mode, game), group in results.groupby(["mode", "game"]):
        totals = group.groupby("who", as_index=False).agg(
            games=("won", "size"),
            wins=("won", "sum"),
            shared=("shared", "sum"),
            best=("score", "max"),
        )
        ranked = best_first(totals.assign(win_rate=totals["wins"] / totals["games"]))
        for line in ranked.to_dict("records"):
            yield [
                title_of(str(game)),
                modes[str(mode)],
                line["who"],
                line["games"],
                line["wins"],
                line["shared"] if mode == COMPETITIVE else None,
                line["win_rate"],
                None if pd.isna(line["best"]) else int(line["best"]),
            ]


def _results(rows: list[HistoryRow]) -> Iterator[tuple[Any, ...]]:
    named = [row for row in rows if row["player"] and row["won"] is not None]
    mode, game = rows[0]["mode"], rows[0]["game"]
    if mode == COMPETITIVE:
        tie = sum(bool(row["won"]) for row in rows) > 1
        for row in named:
            yield mode, game, row["player"], row["won"], row["won"] and tie, row["score"]
    elif mode == COOPERATIVE and named:
        team = listed(sorted(row["player"] for row in named), "&")
        yield mode, game, team, named[0]["won"], False, named[0]["score"]


def _add(
    book: Workbook, title: str, columns: Sequence[_Column], lines: Iterable[list[Any]]
) -> None:
    worksheet = book.create_sheet(title)
    worksheet.freeze_panes = "A2"
    worksheet.row_dimensions[1].height = 32
    headings = []
    for place, column in enumerate(columns, 1):
        worksheet.column_dimensions[get_column_letter(place)].width = column.width
        heading = _text_cell(worksheet, column.heading)
        heading.font, heading.fill = Font(bold=True, color="FFFFFF"), _HEADING_FILL
        heading.alignment = Alignment(wrap_text=True, vertical="center")
        headings.append(heading)
    worksheet.append(headings)
    last = 1
    for line in lines:
        worksheet.append([_cell(worksheet, *filled) for filled in zip(line, columns, strict=True)])
        last += 1
    worksheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last}"


def _cell(worksheet: Any, value: Any, column: _Column) -> Any:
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
    cell = WriteOnlyCell(worksheet, _NOT_IN_XML.sub(" ", text))
    cell.data_type = "s"  # openpyxl takes text that starts with = for a formula.
    if text.startswith(_ACTIVE_STARTS):
        cell.quotePrefix = True
    return cell
