"""How a move is written as a row of a journal, and read back.

`Event("stop", Stop, {"guesser": "player"})` says that the move `Stop(guesser="Bo")` is written
as `Line(event="stop", player="Bo")`. docs/files.md lists every event.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

JournalColumn = Literal["player", "guesser", "number", "text"]


class Line(NamedTuple):
    """What one row of a journal says, without its time and its device."""

    event: str
    player: str = ""
    guesser: str = ""
    number: int | None = None
    text: str = ""

    def renamed(self, new_name: Callable[[str], str]) -> "Line":
        """Return the journal row with both of its players' names passed through `new_name`."""
        player = new_name(self.player) if self.player else ""
        guesser = new_name(self.guesser) if self.guesser else ""
        return self._replace(player=player, guesser=guesser)


@dataclass(frozen=True)
class Event:
    """The name and the columns under which a journal stores one class of move."""

    name: str
    move: type[Any]
    # The column for each of the move's fields.
    columns: Mapping[str, JournalColumn]
    # The first journal format that has it.
    since: int = 1
    # Whether the field in `text` is a list, whose items are joined by bars.
    is_list: bool = False

    def to_line(self, move: object) -> Line:
        """Return the journal row that stores a move, with each of its fields in its column."""
        cells: dict[str, Any] = {
            column: getattr(move, field) for field, column in self.columns.items()
        }
        if self.is_list:
            cells["text"] = "|".join(cells["text"])
        return Line(self.name, **cells)

    def to_move(self, line: Line) -> Any:
        """Return the move that a journal row stores. This is the reverse of `to_line`."""
        cells = line._asdict()
        if self.is_list:
            cells["text"] = line.text.split("|")
        return self.move(**{field: cells[column] for field, column in self.columns.items()})


def first_line(lines: Iterable[Line], event: str) -> Line:
    """Return a journal's first row for an event, such as the set-up's "mission".

    If there is none, return a row of empty cells, so that an optional setting needs no check.
    """
    for line in lines:
        if line.event == event:
            return line
    return Line(event)
