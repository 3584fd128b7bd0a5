"""Getting a table from `stats` ready to draw: its players' colours, its length and its labels."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pandas as pd

from ..players import colours
from ..text.catalogue import _
from .phrases import format_out_of, format_percent

# A function that takes the players who are shown together, and returns each one's colour.
Colouring = Callable[[Iterable[str]], dict[str, str]]

# A chart has room for this many players, pairs or missions.
_MOST_NAMES = 12


def colouring_for(history: pd.DataFrame) -> Colouring:
    """Return a function that gives any players of this history their colours.

    A colour follows from the order in which the players first appear, as it does in the app.
    """
    return partial(colours.assign_colours, in_history=history["player"].unique().tolist())


def row_tuples(table: pd.DataFrame) -> list[Any]:
    """Return the table's rows as named tuples, so that a cell reads as `row.wins`.

    The rows are typed `Any`, since mypy cannot know the types of their cells.
    """
    return list(table.itertuples())


def keep_busiest(table: pd.DataFrame, name_column: str) -> tuple[pd.DataFrame, str]:
    """Cut a long table down to the names with most `games`, as many as a chart has room for.

    Return the remaining rows, and a sentence that says so. It is empty if nothing was cut.
    """
    if table[name_column].nunique() <= _MOST_NAMES:
        return table, ""
    games_by_name = table.groupby(name_column)["games"].max()
    busiest_names = games_by_name.nlargest(_MOST_NAMES).index
    rows = table[table[name_column].isin(busiest_names)].reset_index(drop=True)
    note = _(
        "These are the {shown} with most games, out of {all}.",
        shown=_MOST_NAMES,
        all=len(games_by_name),
    )
    return rows, note


def add_rate_labels(rates: pd.DataFrame) -> pd.DataFrame:
    """Add the texts that a win rate's bar prints: a `figure` ("67%") and a `detail` ("2 of 3")."""
    return rates.assign(
        figure=[format_percent(rate) for rate in rates["win_rate"]],
        detail=[format_out_of(row.wins, row.games) for row in row_tuples(rates)],
    )
