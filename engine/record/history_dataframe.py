"""The history as a DataFrame.

This is the only file of the package that imports pandas, which the table and the pocket go without.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from .columns import COLUMNS, LOCAL_TIME_LENGTH, parse_cell
from .record import Record


def build_dataframe(record: Record, empty_columns: Sequence[str] = ()) -> pd.DataFrame:
    """Build a DataFrame of the history, with a row for each player of each game.

    `empty_columns` are columns that the user added, and that should appear even if no game has
    anything in them.
    """
    columns = [*COLUMNS, *record.user_columns]
    rows = chain.from_iterable(record.cells.values())
    cells = list(chain.from_iterable(rows))
    grid = np.array(cells, object).reshape(-1, len(columns))
    history = pd.DataFrame(
        {column: _parse_column(column, grid[:, index]) for index, column in enumerate(columns)}
    )
    blanks = {column: "" for column in empty_columns if column not in columns}
    return history.assign(**blanks)


def _parse_column(column: str, cells: "np.ndarray") -> object:
    """Parse one column's cells into an array of its dtype. Each distinct cell is parsed once."""
    codes, distinct_cells = pd.factorize(cells)
    dtype = COLUMNS[column].dtype if column in COLUMNS else "str"
    if column == "played_at":
        # The offset is dropped: one dtype cannot hold several, and UTC would shift days.
        local_times = [cell[:LOCAL_TIME_LENGTH] for cell in distinct_cells]
        return np.array(local_times, dtype)[codes]
    values = [parse_cell(column, cell) for cell in distinct_cells]
    return pd.Series(values, dtype=dtype).array.take(codes)
