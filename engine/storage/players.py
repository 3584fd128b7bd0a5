"""Who is in the history, without the cost of pandas."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from .. import colours
from ..errors import REFUSALS
from ..sheets import cells, csv_sheet
from . import disk, history_file


def colours_of(home: Path, shown: Iterable[str]) -> dict[str, str]:
    path = home / history_file.NAME
    return colours.of_players(shown, _in_order(path, disk.stamp(path)))


@lru_cache(maxsize=1)
def _in_order(path: Path, stamp: object) -> list[str]:
    with suppress(*REFUSALS):  # A game goes on beside a history that cannot be read.
        text = history_file.text_of(path)
        head = history_file.head_of(text)
        place = head.place("player")
        spelled = dict.fromkeys(csv_sheet.cell_at(row, place) for row in csv_sheet.body(text, head))
        return list(map(cells.text, spelled))
    return []
