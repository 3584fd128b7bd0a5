"""The history as a DataFrame. Each distinct cell of a column is read once."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..sheets import cells, dates
from ..sheets.table import Table
from . import columns, ledger
from .columns import COLUMNS


def of_table(sheet: Table) -> tuple[pd.DataFrame, list[str]]:
    """The rows that can be read, and a sentence about each of the others."""
    width = len(sheet.header)
    padded = [row if len(row) == width else (row + [""] * width)[:width] for row in sheet.rows]
    grid = np.array(padded, dtype=object).reshape(len(padded), width)
    faults: dict[int, str] = {}
    data = {}
    for column, place in ledger.places(sheet).items():
        dtype, reader = COLUMNS.get(column, ("str", cells.text))
        codes, distinct = pd.factorize(
            np.full(len(grid), "", dtype=object) if place is None else grid[:, place]
        )
        if column == "played_at" and any(cell[4:5] != "-" for cell in distinct):
            reader = partial(dates.read, day_first=ledger.date_order(sheet))
        values: list[Any] = []
        complaints = {}
        for cell in distinct:
            try:
                values.append(reader(cell))
            except ValueError as error:
                complaints[len(values)] = ledger.complaint(column, cell, error)
                values.append(None)
        if complaints:
            for index in np.flatnonzero(np.isin(codes, list(complaints))):
                faults.setdefault(int(index), complaints[codes[index]])
        if column == "played_at":
            # The clock at the table: one dtype cannot hold several offsets, and UTC shifts days.
            values = [moment and moment.replace(tzinfo=None) for moment in values]
        data[column] = pd.Series(values, dtype=dtype).array.take(codes)

    frame = pd.DataFrame(data, copy=False)
    if faults:
        frame = frame.drop(index=list(faults)).reset_index(drop=True)
    problems = [
        f"Row {sheet.row_number(index)}: {fault}"
        for index, fault in sorted(faults.items())
        if not sheet.is_filler(sheet.rows[index])
    ]
    return _with_modes(frame), problems


def _with_modes(frame: pd.DataFrame) -> pd.DataFrame:
    """Rows typed into the file may lack a mode, which follows from the game and its players."""
    blank = frame["mode"] == ""
    if blank.any():
        players = frame.groupby("game_id")["player"].transform("size")
        frame.loc[blank, "mode"] = list(map(columns.mode_of, frame["game"][blank], players[blank]))
    return frame
