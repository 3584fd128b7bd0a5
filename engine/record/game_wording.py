"""Describing a game in one line, for previews, lists of changes and questions.

2 Jan 2025, 20:15 · Two Words · Ann 9, Bo 6, Cy 3 · Won by Ann
└─────── the heading ───────┘   └── players ────┘   └ result ┘
"""

from collections.abc import Sequence
from datetime import datetime, time

from ..play import games
from ..play.games import game_title, kind_of
from ..play.journal import Journal
from ..players import names
from ..rules.results import COOPERATIVE
from ..sheets.dates import NOON, evening_date
from ..text.catalogue import _, format_date, ngettext
from .columns import SEAT_COLUMNS, HistoryRow, format_cell
from .game_fields import truncate_to_minute
from .result_rows import rows_from_journal
from .withheld_notes import QUOTED_LENGTH

_MOST_DIFFERENCES_SHOWN = 3
# Two versions of a game may differ in these, and still be the same.
_BOOKKEEPING_COLUMNS = ("game_id", "format", "source")


def describe_time(played_at: datetime) -> str:
    """Describe when a game was played. After midnight it keeps its evening's date, as in History.

    Noon stands for an unknown time, so it is left out.
    """
    evening = evening_date(played_at)
    day = format_date(evening)
    clock = f"{played_at:%H:%M}"
    if evening != played_at.date():
        return _("{day}, after midnight at {time}", day=day, time=clock)
    if played_at.time() == time(NOON):
        return day
    return f"{day}, {clock}"


def describe_heading(row: HistoryRow) -> str:
    """Say which game a row is from: its time, its title and any mission."""
    parts = [describe_time(row["played_at"]), game_title(row["game"])]
    if row.get("mission"):
        parts.append(_(row["mission"]))
    return " · ".join(parts)


def describe_players(rows: list[HistoryRow]) -> str:
    """List a game's players, each with their score unless they shared one: "Ann 9, Bo 6"."""
    is_score_shared = rows[0].get("mode") == COOPERATIVE
    labels = []
    for row in rows:
        if not row["player"]:
            continue
        if is_score_shared or row.get("score") is None:
            labels.append(row["player"])
        else:
            labels.append(f"{row['player']} {row['score']}")
    return ", ".join(labels) or _("Players unknown")


def describe_result(rows: Sequence[HistoryRow]) -> str:
    """Return the headline of the game's scorecard, with the pile if the players shared one."""
    summary = games.summarize_rows(rows)
    for tally in summary.tallies:
        if tally.piece == "card":
            return ngettext(
                "{result} ({n} card)", "{result} ({n} cards)", tally.count, result=summary.headline
            )
    return summary.headline


def describe_players_and_result(rows: list[HistoryRow]) -> str:
    """Say who played a game and how it ended: "Ann 9, Bo 6, Cy 3 · Won by Ann"."""
    return f"{describe_players(rows)} · {describe_result(rows)}"


def describe_game(rows: list[HistoryRow]) -> str:
    """Describe a finished game in one line: when, which game, who played, and how it ended."""
    return f"{describe_heading(rows[0])} · {describe_players_and_result(rows)}"


def describe_journal(journal: Journal) -> str:
    """Describe a tracked game in one line: with its result, or else with how far it has got."""
    if journal.game.over and not journal.abandoned:
        return describe_game(rows_from_journal(journal))
    move_count = len(journal.moves)
    if journal.abandoned:
        progress = ngettext("Abandoned after {n} move", "Abandoned after {n} moves", move_count)
    else:
        progress = ngettext("Unfinished after {n} move", "Unfinished after {n} moves", move_count)
    player_names = ", ".join(journal.game.players)
    parts = [describe_time(journal.started_at), kind_of(journal.game).title, player_names, progress]
    return " · ".join(parts)


def differing_columns(rows: list[HistoryRow], other_rows: list[HistoryRow]) -> list[str]:
    """Return the columns in which two versions of a game differ, whatever the order of their rows.

    A column that `other_rows` lacks does not count.
    """
    return [
        column
        for column in other_rows[0]
        if column not in _BOOKKEEPING_COLUMNS
        and _comparable_values(rows, column) != _comparable_values(other_rows, column)
    ]


def _comparable_values(rows: list[HistoryRow], column: str) -> object:
    """Return what a game has in one column, in a form that ignores row order and seconds.

    Two versions of a game are compared by this, so that a spreadsheet which only sorts the rows, or
    drops the seconds, makes no difference.
    """
    if column == "played_at":
        return truncate_to_minute(rows[0][column])
    return {(names.key(row["player"]), format_cell(column, row.get(column))) for row in rows}


def describe_two_versions(rows: list[HistoryRow], other_rows: list[HistoryRow]) -> list[str]:
    """Describe two versions of a game, one line each, so that a reader can see how they differ.

    Each line has the players and the result, and then a few of the values that differ.
    """
    text = describe_players_and_result(rows)
    other_text = describe_players_and_result(other_rows)
    columns = [
        column
        for column in differing_columns(rows, other_rows)
        if _describe_column(rows, column) != _describe_column(other_rows, column)
    ]
    if text != other_text:  # The lines already show that the results differ.
        columns = [column for column in columns if column not in SEAT_COLUMNS]
    for column in columns[:_MOST_DIFFERENCES_SHOWN]:
        text += f" · {_describe_column(rows, column)}"
        other_text += f" · {_describe_column(other_rows, column)}"
    return [text, other_text]


def _describe_column(rows: list[HistoryRow], column: str) -> str:
    """Say what a game has in one column, each value once: "note: at the lake", or "note: –"."""
    if column == "played_at":
        return describe_time(rows[0][column])
    values = [str(row[column])[:QUOTED_LENGTH] for row in rows if row.get(column) not in (None, "")]
    listed_values = ", ".join(dict.fromkeys(values)) or "–"
    return f"{column}: {listed_values}"
