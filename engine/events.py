"""How a game's set-up and moves are written in its journal."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Column = Literal["player", "guesser", "number", "text"]


@dataclass(frozen=True)
class Line:
    """What one row of a journal says."""

    event: str
    player: str = ""
    guesser: str = ""
    number: int | None = None
    text: str = ""


@dataclass(frozen=True)
class Event:
    name: str
    move: type[Any]
    # The column of each of the move's fields.
    columns: Mapping[str, Column]
    # The first journal format that has it.
    since: int = 1
    # Whether `text` is a list, joined by bars.
    is_list: bool = False

    def line(self, move: object) -> Line:
        values = {column: getattr(move, field) for field, column in self.columns.items()}
        if self.is_list:
            values["text"] = "|".join(values["text"])
        return Line(self.name, **{str(column): value for column, value in values.items()})

    def read(self, line: Line) -> Any:
        values = {"text": line.text.split("|")} if self.is_list else {}
        return self.move(**{f: values.get(c, getattr(line, c)) for f, c in self.columns.items()})


def first(lines: list[Line], event: str) -> Line:
    """The line of that event, or an empty one."""
    return next((line for line in lines if line.event == event), Line(event))
