"""What a chart says, apart from how it is drawn. All text is in the reader's language.

The app draws them as HTML, and `altair_charts` draws them for a notebook.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

# These read on a light page and on a dark one.
GREEN, RED, BLUE, AMBER, VIOLET, GREY = (
    "#2f9e6e",
    "#d1495b",
    "#3d85c6",
    "#d9952b",
    "#8e6bbf",
    "#858c94",
)


@dataclass(frozen=True)
class Sentence:
    """In place of a chart that would have one point or one bar."""

    question: str
    answer: str


@dataclass(frozen=True)
class Part:
    value: float
    colour: str
    pale: bool = False


@dataclass(frozen=True)
class Bar:
    label: str
    parts: Sequence[Part]
    # The bar's value in print, and what it rests on.
    figure: str = ""
    aside: str = ""

    @property
    def length(self) -> float:
        return sum(part.value for part in self.parts)


@dataclass(frozen=True)
class Bars:
    question: str
    bars: Sequence[Bar]
    note: str = ""
    # The value of a bar that fills its row, if that is not the longest bar's.
    full: float | None = None
    # Each colour, by what it means.
    legend: Mapping[str, str] = field(default_factory=dict)

    @property
    def width(self) -> float:
        return max(self.full or 0, *(bar.length for bar in self.bars)) or 1


@dataclass(frozen=True)
class Cell:
    value: float
    figure: str


@dataclass(frozen=True)
class Heat:
    question: str
    across: Sequence[str]
    # By the label of their row. A cell that there is no data for is None.
    cells: Mapping[str, Sequence[Cell | None]]
    note: str = ""
    # Of the labels that are players.
    colours: Mapping[str, str] = field(default_factory=dict)

    def heat(self, cell: Cell) -> float:
        """From 0 for the lowest cell to 1 for the highest."""
        values = [other.value for row in self.cells.values() for other in row if other]
        return (cell.value - min(values)) / ((max(values) - min(values)) or 1)


@dataclass(frozen=True)
class Calendar:
    question: str
    # Games on each day, from a Monday on.
    days: Mapping[date, int]
    note: str = ""


@dataclass(frozen=True)
class Point:
    when: str
    value: float
    figure: str
    games: int


@dataclass(frozen=True)
class Band:
    name: str
    low: float
    high: float
    colour: str


@dataclass(frozen=True)
class Trend:
    question: str
    points: Sequence[Point]
    colour: str
    note: str = ""
    is_share: bool = False
    bands: Sequence[Band] = ()


@dataclass(frozen=True)
class Lane:
    name: str
    colour: str
    points: Sequence[tuple[float, float]]
    # A dashed line to measure the others by.
    is_target: bool = False


@dataclass(frozen=True)
class Race:
    """Counts that grow through one game. Only the app draws these."""

    question: str
    across: str
    lanes: Sequence[Lane]
    note: str = ""


Figure = Sentence | Bars | Heat | Calendar | Trend
