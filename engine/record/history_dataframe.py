"""The history as a DataFrame. Each distinct cell of a column is read once."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from .columns import COLUMNS, parse_cell
from .record import Record

_CLOCK = len("2000-01-01T00:00:00")


def of(record: Record, empty_columns: Sequence[str] = ()) -> pd.DataFrame:
    """`empty_columns` are the user's own that are to be there even if they hold nothing."""
    columns = [*COLUMNS, *record.own_columns]
    cells = list(chain.from_iterable(chain.from_iterable(record.cells.values())))
    grid = np.array(cells, object).reshape(-1, len(columns))
    games = pd.DataFrame({c: _column(c, grid[:, place]) for place, c in enumerate(columns)})
    return games.assign(**{column: "" for column in empty_columns if column not in columns})


def _column(column: str, cells: "np.ndarray") -> object:
    codes, distinct = pd.factorize(cells)
    dtype = COLUMNS[column][0] if column in COLUMNS else "str"
    if column == "played_at":
        # The clock at the table: one dtype cannot hold several offsets, and UTC shifts days.
        return np.array([cell[:_CLOCK] for cell in distinct], dtype)[codes]
    return pd.Series([parse_cell(column, cell) for cell in distinct], dtype=dtype).array.take(codes)
