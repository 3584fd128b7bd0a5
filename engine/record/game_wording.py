"""A game's rows in a few words, for the preview and for telling two versions of it apart."""

from collections.abc import Sequence
from datetime import datetime, time

from ..play import scorecards
from ..play.games import kind_of, title_of
from ..play.journal import Journal
from ..players import names
from ..rules.results import COOPERATIVE
from ..sheets.dates import NOON, day_of
from ..text.catalogue import _, ngettext, spell_date
from .columns import SEAT_COLUMNS, HistoryRow, format_cell
from .game_fields import minute_of
from .tracked_results import history_rows
from .withheld_notes import QUOTED_LENGTH

_MOST_VALUES = 3


def when(moment: datetime) -> str:
    """Under the date of its evening, as everywhere in History."""
    day, clock = spell_date(day_of(moment)), f"{moment:%H:%M}"
    if day_of(moment) != moment.date():
        return _("{day}, after midnight at {time}", day=day, time=clock)
    return day if moment.time() == time(NOON) else f"{day}, {clock}"


def title(row: HistoryRow) -> str:
    city = row.get("mission")
    parts = when(row["played_at"]), title_of(row["game"]), city and _(city)
    return " · ".join(filter(None, parts))


def players(rows: list[HistoryRow]) -> str:
    """With their scores, if each has their own."""
    own_scores = rows[0].get("mode") != COOPERATIVE
    seats = [
        f"{row['player']} {row['score']}"
        if own_scores and row.get("score") is not None
        else row["player"]
        for row in rows
        if row["player"]
    ]
    return ", ".join(seats) or _("Players unknown")


def result(rows: Sequence[HistoryRow]) -> str:
    """Return the headline of the game's scorecard, with the pile if the players shared one."""
    summary = scorecards.summary_of(rows)
    for tally in summary.tallies:
        if tally.piece == "card":
            return ngettext(
                "{result} ({n} card)", "{result} ({n} cards)", tally.count, result=summary.headline
            )
    return summary.headline


def state(rows: list[HistoryRow]) -> str:
    return f"{players(rows)} · {result(rows)}"


def in_full(rows: list[HistoryRow]) -> str:
    return f"{title(rows[0])} · {state(rows)}"


def of_journal(journal: Journal) -> str:
    moves = len(journal.moves)
    if journal.abandoned:
        progress = ngettext("Abandoned after {n} move", "Abandoned after {n} moves", moves)
    elif journal.game.over:
        return in_full(history_rows(journal))
    else:
        progress = ngettext("Unfinished after {n} move", "Unfinished after {n} moves", moves)
    parts = when(journal.started_at), kind_of(journal.game).title, ", ".join(journal.game.players)
    return " · ".join([*parts, progress])


def differing_columns(here: list[HistoryRow], there: list[HistoryRow]) -> list[str]:
    """In whatever order the rows stand. A column that `there` lacks does not count."""

    def told(rows: list[HistoryRow], column: str) -> object:
        if column == "played_at":
            return minute_of(rows[0][column])
        return {(names.key(row["player"]), format_cell(column, row.get(column))) for row in rows}

    wanted = (column for column in there[0] if column not in ("game_id", "format", "source"))
    return [column for column in wanted if told(here, column) != told(there, column)]


def versions(here: list[HistoryRow], there: list[HistoryRow]) -> list[str]:
    """Each side's players and result, and a few more of the values in which they differ."""
    told = [state(here), state(there)]
    columns = [c for c in differing_columns(here, there) if _value(here, c) != _value(there, c)]
    if told[0] != told[1]:
        columns = [column for column in columns if column not in SEAT_COLUMNS]
    for column in columns[:_MOST_VALUES]:
        for side, rows in enumerate((here, there)):
            told[side] += f" · {_value(rows, column)}"
    return told


def _value(rows: list[HistoryRow], column: str) -> str:
    if column == "played_at":
        return when(rows[0][column])
    values = (str(row[column])[:QUOTED_LENGTH] for row in rows if row.get(column) not in (None, ""))
    return f"{column}: {', '.join(dict.fromkeys(values)) or '–'}"
