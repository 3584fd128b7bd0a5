"""Who is seated at a game, and on which side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.players import names

# As `has_shape` reads it.
TABLE_SHAPE = {"began_after": str, "began_with": [[str]], "seated": [str], "side_of": {str: int}}


@dataclass
class Table:
    # The last game's id and the sides that were seated at first. When either changes, as when a
    # game starts, the table is begun again.
    began_after: str = ""
    began_with: list[list[str]] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    # The side of each player for whom that is settled.
    side_of: dict[str, int] = field(default_factory=dict)

    @classmethod
    def after(cls, game_id: str, sides: list[list[str]]) -> "Table":
        """The table as a game left it."""
        table = Table(game_id, sides)
        table.seat_sides(sides)
        return table

    @property
    def reseated(self) -> bool:
        return set(self.seated) != {name for side in self.began_with for name in side}

    def began_as(self, other: "Table") -> bool:
        return (self.began_after, self.began_with) == (other.began_after, other.began_with)

    def rename(self, new_names: Mapping[str, str]) -> None:
        """Give players their new names. Two who have become one keep the first of their seats."""
        self.seated = renamed(self.seated, new_names)
        self.began_with = [renamed(side, new_names) for side in self.began_with]
        self.side_of = {new_names.get(name, name): side for name, side in self.side_of.items()}

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Seat these players in place of the present ones."""
        spellings = {names.key(name): name for side in sides for name in side}
        self.seated = list(spellings.values())
        self.split_as(sides)

    def seat_like(self, other: "Table") -> None:
        """Seat another table's players, on its sides."""
        self.seated = list(other.seated)
        self.side_of = dict(other.side_of)

    def split_as(self, sides: Sequence[Sequence[str]]) -> None:
        if len(sides) == 2:
            self.side_of = {name: number for number, side in enumerate(sides) for name in side}

    def two_sides(self) -> list[list[str]]:
        """As settled, with newcomers on the smaller side. Failing that, in halves."""
        sides = [[p for p in self.seated if self.side_of.get(p) == side] for side in (0, 1)]
        if any(sides):
            for player in self.seated:
                if player not in self.side_of:
                    min(sides, key=len).append(player)
        half = len(self.seated) // 2
        return sides if all(sides) else [self.seated[:half], self.seated[half:]]

    def change_side(self, name: str) -> None:
        sides = self.two_sides()
        self.split_as(sides)
        if name in self.seated and [name] not in sides:
            self.side_of[name] = 1 - self.side_of[name]


def renamed(players: Sequence[str], new_names: Mapping[str, str]) -> list[str]:
    """The players under their new names, each once."""
    return list(dict.fromkeys(new_names.get(name, name) for name in players))
