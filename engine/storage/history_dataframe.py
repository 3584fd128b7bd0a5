"""The history as a DataFrame. Each distinct cell of a column is read once."""

import io
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from ..sheets import cells, csv_sheet, dates
from ..sheets.csv_sheet import Sheet
from . import columns, history_file
from .columns import COLUMNS

# For each column below the header: which of its distinct cells each row has, and those cells.
Grid = list[tuple[NDArray[np.intp], list[str]]]


class Loaded(NamedTuple):
    games: pd.DataFrame
    # A sentence about each row that cannot be read.
    problems: list[str]
    # The game ids of all rows, those included.
    ids: set[str]


def load(path: Path) -> Loaded:
    text = history_file.text_of(path)
    head = history_file.head_of(text)
    if grid := _grid_by_arrow(text, head):
        return _read(head, grid)
    head.rows = list(csv_sheet.body(text, head))
    return of_sheet(head)


def of_sheet(sheet: Sheet) -> Loaded:
    width = len(sheet.header)
    padded = [row if len(row) == width else (row + [""] * width)[:width] for row in sheet.rows]
    by_column = np.array(padded, dtype=object).reshape(len(padded), width).T
    return _read(sheet, [(codes, list(found)) for codes, found in map(pd.factorize, by_column)])


def _grid_by_arrow(text: str, head: Sheet) -> Grid | None:
    """Quicker than `csv_sheet.body`, for a regular file: whole rows, each on its own line.

    In any other, a stray quote may have swallowed its neighbours.
    """
    if ' "' in text and re.search(f'(?:^|[\r\n{head.separator}]) +"', text):
        return None  # Arrow would take a quote after a space for part of the cell.
    names, skipped = [str(place) for place in range(len(head.header))], len(head.above) + 1
    try:
        parsed = csv.read_csv(
            io.BytesIO(text.encode()),
            csv.ReadOptions(column_names=names, skip_rows=skipped, use_threads=False),
            csv.ParseOptions(
                delimiter=head.separator, ignore_empty_lines=False, newlines_in_values=True
            ),
            csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))
            ),
        ).combine_chunks()
    except pa.ArrowException:
        return None
    if not 0 < len(parsed) == text.count("\n") + (not text.endswith("\n")) - skipped:
        return None
    chunks = (column.chunk(0) for column in parsed.columns)
    return [(chunk.indices.to_numpy(), chunk.dictionary.to_pylist()) for chunk in chunks]


def _read(head: Sheet, grid: Grid) -> Loaded:
    places = history_file.places(head)
    faults: dict[int, str] = {}
    data, ids = {}, set()
    for column, place in places.items():
        dtype, reader = COLUMNS.get(column, ("str", cells.text))
        codes, distinct = (np.zeros_like(grid[0][0]), [""]) if place is None else grid[place]
        if column == "played_at" and any(cell[4:5] != "-" for cell in distinct):
            id_codes, spelled_ids = grid[places["game_id"] or 0]
            order = columns.date_order(
                (spelled_ids[code] for code in id_codes), [distinct[code] for code in codes]
            )
            reader = partial(dates.read, day_first=order)
        values: list[Any] = []
        complaints = {}
        for cell in distinct:
            try:
                values.append(reader(cell))
            except ValueError as error:
                complaints[len(values)] = history_file.complaint(column, cell, error)
                values.append(None)
        if complaints:
            for index in np.flatnonzero(np.isin(codes, list(complaints))):
                faults.setdefault(int(index), complaints[codes[index]])
        if column == "game_id":
            ids = set(values) - {None}
        if column == "played_at":
            # The clock at the table: one dtype cannot hold several offsets, and UTC shifts days.
            values = [moment and moment.replace(tzinfo=None) for moment in values]
        data[column] = pd.Series(values, dtype=dtype).array.take(codes)

    frame = pd.DataFrame(data, copy=False)
    if faults:
        frame = frame.drop(index=list(faults)).reset_index(drop=True)
    problems = [
        f"Row {head.row_number(index)}: {fault}"
        for index, fault in sorted(faults.items())
        if not head.is_filler([distinct[codes[index]] for codes, distinct in grid])
    ]
    return Loaded(_with_modes(frame), problems, ids)


def _with_modes(frame: pd.DataFrame) -> pd.DataFrame:
    """Rows typed into the file may lack a mode, which follows from the game and its players."""
    blank = frame["mode"] == ""
    if blank.any():
        players = frame.groupby("game_id")["player"].transform("size")
        frame.loc[blank, "mode"] = list(map(columns.mode_of, frame["game"][blank], players[blank]))
    return frame
